//! A system prompt from parts that are known at compile time.

use warren_rules_runtime::copy;

pub(crate) const SEPARATOR: &str = "\n\n";

/// Joins constant `&str` parts into one `&'static str` at compile time, with a blank line between
/// them. Empty parts vanish.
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
        length += separator(length, part).len() + part.len();
        parts = rest;
    }
    length
}

/// The bytes of the non-empty `parts`, with a blank line between them.
pub const fn join<const LENGTH: usize>(mut parts: &[&str]) -> [u8; LENGTH] {
    let (mut joined, mut length) = ([0; LENGTH], 0);
    while let [part, rest @ ..] = parts {
        length = copy(&mut joined, length, separator(length, part));
        length = copy(&mut joined, length, part);
        parts = rest;
    }
    joined
}

const fn separator(length_so_far: usize, next: &str) -> &'static str {
    if length_so_far == 0 || next.is_empty() {
        ""
    } else {
        SEPARATOR
    }
}
