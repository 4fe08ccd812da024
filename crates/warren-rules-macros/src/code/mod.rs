//! The one generator of Rust from a template's tree.
//!
//! The code reads `inputs` and writes to `out`. How it reads a value depends on the [`Dialect`].

mod checks;
mod declared;
mod expressions;
pub(crate) mod functions;
pub(crate) mod methods;
mod probed;
mod replies;

use std::collections::HashMap;
use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use warren_rules_compiler::template::{Arm, Expr, Node, Opener, Operator};
use warren_rules_compiler::{Bundle, Value};

pub(crate) use declared::first_filter;
use functions::{Code, Functions, Join};
pub(crate) use probed::{Owner, Probed, Spelling};

use crate::module::Types;

/// A text of at most this many bytes is copied wherever it is written.
const SHORT: usize = 64;

pub(crate) enum Dialect<'a> {
    /// The types are a module's own, and the code works in a constant.
    Declared(&'a Types<'a>),
    /// The types are any, and rustc works out how to read each.
    Probed(Probed<'a>),
}

pub(crate) struct Generator<'a> {
    pub(crate) bundle: &'a Bundle,
    pub(crate) dialect: Dialect<'a>,
    pub(crate) functions: Functions,
    /// Each long text, and its position in `__TEXTS`.
    texts: HashMap<String, usize>,
    /// The length of all text so far.
    pub(crate) bytes: usize,
}

/// Raw, as which words are keywords depends on the edition. Rustdoc shows the others plain.
pub(crate) fn field(name: &str) -> Ident {
    Ident::new_raw(name, Span::call_site())
}

impl<'a> Generator<'a> {
    /// `inputs` is the type of that variable, if functions can name it.
    pub(crate) fn new(
        bundle: &'a Bundle,
        dialect: Dialect<'a>,
        inputs: Option<TokenStream>,
    ) -> Self {
        let (functions, texts) = (Functions::new(inputs), HashMap::new());
        Self {
            bundle,
            dialect,
            functions,
            texts,
            bytes: 0,
        }
    }

    pub(crate) fn probed(&mut self) -> Option<&mut Probed<'a>> {
        match &mut self.dialect {
            Dialect::Probed(probed) => Some(probed),
            Dialect::Declared(_) => None,
        }
    }

    /// The items that the code so far needs, but for its functions.
    pub(crate) fn items(&self) -> TokenStream {
        let mut texts = vec![""; self.texts.len()];
        self.texts
            .iter()
            .for_each(|(text, position)| texts[*position] = text);
        let (count, checks) = (
            texts.len(),
            match &self.dialect {
                Dialect::Probed(probed) => Some(probed.items()),
                Dialect::Declared(_) => None,
            },
        );
        // In a static, each text is stored once, however many functions write it.
        quote!(static __TEXTS: [&::core::primitive::str; #count] = [#(#texts),*]; #checks)
    }

    /// Writes `text`, which is a whole file if `is_file`.
    pub(crate) fn text(&mut self, text: String, is_file: bool) -> Code {
        let is_settled = !text.contains('<') || self.bundle.frame.at_run_time().is_settled(&text);
        self.bytes += text.len();
        let text = if text.len() <= SHORT {
            quote!(#text)
        } else {
            let next = self.texts.len();
            let position = *self.texts.entry(text).or_insert(next);
            quote!(__TEXTS[#position])
        };
        Code::new(match (is_settled, is_file) {
            (true, true) => quote!(out.file(#text);),
            (true, false) => quote!(out.text(#text);),
            (false, true) => quote!(out.any_text(#text); out.end_file();),
            (false, false) => quote!(out.any_text(#text);),
        })
    }

    pub(crate) fn file(&mut self, nodes: &[Node]) -> Code {
        let mut code = self.nodes(nodes);
        code.tokens.extend(quote!(out.end_file();));
        code
    }

    fn nodes(&mut self, nodes: &[Node]) -> Code {
        let (mut statements, mut pending) = (Vec::new(), String::new());
        // Text is joined only within a file, so that one which is often included is stored once.
        let mut pending_from = None;
        for node in nodes {
            let (text, from) = match node {
                Node::Text(it) => (self.bundle.text(it), Some(it.rule)),
                Node::Constant(it, text) => (&**text, (text.len() <= SHORT).then_some(it.rule)),
                _ => ("", None),
            };
            if (from.is_none() || from != pending_from) && !pending.is_empty() {
                statements.push(self.text(mem::take(&mut pending), false));
            }
            pending += text;
            pending_from = from;
            statements.extend(match node {
                Node::Text(_) | Node::Constant(..) => None,
                Node::Print(_, value) => Some(Code::new(match &mut self.dialect {
                    Dialect::Declared(types) => types.print(value),
                    Dialect::Probed(probed) => probed.print(value),
                })),
                Node::Branch(arms) => Some(self.branch(arms)),
                Node::Loop(each) => {
                    let filter = each.filter.as_ref().map(|it| self.whole_condition(it));
                    self.functions.loops.push(match &self.dialect {
                        Dialect::Declared(types) => Some(types.loop_variable(each.item)),
                        Dialect::Probed(_) => None,
                    });
                    let body = self.nodes(&each.body);
                    self.functions.loops.pop();
                    let code = body.within(|body| match &mut self.dialect {
                        Dialect::Declared(types) => types.each(each, filter, &body),
                        Dialect::Probed(probed) => probed.each(each, filter, &body),
                    });
                    Some(Code {
                        weight: code.weight + 2,
                        ..code
                    })
                }
            });
        }
        statements.extend((!pending.is_empty()).then(|| self.text(pending, false)));
        self.functions.join(statements, Join::Statements)
    }

    /// A chain of `||`, which can be cut into functions where one of `else if` cannot.
    fn branch(&mut self, arms: &[Arm]) -> Code {
        if let [
            each,
            Arm {
                opener: Opener::Implied,
                ..
            },
        ] = arms
            && each.opener == Opener::For
        {
            return self.nodes(&each.body);
        }
        let arms = Vec::from_iter(arms.iter().filter(|it| it.opener != Opener::Implied));
        let mut chain = Vec::new();
        for arm in &arms {
            let (condition, body) = (self.condition(&arm.condition), self.nodes(&arm.body));
            let (weight, condition, body) = (
                condition.weight + body.weight,
                condition.tokens,
                body.tokens,
            );
            let tokens = match arms.len() {
                1 => {
                    return Code {
                        tokens: quote!(if #condition { #body }),
                        weight,
                    };
                }
                _ => quote!((#condition && { #body true })),
            };
            chain.push(Code { tokens, weight });
        }
        self.functions
            .join(chain, Join::Or)
            .within(|chain| quote!(let _ = #chain;))
    }

    /// A condition on an item that is no open loop's, so that no function can be cut from it.
    fn whole_condition(&mut self, condition: &Expr) -> TokenStream {
        let was_whole = mem::replace(&mut self.functions.is_whole, true);
        let tokens = self.condition(condition).tokens;
        self.functions.is_whole = was_whole;
        tokens
    }

    /// An expression that needs no brackets around it.
    fn condition(&mut self, condition: &Expr) -> Code {
        let (operator, operands) = match condition {
            Expr::Known(value) => {
                return Code::new(if value.is_true() {
                    quote!(true)
                } else {
                    quote!(false)
                });
            }
            Expr::Read(_) => return self.test(condition),
            Expr::Apply(operator, operands) => (operator, &operands[..]),
        };
        match (operator, operands) {
            (Operator::Not, [inner]) => self.condition(inner).within(|it| quote!(!#it)),
            (Operator::All | Operator::Any, _) => {
                let parts = operands.iter().map(|it| self.condition(it)).collect();
                self.functions.join(
                    parts,
                    if *operator == Operator::All {
                        Join::And
                    } else {
                        Join::Or
                    },
                )
            }
            (Operator::Equal, [a, b]) if is_bool(a) => {
                let (a, b) = (self.condition(a), self.condition(b));
                let (weight, a, b) = (a.weight + b.weight, a.tokens, b.tokens);
                self.functions.join(
                    vec![Code {
                        tokens: quote!(#a == #b),
                        weight,
                    }],
                    Join::And,
                )
            }
            (Operator::HasItem(item), [Expr::Read(list), filter @ ..]) => {
                let filter = filter
                    .first()
                    .map_or(quote!(true), |it| self.whole_condition(it));
                Code::new(match &mut self.dialect {
                    Dialect::Declared(types) => types.has_item(list, *item, &filter),
                    Dialect::Probed(probed) => probed.has_item(list, *item, &filter),
                })
            }
            _ => self.test(condition),
        }
    }

    fn test(&mut self, test: &Expr) -> Code {
        let tokens = match &mut self.dialect {
            Dialect::Declared(types) => types.test(test),
            Dialect::Probed(probed) => probed.test(test),
        };
        Code::new(quote!((#tokens)))
    }
}

fn is_bool(expr: &Expr) -> bool {
    use warren_rules_compiler::template::Usage::{Bool, Presence, Truth};
    match expr {
        Expr::Known(value) => matches!(value, Value::Bool(_)),
        Expr::Read(read) => matches!(read.usage, Truth | Presence | Bool),
        Expr::Apply(operator, _) => !matches!(
            operator,
            Operator::Length | Operator::Predecessor | Operator::Join | Operator::Filter(_)
        ),
    }
}

/// `a` and `b` compared as `ordering` says.
fn ordered(a: &TokenStream, ordering: std::cmp::Ordering, b: &TokenStream) -> TokenStream {
    match ordering {
        std::cmp::Ordering::Less => quote!((#a) < (#b)),
        std::cmp::Ordering::Equal => quote!((#a) == (#b)),
        std::cmp::Ordering::Greater => quote!((#a) > (#b)),
    }
}
