//! What a line of a template starts with, before any Markdown is read.

/// What follows the bullet or the number, if `line` starts a list item.
pub(super) fn after_item_mark(line: &str) -> Option<&str> {
    let after_number = match line.strip_prefix("{{") {
        Some(tag) => {
            let name = tag
                .trim_start_matches(['-', '+', ' '])
                .strip_prefix("loop.index")?;
            name.trim_start_matches(['0', '-', ' '])
                .strip_prefix("}}")?
        }
        None => line.trim_start_matches(|c: char| c.is_ascii_digit()),
    };
    let rest = match after_number.len() < line.len() {
        true => after_number.strip_prefix(['.', ')']),
        false => line.strip_prefix(['-', '*', '+']),
    };
    rest?.strip_prefix([' ', '\t'])
}

pub(super) fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

pub(super) fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t'])
}

/// The last line of `text`, unless it is longer than `most`, which bounds the search.
pub(super) fn last_line(text: &str, most: usize) -> Option<&str> {
    let mut backwards = text.bytes().rev().chain(*b"\n").take(most);
    Some(&text[text.len() - backwards.position(|it| it == b'\n')?..])
}
