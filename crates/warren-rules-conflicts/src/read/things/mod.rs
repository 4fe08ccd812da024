//! Requiring and forbidding anything that is named: "cite sources", "never mention prices".
//!
//! A ban is filed under all of its words, and a requirement under each more general name too. So
//! "no statistics" meets "use recent statistics", and "no outdated statistics" does not.

mod bans;
mod mentions;
mod object;
mod requirements;

use bans::forbid;
use object::{object, object_position};
use requirements::require;

use super::scope::{self, Reach, Scope};
use super::sink::Sink;
use crate::grammar::{Clause, Role, Verb};
use crate::text::{Bound, Token};
use crate::vocabulary::{Term, verbs};

/// The most words of a ban that a longer requirement can match.
const LONGEST_NAME: usize = 4;

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    if clause.verb_token.is_none() && matches!(clause.verb, Verb::Missing | Verb::Be)
        || scope::is_about_excess(clause)
    {
        return;
    }
    let at = object_position(clause);
    let mut frame = clause.clone();
    frame.parts.retain(|part| {
        part.role == Role::Subject
            || part.role == Role::Place && Scope::of_words(part.tokens).is_whole()
    });
    let scope = sink.scope(&frame, None, Reach::Style);
    let object = object(clause, at);
    let capped = |token: &Token| {
        token.amount().is_some_and(|amount| {
            clause.negated || matches!(amount.bound, Bound::AtMost | Bound::Under)
        })
    };
    if object.tokens.iter().any(capped)
        || object.names.is_empty() && object.tokens.iter().any(Token::is_literal)
    {
        return;
    }
    if clause.negated {
        forbid(clause, &object, &scope, sink);
    } else {
        require(clause, &object, &scope, sink);
    }
}

fn deed(verb: &Token) -> &str {
    verbs::SYNONYMS.label(verb).unwrap_or(&verb.stem)
}

/// The element that the verb itself names, as "cite" does.
fn verb_element(clause: &Clause) -> Option<Term> {
    Term::named(verbs::ELEMENTS.label(clause.verb_token?)?)
}
