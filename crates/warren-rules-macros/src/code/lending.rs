//! Lends a prompt's values to its overrides: an answer for each of its [`Loans`].

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use warren_rules_compiler::template::{Loans, Node, Step, Usage, ValueUse};

use super::probed::{Probed, item_name};

/// The uses of each list's items by the items' path, and those of all else by the empty path.
type ByItem = HashMap<String, Vec<ValueUse>>;

/// Each list answers in a closure of its own, so all items can have one name.
const DEPTH: usize = 1;

impl Probed<'_> {
    /// The method of the trait `Render` that overrides call, for a prompt made of `files`.
    pub(crate) fn lending(&mut self, files: &[&[Node]]) -> TokenStream {
        let mut loans = Loans::default();
        for nodes in files {
            loans.add_nodes(self.inputs, nodes);
        }
        let mut by_item = ByItem::new();
        for loan in loans.iter() {
            let mut value = loan.value_use.clone();
            let mut item_path = String::new();
            if let Some(item) = value.last_item() {
                value.way[item].step = Step::Item(DEPTH);
                item_path = value.path_to(item + 1);
            }
            by_item.entry(item_path).or_default().push(value);
        }
        let answers = self.answers("", &by_item);
        quote! {
            __facade::__if_alloc!({
                fn __lend(&self, question: __w::Question<'_>, mut _answer: &mut dyn __w::Answer) {
                    let inputs = self;
                    #answers
                }
            });
        }
    }

    /// Statements that answer `question` about the item at `item_path`.
    fn answers(&mut self, item_path: &str, by_item: &ByItem) -> TokenStream {
        let mut arms = Vec::new();
        for value in by_item.get(item_path).into_iter().flatten() {
            let key = value.key();
            let answer = self.answer(value, by_item);
            arms.push(quote!(#key => { #answer }));
        }
        quote! {
            let _context = question.context;
            match question.key { #(#arms)* _ => {} }
        }
    }

    fn answer(&mut self, value: &ValueUse, by_item: &ByItem) -> TokenStream {
        let sink = quote!(&mut _answer);
        let argument = quote!(question.argument);
        let lend = |scalar: TokenStream| quote!(__w::Lend::lend(&(#scalar), _answer););
        match value.usage {
            Usage::Text | Usage::String => self.write_value(value, &sink),
            Usage::Texts => self.join(value, &argument, &sink),
            Usage::Truth | Usage::Bool => lend(self.flag(value)),
            Usage::Presence => lend(self.presence(value)),
            Usage::Members => lend(self.contains(value, &argument)),
            Usage::Integer => lend(self.integer_value(value)),
            Usage::Length => {
                let length = self.length(value);
                lend(quote!(__w::Integer::from(#length)))
            }
            Usage::Comparable => {
                self.with_comparable(value, &quote!(), &mut |_, value| lend(value))
            }
            Usage::Items => {
                let item = item_name(DEPTH);
                let answers = self.answers(&format!("{}[]", value.path()), by_item);
                self.with_items(value, &mut |_, items| {
                    quote! {
                        match &<__w::Vec<_> as ::core::iter::FromIterator<_>>::from_iter(#items) {
                            items => _answer.items(items.len(), &|question, mut _answer| {
                                let #item = &items[question.position];
                                #answers
                            }),
                        }
                    }
                })
            }
        }
    }

    /// As a build's, but for any type, as this is lent for values that the prompt never tests.
    fn presence(&mut self, value: &ValueUse) -> TokenStream {
        if let Some(presence) = self.spelt_flag(value) {
            return presence;
        }
        self.access(
            value,
            &quote!(false),
            &mut |_, reference| quote!(__w::probe(#reference).followed().presence(__w::Yes).value),
        )
    }
}
