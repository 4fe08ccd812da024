//! The kind of text that the output is to be.

use super::scope::Reach;
use super::sink::Sink;
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Role, Verb};
use crate::vocabulary::nouns;

/// "Format it as a poem".
pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    for (at, part) in clause.parts.iter().enumerate() {
        let genre = part
            .tokens
            .iter()
            .rev()
            .find_map(|token| nouns::GENRES.label(token));
        let Some(genre) = genre.filter(|_| names_form(clause, at)) else {
            continue;
        };
        // An article may tell a story, and a letter or an article has room for a list.
        let (kind, layout) = match genre {
            "poem" => (genre, Some("verse")),
            "script" => (genre, Some("dialogue")),
            "story" => ("article", Some("prose")),
            "article" | "letter" | "speech" => (genre, None),
            _ => continue,
        };
        let mut frame = clause.clone();
        frame.parts.truncate(at);
        let scope = sink.scope(&frame, None, Reach::Size);
        let mut saying = sink.saying(&scope, &format!("asks for {genre} form"));
        saying.claim(Topic::Choice("genre"), Claim::Is(kind.into()));
        if let Some(layout) = layout {
            saying.claim(Topic::Choice("layout"), Claim::Is(layout.into()));
        }
    }
}

/// Whether the part at `at` is "as a …", "in … format" or "in the form of …".
fn names_form(clause: &Clause, at: usize) -> bool {
    let part = &clause.parts[at];
    let after_form = clause
        .head_before(at)
        .is_some_and(|head| nouns::QUALITIES.label(head) == Some("form"));
    let named_format = part.head().is_some_and(|head| head.word() == "format");
    let is_form = part.role == Role::Place && part.lead == "as"
        || named_format && (part.lead == "in" || part.role == Role::Object)
        || part.lead == "of" && after_form;
    is_form
        && !clause.negated
        && !part.has("or")
        && (named_format || matches!(clause.verb, Verb::Shape | Verb::Be))
}
