//! Reads a statement into what it demands. Each module knows one kind of demand.

mod amounts;
mod audience;
mod choices;
mod context;
mod counts;
mod edges;
mod genres;
mod narrowing;
mod phrase;
mod preferences;
mod range;
mod saying;
mod scope;
mod sink;
mod sizes;
mod things;
mod typography;
mod usage;
mod wordings;

use std::ops::Range;

pub(crate) use context::Context;
use scope::Scope;
use sink::Sink;

use crate::compare;
use crate::demand::Demand;
use crate::grammar::{self, Link, Verb};
use crate::text::{self, Token};

/// The demands of each sentence of `text` that has any, with the sentence's bytes.
pub(crate) fn sentences(text: &str, mut context: Context) -> Vec<(Range<usize>, Vec<Demand>)> {
    let mut antecedent = Scope::default();
    let mut read = Vec::new();
    for sentence in text::sentences(text) {
        let mut tokens = grammar::without_asides(&sentence.tokens);
        grammar::quote_bare_words(&mut tokens);
        let body = context.take_label(&tokens);
        let demands = demands(text, body, &mut context, &mut antecedent);
        if !demands.is_empty() {
            read.push((sentence.span, demands));
        }
    }
    read
}

/// `context` and `antecedent` carry a condition and the meaning of "it" to the next sentence.
fn demands(
    text: &str,
    tokens: &[Token],
    context: &mut Context,
    antecedent: &mut Scope,
) -> Vec<Demand> {
    let (opening, mut clauses) = grammar::clauses(tokens);
    context.open_sentence(&opening);
    if context.is_muted() {
        return Vec::new();
    }
    if context.is_negative() {
        // Under "Never:", an item may be the deed, or the deed and its cure.
        clauses.truncate(1);
        for clause in &mut clauses {
            clause.negated = true;
            if clause.verb == Verb::Missing {
                clause.verb = Verb::Use;
            }
        }
    }
    let context = context.for_sentence(tokens);
    let mut demands = Vec::new();
    for (at, clause) in clauses.iter().enumerate() {
        let mut sink = Sink::new(
            text,
            &mut demands,
            context.condition(&clause.condition),
            antecedent.clone(),
        );
        if !edges::read(clause, &mut sink) {
            if !sizes::is_sample(clause) {
                amounts::read(clause, &mut sink);
                choices::read(clause, &mut sink);
            }
            things::read(clause, &mut sink);
        }
        wordings::read(clause, &mut sink);
        let rival = clauses.get(at + 1).filter(|next| next.link == Link::Rival);
        preferences::read(clause, rival, &mut sink);
        if clause.link == Link::Independent {
            *antecedent = sink.scope_left_by(
                clause,
                clauses
                    .get(at + 1)
                    .map_or(Link::Independent, |next| next.link),
            );
        }
    }
    compare::drop_inconsistent(&mut demands);
    demands.shrink_to_fit();
    demands
}
