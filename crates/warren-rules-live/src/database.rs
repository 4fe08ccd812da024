//! An open database, with the owners who are in memory.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use crate::base::Base;
use crate::cache::{Cache, CachedOwner};
use crate::error::Result;
use crate::storage::Storage;

pub(crate) struct Database {
    pub(crate) storage: Box<dyn Storage>,
    /// Never locked during I/O.
    pub(crate) cache: Mutex<Cache>,
}

impl Database {
    pub(crate) fn new(base: Base, storage: impl Storage + 'static) -> Self {
        Self {
            storage: Box::new(storage),
            cache: Mutex::new(Cache::new(base)),
        }
    }

    pub(crate) fn in_memory(&self, owner: &str) -> Option<Arc<CachedOwner>> {
        let cached = self.cache.lock().get(owner)?;
        cached.is_loaded().then_some(cached)
    }

    pub(crate) fn load(&self, owner: &str, deadline: Instant) -> Result<Arc<CachedOwner>> {
        let cached = self.cache.lock().get_or_enter(owner);
        if !cached.is_loaded() {
            if let Err(error) = cached.load(&*self.storage, deadline) {
                self.cache.lock().withdraw(cached);
                return Err(error);
            }
            self.cache.lock().trim();
        }
        Ok(cached)
    }
}
