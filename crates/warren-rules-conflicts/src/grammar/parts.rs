//! Cuts what follows the verb at its prepositions.

use crate::text::Token;
use crate::vocabulary::{Family, nouns, verbs, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Subject,
    Object,
    /// "in the title", "for dates", "as a table".
    Place,
    /// "of the war", "about dogs".
    Topic,
    /// "that are outdated", "to store settings": narrows what precedes it.
    Detail,
    /// "so that it reads well": narrows nothing.
    Reason,
    Example,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'a> {
    pub(crate) role: Role,
    /// The preposition, or "".
    pub(crate) lead: &'a str,
    pub(crate) tokens: &'a [Token],
    /// Whether the part only elaborates, as in "a table, with a row for each plan".
    pub(crate) remark: bool,
}

impl Part<'_> {
    /// The last word that carries meaning, which in English is usually the noun.
    pub(crate) fn head(&self) -> Option<&Token> {
        self.tokens.iter().rfind(|token| token.is_content())
    }

    pub(crate) fn is_indefinite(&self) -> bool {
        self.tokens
            .first()
            .is_some_and(|first| matches!(first.word(), "a" | "an"))
    }

    pub(crate) fn has(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.word() == word)
    }
}

/// The members of an enumeration.
pub(crate) fn items(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens
        .split(Token::separates_items)
        .filter(|item| !item.is_empty())
}

pub(super) fn parts(tokens: &[Token], role: Role) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut part = Part {
        role,
        lead: "",
        tokens,
        remark: false,
    };
    let (mut start, mut at) = (0, 0);
    while at < tokens.len() {
        let Some((length, role)) = link(tokens, at) else {
            at += 1;
            continue;
        };
        part.tokens = &tokens[start..at];
        parts.push(part);
        // All that hangs on a reason, an example or a detail belongs to it.
        let trailing = matches!(part.role, Role::Reason | Role::Example | Role::Detail);
        if !trailing || matches!(role, Role::Reason | Role::Example) {
            part.role = role;
        }
        part.lead = tokens[at].word();
        let after_form = part.tokens.iter().any(|token| {
            token.amount().is_some_and(|amount| amount.unit.is_some())
                || token
                    .term
                    .is_some_and(|term| matches!(term.family, Family::Element | Family::Syntax))
        });
        let after_comma = part.tokens.last().is_some_and(|last| last.word() == ",");
        // "Warm with a touch of wit", but not "warm with customers".
        let after_tone = part
            .tokens
            .iter()
            .any(|token| token.term.is_some_and(|term| term.family == Family::Tone))
            && tokens.get(at + 1).is_some_and(|next| next.word() == "a")
            && tokens
                .get(at + 2)
                .is_some_and(|next| nouns::CARRIERS.has(next));
        // "Vivid and rich in detail".
        let after_adjective = part
            .tokens
            .last()
            .is_some_and(|last| last.describes() && last.term.is_none())
            && matches!(part.lead, "in" | "with" | "by" | "on" | "to" | "at")
            && part.tokens.iter().any(Token::separates_items);
        part.remark |= after_adjective
            || part.lead == "with" && (after_comma || after_form || after_tone)
            || part
                .tokens
                .windows(2)
                .any(|pair| pair[0].word() == "," && matches!(pair[1].word(), "each" | "one"));
        at += length;
        start = at;
    }
    part.tokens = &tokens[start..];
    parts.push(part);
    parts.retain(|part| !part.tokens.is_empty());
    parts
}

fn link(tokens: &[Token], at: usize) -> Option<(usize, Role)> {
    let token = &tokens[at];
    let next = tokens.get(at + 1);
    if token.hyphenated {
        return None;
    } else if token.word() == ","
        && next.is_some_and(|next| {
            next.is_gerund() && next.term.is_none() && words::LINKS.label(next).is_none()
        })
    {
        let listed = tokens.get(at + 2).is_none_or(|next| {
            next.separates_items() || nouns::QUALITIES.label(next) == Some("manner")
        }) || words::ADJECTIVES.has(&tokens[at + 1]);
        return (!listed).then_some((1, Role::Reason));
    } else if token.word() == ":" {
        let announced = tokens[..at]
            .iter()
            .any(|token| nouns::WORDINGS.has(token) || token.word() == "following");
        let quoted = next.is_some_and(Token::is_literal);
        return (!announced && !quoted).then_some((1, Role::Example));
    }
    let (length, label) = words::LINKS.starting(&tokens[at..])?;
    let after_comma = at > 0 && tokens[at - 1].word() == ",";
    let role = match (label, next) {
        (_, Some(next))
            if after_comma && token.word() == "as" && !matches!(next.word(), "a" | "an") =>
        {
            Role::Reason
        }
        _ if after_comma && token.word() == "which" => Role::Reason,
        ("place", Some(next))
            if token.word() == "to" && next.term.is_none() && !nouns::WHOLE.has(next) =>
        {
            if verbs::REASONS.has(next) {
                Role::Reason
            } else if verbs::is_command(next) {
                Role::Detail
            } else {
                Role::Place
            }
        }
        ("place", Some(next))
            if token.word() == "for" && at + 2 == tokens.len() && is_virtue(next) =>
        {
            Role::Reason
        }
        ("place", _) => Role::Place,
        ("topic", _) => Role::Topic,
        ("detail", _) => Role::Detail,
        ("reason", _) => Role::Reason,
        _ => Role::Example,
    };
    Some((length, role))
}

/// "For readability", "for immediacy".
fn is_virtue(token: &Token) -> bool {
    ["ility", "icity", "iveness", "acy", "stency"]
        .iter()
        .any(|ending| token.word().ends_with(ending))
}
