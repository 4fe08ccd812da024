//! Two statements of one block that contradict each other.

use std::collections::HashSet;
use std::ops::Range;

use rayon::prelude::*;
use warren_rules_compiler::lints::Sample::File;
use warren_rules_compiler::lints::{Class, Lint, rule};
use warren_rules_compiler::{Diagnostic, Explorer, Part, Selection};
use warren_rules_conflicts::markdown::{self, Conflict, Document};

use super::possible_text::PossibleText;
use super::subject::Review;
use super::together::{inputs_for_both, texts_for_both};

/// Two statements of one block probably contradict each other.
pub(crate) static CONFLICT: Lint = Lint {
    name: "conflict",
    class: Class::Review,
    finds: "Two statements of one block probably contradict each other. English only.",
    why: "the model gets both, and will follow one of them without saying which",
    help: "remove or reword one, or say when each applies",
    wrong: &[
        rule("1. Keep answers under 200 words.\n"),
        File(
            "rules/tutor/depth.md",
            "1. Always explain in full detail.\n",
        ),
    ],
    right: &[
        rule("1. Keep answers under 200 words.\n"),
        File("rules/tutor/depth.md", "1. Give one worked example.\n"),
    ],
};

/// How much text may be written out and read again, to confirm conflicts between outcomes.
const CONFIRMING_BYTES: usize = 16 << 20;

/// Each conflict once, however many blocks hold it.
pub(super) fn find(review: &Review, found: &mut Vec<Diagnostic>) {
    let bundle = review.bundle;
    let versions = review.versions;
    let read = |version: &PossibleText| {
        let is_allowed = bundle.rules[version.rule].allows(&CONFLICT);
        Document::new(if is_allowed { "" } else { version.text() })
    };
    let mut finder = Finder {
        review,
        documents: versions.par_iter().map(read).collect(),
        explorer: Explorer::new(bundle),
        reported: HashSet::new(),
        confirming_bytes: 0,
        found,
    };
    let mut compared = HashSet::new();
    let mut read_alone = HashSet::new();
    for selection in bundle.sendable() {
        let own = Vec::from_iter(selection.own.iter().map(|part| part.rule));
        let reads_mode = bundle.reads_mode(&selection.global) || bundle.reads_mode(&selection.own);
        if !compared.insert((selection.global.as_ptr(), own)) && !reads_mode {
            continue;
        }
        let novel = selection
            .parts()
            .flat_map(|part| review.novel_versions(part));
        finder.compare(selection, &Vec::from_iter(novel));
        // Two arms of one file may meet only in one of its other versions.
        let is_new = |part: &&Part| read_alone.insert(part.rule) || reads_mode;
        for index in selection
            .parts()
            .filter(is_new)
            .flat_map(|part| review.versions_of(part))
        {
            if !versions[index].is_novel {
                finder.compare(selection, &[index]);
            }
        }
    }
}

struct Finder<'f, 'a> {
    review: &'f Review<'a>,
    /// One for each version.
    documents: Vec<Document>,
    explorer: Explorer<'a>,
    reported: HashSet<Pair>,
    /// How much of [`CONFIRMING_BYTES`] is spent.
    confirming_bytes: usize,
    found: &'f mut Vec<Diagnostic>,
}

/// The text and the bytes of each side of a conflict.
type Sides<'t, 'a> = [(&'t PossibleText<'a>, Range<usize>); 2];

/// The rule and the offset at which each side was written.
type Pair = [(usize, usize); 2];

impl<'a> Finder<'_, 'a> {
    fn compare(&mut self, selection: &Selection, versions: &[usize]) {
        let review = self.review;
        let texts = Vec::from_iter(versions.iter().map(|&index| &review.versions[index]));
        let mut tried = HashSet::new();
        for conflict in markdown::find(versions.iter().map(|&index| &self.documents[index])) {
            let sides = sides_of(&conflict, &texts);
            let Some(pair) = self.unreported(&sides) else {
                continue;
            };
            if self.are_sent_as_read(&sides) {
                self.report(selection, sides, conflict.reason());
            } else if self.confirming_bytes < CONFIRMING_BYTES {
                let attempt = (pair, conflict.reason().to_owned());
                if !tried.contains(&attempt) && self.compare_as_sent(selection, &sides) {
                    tried.insert(attempt);
                }
            }
        }
    }

    /// Two outcomes may come from different inputs or modes, and a branch far from a sentence
    /// can change what it means, as by putting "Never:" above it.
    fn are_sent_as_read(&self, [(one, _), (other, _)]: &Sides) -> bool {
        let templates = &self.review.bundle.templates;
        match (&one.draft, &other.draft) {
            (Some(_), Some(_)) => std::ptr::eq(*one, *other),
            _ => !templates.of(one.rule).reads_mode && !templates.of(other.rule).reads_mode,
        }
    }

    /// Writes out the rules of `sides` for inputs that send both, and reports the conflicts
    /// of those texts. Returns false if there are no such inputs.
    fn compare_as_sent(&mut self, selection: &Selection, sides: &Sides<'_, 'a>) -> bool {
        let Some(sent) = texts_for_both(&mut self.explorer, selection, sides) else {
            return false;
        };
        let texts = Vec::from_iter(&sent);
        let mut documents = Vec::new();
        for text in &texts {
            self.confirming_bytes += text.text().len();
            documents.push(Document::new(text.text()));
        }
        for conflict in markdown::find(&documents) {
            self.report(selection, sides_of(&conflict, &texts), conflict.reason());
        }
        true
    }

    /// `None` if the conflict is allowed, or has been reported.
    fn unreported(&self, sides: &Sides) -> Option<Pair> {
        let mut pair = sides.each_ref().map(|(text, span)| {
            let origin = text.origin(span);
            (origin.rule, origin.span.start)
        });
        // Two modes may include the same files in either order.
        pair.sort_unstable();
        let is_allowed = sides
            .iter()
            .any(|(text, span)| text.allows(&CONFLICT, span));
        // Two versions of one line are one rule.
        let are_rivals = pair[0] == pair[1] && !std::ptr::eq(sides[0].0, sides[1].0);
        if are_rivals || is_allowed || self.reported.contains(&pair) {
            return None;
        }
        Some(pair)
    }

    fn report(&mut self, selection: &Selection, sides: Sides<'_, 'a>, reason: &str) {
        let Some(pair) = self.unreported(&sides) else {
            return;
        };
        let Some(inputs) = inputs_for_both(&mut self.explorer, selection, sides.clone()) else {
            return;
        };
        self.reported.insert(pair);
        let [earlier, later] = sides.map(|(text, span)| text.place(&span));
        let other = earlier.location();
        let message = format!("this conflicts with {other}{}: {reason}", inputs.clause());
        let problem = CONFLICT.at(later, message);
        self.found
            .push(problem.with_related(earlier, "the other rule"));
    }
}

/// `texts` are those of the documents in which `conflict` was found.
fn sides_of<'t, 'a>(conflict: &Conflict, texts: &[&'t PossibleText<'a>]) -> Sides<'t, 'a> {
    [conflict.first(), conflict.second()].map(|place| (texts[place.document()], place.range()))
}
