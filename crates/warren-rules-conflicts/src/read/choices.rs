//! Language, tone, format and the other qualities that have a name in the vocabulary.

use super::scope::{self, Focus, Reach};
use super::sink::Sink;
use super::usage::{Noun, USERS_LANGUAGE, is_demanded, noun};
use super::{genres, typography};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Verb};
use crate::text::Token;
use crate::vocabulary::{Family, Term, nouns, words};

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    if scope::is_about_excess(clause) {
        return;
    }
    for (at, part) in clause.parts.iter().enumerate() {
        let alternatives = part.has("or") && !clause.negated;
        for (index, token) in part.tokens.iter().enumerate() {
            let Some(term) = token.term.filter(|_| !alternatives) else {
                continue;
            };
            let softened = index > 0 && words::SOFTENERS.has(&part.tokens[index - 1]);
            let focus = Focus {
                part: at,
                token: index,
            };
            if !softened && is_demanded(clause, focus, term) {
                demand(clause, focus, sense(clause, term), sink);
            }
        }
    }
    genres::read(clause, sink);
    typography::read(clause, sink);
}

/// "A clear and concise style" is about wording, and leaves room for detail.
fn sense(clause: &Clause, term: Term) -> Term {
    let of_wording = |token: &Token| {
        matches!(token.word(), "clear" | "clearly")
            || nouns::QUALITIES.label(token) == Some("manner")
    };
    match term.name {
        "concision" if clause.tokens().any(of_wording) => {
            Term::named("concise wording").unwrap_or(term)
        }
        _ => term,
    }
}

fn demand(clause: &Clause, focus: Focus, term: Term, sink: &mut Sink) {
    let reach = if matches!(
        term.family,
        Family::Depth | Family::Syntax | Family::Element
    ) {
        Reach::Size
    } else {
        Reach::Style
    };
    let mut frame = clause.clone();
    if term.family == Family::Audience || term.name == USERS_LANGUAGE {
        // What follows describes the readers: "experts in the field".
        frame.parts.truncate(focus.part);
        frame.parts.retain(|_| clause.verb != Verb::Use);
    }
    let mut scope = sink.scope(&frame, Some(focus), reach);
    if !matches!(
        noun(&clause.parts[focus.part].tokens[focus.token + 1..]),
        Noun::Quality(_)
    ) {
        scope.add_deed(clause);
    }
    if term.family == Family::Convention && term.set != "letter case" {
        // What holds for all sentences holds for the text.
        scope.words.retain(|(_, word)| word != "sentences");
    }
    if clause.negated {
        return sink
            .saying(&scope, &format!("forbids {}", term.name))
            .forbid(term.name);
    }
    let says = match term.family {
        Family::Audience => format!("writes for {}", term.name),
        _ => format!("asks for {}", term.name),
    };
    let mut saying = sink.saying(&scope, &says);
    saying.require(term);
    let part = &clause.parts[focus.part];
    // A text in the first person may address its reader, but it is not written *in* the second.
    if term.name == "the second person"
        && matches!(part.lead, "in" | "from")
        && !clause.verb_is(&["address"])
    {
        saying.claim(Topic::Choice("point of view"), Claim::Is(term.name.into()));
    }
    let delivered = clause.verb_is(&["give", "given", "provide"])
        && matches!(part.lead, "as" | "in")
        && clause.tokens().any(|token| nouns::ANSWERS.has(token));
    let whole_form = delivered
        || matches!(clause.verb, Verb::Shape | Verb::Be | Verb::Missing)
            && !matches!(part.lead, "with" | "using");
    if term.set == "layout" && (whole_form || clause.verb == Verb::Use && part.has("format")) {
        let (layout, style) = match term.name {
            "bullet points" | "numbered lists" => ("lists", Some(term.name)),
            "continuous prose" => ("prose", None),
            name => (name, None),
        };
        saying.claim(Topic::Choice("layout"), Claim::Is(layout.into()));
        if let Some(style) = style {
            saying.claim(Topic::Choice("list style"), Claim::Is(style.into()));
        }
    } else if term.family == Family::Syntax
        && !matches!(term.name, "Markdown" | "plain text" | "HTML" | "LaTeX")
    {
        saying.claim(Topic::Choice("layout"), Claim::Is("data".into()));
    }
}
