//! The rules of each change, applied to a copy of the list. Nothing here touches the file.

use crate::base::Base;
use crate::content;
use crate::directive::Directive;
use crate::error::{Error, ErrorKind, Result};

const MAX_DIRECTIVES: usize = 1000;

pub(crate) struct Draft<'a> {
    pub(crate) base: &'a Base,
    pub(crate) user: Vec<Directive>,
}

pub(crate) enum Addition {
    New(Directive),
    Existing(Directive),
}

impl Draft<'_> {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Directive> {
        self.base.directives.iter().chain(&self.user)
    }

    pub(crate) fn add(&mut self, text: &str) -> Result<Addition> {
        let content = content::clean(text)?;
        if let Some(existing) = self.with_content(&content) {
            return Ok(Addition::Existing(existing.clone()));
        }
        content::refuse_tag(&content, self.base.tag)?;
        self.check_room(1)?;
        let directive = Directive::fresh(content)?;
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
        if let Some(content) = text.map(content::clean).transpose()?
            && content != self.user[index].content
        {
            content::refuse_tag(&content, self.base.tag)?;
            if let Some(other) = self.with_content(&content) {
                let cause = format!("another directive already has this text: {}", other.id);
                return Err(Error::new(ErrorKind::Duplicate, cause));
            }
            self.user[index].content = content;
        }
        let directive = &mut self.user[index];
        directive.enabled = enabled.unwrap_or(directive.enabled);
        Ok(directive.clone())
    }

    pub(crate) fn delete(&mut self, id: &str) -> Result<Directive> {
        let index = self.position(id)?;
        Ok(self.user.remove(index))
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

    fn with_content(&self, content: &str) -> Option<&Directive> {
        self.all().find(|directive| directive.content == content)
    }

    fn position(&self, id: &str) -> Result<usize> {
        let has_id = |directive: &Directive| directive.id == id;
        if self.base.directives.iter().any(has_id) {
            let cause = format!("{id} is a config directive, and changes only in the config");
            return Err(Error::new(ErrorKind::ConfigDirective, cause));
        }
        let not_found = || {
            Error::new(
                ErrorKind::NotFound,
                format!("no directive has the id {id:?}"),
            )
        };
        self.user.iter().position(has_id).ok_or_else(not_found)
    }
}
