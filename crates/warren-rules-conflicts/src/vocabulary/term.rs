//! Things that can be asked for under many names, and how they bear on each other.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::List;
use super::list::entries;
use crate::text::Token;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Family {
    Language,
    /// One of a set of which a text can follow only one: a spelling, a tense, a letter case.
    Convention,
    /// The syntax of the whole output.
    Syntax,
    Tone,
    Audience,
    Depth,
    /// Something that a text may contain.
    Element,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Term {
    pub(crate) family: Family,
    /// The set within which terms exclude each other, or "".
    pub(crate) set: &'static str,
    /// The name in reasons and in the lists of relations.
    pub(crate) name: &'static str,
}

const SOURCES: [(Family, &str); 7] = [
    (Family::Language, include_str!("terms/languages.txt")),
    (Family::Convention, include_str!("terms/conventions.txt")),
    (Family::Syntax, include_str!("terms/syntaxes.txt")),
    (Family::Tone, include_str!("terms/tones.txt")),
    (Family::Audience, include_str!("terms/audiences.txt")),
    (Family::Depth, include_str!("terms/depths.txt")),
    (Family::Element, include_str!("terms/elements.txt")),
];

static LISTS: LazyLock<[(Family, List); 7]> =
    LazyLock::new(|| SOURCES.map(|(family, source)| (family, List::nouns(source))));

static BY_NAME: LazyLock<HashMap<&str, Term>> = LazyLock::new(|| {
    let terms = SOURCES.into_iter().flat_map(|(family, source)| {
        entries(source).map(move |(label, _)| Term::labelled(family, label))
    });
    terms.map(|term| (term.name, term)).collect()
});

type Relation = LazyLock<HashMap<&'static str, Vec<&'static str>>>;

static EXCLUDES: Relation = LazyLock::new(|| relation(include_str!("terms/excludes.txt")));
static IMPLIES: Relation = LazyLock::new(|| relation(include_str!("terms/implies.txt")));

fn relation(source: &'static str) -> HashMap<&'static str, Vec<&'static str>> {
    let mut relation: HashMap<_, Vec<_>> = HashMap::new();
    for (from, to) in entries(source) {
        relation.entry(from).or_default().push(to);
    }
    relation
}

impl Term {
    /// The longest term that `tokens` start with, and its length.
    pub(crate) fn starting(tokens: &[Token]) -> Option<(usize, Self)> {
        let found = LISTS.iter().filter_map(|(family, list)| {
            let (length, label) = list.starting(tokens)?;
            Some((length, Self::labelled(*family, label)))
        });
        found.max_by_key(|&(length, _)| length)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        BY_NAME.get(name).copied()
    }

    fn labelled(family: Family, label: &'static str) -> Self {
        let (set, name) = label.split_once(" = ").unwrap_or(("", label));
        Self { family, set, name }
    }

    /// The terms that a text with this one cannot have.
    pub(crate) fn excludes(self) -> &'static [&'static str] {
        EXCLUDES.get(self.name).map_or(&[], Vec::as_slice)
    }

    /// The terms that a text with this one has too.
    pub(crate) fn implies(self) -> impl Iterator<Item = Self> {
        IMPLIES
            .get(self.name)
            .into_iter()
            .flatten()
            .filter_map(|name| Self::named(name))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::vocabulary::amounts::{TOO_LONG_FOR, TOO_SHORT_FOR};

    #[test]
    fn relations_name_known_terms() {
        let related = EXCLUDES
            .iter()
            .chain(&*IMPLIES)
            .flat_map(|(from, to)| to.iter().chain([from]));
        let sized = TOO_LONG_FOR
            .iter()
            .chain(&TOO_SHORT_FOR)
            .map(|(_, _, name)| name);
        for name in related.chain(sized) {
            assert!(Term::named(name).is_some(), "{name}");
        }
    }

    #[test]
    fn a_phrase_names_one_term() {
        let mut seen = HashSet::new();
        for (_, phrase) in SOURCES.iter().flat_map(|(_, source)| entries(source)) {
            assert!(seen.insert(phrase), "{phrase}");
        }
    }
}
