//! Merges an export into the list.

use std::collections::HashSet;
use std::mem;

use serde::{Deserialize, Serialize};

use crate::base::Base;
use crate::directive::{CONFIG_ID_PREFIX, Directive};
use crate::draft::{Draft, random_id};
use crate::error::{Error, ErrorKind, Result};
use crate::{content, json, revision};

/// What [`Store::import`](crate::Store::import) did with the entries. The counts sum to their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ImportCounts {
    /// Entries that became directives.
    pub added: usize,
    /// Entries whose text the store already had.
    pub existing: usize,
    /// Config entries, which are passed over.
    pub config: usize,
}

impl ImportCounts {
    pub(crate) const NONE: Self = Self {
        added: 0,
        existing: 0,
        config: 0,
    };
}

/// Unknown fields pass, so that the export of a later version still imports.
#[derive(Deserialize)]
#[serde(expecting = "a directive, as the export has it")]
pub(crate) struct ExportedDirective {
    id: String,
    content: String,
    source: ExportedSource,
    enabled: bool,
    created_at: Option<String>,
    /// Exports of version 1 have none.
    #[serde(default)]
    revision: serde_json::Value,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum ExportedSource {
    Config,
    User,
}

/// An export that has been checked as far as it can be without the store.
pub(crate) struct Import {
    /// Each with its number in the file, for errors.
    user: Vec<(usize, Directive)>,
    config: usize,
}

impl Import {
    pub(crate) fn of(user: &[Directive]) -> Self {
        let user = (1..).zip(user.iter().cloned()).collect();
        Self { user, config: 0 }
    }

    pub(crate) fn parse(export: &[u8]) -> Result<Self> {
        Self::read(export).map_err(|error| match error.kind() {
            ErrorKind::Malformed if json::is_cut_short(&error) => error.reworded(
                "the file is cut short, so the end of its list is missing: \
                 copy or export it again",
            ),
            ErrorKind::Malformed => error.advise("choose a file made by Export"),
            _ => error,
        })
    }

    fn read(export: &[u8]) -> Result<Self> {
        let entries: Vec<ExportedDirective> = json::array(export)?;
        let total = entries.len();
        let mut user = Vec::new();
        for (number, entry) in (1..).zip(entries) {
            if entry.source == ExportedSource::User {
                user.push((number, in_entry(number, entry.into_directive())?));
            }
        }
        let config = total - user.len();
        Ok(Self { user, config })
    }

    /// What was stored under an earlier config may have this one's tag, or one of its texts.
    pub(crate) fn apply_without_config(&self, draft: &mut Draft<'_>) -> Result<ImportCounts> {
        let mut bare = Draft {
            base: &Base::bare(),
            user: mem::take(&mut draft.user),
        };
        let counts = self.apply(&mut bare)?;
        draft.user = bare.user;
        Ok(counts)
    }

    pub(crate) fn apply(&self, draft: &mut Draft<'_>) -> Result<ImportCounts> {
        let mut texts: HashSet<_> = draft.all().map(|known| known.content.clone()).collect();
        let mut ids: HashSet<_> = draft.all().map(|known| known.id.clone()).collect();
        let offered = self.user.len();
        let mut new = Vec::new();
        for (number, mut directive) in self.user.iter().cloned() {
            if !texts.insert(directive.content.clone()) {
                continue;
            }
            in_entry(
                number,
                content::refuse_tag(&directive.content, draft.base.tag),
            )?;
            // Two texts under one id: keep both, since either may be the one that matters.
            if directive.id.starts_with(CONFIG_ID_PREFIX) || !ids.insert(directive.id.clone()) {
                directive.id = random_id()?;
            }
            new.push(directive);
        }
        let added = new.len();
        let room = draft.check_room(added);
        room.map_err(|error| error.at(format_args!("cannot add {added} more")))?;
        draft.user = merge_by_date(mem::take(&mut draft.user), new);
        Ok(ImportCounts {
            added,
            existing: offered - added,
            config: self.config,
        })
    }
}

impl ExportedDirective {
    pub(crate) fn into_directive(self) -> Result<Directive> {
        let content = content::clean(&self.content)?;
        // RFC 3339 lets people write a space for the `T`, which not every reader takes.
        let created_at = self.created_at.unwrap_or_default().replacen(' ', "T", 1);
        let changes = self.revision.as_str().map_or(0, revision::changes_in);
        Directive::stored(self.id, content, self.enabled, created_at, changes)
            .map_err(Error::malformed)
    }
}

fn in_entry<T>(number: usize, result: Result<T>) -> Result<T> {
    result.map_err(|error| error.at(format_args!("entry {number}")))
}

/// Oldest first, but each list keeps its own order even where a clock once ran backwards.
fn merge_by_date(stored: Vec<Directive>, new: Vec<Directive>) -> Vec<Directive> {
    let mut merged = Vec::with_capacity(stored.len() + new.len());
    let mut new = new.into_iter().peekable();
    for directive in stored {
        let instant = directive.instant();
        while let Some(older) = new.next_if(|next| next.instant() < instant) {
            merged.push(older);
        }
        merged.push(directive);
    }
    merged.extend(new);
    merged
}
