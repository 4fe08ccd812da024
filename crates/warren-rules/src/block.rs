//! A block with its provenance, for logs and audits.

use core::fmt;

/// One finished block, with a fingerprint to log and the files that it came from.
///
/// ```
/// # let rules = warren_rules::rules!(".warren/rules", untracked);
/// let block = rules.block("news").unwrap();
/// let log_line = format!("rules={:016x}", block.fingerprint());
/// # assert_eq!(log_line.len(), 22);
/// ```
#[derive(Clone, Copy)]
pub struct Block {
    pub(crate) text: &'static str,
    pub(crate) fingerprint: u64,
    /// The global sources and the block's own, as records of `start end path`, each ended by U+0000.
    pub(crate) sources: [&'static str; 2],
}

impl Block {
    /// The text for the model, with its wrapper.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// assert_eq!(rules.block("news").map(|block| block.text()), rules.get("news"));
    /// ```
    #[inline]
    #[must_use]
    pub const fn text(&self) -> &'static str {
        self.text
    }

    /// The 64-bit FNV-1a hash of the text, computed at compile time.
    ///
    /// It tells versions of the rules apart in a log, on any platform. It is no defence against
    /// someone who crafts a text to match.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// let news = rules.block("news").unwrap();
    /// assert_ne!(news.fingerprint(), rules.global_block().fingerprint());
    /// ```
    #[inline]
    #[must_use]
    pub const fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The files that gave the block its text, in the order of the text.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// let paths: Vec<_> = rules.block("news").unwrap().sources().map(|it| it.path()).collect();
    /// assert_eq!(paths, ["__global__/care.md", "news/sources.md"]);
    /// ```
    pub fn sources(&self) -> impl DoubleEndedIterator<Item = Source> + Clone + fmt::Debug + use<> {
        let block = self.text;
        let records = self
            .sources
            .into_iter()
            .flat_map(|records| records.split_terminator('\0'));
        records.filter_map(move |record| {
            let (start, rest) = record.split_once(' ')?;
            let (end, path) = rest.split_once(' ')?;
            Some(Source {
                path,
                text: block.get(start.parse().ok()?..end.parse().ok()?)?,
            })
        })
    }
}

impl fmt::Debug for Block {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Block")
            .field("fingerprint", &format_args!("{:#018x}", self.fingerprint))
            .field("text", &self.text)
            .finish_non_exhaustive()
    }
}

/// One file's share of a [`Block`], or one item's of a YAML list.
///
/// ```
/// # let rules = warren_rules::rules!(".warren/rules", untracked);
/// for source in rules.global_block().sources() {
///     println!("{}: {} bytes", source.path(), source.text().len());
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Source {
    path: &'static str,
    text: &'static str,
}

impl Source {
    /// The path within the rules folder or the folder of directives, with `/` on every platform.
    /// The items of a YAML list are `config.yaml#1` and so on.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// let source = rules.global_block().sources().next().unwrap();
    /// assert_eq!(source.path(), "__global__/care.md");
    /// ```
    #[inline]
    #[must_use]
    pub const fn path(&self) -> &'static str {
        self.path
    }

    /// Its text, as a slice of the block's.
    ///
    /// ```
    /// # let rules = warren_rules::rules!(".warren/rules", untracked);
    /// let source = rules.global_block().sources().next().unwrap();
    /// assert_eq!(source.text(), "1. Say when you are unsure.");
    /// ```
    #[inline]
    #[must_use]
    pub const fn text(&self) -> &'static str {
        self.text
    }
}
