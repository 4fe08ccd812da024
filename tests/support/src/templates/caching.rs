//! Places cache boundaries, and keeps volatile inputs after the last one.

use fastrand::Rng;
use serde_json::Value;

use super::Sample;
use super::source::{Generator, Token};

/// The shared file that has one boundary. Only the top level of a file includes it.
pub(super) const CUT: &str = "cut.md";

/// What `volatile` names in a sample that has the setting.
pub(super) const VOLATILE: [&str; 4] = ["b", "note", "dirs", "issue.title"];

/// Functions for a program that checks what `render_parts` gives.
pub const CHECK_PARTS: &str = r#"
/// The parts are the text in order, and only whitespace is left out.
fn assert_parts_make(text: &str, parts: &[warren_rules::Part]) {
    let mut rest = text;
    for part in parts {
        assert!(!part.text.trim().is_empty(), "{parts:?}");
        let (left_out, after) = rest.split_once(&*part.text).expect(text);
        assert!(left_out.trim().is_empty(), "{text:?} {parts:?}");
        rest = after;
    }
    assert!(rest.trim().is_empty(), "{text:?} {parts:?}");
    assert!(parts.iter().rev().skip(1).all(|part| part.is_stable), "{parts:?}");
}

/// The stable parts are equal. Gives 1 if there are some and the rest differs, and otherwise 0.
fn compare(one: &[warren_rules::Part], other: &[warren_rules::Part]) -> usize {
    let stable = |parts: &[warren_rules::Part]| {
        Vec::from_iter(parts.iter().filter(|part| part.is_stable).map(|part| part.text.clone()))
    };
    assert_eq!(stable(one), stable(other));
    usize::from(!stable(one).is_empty() && one != other)
}
"#;

/// Where a file stands in relation to its block's last boundary.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    /// No input is volatile, so it does not matter.
    Anywhere,
    Before,
    /// The file has that boundary.
    Around,
    After,
}

impl Position {
    /// Of a file that is the block's `index`th, if the `last`th has the last boundary.
    pub(super) fn of(index: usize, last: Option<usize>) -> Self {
        match last {
            None => Self::Anywhere,
            Some(last) if index < last => Self::Before,
            Some(last) if index == last => Self::Around,
            Some(_) => Self::After,
        }
    }
}

impl Generator<'_> {
    /// A boundary of this file's own, or the include of one.
    pub(super) fn boundary(&mut self) {
        if self.scope.may_include && self.random.u8(..3) == 0 {
            self.statement(&format!("include '{CUT}'"));
        } else {
            self.statement("cache_boundary");
        }
    }

    /// The first expression from `write` that may stand here.
    pub(super) fn readable(&mut self, write: impl Fn(&mut Self) -> String) -> String {
        loop {
            let expression = write(self);
            if self.may_read(&expression) {
                return expression;
            }
        }
    }

    pub(super) fn may_read(&self, expression: &str) -> bool {
        let is_volatile = |word: &str| {
            let is_named = |path: &&str| path.rsplit('.').next() == Some(word);
            VOLATILE.iter().any(is_named) && !self.scope.parameters.contains(&word)
        };
        let mut words = expression.split(|c: char| !c.is_alphanumeric());
        !self.is_stable || !words.any(is_volatile)
    }
}

fn is_boundary(token: &Token) -> bool {
    token.text().contains("cache_boundary") || token.text().contains(CUT)
}

impl Sample {
    /// The inputs that its settings call volatile.
    pub fn volatile(&self) -> &'static [&'static str] {
        if self.last_boundary.is_some() {
            &VOLATILE
        } else {
            &[]
        }
    }

    /// How many boundaries the block of `mode` has.
    pub fn boundaries(&self, mode: &str) -> usize {
        let tokens = self.files_of(mode).flat_map(|file| &file.tokens);
        tokens.filter(|token| is_boundary(token)).count()
    }

    /// The same, with `tags` right before one of its boundaries, or at the start of a file that
    /// has one.
    pub fn with_tags_before_the_last_boundary(&self, tags: &str, random: &mut Rng) -> Self {
        let mut places = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            // It may be that nothing includes a shared file.
            if file.path.starts_with("__shared__") {
                continue;
            }
            for (position, token) in file.tokens.iter().enumerate() {
                if is_boundary(token) {
                    places.extend([(index, 0), (index, position)]);
                }
            }
        }
        let (index, position) = random.choice(places).expect("it has a boundary");
        let mut edited = self.clone();
        let tokens = &mut edited.files[index].tokens;
        tokens.insert(position, Token::Loud(tags.to_owned()));
        edited
    }

    /// `values`, with other random values for the inputs at `paths`.
    pub fn varied(&self, values: &Value, paths: &[&str], random: &mut Rng) -> Value {
        let others = self.values(random);
        let mut varied = values.clone();
        for path in paths {
            let pointer = format!("/{}", path.replace('.', "/"));
            let other = others.pointer(&pointer).expect("it is an input");
            *varied.pointer_mut(&pointer).expect("it is an input") = other.clone();
        }
        varied
    }
}
