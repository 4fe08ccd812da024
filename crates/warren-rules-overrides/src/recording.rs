//! Notes what the interpreter gives to a block's writer, and finds that again in the finished text.
//!
//! The writer adds the wrapper and separators, trims each file, and escapes a `<`. It may do so long
//! after it was given the text, so places are known only at the end.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use warren_rules_compiler::Frame;
use warren_rules_compiler::template::{Expr, Node, Origin};

use crate::explanation::{Explanation, Kind, Piece, Source};
use crate::legend::Legend;

const ESCAPED_BRACKET: &str = "&lt;";

/// A guess, which spares most of the growing of a list.
const BYTES_PER_PIECE: usize = 32;

pub(crate) struct Recording {
    /// All that was given, as it was given. Its first legend is the block's own.
    given: Explanation,
    /// For each file, how many pieces there were at its end.
    file_ends: Vec<usize>,
    /// The prompt that the value being printed has turned out to be.
    pub(crate) nested: Option<Explanation>,
    /// Memory that each value is written to in turn.
    spare: String,
}

impl Recording {
    pub(crate) fn new(legend: &Arc<Legend>, bytes: usize) -> Self {
        Self {
            given: Explanation {
                text: String::with_capacity(bytes),
                pieces: Vec::with_capacity(bytes / BYTES_PER_PIECE),
                legends: vec![legend.clone()],
            },
            file_ends: Vec::new(),
            nested: None,
            spare: String::new(),
        }
    }

    /// An empty text, for a value to be written to.
    pub(crate) fn start_value(&mut self) -> String {
        // A prompt that was written before this was only compared.
        self.nested = None;
        mem::take(&mut self.spare)
    }

    /// Takes that back, with what `node` gave.
    pub(crate) fn end_value(&mut self, node: &Node, mut text: String) {
        self.add(node, &text);
        text.clear();
        self.spare = text;
    }

    /// Notes that `node` gave `text`.
    pub(crate) fn add(&mut self, node: &Node, text: &str) {
        match (node, self.nested.take()) {
            (Node::Text(origin), _) => self.add_fixed_text(origin, text),
            (Node::Print(_, Expr::Read(_)), Some(nested)) if nested.text == text => {
                self.add_nested(nested)
            }
            (Node::Print(origin, value), _) => {
                let mut kind = Kind::Constant;
                value.each_read(&mut |read| {
                    if kind == Kind::Constant {
                        kind = Kind::Input(read.input);
                    }
                });
                self.push(text, origin.clone(), kind);
            }
            (Node::Constant(origin, _), _) => self.push(text, origin.clone(), Kind::Constant),
            _ => {}
        }
    }

    pub(crate) fn end_file(&mut self) {
        self.file_ends.push(self.given.pieces.len());
    }

    /// A piece ends where something was left out, so that it stands in its file as it is.
    fn add_fixed_text(&mut self, origin: &Origin, text: &str) {
        let Origin { rule, span } = origin;
        let mut start = span.start;
        while start < span.end {
            let gaps = &self.given.legends[0].rule(*rule).gaps;
            let next_gap = gaps.get(gaps.partition_point(|gap| *gap <= start));
            let end = next_gap.map_or(span.end, |gap| span.end.min(*gap));
            let piece = Origin {
                rule: *rule,
                span: start..end,
            };
            self.push(
                &text[start - span.start..end - span.start],
                piece,
                Kind::FixedText,
            );
            start = end;
        }
    }

    fn add_nested(&mut self, nested: Explanation) {
        let start = self.given.text.len();
        let first_legend = self.given.legends.len();
        self.given.text += &nested.text;
        self.given.legends.extend(nested.legends);
        for mut piece in nested.pieces {
            piece.range = start + piece.range.start..start + piece.range.end;
            if let Some(source) = &mut piece.source {
                source.legend += first_legend;
            }
            self.given.pieces.push(piece);
        }
    }

    fn push(&mut self, text: &str, origin: Origin, kind: Kind) {
        let start = self.given.text.len();
        self.given.text += text;
        self.given.pieces.push(Piece {
            range: start..self.given.text.len(),
            source: Some(Source {
                legend: 0,
                origin,
                kind,
            }),
        });
    }

    /// `text` is what the writer made of all this, in `frame`.
    pub(crate) fn finish(mut self, frame: &Frame, text: String) -> Explanation {
        // With one file and nothing around it, the writer mostly changes nothing.
        let is_unframed =
            self.file_ends.len() == 1 && frame.open.is_empty() && frame.close.is_empty();
        if is_unframed && text == self.given.text {
            self.given.pieces.retain(|piece| !piece.range.is_empty());
            return self.given;
        }
        let mut sent = Explanation {
            text,
            pieces: Vec::with_capacity(self.given.pieces.len() + 2),
            legends: Vec::new(),
        };
        let mut first_piece = 0;
        for end in self.file_ends {
            let pieces = &self.given.pieces[first_piece..end];
            first_piece = end;
            let kept = kept_range(&self.given.text, pieces, frame);
            if kept.is_empty() {
                continue;
            }
            let lead = if sent.pieces.is_empty() {
                &frame.open
            } else {
                &frame.separator
            };
            sent.find(lead, None);
            for piece in pieces {
                let start = piece.range.start.clamp(kept.start, kept.end);
                let end = piece.range.end.clamp(kept.start, kept.end);
                let mut source = piece.source.clone();
                if let Some(source) = &mut source
                    && source.kind == Kind::FixedText
                {
                    source.origin.span.start += start.saturating_sub(piece.range.start);
                }
                sent.find(&self.given.text[start..end], source);
            }
        }
        if !sent.pieces.is_empty() {
            sent.find(&frame.close, None);
        }
        sent.legends = self.given.legends;
        sent
    }
}

/// What the writer keeps of the file that gave these `pieces` of `given`.
fn kept_range(given: &str, pieces: &[Piece], frame: &Frame) -> Range<usize> {
    let (Some(first), Some(last)) = (pieces.first(), pieces.last()) else {
        return 0..0;
    };
    let whole = first.range.start..last.range.end;
    if !frame.trims_line_ends {
        return whole;
    }
    let without_end = given[whole.clone()].trim_end_matches('\n');
    let end = whole.start + without_end.len();
    end - without_end.trim_start_matches('\n').len()..end
}

impl Explanation {
    /// Adds the piece for `given`, which is what comes next in the text.
    fn find(&mut self, given: &str, source: Option<Source>) {
        if given.is_empty() {
            return;
        }
        let start = self.pieces.last().map_or(0, |piece| piece.range.end);
        let mut end = start + given.len();
        for (offset, _) in given.match_indices('<') {
            let position = end - given.len() + offset;
            if self.text.as_bytes().get(position) != Some(&b'<') {
                end += ESCAPED_BRACKET.len() - 1;
            }
        }
        self.pieces.push(Piece {
            range: start..end,
            source,
        });
    }
}
