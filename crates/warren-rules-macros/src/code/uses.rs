//! The code for each use of one value. A compiled prompt and its overrides both run just this.

use proc_macro2::TokenStream;
use quote::quote;
use warren_rules_compiler::template::{Usage, ValueUse};

use super::checks::Demand;
use super::probed::{Probed, Spelling};

impl Probed<'_> {
    /// Statements that write the text of `value` to `sink`, a `&mut impl fmt::Write`.
    pub(super) fn write_value(&mut self, value: &ValueUse, sink: &TokenStream) -> TokenStream {
        if let Some(text) = self.field_spelt(value, Spelling::Text) {
            return write_str(&quote!(&#text), sink);
        }
        self.access(value, &quote!(), &mut |probed, reference| {
            probed.write_reference(value, &reference, sink)
        })
    }

    /// The same for what `reference` leads to, which is `value` or an item of it.
    fn write_reference(
        &mut self,
        value: &ValueUse,
        reference: &TokenStream,
        sink: &TokenStream,
    ) -> TokenStream {
        let printable = match value.usage {
            Usage::String => self.ask_for(value, reference, "string"),
            _ => self.ask(
                value,
                Demand::Use(Usage::Text),
                reference,
                "printable",
                None,
            ),
        };
        let context = self.context();
        let marker = self.marker(value);
        let print = quote!(__w::Print::print(#printable.display(), #sink, #context, #marker));
        let print = self.checked(&print);
        quote!(#print;)
    }

    /// Statements that write the items of `list`, with the `&str` `separator` between them.
    pub(super) fn join(
        &mut self,
        list: &ValueUse,
        separator: &TokenStream,
        sink: &TokenStream,
    ) -> TokenStream {
        let separator = write_str(separator, sink);
        let item = self.write_reference(list, &quote!(&item), sink);
        self.with_items(list, &mut |_, items| {
            quote! {
                for (position, item) in #items.enumerate() {
                    if position > 0 { #separator }
                    #item
                }
            }
        })
    }

    /// Whether the `&str` `wanted` is in `members`.
    pub(super) fn contains(&mut self, members: &ValueUse, wanted: &TokenStream) -> TokenStream {
        let item = self.write_reference(members, &quote!(&item), &quote!(&mut text));
        self.access(members, &quote!(false), &mut |probed, reference| {
            let members = probed.ask_for(members, &reference, "members");
            quote! {
                match (#wanted, #members) {
                    (wanted, (::core::option::Option::Some(text), _)) => text.contains(wanted),
                    (wanted, (_, mut items)) => items.any(|item| {
                        let mut text = __w::Comparison::with(wanted);
                        #item
                        text.is_equal()
                    }),
                }
            }
        })
    }

    /// A `usize`.
    pub(super) fn length(&mut self, value: &ValueUse) -> TokenStream {
        if let Some(list) = self.field_spelt(value, Spelling::List) {
            return quote!(#list.len());
        }
        self.access(value, &quote!(0_usize), &mut |probed, reference| {
            let measurable = probed.ask_for(value, &reference, "measurable");
            probed.checked(&quote!(__w::Length::length(#measurable.display())))
        })
    }

    /// A `warren_rules::__private::Integer`.
    pub(super) fn integer_value(&mut self, value: &ValueUse) -> TokenStream {
        let zero = quote!(__w::Integer::from(0_u8));
        self.access(value, &zero, &mut |probed, reference| {
            probed.ask_for(value, &reference, "integer")
        })
    }

    /// A `bool`, for a use that gives one.
    pub(super) fn flag(&mut self, value: &ValueUse) -> TokenStream {
        if let Some(flag) = self.spelt_flag(value) {
            return flag;
        }
        // A generic type may be an `Option` in disguise, or hold an empty string.
        let is_generic = self.source(value).1 == Spelling::Generic;
        let demand = Demand::Use(value.usage);
        self.access(
            value,
            &quote!(false),
            &mut |probed, reference| match value.usage {
                Usage::Presence => {
                    let answer = if is_generic {
                        quote!(__w::No)
                    } else {
                        quote!(__w::Yes)
                    };
                    probed.ask(value, demand, &reference, "presence", Some(answer))
                }
                Usage::Truth => {
                    let answer = if is_generic {
                        quote!(__w::No)
                    } else {
                        quote!(_is_option)
                    };
                    let truth = probed.ask(value, demand, &quote!(value), "truth", Some(answer));
                    quote! {
                        match __w::probe(#reference).followed().opened() {
                            (::core::option::Option::Some(value), _is_option) => #truth,
                            _ => false,
                        }
                    }
                }
                _ => probed.ask_for(value, &reference, "flag"),
            },
        )
    }

    /// The same with no probe, if the field's spelling tells.
    pub(super) fn spelt_flag(&self, value: &ValueUse) -> Option<TokenStream> {
        let flag = self.field_spelt(value, Spelling::Bool);
        let sequence = self
            .field_spelt(value, Spelling::Text)
            .or_else(|| self.field_spelt(value, Spelling::List));
        match value.usage {
            Usage::Presence => flag
                .or(sequence)
                .map(|field| quote!({ let _ = &#field; true })),
            Usage::Truth => flag.or(sequence.map(|field| quote!(!#field.is_empty()))),
            _ => flag,
        }
    }

    /// What `then` makes of a string, an integer or a bool to compare with another input's.
    pub(super) fn with_comparable(
        &mut self,
        value: &ValueUse,
        absent: &TokenStream,
        then: &mut dyn FnMut(&mut Self, TokenStream) -> TokenStream,
    ) -> TokenStream {
        self.access(value, absent, &mut |probed, reference| {
            let comparable = probed.ask_for(value, &reference, "comparable");
            then(probed, comparable)
        })
    }
}

/// No sink of ours fails: a stream keeps its error for the end.
pub(super) fn write_str(text: &TokenStream, sink: &TokenStream) -> TokenStream {
    quote!(let _ = ::core::fmt::Write::write_str(#sink, #text);)
}
