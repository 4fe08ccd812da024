//! "At most 200 words", "three examples".

use super::scope::{self, Focus, Reach, Scope};
use super::sink::Sink;
use crate::demand::{Claim, Output, Topic};
use crate::grammar::{Clause, Part, Role, Verb};
use crate::text::{Amount, Bound, Token};
use crate::vocabulary::amounts::{CONVERSIONS, LIMITERS, TOO_LONG_FOR, TOO_SHORT_FOR};
use crate::vocabulary::{Term, nouns};

/// An inclusive range, and how a reason words it.
pub(super) struct Range {
    pub(super) least: u64,
    pub(super) most: u64,
    wording: String,
}

impl Range {
    /// "at most 200 words"
    pub(super) fn of(&self, unit: &str) -> String {
        let plural = if self.wording.rsplit(' ').next() == Some("1") {
            ""
        } else {
            "s"
        };
        format!("{} {unit}{plural}", self.wording)
    }
}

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

/// What the amount at `focus` is the size of.
fn measured(clause: &Clause, focus: Focus, container: Option<&str>, sink: &Sink) -> Scope {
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

/// "The word count must stay under 400".
fn implied_unit(clause: &Clause, part: &Part, at: usize) -> Option<&'static str> {
    let alone = !part.tokens.get(at + 1).is_some_and(Token::is_content);
    let tokens: Vec<_> = clause.tokens().map(Token::word).collect();
    let named =
        tokens.contains(&"word count") || tokens.windows(2).any(|pair| pair == ["word", "limit"]);
    (alone && named).then_some("word")
}

pub(super) fn range(clause: &Clause, amount: Amount) -> Option<Range> {
    let Amount {
        number,
        mut bound,
        unit,
    } = amount;
    let own = clause
        .parts
        .iter()
        .filter(|part| !matches!(part.role, Role::Reason | Role::Example | Role::Detail));
    let mut around = clause
        .verb_token
        .into_iter()
        .chain(own.flat_map(|part| part.tokens));
    if around.clone().any(|token| token.stem == "averag") {
        return None;
    } else if bound == Bound::Bare || bound == Bound::About {
        match around.find_map(|token| LIMITERS.label(token)) {
            Some("at most") if bound == Bound::About => {
                return Some(Range {
                    least: 0,
                    most: number.saturating_add(number / 5),
                    wording: format!("at most about {number}"),
                });
            }
            Some("at most") => bound = Bound::AtMost,
            Some("at least") => bound = Bound::AtLeast,
            Some("about") => bound = Bound::About,
            _ => {}
        }
    }
    if clause.negated {
        bound = match bound {
            Bound::Over => Bound::AtMost,
            Bound::Under => Bound::AtLeast,
            _ => return None,
        };
    }
    // Nobody who asks for 500 words means exactly that.
    let loose = matches!(unit, Some("word" | "character" | "token")) && number >= 20;
    let slack = |share: u64| {
        if bound == Bound::About {
            (number / share).max(1)
        } else if loose {
            number / 10
        } else {
            0
        }
    };
    let (least, most, wording) = match bound {
        Bound::Exactly => (number, number, "exactly "),
        Bound::Bare => (number - slack(1), number.saturating_add(slack(1)), ""),
        Bound::About => (
            number.saturating_sub(slack(6)),
            number.saturating_add(slack(6)),
            "about ",
        ),
        Bound::Under => (0, number.checked_sub(1)?, "fewer than "),
        Bound::AtMost => (0, number, "at most "),
        Bound::Over => (number.checked_add(1)?, u64::MAX, "more than "),
        Bound::AtLeast => (number, u64::MAX, "at least "),
        Bound::UpTo(end) => {
            return Some(Range {
                least: number,
                most: end,
                wording: format!("{number} to {end}"),
            });
        }
    };
    Some(Range {
        least,
        most,
        wording: format!("{wording}{number}"),
    })
}

/// `copies` is how many of `scope` the output has.
fn size(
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
