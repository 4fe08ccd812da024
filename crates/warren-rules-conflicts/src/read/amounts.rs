//! Finds the amounts of a clause, and what each of them counts.

use super::counts;
use super::range::range;
use super::scope::{self, Focus};
use super::sink::Sink;
use super::sizes::{measured, size};

use crate::grammar::{Clause, Part, Role};
use crate::text::{Amount, Token};
use crate::vocabulary::nouns;

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    // In "three paragraphs of 100 words each", the words are a paragraph's.
    let mut container = None;
    for (focus, token, amount) in amounts(clause) {
        let part = &clause.parts[focus.part];
        let Some(range) = range(clause, amount).filter(|_| !is_given(clause, part)) else {
            continue;
        };
        match amount
            .unit
            .or_else(|| implied_unit(clause, part, focus.token))
        {
            Some("time") => {}
            Some(unit) => {
                let scope = measured(clause, focus, container.map(|(name, _)| name), sink);
                let each = clause.tokens().any(|token| token.word() == "each") && range.least > 0;
                let total = container
                    .filter(|_| each && !scope.is_whole())
                    .map(|(_, count)| count);
                if !matches!(unit, "word" | "character" | "token") {
                    container = container.or(Some((unit, range.least)));
                }
                size(clause, token, unit, range, &scope, total.unwrap_or(1), sink);
            }
            None if part.role == Role::Object
                || part.lead == "to"
                || part.lead == "of"
                    && clause
                        .head_before(focus.part)
                        .is_some_and(|head| head.word() == "list") =>
            {
                container = container.or(part.head().map(|head| (scope::key(head), range.least)));
                counts::read(clause, focus, range, sink);
            }
            None => {}
        }
    }
}

/// "Summarize the 500-word article" and "shorten it by 100 words" set no size.
fn is_given(clause: &Clause, part: &Part) -> bool {
    let definite = matches!(part.tokens[0].word(), "the" | "this");
    let names_text = part
        .head()
        .is_some_and(|head| nouns::GENRES.has(head) || nouns::WHOLE.has(head));
    part.lead == "by" || definite && names_text && (clause.verb.talks() || part.role == Role::Topic)
}

fn amounts<'a>(clause: &Clause<'a>) -> Vec<(Focus, &'a Token, Amount)> {
    let mut amounts = Vec::new();
    for (at, part) in clause.parts.iter().enumerate() {
        let of_output = |head: &Token| nouns::GENRES.has(head) || nouns::WHOLE.has(head);
        let relative =
            matches!(part.lead, "that" | "which") && clause.head_before(at).is_some_and(of_output);
        let ranging = part.role == Role::Reason && at > 0 && clause.parts[at - 1].has("ranging");
        if relative || ranging || !matches!(part.role, Role::Reason | Role::Example | Role::Detail)
        {
            let found = part.tokens.iter().enumerate();
            let focus = |token| Focus { part: at, token };
            amounts.extend(
                found.filter_map(|(index, token)| Some((focus(index), token, token.amount()?))),
            );
        }
    }
    amounts
}

/// "The word count must stay under 400".
fn implied_unit(clause: &Clause, part: &Part, at: usize) -> Option<&'static str> {
    let alone = !part.tokens.get(at + 1).is_some_and(Token::is_content);
    let tokens: Vec<_> = clause.tokens().map(Token::word).collect();
    let named =
        tokens.contains(&"word count") || tokens.windows(2).any(|pair| pair == ["word", "limit"]);
    (alone && named).then_some("word")
}
