//! How much memory each owner takes, and all of them together.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

/// What all loaded owners take. Those who wait for their first read do not count, so that in an
/// outage no newcomer pushes out an owner who has a block.
#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) owners: AtomicUsize,
    pub(crate) bytes: AtomicUsize,
}

/// One owner's share of the [`Usage`]. All their states have it, since a snapshot of any of them
/// may set the conflict finder to work, and later states keep what it made.
#[derive(Default)]
pub(crate) struct Footprint {
    usage: Arc<Usage>,
    parts: Mutex<Parts>,
}

#[derive(Default)]
pub(crate) struct Parts {
    /// From the first read, until the owner leaves the cache.
    pub(crate) is_cached: bool,
    /// The bytes of the present list and block.
    pub(crate) directives: usize,
    /// The bytes that the finder's reading of that list takes, if it is ever made.
    pub(crate) statements: usize,
    pub(crate) has_statements: bool,
    /// The bytes of the conflicts that were found last.
    pub(crate) conflicts: usize,
}

impl Footprint {
    pub(crate) fn new(usage: Arc<Usage>) -> Self {
        let parts = Mutex::default();
        Self { usage, parts }
    }

    pub(crate) fn update(&self, change: impl FnOnce(&mut Parts)) {
        let mut parts = self.parts.lock();
        let (owners, bytes) = (usize::from(parts.is_cached), parts.bytes());
        change(&mut parts);
        // One step each, so that the cache never sees an owner twice or not at all.
        let more_owners = usize::from(parts.is_cached).wrapping_sub(owners);
        self.usage.owners.fetch_add(more_owners, Relaxed);
        (self.usage.bytes).fetch_add(parts.bytes().wrapping_sub(bytes), Relaxed);
    }
}

impl Parts {
    fn bytes(&self) -> usize {
        match (self.is_cached, self.has_statements) {
            (false, _) => 0,
            (true, false) => self.directives,
            (true, true) => self.directives + self.statements + self.conflicts,
        }
    }
}
