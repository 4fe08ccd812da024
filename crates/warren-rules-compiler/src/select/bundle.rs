//! What a root compiles to.

use super::Frame;
use crate::config::RootKind;
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{LeftOut, Part, Selection};
use crate::fatal::config::unknown_mode;
use crate::parse::Rule;
use crate::suggest;
use crate::template::{Origin, Templates};

/// A root's rules, each once, which of them each block holds, and what stands around them.
#[derive(Debug)]
pub struct Bundle {
    /// Where the rules came from.
    pub kind: RootKind,
    /// Whether each mode is a prompt of its own, which a mistake in another does not concern.
    pub separate_prompts: bool,
    /// Whether a folder's files make one mode.
    pub folder_modes: bool,
    /// Whether an include that is not in `__shared__/` is sought in the root.
    pub includes_from_root: bool,
    /// Each path of a rules folder that leads to a rule file, in byte order.
    pub files: Vec<Part>,
    /// Each file or list item, whether or not a block holds it.
    pub rules: Vec<Rule>,
    /// The inputs, and the tree of each rule.
    pub templates: Templates,
    /// The block for a mode that has no rules of its own.
    pub global: Selection,
    /// In the byte order of their names.
    pub modes: Vec<Selection>,
    /// The same for every block.
    pub frame: Frame,
    /// What is in the root, and in no block.
    pub left_out: Vec<LeftOut>,
}

impl Bundle {
    /// The global block's, and then each mode's.
    pub fn selections(&self) -> impl Iterator<Item = &Selection> + Clone {
        [&self.global].into_iter().chain(&self.modes)
    }

    /// Those that a program can send. With modes, and inputs or separate prompts, it always names a mode.
    pub fn sendable(&self) -> impl Iterator<Item = &Selection> + Clone {
        let needs_mode = self.templates.first_input.is_some() || self.separate_prompts;
        self.selections()
            .skip((needs_mode && !self.modes.is_empty()).into())
    }

    /// Whether any of `parts` gives another text in another mode.
    pub fn reads_mode(&self, parts: &[Part]) -> bool {
        parts.iter().any(|it| self.templates.of(it.rule).reads_mode)
    }

    /// The text at `origin`.
    pub fn text(&self, origin: &Origin) -> &str {
        &self.rules[origin.rule].text()[origin.span.clone()]
    }

    /// The place of `origin` in the user's file.
    pub fn place(&self, origin: &Origin) -> Place {
        self.rules[origin.rule].place_of_text(origin.span.clone())
    }

    /// The mode `name`, or the `unknown-mode` error that suggests another, to show at `place`.
    pub fn mode(&self, name: &str, place: Place) -> Result<&Selection, Box<Diagnostic>> {
        let found = self.modes.binary_search_by(|mode| mode.name().cmp(name));
        found.map(|index| &self.modes[index]).map_err(|_| {
            let help = suggest::help(name, "modes", self.modes.iter().map(Selection::name));
            let problem = unknown_mode(place, name, help);
            let names_file = |part: &&Part| part.path.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
            Box::new(match self.files.iter().find(names_file) {
                Some(file) if self.templates.of(file.rule).has_only_macros => {
                    problem.with_help("this file only defines macros, so it is no prompt; name one that imports it")
                }
                Some(_) if self.folder_modes => problem.with_help(
                    "the files of a folder are joined into one mode; to make each file a mode, put `layout = \"files\"` in `rules.toml`",
                ),
                _ => problem,
            })
        })
    }
}
