//! The structs and enums that a root's inputs become.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use warren_rules_compiler::template::Templates;
use warren_rules_compiler::{Schema, Shape, capitalized};

use super::modes::Modes;
use crate::arguments::Item;
use crate::code::field;
use crate::enums::Enum;
use crate::names::ident;

pub(crate) struct Types<'a> {
    facade: &'a TokenStream,
    pub(crate) templates: &'a Templates,
    pub(crate) schema: &'a Schema,
    modes: &'a Modes<'a>,
    /// For each slot, whether its type has a lifetime.
    borrows: Vec<bool>,
}

impl<'a> Types<'a> {
    pub(super) fn new(facade: &'a TokenStream, templates: &'a Templates, modes: &'a Modes) -> Self {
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
            modes,
            borrows,
        }
    }

    /// The type of `slot`, as the module and those inside it write it.
    pub(crate) fn name(&self, slot: usize, lifetime: &TokenStream) -> TokenStream {
        match self.schema.slots[slot].shape {
            Shape::Bool => quote!(bool),
            Shape::Text => quote!(&#lifetime str),
            Shape::Integer => quote!(i64),
            Shape::List(item) => {
                let item = self.name(item, lifetime);
                quote!(&#lifetime [#item])
            }
            _ => {
                let name = ident(&self.schema.slots[slot].type_name);
                if self.borrows[slot] {
                    quote!(#name<#lifetime>)
                } else {
                    quote!(#name)
                }
            }
        }
    }

    /// The discriminant of `value` in the enum of `choice`, if it has a variant there.
    pub(crate) fn discriminant(&self, choice: usize, value: &str) -> Option<usize> {
        if Some(choice) == self.templates.mode {
            self.modes.position(value)
        } else {
            self.schema.member(choice, value)
        }
    }

    /// `default_mode` is a position in `Mode`. With nothing to render, there is no `Mode` and no
    /// `Inputs`.
    pub(super) fn declare(&self, default_mode: Option<usize>) -> TokenStream {
        let mut items = TokenStream::new();
        for (index, slot) in self.schema.slots.iter().enumerate() {
            let is_mode = Some(index) == self.templates.mode;
            let is_for_rendering = is_mode || index == Schema::INPUTS;
            if slot.type_name.is_empty() || (is_for_rendering && self.modes.selections.is_empty()) {
                continue;
            }
            if is_mode {
                let mut names = Vec::new();
                for mode in &self.modes.selections {
                    names.push(mode.name().to_owned());
                }
                items.extend(self.choice(index, &names, default_mode));
            } else if let Shape::Choice(values) = &slot.shape {
                items.extend(self.choice(index, values, None));
            } else {
                items.extend(self.record(index));
            }
        }
        items
    }

    fn record(&self, slot: usize) -> TokenStream {
        let path = self.schema.path(slot);
        let doc = if slot == Schema::INPUTS {
            "What the rules depend on. Fill it in, and render or display it.".to_owned()
        } else if let Some(list) = path.strip_suffix("[]") {
            format!("One item of the input `{list}`.")
        } else {
            format!("The input `{path}`.")
        };
        let lifetime = quote!('a);
        let mut fields = TokenStream::new();
        for &member in self.schema.fields(slot) {
            let doc = format!("What the rules read as `{}`.", self.schema.path(member));
            let name = field(&self.schema.slots[member].name);
            let kind = self.name(member, &lifetime);
            fields.extend(quote!(#[doc = #doc] pub #name: #kind,));
        }
        let name = self.name(slot, &lifetime);
        quote! {
            #[doc = #doc]
            #[derive(Debug, Clone, Copy)]
            pub struct #name { #fields }
        }
    }

    fn choice(&self, slot: usize, values: &[String], default: Option<usize>) -> TokenStream {
        let facade = self.facade;
        let path = self.schema.path(slot);
        let doc = format!("The values of the input `{path}`.");
        let item = Item {
            attributes: quote!(#[doc = #doc]),
            conditions: TokenStream::new(),
            visibility: quote!(pub),
            name: Some(ident(&self.schema.slots[slot].type_name)),
        };
        let mut variants = Vec::new();
        for value in values {
            variants.push(capitalized(value));
        }
        let names = format_ident!("__NAMES_{slot}");
        let choice = Enum {
            item: &item,
            variants: &variants,
            default,
            names: quote!(#names),
            lookup: quote!(#facade::__private::choice_index(#path, &#names, name)),
        };
        let declaration = choice.declare(facade);
        let count = values.len();
        quote! {
            static #names: [&str; #count] = [#(#values),*];
            #declaration
        }
    }
}
