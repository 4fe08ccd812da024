//! The kind of text that the output is to be.

use super::scope::Reach;
use super::sink::Sink;
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Role, Verb};
use crate::vocabulary::nouns;

/// "Format it as a poem".
pub(super) fn read(clause: &Clause, sink: &mut Sink) {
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
