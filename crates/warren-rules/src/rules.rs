//! A compiled root, and the lookups in it.

use core::fmt;

use crate::Block;
use crate::index::Index;
use crate::source::Sources;

/// The finished blocks of a rules folder or a directives config, made by
/// [`rules!`](crate::rules!) or [`directives!`](crate::directives!).
///
/// It is one pointer to static data. No method panics or allocates. Every lookup is a `const fn`,
/// and one in a constant links only the block that it finds.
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
    /// A misspelt name loses its mode's rules without a sign. Use [`get`](Self::get), unless your
    /// program has modes that are meant to have no rules of their own.
    #[inline]
    #[must_use]
    pub const fn get_or_global(&self, mode: &str) -> &'static str {
        match self.get(mode) {
            Some(text) => text,
            None => self.global(),
        }
    }

    /// The block of the rules that hold in every mode. It is empty if there are none.
    #[inline]
    #[must_use]
    pub const fn global(&self) -> &'static str {
        self.global_block().text()
    }

    /// The names of the modes, in byte order.
    #[inline]
    #[must_use]
    pub const fn modes(&self) -> &'static [&'static str] {
        self.table.modes
    }

    /// As [`get`](Self::get), with the block's fingerprint and sources.
    #[inline]
    #[must_use]
    pub const fn block(&self, mode: &str) -> Option<Block> {
        match self.position(mode) {
            Some(position) => Some(self.block_at(position + 1)),
            None => None,
        }
    }

    /// As [`global`](Self::global), with the block's fingerprint and sources.
    #[inline]
    #[must_use]
    pub const fn global_block(&self) -> Block {
        self.block_at(0)
    }

    /// Each mode's name and block, in the order of [`modes`](Self::modes).
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&'static str, Block)>
    + ExactSizeIterator
    + Clone
    + fmt::Debug
    + use<> {
        let (rules, modes) = (*self, self.modes().iter().enumerate());
        modes.map(move |(position, &mode)| (mode, rules.block_at(position + 1)))
    }

    /// The position of `mode` in [`Self::modes`].
    #[inline]
    pub(crate) const fn position(&self, mode: &str) -> Option<usize> {
        self.table.index.find(self.table.modes, mode)
    }

    #[inline]
    pub(crate) const fn block_at(&self, index: usize) -> Block {
        let (opens_as_global, paths, bounds) = self.table.blocks[index];
        let opening = if opens_as_global {
            self.table.global_sources
        } else {
            Sources::new("", &[])
        };
        let text = u32::from_le_bytes(self.table.text_indices.as_chunks().0[index]);
        let (text, fingerprint) = self.table.texts[text as usize];
        Block {
            text,
            fingerprint,
            sources: [opening, Sources::new(paths, bounds)],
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
    /// For the global block and then each mode's, its index in `texts` as four little-endian bytes.
    /// They stand apart from `blocks`, so that `get` draws less into the cache.
    pub text_indices: &'static [u8],
    /// For the same blocks: whether `global_sources` open it, and the parts of its other
    /// [`Sources`], which are not joined here because a call for each mode would slow rustc down.
    pub blocks: &'static [(bool, &'static str, &'static [u8])],
    /// The global block's sources.
    pub global_sources: Sources,
    /// What the global block lists, if the root is a YAML config.
    pub list: Option<DirectiveList>,
}

impl Table {
    /// The public face of this table.
    pub const fn rules(&'static self) -> Rules {
        Rules { table: self }
    }
}

/// A YAML config's directives, as they are before they are numbered and wrapped.
#[derive(Clone, Copy, Debug)]
pub struct DirectiveList {
    /// The wrapper's tag, which is empty for none.
    pub tag: &'static str,
    /// Each item's own text, without a number, indentation or a last line end.
    pub items: &'static [&'static str],
}

/// The list that `rules` came from, if it came from one.
pub const fn directive_list(rules: Rules) -> Option<DirectiveList> {
    rules.table.list
}
