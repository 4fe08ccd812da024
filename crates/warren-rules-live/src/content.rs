//! What the text of a user directive may be.

use std::borrow::Cow;

use warren_rules_text::characters::{find_hidden, is_blank};
use warren_rules_text::{find_tags, normalize, secrets};

use crate::error::{Error, ErrorKind, Result};

const MAX_BYTES: usize = 4 * 1024;

/// `<`, and its full-width and small forms, which a model takes for the same.
const TAG_OPENERS: [char; 3] = ['<', '\u{FF1C}', '\u{FE64}'];

/// Gives the one form in which `text` is stored and compared.
pub(crate) fn clean(text: &str) -> Result<String> {
    // Only LF is followed by the list's indentation, so every other line break becomes one.
    let text = normalize(&text.replace(['\u{2028}', '\u{2029}'], "\n"));
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    if text.len() > MAX_BYTES {
        let size = text.len();
        let cause = format!("the directive is {size} bytes, over the limit of {MAX_BYTES} (4 KiB)");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    if let Some((offset, hidden)) = find_hidden(text) {
        let line = text[..offset].matches('\n').count() + 1;
        let cause = format!(
            "the directive has hidden text on line {line}: remove U+{:04X}, \
             which a model reads and a person cannot see",
            u32::from(hidden)
        );
        return Err(Error::new(ErrorKind::HiddenText, cause));
    }
    if text.chars().all(|c| c.is_whitespace() || is_blank(c)) {
        let cause = "the directive is empty: it has no visible text";
        return Err(Error::new(ErrorKind::Empty, cause));
    }
    Ok(text.to_owned())
}

/// Only for new wording. An import or a restore brings back what was stored, and must not lose it.
pub(crate) fn refuse_secret(text: &str) -> Result<()> {
    let Some(secret) = secrets::find(text).into_iter().next() else {
        return Ok(());
    };
    let line = text[..secret.span.start].matches('\n').count() + 1;
    let what = if secret.is_private_key {
        "a private key"
    } else {
        "an API key"
    };
    let cause = format!(
        "the directive seems to have {what} on line {line}: remove it, \
         since a directive is sent to the model with every request"
    );
    Err(Error::new(ErrorKind::Secret, cause))
}

pub(crate) fn refuse_tag(text: &str, tag: &str) -> Result<()> {
    if has_tag(text, tag) {
        let cause = format!(
            "the directive has the tag <{tag}> or </{tag}>, which wraps the block: \
             write it without angle brackets"
        );
        return Err(Error::new(ErrorKind::WrapperTag, cause));
    }
    Ok(())
}

/// Stored text can still have the tag, if it was added while the config named another.
pub(crate) fn escape_tag<'a>(text: &'a str, tag: &str) -> Cow<'a, str> {
    if has_tag(text, tag) {
        text.replace(TAG_OPENERS, "&lt;").into()
    } else {
        text.into()
    }
}

/// Looks for the tag as a model would read it: across lines, and through disguises.
fn has_tag(text: &str, tag: &str) -> bool {
    if tag.is_empty() || !TAG_OPENERS.iter().any(|&opener| text.contains(opener)) {
        return false;
    }
    let visible = text.chars().filter(|&c| !is_blank(c));
    // The next directive could supply the `>` that this one leaves out.
    let line: String = visible.map(plain_form).chain(['>']).collect();
    find_tags(&line, tag).next().is_some()
}

fn plain_form(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    match c {
        '\u{FE64}' => '<',
        '\u{FE65}' => '>',
        '\u{2044}' | '\u{2215}' => '/',
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET).unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
