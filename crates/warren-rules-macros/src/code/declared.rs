//! Values of a module's own types, in code that works in a constant too.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use warren_rules_compiler::template::{
    Expr, Loop, Node, Operator, Origin, Read, Step, Usage, visit,
};
use warren_rules_compiler::{Place, Shape, Value};

use super::{field, ordered};
use crate::module::Types;

/// The first place in `nodes` where a text is made of another, which takes a `String`.
pub(crate) fn first_filter(nodes: &[Node], place: &dyn Fn(&Origin) -> Place) -> Option<Place> {
    let makes_text = |expr: &Expr| {
        let mut found = false;
        expr.visit(&mut |it| {
            found |= matches!(it, Expr::Apply(Operator::Filter(_) | Operator::Join, _))
        });
        found
    };
    let mut first = None;
    visit(nodes, &mut |node| match node {
        _ if first.is_some() => {}
        Node::Print(_, Expr::Apply(Operator::Join, _)) => {}
        Node::Print(origin, value) => first = makes_text(value).then(|| place(origin)),
        Node::Branch(arms) => {
            first = arms
                .iter()
                .find(|it| makes_text(&it.condition))
                .map(|it| it.place.clone())
        }
        _ => {}
    });
    first
}

impl Types<'_> {
    /// The name and the type of the variable of the loop over `item`.
    pub(super) fn loop_variable(&self, item: usize) -> (Ident, TokenStream) {
        let item = &self.templates.inputs[item];
        let kind = item.slot.map(|slot| self.name(slot, &quote!('_)));
        (
            format_ident!("each_{}", item.depth),
            quote!(__w::Each<'_, #kind>),
        )
    }

    fn input(&self, input: usize) -> TokenStream {
        let (inputs, mut place) = (&self.templates.inputs, quote!(inputs));
        for input in inputs.way_to(input).into_iter().map(|it| &inputs[it]) {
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
        match expr {
            Expr::Read(read) => {
                read.usage != Usage::Length
                    && matches!(
                        self.templates.shape(read.input),
                        Some(Shape::Text | Shape::Choice(_))
                    )
            }
            other => matches!(other, Expr::Known(Value::Text(_))),
        }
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
            let (separator, (list, item)) = (self.value(separator), self.texts(list));
            return quote! {
                let mut texts = __w::Each::new(#list);
                while texts.advance() {
                    out.value_part(#item);
                    if !texts.is_last { out.value_part(#separator); }
                }
                out.end_value();
            };
        }
        match (self.is_text(value), self.value(value)) {
            (true, text) => quote!(out.value(#text);),
            (false, integer) => quote!(out.integer(#integer);),
        }
    }

    /// A list of texts or choices, and the text of the item that `texts` stands at.
    fn texts(&self, list: &Read) -> (TokenStream, TokenStream) {
        let is_text = matches!(self.templates.shape(list.input), Some(Shape::List(item)) if self.schema.slots[*item].shape == Shape::Text);
        (
            self.input(list.input),
            if is_text {
                quote!(*texts.item())
            } else {
                quote!(texts.item().name())
            },
        )
    }

    pub(super) fn test(&self, test: &Expr) -> TokenStream {
        let Expr::Apply(operator, operands) = test else {
            return self.value(test);
        };
        let (a, b) = (self.value(&operands[0]), self.value(&operands[1]));
        match (operator, &operands[..]) {
            (Operator::Order(ordering), _) => ordered(&a, *ordering, &b),
            (Operator::In, [_, Expr::Read(list)]) if !self.is_text(&operands[1]) => {
                let (list, item) = self.texts(list);
                quote!({
                    let (mut texts, mut found) = (__w::Each::new(#list), false);
                    while !found && texts.advance() { found = __w::same(#item, #a); }
                    found
                })
            }
            (Operator::In, _) => quote!(__w::contains(#b, #a)),
            (
                _,
                [Expr::Read(choice), Expr::Known(value)] | [Expr::Known(value), Expr::Read(choice)],
            ) if self.templates.is_choice(choice) => {
                let slot = self.templates.inputs[choice.input].slot;
                let position = slot.and_then(|it| self.schema.member(it, &value.text()));
                let (choice, position) = (self.input(choice.input), position.unwrap_or(usize::MAX));
                quote!(#choice as usize == #position)
            }
            _ => quote!(__w::same(#a, #b)),
        }
    }

    /// Whether an item after the one that `start` stands at meets `filter`.
    fn has_later(&self, start: &TokenStream, item: usize, filter: &TokenStream) -> TokenStream {
        let (each, _) = self.loop_variable(item);
        quote!(({
            let (mut #each, mut found) = (#start, false);
            while !found && #each.advance() { found = #filter; }
            found
        }))
    }

    pub(super) fn each(
        &self,
        each: &Loop,
        filter: Option<TokenStream>,
        body: &TokenStream,
    ) -> TokenStream {
        let (list, (name, _)) = (self.input(each.list.input), self.loop_variable(each.item));
        let start = filter.map(|filter| {
            let has_later = self.has_later(&quote!(#name), each.item, &filter);
            quote!(if !#filter { continue; } #name.is_last = !#has_later;)
        });
        quote! {
            let mut #name = __w::Each::new(#list);
            while #name.advance() { #start #name.count(); #body }
        }
    }
}
