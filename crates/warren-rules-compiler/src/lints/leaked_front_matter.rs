//! Front matter that is not read as such, and so reaches the model.

use super::front_matter_signs::{is_like_fence, is_tools_key, is_usual_key};
use super::{Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::Diagnostic;
use crate::parse::front_matter::{flag, split_key};

pub(super) static FAMILY: Family = Family {
    lints: &[&LEAKED_FRONT_MATTER],
    checks: &[Check::File(check), Check::File(check_comments)],
};

static LEAKED_FRONT_MATTER: Lint = Lint {
    name: "leaked-front-matter",
    class: Class::Warning,
    finds: "Outside code, keys such as `enabled` or `description` stand in a block that is not read as front \
            matter: in or after a comment, after a title or other front matter, in braces, or between lines \
            that are not exactly `---`, as some formatters leave them.",
    why: "the model is sent these lines as a rule, and the keys have no effect, not even `enabled: false`",
    help: "start the file with one block of `key: value` lines, between two lines of exactly `---`",
    wrong: &[rule(
        "<!-- owner: legal -->\n---\nenabled: true\n---\n1. Give no tax advice.\n",
    )],
    right: &[rule(
        "---\nenabled: true\n---\n<!-- owner: legal -->\n1. Give no tax advice.\n",
    )],
};

const NO_SWITCH: &str = "this is not read as front matter, so `enabled` switches nothing";

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let (outline, document) = (file.outline, file.document);
    let top = outline
        .title()
        .map_or(outline.first_line, |it| it.lines.end);
    let (mut is_first, mut end) = (true, 0);
    for (start, line) in document.lines_from(outline.body) {
        if line.is_empty() {
            continue;
        }
        let is_top = start >= top && std::mem::take(&mut is_first);
        let is_opened = is_like_fence(line);
        if !(is_opened || is_top) || start < end || !file.is_prose(start + line.len() - 1) {
            continue;
        }
        let lines = document.lines_from(start).skip(usize::from(is_opened));
        let block = KeyLines::read(lines);
        let is_leak = match (is_top, is_opened) {
            (true, true) if file.front_matter.unclosed.is_some() => false,
            (true, true) => block.has_tools_key || (block.is_closed && block.has_any_key),
            // A rule may be written in JSON.
            (true, false) if line.starts_with('{') => false,
            (true, false) => block.has_switch || (block.is_closed && block.has_tools_key),
            (false, _) => block.is_closed && block.has_tools_key,
        };
        if is_leak {
            end = block.end;
            let message = if block.has_switch {
                NO_SWITCH
            } else {
                "this is not read as front matter, and reaches the model"
            };
            found.push(file.report(&LEAKED_FRONT_MATTER, start..start + line.len(), message));
        }
    }
}

/// A switch in the comments that open a file. Whole front matter in one was put there on purpose.
fn check_comments(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let lines = file.document.lines_from(file.outline.body);
    let comments = lines.take_while(|it| it.0 < file.outline.first_line && !is_like_fence(it.1));
    for (start, line) in comments {
        let inner = line.trim_start_matches("<!--").trim_end_matches("-->");
        if is_off(inner.trim()) {
            found.push(file.report(&LEAKED_FRONT_MATTER, start..start + line.len(), NO_SWITCH));
        }
    }
}

fn is_off(line: &str) -> bool {
    split_key(line).is_some_and(|(key, value)| key == "enabled" && flag(value) == Some(false))
}

/// The lines that follow an opening, for as long as they look like YAML.
#[derive(Default)]
struct KeyLines {
    has_switch: bool,
    has_tools_key: bool,
    /// A usual one, or one in small letters that touches the opening.
    has_any_key: bool,
    is_closed: bool,
    end: usize,
}

impl KeyLines {
    fn read<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Self {
        let (mut block, mut has_keys) = (Self::default(), false);
        for (index, (start, line)) in lines.enumerate().filter(|(_, it)| !it.1.is_empty()) {
            if is_like_fence(line) {
                (block.is_closed, block.end) = (true, start + 1);
                break;
            }
            // To a formatter, keys above a `---` are a heading, which it may write with `##`. An
            // editor that reflows the text puts the `---` on their line.
            let bare = line.trim_start_matches(['#', '-', '\\', ' ', '\t', '\u{FEFF}', '{']);
            let is_heading = line.starts_with("## ");
            match split_key(bare) {
                Some((key, value)) if has_keys || !line.starts_with("- ") || is_off(bare) => {
                    let is_plain = key.starts_with(char::is_lowercase);
                    let is_switch = key.eq_ignore_ascii_case("enabled")
                        && (is_plain || value.eq_ignore_ascii_case("false"));
                    has_keys = true;
                    block.has_switch |= is_switch;
                    block.has_tools_key |= is_switch || is_tools_key(key);
                    block.has_any_key |= is_plain && (index == 0 || is_usual_key(key));
                    block.is_closed = is_heading || value.ends_with(" ---");
                }
                _ if has_keys && line.starts_with([' ', '\t', '-', '*', ']']) => {}
                _ if line.starts_with("# ") || line == "{" => {}
                _ if matches!(bare, "enabled false" | "disabled") && index == 0 => {
                    (block.has_switch, block.has_tools_key) = (true, true);
                }
                _ => break,
            }
            if block.is_closed {
                break;
            }
        }
        block
    }
}
