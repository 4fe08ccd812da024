//! The `conflict` lint, over each assembled block.

use std::collections::HashSet;

use rayon::prelude::*;
use warren_rules_compiler::lints::review::CONFLICT;
use warren_rules_compiler::{Bundle, Diagnostic, Levels, Rule};
use warren_rules_conflicts::markdown::{self, Document};

use crate::rule_text;

/// Each conflict once, however many blocks hold it.
pub(super) fn find(bundle: &Bundle, levels: &Levels) -> Vec<Diagnostic> {
    if levels.of(&CONFLICT).is_none() {
        return Vec::new();
    }
    let read = |rule: &Rule| {
        let takes_part = !rule.allowed.contains(&&CONFLICT);
        takes_part.then(|| Document::new(&rule_text::kept(rule)))
    };
    let documents: Vec<Option<Document>> = bundle.rules.par_iter().map(read).collect();

    let blocks = bundle.modes.iter().map(|mode| &mode.block);
    let (mut compared, mut reported) = (HashSet::new(), HashSet::new());
    let mut found = Vec::new();
    for block in [&bundle.global].into_iter().chain(blocks) {
        let own: Vec<usize> = block.own_sources.iter().map(|it| it.rule).collect();
        if !compared.insert(own) {
            continue;
        }
        let (rules, documents): (Vec<usize>, Vec<&Document>) = block
            .sources()
            .filter_map(|source| Some((source.rule, documents[source.rule].as_ref()?)))
            .unzip();
        for conflict in markdown::find(documents) {
            let sides = [conflict.first(), conflict.second()];
            // Two modes may include the same files in either order.
            let mut pair = sides.map(|side| (rules[side.document()], side.range().start));
            pair.sort_unstable();
            if !reported.insert(pair) {
                continue;
            }
            let [earlier, later] = sides
                .map(|side| rule_text::place(&bundle.rules[rules[side.document()]], side.range()));
            let other = rule_text::location(&earlier);
            let message = format!("this conflicts with {other}: {}", conflict.reason());
            let problem = CONFLICT.at(later, message);
            found.push(problem.with_related(earlier, "the other rule"));
        }
    }
    found
}
