//! One edit as a unified diff.

use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use similar::{Algorithm, ChangeTag, capture_diff_slices_deadline, group_diff_ops};
use warren_rules_compiler::{Bundle, Rule, fingerprint, visible};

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

/// A file of a block, a macro, or a part of the frame.
#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub(super) path: &'a str,
    /// `None` for the frame.
    pub(super) rule: Option<&'a Rule>,
    /// Where the rule defines macros. Each is a piece of its own.
    pub(super) definitions: Vec<Range<usize>>,
    pub(super) is_included: bool,
    pub(super) listing: Rc<Listing>,
    /// Equal for two pieces if the block at hand gets the same of both.
    pub(super) effect: u64,
}

/// The old and the new.
pub(super) type Pair<'a> = [Option<Piece<'a>>; 2];

impl<'a> Piece<'a> {
    pub(super) fn new(path: &'a str, bundle: &'a Bundle, rule: usize, listing: Listing) -> Self {
        Self {
            path,
            rule: Some(&bundle.rules[rule]),
            definitions: bundle.templates.macro_spans(rule),
            is_included: false,
            effect: fingerprint(&listing.meaning),
            listing: Rc::new(listing),
        }
    }

    /// A text that no rule holds.
    pub(super) fn plain(path: &'a str, text: &str) -> Self {
        let mut listing = Listing::default();
        if !text.is_empty() {
            listing.lines.extend(text.split('\n').map(str::to_owned));
        }
        Self {
            path,
            rule: None,
            definitions: Vec::new(),
            is_included: false,
            listing: Rc::new(listing),
            effect: fingerprint(text),
        }
    }

    /// Its file with the tags as they stand, but without its macros, for a change that no listing
    /// shows.
    pub(super) fn as_written(&self) -> Self {
        let Some(rule) = self.rule else {
            return Self::plain(self.path, "");
        };
        let mut spans = Vec::new();
        let mut start = 0;
        for definition in &self.definitions {
            spans.push(start..definition.start.max(start));
            start = definition.end.max(start);
            // The line end after a definition comes and goes with it.
            if rule.text()[start..].starts_with('\n') {
                start += 1;
            }
        }
        spans.push(start..rule.text().len());
        Self {
            listing: Rc::new(Listing::as_written(rule, &spans)),
            ..self.clone()
        }
    }

    pub(super) fn effect(piece: Option<&Self>) -> u64 {
        piece.map_or(fingerprint(""), |it| it.effect)
    }

    pub(super) fn lines(piece: &Option<Self>) -> &[String] {
        piece.as_ref().map_or(&[], |it| &it.listing.lines)
    }
}

pub(super) fn paths<'a>(pair: &Pair<'a>) -> [Option<&'a str>; 2] {
    pair.each_ref().map(|piece| Some(piece.as_ref()?.path))
}

/// The two lines that name the files, safe to print.
pub(super) fn header(pair: &Pair) -> [(Line, String); 2] {
    let file = |mark: &str, side: &str, path: Option<&str>| match path {
        Some(path) => (Line::Header, format!("{mark} {side}/{}", visible(path))),
        None => (Line::Header, format!("{mark} /dev/null")),
    };
    let [old, new] = paths(pair);
    [file("---", "a", old), file("+++", "b", new)]
}

/// The lines of the diff, safe to print. Hunks are numbered by the lines of the rule's file.
pub(super) fn hunks(pair: &Pair) -> Vec<(Line, String)> {
    let mut lines = Vec::new();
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
