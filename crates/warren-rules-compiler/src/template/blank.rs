//! Tells a file that has nothing in it yet from one whose tags happen to give no text.

use super::Templates;
use crate::syntax::Statement;

impl Templates {
    /// Whether the rule at this index, which has this `text`, holds only whitespace and comments.
    pub fn is_blank(&self, rule: usize, text: &str) -> bool {
        let Some(parsed) = self.parsed(rule) else {
            return text.trim().is_empty();
        };
        let is_space = |statement: &Statement| match statement {
            Statement::Text(span) => text[span.clone()].trim().is_empty(),
            _ => false,
        };
        parsed.faults.is_empty() && parsed.statements.iter().all(is_space)
    }
}
