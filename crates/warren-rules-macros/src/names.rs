//! Users' names as identifiers.

use proc_macro2::{Ident, Span};

pub(crate) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// `name`, which is an identifier, as rustc compares it.
pub(crate) fn normalize(name: &str) -> String {
    if name.is_ascii() {
        return name.to_owned();
    }
    ident(name).to_string()
}
