//! **Internal to `warren-rules`.** Use the macros of that crate, which pass their `$crate` here.

mod arguments;
mod cache;
mod expand;
mod key;
mod problems;
mod table;
mod tokens;
mod tracking;

use proc_macro::TokenStream;

use arguments::Macro;

/// The work of `warren_rules::rules!`.
#[proc_macro]
pub fn rules(input: TokenStream) -> TokenStream {
    expand::expand(Macro::Rules, input)
}

/// The work of `warren_rules::directives!`.
#[proc_macro]
pub fn directives(input: TokenStream) -> TokenStream {
    expand::expand(Macro::Directives, input)
}

/// The items of `key.rs`, so that a table is probed with the very code that built it. Building it
/// in a `const fn` instead would make a small rebuild a sixth slower.
#[proc_macro]
pub fn key_source(_: TokenStream) -> TokenStream {
    tokens::code(include_str!("key.rs"))
}
