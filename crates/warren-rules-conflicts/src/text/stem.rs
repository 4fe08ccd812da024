//! Removes inflection only. A full stemmer would make "objective" and "object" one word.

/// What "cite", "cites", "cited" and "citing" have in common. `word` is in lower case.
pub(crate) fn stem(word: &str) -> String {
    let has_vowel = |stem: &&str| stem.len() > 1 && stem.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    if let Some(stem) = word.strip_suffix("ies").or(word.strip_suffix("ied"))
        && stem.len() > 1
    {
        return format!("{stem}y");
    }
    let mut stem = word;
    if stem.len() > 3 && !["ss", "us", "is"].iter().any(|end| stem.ends_with(end)) {
        stem = stem.strip_suffix('s').unwrap_or(stem);
    }
    let past = stem.strip_suffix("ed").filter(|stem| !stem.ends_with('e'));
    if let Some(bare) = stem.strip_suffix("ing").or(past).filter(has_vowel) {
        stem = match bare.as_bytes() {
            [_, _, .., a, b] if a == b && b"bgmnprt".contains(b) => &bare[..bare.len() - 1],
            _ => bare,
        };
    } else if stem.len() > 2 {
        stem = stem.strip_suffix('e').unwrap_or(stem);
    }
    match stem.strip_suffix("is") {
        Some(british) if british.len() > 4 => format!("{british}iz"),
        _ => stem.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::stem;

    #[test]
    fn the_forms_of_a_word_agree() {
        for forms in [
            ["cite", "cites", "cited", "citing"],
            ["use", "uses", "used", "using"],
            ["omit", "omits", "omitted", "omitting"],
            ["add", "adds", "added", "adding"],
            ["reply", "replies", "replied", "replying"],
            ["discuss", "discusses", "discussed", "discussing"],
            ["apologize", "apologises", "apologised", "apologizing"],
        ] {
            assert!(
                forms.iter().all(|form| stem(form) == stem(forms[0])),
                "{forms:?}"
            );
        }
    }

    #[test]
    fn derived_words_stay_apart() {
        assert_ne!(stem("objective"), stem("object"));
        assert_eq!(stem("string"), "string");
    }
}
