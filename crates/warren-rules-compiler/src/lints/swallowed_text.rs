//! Rules that stand where front matter is expected, and are dropped with it.

use super::front_matter_signs::{is_like_fence, is_usual_key};
use super::{Check, Class, Family, Lint, rule};
use crate::diagnostic::Diagnostic;
use crate::discover::Reason;
use crate::parse::Rule;
use crate::parse::front_matter::split_key;

pub(super) static FAMILY: Family = Family {
    lints: &[&SWALLOWED_TEXT],
    checks: &[Check::Rule(check)],
};

static SWALLOWED_TEXT: Lint = Lint {
    name: "swallowed-text",
    class: Class::Error,
    finds: "Front matter holds sentences, headings or list items that belong to no key. It was not closed, \
            or closed wrongly, and so runs on to a later `---`; or it is text between two `---` lines.",
    why: "all between the first two `---` lines is front matter, which the model never sees",
    help: "put a line of exactly `---` after the last key; if there is no key, remove the first `---`",
    wrong: &[rule(
        "---\ndescription: Refunds\n\n1. Promise no refund.\n\n---\n\n1. Be brief.\n",
    )],
    right: &[rule(
        "---\ndescription: Refunds\n---\n\n1. Promise no refund.\n\n---\n\n1. Be brief.\n",
    )],
};

const LINES_SHOWN: usize = 5;
const CHARACTERS_SHOWN: usize = 70;

fn check(rule: &Rule, found: &mut Vec<Diagnostic>) {
    let document = &*rule.document;
    let front_matter = &rule.front_matter;
    let Some(first) = first_text(front_matter.lines(document)) else {
        return;
    };
    // A file that is left out on purpose loses nothing, but a switch among its rules is no switch.
    let is_switch_swallowed = rule.left_out == Some(Reason::Disabled)
        && (front_matter.entry("enabled")).is_some_and(|it| it.start > first);
    if rule.item.is_some() || (rule.outline.is_none() && !is_switch_swallowed) {
        return;
    }
    let is_dropped = |&(start, line): &(usize, &str)| start >= first && !is_like_fence(line);
    let dropped = Vec::from_iter(front_matter.lines(document).filter(is_dropped));
    let Some(&(start, line)) = dropped.first() else {
        return;
    };

    let message = match dropped.len() {
        1 => "this line is dropped as front matter".to_owned(),
        all => format!("{all} lines of text from here on are dropped as front matter"),
    };
    let closing = rule.place(document.line_span(front_matter.body - 1));
    let mut problem = SWALLOWED_TEXT.at(rule.place(start..start + line.len()), message);
    problem = problem.with_related(closing, "the front matter ends only here");
    if first < start {
        let number = document.line(first);
        problem = problem.with_help(format!("make line {number} exactly `---`"));
    }
    problem = problem.and_help("the model does not get:");
    for &(start, line) in dropped.iter().take(LINES_SHOWN) {
        let mut shown: String = line.chars().take(CHARACTERS_SHOWN).collect();
        shown += if shown.len() < line.len() { "…" } else { "" };
        if document.has_secret_near(&(start..start)) {
            shown = "(a line with a key)".to_owned();
        }
        problem = problem.and_help(&format!("    {shown}"));
    }
    if dropped.len() > LINES_SHOWN {
        problem = problem.and_help(&format!("    and {} more", dropped.len() - LINES_SHOWN));
    }
    found.push(problem);
}

/// Where the first line starts that is no YAML, or the heading above that line.
fn first_text<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Option<usize> {
    let (mut takes_items, mut awaited, mut heading) = (false, None, None);
    let (mut next, mut has_keys) = (0, false);
    // Of the last key's value: it ended on the key's line; its list is at the margin; it is indented.
    let (mut is_value_whole, mut has_items, mut is_indented) = (false, false, false);
    // The first line that only a quote or a bracket, not yet closed, makes part of a value.
    let mut enclosed = None;
    for (start, line) in lines {
        let follows_gap = has_keys && start > next;
        next = start + line.len() + 1;
        if let Some(closer) = awaited.filter(|_| !follows_gap) {
            awaited = (!line.contains(closer)).then_some(closer);
            let is_text = split_key(line).is_none() && is_sentence(line) && !line.starts_with(' ');
            enclosed = awaited.and(enclosed.or(is_text.then_some(start)));
            continue;
        }
        if enclosed.is_some() {
            break;
        }
        awaited = None;
        let is_yaml = match (line.as_bytes(), split_key(line)) {
            ([b'#', ..], _) => {
                let is_heading = line.starts_with("## ") || (follows_gap && line.contains("# "));
                heading = heading.or((is_heading && !line.contains(':')).then_some(start));
                continue;
            }
            _ if is_like_fence(line) => line.starts_with("  "),
            ([b'-'] | [b'-', b' ', ..], _) => {
                has_items = true;
                let stands_apart = follows_gap || is_indented || heading.is_some();
                takes_items && !(stands_apart && is_sentence(&line[1..]))
            }
            ([b' ' | b'\t', ..], _) => {
                is_indented |= !has_items;
                !(follows_gap && is_value_whole && is_sentence(line))
            }
            // The ends of lists, and a template's tags.
            ([b']' | b'{' | b'}', ..], _) => true,
            ([b'[', ..], _) => takes_items,
            (_, Some((key, value))) => {
                (has_keys, has_items, is_indented) = (true, false, false);
                takes_items = value.is_empty() || value.starts_with(['#', '&', '!']);
                awaited = closer_of(value);
                is_value_whole =
                    !takes_items && awaited.is_none() && !value.starts_with(['|', '>']);
                !is_instruction(key, value)
            }
            _ => line.starts_with(char::is_whitespace),
        };
        if !is_yaml {
            return heading.or(Some(start));
        }
        heading = None;
    }
    enclosed.or(heading.filter(|_| !has_keys))
}

/// What ends a value that goes on in later lines, which people do not always indent.
fn closer_of(value: &str) -> Option<char> {
    let closer = match value.chars().next()? {
        '[' => ']',
        '{' => '}',
        quote @ ('"' | '\'') => quote,
        _ => return None,
    };
    (!value[1..].contains(closer)).then_some(closer)
}

/// Whether this is a rule such as `Important: ask first.`, which only looks like a key.
fn is_instruction(key: &str, value: &str) -> bool {
    const SIGNALS: [&str; 9] = [
        "important",
        "critical",
        "warning",
        "caution",
        "attention",
        "remember",
        "never",
        "always",
        "rule",
    ];
    let first_word = key.split(' ').next().unwrap_or(key);
    let is_signal = SIGNALS.iter().any(|it| it.eq_ignore_ascii_case(first_word));
    let is_value_plain = !value.starts_with(['"', '\'', '[']);
    if is_signal {
        is_value_plain && value.split(' ').count() > 1
    } else {
        let is_label = key.starts_with(|c: char| c.is_uppercase());
        let is_clause = value.starts_with(char::is_lowercase) && value.split(' ').count() > 2;
        is_label && is_value_plain && (is_clause || is_sentence(value)) && !is_usual_key(key)
    }
}

fn is_sentence(text: &str) -> bool {
    let words = text.split_whitespace().count();
    words >= 5 || (words >= 2 && text.ends_with(['.', '!'])) || text.ends_with('。')
}
