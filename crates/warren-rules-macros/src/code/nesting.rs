//! Has rustc tell which printed values are prompts, as `warren_rules::__private::Nesting` explains.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use warren_rules_compiler::template::ValueUse;

/// The written values that may be prompts, in the order of the text. Each has a marker.
#[derive(Default)]
pub(crate) struct Printed {
    values: Vec<ValueUse>,
    /// How many of them stand before the last boundary.
    stable_count: usize,
}

impl Printed {
    /// The name of the marker of `value`.
    pub(super) fn add(&mut self, value: &ValueUse) -> TokenStream {
        self.values.push(value.clone());
        marker_name(self.values.len() - 1).to_token_stream()
    }

    pub(super) fn note_boundary(&mut self) {
        self.stable_count = self.values.len();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(crate) fn stable(&self) -> &[ValueUse] {
        &self.values[..self.stable_count]
    }

    /// The result type and the body of a function that runs `body`, and returns the markers.
    pub(crate) fn returning_markers(&self, body: &TokenStream) -> TokenStream {
        if self.is_empty() {
            return quote!({ #body });
        }
        let markers = Vec::from_iter((0..self.values.len()).map(marker_name));
        let tree = tree_of(&markers);
        quote!(-> impl __w::Nesting {
            #(let #markers = __w::Marker::NEW;)*
            #body
            #tree
        })
    }
}

fn marker_name(position: usize) -> Ident {
    format_ident!("_marker_{position}")
}

/// Balanced, as rustc limits how deep a type may be.
fn tree_of(markers: &[Ident]) -> TokenStream {
    if let [only] = markers {
        return only.to_token_stream();
    }
    let (first, second) = markers.split_at(markers.len() / 2);
    let first = tree_of(first);
    let second = tree_of(second);
    quote!((#first, #second))
}
