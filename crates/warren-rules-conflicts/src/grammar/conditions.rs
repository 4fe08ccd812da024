//! Finds the condition under which a command applies.

use super::head::Head;
use super::parts::parts;
use super::{Role, Verb, opens_clause};
use crate::text::{Kind, Token};
use crate::vocabulary::{nouns, words};

/// A key that is equal for the same condition, and empty for "when you answer".
pub(crate) fn condition(tokens: &[Token]) -> String {
    let (length, kind) = words::CONDITIONS.starting(tokens).unwrap_or((0, "when"));
    let telling = |token: &&Token| {
        token.is_content()
            && !nouns::WHOLE.has(token)
            && !nouns::GENRES.has(token)
            && token.word() != "possible"
    };
    let stems: Vec<_> = tokens[length..]
        .iter()
        .filter(telling)
        .map(|token| token.stem.as_str())
        .collect();
    if stems.is_empty() && kind == "when" {
        String::new()
    } else {
        format!("{kind} {};", stems.join(" "))
    }
}

/// Takes off "When asked," or "In the title,".
pub(super) fn opening(mut tokens: &[Token]) -> (&[Token], &[Token]) {
    while tokens
        .first()
        .is_some_and(|first| matches!(first.word(), "but" | "and" | "however" | "also" | ","))
    {
        tokens = &tokens[1..];
    }
    let conditional = words::CONDITIONS.starting(tokens).is_some();
    if tokens.first().is_some_and(|first| first.word() == "using") {
        return (&[], tokens);
    }
    if !conditional && words::LINKS.starting(tokens).is_none()
        || words::PREAMBLES
            .starting(tokens)
            .is_some_and(|(length, _)| length > 1)
    {
        return (&[], tokens);
    }
    let is_break = |at: usize| matches!(tokens[at - 1].word(), "," | ":" | "—" | "then");
    let command = |at: usize| is_break(at) && opens_clause(&tokens[at..]);
    let bare = |at: usize| matches!(tokens[at].word(), "always" | "never" | "use" | "please");
    let places = 1..tokens.len();
    let end = places
        .clone()
        .find(|&at| command(at))
        .or(places.clone().find(|&at| is_break(at) || bare(at)));
    tokens.split_at(end.unwrap_or(if conditional { tokens.len() } else { 0 }))
}

pub(super) fn condition_start(body: &[Token], head: &Head) -> Option<usize> {
    let at = (0..body.len()).find(|&at| {
        !body[at].hyphenated
            && body[at].amount().is_none()
// "Say when to stop" has no condition.
&& body.get(at + 1).is_none_or(|next| next.word() != "to") && words::CONDITIONS.starting(&body[at..]).is_some()
    })?;
    // In "describe life during the war" and "so it holds when quoted", nothing is conditional.
    let plain = matches!(
        body[at].word(),
        "if" | "when" | "whenever" | "unless" | "only if" | "only when" | "except" | "other than"
    );
    let narrative =
        head.verb.talks() && !head.negated || at > 0 && nouns::GENRES.has(&body[at - 1]);
    let elaborates = parts(&body[..at], Role::Object)
        .last()
        .is_some_and(|part| part.remark || part.role == Role::Reason);
    // 'Say "bold" when describing the plan' tells where the word goes, not whether.
    let places_wording = !head.negated
        && body[..at].iter().any(|token| token.kind == Kind::Quote)
        && body.iter().all(|token| token.amount().is_none())
        && body
            .get(at + 1)
            .is_some_and(|next| next.is_gerund() && Verb::of(next).talks());
    (!places_wording && (plain || !narrative && !elaborates)).then_some(at)
}
