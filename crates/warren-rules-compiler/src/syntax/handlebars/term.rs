//! A Handlebars value, or a call of a built-in helper, in Jinja.

use super::scope::Scope;
use crate::limits;
use crate::syntax::tokens::token_length;

pub(super) struct Term {
    pub(super) text: String,
    pub(super) is_path: bool,
    pub(super) is_bool: bool,
    /// Whether it needs brackets to be an operand.
    is_compound: bool,
}

impl Term {
    /// All of `written` as one operand, if Jinja has the like.
    pub(super) fn read(mut written: &str, scope: &Scope) -> Option<Self> {
        Self::operand(&mut written, scope, 0).filter(|_| written.trim().is_empty())
    }

    /// The same, or as a call that has no brackets around it.
    pub(super) fn read_call(written: &str, scope: &Scope) -> Option<Self> {
        Self::read(written, scope).or_else(|| Self::read(&format!("({written})"), scope))
    }

    pub(super) fn negated(self) -> Self {
        Self::condition(format!("not {}", self.bracketed()))
    }

    fn plain(text: String) -> Self {
        Self {
            text,
            is_path: false,
            is_bool: false,
            is_compound: false,
        }
    }

    fn condition(text: String) -> Self {
        Self {
            is_bool: true,
            is_compound: true,
            ..Self::plain(text)
        }
    }

    fn bracketed(self) -> String {
        if self.is_compound {
            format!("({})", self.text)
        } else {
            self.text
        }
    }

    fn operand(rest: &mut &str, scope: &Scope, depth: usize) -> Option<Self> {
        *rest = rest.trim_start();
        if let Some(call) = rest.strip_prefix('(') {
            *rest = call;
            return Self::call(rest, scope, depth + 1);
        }
        let word = take_word(rest);
        let flag = |text: &str| Self {
            is_bool: true,
            ..Self::plain(text.to_owned())
        };
        Some(match word {
            "@index" => Self::plain("loop.index0".to_owned()),
            "@first" => flag("loop.first"),
            "@last" => flag("loop.last"),
            "true" | "false" => flag(word),
            "null" | "undefined" => return None,
            _ if word.starts_with(['"', '\'']) => {
                let is_simple =
                    word.len() > 1 && word.ends_with(&word[..1]) && !word.contains('\\');
                Self::plain(is_simple.then_some(word)?.to_owned())
            }
            _ => match (word.parse::<i64>(), word.strip_suffix(".length")) {
                (Ok(number), _) => Self::plain(number.to_string()),
                (_, Some(list)) if list != "this" => Self::plain(scope.path(list)? + " | length"),
                _ => Self {
                    is_path: true,
                    ..Self::plain(scope.path(word)?)
                },
            },
        })
    }

    /// Reads up to and with the closing bracket.
    fn call(rest: &mut &str, scope: &Scope, depth: usize) -> Option<Self> {
        *rest = rest.trim_start();
        let (helper, mut operands) = (take_word(rest), Vec::new());
        while depth < limits::LEVELS / 2 && !rest.trim_start().starts_with(')') {
            operands.push(Self::operand(rest, scope, depth)?);
        }
        *rest = rest.trim_start().strip_prefix(')')?;
        let operator = match (helper, operands.len()) {
            ("not", 1) => return operands.pop().map(Self::negated),
            ("len", 1) => {
                return Some(Self::plain(
                    operands.pop().filter(|it| it.is_path)?.text + " | length",
                ));
            }
            ("and", 2..) => " and ",
            ("or", 2..) => " or ",
            ("eq", 2) => " == ",
            ("ne", 2) => " != ",
            ("gt", 2) => " > ",
            ("gte", 2) => " >= ",
            ("lt", 2) => " < ",
            ("lte", 2) => " <= ",
            _ => return None,
        };
        let operands = Vec::from_iter(operands.into_iter().map(Self::bracketed));
        Some(Self::condition(operands.join(operator)))
    }
}

fn take_word<'s>(rest: &mut &'s str) -> &'s str {
    let length = match rest.starts_with(['"', '\'']) {
        true => token_length(rest),
        false => rest
            .find(|c: char| c.is_whitespace() || "()".contains(c))
            .unwrap_or(rest.len()),
    };
    let word;
    (word, *rest) = rest.split_at(length);
    word
}
