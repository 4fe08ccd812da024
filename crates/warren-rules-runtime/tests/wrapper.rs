//! No value has a part in a tag that the `wrapper-tag` lint would refuse. The oracle is that lint's
//! own finder, which shares no code with the writer.

use fastrand::Rng;
use warren_rules_runtime::{Bytes, Frame, Output, Stream, Wrapper, Writer};
use warren_rules_text::find_tags;

const FRAGMENTS: [&str; 18] = [
    "<", "<", "<", "/", "/", ">", ">", " ", "\u{A0}", "\u{1680}", "\n", "k", "K", "\u{212A}", "ü",
    "Ü", "kü", "x",
];

#[derive(Debug)]
enum Piece {
    Text(String),
    Value(Vec<String>),
    EndOfFile,
}

fn random_block(random: &mut Rng) -> (Frame<'static>, Vec<Piece>) {
    let text = |random: &mut Rng| {
        let long = (random.u8(..50) == 0).then(|| " ".repeat(200));
        String::from_iter((0..random.u8(..4)).map(|_| FRAGMENTS[random.usize(..FRAGMENTS.len())]))
            + &long.unwrap_or_default()
    };
    let piece = |random: &mut Rng| match random.u8(..8) {
        0 => Piece::EndOfFile,
        1..=3 => Piece::Text(text(random)),
        _ => Piece::Value((0..random.u8(..3)).map(|_| text(random)).collect()),
    };
    let frame = Frame {
        wrapper: Wrapper {
            name: "kü",
            other_cases: &[('\u{212A}', 'k'), ('Ü', 'ü')],
        },
        open: "[",
        separator: ["", " ", "\n\n"][random.usize(..3)],
        close: "\n]",
        trims_line_ends: random.bool(),
    };
    let mut pieces = Vec::from_iter((0..8).map(|_| piece(random)));
    pieces.push(Piece::EndOfFile);
    (frame, pieces)
}

/// As generated code does. A macro, as the sink for constants has no trait.
macro_rules! write_all {
    ($frame:expr, $pieces:expr, $sink:expr) => {{
        let mut out = Writer::new($frame, $sink);
        for piece in $pieces {
            match piece {
                Piece::Text(text) if $frame.is_settled(text) => out.text(text),
                Piece::Text(text) => out.any_text(text),
                Piece::Value(parts) => {
                    parts.iter().for_each(|it| out.value_part(it));
                    out.end_value();
                }
                Piece::EndOfFile => out.end_file(),
            }
        }
        out
    }};
}

/// Each character of the block with nothing escaped, and whether it is a value's.
fn unescaped(frame: &Frame, pieces: &[Piece]) -> Vec<(char, bool)> {
    let own = |text: &str| Vec::from_iter(text.chars().map(|c| (c, false)));
    let mut files = Vec::new();
    for file in pieces.split(|it| matches!(it, Piece::EndOfFile)) {
        let mut all = Vec::from_iter(file.iter().flat_map(|piece| match piece {
            Piece::Text(text) => own(text),
            Piece::Value(parts) => parts.concat().chars().map(|c| (c, true)).collect(),
            Piece::EndOfFile => Vec::new(),
        }));
        for _ in 0..2 {
            while all
                .pop_if(|it| frame.trims_line_ends && it.0 == '\n')
                .is_some()
            {}
            all.reverse();
        }
        files.extend((!all.is_empty()).then_some(all));
    }
    match files.join(&own(frame.separator)[..]) {
        all if all.is_empty() => all,
        all => [own(frame.open), all, own(frame.close)].concat(),
    }
}

#[test]
fn no_value_has_a_part_in_the_wrapper_and_nothing_else_changes() {
    let (mut random, mut escapes) = (Rng::with_seed(1), 0);
    for _ in 0..30_000 {
        let (frame, pieces) = random_block(&mut random);
        let block = write_all!(frame, &pieces, String::new()).finish();

        let mut streamed = String::new();
        write_all!(frame, &pieces, Stream::new(&mut streamed))
            .finish()
            .finish()
            .unwrap();
        let mut bytes = vec![0; block.len()];
        let mut constant = write_all!(frame, &pieces, Bytes::new(&mut bytes));
        constant.close();
        assert_eq!(constant.sink().length(), block.len(), "{pieces:?}");
        assert_eq!(
            [streamed.as_bytes(), &bytes],
            [block.as_bytes(); 2],
            "{pieces:?}"
        );

        let plain = unescaped(&frame, &pieces);
        let restored = block.replace("&lt;", "<").replace("&gt;", ">");
        assert_eq!(
            restored,
            String::from_iter(plain.iter().map(|it| it.0)),
            "{pieces:?}"
        );
        escapes += usize::from(restored != block);

        // With one character for each escape, positions are those of `plain`.
        let (marked, mut start) = (block.replace("&lt;", "‹").replace("&gt;", "›"), 0);
        for line in marked.split('\n') {
            let is_value = |offset: usize| plain[start + line[..offset].chars().count()].1;
            for tag in find_tags(line, "kü") {
                let mut offsets = line.char_indices().map(|it| it.0);
                let has_own_end = line
                    .match_indices('>')
                    .any(|(at, _)| at + 1 >= tag.end && !is_value(at));
                assert!(
                    has_own_end && !offsets.any(|it| tag.contains(&it) && is_value(it)),
                    "{block:?} {pieces:?}"
                );
            }
            start += line.chars().count() + 1;
        }
    }
    assert!(escapes > 500, "{escapes}");
}
