//! Counts tokens.

use std::collections::HashMap;

use tiktoken_rs::o200k_base_singleton;

pub(crate) const TOKENIZER: &str = "o200k_base";

/// The tokenizer's pattern matcher panics on a run of a million like characters, so a longer piece
/// than this is cut, at the cost of about a token for each cut.
const LONGEST_PIECE: usize = 64 * 1024;
/// From this length on, a line is split between words.
const LONG_LINE: usize = 4 * 1024;

/// Counts each distinct line once, since every block repeats the global text. The tokenizer is
/// loaded when the first is counted.
#[derive(Default)]
pub(crate) struct Counter {
    counted: HashMap<Box<str>, usize>,
}

impl Counter {
    pub(crate) fn count(&mut self, mut text: &str) -> usize {
        let mut tokens = 0;
        while !text.is_empty() {
            let (piece, rest) = text.split_at(piece_end(text));
            if !self.counted.contains_key(piece) {
                let count = o200k_base_singleton().encode_ordinary(piece).len();
                self.counted.insert(piece.into(), count);
            }
            tokens += self.counted[piece];
            text = rest;
        }
        tokens
    }
}

/// The first place that no token of o200k_base can span: the start of a line, unless it has
/// whitespace or `/`, or a space after a word.
fn piece_end(text: &str) -> usize {
    let mut previous = ' ';
    for (offset, c) in text.char_indices() {
        let starts_line = previous == '\n' && !c.is_whitespace() && c != '/';
        let starts_word = c == ' ' && !previous.is_whitespace();
        if starts_line || (starts_word && offset >= LONG_LINE) || offset >= LONGEST_PIECE {
            return offset;
        }
        previous = c;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_add_up_to_the_count_of_the_whole() {
        let bits = "\n,\n\n, ,  ,\t,/,.,-,'s,',word,Word,12345,é,\u{301},分析,\u{A0},\u{2028},🙂,<|endoftext|>";
        let (bits, mut random) = (Vec::from_iter(bits.split(',')), fastrand::Rng::with_seed(5));
        // Without the line ends, a text is long enough to be split between words.
        for bits in [&bits[..], &bits[2..]] {
            let text = String::from_iter((0..20_000).map(|_| bits[random.usize(..bits.len())]));
            let whole = o200k_base_singleton().encode_ordinary(&text).len();
            assert_eq!(Counter::default().count(&text), whole);
        }
    }
}
