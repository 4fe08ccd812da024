//! A system prompt from parts that are known at compile time.

use warren_rules_runtime::{copy, split_first};

pub(crate) const SEPARATOR: &str = "\n\n";

/// Joins constant `&str` parts into one `&'static str` at compile time, with a blank line between
/// them. A part that is empty or only whitespace is left out.
///
/// For parts that are known only at run time, use [`Prompt`](crate::Prompt).
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked) } }
/// const PERSONA: &str = "You write a morning briefing.";
/// const SYSTEM: &str = warren_rules::prompt!(PERSONA, rules!(".warren/rules", mode = "news"));
///
/// assert!(SYSTEM.starts_with("You write a morning briefing.\n\n<rules>\n"));
/// ```
#[macro_export]
macro_rules! prompt {
    ($($part:expr),* $(,)?) => {{
        // Checking megabytes of UTF-8 takes more steps than rustc expects of a constant.
        #[allow(long_running_const_eval)]
        let text: &'static ::core::primitive::str = const {
            $crate::__private::as_text(&const {
                $crate::__private::join::<{ $crate::__private::joined_length(&[$($part),*]) }>(&[$($part),*])
            })
        };
        text
    }};
}

/// The `LENGTH` for [`join`].
pub const fn joined_length(mut parts: &[&str]) -> usize {
    let mut length = 0;
    while let [part, rest @ ..] = parts {
        if !is_blank(part) {
            length += separator(length).len() + part.len();
        }
        parts = rest;
    }
    length
}

/// The bytes of the `parts` that are not blank, with a blank line between them.
pub const fn join<const LENGTH: usize>(mut parts: &[&str]) -> [u8; LENGTH] {
    let mut joined = [0; LENGTH];
    let mut length = 0;
    while let [part, rest @ ..] = parts {
        if !is_blank(part) {
            length = copy(&mut joined, length, separator(length));
            length = copy(&mut joined, length, part);
        }
        parts = rest;
    }
    joined
}

const fn separator(length_so_far: usize) -> &'static str {
    if length_so_far == 0 { "" } else { SEPARATOR }
}

/// Whether `part` is only whitespace, which a provider may refuse. An empty file that was saved
/// with a byte order mark is blank too.
pub(crate) const fn is_blank(mut part: &str) -> bool {
    while let Some((first, rest)) = split_first(part) {
        if !first.is_whitespace() && first != '\u{FEFF}' {
            return false;
        }
        part = rest;
    }
    true
}
