//! Delivers diagnostics through rustc.

use proc_macro::{Span, TokenStream};
use warren_rules_compiler::{Diagnostic, Style};

use crate::tokens::{brackets, code, join, located, parens, string};

/// How many of each level are shown. The rest are counted.
const SHOWN: usize = 100;

#[derive(Default)]
pub(crate) struct Problems {
    errors: Messages,
    warnings: Messages,
}

#[derive(Default)]
struct Messages {
    shown: Vec<(Span, String)>,
    not_shown: usize,
}

impl Messages {
    fn with_count(&self, noun: &str) -> Vec<(Span, String)> {
        let last = self.shown.last().filter(|_| self.not_shown > 0);
        let count = last.map(|(span, _)| {
            let plural = if self.not_shown == 1 { "" } else { "s" };
            (
                *span,
                format!(
                    "and {} more {noun}{plural}; `warren-rules check` lists them all",
                    self.not_shown
                ),
            )
        });
        self.shown.iter().cloned().chain(count).collect()
    }
}

impl Problems {
    pub(crate) fn add(&mut self, span: Span, diagnostic: &Diagnostic) {
        let messages = if diagnostic.is_error() {
            &mut self.errors
        } else {
            &mut self.warnings
        };
        if messages.shown.len() < SHOWN {
            messages
                .shown
                .push((span, diagnostic.render(Style::Embedded)));
        } else {
            messages.not_shown += 1;
        }
    }

    pub(crate) fn add_error(&mut self, span: Span, message: String) {
        self.errors.shown.push((span, message));
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.shown.is_empty()
    }

    /// Each error, as a call that stands for an expression of any type, or with `;` for an item.
    pub(crate) fn errors(&self) -> Vec<TokenStream> {
        let call = |(span, message): (Span, String)| {
            located(
                join![code("::core::compile_error!"), parens(string(&message))],
                span,
            )
        };
        self.errors
            .with_count("error")
            .into_iter()
            .map(call)
            .collect()
    }

    /// Each warning, as an item. A macro has no stable way to warn, but the use of something
    /// deprecated is replayed on a fresh build and hidden in dependencies, as a warning should be.
    pub(crate) fn warnings(&self) -> TokenStream {
        let item = |(span, message): (Span, String)| {
            let attribute = join![
                code("#"),
                brackets(join![code("deprecated ="), string(&message)])
            ];
            // With the user's span on both, the name resolves and the use is the user's.
            let name = located(code("Rule"), span);
            let body = join![
                attribute,
                code("struct"),
                name.clone(),
                code("{} let _:"),
                name,
                code(";")
            ];
            join![
                code("const _: () ="),
                crate::tokens::braces(body),
                code(";")
            ]
        };
        self.warnings
            .with_count("warning")
            .into_iter()
            .map(item)
            .collect()
    }
}
