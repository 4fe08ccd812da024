//! `ungrouped-rules` and `unnumbered-list`

use std::sync::LazyLock;

use regex::Regex;
use warren_rules_compiler::Diagnostic;
use warren_rules_compiler::lints::review::{UNGROUPED_RULES, UNNUMBERED_LIST};

use super::prose::{List, Prose, Statement};
use super::{File, pattern};

const MANY_STATEMENTS: usize = 20;
const FEWEST_ITEMS: usize = 3;

static CLOSING_TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\s*</[\w-]+>$"));
/// A lead-in that announces an order.
static ORDERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) \b (
            (these|following) \s steps | ^steps | step.by.step
          | in \s (this|that|the \s following|priority) \s order
          | order \s of \s (priority|preference|precedence|importance)
          | in \s order \W* $
        ) [^.]* \.? $",
    )
});
static STEP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^((first|second|third|next)(ly)?,|(then|finally|lastly|after that|afterwards|step \d+)\b)",
    )
});
/// A command or a whole sentence, as opposed to the name of a thing.
static RULE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^ ( always | never | do | don't | avoid | use | prefer | keep | only | if | when
          | you \s (must|should) | ask | answer | reply | respond | cite | give | say | state | write
          | include | check | confirm | explain | name | be | make | ensure | follow | provide ) \b | \.$",
    )
});

pub(super) fn ungrouped(file: &File) -> Option<Diagnostic> {
    let statements = &file.prose.statements;
    // A list under each of several labels is grouped too, if not by headings.
    let labelled = |list: &&List| lead_in(&file.prose, list).is_some();
    let is_grouped = has_sections(&file.prose)
        || CLOSING_TAG.is_match(&file.text)
        || file.prose.lists.iter().filter(labelled).count() > 1
        || statements
            .iter()
            .filter(|it| it.depth == 1 && it.is_lead_in)
            .count()
            > 1;
    if statements.len() < MANY_STATEMENTS || is_grouped {
        return None;
    }
    let message = format!(
        "{} items and paragraphs follow, with no heading among them",
        statements.len()
    );
    file.hint(&UNGROUPED_RULES, &statements[0].span, message)
}

/// Whether there is a heading, other than a title that was kept.
fn has_sections(prose: &Prose) -> bool {
    prose.headings.len() > 1 || prose.headings.iter().any(|it| it.level > 1)
}

fn lead_in<'a>(prose: &'a Prose, list: &List) -> Option<&'a Statement> {
    let (before, first) = (
        &prose.statements[list.start.checked_sub(1)?],
        prose.statements.get(list.start)?,
    );
    (before.depth == 0 && before.section == first.section).then_some(before)
}

pub(super) fn unnumbered(file: &File) -> impl Iterator<Item = Diagnostic> {
    let prose = &file.prose;
    let bulleted = prose
        .lists
        .iter()
        .filter(|it| !it.is_numbered && it.items.len() >= FEWEST_ITEMS);
    bulleted.filter_map(|list| {
        let items = || list.items.iter().map(|&index| &prose.statements[index]);
        let matching = |pattern: &Regex| items().filter(|it| pattern.is_match(&it.text)).count();
        let first = items().next()?;
        let heading = first
            .section
            .checked_sub(1)
            .map(|it| &prose.headings[it].text);
        let introduction = lead_in(prose, list).map(|it| &it.text).or(heading);

        let is_checklist = first.text.starts_with("[ ]");
        let message = if is_checklist {
            return None;
        } else if matching(&STEP) > 1 || introduction.is_some_and(|it| ORDERED.is_match(it)) {
            "these bullets are in an order that matters"
        } else if prose.lists.len() == 1
            && prose.headings.len() < 2
            && matching(&RULE) * 2 > list.items.len()
        {
            "these rules have bullets, where numbers would do"
        } else {
            return None;
        };
        file.hint(&UNNUMBERED_LIST, &first.span, message)
    })
}
