//! How long the output or a part of it is: "at most 200 words".

use super::range::Range;
use super::scope::{Focus, Reach, Scope};
use super::sink::Sink;
use crate::demand::{Claim, Output, Topic};
use crate::grammar::{Clause, Role, Verb};
use crate::text::{Bound, Token};
use crate::vocabulary::amounts::{CONVERSIONS, TOO_LONG_FOR, TOO_SHORT_FOR};
use crate::vocabulary::{Family, Term, nouns};

/// What the amount at `focus` is the size of.
pub(super) fn measured(
    clause: &Clause,
    focus: Focus,
    container: Option<&str>,
    sink: &Sink,
) -> Scope {
    let part = &clause.parts[focus.part];
    let mut scope = sink.scope(clause, Some(focus), Reach::Size);
    let has = |word| clause.tokens().any(|token| token.word() == word);
    let joined = focus.token > 0
        && matches!(part.tokens[focus.token - 1].word(), "and" | "but" | "or")
        && !has("each");
    if let Some(container) = container.filter(|_| !joined && !has("total")) {
        scope = scope.whole();
        scope.push_word(&crate::text::stem(container), container);
    } else if scope.is_whole()
        && !clause.tokens().any(|token| nouns::ANSWERS.has(token))
        && (part
            .tokens
            .get(focus.token + 1)
            .is_some_and(|next| next.word() == "each")
            || part.remark && part.has("each"))
    {
        scope.push_word("each", "each");
    }
    // A summary is as often a part of the answer as all of it.
    let summary = clause
        .tokens()
        .find(|token| nouns::GENRES.label(token) == Some("summary"));
    let counts_items = part.tokens[focus.token]
        .amount()
        .is_some_and(|amount| amount.unit == Some("item"));
    if let Some(summary) =
        summary.filter(|_| scope.output == Output::Genre("summary") && !counts_items)
    {
        scope.push(summary);
    }
    scope.add_deed(clause);
    scope
}

/// `copies` is how many of `scope` the output has.
pub(super) fn size(
    clause: &Clause,
    token: &Token,
    unit: &'static str,
    mut range: Range,
    scope: &Scope,
    copies: u64,
    sink: &mut Sink,
) {
    let is_bare = |token: &Token| {
        token
            .amount()
            .is_some_and(|amount| amount.bound == Bound::Bare && amount.unit == Some(unit))
    };
    // "Add one paragraph" leaves room for others.
    let adds = clause.verb_is(&["add", "dedicate", "devote", "append", "insert"])
        || clause.verb_is(&["include"]) && range.least <= 1
        || clause
            .parts
            .iter()
            .filter(|part| !part.remark && part.role != Role::Example)
            .flat_map(|part| part.tokens)
            .filter(|token| is_bare(token))
            .count()
            > 1;
    if is_bare(token) && adds {
        range.most = u64::MAX;
    }

    let times = if copies > 1 {
        format!(", {copies} times over")
    } else {
        String::new()
    };
    let mut saying = sink.saying(scope, &format!("asks for {}{times}", range.of(unit)));
    saying.claim(Topic::Size(unit), Claim::Between(range.least, range.most));

    // "Design documents" are another output, and "the introduction" is within this one.
    let within_output = scope.is_whole()
        || clause.verb.talks()
        || clause.verb == Verb::Include
            && clause.parts.iter().all(|part| part.role != Role::Subject)
        || copies > 1
        || scope.words.iter().any(|(stem, _)| stem == "paragraph")
        || clause.tokens().any(|token| nouns::PARTS.has(token));
    if range.least > 0 && within_output && !matches!(unit, "line" | "minute") {
        let least = range.least.saturating_mul(copies.max(1));
        saying.in_whole(Topic::Size(unit), least);
        for (_, per, other, yields) in CONVERSIONS.into_iter().filter(|(from, ..)| *from == unit) {
            saying.in_whole(
                Topic::Size(other),
                least.div_ceil(per).saturating_mul(yields),
            );
        }
    }
    let form = match unit {
        "item" if range.least > 0 && token.text.contains("bullet") => Term::named("bullet points"),
        "paragraph" if range.most == 1 && range.least == 1 => Term::named("continuous prose"),
        _ => None,
    };
    if let Some(form) = form.filter(|_| unit == "item" || scope.is_whole()) {
        saying.require(form);
    }
    if scope.is_whole() {
        let too_short = TOO_SHORT_FOR
            .into_iter()
            .filter(|&(of, most, _)| of == unit && range.most <= most);
        let too_long = TOO_LONG_FOR
            .into_iter()
            .filter(|&(of, least, _)| of == unit && range.least >= least);
        too_short
            .chain(too_long)
            .for_each(|(.., name)| saying.forbid(name));
    }
}

/// "Include two sentences in Spanish" sets neither the length nor the language of the whole.
pub(super) fn is_sample(clause: &Clause) -> bool {
    let is_few = |token: &Token| {
        token.amount().is_some_and(|amount| {
            matches!(amount.unit, Some("word" | "sentence")) && amount.number <= 5
        })
    };
    let is_script = |token: &Token| {
        token
            .term
            .is_some_and(|term| term.family == Family::Language || term.set == "letter case")
    };
    let picked = clause.parts.windows(2).any(|pair| {
        pair[0].role == Role::Object
            && pair[0].tokens.iter().any(is_few)
            && (pair[1].lead == "that" || pair[1].tokens.iter().any(is_script))
    });
    picked && matches!(clause.verb, Verb::Use | Verb::Include)
}
