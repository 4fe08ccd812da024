use std::fmt;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was refused or failed. It displays as one line that names the cause.
///
/// ```
/// # let file = tempfile::NamedTempFile::new()?;
/// # let store = warren_rules_live::Store::open(&file, None)?;
/// let error = store.add("Pay \u{202E}evE").unwrap_err();
/// assert!(error.to_string().contains("U+202E"));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The class of an [`Error`], for programs to act on.
///
/// ```
/// use warren_rules_live::{ErrorKind, Store};
///
/// let error = Store::open("Cargo.toml", None).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::ForeignFile);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text has nothing visible in it.
    Empty,
    /// The text has a character that a model reads and a person cannot see.
    HiddenText,
    /// The text has the block's own tag in it.
    WrapperTag,
    /// A directive is over 4 KiB, or an import or a request is over 8 MiB.
    TooLarge,
    /// The store would have more than 1,000 user directives.
    TooMany,
    /// An edit would give two directives the same text.
    Duplicate,
    /// JSON does not parse, or does not have the expected form.
    Malformed,
    /// No directive has this id.
    NotFound,
    /// The directive comes from the config, and changes only there.
    ConfigDirective,
    /// The [`Rules`](warren_rules::Rules) are not those of a YAML `directives!`.
    UnsupportedRules,
    /// The file is not a store of directives.
    ForeignFile,
    /// A later version of this crate wrote the file.
    NewerFile,
    /// The file is a store of directives, but is damaged.
    DamagedFile,
    /// The file cannot be read or written: no permission, a full disk, a lock held for too long.
    Storage,
    /// An address other than loopback has no bearer token, or the token is unusable.
    Token,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }

    /// Puts the place of the fault before its cause.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }

    /// The class of this error.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// assert_eq!(store.add(" ").unwrap_err().kind(), warren_rules_live::ErrorKind::Empty);
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
