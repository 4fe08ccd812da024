//! Keeps pasted keys out of what the command prints, and out of what it sends to a judge.
//!
//! Output cuts lines short and quotes them without their neighbours, and there the detector would
//! no longer know a key. So keys are noted where text is read, and hidden by their pieces.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstream::adapter::strip_str;
use warren_rules_compiler::{Listing, Node, Tree};
use warren_rules_text::{secrets, with_lf};

/// So many bytes in a row of a key are hidden. Fewer would also be found in ordinary words.
const PIECE: usize = 12;
const HIDDEN: &str = "<hidden key>";

/// In small letters, as a message may change the case of what it quotes.
type Piece = [u8; PIECE];

/// One for the process, so that no way to the output can lack it.
static PIECES: Mutex<BTreeSet<Piece>> = Mutex::new(BTreeSet::new());

fn pieces() -> MutexGuard<'static, BTreeSet<Piece>> {
    PIECES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn pieces_of(text: &str) -> impl Iterator<Item = Piece> {
    let windows = text.as_bytes().windows(PIECE);
    windows.map(|window| std::array::from_fn(|index| window[index].to_ascii_lowercase()))
}

/// Remembers the keys in `text`.
pub(crate) fn note(text: &str) {
    let text = with_lf(text);
    for secret in secrets::find(&text) {
        // With the character before it, which may open an escape.
        let is_escaped = text[..secret.span.start].ends_with('\\');
        let key = &text[secret.span.start - usize::from(is_escaped)..secret.span.end];
        for word in key.split(|c: char| !c.is_ascii_alphanumeric() && !"+-./_\\".contains(c)) {
            let mut parts = word.split('\\');
            let first = parts.next();
            for part in first.into_iter().chain(parts.map(after_escape)) {
                // The mark of a diff's line and a sentence's full stop are not the key's.
                pieces().extend(pieces_of(part.trim_matches(['+', '-', '.'])));
            }
        }
    }
}

/// What follows a backslash, less the rest of the escape. JSON would not be valid without that.
fn after_escape(part: &str) -> &str {
    let length = if part.starts_with('u') { 5 } else { 1 };
    part.get(length..).unwrap_or_default()
}

/// `text` without its own keys, and without any piece of those that were noted. It may have colours.
pub(crate) fn hide(text: &str) -> Cow<'_, str> {
    note(&strip_str(text).to_string());
    let known = pieces();
    if known.is_empty() {
        return text.into();
    }
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (start, piece) in pieces_of(text).enumerate() {
        if !known.contains(&piece) {
            continue;
        }
        match spans.last_mut() {
            Some(last) if start <= last.end => last.end = start + PIECE,
            _ => spans.push(start..start + PIECE),
        }
    }
    let mut clean = String::new();
    let mut next = 0;
    for span in spans {
        clean.extend([&text[next..span.start], HIDDEN]);
        next = span.end;
    }
    (clean + &text[next..]).into()
}

/// A tree that notes the keys of each file that is read from it.
pub(crate) struct Noting<'a>(pub(crate) &'a dyn Tree);

impl Tree for Noting<'_> {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.resolve(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Listing> {
        self.0.list(folder)
    }

    fn node(&self, path: &Path) -> io::Result<Node> {
        self.0.node(path)
    }

    fn read(&self, file: &Path, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        let start = bytes.len();
        self.0.read(file, most, bytes)?;
        note(&String::from_utf8_lossy(&bytes[start..]));
        Ok(())
    }
}
