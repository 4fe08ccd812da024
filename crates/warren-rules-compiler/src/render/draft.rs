//! One outcome of one rule, and the way back from its text to the files.

use std::ops::Range;

use crate::template::{Arm, Expr, Node, Origin};

/// The text that a rule gives for some inputs.
#[derive(Clone, Debug, Default)]
pub struct Draft<'a> {
    whole: String,
    /// The part of it that reaches a block.
    kept: Range<usize>,
    pieces: Vec<Piece<'a>>,
    /// Each branch that was met, in the order of their starts.
    pub decisions: Vec<Decision<'a>>,
    /// The innermost of them that is still being written.
    open: Option<usize>,
}

#[derive(Clone, Debug)]
struct Piece<'a> {
    span: Range<usize>,
    node: &'a Node,
    kind: PieceKind,
    /// The innermost decision that it stands in.
    decision: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PieceKind {
    Verbatim,
    Constant,
    Value,
    /// The tag of a value that is not known.
    Placeholder,
}

/// The way that one branch went.
#[derive(Clone, Debug)]
pub struct Decision<'a> {
    /// The ways that it could go.
    pub arms: &'a [Arm],
    /// The position of the arm that was taken.
    pub taken: usize,
    /// What that arm gave, in the draft's text.
    pub range: Range<usize>,
    /// The decision that it stands in.
    pub parent: Option<usize>,
}

impl<'a> Draft<'a> {
    pub(super) fn push(&mut self, node: &'a Node, text: &str, kind: PieceKind) {
        let start = self.whole.len();
        self.pieces.push(Piece {
            span: start..start + text.len(),
            node,
            kind,
            decision: self.open,
        });
        self.whole += text;
    }

    pub(super) fn open(&mut self, arms: &'a [Arm], taken: usize) {
        let start = self.whole.len();
        let parent = self.open.replace(self.decisions.len());
        self.decisions.push(Decision {
            arms,
            taken,
            range: start..start,
            parent,
        });
    }

    /// Corrects the open decision, whose loop has turned out to have no item.
    pub(super) fn take_next_arm(&mut self) {
        if let Some(index) = self.open {
            self.decisions[index].taken += 1;
        }
    }

    pub(super) fn close(&mut self) {
        if let Some(index) = self.open {
            self.decisions[index].range.end = self.whole.len();
            self.open = self.decisions[index].parent;
        }
    }

    pub(super) fn finish(&mut self, trims_line_ends: bool) {
        let is_dropped = |c: char| trims_line_ends && c == '\n';
        let end = self.whole.trim_end_matches(is_dropped).len();
        let start = end - self.whole[..end].trim_start_matches(is_dropped).len();
        let within = |offset: usize| offset.clamp(start, end) - start;
        for Decision { range, .. } in &mut self.decisions {
            *range = within(range.start)..within(range.end);
        }
        self.kept = start..end;
    }

    /// What reaches a block.
    pub fn text(&self) -> &str {
        &self.whole[self.kept.clone()]
    }

    /// Where the tags of values that are not known stand in the text.
    pub(crate) fn placeholders(&self) -> impl Iterator<Item = Range<usize>> {
        let start = self.kept.start;
        self.pieces
            .iter()
            .filter(|piece| piece.kind == PieceKind::Placeholder)
            .map(move |piece| piece.span.start - start..piece.span.end - start)
    }

    /// A copy in which the values at these [`placeholders`](Self::placeholders) are empty.
    pub(crate) fn without(&self, placeholders: &[Range<usize>]) -> Self {
        let mut copy = self.clone();
        for gap in placeholders.iter().rev() {
            let in_whole = self.kept.start + gap.start..self.kept.start + gap.end;
            copy.whole.replace_range(in_whole.clone(), "");
            copy.kept.end -= gap.len();
            for piece in &mut copy.pieces {
                close_gap(&mut piece.span, &in_whole);
            }
            for decision in &mut copy.decisions {
                close_gap(&mut decision.range, gap);
            }
        }
        copy
    }

    /// The position of the piece that byte `offset` of the text is in.
    fn position_of(&self, offset: usize) -> Option<usize> {
        let later = self
            .pieces
            .partition_point(|piece| piece.span.start <= self.kept.start + offset);
        later.checked_sub(1)
    }

    /// Each known value within `span` of the text, and its text.
    pub fn values_within(&self, span: &Range<usize>) -> impl Iterator<Item = (&'a Expr, &str)> {
        let first = self.position_of(span.start).unwrap_or(0);
        let end = self.kept.start + span.end;
        let pieces = self.pieces[first..].iter();
        let within = pieces.take_while(move |piece| piece.span.start < end);
        within.filter_map(|piece| match (piece.node, piece.kind) {
            (Node::Print(_, value), PieceKind::Value) => {
                Some((value, &self.whole[piece.span.clone()]))
            }
            _ => None,
        })
    }

    /// Where `span` of the text was written, as far as its first piece goes. `None` if the
    /// template gave nothing at all.
    pub fn origin(&self, span: Range<usize>) -> Option<Origin> {
        let piece = &self.pieces[self.position_of(span.start)?];
        let mut origin = piece.node.origin()?.clone();
        if piece.kind == PieceKind::Verbatim {
            let written = origin.span.clone();
            let in_rule = |offset: usize| {
                let in_piece = self.kept.start + offset - piece.span.start;
                written.end.min(written.start + in_piece)
            };
            origin.span = in_rule(span.start)..in_rule(span.end);
        }
        Some(origin)
    }

    /// The node that gave byte `offset` of the text.
    pub(crate) fn node_at(&self, offset: usize) -> Option<&'a Node> {
        Some(self.pieces[self.position_of(offset)?].node)
    }

    /// The innermost decision that byte `offset` of the text stands in.
    pub fn decision_at(&self, offset: usize) -> Option<usize> {
        self.pieces[self.position_of(offset)?].decision
    }
}

/// Moves each end of `span` that stood after `gap`, now that the gap's text is gone.
fn close_gap(span: &mut Range<usize>, gap: &Range<usize>) {
    if span.start >= gap.end {
        span.start -= gap.len();
    }
    if span.end >= gap.end {
        span.end -= gap.len();
    }
}
