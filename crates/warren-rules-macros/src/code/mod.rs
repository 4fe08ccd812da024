//! The one generator of Rust from a template's tree.
//!
//! The code reads `inputs` and writes to `out`. How it reads a value depends on the [`Dialect`].

mod checks;
mod declared;
mod expressions;
pub(crate) mod functions;
#[cfg(feature = "overrides")]
mod lending;
pub(crate) mod methods;
pub(crate) mod nesting;
mod probed;
mod uses;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use warren_rules_compiler::template::{
    Arm, Expr, Loop, Node, Opener, Operator, Origin, Usage, spliced,
};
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
        Self {
            bundle,
            dialect,
            functions: Functions::new(inputs),
            texts: HashMap::new(),
            bytes: 0,
        }
    }

    /// The items that the code so far needs, but for its functions.
    pub(crate) fn items(&self) -> TokenStream {
        let count = self.texts.len();
        let mut texts = vec![""; count];
        for (text, position) in &self.texts {
            texts[*position] = text;
        }
        // In a static, each text is stored once, however many functions write it.
        let mut items = quote!(static __TEXTS: [&::core::primitive::str; #count] = [#(#texts),*];);
        if let Dialect::Probed(probed) = &self.dialect {
            items.extend(probed.items());
        }
        items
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
        let mut statements = Vec::new();
        for run in spliced(nodes).chunk_by(|first, second| are_one_text(first, second)) {
            statements.push(match run[0] {
                Node::Text(_) | Node::Constant(..) => self.texts(run),
                Node::Print(_, value) => Code::new(match &mut self.dialect {
                    Dialect::Declared(types) => types.print(value),
                    Dialect::Probed(probed) => probed.print(value),
                }),
                Node::Branch(arms) => self.branch(arms),
                Node::Loop(each) => self.each(each, &TokenStream::new()),
                Node::Boundary(_) => Code::new(match &mut self.dialect {
                    Dialect::Declared(_) => quote!(out.boundary();),
                    Dialect::Probed(probed) => probed.boundary(),
                }),
                Node::Include(_) => unreachable!("includes are spliced"),
            });
        }
        self.functions.join(statements, Join::Statements)
    }

    fn texts(&mut self, run: &[&Node]) -> Code {
        let mut whole = String::new();
        for node in run {
            match node {
                Node::Text(origin) => whole += self.bundle.text(origin),
                Node::Constant(_, text) => whole += text,
                _ => {}
            }
        }
        if whole.is_empty() {
            return Code::default();
        }
        self.text(whole, false)
    }

    /// A loop, whose runs each start with the statements `first`.
    fn each(&mut self, each: &Loop, first: &TokenStream) -> Code {
        let filter = each.filter.as_ref().map(|filter| self.filter(filter));
        self.functions.loops.push(match &self.dialect {
            Dialect::Declared(types) => Some(types.loop_variable(each.item)),
            Dialect::Probed(_) => None,
        });
        let Code { tokens, weight } = self.nodes(&each.body);
        self.functions.loops.pop();
        let body = quote!(#first #tokens);
        Code {
            tokens: match &mut self.dialect {
                Dialect::Declared(types) => types.each(each, filter, &body),
                Dialect::Probed(probed) => probed.each(each, filter, &body),
            },
            weight: weight + 2,
        }
    }

    /// A loop and its `else`. The list is walked once.
    fn each_or_else(&mut self, each: &Loop, otherwise: &[Node]) -> Code {
        if otherwise.is_empty() {
            return self.each(each, &TokenStream::new());
        }
        let each = self.each(each, &quote!(is_empty = false;));
        let otherwise = self.nodes(otherwise);
        let weight = each.weight + otherwise.weight;
        let each = each.tokens;
        let otherwise = otherwise.tokens;
        let tokens = quote!({
            let mut is_empty = true;
            { #each }
            if is_empty { #otherwise }
        });
        Code { tokens, weight }
    }

    /// A chain of `||`, which can be cut into functions where one of `else if` cannot.
    fn branch(&mut self, arms: &[Arm]) -> Code {
        if let [Node::Loop(each)] = &arms[0].body[..] {
            return self.each_or_else(each, &arms[1].body);
        }
        let mut chain = Vec::new();
        for arm in arms.iter().filter(|arm| arm.opener != Opener::Implied) {
            let condition = self.condition(&arm.condition);
            let body = self.nodes(&arm.body);
            let weight = condition.weight + body.weight;
            let condition = condition.tokens;
            let body = body.tokens;
            if let [_, last] = arms
                && last.opener == Opener::Implied
            {
                let tokens = quote!(if #condition { #body });
                return Code { tokens, weight };
            }
            let tokens = quote!((#condition && { #body true }));
            chain.push(Code { tokens, weight });
        }
        let chain = self.functions.join(chain, Join::Or);
        chain.within(|chain| quote!(let _ = #chain;))
    }

    /// A condition on an item that is no open loop's, so that no function can be cut from it.
    fn filter(&mut self, condition: &Expr) -> TokenStream {
        let was_whole = mem::replace(&mut self.functions.is_whole, true);
        let tokens = self.condition(condition).tokens;
        self.functions.is_whole = was_whole;
        tokens
    }

    /// An expression that needs no brackets around it.
    fn condition(&mut self, condition: &Expr) -> Code {
        match condition {
            Expr::Known(value) => Code::new(value.is_true().to_token_stream()),
            Expr::Apply(Operator::Not, operands) => {
                let inner = self.condition(&operands[0]);
                inner.within(|inner| quote!(!#inner))
            }
            Expr::Apply(Operator::All, operands) => self.junction(operands, Join::And),
            Expr::Apply(Operator::Any, operands) => self.junction(operands, Join::Or),
            Expr::Apply(Operator::Equal, operands) if is_bool(&operands[0]) => {
                let left = self.condition(&operands[0]);
                let right = self.condition(&operands[1]);
                let weight = left.weight + right.weight;
                let left = left.tokens;
                let right = right.tokens;
                let tokens = quote!(#left == #right);
                self.functions
                    .join(vec![Code { tokens, weight }], Join::And)
            }
            _ => {
                let test = match &mut self.dialect {
                    Dialect::Declared(types) => types.test(condition),
                    Dialect::Probed(probed) => probed.test(condition),
                };
                Code::new(quote!((#test)))
            }
        }
    }

    fn junction(&mut self, operands: &[Expr], join: Join) -> Code {
        let mut conditions = Vec::new();
        for operand in operands {
            conditions.push(self.condition(operand));
        }
        self.functions.join(conditions, join)
    }
}

/// Text is joined only within a file, and a long constant with nothing, so that what is often
/// included or printed is stored once.
fn are_one_text(first: &Node, second: &Node) -> bool {
    fn joinable(node: &Node) -> Option<&Origin> {
        match node {
            Node::Text(origin) => Some(origin),
            Node::Constant(origin, text) if text.len() <= SHORT => Some(origin),
            _ => None,
        }
    }
    match (joinable(first), joinable(second)) {
        (Some(first), Some(second)) => first.rule == second.rule,
        _ => false,
    }
}

fn is_bool(expr: &Expr) -> bool {
    match expr {
        Expr::Known(value) => matches!(value, Value::Bool(_)),
        Expr::Read(read) => matches!(read.usage, Usage::Truth | Usage::Presence | Usage::Bool),
        Expr::Apply(operator, _) => !matches!(
            operator,
            Operator::Length | Operator::Predecessor | Operator::Join | Operator::Filter(_)
        ),
    }
}

/// `left` and `right` compared as `ordering` says.
fn ordered(left: &TokenStream, ordering: Ordering, right: &TokenStream) -> TokenStream {
    match ordering {
        Ordering::Less => quote!((#left) < (#right)),
        Ordering::Equal => quote!((#left) == (#right)),
        Ordering::Greater => quote!((#left) > (#right)),
    }
}
