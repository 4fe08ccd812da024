//! The subjects that a clause wants talked about.

use super::LONGEST_NAME;
use super::object::{Name, is_adjective, key, name};
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Part, Role, Verb};
use crate::read::saying::Saying;
use crate::text::Token;

pub(super) fn require(clause: &Clause, saying: &mut Saying) {
    if clause.verb.talks() || clause.verb == Verb::Include {
        let parts = clause
            .parts
            .iter()
            .filter(|part| is_spoken_of(clause, part));
        let words: Name = parts.flat_map(|part| name(part.tokens)).collect();
        require_runs(&words, saying);
        forbid_other_side(clause, saying);
    } else if clause.verb == Verb::Shape {
        for part in &clause.parts {
            if part.role == Role::Topic && part.lead != "of" {
                require_runs(&name(part.tokens), saying);
            }
        }
    }
}

fn is_spoken_of(clause: &Clause, part: &Part) -> bool {
    // Whoever says "I cannot give advice" or "ask a doctor for advice" gives none.
    let refers_on =
        clause.verb_is(&["tell", "recommend", "suggest"]) && matches!(part.lead, "to" | "for");
    let is_aside = matches!(
        (part.role, part.lead),
        (Role::Subject | Role::Reason, _) | (Role::Place, "in")
    );
    !(is_aside || refers_on || part.has("or") || part.has("not"))
}

/// "Discuss only the benefits" leaves no room for drawbacks.
fn forbid_other_side(clause: &Clause, saying: &mut Saying) {
    let exclusive = clause
        .tokens()
        .any(|token| matches!(token.word(), "only" | "solely" | "exclusively"));
    let narrowed = clause
        .parts
        .iter()
        .any(|part| matches!(part.role, Role::Place | Role::Detail));
    let sides: Vec<_> = clause
        .tokens()
        .filter_map(|token| token.term)
        .filter(|term| term.set == "side")
        .collect();
    if let [side] = sides[..]
        && exclusive
        && !narrowed
    {
        let other = if side.name == "benefits" {
            "drawbacks"
        } else {
            "benefits"
        };
        saying.claim(Topic::Mention(other.into()), Claim::FORBIDDEN);
    }
}

/// Files each run of neighbouring words, since a ban may name any of them.
fn require_runs(words: &[&Token], saying: &mut Saying) {
    for length in 1..=LONGEST_NAME {
        words
            .windows(length)
            .for_each(|run| saying.at_least(Topic::Mention(key(run)), 1));
    }
    // "Economic and social impacts" has "economic impacts".
    for run in (3..=LONGEST_NAME).flat_map(|length| words.windows(length)) {
        if is_adjective(run[0]) && is_adjective(run[1]) {
            saying.at_least(Topic::Mention(key(run[..1].iter().chain(&run[2..]))), 1);
        }
    }
    if words.len() > LONGEST_NAME {
        saying.at_least(Topic::Mention(key(words)), 1);
    }
}
