//! Delivers diagnostics through rustc.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use warren_rules_compiler::{Diagnostic, Style};

/// How many of each level are shown. The rest are counted.
const MOST_SHOWN: usize = 100;

#[derive(Default)]
pub(crate) struct Problems {
    errors: Messages,
    warnings: Messages,
    /// Whether an earlier call has given an error that holds here too.
    has_told_error: bool,
}

#[derive(Default)]
struct Messages {
    shown: Vec<(Span, String)>,
    not_shown: usize,
}

impl Messages {
    /// Those that are shown, and then how many are not.
    fn with_count(&self, noun: &str) -> Vec<(Span, String)> {
        let mut messages = self.shown.clone();
        let count = self.not_shown;
        if count > 0
            && let Some(&(span, _)) = self.shown.last()
        {
            let plural = if count == 1 { "" } else { "s" };
            let message = format!(
                "and {count} more {noun}{plural}; `warren-rules check --all` lists them all"
            );
            messages.push((span, message));
        }
        messages
    }
}

impl Problems {
    pub(crate) fn add(&mut self, span: Span, diagnostic: &Diagnostic) {
        let messages = if diagnostic.is_error() {
            &mut self.errors
        } else {
            &mut self.warnings
        };
        if messages.shown.len() < MOST_SHOWN {
            messages
                .shown
                .push((span, diagnostic.render(Style::Embedded)));
        } else {
            messages.not_shown += 1;
        }
    }

    /// Notes a problem that an earlier call has given.
    pub(crate) fn add_told(&mut self, diagnostic: &Diagnostic) {
        self.has_told_error |= diagnostic.is_error();
    }

    pub(crate) fn add_error(&mut self, span: Span, message: String) {
        self.errors.shown.push((span, message));
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.has_told_error || !self.errors.shown.is_empty()
    }

    /// The warnings, and an expression that ends in an error. rustc takes that for any type and
    /// evaluates no constant that uses it, so no second error follows.
    pub(crate) fn failed_expression(&self) -> TokenStream {
        let warnings = self.warnings();
        let errors = self.errors();
        if self.errors.shown.is_empty() {
            quote!({ #warnings #(#errors;)* "" })
        } else {
            quote!({ #warnings #(#errors);* })
        }
    }

    /// The warnings and the errors, as items.
    pub(crate) fn items(&self) -> TokenStream {
        let warnings = self.warnings();
        let errors = self.errors();
        quote!(#warnings #(#errors;)*)
    }

    fn errors(&self) -> Vec<TokenStream> {
        let mut errors = Vec::new();
        for (span, message) in self.errors.with_count("error") {
            errors.push(quote_spanned!(span=> ::core::compile_error!(#message)));
        }
        if errors.is_empty() && self.has_told_error {
            // The earlier error stops the build before this is instantiated, so it is only a backstop.
            errors.push(quote! {
                const _: () = {
                    fn fail<T>() { const { ::core::panic!("run `warren-rules check` to see the error") } }
                    #[used]
                    static FAIL: fn() = fail::<()>;
                }
            });
        }
        errors
    }

    /// Each warning, as an item. A macro has no stable way to warn, but the use of something
    /// deprecated is replayed on a fresh build and hidden in dependencies, as a warning should be.
    pub(crate) fn warnings(&self) -> TokenStream {
        let mut items = TokenStream::new();
        for (span, message) in self.warnings.with_count("warning") {
            // With the user's span on both, the name resolves and the use is the user's.
            let name = Ident::new("Rule", span);
            items.extend(quote! {
                const _: () = {
                    #[deprecated = #message]
                    struct #name {}
                    let _: #name;
                };
            });
        }
        items
    }
}
