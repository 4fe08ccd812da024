//! Whether two passages can stand in one block.

use std::cmp::Ordering;
use std::ops::Range;

use warren_rules_compiler::template::{Expr, Node, Opener, Operator, Read, Usage};
use warren_rules_compiler::{
    Bundle, Decision, Draft, Example, Explorer, Goal, InputSearch, Selection, Value,
};

use super::possible_text::PossibleText;

/// Some bytes of a text.
type Passage<'t, 'a> = (&'t PossibleText<'a>, Range<usize>);

/// Inputs for which `selection` holds both passages, or `None` if there are none.
pub(crate) fn inputs_for_both<'a>(
    explorer: &mut Explorer<'a>,
    selection: &Selection,
    passages: [Passage<'_, 'a>; 2],
) -> Option<Example> {
    let mut search = explorer.search_in(selection);
    if !can_meet(&mut search, &passages) {
        return None;
    }
    Some(search.inputs())
}

/// The text of each passage's rule, for one set of inputs for which `selection` holds both.
/// Passages of one rule give one text.
pub(super) fn texts_for_both<'a>(
    explorer: &mut Explorer<'a>,
    selection: &Selection,
    passages: &[Passage<'_, 'a>; 2],
) -> Option<Vec<PossibleText<'a>>> {
    let mut search = explorer.search_in(selection);
    if !can_meet(&mut search, passages) {
        return None;
    }
    // Elsewhere too, the inputs take the arms that the passages' drafts took, where they can.
    for draft in passages.iter().filter_map(|(text, _)| text.draft.as_ref()) {
        for decision in &draft.decisions {
            let mut goal = Goal::default();
            goal.require_arm(decision, false);
            search.may_meet(&goal);
        }
    }
    let mut texts = vec![passages[0].0, passages[1].0];
    texts.dedup_by_key(|text| text.rule);

    // Two files may speak of two items of one list, though each loop runs only once.
    let mut forced = Vec::new();
    if texts.iter().filter(|text| text.draft.is_some()).count() > 1 {
        for (text, span) in passages {
            if let Some(draft) = &text.draft {
                forced.extend(deciding(text.bundle, draft, span));
            }
        }
    }
    let redrafted = texts.into_iter().map(|text| PossibleText {
        draft: text
            .draft
            .as_ref()
            .map(|_| search.draft(text.rule, &forced)),
        ..*text
    });
    Some(redrafted.collect())
}

/// What must hold for a passage of a template to read as it does.
struct Conditions<'t, 'a> {
    decisions: Vec<&'t Decision<'a>>,
    /// That each value which is printed in it is what it was.
    printed: Vec<Expr>,
}

impl<'t, 'a> Conditions<'t, 'a> {
    /// `None` for plain text, which is always sent.
    fn of((text, span): &Passage<'t, 'a>) -> Option<Self> {
        let draft = text.draft.as_ref()?;
        let mut printed = Vec::new();
        for (value, shown) in draft.values_within(span) {
            // With an escape in it, the text may differ from the value.
            if !shown.contains('&') {
                let operands = vec![value.clone(), Expr::Known(shown.into())];
                printed.push(Expr::Apply(Operator::Equal, operands));
            }
        }
        let decisions = deciding(text.bundle, draft, span);
        Some(Self { decisions, printed })
    }

    /// The lists of the loops that it stands in.
    fn lists(&self) -> impl Iterator<Item = &'a Read> {
        self.decisions
            .iter()
            .filter_map(|decision| match &decision.arms[decision.taken].body[..] {
                [Node::Loop(each)] => Some(&each.list),
                _ => None,
            })
    }
}

/// Whether the block can hold both passages. `search` keeps the inputs that do it.
fn can_meet<'a>(search: &mut InputSearch<'_, 'a>, passages: &[Passage<'_, 'a>; 2]) -> bool {
    let conditions = Vec::from_iter(passages.iter().filter_map(Conditions::of));
    if search.may_meet(&goal_of(&conditions, false)) {
        return true;
    }
    // Where both are in loops, they may also be about two items.
    let has_two_items = common_list(&conditions).map(has_several_items);
    let mut goal = goal_of(&conditions, true);
    if let Some(condition) = &has_two_items {
        goal.require(condition, false);
    }
    search.may_meet(&goal)
}

fn goal_of<'c>(conditions: &'c [Conditions], is_of_two_items: bool) -> Goal<'c> {
    let is_of_other_items = |position: usize| is_of_two_items && position > 0;
    let mut goal = Goal::default();
    for (position, passage) in conditions.iter().enumerate() {
        for decision in &passage.decisions {
            goal.require_arm(decision, is_of_other_items(position));
        }
    }
    for (position, passage) in conditions.iter().enumerate() {
        for equality in &passage.printed {
            goal.require(equality, is_of_other_items(position));
        }
    }
    goal
}

fn common_list<'a>(conditions: &[Conditions<'_, 'a>]) -> Option<&'a Read> {
    let [first, second] = conditions else {
        return None;
    };
    first
        .lists()
        .find(|list| second.lists().any(|other| other == *list))
}

fn has_several_items(list: &Read) -> Expr {
    let length = Expr::Read(Read {
        usage: Usage::Length,
        ..list.clone()
    });
    let one = Expr::Known(Value::Integer(1));
    Expr::Apply(Operator::Order(Ordering::Greater), vec![length, one])
}

/// The decisions without which `span` would not read as it does.
fn deciding<'d, 'a>(
    bundle: &Bundle,
    draft: &'d Draft<'a>,
    span: &Range<usize>,
) -> Vec<&'d Decision<'a>> {
    let decisions = &draft.decisions;
    let mut found = Vec::new();
    let mut around = draft.decision_at(span.start);
    while let Some(index) = around {
        found.push(&decisions[index]);
        around = decisions[index].parent;
    }
    let first = decisions.partition_point(|decision| decision.range.start < span.start);
    for decision in &decisions[first..] {
        if decision.range.start > span.end {
            break;
        }
        let matters = if decision.range.is_empty() {
            // Whole lines that are left out next to a sentence do not change it, but words in it do.
            let arm = &decision.arms[0];
            arm.opener != Opener::When && !ends_line(bundle, &arm.body)
        } else {
            decision.range.start < span.end
        };
        if matters {
            found.push(decision);
        }
    }
    found
}

fn ends_line(bundle: &Bundle, nodes: &[Node]) -> bool {
    match nodes.last() {
        Some(Node::Text(origin)) => bundle.text(origin).ends_with('\n'),
        Some(Node::Loop(each)) => ends_line(bundle, &each.body),
        Some(Node::Include(include)) => ends_line(bundle, &include.body),
        Some(Node::Branch(arms)) => ends_line(bundle, &arms[0].body),
        _ => false,
    }
}
