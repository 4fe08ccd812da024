//! From the judge's findings to `conflict`s.

use warren_rules_compiler::{Bundle, Diagnostic, Explorer, Place, Selection};

use super::answer::Finding;
use super::question::Question;
use super::shortened;
use crate::review::{CONFLICT, inputs_for_both};

/// The judge's conflicts, each once, however many blocks hold it and however it is quoted there.
pub(super) struct Found<'a> {
    explorer: Explorer<'a>,
    reported: Vec<[Place; 2]>,
    pub(super) problems: Vec<Diagnostic>,
}

impl<'a> Found<'a> {
    pub(super) fn after(bundle: &'a Bundle, problems: &[Diagnostic]) -> Self {
        let conflicts = problems.iter().filter(|it| *it.lint == CONFLICT);
        let places = |it: &Diagnostic| Some([it.related.as_ref()?.0.clone(), it.place.clone()]);
        Self {
            explorer: Explorer::new(bundle),
            reported: conflicts.filter_map(places).collect(),
            problems: Vec::new(),
        }
    }

    /// Returns how many of `findings` lack their quotes.
    pub(super) fn take(
        &mut self,
        findings: &[Finding],
        question: &Question<'_, 'a>,
        selection: &Selection,
    ) -> usize {
        let mut unfounded = 0;
        for finding in findings {
            let Some(passages) = question.passages(finding) else {
                unfounded += 1;
                continue;
            };
            let [earlier, later] = passages
                .each_ref()
                .map(|(version, span)| version.place(span));
            let is_this = |a: &Place, b: &Place| overlap(a, &earlier) && overlap(b, &later);
            let is_reported = self
                .reported
                .iter()
                .any(|[a, b]| is_this(a, b) || is_this(b, a));
            // One line of a template, with two values of a choice filled in.
            let are_rivals = !std::ptr::eq(passages[0].0, passages[1].0)
                && overlap(&earlier, &later)
                && passages[0].0.draft.is_some();
            if is_reported || are_rivals {
                continue;
            }
            let Some(inputs) = inputs_for_both(&mut self.explorer, selection, passages) else {
                continue;
            };
            self.reported.push([earlier.clone(), later.clone()]);
            let (other, inputs) = (earlier.location(), inputs.clause());
            let mut message = format!("this conflicts with {other}{inputs}, says the judge");
            let reason = shortened(finding.reason.as_deref().unwrap_or_default());
            if !reason.is_empty() {
                message.extend([": ", &reason]);
            }
            self.problems.push(
                CONFLICT
                    .at(later, message)
                    .with_related(earlier, "the other rule"),
            );
        }
        unfounded
    }
}

fn overlap(a: &Place, b: &Place) -> bool {
    match (a, b) {
        (Place::Span { span: one, .. }, Place::Span { span: other, .. }) => {
            one.start < other.end && other.start < one.end && a.path() == b.path()
        }
        _ => a == b,
    }
}
