//! Cuts what follows the verb at its prepositions.

use crate::text::Token;
use crate::vocabulary::{nouns, verbs, words};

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
}

impl Part<'_> {
    /// The last word that carries meaning, which in English is usually the noun.
    pub(crate) fn head(&self) -> Option<&Token> {
        self.tokens.iter().rfind(|token| token.is_content())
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

pub(super) fn parts(tokens: &[Token], first_role: Role) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let (mut role, mut lead, mut start, mut at) = (first_role, "", 0, 0);
    while at < tokens.len() {
        let Some((length, next_role)) = link(tokens, at) else {
            at += 1;
            continue;
        };
        parts.push(Part {
            role,
            lead,
            tokens: &tokens[start..at],
        });
        // All that hangs on a reason, an example or a detail belongs to it.
        let trailing = matches!(role, Role::Reason | Role::Example | Role::Detail);
        if !trailing || matches!(next_role, Role::Reason | Role::Example) {
            role = next_role;
        }
        lead = if length == 0 { "" } else { tokens[at].word() };
        start = at + length;
        at += length.max(1);
    }
    parts.push(Part {
        role,
        lead,
        tokens: &tokens[start..],
    });
    parts.retain(|part| !part.tokens.is_empty() || part.role == Role::Reason);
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
        let listed = tokens.get(at + 2).is_none_or(Token::separates_items);
        return (!listed).then_some((1, Role::Reason));
    } else if token.word() == ":" {
        let announced = tokens[..at]
            .iter()
            .any(|token| nouns::WORDINGS.has(token) || token.word() == "following");
        let quoted = next.is_some_and(Token::is_literal);
        return (!announced && !quoted).then_some((1, Role::Example));
    }
    let (length, label) = words::LINKS.starting(&tokens[at..])?;
    let role = match (label, next) {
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
        ("place", _) => Role::Place,
        ("topic", _) => Role::Topic,
        ("detail", _) => Role::Detail,
        ("reason", _) => Role::Reason,
        _ => Role::Example,
    };
    Some((length, role))
}
