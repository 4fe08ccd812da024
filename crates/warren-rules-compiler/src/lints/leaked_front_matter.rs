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
    class: Class::Error,
    finds: "Outside code, keys stand in a block that is not read as front matter: in or after a comment, after \
            a licence header, a title or other front matter, in braces, or between lines that are not exactly \
            `---`, as some formatters leave them. Further down a file, only keys such as `enabled` or \
            `description` count. It is only a warning if the keys may be a rule's labels, as `Tone: formal` may.",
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
    let header = Header::read(file);
    let (mut is_first, mut end) = (true, 0);
    for (start, line) in document.lines_from(outline.body) {
        if line.is_empty() {
            continue;
        }
        let is_opened = is_like_fence(line);
        let follows_header = is_opened && start == header.end;
        let is_top = (start >= top && std::mem::take(&mut is_first)) || follows_header;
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
        let may_be_leak = follows_header
            && block.is_closed
            && block.has_short_value
            && file.front_matter.unclosed.is_none();
        if is_leak || may_be_leak {
            end = block.end;
            let message = if block.has_switch {
                NO_SWITCH
            } else {
                "this is not read as front matter, and reaches the model"
            };
            let problem = file.report(&LEAKED_FRONT_MATTER, start..start + line.len(), message);
            found.push(problem.error_only_if(is_leak || header.is_licence));
        }
    }
}

/// The comments and the licence text that open a file, in the syntax of any language.
struct Header {
    /// Where the first line after it starts.
    end: usize,
    is_licence: bool,
}

impl Header {
    const LINE_COMMENTS: [&str; 5] = ["# ", "#!", "//", ";", "-- "];
    const BLOCK_COMMENTS: [(&str, &str); 4] =
        [("<!--", "-->"), ("{#", "#}"), ("{{!", "}}"), ("/*", "*/")];
    const LICENCE_WORDS: [&str; 7] = [
        "copyright",
        "©",
        "licen",
        "spdx",
        "rights reserved",
        "permission is hereby",
        "warrant",
    ];

    fn read(file: &Markdown) -> Self {
        let mut is_licence = false;
        let mut is_in_notice = false;
        let mut awaited = None;
        for (start, line) in file.document.lines_from(file.outline.body) {
            let line = line.trim_start();
            if awaited.is_none() && is_like_fence(line) {
                return Self {
                    end: start,
                    is_licence,
                };
            }
            let lowercase = line.to_lowercase();
            let names_licence = Self::LICENCE_WORDS
                .iter()
                .any(|word| lowercase.contains(word));
            let opened = Self::BLOCK_COMMENTS
                .iter()
                .find(|(opener, _)| line.starts_with(opener));
            if let Some(closer) = awaited.or(opened.map(|(_, closer)| *closer)) {
                awaited = (!line.contains(closer)).then_some(closer);
            } else if line.is_empty() {
                is_in_notice = false;
            } else if line != "#"
                && !Self::LINE_COMMENTS
                    .iter()
                    .any(|mark| line.starts_with(mark))
            {
                // A notice in plain text starts with one of these, and may go on for paragraphs.
                let starts_notice = ["copyright", "©", "spdx-", "licensed ", "mit license"]
                    .iter()
                    .any(|word| lowercase.starts_with(word));
                is_in_notice |= starts_notice || (is_licence && names_licence);
                if !is_in_notice {
                    return Self {
                        end: start,
                        is_licence,
                    };
                }
            }
            // A title such as `# Licensing questions` is no licence.
            is_licence |= names_licence && (is_in_notice || !lowercase.starts_with("# licen"));
        }
        Self {
            end: file.text.len(),
            is_licence,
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
    /// Of any key. A sentence after a colon is more likely a rule.
    has_short_value: bool,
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
                    block.has_short_value |= value.split(' ').count() <= 3 && !value.ends_with('.');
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
