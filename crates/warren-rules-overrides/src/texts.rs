//! What an override's own text may not be, though the compiler takes it, and the reverse.

use std::collections::HashSet;

use warren_rules_compiler::{Diagnostic, Place, Reason, super_tags};

use crate::layer::Layer;
use crate::lints::BAD_OVERRIDE;
use crate::version::Version;

/// The lints that find a file, a mode or a root with no text.
const OF_NO_TEXT: [&str; 3] = ["empty-rule", "empty-mode", "no-rules"];

pub(crate) struct Texts<'a> {
    pub(crate) layer: &'a Layer<'a>,
    pub(crate) compiled: &'a Version<'a>,
    pub(crate) overridden: &'a Version<'a>,
}

impl Texts<'_> {
    /// Adds to the compiler's `problems`, and takes from them.
    pub(crate) fn check(&self, problems: &mut Vec<Diagnostic>) {
        self.refuse_blank_files(problems);
        self.accept_blank_strings(problems);
        if !self.layer.root.plan.has_templates() {
            self.refuse_super_in_new_files(problems);
        }
    }

    /// An editor empties a file before it writes it, and may have got no further than a comment.
    fn refuse_blank_files(&self, problems: &mut Vec<Diagnostic>) {
        for file in &self.overridden.bundle.files {
            let rule = &self.overridden.bundle.rules[file.rule];
            let is_in_use = matches!(rule.left_out, None | Some(Reason::Empty));
            let has_become_blank = self.layer.has_changed(&file.path)
                && !self.layer.strings.contains_key(&*file.path)
                && self.overridden.is_blank(&file.path)
                && !self.compiled.is_blank(&file.path);
            if !is_in_use || !has_become_blank {
                continue;
            }
            let path = &rule.document.path;
            problems.retain(|other| other.place.path() != path || other.lint.name != "empty-rule");
            let problem = BAD_OVERRIDE.at(Place::Path(path.clone()), "this file has no text");
            let help = "write some or remove the file; \
                        to send nothing, put `enabled: false` in its front matter";
            problems.push(problem.with_help(help));
        }
    }

    /// A string is never half written, so one with no text is meant to send none.
    fn accept_blank_strings(&self, problems: &mut Vec<Diagnostic>) {
        let mut paths = HashSet::new();
        for path in self.layer.strings.keys() {
            if !self.overridden.is_blank(path) {
                continue;
            }
            paths.insert(path.as_str());
            paths.insert(&self.layer.root.name);
            for block in self.overridden.bundle.selections() {
                let files = self.overridden.files(block.mode.as_deref());
                if files.contains(path.as_str()) {
                    paths.insert(block.place.path());
                }
            }
        }
        problems.retain(|problem| {
            !OF_NO_TEXT.contains(&problem.lint.name) || !paths.contains(problem.place.path())
        });
    }

    /// Without templates, the compiler would send the tag as text.
    fn refuse_super_in_new_files(&self, problems: &mut Vec<Diagnostic>) {
        for path in self.layer.new_files() {
            if self.layer.is_laid_over(path)
                && let Some(rule) = self.overridden.rule_at(path)
                && let Some(tag) = super_tags(rule.text()).into_iter().next()
            {
                let message = "`super()` stands for the compiled file that an override replaces, \
                               and this file replaces none";
                let problem = BAD_OVERRIDE.at(rule.place_of_text(tag), message);
                problems
                    .push(problem.with_help("remove it, or give this file the path of that one"));
            }
        }
    }
}
