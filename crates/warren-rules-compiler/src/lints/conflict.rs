//! Two statements of one block that contradict each other.

use super::Sample::File;
use super::{Class, Family, Lint, rule};

pub(super) static FAMILY: Family = Family {
    lints: &[&CONFLICT],
    checks: &[
        #[cfg(feature = "review")]
        super::Check::Review(check::find),
    ],
};

/// Two statements of one block probably contradict each other.
pub static CONFLICT: Lint = Lint {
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

#[cfg(feature = "review")]
mod check {
    use std::collections::HashSet;

    use rayon::prelude::*;
    use warren_rules_conflicts::markdown::{self, Document};

    use super::CONFLICT;
    use crate::diagnostic::Diagnostic;
    use crate::discover::{Part, Selection};
    use crate::lints::PossibleText;
    use crate::lints::review::Review;
    use crate::outcome::Explorer;

    /// Each conflict once, however many blocks hold it.
    pub(super) fn find(review: &Review, found: &mut Vec<Diagnostic>) {
        let (bundle, versions) = (review.bundle, review.versions);
        let read = |version: &PossibleText| {
            let is_allowed = bundle.rules[version.rule].allows(&CONFLICT);
            Document::new(if is_allowed { "" } else { version.text() })
        };
        let mut finder = Finder {
            review,
            documents: versions.par_iter().map(read).collect(),
            explorer: Explorer::new(bundle),
            reported: HashSet::new(),
            found,
        };
        let (mut compared, mut read_alone) = (HashSet::new(), HashSet::new());
        for selection in bundle.sendable() {
            let own = Vec::from_iter(selection.own.iter().map(|it| it.rule));
            let reads_mode =
                bundle.reads_mode(&selection.global) || bundle.reads_mode(&selection.own);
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
        /// The rule and the offset of each side.
        reported: HashSet<[(usize, usize); 2]>,
        found: &'f mut Vec<Diagnostic>,
    }

    impl Finder<'_, '_> {
        fn compare(&mut self, selection: &Selection, versions: &[usize]) {
            for conflict in markdown::find(versions.iter().map(|it| &self.documents[*it])) {
                let (first, second) = (conflict.first(), conflict.second());
                let sides = [first, second].map(|side| {
                    (
                        &self.review.versions[versions[side.document()]],
                        side.range(),
                    )
                });
                let origins = sides.clone().map(|(version, span)| version.origin(&span));
                let mut pair = origins.map(|it| (it.rule, it.span.start));
                // Two modes may include the same files in either order.
                pair.sort_unstable();
                let is_allowed = sides
                    .iter()
                    .any(|(version, span)| version.allows(&CONFLICT, span));
                // Two versions of one line are one rule.
                let are_rivals = pair[0] == pair[1] && first.document() != second.document();
                if are_rivals || is_allowed || self.reported.contains(&pair) {
                    continue;
                }
                let Some(inputs) =
                    PossibleText::together(&mut self.explorer, selection, sides.clone())
                else {
                    continue;
                };
                self.reported.insert(pair);
                let [earlier, later] = sides.map(|(version, span)| version.place(&span));
                let (other, inputs) = (earlier.location(), inputs.clause());
                let message = format!("this conflicts with {other}{inputs}: {}", conflict.reason());
                let problem = CONFLICT.at(later, message);
                self.found
                    .push(problem.with_related(earlier, "the other rule"));
            }
        }
    }
}
