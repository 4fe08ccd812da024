//! What readers see: one state of the store, which never changes.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use arc_swap::Guard;

use crate::conflict::{self, Conflict};
use crate::directive::Directive;
use crate::state::State;

/// The store at one moment, which later writes do not change. It dereferences to the block.
///
/// ```
/// # let file = tempfile::NamedTempFile::new()?;
/// # let store = warren_rules_live::Store::open(&file, None)?;
/// let before = store.snapshot();
/// store.add("Answer in Dutch.")?;
/// assert!(before.is_empty());
/// assert!(store.snapshot().contains("Answer in Dutch."));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub struct Snapshot(pub(crate) Guard<Arc<State>>);

impl Snapshot {
    /// The finished block. With no enabled user directive it is the compiled one, byte for byte.
    #[inline]
    pub fn block(&self) -> &str {
        &self.0.block
    }

    /// The block for one message, without the user directives that have these ids. Nothing is
    /// stored. Config directives stay, and unknown ids are passed over.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// let dutch = store.add("Answer in Dutch.")?;
    /// assert!(!store.snapshot().block_without([&dutch.id]).contains("Dutch"));
    /// assert!(store.snapshot().block().contains("Dutch"));
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn block_without(&self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> Cow<'_, str> {
        let ids: Vec<_> = ids.into_iter().collect();
        if ids.is_empty() {
            return self.block().into();
        }
        let left_out: HashSet<&str> = ids.iter().map(AsRef::as_ref).collect();
        let stays = |directive: &&Directive| !left_out.contains(directive.id.as_str());
        self.0.base.block(self.0.user().iter().filter(stays))
    }

    /// Every directive, disabled ones too: those of the config, then the user's, oldest first.
    pub fn directives(&self) -> &[Directive] {
        &self.0.directives
    }

    /// The conflicts that `warren-rules-conflicts` finds among the enabled directives. The first
    /// call after a write computes them, and reads only the texts that are new.
    pub fn conflicts(&self) -> &[Conflict] {
        self.0.conflicts()
    }

    /// The conflicts of one directive, those that it loses first.
    pub(crate) fn conflicts_of(&self, id: &str) -> Vec<Conflict> {
        conflict::of(id, &self.0.statements())
    }
}

impl Deref for Snapshot {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.block()
    }
}

impl AsRef<str> for Snapshot {
    fn as_ref(&self) -> &str {
        self.block()
    }
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        Self(Guard::from_inner(Arc::clone(&self.0)))
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.block())
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Snapshot").field(&self.directives()).finish()
    }
}
