//! Puts the Markdown's place in the headline of rustc's error for a field of the wrong type.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use warren_rules_compiler::{Place, visible};

/// What a template does with a value, and what the value may then be.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Demand(&'static str, &'static str);

impl Demand {
    pub(super) const PRINT: Self = Self(
        "be printed or compared with text",
        "it may be a string, a path, or anything with `Display` but a `bool`",
    );
    pub(super) const TEST: Self = Self(
        "be a condition",
        "it may be a `bool`, a string, a number, a collection, or an `Option` of one of those or of a record, and not generic",
    );
    pub(super) const PRESENCE: Self = Self(
        "be tested for being there",
        "where the type is generic, it must be an `Option`",
    );
    pub(super) const OWNER: Self = Self(
        "have its fields read without a test",
        "put the tag under `{{% if … %}}`",
    );
    pub(super) const INTEGER: Self = Self("be compared with an integer", "it may be any integer");
    pub(super) const BOOL: Self = Self("be compared with a bool", "it must be a `bool`");
    pub(super) const STRING: Self = Self("be given to `tojson`", "it must be a string");
    pub(super) const COMPARE: Self = Self(
        "be compared",
        "two inputs must both be strings, integers or bools",
    );
    pub(super) const LENGTH: Self =
        Self("be given to `length`", "it may be a string or a collection");
    pub(super) const ITEMS: Self = Self(
        "be looped over or joined",
        "it must be a collection with a fixed order, such as a `Vec` or a `BTreeMap`: that of a `HashMap` or a `HashSet` differs in each process, which spoils the provider's cache",
    );
    pub(super) const MEMBERS: Self = Self(
        "be searched with `in`",
        "it may be a string or a collection",
    );
}

const OPTIONS: &str = "an `Option` can be read only where a test shows it to be there, as under `{{% if x %}}`, or through `default`";

/// A trait for each file and demand. The line and the column are its parameters, as a trait for
/// each place would slow the build.
#[derive(Default)]
pub(super) struct Checks(Vec<(String, Demand)>);

impl Checks {
    /// The value of `verdict`, which compiles only if that is a yes.
    pub(super) fn demand(
        &mut self,
        demand: Demand,
        place: &Place,
        span: Span,
        verdict: &TokenStream,
    ) -> TokenStream {
        let known = self
            .0
            .iter()
            .position(|(path, it)| *it == demand && path == place.path());
        let index = known.unwrap_or_else(|| {
            self.0.push((place.path().to_owned(), demand));
            self.0.len() - 1
        });
        let (name, (line, column)) = (
            Ident::new(&format!("__check_{index}"), span),
            place.position().unwrap_or_default(),
        );
        quote_spanned!(span=> #name::<#line, #column, _, _, _>(#verdict))
    }

    pub(super) fn items(&self) -> TokenStream {
        let item = |(index, (path, Demand(verb, note))): (usize, &(String, Demand))| {
            let (function, name) = (
                format_ident!("__check_{index}"),
                format_ident!("__Fits{index}"),
            );
            let path = visible(path).replace('{', "{{").replace('}', "}}");
            let message = format!("{path}:{{LINE}}:{{COLUMN}}: `{{T}}` cannot {verb}");
            quote! {
                #[diagnostic::on_unimplemented(message = #message, label = "the template reads this", note = #note, note = #OPTIONS)]
                trait #name<T: ?Sized, const LINE: usize, const COLUMN: usize> {}
                #[diagnostic::do_not_recommend]
                impl<T: ?Sized, const LINE: usize, const COLUMN: usize> #name<T, LINE, COLUMN> for __w::Yes {}
                #[inline(always)]
                fn #function<const LINE: usize, const COLUMN: usize, T: ?Sized, A: #name<T, LINE, COLUMN>, V>(it: __w::Verdict<T, A, V>) -> V { it.value }
            }
        };
        self.0.iter().enumerate().map(item).collect()
    }
}
