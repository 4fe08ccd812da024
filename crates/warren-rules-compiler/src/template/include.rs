//! Finds the file that a tag names, and puts an included one in the tag's place.

use std::ops::Range;

use super::typer::Typer;
use super::{Include, Node};
use crate::config::pieces_within;
use crate::discover::{Reason, SHARED};
use crate::fatal::Fatal;
use crate::syntax::{Fault, FileName};

impl Typer<'_> {
    /// `None` after a mistake.
    pub(super) fn include(
        &mut self,
        tag: &Range<usize>,
        name: &FileName,
    ) -> Result<Option<Node>, Fatal> {
        let rule = match self.find_included(name) {
            Ok(rule) => rule,
            Err(fault) => {
                self.tally.has_lost_shape = true;
                self.fail(fault);
                return Ok(None);
            }
        };
        self.splice(tag, rule)
    }

    /// The node that puts the rule at this index in the place of `tag`, unless that is switched off.
    pub(super) fn splice(
        &mut self,
        tag: &Range<usize>,
        rule: usize,
    ) -> Result<Option<Node>, Fatal> {
        let origin = self.origin(tag.clone());
        self.tally.includes.push((origin.clone(), rule));
        if self.rules[rule].left_out == Some(Reason::Disabled) {
            return Ok(None);
        }
        self.descend(tag)?;
        let outer = self
            .expanded_at
            .replace((self.place(tag.clone()), "included here"));
        let body = self.file(rule)?;
        self.expanded_at = outer;
        self.level -= 1;
        Ok(Some(Node::Include(Box::new(Include {
            tag: origin,
            rule,
            called: None,
            body,
        }))))
    }

    fn find_included(&mut self, name: &FileName) -> Result<usize, Fault> {
        let rule = self.find_file("include", name)?;
        if self.reading.contains(&rule) {
            let message = format!("the include `{}` leads back to itself", name.path);
            let fault = Fault::new(name.span.clone(), message);
            return Err(fault.help("remove one include of the circle"));
        }
        Ok(rule)
    }

    /// The index of the rule that `name` stands for, after this `keyword`.
    pub(super) fn find_file(&mut self, keyword: &str, name: &FileName) -> Result<usize, Fault> {
        let (folder, plural) = if self.settings.includes_from_root {
            ("the root", "files")
        } else {
            ("`__shared__/`", "shared files")
        };
        let refused = |fault: &str| {
            let message = format!("the {keyword} `{}` {fault}", name.path);
            Fault::new(name.span.clone(), message)
        };
        let path = pieces_within(&name.path)
            .map_err(|fault| refused(fault).help(format!("name a file within {folder}")))?
            .join("/");
        let mut found = self.rule_at(&format!("{SHARED}/{path}"));
        if found.is_none() && self.settings.includes_from_root {
            found = self.rule_at(&path);
        }
        match found {
            Some(rule) => Ok(rule),
            None => {
                let help = self.nearest_file(&path, plural);
                Err(refused(&format!("is no rule file in {folder}")).help(help))
            }
        }
    }

    fn rule_at(&self, path: &str) -> Option<usize> {
        let files = &self.layout.files;
        let position = files.binary_search_by(|file| (*file.path).cmp(path)).ok()?;
        Some(files[position].rule)
    }

    fn nearest_file(&mut self, path: &str, plural: &str) -> String {
        let shared = format!("{SHARED}/");
        let includes_from_root = self.settings.includes_from_root;
        let known = self.layout.files.iter().filter_map(|file| {
            let from_root = includes_from_root.then_some(&*file.path);
            file.path.strip_prefix(&shared).or(from_root)
        });
        let wanted = path.trim_start_matches(&shared);
        self.suggester.help(wanted, plural, known)
    }
}
