//! What readers see: one state of the store, which never changes.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use arc_swap::Guard;
use serde::Serialize;

use crate::base::Base;
use crate::directive::Directive;
use crate::draft::Draft;

pub(crate) struct State {
    base: Arc<Base>,
    /// Config directives, then user ones.
    directives: Vec<Directive>,
    block: Cow<'static, str>,
    conflicts: OnceLock<Vec<Conflict>>,
}

impl State {
    pub(crate) fn new(base: &Arc<Base>, user: Vec<Directive>) -> Arc<Self> {
        Arc::new(Self {
            base: Arc::clone(base),
            block: base.block(user.iter()),
            directives: base.directives.iter().cloned().chain(user).collect(),
            conflicts: OnceLock::new(),
        })
    }

    pub(crate) fn user(&self) -> &[Directive] {
        &self.directives[self.base.directives.len()..]
    }

    pub(crate) fn draft(&self) -> Draft<'_> {
        Draft {
            base: &self.base,
            user: self.user().to_vec(),
        }
    }
}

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

/// Two enabled directives that probably cannot both be obeyed.
///
/// ```
/// # let file = tempfile::NamedTempFile::new()?;
/// # let store = warren_rules_live::Store::open(&file, None)?;
/// let french = store.add("Answer in French.")?;
/// let german = store.add("Answer in German.")?;
/// let conflict = store.snapshot().conflicts()[0].clone();
/// assert_eq!((conflict.first, conflict.second), (french.id, german.id));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// The id of the directive that stands earlier in the block.
    pub first: String,
    /// The id of the later one.
    pub second: String,
    /// What each side demands, as one line for a person to check. The wording may change.
    pub reason: String,
}

impl Snapshot {
    /// The finished block. With no enabled user directive it is the compiled one, byte for byte.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// store.add("Be brief.")?;
    /// assert!(store.snapshot().block().ends_with("\n1. Be brief.\n</directives>"));
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// let brief = store.add("Be brief.")?;
    /// assert_eq!(store.snapshot().directives(), [brief]);
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn directives(&self) -> &[Directive] {
        &self.0.directives
    }

    /// The conflicts that `warren-rules-conflicts` finds among the enabled directives. The first
    /// call after a write computes them.
    ///
    /// ```
    /// # let file = tempfile::NamedTempFile::new()?;
    /// # let store = warren_rules_live::Store::open(&file, None)?;
    /// store.add("Answer in Dutch.")?;
    /// store.add("Be brief.")?;
    /// assert!(store.snapshot().conflicts().is_empty());
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn conflicts(&self) -> &[Conflict] {
        self.0.conflicts.get_or_init(|| {
            let all = self.directives().iter();
            let enabled: Vec<_> = all.filter(|directive| directive.enabled).collect();
            let texts = enabled.iter().map(|directive| &directive.content);
            let found = warren_rules_conflicts::find(texts).into_iter();
            found
                .map(|conflict| Conflict {
                    first: enabled[conflict.first()].id.clone(),
                    second: enabled[conflict.second()].id.clone(),
                    reason: conflict.reason().to_owned(),
                })
                .collect()
        })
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
