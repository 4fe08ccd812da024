use jiff::Timestamp;
use serde::Serialize;

use crate::revision;

/// User ids are hexadecimal after `dir_`, so none starts like this.
pub(crate) const CONFIG_ID_PREFIX: &str = "dir_cfg";

/// One standing instruction. It serializes to the JSON of the export and of the HTTP routes.
///
/// `==` leaves out the [`revision`](Self::revision), so a directive that was changed and changed
/// back equals what it was.
#[derive(Clone, Debug, Eq, Serialize)]
#[non_exhaustive]
pub struct Directive {
    /// Starts with `dir_`. A config directive keeps its id for as long as it keeps its text.
    pub id: String,
    /// The text: trimmed, with LF line ends.
    pub content: String,
    /// Who wrote it.
    pub source: Source,
    /// Whether it is in the block. Config directives always are.
    pub enabled: bool,
    /// When it was added, in RFC 3339. `None` for a config directive.
    pub created_at: Option<String>,
    /// Changes whenever the text or the state does. Pass it to a conditional call, such as
    /// [`Store::edit_if`](crate::Store::edit_if). Only equality means anything.
    pub revision: String,
    #[serde(skip)]
    pub(crate) changes: u16,
}

impl PartialEq for Directive {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, &self.content, self.source) == (&other.id, &other.content, other.source)
            && (self.enabled, &self.created_at) == (other.enabled, &other.created_at)
    }
}

/// Where a [`Directive`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// Compiled in from the application's config.
    Config,
    /// Added at run time.
    User,
}

impl Directive {
    /// Checks the id and the date of a user directive that a database or an export holds.
    pub(crate) fn stored(
        id: String,
        content: String,
        enabled: bool,
        created_at: String,
        changes: u16,
    ) -> Result<Self, &'static str> {
        if !is_id(&id) {
            return Err("its `id` is not that of a directive");
        }
        if parse_rfc3339(&created_at).is_none() {
            return Err("`created_at` must be an RFC 3339 date, such as 2025-03-01T09:30:00Z");
        }
        Ok(Self::user(id, content, enabled, created_at, changes))
    }

    /// A user directive that is added at this moment.
    pub(crate) fn fresh(id: String, content: String) -> Self {
        let now = format!("{:.3}", Timestamp::now());
        Self::user(id, content, true, now, 0)
    }

    pub(crate) fn config(id: String, content: String) -> Self {
        Self {
            source: Source::Config,
            created_at: None,
            ..Self::user(id, content, true, String::new(), 0)
        }
    }

    fn user(id: String, content: String, enabled: bool, created_at: String, changes: u16) -> Self {
        Self {
            revision: revision::of(changes, &content, enabled),
            id,
            content,
            source: Source::User,
            enabled,
            created_at: Some(created_at),
            changes,
        }
    }

    /// Gives it a new revision, unless this changes nothing.
    pub(crate) fn set(&mut self, content: String, enabled: bool) {
        if (&content, enabled) != (&self.content, self.enabled) {
            self.changes = self.changes.wrapping_add(1);
            self.revision = revision::of(self.changes, &content, enabled);
            (self.content, self.enabled) = (content, enabled);
        }
    }

    /// Equal, and with no change in between.
    pub(crate) fn is_unchanged_from(&self, earlier: &Self) -> bool {
        self == earlier && self.revision == earlier.revision
    }

    pub(crate) fn instant(&self) -> Option<Timestamp> {
        parse_rfc3339(self.created_at.as_deref()?)
    }
}

pub(crate) fn is_id(id: &str) -> bool {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    id.strip_prefix("dir_")
        .is_some_and(|rest| (1..=60).contains(&rest.len()) && rest.bytes().all(allowed))
}

/// Dates are handed on as they came, so the wider ISO 8601 forms that jiff reads are ruled out.
fn parse_rfc3339(date: &str) -> Option<Timestamp> {
    let instant = date.parse().ok()?;
    let shape = date.replace(|c: char| c.is_ascii_digit(), "0");
    let shape = shape.to_ascii_uppercase();
    let rest = shape.strip_prefix("0000-00-00T00:00:00")?;
    let offset = rest.trim_start_matches(['.', '0']);
    matches!(offset, "Z" | "+00:00" | "-00:00").then_some(instant)
}
