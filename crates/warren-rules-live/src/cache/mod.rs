//! Which owners are in memory.

mod owner;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use hashlink::LinkedHashMap;

use crate::base::Base;
use crate::footprint::Usage;
use crate::state::State;

pub(crate) use owner::CachedOwner;

const DEFAULT_MAX_OWNERS: usize = 10_000;
const DEFAULT_MAX_BYTES: usize = 256 * 1024 * 1024;

/// So that a host that holds more stores than the limit does not make each load look at them all.
const MAX_SPARED: usize = 16;

pub(crate) struct Cache {
    /// The least recently used first.
    owners: LinkedHashMap<Arc<str>, Arc<CachedOwner>>,
    unloaded: Arc<State>,
    usage: Arc<Usage>,
    pub(crate) max_owners: usize,
    pub(crate) max_bytes: usize,
}

impl Cache {
    pub(crate) fn new(base: Base) -> Self {
        Self {
            owners: LinkedHashMap::new(),
            unloaded: Arc::new(State::unloaded(base)),
            usage: Arc::default(),
            max_owners: DEFAULT_MAX_OWNERS,
            max_bytes: DEFAULT_MAX_BYTES,
        }
    }

    pub(crate) fn get(&mut self, owner: &str) -> Option<Arc<CachedOwner>> {
        self.owners.to_back(owner).cloned()
    }

    /// Does not count as a use.
    pub(crate) fn peek(&self, owner: &str) -> Option<&Arc<CachedOwner>> {
        self.owners.get(owner)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.owners.keys()
    }

    /// An owner enters before being loaded, so that the news of a write in between is not missed.
    pub(crate) fn get_or_enter(&mut self, owner: &str) -> Arc<CachedOwner> {
        self.get(owner).unwrap_or_else(|| {
            let (unloaded, usage) = (Arc::clone(&self.unloaded), Arc::clone(&self.usage));
            let cached = Arc::new(CachedOwner::new(owner.into(), unloaded, usage));
            self.owners
                .insert(Arc::clone(&cached.owner), Arc::clone(&cached));
            cached
        })
    }

    /// After a load that failed, unless another caller still waits for it.
    pub(crate) fn withdraw(&mut self, cached: Arc<CachedOwner>) {
        if Arc::strong_count(&cached) == 2 && !cached.is_loaded() {
            self.owners.remove(&cached.owner);
        }
    }

    /// An owner whose `Store` is held somewhere stays, since that store must go on seeing writes.
    pub(crate) fn trim(&mut self) {
        let mut spared = 0;
        while self.is_over_a_limit()
            && spared < MAX_SPARED
            && let Some((owner, oldest)) = self.owners.pop_front()
        {
            if Arc::strong_count(&oldest) > 1 {
                self.owners.insert(owner, oldest);
                spared += 1;
            }
        }
    }

    fn is_over_a_limit(&self) -> bool {
        self.usage.owners.load(Relaxed) > self.max_owners
            || self.usage.bytes.load(Relaxed) > self.max_bytes
    }
}
