//! `check --judge`: has the user's own model look for conflicts, and believes only what it quotes.

mod answer;
mod cache;
mod found;
mod program;
mod question;
mod shell;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use warren_rules_compiler::Compilation;
use warren_rules_compiler::lints::{Class, Lint};

use crate::phrases::{block_name, counted, one_line};
use crate::report::progress;
use crate::review::CONFLICT;
use answer::Finding;
use cache::{Cache, Key};
use found::Found;
use question::Statements;

/// The judge's words past this many characters are left out.
const LONGEST_WORDS: usize = 400;

/// No fault of the rules, but among their problems, so that no format reads as a clean result.
pub(crate) static FAILED: Lint = Lint {
    name: "judge-failed",
    class: Class::Fatal,
    finds: "The command of `check --judge` fails, runs out of time, or gives no answer.",
    why: "conflicts may remain in this block, and in those that the judge was not yet asked about",
    help: "correct the command or try again; the answers so far are kept",
    wrong: &[],
    right: &[],
};

pub(crate) struct Judge<'a> {
    command: &'a str,
    patience: Duration,
    cache: Cache,
    /// The next block would most likely fail too, at the same cost.
    has_failed: bool,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(command: &'a str, patience: Duration) -> Self {
        Self {
            command,
            patience,
            cache: Cache::of(command),
            has_failed: false,
        }
    }

    /// Adds the conflicts that it finds and `compilation` lacks, or an error.
    pub(crate) fn review(&mut self, compilation: &mut Compilation) {
        let Some(bundle) = compilation.bundle.as_ref().filter(|_| !self.has_failed) else {
            return;
        };
        if compilation.levels.of(&CONFLICT).is_none() {
            return progress("The judge is not asked, since the settings allow `conflict`.");
        }
        let statements = Statements::of(bundle);
        // Questions are made twice and not kept, as each repeats the global rules.
        let questions = || {
            bundle
                .sendable()
                .filter_map(|it| Some((it, statements.question(it)?)))
        };
        let keys = Vec::from_iter(questions().map(|(_, it)| self.cache.key(&it.prompt)));
        let total = HashSet::<&Key>::from_iter(&keys).len();

        let mut answers: HashMap<&Key, Vec<Finding>> = HashMap::new();
        let mut found = Found::after(bundle, &compilation.diagnostics);
        for ((selection, question), key) in questions().zip(&keys) {
            let is_new = !answers.contains_key(key);
            if is_new {
                let block = block_name(selection.mode.as_deref());
                let step = format!("Judging {} of {total}: {block}", answers.len() + 1);
                match self.answer(key, &question.prompt, &step) {
                    Ok(findings) => answers.insert(key, findings),
                    Err(cause) => {
                        let message = format!("the judge failed on {block}: {cause}");
                        found
                            .problems
                            .push(FAILED.at(selection.place.clone(), message));
                        self.has_failed = true;
                        break;
                    }
                };
            }
            let unfounded = found.take(&answers[key], &question, selection);
            if is_new && unfounded > 0 {
                let findings = counted(unfounded, "finding");
                progress(&format!(
                    "  Passed over {findings} without two quotes from the block."
                ));
            }
        }
        compilation.add(found.problems);
    }

    fn answer(&mut self, key: &Key, prompt: &str, step: &str) -> Result<Vec<Finding>, String> {
        if let Some(findings) = self.cache.get(key) {
            progress(&format!("{step} (cached)"));
            return Ok(findings);
        }
        progress(step);
        let output = program::run(self.command, prompt, self.patience)?;
        let findings = answer::read(&output, prompt)?;
        if let Err(error) = self.cache.put(key, &findings) {
            progress(&format!("  The answer cannot be cached: {error}"));
        }
        Ok(findings)
    }
}

/// The judge's own words on one line, for a message, which names any control character in them.
fn shortened(words: &str) -> String {
    let line = one_line(words);
    match line.char_indices().nth(LONGEST_WORDS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}
