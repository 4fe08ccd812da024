//! `duplicate-rule` and `rule-in-every-mode`

use std::collections::{BTreeSet, HashMap};

use warren_rules_compiler::lints::review::{DUPLICATE_RULE, RULE_IN_EVERY_MODE};
use warren_rules_compiler::{Bundle, Diagnostic, Source};

use super::File;
use super::prose::Statement;
use crate::rule_text;

/// Anything shorter is more likely a label than a rule.
const FEWEST_WORDS: usize = 3;
/// How a rule starts that holds whatever its section.
const ABSOLUTES: [&str; 2] = ["always ", "never "];

/// A statement: the index of its file, and its index there.
type Id = (usize, usize);

struct Statements<'a> {
    files: &'a [File<'a>],
    /// For each file, the statements that stand alone, by their wording.
    wordings: Vec<Vec<(String, usize)>>,
}

pub(super) fn find(bundle: &Bundle, files: &[File]) -> Vec<Diagnostic> {
    let wordings = |file: &File| {
        let statements = file.prose.statements.iter().enumerate();
        statements
            .filter_map(|(index, it)| Some((wording(it)?, index)))
            .collect()
    };
    let statements = Statements {
        files,
        wordings: files.iter().map(wordings).collect(),
    };
    let mut hints = statements.duplicates(bundle);
    hints.extend(statements.in_every_mode(bundle));
    hints
}

/// What two copies of a rule share. An item of an inner list means little without its parent.
fn wording(statement: &Statement) -> Option<String> {
    let words = statement.text.split_whitespace();
    let words = Vec::from_iter(words.map(|word| word.trim_end_matches(['.', ',', ';', '!', '。'])));
    // Chinese and Japanese put no space between words, which have about two characters.
    let unspaced = statement
        .text
        .chars()
        .filter(|c| ('\u{3040}'..='\u{9FFF}').contains(c));
    let is_rule = statement.words().count() + unspaced.count() / 3 >= FEWEST_WORDS;
    (is_rule && statement.depth < 2 && !statement.is_lead_in).then(|| words.join(" "))
}

impl Statements<'_> {
    fn of<'s>(&'s self, sources: &'s [Source]) -> impl Iterator<Item = (&'s str, Id)> {
        sources.iter().flat_map(|Source { rule, .. }| {
            let wordings = self.wordings[*rule].iter();
            wordings.map(|(wording, index)| (wording.as_str(), (*rule, *index)))
        })
    }

    fn get(&self, (file, index): Id) -> &Statement {
        &self.files[file].prose.statements[index]
    }

    fn duplicates(&self, bundle: &Bundle) -> Vec<Diagnostic> {
        let mut repeats = BTreeSet::new();
        let global =
            self.first_copies(&bundle.global.global_sources, &HashMap::new(), &mut repeats);
        for mode in &bundle.modes {
            self.first_copies(&mode.block.own_sources, &global, &mut repeats);
        }
        let mut repeats = Vec::from_iter(repeats);
        repeats.dedup_by_key(|(later, _)| *later);
        let hint = |(later, earlier): (Id, Id)| {
            let other =
                rule_text::place(self.files[earlier.0].rule, self.get(earlier).span.clone());
            let message = format!("this repeats {}", rule_text::location(&other));
            let hint = self.files[later.0].hint(&DUPLICATE_RULE, &self.get(later).span, message)?;
            Some(hint.with_related(other, "the first copy"))
        };
        repeats.into_iter().filter_map(hint).collect()
    }

    /// Where each wording first stands in `sources`. Each later copy goes to `repeats`.
    fn first_copies<'s>(
        &'s self,
        sources: &'s [Source],
        global: &HashMap<&str, Id>,
        repeats: &mut BTreeSet<(Id, Id)>,
    ) -> HashMap<&'s str, Id> {
        let mut firsts = HashMap::new();
        let counts = |(_, (file, _)): &(&str, Id)| !self.files[*file].allows(&DUPLICATE_RULE);
        for (wording, id) in self.of(sources).filter(counts) {
            match global.get(wording).or(firsts.get(wording)) {
                Some(&first) if self.is_needless(id, first) => _ = repeats.insert((id, first)),
                _ => _ = firsts.insert(wording, id),
            }
        }
        firsts
    }

    /// The sections of one file often follow a template, and then each needs its own copy.
    fn is_needless(&self, copy: Id, first: Id) -> bool {
        let is_absolute = ABSOLUTES
            .iter()
            .any(|word| self.get(copy).text.starts_with(word));
        copy.0 != first.0 || self.get(copy).section == self.get(first).section || is_absolute
    }

    fn in_every_mode(&self, bundle: &Bundle) -> Vec<Diagnostic> {
        let [first, _, ..] = bundle.modes.as_slice() else {
            return Vec::new();
        };
        let counts = |(_, (file, _)): &(&str, Id)| !self.files[*file].allows(&RULE_IN_EVERY_MODE);
        // Each wording's first copy, and whether there is another: one shared file does not drift.
        let mut common: HashMap<&str, (Id, bool)> = HashMap::new();
        for (wording, id) in self.of(&first.block.own_sources).filter(counts) {
            common.entry(wording).or_insert((id, false));
        }
        for (wording, _) in self.of(&bundle.global.global_sources) {
            common.remove(wording);
        }
        for mode in &bundle.modes[1..] {
            let own: HashMap<&str, Id> = self.of(&mode.block.own_sources).filter(counts).collect();
            common.retain(|wording, (id, is_copied)| {
                own.get(wording)
                    .inspect(|copy| *is_copied |= copy.0 != id.0)
                    .is_some()
            });
        }
        let message = format!("each of the {} modes has this rule", bundle.modes.len());
        let copied = common.into_values().filter(|(_, is_copied)| *is_copied);
        let hint =
            |id: Id| self.files[id.0].hint(&RULE_IN_EVERY_MODE, &self.get(id).span, &message);
        BTreeSet::from_iter(copied.map(|(id, _)| id))
            .into_iter()
            .filter_map(hint)
            .collect()
    }
}
