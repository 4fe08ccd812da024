//! How a file groups and numbers its rules.

use std::sync::LazyLock;

use regex::Regex;
use warren_rules_compiler::lints::{Class, Lint, rule};
use warren_rules_compiler::{Diagnostic, RootKind};
use warren_rules_text::markdown::{List, Prose, Statement};

use super::subject::{Review, ReviewedText, pattern};

pub(super) static UNGROUPED_RULES: Lint = Lint {
    name: "ungrouped-rules",
    class: Class::Advice,
    finds: "A file has 20 or more list items and paragraphs, and neither a heading nor a tag groups them.",
    why: "a heading tells the model, and the next author, when the rules under it apply",
    help: "group the rules under `##` headings, or split the file",
    wrong: &[rule(
        "1. Ask for the order number.\n2. Confirm the address.\n3. Name the carrier.\n\
         4. Give the tracking link.\n5. Give the expected day.\n6. Ask what arrived.\n\
         7. Ask for a photo.\n8. Offer a replacement.\n9. Send a return label.\n\
         10. Say when the refund comes.\n11. Quote prices with tax.\n12. Name the currency.\n\
         13. Explain each fee.\n14. Attach the invoice.\n15. Never ask for a PIN.\n\
         16. Verify the email address.\n17. Send a reset link.\n18. Lock a stolen account.\n\
         19. Log each change.\n20. Confirm before you delete.\n",
    )],
    right: &[rule(
        "## Delivery\n1. Ask for the order number.\n2. Confirm the address.\n\n\
         ## Returns\n1. Ask what arrived.\n2. Ask for a photo.\n",
    )],
};

pub(super) static UNNUMBERED_LIST: Lint = Lint {
    name: "unnumbered-list",
    class: Class::Advice,
    finds: "Bullets hold steps or priorities, or a file is one list of three or more bulleted rules.",
    why: "numbers show the order, and let the model and its reviewers refer to one rule",
    help: "number the items",
    wrong: &[rule(
        "- First, ask for the order number.\n- Then look the order up.\n- Finally, say what happens next.\n",
    )],
    right: &[rule(
        "1. Ask for the order number.\n2. Look the order up.\n3. Say what happens next.\n",
    )],
};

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

pub(super) fn find(review: &Review, found: &mut Vec<Diagnostic>) {
    // A YAML directive is itself one numbered item.
    if review.bundle.kind == RootKind::DirectiveList {
        return;
    }
    for file in review.files() {
        found.extend(ungrouped(file));
        found.extend(unnumbered(file));
    }
}

fn ungrouped(file: &ReviewedText) -> Option<Diagnostic> {
    let statements = Vec::from_iter(file.prose.statements.iter().filter(|item| !item.is_quoted));
    // A list under each of several labels is grouped too, if not by headings.
    let labelled = |list: &&List| lead_in(&file.prose, list).is_some();
    let is_grouped = has_sections(&file.prose)
        || CLOSING_TAG.is_match(file.text())
        || file.prose.lists.iter().filter(labelled).count() > 1
        || statements
            .iter()
            .filter(|item| item.depth == 1 && item.is_lead_in)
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
    headings(prose) > 1 || prose.sections.iter().any(|section| section.level > Some(1))
}

fn headings(prose: &Prose) -> usize {
    prose
        .sections
        .iter()
        .filter(|section| section.level.is_some())
        .count()
}

fn lead_in<'a>(prose: &'a Prose, list: &List) -> Option<&'a Statement> {
    let before = &prose.statements[list.start.checked_sub(1)?];
    let first = prose.statements.get(list.start)?;
    (before.depth == 0 && !before.is_quoted && before.section == first.section).then_some(before)
}

fn unnumbered(file: &ReviewedText) -> impl Iterator<Item = Diagnostic> {
    let prose = &file.prose;
    let bulleted = prose
        .lists
        .iter()
        .filter(|list| !list.is_numbered && list.items.len() >= FEWEST_ITEMS);
    bulleted.filter_map(|list| {
        let items = || list.items.iter().map(|&index| &prose.statements[index]);
        let matching =
            |pattern: &Regex| items().filter(|item| pattern.is_match(&item.text)).count();
        let first = items().next()?;
        let heading = first.section.map(|section| &prose.sections[section].title);
        let introduction = lead_in(prose, list)
            .map(|lead_in| &lead_in.text)
            .or(heading);

        let is_checklist = first.text.starts_with("[ ]");
        let message = if is_checklist {
            return None;
        } else if matching(&STEP) > 1 || introduction.is_some_and(|text| ORDERED.is_match(text)) {
            "these bullets are in an order that matters"
        } else if prose.lists.len() == 1
            && headings(prose) < 2
            && matching(&RULE) * 2 > list.items.len()
        {
            "these rules have bullets, where numbers would do"
        } else {
            return None;
        };
        file.hint(&UNNUMBERED_LIST, &first.span, message)
    })
}
