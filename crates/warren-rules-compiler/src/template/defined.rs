//! Where a file defines its macros.

use std::ops::Range;

use super::Templates;

impl Templates {
    /// Each definition of a macro in the text of `rule`, in order, whether or not it is called.
    pub fn macro_spans(&self, rule: usize) -> Vec<Range<usize>> {
        let macros = self.parsed(rule).map_or(&[][..], |parsed| &parsed.macros);
        macros.iter().map(|defined| defined.span.clone()).collect()
    }
}
