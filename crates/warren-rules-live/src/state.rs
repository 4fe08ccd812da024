//! One owner's directives at one moment, with all that is worked out from them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use warren_rules_conflicts::Statement;

use crate::base::Base;
use crate::conflict::{self, Conflict};
use crate::directive::Directive;
use crate::draft::Draft;
use crate::footprint::Footprint;
use crate::storage::{Stamp, Stored};

/// About what an owner takes beside their directives, and a directive beside its text.
const OVERHEAD: usize = 512;

/// The most that the conflict finder keeps for a text, and for each of its bytes.
const STATEMENT_OVERHEAD: usize = 1024;
const STATEMENT_BYTES_PER_BYTE: usize = 18;

pub(crate) struct State {
    pub(crate) base: Arc<Base>,
    /// `None` until the owner has been loaded.
    pub(crate) stamp: Option<Stamp>,
    /// Config directives, then user ones.
    pub(crate) directives: Vec<Directive>,
    pub(crate) block: Cow<'static, str>,
    /// The conflict finder's reading of each directive, which states with the same text share.
    statements: Vec<Arc<OnceLock<Statement>>>,
    conflicts: OnceLock<Vec<Conflict>>,
    footprint: Arc<Footprint>,
}

impl State {
    pub(crate) fn unloaded(base: Base) -> Self {
        Self {
            stamp: None,
            directives: base.directives.clone(),
            block: Cow::Borrowed(""),
            statements: base.directives.iter().map(|_| Arc::default()).collect(),
            conflicts: OnceLock::new(),
            footprint: Arc::default(),
            base: Arc::new(base),
        }
    }

    /// The next state, which takes this one's place in the owner's `footprint`.
    pub(crate) fn followed_by(&self, stored: Stored, footprint: &Arc<Footprint>) -> Self {
        let mut block = self.base.block(stored.directives.iter());
        if let Cow::Owned(block) = &mut block {
            block.shrink_to_fit();
        }
        let config = self.base.directives.iter().cloned();
        let directives: Vec<_> = config.chain(stored.directives).collect();

        let ids = self.directives.iter().map(|old| &old.id);
        let places: HashMap<_, usize> = ids.zip(0..).collect();
        let statement = |new: &Directive| match places.get(&new.id) {
            Some(&old) if self.directives[old].content == new.content => {
                Arc::clone(&self.statements[old])
            }
            _ => Arc::default(),
        };
        let next = Self {
            base: Arc::clone(&self.base),
            stamp: Some(stored.stamp),
            statements: directives.iter().map(statement).collect(),
            conflicts: OnceLock::new(),
            footprint: Arc::clone(footprint),
            directives,
            block,
        };
        next.weigh();
        next
    }

    fn weigh(&self) {
        let text = |all: &[Directive]| all.iter().map(|it| it.content.len()).sum::<usize>();
        let overhead = (1 + self.directives.len()) * OVERHEAD;
        let directives = self.block.len() + text(&self.directives) + overhead;
        // All owners share those of the config.
        let statements =
            text(self.user()) * STATEMENT_BYTES_PER_BYTE + self.user().len() * STATEMENT_OVERHEAD;
        self.footprint.update(|parts| {
            (parts.is_cached, parts.directives, parts.statements) = (true, directives, statements);
        });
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

    pub(crate) fn conflicts(&self) -> &[Conflict] {
        self.conflicts.get_or_init(|| {
            let found = conflict::among(&self.statements());
            let bytes = found.iter().map(Conflict::bytes).sum();
            self.footprint.update(|parts| parts.conflicts = bytes);
            found
        })
    }

    /// The enabled directives, each with its reading, which is made now if no state has made it.
    pub(crate) fn statements(&self) -> Vec<(&Directive, &Statement)> {
        self.footprint.update(|parts| parts.has_statements = true);
        let all = self.directives.iter().zip(&self.statements);
        all.filter(|(directive, _)| directive.enabled)
            .map(|(it, reading)| (it, reading.get_or_init(|| Statement::new(&it.content))))
            .collect()
    }
}
