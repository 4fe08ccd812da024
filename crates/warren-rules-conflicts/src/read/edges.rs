//! How the output opens and closes.

use super::phrase::words_of;
use super::scope::{self, Reach, Scope};
use super::sink::Sink;
use crate::demand::{Claim, End, Topic};
use crate::grammar::{Clause, Part, Role, Verb, items};
use crate::text::Token;
use crate::vocabulary::{Family, nouns};

/// Two phrases are compared over this many words from their end of the output.
const COMPARED_WORDS: usize = 12;

/// Returns whether the clause is about an end of the output, and so about nothing else.
pub(super) fn read(clause: &Clause, sink: &mut Sink) -> bool {
    let Some(end) = end(clause) else { return false };
    let mut scope = scope(clause, end, sink);
    if let Some(frame) = clause.tokens().find(|token| stands_outside(token))
        && clause.tokens().any(Token::is_literal)
    {
        scope.push(frame);
    }
    let mut own = clause.parts.iter().filter(|part| {
        !matches!(part.role, Role::Reason | Role::Detail)
            && (clause.negated || part.role != Role::Example && !part.has("or"))
    });
    let literals: Vec<_> = own
        .clone()
        .flat_map(|part| part.tokens)
        .filter(|token| token.is_literal())
        .collect();
    match literals[..] {
        [] if !matches!(clause.verb, Verb::Open | Verb::Close) => return false,
        [] => {
            let is_value = |part: &&Part| {
                part.lead == "with" || part.role == Role::Object && clause.verb_is(&["lead"])
            };
            if let Some(part) = own.find(is_value) {
                things(clause, part, end, &scope, sink);
            }
        }
        [first, ..] if !clause.negated => require_phrase(&first.text, end, &scope, sink),
        _ => {
            for literal in literals {
                let says = format!("must not {} with \"{}\"", end.verb(), literal.text);
                let words = words_from(end, &literal.text).join(" ");
                sink.saying(&scope, &says)
                    .claim(Topic::EdgeWords(end, words), Claim::FORBIDDEN);
            }
        }
    }
    true
}

/// A title stands before the opening words, and a postscript after the closing ones.
fn stands_outside(token: &Token) -> bool {
    let name = token.term.map_or("", |term| term.name);
    matches!(
        name,
        "a title" | "headings" | "a subject line" | "a postscript"
    )
}

fn words_from(end: End, phrase: &str) -> Vec<String> {
    let mut words = words_of(phrase);
    if end == End::Closing {
        words.reverse();
    }
    words.truncate(COMPARED_WORDS);
    words
}

fn require_phrase(phrase: &str, end: End, scope: &Scope, sink: &mut Sink) {
    let mut saying = sink.saying(scope, &format!("{}s with \"{phrase}\"", end.verb()));
    // A placeholder stands for any words.
    if !phrase.contains(['[', '{', '<']) {
        let words = words_from(end, phrase);
        for (at, word) in words.iter().enumerate() {
            saying.claim(Topic::WordAt(end, at), Claim::Is(word.clone()));
            saying.claim(
                Topic::EdgeWords(end, words[..=at].join(" ")),
                Claim::REQUIRED,
            );
        }
    }
    let question = Topic::Edge(end, "questions".into());
    if phrase.ends_with('?') {
        saying.claim(question, Claim::REQUIRED);
    } else if phrase.ends_with(['.', '!']) && !phrase.ends_with("..") && !phrase.contains('?') {
        saying.claim(question, Claim::FORBIDDEN);
    }
}

/// "End with a question".
fn things(clause: &Clause, part: &Part, end: End, scope: &Scope, sink: &mut Sink) {
    let verb = end.verb();
    let qualified = clause
        .parts
        .iter()
        .any(|part| matches!(part.role, Role::Topic | Role::Detail));
    for item in items(part.tokens) {
        // "A question inviting replies" is a question.
        let participle = item
            .windows(2)
            .position(|pair| pair[0].term.is_some() && pair[1].is_gerund());
        if participle.is_some() && clause.negated {
            continue;
        }
        let item = &item[..participle.map_or(item.len(), |at| at + 1)];
        let name: Vec<_> = item.iter().filter(|token| token.is_content()).collect();
        let Some(noun) = name.last() else { continue };
        let words: Vec<_> = name.iter().map(|token| token.text.as_str()).collect();
        let key = scope::sorted(name.iter().map(|token| scope::key(token)));
        if !clause.negated {
            let mut saying = sink.saying(scope, &format!("{verb}s with \"{}\"", words.join(" ")));
            let implied = noun
                .term
                .into_iter()
                .flat_map(|term| term.implies())
                .map(|term| term.name);
            for key in [key.as_str(), scope::key(noun)]
                .into_iter()
                .chain(implied.map(|name| -> &str { name }))
            {
                saying.claim(Topic::Edge(end, key.into()), Claim::REQUIRED);
            }
            match noun.term {
                Some(term) if term.family == Family::Element => saying.require(term),
                Some(_) => {}
                None => saying.at_least(Topic::Presence(noun.stem.clone()), 1),
            }
        } else if !qualified {
            let says = format!("must not {verb} with \"{}\"", words.join(" "));
            sink.saying(scope, &says)
                .claim(Topic::Edge(end, key), Claim::FORBIDDEN);
        }
    }
}

fn end(clause: &Clause) -> Option<End> {
    let label = match clause.verb {
        Verb::Open => "open",
        Verb::Close => "close",
        // "The last line must be…", "add … at the end", but not "use … in the last line".
        _ => clause.parts.iter().find_map(|part| {
            let identifies = matches!(clause.verb, Verb::Be)
                && matches!(part.role, Role::Subject | Role::Object)
                || part.lead == "as";
            let head = part.head()?;
            let unit = nouns::WORDINGS.has(head) && identifies;
            let tip = nouns::ENDS.has(head) && (identifies || matches!(part.lead, "at" | "to"));
            nouns::ENDS.within(part.tokens).filter(|_| unit || tip)
        })?,
    };
    Some(if label == "open" {
        End::Opening
    } else {
        End::Closing
    })
}

/// The first paragraph opens as the whole does, and the last one closes as it does.
fn scope(clause: &Clause, end: End, sink: &Sink) -> Scope {
    let mut frame = clause.clone();
    let value = frame
        .parts
        .iter()
        .position(|part| part.lead == "with" || part.tokens.iter().any(Token::is_literal));
    let mut at = 0..;
    frame.parts.retain(|part| {
        let at = at.next();
        at != value
            && (at < value
                || part.role == Role::Place && matches!(part.lead, "in" | "for")
                || !matches!(clause.verb, Verb::Open | Verb::Close))
    });
    let mut scope = sink.scope(&frame, None, Reach::Size);

    let at_own_end = |word: &str| {
        frame
            .tokens()
            .any(|token| token.text == word && nouns::ENDS.label(token) == Some(end.verb()))
    };
    if scope.words.iter().any(|(_, word)| at_own_end(word)) {
        scope.words.retain(|(stem, word)| {
            !at_own_end(word)
                && !frame
                    .tokens()
                    .any(|token| token.text == *word && nouns::GENRES.has(token))
                && !matches!(
                    stem.as_str(),
                    "paragraph" | "sentenc" | "lin" | "phras" | "statement"
                )
        });
    }
    scope
}
