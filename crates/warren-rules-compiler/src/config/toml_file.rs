//! Reads values of the expected types out of TOML, and reports the rest.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use warren_rules_text::Document;

use super::Name;
use crate::diagnostic::{Diagnostic, Place};
use crate::fatal::config::{BAD_CONFIG, syntax_error};
use crate::suggest::Suggester;

pub(super) type Key<'a> = Spanned<DeString<'a>>;
pub(super) type Value<'a> = Spanned<DeValue<'a>>;

pub(super) struct TomlFile<'a> {
    pub(super) document: &'a Arc<Document>,
    /// False for an application's config, which may hold secrets.
    pub(super) quotable: bool,
    pub(super) problems: &'a mut Vec<Diagnostic>,
    pub(super) suggester: Suggester,
}

impl<'a> TomlFile<'a> {
    pub(super) fn parse(&mut self) -> Option<DeTable<'a>> {
        let text = &self.document.text;
        let error = match DeTable::parse(text) {
            Ok(table) => return Some(table.into_inner()),
            Err(error) => error,
        };
        let span = error
            .span()
            .filter(|span| text.get(span.clone()).is_some())
            .unwrap_or(0..0);
        let line = &text[self.document.line_span(span.start)];
        self.problems.push(syntax_error(
            self.place(span),
            "TOML",
            error.message(),
            line,
        ));
        None
    }

    pub(super) fn place(&self, span: Range<usize>) -> Place {
        if self.quotable {
            return Place::Span {
                document: self.document.clone(),
                span,
            };
        }
        let (line, column) = self.document.position(span.start);
        Place::Position {
            path: self.document.path.clone(),
            line,
            column,
        }
    }

    pub(super) fn name(&self, key: &Key) -> Name {
        Name {
            text: key.get_ref().to_string(),
            place: self.place(key.span()),
        }
    }

    pub(super) fn refuse(
        &mut self,
        span: Range<usize>,
        message: String,
        help: impl Into<Cow<'static, str>>,
    ) {
        self.problems
            .push(BAD_CONFIG.at(self.place(span), message).with_help(help));
    }

    /// Passes `found` on, and reports its absence as a value of the wrong type.
    pub(super) fn expect<T>(
        &mut self,
        key: &str,
        value: &Value,
        found: Option<T>,
        wanted: &str,
    ) -> Option<T> {
        if found.is_none() {
            let message = format!("`{key}` cannot be this {}", value.get_ref().type_str());
            self.refuse(value.span(), message, format!("make it {wanted}"));
        }
        found
    }

    pub(super) fn entries<'t>(
        &mut self,
        key: &str,
        value: &'t Value<'a>,
    ) -> Vec<(&'t Key<'a>, &'t Value<'a>)> {
        let table = self.expect(
            key,
            value,
            value.get_ref().as_table(),
            "a table, with a `[…]` line above its keys",
        );
        table.map_or(Vec::new(), |table| table.iter().collect())
    }

    pub(super) fn flag(&mut self, key: &str, value: &Value) -> Option<bool> {
        let wanted = "`true` or `false`, without quotes";
        self.expect(key, value, value.get_ref().as_bool(), wanted)
    }

    pub(super) fn string(&mut self, key: &str, value: &Value) -> Option<Name> {
        let text = self.expect(key, value, value.get_ref().as_str(), "a string in quotes")?;
        Some(Name {
            text: text.to_owned(),
            place: self.place(value.span()),
        })
    }

    pub(super) fn strings(&mut self, key: &str, value: &Value) -> Vec<Name> {
        let wanted = format!("a list of strings, as in `{key} = [\"a\", \"b\"]`");
        let items = self.expect(key, value, value.get_ref().as_array(), &wanted);
        let item_key = format!("{key}[…]");
        items
            .into_iter()
            .flatten()
            .filter_map(|item| self.string(&item_key, item))
            .collect()
    }
}
