//! The structs and enums that a root's inputs become.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use warren_rules_compiler::template::Templates;
use warren_rules_compiler::{Schema, Shape, capitalized};

use crate::code::field;

pub(crate) struct Types<'a> {
    facade: &'a TokenStream,
    pub(crate) templates: &'a Templates,
    pub(crate) schema: &'a Schema,
    /// For each slot, whether its type has a lifetime.
    borrows: Vec<bool>,
}

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

impl<'a> Types<'a> {
    pub(super) fn new(facade: &'a TokenStream, templates: &'a Templates) -> Self {
        let schema = &templates.schema;
        let mut borrows = vec![false; schema.slots.len()];
        for (index, slot) in schema.slots.iter().enumerate().rev() {
            borrows[index] |= matches!(slot.shape, Shape::Text | Shape::List(_));
            borrows[slot.parent] |= borrows[index];
        }
        Self {
            facade,
            templates,
            schema,
            borrows,
        }
    }

    /// The type of `slot`, as the module and those inside it write it.
    pub(crate) fn name(&self, slot: usize, lifetime: &TokenStream) -> TokenStream {
        let name = || ident(&self.schema.slots[slot].type_name);
        match self.schema.slots[slot].shape {
            Shape::Bool => quote!(bool),
            Shape::Text => quote!(&#lifetime str),
            Shape::Integer => quote!(i64),
            Shape::List(item) => {
                let item = self.name(item, lifetime);
                quote!(&#lifetime [#item])
            }
            _ => {
                let (name, lifetime) = (name(), self.borrows[slot].then(|| quote!(<#lifetime>)));
                quote!(#name #lifetime)
            }
        }
    }

    /// `default` is the slot of a choice, and the position of its default.
    pub(super) fn declare(&self, default: Option<(usize, usize)>) -> TokenStream {
        let slots = self.schema.slots.iter().enumerate();
        let named = slots.filter(|(_, slot)| !slot.type_name.is_empty());
        let declare = |(slot, _): (usize, _)| match &self.schema.slots[slot].shape {
            Shape::Choice(values) => {
                let default = default.filter(|(choice, _)| *choice == slot);
                self.choice(slot, values, default.map(|(_, position)| position))
            }
            _ => self.record(slot),
        };
        named.map(declare).collect()
    }

    fn record(&self, slot: usize) -> TokenStream {
        let doc = match self.schema.path(slot) {
            _ if slot == Schema::INPUTS => {
                "What the rules depend on. Fill it in, and render or display it.".to_owned()
            }
            path => match path.strip_suffix("[]") {
                Some(list) => format!("One item of the input `{list}`."),
                None => format!("The input `{path}`."),
            },
        };
        let lifetime = quote!('a);
        let fields = self.schema.fields(slot).iter().map(|&slot| {
            let doc = format!("What the rules read as `{}`.", self.schema.path(slot));
            let (name, kind) = (
                field(&self.schema.slots[slot].name),
                self.name(slot, &lifetime),
            );
            quote!(#[doc = #doc] pub #name: #kind,)
        });
        let name = self.name(slot, &lifetime);
        quote! {
            #[doc = #doc]
            #[derive(Debug, Clone, Copy)]
            pub struct #name { #(#fields)* }
        }
    }

    fn choice(&self, slot: usize, values: &[String], default: Option<usize>) -> TokenStream {
        let (facade, name, path) = (
            self.facade,
            self.name(slot, &quote!()),
            self.schema.path(slot),
        );
        let doc = format!("The values of the input `{path}`.");
        let variants = Vec::from_iter(values.iter().map(|value| ident(&capitalized(value))));
        let default = default.map(|position| {
            quote! {
                impl ::core::default::Default for #name {
                    fn default() -> Self {
                        Self::ALL[#position]
                    }
                }
            }
        });
        // A value's own text stays out of the docs, where it would be read as Markdown.
        let variant_docs = quote!(#[doc = "The value of this name."]);
        let count = values.len();
        quote! {
            #[doc = #doc]
            #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
            pub enum #name {
                #(#variant_docs #variants,)*
            }

            const _: () = {
                static NAMES: [&str; #count] = [#(#values),*];

                impl #name {
                    /// Every value: modes in the byte order of their names, and others as declared.
                    pub const ALL: &'static [Self] = &[#(Self::#variants),*];

                    /// This value as the rules write it.
                    #[inline]
                    #[must_use]
                    pub const fn name(self) -> &'static str {
                        NAMES[self as usize]
                    }
                }

                impl ::core::fmt::Display for #name {
                    fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        formatter.pad(Self::name(*self))
                    }
                }

                impl ::core::str::FromStr for #name {
                    type Err = #facade::UnknownMode;

                    fn from_str(name: &str) -> ::core::result::Result<Self, #facade::UnknownMode> {
                        #facade::__private::choice_index(#path, &NAMES, name).map(|index| Self::ALL[index])
                    }
                }

                #default
            };
        }
    }
}
