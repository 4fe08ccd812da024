//! Language, tone, format and the other qualities that have a name in the vocabulary.

use super::scope::{self, Focus, Reach};
use super::sink::Sink;
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role, Verb};
use crate::text::Token;
use crate::vocabulary::{Family, Term, nouns, words};

const USERS_LANGUAGE: &str = "the user's language";

/// What a term describes.
#[derive(Clone, Copy, PartialEq)]
enum Noun {
    /// "be *formal*"
    None,
    /// "a *formal* tone"
    Quality(&'static str),
    /// "a *formal* letter"
    Output,
    /// "a *formal* dress code"
    Other,
}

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
                demand(clause, focus, term, sink);
            }
        }
    }
    indentation(clause, sink);
    genre(clause, sink);
    capitals(clause, sink);
}

/// "Format it as a poem".
fn genre(clause: &Clause, sink: &mut Sink) {
    for (at, part) in clause.parts.iter().enumerate() {
        let after_form = at > 0
            && clause.parts[at - 1]
                .head()
                .is_some_and(|head| nouns::QUALITIES.label(head) == Some("form"));
        let named_format = part.head().is_some_and(|head| head.word() == "format");
        let is_form = part.role == Role::Place && part.lead == "as"
            || named_format && (part.lead == "in" || part.role == Role::Object)
            || part.lead == "of" && after_form;
        let genre = part
            .tokens
            .iter()
            .rev()
            .find_map(|token| nouns::GENRES.label(token));
        let Some(genre @ ("poem" | "letter" | "story" | "article" | "speech")) = genre else {
            continue;
        };
        let mut frame = clause.clone();
        frame.parts.truncate(at);
        let scope = sink.scope(&frame, None, Reach::Size);
        if is_form
            && !clause.negated
            && !part.has("or")
            && (named_format || matches!(clause.verb, Verb::Shape | Verb::Be))
        {
            let mut saying = sink.saying(&scope, &format!("asks for {genre} form"));
            saying.claim(Topic::Choice("genre"), Claim::Is(genre.into()));
            // A letter or an article has room for a list.
            if let Some(layout) = [("poem", "verse"), ("story", "prose")]
                .into_iter()
                .find_map(|(of, layout)| (of == genre).then_some(layout))
            {
                saying.claim(Topic::Choice("layout"), Claim::Is(layout.into()));
            }
        }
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
    let whole_form = matches!(clause.verb, Verb::Shape | Verb::Be | Verb::Missing)
        && !matches!(part.lead, "with" | "using");
    if term.set == "layout" && whole_form {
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

fn is_demanded(clause: &Clause, focus: Focus, term: Term) -> bool {
    let part = &clause.parts[focus.part];
    let token = &part.tokens[focus.token];
    let noun = noun(&part.tokens[focus.token + 1..]);
    let previous = focus
        .part
        .checked_sub(1)
        .and_then(|at| clause.parts[at].head());
    let after_quality = previous.is_some_and(|head| nouns::QUALITIES.has(head));
    if term.family == Family::Audience {
        return (noun != Noun::Other || part.role == Role::Reason) && addresses(clause, part);
    }
    let means = part.role == Role::Place
        && matches!(
            part.lead,
            "" | "in" | "into" | "as" | "with" | "using" | "from" | "through" | "to"
        );
    let relative = part.role == Role::Detail
        && part.lead == "that"
        && (after_quality || previous.is_some_and(|head| nouns::GENRES.has(head)))
        && part
            .tokens
            .first()
            .is_some_and(|first| matches!(first.word(), "is" | "are"));
    let setting = part.role == Role::Topic && part.lead == "of" && after_quality;
    let object = part.role == Role::Object;
    if !(object || means || relative || setting) {
        return false;
    }
    let adverb = token.word().ends_with("ly") && token.word() != "friendly"
        || ["in ", "at ", "as "]
            .iter()
            .any(|start| token.word().starts_with(start));
    let predicate =
        matches!(clause.verb, Verb::Be | Verb::Shape | Verb::Missing) || relative || setting;
    let direct = object && (predicate || matches!(clause.verb, Verb::Use | Verb::Prefer));
    let definite = part.tokens[..focus.token]
        .last()
        .is_some_and(|before| before.word() == "the");
    match (term.family, noun) {
        (Family::Language, Noun::None | Noun::Quality("manner")) => {
            direct || setting || matches!(part.lead, "in" | "into" | "using" | "to")
        }
        (Family::Language, _) => term.name == USERS_LANGUAGE && part.lead == "in",
        (Family::Tone, Noun::Quality("manner")) => true,
        (Family::Tone, Noun::None) => {
            predicate && (!means || part.lead.is_empty() || token.word().contains(' '))
                || adverb
                || direct && clause.verb == Verb::Use
                || means && token.word().contains(' ')
        }
        (Family::Tone, Noun::Output) => {
            object
                && !clause.verb.talks()
                && !definite
                && !clause.verb_is(&["convert", "translate", "rewrite", "break"])
        }
        (Family::Tone, _) => false,
        (Family::Depth, _)
            if token.word() == "long" && clause.tokens().any(|token| token.amount().is_some()) =>
        {
            false
        }
        (Family::Depth, _)
            if term.name == "concision"
                && clause.tokens().any(|token| token.word() == "language") =>
        {
            false
        }
        (Family::Depth, Noun::None) => predicate || adverb || means,
        (Family::Depth, Noun::Quality(_)) => true,
        (Family::Depth, _) => {
            (object && !clause.verb.talks() || noun == Noun::Other && part.lead == "in")
                && !definite
        }
        (Family::Convention, _) => !(object && clause.verb.talks()) || adverb,
        (Family::Syntax, Noun::Other) => false,
        (Family::Syntax, _) => {
            (direct
                || setting
                || matches!(part.lead, "in" | "as" | "using" | "into")
                || object && clause.negated)
                && !definite
        }
        // Elements that are the verb's object are things.
        (Family::Element, Noun::None | Noun::Quality(_)) => {
            let shaped = means
                && !matches!(part.lead, "to" | "from")
                && (term.set == "layout"
                    || part.lead != "in"
                    || matches!(
                        term.name,
                        "bold text"
                            | "italics"
                            | "code blocks"
                            | "rhyme"
                            | "quotation marks"
                            | "parentheses"
                    ));
            let framed = object
                && term.set == "layout"
                && (clause.verb == Verb::Be || clause.verb == Verb::Missing && noun != Noun::None);
            (shaped || framed || setting)
                && (!definite || setting)
                && !(clause.negated && clause.verb == Verb::Use)
        }
        (Family::Element | Family::Audience, _) => false,
    }
}

fn noun(after: &[Token]) -> Noun {
    let mut listed = false;
    for (at, token) in after.iter().enumerate() {
        if let Some(quality) = nouns::QUALITIES.label(token) {
            return Noun::Quality(quality);
        } else if token.separates_items() {
            listed = true;
        } else if nouns::WHOLE.has(token) || nouns::GENRES.has(token) {
            return if listed && !after[at - 1].describes() && after[at - 1].term.is_none() {
                Noun::None
            } else {
                Noun::Output
            };
        } else if token.is_content()
            && !listed
            && !token.describes()
            && token.term.is_none_or(|term| term.family == Family::Element)
        {
            let quality = after
                .get(at + 1)
                .and_then(|next| nouns::QUALITIES.label(next));
            return quality
                .filter(|&kind| kind == "manner")
                .map_or(Noun::Other, Noun::Quality);
        }
    }
    Noun::None
}

/// Whether `part` names the readers, and not a subject or a condition.
fn addresses(clause: &Clause, part: &Part) -> bool {
    let reader = |token: &Token| matches!(token.stem.as_str(), "audienc" | "reader" | "readership");
    let only_demand = clause
        .tokens()
        .filter(|token| token.term.is_some())
        .all(|token| {
            token
                .term
                .is_some_and(|term| term.family == Family::Audience)
        });
    match part.role {
        Role::Reason => {
            (matches!(
                part.lead,
                "for"
                    | "to"
                    | "appropriate"
                    | "suitable"
                    | "suited"
                    | "accessible"
                    | "understandable"
                    | "tailored"
            ) || part.has("understand")
                || part.has("follow"))
                && !clause.negated
        }
        Role::Place => {
            matches!(part.lead, "for" | "to" | "at" | "towards" | "toward")
                && only_demand
                && !(part.lead == "to" && clause.verb_is(&["write"]))
                && (matches!(clause.verb, Verb::Shape | Verb::Be) || clause.verb_is(&["explain"]))
        }
        Role::Object => {
            clause.verb_is(&["assume", "target"])
                || matches!(clause.verb, Verb::Be | Verb::Missing) && clause.tokens().any(reader)
        }
        _ => false,
    }
}

fn indentation(clause: &Clause, sink: &mut Sink) {
    let indents = |token: &Token| token.stem.starts_with("indent");
    let unit = |token: &Token| matches!(token.word(), "tab" | "tabs" | "space" | "spaces");
    if clause.negated
        || !clause
            .verb_token
            .into_iter()
            .chain(clause.tokens())
            .any(indents)
    {
        return;
    }
    let mut scope = sink.scope(clause, None, Reach::Style);
    scope.words.retain(|(stem, _)| {
        !(stem.starts_with("indent")
            || stem == "tab"
            || stem == "spac"
            || stem.parse::<u8>().is_ok()
            || matches!(stem.as_str(), "two" | "four" | "cod"))
    });
    for token in clause.tokens().filter(|token| unit(token)) {
        let name = if token.stem == "tab" {
            "tabs"
        } else {
            "spaces"
        };
        sink.saying(&scope, &format!("indents with {name}"))
            .claim(Topic::Choice("indentation"), Claim::Is(name.into()));
    }
}

/// "Do not capitalize anything".
fn capitals(clause: &Clause, sink: &mut Sink) {
    let mut objects = clause
        .parts
        .iter()
        .filter(|part| part.role == Role::Object)
        .filter_map(Part::head);
    let everything = objects.any(|head| matches!(head.stem.as_str(), "letter" | "word" | "anyth"));
    if clause.negated && clause.verb_is(&["capitalize"]) && everything {
        let mut frame = clause.clone();
        frame
            .parts
            .iter_mut()
            .filter(|part| part.role == Role::Object)
            .for_each(|part| {
                part.tokens = &part.tokens[..part
                    .tokens
                    .iter()
                    .take_while(|token| !nouns::QUALITIES.has(token) && token.word() != "anything")
                    .count()];
            });
        let scope = sink.scope(&frame, None, Reach::Style);
        sink.saying(&scope, "forbids capital letters")
            .forbid("capital letters");
    }
}
