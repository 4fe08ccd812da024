//! Values of a module's own types, in code that works in a constant too.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use warren_rules_compiler::template::{Expr, Loop, Node, Operator, Read, Step, Usage, visit};
use warren_rules_compiler::{Bundle, Place, Shape, Value};

use super::{field, ordered};
use crate::module::Types;

/// The first place in `nodes` where a text is made of another, which takes a `String`.
pub(crate) fn first_filter(bundle: &Bundle, nodes: &[Node]) -> Option<Place> {
    let mut first = None;
    visit(nodes, &mut |node| {
        if first.is_none() {
            first = own_filter(bundle, node);
        }
    });
    first
}

/// The same for `node` without those inside it.
fn own_filter(bundle: &Bundle, node: &Node) -> Option<Place> {
    match node {
        // A list that is joined only to be printed is written item by item.
        Node::Print(_, Expr::Apply(Operator::Join, _)) => None,
        Node::Print(origin, value) if makes_text(value) => Some(bundle.place(origin)),
        Node::Branch(arms) => {
            let arm = arms.iter().find(|arm| makes_text(&arm.condition))?;
            Some(arm.place.clone())
        }
        Node::Loop(each) if each.filter.as_ref().is_some_and(makes_text) => {
            Some(each.list.place.clone())
        }
        _ => None,
    }
}

fn makes_text(expr: &Expr) -> bool {
    let mut found = false;
    expr.visit(&mut |part| {
        found |= matches!(part, Expr::Apply(Operator::Filter(_) | Operator::Join, _));
    });
    found
}

impl Types<'_> {
    /// The name and the type of the variable of the loop over `item`.
    pub(super) fn loop_variable(&self, item: usize) -> (Ident, TokenStream) {
        let item = &self.templates.inputs[item];
        let name = format_ident!("each_{}", item.depth);
        let kind = item.slot.map(|slot| self.name(slot, &quote!('_)));
        (name, quote!(__w::Each<'_, #kind>))
    }

    fn input(&self, input: usize) -> TokenStream {
        let inputs = &self.templates.inputs;
        let mut place = quote!(inputs);
        for stop in inputs.way_to(input) {
            let input = &inputs[stop];
            let each = format_ident!("each_{}", input.depth);
            place = match &input.step {
                Step::Field(name) | Step::Method(name) => {
                    let name = field(name);
                    quote!(#place.#name)
                }
                Step::Item(_) => quote!((*#each.item())),
                Step::Index => quote!(#each.index()),
                Step::IsLast => quote!(#each.is_last),
                Step::Mode => quote!(inputs.mode),
                Step::Position(_) => unreachable!("no declared input is a pair"),
            };
        }
        place
    }

    fn is_text(&self, expr: &Expr) -> bool {
        let Expr::Read(read) = expr else {
            return matches!(expr, Expr::Known(Value::Text(_)));
        };
        let shape = self.templates.shape(read.input);
        read.usage != Usage::Length && matches!(shape, Some(Shape::Text | Shape::Choice(_)))
    }

    /// A `bool`, an `i64` or a `&str`.
    fn value(&self, expr: &Expr) -> TokenStream {
        let read = match expr {
            Expr::Known(Value::Integer(integer)) => return (*integer as i64).to_token_stream(),
            Expr::Known(text) => return text.text().to_token_stream(),
            // The others are filters, which no constant has.
            Expr::Apply(_predecessor, operands) => {
                let index = self.value(&operands[0]);
                return quote!((#index - 1));
            }
            Expr::Read(read) => read,
        };
        let input = self.input(read.input);
        match (read.usage, self.templates.shape(read.input)) {
            (Usage::Presence, _) => quote!(true),
            (Usage::Truth, Some(Shape::Integer)) => quote!(#input != 0),
            (Usage::Truth, Some(Shape::Text | Shape::List(_))) => quote!(!#input.is_empty()),
            (Usage::Length, Some(Shape::Text)) => quote!(__w::characters(#input)),
            (Usage::Length, _) => quote!((#input.len() as i64)),
            (_, Some(Shape::Choice(_))) => quote!(#input.name()),
            _ => input,
        }
    }

    pub(super) fn print(&self, value: &Expr) -> TokenStream {
        if let Expr::Apply(Operator::Join, operands) = value
            && let [Expr::Read(list), separator] = &operands[..]
        {
            let separator = self.value(separator);
            let item = self.item_text(list);
            let list = self.input(list.input);
            return quote! {
                let mut texts = __w::Each::new(#list);
                while texts.advance() {
                    out.value_part(#item);
                    if !texts.is_last { out.value_part(#separator); }
                }
                out.end_value();
            };
        }
        let code = self.value(value);
        if self.is_text(value) {
            quote!(out.value(#code);)
        } else {
            quote!(out.integer(#code);)
        }
    }

    /// The text of the item that `texts` stands at, in a `list` of texts or choices.
    fn item_text(&self, list: &Read) -> TokenStream {
        if let Some(Shape::List(item)) = self.templates.shape(list.input)
            && self.schema.slots[*item].shape == Shape::Text
        {
            quote!(*texts.item())
        } else {
            quote!(texts.item().name())
        }
    }

    pub(super) fn test(&self, test: &Expr) -> TokenStream {
        let Expr::Apply(operator, operands) = test else {
            return self.value(test);
        };
        let left = self.value(&operands[0]);
        let right = self.value(&operands[1]);
        match (operator, &operands[..]) {
            (Operator::Order(ordering), _) => ordered(&left, *ordering, &right),
            (Operator::In, [_, Expr::Read(list)]) if !self.is_text(&operands[1]) => {
                let item = self.item_text(list);
                let list = self.input(list.input);
                quote!({
                    let mut texts = __w::Each::new(#list);
                    let mut found = false;
                    while !found && texts.advance() { found = __w::same(#item, #left); }
                    found
                })
            }
            (Operator::In, _) => quote!(__w::contains(#right, #left)),
            (
                _,
                [Expr::Read(choice), Expr::Known(value)] | [Expr::Known(value), Expr::Read(choice)],
            ) if self.templates.is_choice(choice) => self.is_variant(choice, &value.text()),
            _ => quote!(__w::same(#left, #right)),
        }
    }

    /// Whether `choice` is `value`, which for a mode that is left out of `Mode` it never is.
    fn is_variant(&self, choice: &Read, value: &str) -> TokenStream {
        let slot = self.templates.inputs[choice.input].slot;
        let Some(discriminant) = slot.and_then(|slot| self.discriminant(slot, value)) else {
            return quote!(false);
        };
        let choice = self.input(choice.input);
        quote!(#choice as usize == #discriminant)
    }

    pub(super) fn each(
        &self,
        each: &Loop,
        filter: Option<TokenStream>,
        body: &TokenStream,
    ) -> TokenStream {
        let list = self.input(each.list.input);
        let (name, _) = self.loop_variable(each.item);
        // An item is the last if no later one meets the filter. A copy of the variable looks ahead.
        let start = filter.map(|filter| {
            quote! {
                if !#filter { continue; }
                #name.is_last = {
                    let mut #name = #name;
                    let mut found = false;
                    while !found && #name.advance() { found = #filter; }
                    !found
                };
            }
        });
        quote! {
            let mut #name = __w::Each::new(#list);
            while #name.advance() { #start #name.count(); #body }
        }
    }
}
