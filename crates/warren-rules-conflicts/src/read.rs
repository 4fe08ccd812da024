//! Reads a statement into what it demands.

#[derive(Clone, Debug)]
pub(crate) enum Demand {
    MostWords(u32),
    LeastWords(u32),
    Language(&'static str),
}

const LANGUAGES: [&str; 5] = ["English", "French", "German", "Spanish", "Japanese"];

pub(crate) fn demands(text: &str) -> Vec<Demand> {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).collect();
    let hedges = ["not", "t", "never", "if", "when", "unless"];
    if words.iter().any(|word| hedges.contains(word)) {
        return Vec::new();
    }
    let demand = |window: &[&str]| match *window {
        ["under", count, "words"] => count.parse().ok().map(Demand::MostWords),
        ["least", count, "words"] => count.parse().ok().map(Demand::LeastWords),
        ["reply" | "answer" | "respond", "in", name] => LANGUAGES
            .into_iter()
            .find(|language| language.eq_ignore_ascii_case(name))
            .map(Demand::Language),
        _ => None,
    };
    words.windows(3).filter_map(demand).collect()
}
