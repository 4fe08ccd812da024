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
    // A title stands before the opening words, and a postscript after the closing ones.
    if let Some(title) = clause.tokens().find(|token| {
        token.term.is_some_and(|term| {
            matches!(
                term.name,
                "a title" | "headings" | "a subject line" | "a postscript"
            )
        })
    }) && clause.tokens().any(Token::is_literal)
    {
        scope.push(title);
    }
    let verb = if end == End::Opening { "open" } else { "close" };
    let own = || {
        clause.parts.iter().filter(|part| {
            !matches!(part.role, Role::Reason | Role::Detail)
                && (clause.negated || part.role != Role::Example && !part.has("or"))
        })
    };
    let literals: Vec<_> = own()
        .flat_map(|part| part.tokens)
        .filter(|token| token.is_literal())
        .collect();
    for literal in literals
        .iter()
        .take(if clause.negated { usize::MAX } else { 1 })
    {
        let mut words = words_of(&literal.text);
        if end == End::Closing {
            words.reverse();
        }
        words.truncate(COMPARED_WORDS);
        if clause.negated {
            let says = format!("must not {verb} with \"{}\"", literal.text);
            sink.saying(&scope, &says)
                .claim(Topic::EdgeWords(end, words.join(" ")), Claim::FORBIDDEN);
            continue;
        }
        let mut saying = sink.saying(&scope, &format!("{verb}s with \"{}\"", literal.text));
        // A placeholder stands for any words.
        let fixed = !literal.text.contains(['[', '{', '<']);
        for (at, word) in words.iter().enumerate().filter(|_| fixed) {
            saying.claim(Topic::WordAt(end, at), Claim::Is(word.clone()));
            saying.claim(
                Topic::EdgeWords(end, words[..=at].join(" ")),
                Claim::REQUIRED,
            );
        }
        if literal.text.ends_with('?') {
            saying.claim(Topic::Edge(end, "questions".into()), Claim::REQUIRED);
        } else if literal.text.ends_with(['.', '!'])
            && !literal.text.ends_with("..")
            && !literal.text.contains('?')
        {
            saying.claim(Topic::Edge(end, "questions".into()), Claim::FORBIDDEN);
        }
    }
    if literals.is_empty() && matches!(clause.verb, Verb::Open | Verb::Close) {
        own()
            .filter(|part| {
                part.lead == "with" || part.role == Role::Object && clause.verb_is(&["lead"])
            })
            .take(1)
            .for_each(|part| things(clause, part, end, &scope, sink));
        return true;
    }
    !literals.is_empty()
}

/// "End with a question".
fn things(clause: &Clause, part: &Part, end: End, scope: &Scope, sink: &mut Sink) {
    let verb = if end == End::Opening { "open" } else { "close" };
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
    let own_end = if end == End::Opening { "open" } else { "close" };
    let at_own_end = |word: &str| {
        frame
            .tokens()
            .any(|token| token.text == word && nouns::ENDS.label(token) == Some(own_end))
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
