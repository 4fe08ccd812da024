//! Finds the amounts of a clause, and what each of them counts.

use super::range::{Range, range};
use super::scope::{self, Focus, Reach, Scope};
use super::sink::Sink;
use super::sizes::{measured, size};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role, Verb};
use crate::text::{Amount, Token};
use crate::vocabulary::nouns;

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    // In "three paragraphs of 100 words each", the words are a paragraph's.
    let mut container = None;
    for (focus, token, amount) in amounts(clause) {
        let part = &clause.parts[focus.part];
        let Some(range) = range(clause, amount) else {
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
                    && focus.part > 0
                    && clause.parts[focus.part - 1].has("list") =>
            {
                container = container.or(part.head().map(|head| (scope::key(head), range.least)));
                things(clause, focus, range, sink);
            }
            None => {}
        }
    }
}

fn amounts<'a>(clause: &Clause<'a>) -> Vec<(Focus, &'a Token, Amount)> {
    let mut amounts = Vec::new();
    for (at, part) in clause.parts.iter().enumerate() {
        let of_output = |head: &Token| nouns::GENRES.has(head) || nouns::WHOLE.has(head);
        let relative = matches!(part.lead, "that" | "which")
            && at > 0
            && clause.parts[at - 1].head().is_some_and(of_output);
        let ranging = part.role == Role::Reason && at > 0 && clause.parts[at - 1].has("ranging");
        if relative || ranging || !matches!(part.role, Role::Reason | Role::Example | Role::Detail)
        {
            let found = part.tokens.iter().enumerate();
            amounts.extend(found.filter_map(|(index, token)| {
                Some((
                    Focus {
                        part: at,
                        token: index,
                    },
                    token,
                    token.amount()?,
                ))
            }));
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

/// Counts of anything else, which is named by the words after the number.
fn things(clause: &Clause, focus: Focus, range: Range, sink: &mut Sink) {
    let tokens = clause.parts[focus.part].tokens;
    let version = focus.token > 0 && tokens[focus.token - 1].is_content();
    let item = tokens[focus.token + 1..]
        .split(Token::separates_items)
        .next()
        .unwrap_or_default();
    let name: Vec<_> = item
        .iter()
        .filter(|token| {
            token.is_content()
                && !matches!(
                    token.word(),
                    "distinct" | "different" | "separate" | "key" | "main" | "relevant"
                )
        })
        .collect();
    let Some(noun) = name
        .last()
        .filter(|_| !version && clause.verb != Verb::Missing)
    else {
        return;
    };
    let mut rest = clause.clone();
    rest.parts[focus.part].tokens = &tokens[focus.token + item.len()..][..1];
    rest.verb = Verb::Include;
    rest.parts[..focus.part]
        .iter_mut()
        .filter(|part| part.has("list"))
        .for_each(|part| part.remark = true);
    let mut scope = sink.scope(
        &rest,
        Some(Focus {
            part: focus.part,
            token: 0,
        }),
        Reach::Size,
    );
    for part in clause.parts[focus.part + 1..]
        .iter()
        .filter(|part| part.role == Role::Detail)
    {
        scope.words.extend(Scope::of_words(part.tokens).words);
    }
    let words: Vec<_> = name.iter().map(|token| token.text.as_str()).collect();
    let mut saying = sink.saying(
        &scope,
        &format!("asks for {} {}", range.wording, words.join(" ")),
    );
    let topic = Topic::Count(scope::sorted(name.iter().map(|token| scope::key(token))));
    saying.claim(topic, Claim::Between(range.least, range.most));
    if range.least > 0 && (noun.term.is_some() || clause.verb != Verb::Use) {
        saying.at_least(Topic::Count(scope::key(noun).into()), range.least);
    }
}
