//! The rules of each change, applied to a copy of the list. Nothing here touches a database.

use std::collections::HashSet;

use crate::base::Base;
use crate::content;
use crate::directive::{CONFIG_ID_PREFIX, Directive};
use crate::error::{Error, ErrorKind, Result};

const MAX_DIRECTIVES: usize = 1000;

pub(crate) struct Draft<'a> {
    pub(crate) base: &'a Base,
    pub(crate) user: Vec<Directive>,
}

pub(crate) enum Addition {
    New(Directive),
    /// A disabled directive had the text.
    Enabled(Directive),
    /// A directive in force has the text, so nothing changed.
    Existing(Directive),
}

impl Addition {
    pub(crate) fn into_directive(self) -> Directive {
        let (Self::New(directive) | Self::Enabled(directive) | Self::Existing(directive)) = self;
        directive
    }
}

impl Draft<'_> {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Directive> {
        self.base.directives.iter().chain(&self.user)
    }

    pub(crate) fn add(&mut self, text: &str) -> Result<Addition> {
        let content = content::clean(text)?;
        content::refuse_secret(&content)?;
        if let Some(existing) = self.with_content(&content).cloned() {
            if existing.enabled {
                return Ok(Addition::Existing(existing));
            }
            let enabled = self.update(&existing.id, None, Some(true))?;
            return Ok(Addition::Enabled(enabled));
        }
        content::refuse_tag(&content, self.base.tag)?;
        self.check_room(1)?;
        let directive = Directive::fresh(random_id()?, content);
        self.user.push(directive.clone());
        Ok(Addition::New(directive))
    }

    pub(crate) fn update(
        &mut self,
        id: &str,
        text: Option<&str>,
        enabled: Option<bool>,
    ) -> Result<Directive> {
        let index = self.position(id)?;
        let old = &self.user[index];
        let content = text.map_or_else(|| Ok(old.content.clone()), content::clean)?;
        if content != old.content {
            content::refuse_secret(&content)?;
            self.check_new_text(&content)?;
        }
        let directive = &mut self.user[index];
        directive.set(content, enabled.unwrap_or(directive.enabled));
        Ok(directive.clone())
    }

    pub(crate) fn delete(&mut self, id: &str) -> Result<Directive> {
        let index = self.position(id)?;
        Ok(self.user.remove(index))
    }

    /// Puts a deleted directive back. `order` has the ids as they stood before the deletion.
    pub(crate) fn restore(&mut self, deleted: &Directive, order: &[&str]) -> Result<Directive> {
        if let Some(present) = self.all().find(|present| present.id == deleted.id) {
            if present.content == deleted.content {
                return Ok(present.clone());
            }
            let cause = "the directive is there already, with another text";
            return Err(Error::new(ErrorKind::Duplicate, cause).about(present));
        }
        if deleted.id.starts_with(CONFIG_ID_PREFIX) {
            return Err(config_directive().with_id(&deleted.id));
        }
        self.check_new_text(&deleted.content)?;
        self.check_room(1)?;
        self.user
            .insert(self.old_place(deleted, order), deleted.clone());
        Ok(deleted.clone())
    }

    /// Between those that stood before and after it. Among newcomers there, the date decides.
    fn old_place(&self, deleted: &Directive, order: &[&str]) -> usize {
        let (before, after) = match order.iter().position(|&id| id == deleted.id) {
            Some(place) => order.split_at(place),
            None => Default::default(),
        };
        let [before, after] =
            [before, after].map(|ids| ids.iter().copied().collect::<HashSet<_>>());
        let last_before = self.user.iter().rposition(|it| before.contains(&*it.id));
        let start = last_before.map_or(0, |index| index + 1);
        let instant = deleted.instant();
        let is_older = |it: &&Directive| !after.contains(&*it.id) && it.instant() < instant;
        start + self.user[start..].iter().take_while(is_older).count()
    }

    /// Refuses a change to `id` unless it has this revision.
    pub(crate) fn expect(&mut self, id: &str, revision: &str) -> Result<&mut Self> {
        let current = self.target(id)?;
        if current.revision != revision {
            return Err(stale("directive").about(current));
        }
        Ok(self)
    }

    /// The user directive that a change to `id` would act on.
    pub(crate) fn target(&self, id: &str) -> Result<&Directive> {
        Ok(&self.user[self.position(id)?])
    }

    pub(crate) fn check_room(&self, more: usize) -> Result<()> {
        let held = self.user.len();
        if held + more > MAX_DIRECTIVES {
            let cause = format!(
                "the limit is {MAX_DIRECTIVES} user directives, disabled ones included, \
                 and the store has {held}: delete some first"
            );
            return Err(Error::new(ErrorKind::TooMany, cause));
        }
        Ok(())
    }

    fn check_new_text(&self, content: &str) -> Result<()> {
        content::refuse_tag(content, self.base.tag)?;
        self.with_content(content).map_or(Ok(()), |other| {
            let cause = "another directive already has this text";
            Err(Error::new(ErrorKind::Duplicate, cause).about(other))
        })
    }

    fn with_content(&self, content: &str) -> Option<&Directive> {
        self.all().find(|directive| directive.content == content)
    }

    fn position(&self, id: &str) -> Result<usize> {
        let has_id = |directive: &Directive| directive.id == id;
        if self.base.directives.iter().any(has_id) {
            return Err(config_directive().with_id(id));
        }
        let position = self.user.iter().position(has_id);
        position.ok_or_else(|| not_found().with_id(id))
    }
}

/// Random, so that the ids of two stores differ and a deleted id never comes back.
pub(crate) fn random_id() -> Result<String> {
    let failed = |cause| Error::new(ErrorKind::Storage, format!("cannot make an id: {cause}"));
    Ok(format!("dir_{:016x}", getrandom::u64().map_err(failed)?))
}

fn config_directive() -> Error {
    let cause = "this is a config directive, and changes only in the config";
    Error::new(ErrorKind::ConfigDirective, cause)
}

pub(crate) fn not_found() -> Error {
    let cause = "no directive has this id: it may have been deleted";
    Error::new(ErrorKind::NotFound, cause)
}

pub(crate) fn stale(what: &str) -> Error {
    let cause = format!("the {what} has changed since it was read, so nothing was done");
    Error::new(ErrorKind::Stale, cause)
}
