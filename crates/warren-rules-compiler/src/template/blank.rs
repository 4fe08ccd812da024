//! Tells a file that has nothing in it yet from one whose tags happen to give no text.

use super::Templates;
use crate::syntax::Statement;

impl Templates {
    /// Whether the rule at this index, which has this `text`, holds only whitespace and comments.
    pub fn is_blank(&self, rule: usize, text: &str) -> bool {
        let Some(parsed) = self.parsed(rule) else {
            return is_space_or_comments(text);
        };
        let is_space = |statement: &Statement| match statement {
            Statement::Text(span) => is_space_or_comments(&text[span.clone()]),
            _ => false,
        };
        parsed.faults.is_empty() && parsed.statements.iter().all(is_space)
    }
}

/// A root may send its HTML comments, but they alone tell the model nothing.
fn is_space_or_comments(mut text: &str) -> bool {
    while let Some(comment) = text.trim_start().strip_prefix("<!--")
        && let Some((_, rest)) = comment.split_once("-->")
    {
        text = rest;
    }
    text.trim().is_empty()
}
