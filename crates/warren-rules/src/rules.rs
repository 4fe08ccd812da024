//! A compiled root, and the lookups in it.

use core::fmt;

use crate::Block;
use crate::index::Index;

/// The finished blocks of a rules folder or a directives config, made by
/// [`rules!`](crate::rules!) or [`directives!`](crate::directives!).
///
/// It is one pointer to static data. Every method is a `const fn` that neither panics nor
/// allocates, and a lookup in a constant links only the block that it finds.
///
/// ```
/// # macro_rules! rules { ($path:tt) => { warren_rules::rules!($path, untracked) } }
/// static RULES: warren_rules::Rules = rules!(".warren/rules");
/// const NEWS: &str = RULES.get("news").unwrap();
///
/// assert!(NEWS.starts_with("<rules>\n"));
/// ```
#[derive(Clone, Copy)]
pub struct Rules {
    table: &'static Table,
}

impl Rules {
    /// The block of `mode`, or `None` if there is no mode of exactly that name.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// assert!(rules.get("news").unwrap().contains("Name the outlet."));
    /// assert_eq!(rules.get("News"), None);
    /// ```
    #[inline]
    #[must_use]
    pub const fn get(&self, mode: &str) -> Option<&'static str> {
        match self.block(mode) {
            Some(block) => Some(block.text()),
            None => None,
        }
    }

    /// The block of `mode`, or the global block if there is no such mode.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// assert_eq!(rules.get_or_global("small-talk"), rules.global());
    /// ```
    #[inline]
    #[must_use]
    pub const fn get_or_global(&self, mode: &str) -> &'static str {
        match self.get(mode) {
            Some(text) => text,
            None => self.global(),
        }
    }

    /// The block of the rules that hold in every mode. It is empty if there are none.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// assert_eq!(rules.global(), "<rules>\n1. Say when you are unsure.\n</rules>");
    /// ```
    #[inline]
    #[must_use]
    pub const fn global(&self) -> &'static str {
        self.global_block().text()
    }

    /// The names of the modes, in byte order.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// assert_eq!(rules.modes(), ["equity-analyst", "news"]);
    /// ```
    #[inline]
    #[must_use]
    pub const fn modes(&self) -> &'static [&'static str] {
        self.table.modes
    }

    /// As [`get`](Self::get), with the block's fingerprint and sources.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// let block = rules.block("news").unwrap();
    /// assert_eq!(block.sources().count(), 2);
    /// ```
    #[inline]
    #[must_use]
    pub const fn block(&self, mode: &str) -> Option<Block> {
        match self.position(mode) {
            Some(position) => Some(self.block_at(position + 1)),
            None => None,
        }
    }

    /// As [`global`](Self::global), with the block's fingerprint and sources.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// assert_eq!(rules.global_block().text(), rules.global());
    /// ```
    #[inline]
    #[must_use]
    pub const fn global_block(&self) -> Block {
        self.block_at(0)
    }

    /// The position of `mode` in [`Self::modes`].
    #[inline]
    pub(crate) const fn position(&self, mode: &str) -> Option<usize> {
        self.table.index.find(self.table.modes, mode)
    }

    #[inline]
    pub(crate) const fn block_at(&self, index: usize) -> Block {
        let (text, own_sources) = self.table.blocks[index];
        let (text, fingerprint) = self.table.texts[text];
        Block {
            text,
            fingerprint,
            sources: [self.table.global_sources, own_sources],
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Rules")
            .field("modes", &self.modes())
            .finish_non_exhaustive()
    }
}

/// The data behind a [`Rules`].
pub struct Table {
    /// In byte order.
    pub modes: &'static [&'static str],
    /// Finds a position in `modes`.
    pub index: Index,
    /// Each distinct text, with its fingerprint.
    pub texts: &'static [(&'static str, u64)],
    /// The global block and then each mode's: its index in `texts`, and its own sources.
    pub blocks: &'static [(usize, &'static str)],
    /// The sources that open every block.
    pub global_sources: &'static str,
    /// The wrapper's tag for a YAML list, and otherwise empty.
    pub list_tag: &'static [&'static str],
}

impl Table {
    /// The public face of this table.
    pub const fn rules(&'static self) -> Rules {
        Rules { table: self }
    }
}

/// The wrapper's tag, if `rules` came from a YAML list of directives.
pub const fn directive_list_tag(rules: Rules) -> Option<&'static str> {
    rules.table.list_tag.first().copied()
}

/// The table is a `static`, since a `const` would be copied into each crate that uses it.
#[doc(hidden)]
#[macro_export]
macro_rules! __table {
    ($modes:tt $slots:tt $keys:tt $texts:tt $blocks:tt $global_sources:tt $list_tag:tt) => {{
        static TABLE: $crate::__private::Table = $crate::__private::Table {
            modes: &$modes,
            index: $crate::__private::Index::new($slots, $keys),
            texts: &$texts,
            blocks: &$blocks,
            global_sources: $global_sources,
            list_tag: &$list_tag,
        };
        TABLE.rules()
    }};
}
