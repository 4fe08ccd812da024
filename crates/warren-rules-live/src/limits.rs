//! How long a call may wait, and how many may wait for one owner.

use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind};

pub(crate) const CALL_TIMEOUT: Duration = Duration::from_secs(10);

/// Each holds a thread or a request's body, which other owners need too.
pub(crate) const MAX_WAITING: usize = 128;

/// The end of all the waiting for a call that begins now.
pub(crate) fn deadline() -> Instant {
    Instant::now() + CALL_TIMEOUT
}

/// The error of a call that finds [`MAX_WAITING`] others before it.
pub(crate) fn crowded() -> Error {
    let cause = "too many calls wait for these directives, so nothing was done: try again later";
    Error::new(ErrorKind::Unavailable, cause)
}
