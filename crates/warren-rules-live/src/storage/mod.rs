//! What a database must do. It keeps rows and takes turns, and knows no rule about directives.

#[cfg(feature = "postgres")]
mod postgres;
mod row_changes;
mod sqlite;

use std::sync::Arc;
use std::time::Instant;

use crate::directive::Directive;
use crate::error::{Error, Result};

#[cfg(feature = "postgres")]
pub(crate) use postgres::Postgres;
pub(crate) use row_changes::RowChanges;
pub(crate) use sqlite::Sqlite;

const SCHEMA_VERSION: i32 = 2;

/// No owner that a host names can be called so.
pub(crate) const DEFAULT_OWNER: &str = "";

/// Stands for one state of one owner's rows. Each write draws a new one at random, so none comes
/// back after an erasure or a restored backup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(i64);

impl Stamp {
    /// An owner without directives has no row at all.
    const EMPTY: Self = Self(0);
}

/// An owner, and the state of their rows that the caller has already.
#[derive(Clone)]
pub(crate) struct Known {
    pub(crate) owner: Arc<str>,
    pub(crate) stamp: Option<Stamp>,
}

pub(crate) struct Stored {
    pub(crate) stamp: Stamp,
    pub(crate) directives: Vec<Directive>,
}

/// One owner's rows, or `None` if they are as [`Known`]. A damaged row fails only its owner.
pub(crate) type Reading = Result<Option<Stored>>;

/// Is given the rows, unless they are taken to be as [`Known`], and says what to change in them.
pub(crate) type Decide<'a> = &'a mut dyn FnMut(Option<Stored>) -> Result<RowChanges>;

/// What others may have written.
#[derive(Default)]
pub(crate) struct News {
    /// Anyone's rows may have changed.
    pub(crate) anyone: bool,
    /// These owners' rows have been given these stamps.
    pub(crate) written: Vec<(String, Stamp)>,
}

pub(crate) trait Storage: Send + Sync {
    /// A reading for each of `owners`, in their order.
    fn read(&self, owners: &[Known], deadline: Instant) -> Result<Vec<Reading>>;

    /// For each of `owners`, the number of their directives, or `None` if they are as [`Known`].
    fn count(&self, owners: &[Known], deadline: Instant) -> Result<Vec<Option<usize>>>;

    /// Calls `decide` until it has seen the rows as they are with every other writer for this owner
    /// locked out. Returns the new stamp once its last changes are durable, or `None` for no change.
    fn write(&self, known: &Known, deadline: Instant, decide: Decide<'_>) -> Result<Option<Stamp>>;

    /// The news since the last call that succeeded.
    fn news(&self, deadline: Instant) -> Result<News>;

    /// The owners who have directives, but for the default one, in the order of their bytes.
    fn owners(&self, deadline: Instant) -> Result<Vec<String>>;

    /// The error of a call whose deadline passed before its turn came.
    fn timed_out(&self) -> Error;
}
