//! What a value must not spell: the tag that wraps its block.

/// The name of a block's tag.
#[derive(Clone, Copy, Debug)]
pub struct Wrapper<'a> {
    /// Empty for none.
    pub name: &'a str,
    /// Each character that is one of the name's in another letter case, and that one. A constant
    /// can work this out only for ASCII.
    pub other_cases: &'a [(char, char)],
}

/// What a `<` starts.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    Wrapper,
    /// The wrapper, unless its name goes on in later text.
    WholeName,
    /// Later text decides.
    Undecided,
    Other,
}

impl Wrapper<'_> {
    /// `after` follows a `<`.
    pub(crate) const fn start(&self, after: &str) -> Start {
        let mut rest = skip_spaces(after);
        if let Some(('/', later)) = split_first(rest) {
            rest = skip_spaces(later);
        }
        let mut name = self.name;
        while let Some((wanted, later_name)) = split_first(name) {
            match split_first(rest) {
                None => return Start::Undecided,
                Some((c, later)) if self.is_same(c, wanted) => (rest, name) = (later, later_name),
                Some(_) => return Start::Other,
            }
        }
        match split_first(rest) {
            None => Start::WholeName,
            Some((c, _)) if continues_name(c) => Start::Other,
            Some(_) => Start::Wrapper,
        }
    }

    const fn is_same(&self, c: char, wanted: char) -> bool {
        let mut pairs = self.other_cases;
        while let [pair, rest @ ..] = pairs {
            if pair.0 == c && pair.1 == wanted {
                return true;
            }
            pairs = rest;
        }
        c.eq_ignore_ascii_case(&wanted)
    }
}

/// Beyond ASCII, these ranges are mostly letters, and leave out most punctuation.
const fn continues_name(c: char) -> bool {
    let is_letter = matches!(c, '\u{C0}'..='\u{1FFF}' | '\u{4000}'..='\u{D7FF}');
    c.is_ascii_alphanumeric()
        || matches!(c, '_' | '-' | '.' | ':')
        || (is_letter && !c.is_whitespace())
}

const fn skip_spaces(mut text: &str) -> &str {
    while let Some((c, rest)) = split_first(text)
        && c.is_whitespace()
    {
        text = rest;
    }
    text
}

/// `Chars::next`, which a constant cannot call.
pub const fn split_first(text: &str) -> Option<(char, &str)> {
    let [lead, later @ ..] = text.as_bytes() else {
        return None;
    };
    let ones = lead.leading_ones();
    let (mut code, mut length) = ((*lead & (0x7F >> ones)) as u32, 1);
    while length < ones as usize {
        code = code << 6 | (later[length - 1] & 0x3F) as u32;
        length += 1;
    }
    match char::from_u32(code) {
        Some(c) => Some((c, text.split_at(length).1)),
        None => None,
    }
}

/// Most values are short, where a loop over the last bytes would cost more than the search. So the
/// last chunk overlaps the one before it.
#[inline]
pub(crate) fn has_bracket(text: &str) -> bool {
    // Without an early exit, a chunk takes one vector comparison.
    let within = |chunk: &[u8; 16]| chunk.iter().fold(false, |found, it| found | (*it == b'<'));
    let bytes = text.as_bytes();
    match bytes.last_chunk() {
        Some(last) => within(last) || bytes.as_chunks().0.iter().any(within),
        None => bytes.contains(&b'<'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bracket_is_found_at_every_place_of_every_length() {
        for length in 0..=50 {
            assert!(!has_bracket(str::from_utf8(&[b'a'; 50][..length]).unwrap()));
            for place in 0..length {
                let mut bytes = [b'a'; 50];
                bytes[place] = b'<';
                assert!(has_bracket(str::from_utf8(&bytes[..length]).unwrap()));
            }
        }
    }

    #[test]
    fn every_character_is_decoded() {
        for c in char::MIN..=char::MAX {
            assert_eq!(split_first(c.encode_utf8(&mut [0; 4])), Some((c, "")));
        }
    }
}
