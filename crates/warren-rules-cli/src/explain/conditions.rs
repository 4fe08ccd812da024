//! What the templates' conditions kept out of one block.

use std::collections::{BTreeSet, HashMap, HashSet};

use warren_rules_compiler::template::{Arm, Node, Opener, Origin, visit};
use warren_rules_compiler::{Bundle, Decision, Rendering};

use crate::phrases::one_line;

/// How many characters of a passage are shown.
const SHOWN: usize = 40;

pub(super) const NO_MACRO_SENT: &str = "none of its macros gives text here";

#[derive(Default)]
pub(super) struct Omissions {
    /// Why, by the index of the rule. An included file is here only if nothing of it is sent.
    pub(super) files: HashMap<usize, String>,
    /// In the order of the files.
    pub(super) passages: BTreeSet<Passage>,
    /// The rules that give some of the text.
    pub(super) sent: HashSet<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Passage {
    pub(super) rule: usize,
    pub(super) lines: [usize; 2],
    pub(super) why: String,
    pub(super) opening: String,
}

impl Omissions {
    pub(super) fn of(bundle: &Bundle, rendering: &Rendering) -> Self {
        let mut omissions = Self::default();
        let decisions = || rendering.drafts.iter().flat_map(|(_, it)| &it.decisions);
        let taken = HashSet::<usize>::from_iter(decisions().map(|it| it.arms[it.taken].id));
        // Each call of a macro has arms of its own, which share their tags.
        let tag_of = |arm: &Arm| {
            (
                arm.rule,
                arm.place.position(),
                arm.opener == Opener::Implied,
            )
        };
        let taken_arms = decisions().map(|decision| &decision.arms[decision.taken]);
        let taken_tags = HashSet::<_>::from_iter(taken_arms.map(tag_of));
        let mut in_macros = HashSet::new();
        for (rule, _) in &rendering.drafts {
            add_arms_of_macros(&bundle.templates.of(*rule).nodes, &mut in_macros);
        }
        let is_in_macro = |arm: &Arm| in_macros.contains(&arm.id);
        // A loop meets the same branch once for each item.
        let mut met = HashSet::new();
        let branches = decisions().filter(|it| it.arms[0].opener != Opener::Inline);
        for decision in branches.filter(|it| met.insert(it.arms[it.taken].id)) {
            let arms = decision.arms.iter().enumerate();
            for (position, arm) in arms.filter(|it| it.0 != decision.taken) {
                let suffix = if taken.contains(&arm.id) {
                    " for some items"
                } else if taken_tags.contains(&tag_of(arm)) && is_in_macro(arm) {
                    " in some calls"
                } else {
                    ""
                };
                omissions.add(bundle, arm, why(decision, position) + suffix);
            }
        }

        for (rule, template) in bundle.templates.with_tags() {
            each_origin(&template.nodes, true, &mut |origin| {
                if origin.rule != rule && bundle.templates.of(origin.rule).nodes.is_empty() {
                    let why = || {
                        if bundle.templates.macro_spans(origin.rule).is_empty() {
                            "only other blocks include it".to_owned()
                        } else {
                            NO_MACRO_SENT.to_owned()
                        }
                    };
                    omissions.files.entry(origin.rule).or_insert_with(why);
                }
            });
        }
        for (rule, _) in &rendering.drafts {
            let why = || "its conditions leave no text".to_owned();
            omissions.files.entry(*rule).or_insert_with(why);
        }

        let mut sent = HashSet::<usize>::from_iter(rendering.block.sources().map(|it| it.rule));
        let tops = rendering
            .block
            .sources()
            .map(|it| &bundle.templates.of(it.rule).nodes);
        for nodes in tops.chain(decisions().map(|it| &it.arms[it.taken].body)) {
            each_origin(nodes, false, &mut |origin| _ = sent.insert(origin.rule));
        }
        omissions.files.retain(|rule, _| !sent.contains(rule));
        omissions.sent = sent;
        omissions
    }

    fn add(&mut self, bundle: &Bundle, arm: &Arm, why: String) {
        let (mut lines, mut opening) = (None::<[usize; 2]>, String::new());
        each_origin(&arm.body, true, &mut |origin| {
            let text = bundle.text(origin);
            if opening.chars().count() <= SHOWN {
                opening.extend(text.chars().take(2 * SHOWN));
            }
            if origin.rule != arm.rule || arm.opener == Opener::When {
                self.files.entry(origin.rule).or_insert_with(|| why.clone());
            }
        });
        each_own_origin(&arm.body, &mut |origin| {
            let text = bundle.text(origin);
            let line = |offset: usize| {
                let place = bundle.rules[arm.rule].place_of_text(offset..offset);
                place.position().map_or(0, |(line, _)| line)
            };
            let end = origin.span.start + text.char_indices().next_back().map_or(0, |it| it.0);
            let first = lines.map_or_else(|| line(origin.span.start), |it| it[0]);
            lines = Some([first, line(end)]);
        });
        if arm.opener == Opener::When {
            self.files.insert(arm.rule, why);
        } else if !opening.trim().is_empty() {
            let mut opening = one_line(&opening);
            if let Some((end, _)) = opening.char_indices().nth(SHOWN) {
                opening.replace_range(end.., "...");
            }
            let tag = arm.place.position().map_or(0, |(line, _)| line);
            let (rule, lines) = (arm.rule, lines.unwrap_or([tag; 2]));
            self.passages.insert(Passage {
                rule,
                lines,
                why,
                opening,
            });
        }
    }
}

fn why(decision: &Decision, position: usize) -> String {
    let (arm, taken) = (&decision.arms[position], &decision.arms[decision.taken]);
    match arm.opener {
        _ if position > decision.taken => format!("`{}` is true", brief(&taken.wording)),
        Opener::For => format!("`for {}` has no items", brief(&arm.wording)),
        Opener::When => format!("`when: {}` is false", brief(&arm.wording)),
        _ => format!("`{}` is false", brief(&arm.wording)),
    }
}

/// One condition may stand in the row of each later arm, so its length is bounded.
fn brief(wording: &str) -> String {
    match wording.char_indices().nth(10 * SHOWN) {
        Some((end, _)) => one_line(&wording[..end]) + "...",
        None => one_line(wording),
    }
}

fn add_arms_of_macros(nodes: &[Node], ids: &mut HashSet<usize>) {
    visit(nodes, &mut |node| {
        if let Node::Include(call) = node
            && call.called.is_some()
        {
            visit(&call.body, &mut |inner| {
                if let Node::Branch(arms) = inner {
                    ids.extend(arms.iter().map(|arm| arm.id));
                }
            });
        }
    });
}

/// Gives `take` the text that is written among `nodes` themselves. A call stands as its tag.
fn each_own_origin(nodes: &[Node], take: &mut dyn FnMut(&Origin)) {
    for node in nodes {
        match node {
            Node::Text(origin) | Node::Constant(origin, _) | Node::Print(origin, _) => take(origin),
            Node::Loop(each) => each_own_origin(&each.body, take),
            Node::Include(call) if call.called.is_some() => take(&call.tag),
            Node::Branch(arms) => {
                for arm in arms {
                    each_own_origin(&arm.body, take);
                }
            }
            Node::Include(_) | Node::Boundary(_) => {}
        }
    }
}

fn each_origin(nodes: &[Node], enters_branches: bool, take: &mut dyn FnMut(&Origin)) {
    for node in nodes {
        match node {
            Node::Text(origin) | Node::Constant(origin, _) | Node::Print(origin, _) => take(origin),
            Node::Loop(each) => each_origin(&each.body, enters_branches, take),
            Node::Include(include) => each_origin(&include.body, enters_branches, take),
            Node::Branch(arms) if enters_branches => {
                arms.iter()
                    .for_each(|arm| each_origin(&arm.body, true, take));
            }
            Node::Branch(_) | Node::Boundary(_) => {}
        }
    }
}
