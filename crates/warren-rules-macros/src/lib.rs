//! **Internal to `warren-rules`.** Use the macros of that crate, which pass their `$crate` here.

mod arguments;
mod cache;
mod call;
mod code;
mod derive;
mod enums;
mod expand;
mod module;
mod name_hash;
mod names;
mod problems;
mod table;
#[cfg(test)]
mod tests;
mod tracking;

use proc_macro::TokenStream;

use arguments::Macro;

/// The work of `warren_rules::rules!`.
#[proc_macro]
pub fn rules(input: TokenStream) -> TokenStream {
    expand::expand(Macro::Rules, input.into()).into()
}

/// The work of `warren_rules::directives!`.
#[proc_macro]
pub fn directives(input: TokenStream) -> TokenStream {
    expand::expand(Macro::Directives, input.into()).into()
}

#[expect(
    missing_docs,
    reason = "`warren-rules` has them, and rustdoc would append these"
)]
#[proc_macro_derive(Render, attributes(render))]
pub fn render(input: TokenStream) -> TokenStream {
    derive::expand(input.into()).into()
}

/// The items of `name_hash.rs`, so that a table is probed with the very code that built it.
/// Building it in a `const fn` instead would make a small rebuild a sixth slower.
#[proc_macro]
pub fn name_hash(_: TokenStream) -> TokenStream {
    let source = include_str!("name_hash.rs");
    source.parse().expect("it is a module of this crate")
}
