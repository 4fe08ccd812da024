//! What the conflict finder says of a list of directives.

use serde::Serialize;
use warren_rules_conflicts::{Statement, find_among};

use crate::directive::{Directive, Source};

/// Two enabled directives that probably cannot both be obeyed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// The id of the directive that stands earlier in the block.
    pub first: String,
    /// The id of the later one.
    pub second: String,
    /// What each side demands, as one line for a person to check. The wording may change.
    pub reason: String,
}

impl Conflict {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.first.len() + self.second.len() + self.reason.capacity()
    }
}

pub(crate) fn among(directives: &[(&Directive, &Statement)]) -> Vec<Conflict> {
    let found = find_among(directives.iter().map(|&(_, statement)| statement));
    (found.into_iter())
        .map(|conflict| Conflict {
            first: directives[conflict.first()].0.id.clone(),
            second: directives[conflict.second()].0.id.clone(),
            reason: conflict.reason().to_owned(),
        })
        .collect()
}

/// The conflicts of one directive, those that it loses first. Among all directives the finder
/// leaves out some pairs of a large group, so this asks it about each pair.
pub(crate) fn of(id: &str, all: &[(&Directive, &Statement)]) -> Vec<Conflict> {
    let Some(place) = all.iter().position(|(directive, _)| directive.id == id) else {
        return Vec::new();
    };
    let loses_to = |other: usize| match (all[place].0.source, all[other].0.source) {
        (ours, theirs) if ours == theirs => other > place,
        (_, theirs) => theirs == Source::Config,
    };
    let mut others: Vec<_> = (0..all.len()).filter(|&other| other != place).collect();
    others.sort_by_key(|&other| !loses_to(other));
    let pair = |other: usize| among(&[all[place.min(other)], all[place.max(other)]]);
    others.into_iter().flat_map(pair).collect()
}
