//! "At most 200 words", "three examples".

use super::scope::{self, Focus, Reach, Scope};
use super::sink::Sink;
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role, Verb};
use crate::text::{Amount, Bound, Token};
use crate::vocabulary::amounts::{CONVERSIONS, LIMITERS, TOO_LONG_FOR, TOO_SHORT_FOR};
use crate::vocabulary::{Term, nouns};

/// An inclusive range, and how a reason words it.
pub(super) struct Range {
    pub(super) least: u64,
    pub(super) most: u64,
    pub(super) wording: String,
}

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    // In "three paragraphs of 100 words each", the words are a paragraph's.
    let mut container = None;
    for (at, part) in clause.parts.iter().enumerate() {
        let relative = part.role == Role::Detail
            && matches!(part.lead, "that" | "which")
            && at > 0
            && clause.parts[at - 1]
                .head()
                .is_some_and(|head| nouns::GENRES.has(head) || nouns::WHOLE.has(head));
        if matches!(part.role, Role::Reason | Role::Example | Role::Detail) && !relative {
            continue;
        }
        for (index, token) in part.tokens.iter().enumerate() {
            let Some(amount) = token.amount() else {
                continue;
            };
            let Some(range) = range(clause, amount) else {
                continue;
            };
            let focus = Focus {
                part: at,
                token: index,
            };
            match amount.unit.or_else(|| implied_unit(clause, part, index)) {
                Some("time") => {}
                Some(unit) => {
                    let mut scope = sink.scope(clause, Some(focus), Reach::Size);
                    let each = clause
                        .tokens()
                        .any(|token| matches!(token.word(), "each" | "apiece"));
                    let joined = index > 0 && part.tokens[index - 1].word() == "and" && !each;
                    if let Some(container) = container.filter(|_| {
                        !joined && !clause.tokens().any(|token| token.word() == "total")
                    }) {
                        scope = scope.whole();
                        scope.push_word(&crate::text::stem(container), container);
                    } else if container.is_none() && clause.verb != Verb::Include {
                        scope = without_trailing_remarks(clause, focus, sink).unwrap_or(scope);
                    }
                    size(clause, token, unit, range, &scope, sink);
                    container = container.or(Some(unit));
                }
                None if part.role == Role::Object || part.lead == "to" => {
                    things(clause, focus, range, sink);
                    container = container.or(part.head().map(scope::key));
                }
                None => {}
            }
        }
    }
}

/// What follows the comma in "five paragraphs, one for each day" describes the paragraphs.
fn without_trailing_remarks(clause: &Clause, focus: Focus, sink: &Sink) -> Option<Scope> {
    let remark = |part: &Part| {
        part.has(",")
            || part.has("each") && part.lead != "per" && part.lead != "for" && part.lead != "in"
    };
    let end = (focus.part..clause.parts.len()).find(|&at| {
        remark(&clause.parts[at])
            || clause
                .parts
                .get(at + 1)
                .is_some_and(|next| next.lead == "with")
    })?;
    let mut clause = clause.clone();
    let each_after = clause.parts[focus.part]
        .tokens
        .get(focus.token + 1)
        .is_some_and(|next| next.word() == "each");
    clause.parts.truncate(end + 1);
    let mut scope = sink.scope(&clause, Some(focus), Reach::Size);
    if each_after && scope.is_whole() {
        scope.push_word("each", "each");
    }
    Some(scope)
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

fn size(
    clause: &Clause,
    token: &Token,
    unit: &str,
    mut range: Range,
    scope: &Scope,
    sink: &mut Sink,
) {
    let bare = token
        .amount()
        .is_some_and(|amount| amount.bound == Bound::Bare);
    // "Add one paragraph" leaves room for others.
    let adds = clause.verb_is(&["add", "dedicate", "devote", "append", "insert"])
        || clause.verb_is(&["include"]) && range.least <= 1;
    if bare && adds {
        range.most = u64::MAX;
    }
    let plural = if range.wording.ends_with(" 1") || range.wording == "1" {
        ""
    } else {
        "s"
    };
    let mut saying = sink.saying(scope, &format!("asks for {} {unit}{plural}", range.wording));
    saying.claim(
        Topic::Count(unit.into()),
        Claim::Between(range.least, range.most),
    );
    if range.least > 0 {
        if unit != "line" {
            saying.at_least(Topic::Count(unit.into()), range.least);
        }
        for (_, per, other, yields) in CONVERSIONS.into_iter().filter(|(from, ..)| *from == unit) {
            saying.at_least(
                Topic::Count(other.into()),
                range.least.div_ceil(per).saturating_mul(yields),
            );
        }
        if token.text.contains("bullet")
            && let Some(bullets) = Term::named("bullet points")
        {
            saying.require(bullets);
        }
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
