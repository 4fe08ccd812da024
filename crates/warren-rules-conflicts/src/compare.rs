//! Finds the demands that cannot both hold.

use crate::Conflict;
use crate::read::Demand;

pub(crate) fn conflicts<'a>(statements: impl Iterator<Item = &'a [Demand]>) -> Vec<Conflict> {
    let demanding = |(_, demands): &(usize, &[Demand])| !demands.is_empty();
    let statements: Vec<_> = statements.enumerate().filter(demanding).collect();
    let mut conflicts = Vec::new();
    for (at, &(first, ours)) in statements.iter().enumerate() {
        for &(second, theirs) in &statements[at + 1..] {
            let reason = ours
                .iter()
                .find_map(|a| theirs.iter().find_map(|b| clash(a, b)));
            conflicts.extend(reason.map(|reason| Conflict {
                first,
                second,
                reason,
            }));
        }
    }
    conflicts
}

fn clash(a: &Demand, b: &Demand) -> Option<String> {
    match (a, b) {
        (Demand::MostWords(most), Demand::LeastWords(least))
        | (Demand::LeastWords(least), Demand::MostWords(most))
            if least >= most =>
        {
            Some(format!(
                "one asks for under {most} words, the other for at least {least}"
            ))
        }
        (Demand::Language(a), Demand::Language(b)) if a != b => {
            Some(format!("one asks for {a}, the other for {b}"))
        }
        _ => None,
    }
}
