//! Exact words: those to use, those to avoid, and those to open or close with.

use super::sink::Sink;
use crate::demand::{Claim, Stance, Topic};
use crate::grammar::Clause;
use crate::lexicon::{self, Class, Role};
use crate::scope::{Weight, Word};
use crate::text::{Form, Id, Link, Token, TokenKind, WORDING, join, lex};

/// Of a long quotation, only so many words are held against bans.
const MOST_WORDS: usize = 16;
/// Two openings or closings are the same if so many words at that edge are.
const EDGE_WORDS: usize = 3;

/// Returns whether `clause` is about exact words and nothing else.
pub(super) fn read(clause: &Clause, sink: &mut Sink) -> bool {
    let bare = |class| clause.main().find(|it| it.is(class) && !it.is_literal());
    let introduces = |it: &Token| it.is(Class::Wording) && !it.is_literal();
    let has_quote = clause.any(|it| it.kind == TokenKind::Quote);
    let is_counted = |term: &&Token| {
        clause.any(|it| it.is_amount() && it.phrase == term.phrase && it.start < term.start)
    };
    let term = bare(Class::Term.into()).filter(|it| !is_counted(it));
    // "Avoid the word journey" has no marks.
    let is_wording = |it: &Token| match term {
        Some(term) if !has_quote && it.start > term.start => {
            let follows =
                (it.phrase, it.link) == (term.phrase, term.link) || it.link == Link::Example;
            follows && it.is_content() && !it.is_amount() && !introduces(it)
        }
        _ => it.kind == TokenKind::Quote && (it.link <= Link::About || it.link >= Link::Without),
    };
    if !clause.any(is_wording) {
        return false;
    }
    let edge = bare(Class::Opens | Class::Closes);
    let scope = sink.text_scope(clause, |word| match word.link {
        _ if is_wording(word) || introduces(word) || word.is(Class::Pointer) => true,
        _ if edge.is_some_and(|it| it.start == word.start) => true,
        Link::Manner | Link::Without => true,
        Link::Verb => word.is(Class::Neutral) || edge.is_some(),
        Link::Subject if word.determined && clause.forbids() => true,
        _ if word.is(Class::Size) => edge.is_none() && !clause.forbids(),
        _ => word.describes() && term.is_some_and(|it| it.phrase == word.phrase),
    });
    let at_edge = edge.map(|it| Word::new(Id::from(it.is(Class::Opens)), Weight::Plain));
    let placed: Vec<_> = scope.iter().copied().chain(at_edge).collect();
    for wording in clause.words.iter().filter(|it| is_wording(it)) {
        let words =
            lex(inside(sink.text(wording))).filter(|it| !matches!(it.kind, TokenKind::Mark(_)));
        let words: Vec<_> = words.map(|it| it.id).collect();
        let forbids = clause.forbids() != matches!(wording.link, Link::Without | Link::Rival);
        if let Some(edge) = edge.filter(|_| !forbids && clause.requires()) {
            read_edge(edge, wording, &words, &scope, sink);
        }
        read_wording(wording, &words, forbids, &placed, sink);
    }
    let only_words = |it: &Token| it.is_light() || it.is(Class::Wording) || edge.is_some();
    clause
        .verb()
        .is_none_or(|it| only_words(it) && !it.is(Class::Slot))
}

fn read_wording(wording: &Token, words: &[Id], forbids: bool, scope: &[Word], sink: &mut Sink) {
    let Some(whole) = words.iter().copied().reduce(join) else {
        return;
    };
    let is_firm = wording.link != Link::Example;
    if forbids {
        let ask = Topic::Wording.ask(whole, Claim::FORBIDDEN).firm_if(is_firm);
        let says = sink.quote(Stance::Forbids, [wording]);
        return sink.add(ask.saying(says).reaching(Weight::Object), scope);
    }
    let says = sink.quote(Stance::Requires, [wording]);
    let ask = |topic: Topic, id| topic.ask(id, Claim::REQUIRED).saying(says);
    let words = &words[..words.len().min(MOST_WORDS)];
    let pairs = words.windows(2).map(|pair| join(pair[0], pair[1]));
    let parts = words.iter().copied().chain(pairs).filter(|&id| id != whole);
    for id in [whole].into_iter().chain(parts) {
        sink.add(
            ask(Topic::Wording, id).firm_if(is_firm && id == whole),
            scope,
        );
        // To say "prices" is to mention prices, but a ban on the word is none on the subject.
        let sense = lexicon::sense(id).unwrap_or(&lexicon::UNKNOWN);
        let is_thing = sense.is_phrase() || id == whole || words.contains(&id);
        if is_thing
            && !sense.is(Class::Idle | Class::Filler | Class::Verb)
            && sense.role(Form::Base) == Role::None
        {
            let ask = ask(Topic::Deed, id).about(sense.concept.unwrap_or(id), WORDING);
            sink.add(ask.implied(), scope);
        }
    }
}

fn read_edge(edge: &Token, wording: &Token, words: &[Id], scope: &[Word], sink: &mut Sink) {
    let opens = edge.is(Class::Opens);
    let (topic, stance) = match opens {
        true => (Topic::Opening, Stance::Opens),
        false => (Topic::Closing, Stance::Closes),
    };
    let says = sink.quote(stance, [wording]);
    for at in 0..words.len().min(EDGE_WORDS) {
        let word = words[if opens { at } else { words.len() - 1 - at }];
        sink.add(topic.ask(at as Id, Claim::choice(word)).saying(says), scope);
    }
}

fn inside(quotation: &str) -> &str {
    let marks = ['"', '“', '”', '„', '\'', '‘', '’', '«', '»'];
    let inner = quotation.split_once(marks).map(|(_, inner)| inner);
    inner.unwrap_or(quotation).trim_end_matches(marks)
}
