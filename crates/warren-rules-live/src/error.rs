use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use crate::directive::{Directive, is_id};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was refused or failed. It displays as one line that names the cause. Where a
/// library or the system reported that, its error is the [`source`](std::error::Error::source).
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    file: Option<Box<Path>>,
    message: String,
    id: Option<Box<str>>,
    directive: Option<Box<Directive>>,
    /// It is only ever read, so a panic cannot leave it half changed.
    source: Option<Arc<AssertUnwindSafe<Box<dyn std::error::Error + Send + Sync>>>>,
}

/// The class of an [`Error`], for programs to act on.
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
    /// An edit or a restore would give two directives the same text.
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
    /// A later version of this crate wrote the file or the tables.
    NewerFile,
    /// The file or the tables are a store of directives, but are damaged.
    DamagedFile,
    /// The storage cannot be read or written: no permission, a full disk, a lock held for too long.
    Storage,
    /// An address other than loopback has no bearer token, or the token is unusable.
    Token,
    /// The directive no longer has the revision that a conditional call named.
    Stale,
    /// An owner's name is empty, is over 256 bytes or has a NUL.
    Owner,
    /// The database server cannot be reached or did not answer in time, or too many calls wait for
    /// this owner. A later try may succeed.
    Unavailable,
    /// The text of an addition or an edit has an API key or a private key in it.
    Secret,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            file: None,
            message: message.into(),
            id: None,
            directive: None,
            source: None,
        }
    }

    pub(crate) fn malformed(cause: &str) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn caused_by(
        mut self,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        self.source = Some(Arc::new(AssertUnwindSafe(Box::new(cause))));
        self
    }

    pub(crate) fn about(mut self, directive: &Directive) -> Self {
        self.directive = Some(Box::new(directive.clone()));
        self.with_id(&directive.id)
    }

    /// What only claims to be an id may be of any length, and is not quoted.
    pub(crate) fn with_id(mut self, id: &str) -> Self {
        self.id = is_id(id).then(|| id.into());
        self
    }

    /// Puts the place of the fault before its cause.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.file = Some(path.into());
        self
    }

    /// For users and models, who have no need of ids or of the server's paths.
    pub(crate) fn plain_cause(&self) -> &str {
        &self.message
    }

    /// Replaces the words, and keeps the kind and the source.
    pub(crate) fn reworded(mut self, cause: &str) -> Self {
        self.message = cause.to_owned();
        self
    }

    /// Puts what to do after the cause.
    pub(crate) fn advise(mut self, advice: &str) -> Self {
        self.message = format!("{}: {advice}", self.message);
        self
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The directive as it is now, for [`Stale`](ErrorKind::Stale), or the one that is in the way,
    /// for [`Duplicate`](ErrorKind::Duplicate).
    pub fn directive(&self) -> Option<&Directive> {
        self.directive.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        f.write_str(&self.message)?;
        self.id.iter().try_for_each(|id| write!(f, " ({id})"))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.source.as_ref()?.0)
    }
}
