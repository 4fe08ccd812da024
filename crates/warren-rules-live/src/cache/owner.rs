//! One owner's directives in memory, and the only two ways in which they change: a read of the
//! database, and a write to it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use arc_swap::ArcSwap;
use parking_lot::{Mutex, MutexGuard};

use crate::draft::Draft;
use crate::error::Result;
use crate::footprint::{Footprint, Usage};
use crate::limits;
use crate::state::State;
use crate::storage::{Known, RowChanges, Stamp, Storage, Stored};

pub(crate) struct CachedOwner {
    pub(crate) owner: Arc<str>,
    /// Replaced only by whoever has the `turn`, so states appear in the order of the commits.
    pub(crate) state: ArcSwap<State>,
    turn: Mutex<()>,
    waiting: AtomicUsize,
    footprint: Arc<Footprint>,
}

impl CachedOwner {
    pub(crate) fn new(owner: Arc<str>, unloaded: Arc<State>, usage: Arc<Usage>) -> Self {
        Self {
            owner,
            state: ArcSwap::new(unloaded),
            turn: Mutex::new(()),
            waiting: AtomicUsize::new(0),
            footprint: Arc::new(Footprint::new(usage)),
        }
    }

    pub(crate) fn is_loaded(&self) -> bool {
        self.state.load().stamp.is_some()
    }

    pub(crate) fn known(&self) -> Known {
        Known {
            owner: Arc::clone(&self.owner),
            stamp: self.state.load().stamp,
        }
    }

    /// Many who ask for a new owner at once cost one read.
    pub(crate) fn load(&self, storage: &dyn Storage, deadline: Instant) -> Result<()> {
        let _turn = self.wait_for_turn(storage, deadline)?;
        if self.is_loaded() {
            return Ok(());
        }
        self.read(storage, deadline)
    }

    pub(crate) fn refresh(&self, storage: &dyn Storage, deadline: Instant) -> Result<()> {
        let _turn = self.wait_for_turn(storage, deadline)?;
        self.read(storage, deadline)
    }

    /// Whether it has this state, with no read or write under way that may bring an older one.
    pub(crate) fn rests_at(&self, stamp: Stamp) -> bool {
        let turn = self.turn.try_lock();
        turn.is_some() && self.state.load().stamp == Some(stamp)
    }

    /// Takes what was read while the state was `before`, unless it may be out of date by now.
    /// Never waits.
    pub(crate) fn offer(&self, before: &Arc<State>, stored: Option<Stored>) -> bool {
        let turn = self.turn.try_lock();
        let is_newest = turn.is_some() && Arc::ptr_eq(before, &self.state.load());
        if is_newest && let Some(stored) = stored {
            self.publish(stored);
        }
        is_newest
    }

    /// Runs `change` on the database's present contents, with every other writer locked out.
    /// It may first be run on contents that turn out to be old.
    pub(crate) fn write<T>(
        &self,
        storage: &dyn Storage,
        deadline: Instant,
        change: impl Fn(&mut Draft<'_>) -> Result<T>,
    ) -> Result<T> {
        let _turn = self.wait_for_turn(storage, deadline)?;
        let mut outcome = None;
        let mut decide = |stored: Option<Stored>| {
            if let Some(stored) = stored {
                self.publish(stored);
            }
            let state = self.state.load_full();
            let mut draft = state.draft();
            let result = change(&mut draft)?;
            let changes = RowChanges::between(state.user(), &draft.user);
            outcome = Some((result, draft.user));
            Ok(changes)
        };
        let stamp = storage.write(&self.known(), deadline, &mut decide)?;
        let (result, directives) = outcome.expect("a write that succeeds has been decided");
        if let Some(stamp) = stamp {
            self.publish(Stored { stamp, directives });
        }
        Ok(result)
    }

    fn read(&self, storage: &dyn Storage, deadline: Instant) -> Result<()> {
        for reading in storage.read(&[self.known()], deadline)? {
            if let Some(stored) = reading? {
                self.publish(stored);
            }
        }
        Ok(())
    }

    fn publish(&self, stored: Stored) {
        let next = self.state.load().followed_by(stored, &self.footprint);
        self.state.store(Arc::new(next));
    }

    fn wait_for_turn(&self, storage: &dyn Storage, until: Instant) -> Result<MutexGuard<'_, ()>> {
        let turn = match self.waiting.fetch_add(1, Relaxed) {
            limits::MAX_WAITING.. => Err(limits::crowded()),
            _ => (self.turn.try_lock_until(until))
                .filter(|_| Instant::now() < until)
                .ok_or_else(|| storage.timed_out()),
        };
        self.waiting.fetch_sub(1, Relaxed);
        turn
    }
}

impl Drop for CachedOwner {
    fn drop(&mut self) {
        self.footprint.update(|parts| parts.is_cached = false);
    }
}
