//! "Prefer A over B", "use A instead of B".

use super::scope::{self, Reach};
use super::sink::Sink;
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role, Verb};

pub(super) fn read(clause: &Clause, rival: Option<&Clause>, sink: &mut Sink) {
    let object = |clause: &Clause| {
        clause
            .parts
            .iter()
            .position(|part| part.role == Role::Object)
    };
    let Some(winner) = object(clause).filter(|_| !clause.negated) else {
        return;
    };
    let mut frame = clause.clone();
    let beaten = |part: &Part| {
        matches!(part.lead, "over" | "to") && clause.verb == Verb::Prefer
            || part.lead == "over" && clause.verb == Verb::Use
    };
    let loser = if let Some(at) = clause
        .parts
        .iter()
        .position(beaten)
        .filter(|&at| at > winner)
    {
        frame.parts.remove(at)
    } else if let Some(rival) = rival
        && let Some(at) = object(rival)
    {
        frame.parts.extend(&rival.parts[at + 1..]);
        rival.parts[at]
    } else {
        return;
    };
    let winner = frame.parts.remove(winner);
    let name = |part: Part| {
        let tokens: Vec<_> = part
            .tokens
            .iter()
            .filter(|token| token.is_content())
            .collect();
        let words: Vec<_> = tokens.iter().map(|token| token.text.as_str()).collect();
        (
            scope::sorted(tokens.iter().map(|token| scope::key(token))),
            words.join(" "),
        )
    };
    let ((won, winner), (lost, loser)) = (name(winner), name(loser));
    if won.is_empty() || lost.is_empty() {
        return;
    }
    let scope = sink.scope(&frame, None, Reach::Size);
    let topic = Topic::Preference(won.clone().min(lost.clone()), won.clone().max(lost));
    sink.saying(&scope, &format!("prefers \"{winner}\" to \"{loser}\""))
        .claim(topic, Claim::Is(won));
}
