//! One edit as a unified diff.

use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use similar::{Algorithm, ChangeTag, capture_diff_slices_deadline, group_diff_ops};
use warren_rules_compiler::{Rule, fingerprint, visible};

use super::listing::Listing;
use crate::escape;

const CONTEXT_LINES: usize = 3;
/// After this the diff is still right, but may not be the shortest.
const LONGEST_SEARCH: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub(super) enum Line {
    Header,
    Hunk,
    Context,
    Removed,
    Added,
}

/// A file of a block, or a part of the frame.
#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub(super) path: &'a str,
    /// `None` for the frame.
    pub(super) rule: Option<&'a Rule>,
    pub(super) is_included: bool,
    pub(super) listing: Rc<Listing>,
    /// Equal for two pieces if the block at hand gets the same of both.
    pub(super) effect: u64,
}

/// The old and the new.
pub(super) type Pair<'a> = [Option<Piece<'a>>; 2];

impl<'a> Piece<'a> {
    pub(super) fn plain(path: &'a str, text: &str, rule: Option<&'a Rule>) -> Self {
        let (mut listing, lines) = (Listing::default(), text.split('\n').map(str::to_owned));
        listing.lines.extend(lines.filter(|_| !text.is_empty()));
        listing
            .numbers
            .extend(rule.into_iter().flat_map(Rule::file_lines));
        Self {
            path,
            rule,
            is_included: false,
            listing: Rc::new(listing),
            effect: fingerprint(text),
        }
    }

    /// With its tags as they stand, for a change that no listing shows.
    pub(super) fn as_written(&self) -> Self {
        Self::plain(self.path, self.rule.map_or("", Rule::text), self.rule)
    }

    pub(super) fn effect(piece: Option<&Self>) -> u64 {
        piece.map_or(fingerprint(""), |it| it.effect)
    }

    pub(super) fn lines(piece: &Option<Self>) -> &[String] {
        piece.as_ref().map_or(&[], |it| &it.listing.lines)
    }
}

/// The lines of the diff, safe to print. Hunks are numbered by the lines of the rule's file.
pub(super) fn unified(pair: &Pair) -> Vec<(Line, String)> {
    let file = |mark: &str, side: &str, piece: &Option<Piece>| match piece {
        Some(piece) => (
            Line::Header,
            format!("{mark} {side}/{}", visible(piece.path)),
        ),
        None => (Line::Header, format!("{mark} /dev/null")),
    };
    let mut lines = vec![file("---", "a", &pair[0]), file("+++", "b", &pair[1])];
    let [old, new] = pair.each_ref().map(Piece::lines);
    let deadline = Some(Instant::now() + LONGEST_SEARCH);
    let steps = capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline);
    for hunk in group_diff_ops(steps, CONTEXT_LINES) {
        let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
        let from = span(first.old_range().start..last.old_range().end, &pair[0]);
        let to = span(first.new_range().start..last.new_range().end, &pair[1]);
        lines.push((Line::Hunk, format!("@@ -{from} +{to} @@")));
        for change in hunk.iter().flat_map(|step| step.iter_changes(old, new)) {
            let (kind, mark) = match change.tag() {
                ChangeTag::Equal => (Line::Context, ' '),
                ChangeTag::Delete => (Line::Removed, '-'),
                ChangeTag::Insert => (Line::Added, '+'),
            };
            lines.push((kind, format!("{mark}{}", escape::line(&change.value()))));
        }
    }
    lines
}

fn span(lines: Range<usize>, piece: &Option<Piece>) -> String {
    let number = piece
        .as_ref()
        .and_then(|it| it.listing.numbers.get(lines.start));
    let unnumbered = lines.start + usize::from(!lines.is_empty());
    format!("{},{}", number.unwrap_or(&unnumbered), lines.len())
}
