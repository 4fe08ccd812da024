//! The same rule in two places.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use warren_rules_compiler::lints::Sample::File;
use warren_rules_compiler::lints::{ANY_RULE, Class, Lint, rule};
use warren_rules_compiler::{Bundle, Diagnostic, Example, Explorer, Part, Rule, Selection};
use warren_rules_text::markdown::Statement;

use super::possible_text::PossibleText;
use super::subject::{Review, ReviewedText, words_of};
use super::together::inputs_for_both;

pub(super) static DUPLICATE_RULE: Lint = Lint {
    name: "duplicate-rule",
    class: Class::Advice,
    finds: "One block holds the same rule twice, but for letter case, emphasis and punctuation. Under \
            two headings of one file, only a rule that starts with \"always\" or \"never\" counts.",
    why: "every request pays for both, and an edit to one leaves the other behind",
    help: "remove one of them",
    wrong: &[
        rule(ANY_RULE),
        File(
            "rules/news/sources.md",
            "1. Name the outlet.\n2. Cite a source for each figure.\n",
        ),
    ],
    right: &[
        rule(ANY_RULE),
        File("rules/news/sources.md", "1. Name the outlet.\n"),
    ],
};

pub(super) static RULE_IN_EVERY_MODE: Lint = Lint {
    name: "rule-in-every-mode",
    class: Class::Advice,
    finds: "There are two or more modes, and each has its own copy of a rule that is not global.",
    why: "the copies will drift apart, and the next mode will go without it",
    help: "move it to `__global__/`, or for directives to a file that `[sandbox_universal]` names",
    wrong: &[
        File(
            "rules/news/sources.md",
            "1. Cite a source for each figure.\n2. Name the outlet.\n",
        ),
        File(
            "rules/tutor/method.md",
            "1. Cite a source for each figure.\n2. Give an example.\n",
        ),
    ],
    right: &[
        rule(ANY_RULE),
        File("rules/news/sources.md", "1. Name the outlet.\n"),
        File("rules/tutor/method.md", "1. Give an example.\n"),
    ],
};

/// Anything shorter is more likely a label than a rule.
const FEWEST_WORDS: usize = 3;
/// How a rule starts that holds whatever its section.
const ABSOLUTES: [&str; 2] = ["always ", "never "];

/// How many earlier copies of a wording a later one is compared with.
const REMEMBERED: usize = 8;

/// A statement: the index of its version, and its index there.
type Id = (usize, usize);
/// The latest copies of each wording that repeat no other.
type Copies<'s> = HashMap<&'s str, Vec<Id>>;
/// Each needless copy, with an earlier one and inputs for which both are sent.
type Repeats = BTreeMap<Id, (Id, Example)>;

struct Statements<'r, 'a> {
    review: &'r Review<'a>,
    files: &'r [ReviewedText<'a>],
    /// For each file, the statements that stand alone, by their wording.
    wordings: Vec<Vec<(String, usize)>>,
}

pub(super) fn find(review: &Review, found: &mut Vec<Diagnostic>) {
    let bundle = review.bundle;
    let files = review.files();
    let wordings = |file: &ReviewedText| {
        let statements = file.prose.statements.iter().enumerate();
        statements
            .filter_map(|(index, statement)| Some((wording(statement)?, index)))
            .collect()
    };
    let statements = Statements {
        review,
        files,
        wordings: files.iter().map(wordings).collect(),
    };
    found.extend(statements.duplicates(bundle));
    found.extend(statements.in_every_mode(bundle));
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
    let is_rule = words_of(statement).count() + unspaced.count() / 3 >= FEWEST_WORDS;
    (is_rule && statement.depth < 2 && !statement.is_lead_in && !statement.is_quoted)
        .then(|| words.join(" "))
}

impl<'a> Statements<'_, 'a> {
    fn of<'s>(&'s self, sources: &'s [Part]) -> impl Iterator<Item = (&'s str, Id)> {
        let files = sources
            .iter()
            .flat_map(|part| self.review.novel_versions(part));
        files.flat_map(|file| {
            let wordings = self.wordings[file].iter();
            wordings.map(move |(wording, index)| (wording.as_str(), (file, *index)))
        })
    }

    fn get(&self, (file, index): Id) -> &Statement {
        &self.files[file].prose.statements[index]
    }

    fn rule(&self, file: usize) -> &Rule {
        &self.review.bundle.rules[self.files[file].version.rule]
    }

    fn passage(&self, id: Id) -> (&PossibleText<'a>, Range<usize>) {
        (self.files[id.0].version, self.get(id).span.clone())
    }

    /// The rule that it is written in, and its offset there.
    fn origin(&self, id: Id) -> (usize, usize) {
        let origin = self.files[id.0].version.origin(&self.get(id).span);
        (origin.rule, origin.span.start)
    }

    fn is_in_macro(&self, id: Id) -> bool {
        let (rule, offset) = self.origin(id);
        let definitions = self.review.bundle.templates.macro_spans(rule);
        definitions.iter().any(|span| span.contains(&offset))
    }

    fn duplicates(&self, bundle: &'a Bundle) -> Vec<Diagnostic> {
        let mut explorer = Explorer::new(bundle);
        let mut repeats = Repeats::new();
        let none = Copies::new();
        let mut copies = |selection, parts, before: &_| {
            self.first_copies(&mut explorer, selection, parts, before, &mut repeats)
        };
        let usual = &bundle.global.global;
        let shared = (!bundle.reads_mode(usual)).then(|| copies(&bundle.global, usual, &none));
        for selection in bundle.sendable() {
            match shared
                .as_ref()
                .filter(|_| Arc::ptr_eq(&selection.global, usual))
            {
                Some(global) => copies(selection, &selection.own, global),
                None => {
                    let global = copies(selection, &selection.global, &none);
                    copies(selection, &selection.own, &global)
                }
            };
        }
        let hint = |(later, (earlier, inputs)): (Id, (Id, Example))| {
            let other = self.files[earlier.0].version.place(&self.get(earlier).span);
            let message = format!("this repeats {}{}", other.location(), inputs.clause());
            let hint = self.files[later.0].hint(&DUPLICATE_RULE, &self.get(later).span, message)?;
            Some(hint.with_related(other, "the first copy"))
        };
        repeats.into_iter().filter_map(hint).collect()
    }

    /// Where each wording stands in `sources`, but for the needless copies, which go to `repeats`.
    fn first_copies<'s>(
        &'s self,
        explorer: &mut Explorer<'a>,
        selection: &Selection,
        sources: &'s [Part],
        global: &Copies<'s>,
        repeats: &mut Repeats,
    ) -> Copies<'s> {
        let mut firsts = Copies::new();
        let counts = |(_, (file, _)): &(&str, Id)| !self.rule(*file).allows(&DUPLICATE_RULE);
        for (wording, id) in self.of(sources).filter(counts) {
            let own = firsts.entry(wording).or_default();
            let of_global = global.get(wording).map_or(&[][..], Vec::as_slice);
            let mut earlier = of_global
                .iter()
                .rev()
                .chain(own.iter().rev())
                .take(REMEMBERED);
            let repeated = earlier.find_map(|&first| {
                let passages = self
                    .is_needless(id, first)
                    .then(|| [first, id].map(|id| self.passage(id)))?;
                Some((first, inputs_for_both(explorer, selection, passages)?))
            });
            match repeated {
                Some(repeated) => _ = repeats.entry(id).or_insert(repeated),
                None => own.push(id),
            }
        }
        firsts
    }

    /// The sections of one file often follow a pattern, and then each needs its own copy.
    fn is_needless(&self, copy: Id, first: Id) -> bool {
        let is_absolute = ABSOLUTES
            .iter()
            .any(|word| self.get(copy).text.starts_with(word));
        let [section, other] = [copy, first].map(|id| self.get(id).section);
        let title = |(file, _): Id, section: Option<usize>| {
            Some(&self.files[file].prose.sections[section?].title)
        };
        if self.origin(copy) == self.origin(first) && self.is_in_macro(copy) {
            // A macro is there to be called again, and its tags hide what each call gives it.
            false
        } else if copy.0 == first.0 {
            is_absolute || section == other
        } else if self.files[copy.0].version.rule == self.files[first.0].version.rule {
            self.origin(copy) != self.origin(first)
                && (is_absolute || title(copy, section) == title(first, other))
        } else {
            true
        }
    }

    fn in_every_mode(&self, bundle: &'a Bundle) -> Vec<Diagnostic> {
        let [first, _, ..] = bundle.modes.as_slice() else {
            return Vec::new();
        };
        let counts = |(_, (file, _)): &(&str, Id)| !self.rule(*file).allows(&RULE_IN_EVERY_MODE);
        // Each wording's first copy, and whether there is another: one shared file does not drift.
        let mut common: HashMap<&str, (Id, bool)> = HashMap::new();
        for (wording, id) in self.of(&first.own).filter(counts) {
            common.entry(wording).or_insert((id, false));
        }
        for (wording, _) in self.of(&bundle.global.global) {
            common.remove(wording);
        }
        // Copies under conditions may be meant for different inputs.
        let mut explorer = Explorer::new(bundle);
        let mut is_always_sent = |mode: &Selection, id: Id| {
            let passages = [id, id].map(|id| self.passage(id));
            inputs_for_both(&mut explorer, mode, passages).is_some_and(|inputs| inputs.is_empty())
        };
        for mode in &bundle.modes[1..] {
            let own: HashMap<&str, Id> = self.of(&mode.own).filter(counts).collect();
            common.retain(|wording, (id, is_copied)| {
                own.get(wording)
                    .filter(|copy| is_always_sent(mode, **copy) && is_always_sent(first, *id))
                    .inspect(|copy| *is_copied |= self.origin(**copy).0 != self.origin(*id).0)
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
