//! Ties each word after the verb to its preposition or its subordinate clause.

use super::{Clause, is_preposition, joins};
use crate::lexicon::{Class, Role};
use crate::text::{Form, Link, Token, TokenKind, hash, join};

/// A token with its neighbours.
struct Site<'a> {
    previous: Option<&'a Token>,
    token: &'a Token,
    rest: &'a [Token],
}

/// Adds `tokens` to `clause`. They have the link `first` until one of them opens another phrase.
pub(super) fn link(clause: &mut Clause, tokens: &[Token], first: Link) {
    let mut phrase = clause.words.iter().map(|it| it.phrase).max().unwrap_or(0);
    phrase = phrase.saturating_add(1);
    let (mut current, mut item, mut only, mut after_as) = (Some(first), 0_u8, false, false);
    for (at, token) in tokens.iter().enumerate() {
        let (previous, rest) = (tokens[..at].last(), &tokens[at + 1..]);
        let site = Site {
            previous,
            token,
            rest,
        };
        // Subordinate clauses keep their small words, to be parsed when they are needed.
        let inside = current.is_none_or(|link| link >= Link::Purpose && link != Link::Rival);
        let rejects = site.follows(|it| matches!(it.role, Role::Not | Role::Instead));
        let opened = match site.opening(clause) {
            Some(Some(link)) if inside && link <= Link::Detail => None,
            Some(Some(Link::Rival)) if inside && token.role != Role::Instead => None,
            // ", not to stdout" goes on with the rival.
            Some(Some(link)) if link < Link::Purpose && current == Some(Link::Rival) && rejects => {
                continue;
            }
            // A reason may hold anything, but an exception is never part of it.
            Some(link) if current.is_none() && link < Some(Link::When) => None,
            opened => opened,
        };
        if let Some(link) = opened {
            (current, phrase, item) = (link, phrase.saturating_add(1), 0);
            after_as = token.id == hash("as");
            // What "unless" or "never assign to" leads up to stands elsewhere.
            let narrows = link == Some(Link::Unless) || clause.forbids() && is_preposition(token);
            clause.doubtful |= narrows && rest.is_empty();
            continue;
        }
        let Some(link) = current else { continue };
        match token.role {
            Role::Hedge => clause.doubtful = true,
            Role::Only => only = true,
            _ if inside => {}
            Role::Not | Role::Banned => clause.doubtful = true,
            _ if site.is_husk() || site.is_within_name() && !clause.forbids() => continue,
            _ if joins(token) => {
                let offers = token.role == Role::Or && clause.requires();
                let is_choice = matches!(link, Link::Object | Link::Complement | Link::With);
                clause.doubtful |= offers && is_choice;
                item = item.saturating_add(u8::from(!site.precedes(joins)));
                continue;
            }
            _ => {}
        }
        if only && (token.is_content() || rest.is_empty()) {
            (clause.only, only) = (Some(link), false);
        }
        let is_predicate = link == Link::Complement && clause.verb().is_none();
        let of_clause = !inside || rest.is_empty() && !token.describes();
        let mut word = token.linked(link);
        (word.phrase, word.item, word.after_as) = (phrase, item * u8::from(!inside), after_as);
        if site.is_adverb() && of_clause && !is_predicate {
            word = word.apart(Link::Manner);
        }
        clause.words.push(word);
    }
}

impl Site<'_> {
    fn follows(&self, test: impl Fn(&Token) -> bool) -> bool {
        self.previous.is_some_and(test)
    }

    fn precedes(&self, test: impl Fn(&Token) -> bool) -> bool {
        self.rest.first().is_some_and(test)
    }

    fn follows_noun(&self) -> bool {
        self.follows(|it| {
            it.is_content() && !it.describes() && !it.is_amount() && !it.is(Class::Pointer)
        })
    }

    fn is_bare(&self, class: Class) -> bool {
        self.token.is(class) && !self.token.determined && !self.token.is_literal()
    }

    /// "Ternary operators" are ternaries, and "the `any` type" is `any`.
    fn is_husk(&self) -> bool {
        let is_tag = self.is_bare(Class::Tag) && self.follows(|it| it.kind == TokenKind::Code);
        (is_tag || self.is_bare(Class::Husk) && self.follows_noun())
            && !self.precedes(Token::is_content)
    }

    fn is_adverb(&self) -> bool {
        let is_noun = |it: &Token| it.role == Role::None && !it.determined && !it.is(Class::Adverb);
        self.is_bare(Class::Adverb) && !self.precedes(is_noun)
    }

    /// "Europe/Berlin" offers no choice, but "npm/Yarn" does.
    fn is_within_name(&self) -> bool {
        let offers =
            self.follows(|it| it.sense.is_rival()) && self.precedes(|it| it.sense.is_rival());
        self.token.is_mark('/') && self.follows(|it| it.end == self.token.start) && !offers
    }

    fn precedes_verb(&self) -> bool {
        match self.rest {
            [verb, object, ..]
                if verb.form == Form::Base && verb.is_content() && !verb.determined =>
            {
                let is_known =
                    verb.is_command() && (object.is_content() || !verb.is(Class::Marked));
                is_known || object.determined && object.role == Role::None
            }
            [verb, ..] => verb.is_command() && !verb.is(Class::Marked) || verb.role == Role::Not,
            [] => false,
        }
    }

    /// The link of the phrase that the token opens, or `Some(None)` if that is only a comment.
    fn opening(&self, clause: &Clause) -> Option<Option<Link>> {
        let token = self.token;
        let after_comma = self.follows(|it| it.role == Role::Comma);
        let compares = || {
            let prefers = clause.verb().is_some_and(|it| it.id == hash("prefer"));
            let is_thing =
                !self.precedes_verb() || prefers && !self.rest.iter().any(|it| it.determined);
            is_thing && clause.verb_is(Class::Prefers) && clause.has(Link::Object)
        };
        let is_text = |it: &Token| it.is(Class::Reply | Class::Genre);
        let is_plain = |it: &Token| it.role == Role::None;
        Some(Some(match token.role {
            Role::Over if clause.verb_is(Class::Prefers | Class::Uses) => Link::Rival,
            Role::To if compares() => Link::Rival,
            Role::Not if self.follows(joins) => Link::Rival,
            Role::Not if token.id == join(hash("fre"), hash("of")) => Link::Without,
            Role::Instead => Link::Rival,
            Role::To if self.precedes_verb() => Link::Purpose,
            Role::With | Role::Over => Link::With,
            Role::In => Link::In,
            Role::To => Link::To,
            Role::From => Link::From,
            Role::For | Role::Defer => Link::For,
            Role::Of => Link::Of,
            Role::About => Link::About,
            Role::That if after_comma => return Some(None),
            // "A tone that is warm" is a warm tone.
            Role::That if self.follows(is_text) && self.precedes(|it| it.role == Role::Be) => {
                Link::Complement
            }
            Role::That => Link::Detail,
            Role::Before => Link::Before,
            Role::After => Link::After,
            Role::When => Link::When,
            Role::If => Link::If,
            Role::Unless => Link::Unless,
            Role::Without => Link::Without,
            Role::Like => Link::Example,
            Role::Reason => return Some(None),
            _ if !is_plain(token) => return None,
            // "The files you created".
            _ if token.id == hash("you") && self.follows_noun() && self.precedes(is_plain) => {
                Link::Detail
            }
            _ if token.form == Form::Ing && token.id == hash("use") => Link::With,
            // ", keeping it short".
            _ if after_comma && token.form == Form::Ing && !token.determined => {
                let is_object = |it: &Token| token.is_gerund() && !joins(it) && !is_preposition(it);
                return self
                    .precedes(|it| is_object(it) || it.determined || it.role == Role::In)
                    .then_some(None);
            }
            _ => return None,
        }))
    }
}
