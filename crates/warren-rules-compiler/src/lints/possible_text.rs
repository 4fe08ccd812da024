//! The texts that the reviews read: a plain rule's own, and outcomes of each template.

use std::collections::HashSet;
use std::ops::Range;

use crate::diagnostic::{Lint, Place};
use crate::discover::Selection;
use crate::outcome::{Example, Explorer, Outcome};
use crate::render::Draft;
use crate::select::Bundle;
use crate::template::Origin;

/// How much text the versions that show no new arm may add up to, shared among the templates.
const FURTHER_BYTES: usize = 4 << 20;

/// A text that a rule can give.
#[derive(Debug)]
pub struct PossibleText<'a> {
    bundle: &'a Bundle,
    /// The index of the rule.
    pub rule: usize,
    /// `None` for a rule that is plain text.
    pub draft: Option<Draft<'a>>,
    /// Whether it has an arm that no earlier version has. Together, those hold all of the rule.
    pub is_novel: bool,
}

impl<'a> PossibleText<'a> {
    /// In the order of the rules. A file that is only included has none of its own.
    pub fn all(bundle: &'a Bundle) -> Vec<Self> {
        let (mut explorer, mut all) = (Explorer::new(bundle), Vec::new());
        let templates = (0..bundle.rules.len()).filter(|&it| {
            !bundle.templates.of(it).is_verbatim && bundle.rules[it].left_out.is_none()
        });
        let (mut unread, mut unshared) = (templates.count(), FURTHER_BYTES);
        for rule in 0..bundle.rules.len() {
            if bundle.templates.of(rule).is_verbatim {
                all.push(Self {
                    bundle,
                    rule,
                    draft: None,
                    is_novel: true,
                });
            } else if !bundle.templates.of(rule).has_lost_shape
                && bundle.rules[rule].left_out.is_none()
            {
                let (mut texts, mut share) = (HashSet::new(), unshared / unread);
                (unread, unshared) = (unread - 1, unshared - share);
                explorer.each_outcome(
                    rule,
                    &bundle.templates.of(rule).nodes,
                    &mut |Outcome {
                              draft, is_novel, ..
                          }| {
                        let text = draft.text();
                        let cost = if is_novel { 0 } else { text.len() };
                        if !text.is_empty()
                            && cost <= share
                            && (texts.insert(text.to_owned()) || is_novel)
                        {
                            share -= cost;
                            all.push(Self {
                                bundle,
                                rule,
                                draft: Some(draft),
                                is_novel,
                            });
                        }
                    },
                );
                unshared += share;
            }
        }
        all
    }

    /// In it, each text input shows as its tag.
    pub fn text(&self) -> &str {
        let plain = || self.bundle.rules[self.rule].text();
        self.draft.as_ref().map_or_else(plain, Draft::text)
    }

    /// Where `span` of the text was written.
    pub fn origin(&self, span: &Range<usize>) -> Origin {
        let drafted = self.draft.as_ref().and_then(|it| it.origin(span.clone()));
        drafted.unwrap_or(Origin {
            rule: self.rule,
            span: span.clone(),
        })
    }

    /// The place of `span` of the text in the user's file.
    pub fn place(&self, span: &Range<usize>) -> Place {
        self.bundle.place(&self.origin(span))
    }

    /// Whether the rule allows `lint`, or the included file that `span` comes from does.
    pub fn allows(&self, lint: &Lint, span: &Range<usize>) -> bool {
        let rules = [self.rule, self.origin(span).rule];
        rules
            .iter()
            .any(|rule| self.bundle.rules[*rule].allows(lint))
    }

    /// Inputs for which `selection` holds both passages, or `None` if there are none.
    pub fn together(
        explorer: &mut Explorer<'a>,
        selection: &Selection,
        passages: [(&Self, Range<usize>); 2],
    ) -> Option<Example> {
        explorer.together(selection, &Self::drafted(&passages))
    }

    /// The text of each passage's rule, for one set of inputs for which `selection` holds both.
    /// Passages of one rule give one text.
    pub(super) fn sent_together(
        explorer: &mut Explorer<'a>,
        selection: &Selection,
        passages: &[(&Self, Range<usize>); 2],
    ) -> Option<Vec<Self>> {
        let mut texts = vec![passages[0].0, passages[1].0];
        texts.dedup_by_key(|text| text.rule);
        let templates = texts.iter().filter(|text| text.draft.is_some());
        let rules = Vec::from_iter(templates.map(|text| text.rule));
        let mut drafts = explorer
            .draft_together(selection, &Self::drafted(passages), &rules)?
            .into_iter();
        let redrafted = texts.into_iter().map(|text| Self {
            draft: text.draft.as_ref().and_then(|_| drafts.next()),
            ..*text
        });
        Some(redrafted.collect())
    }

    fn drafted<'t>(passages: &[(&'t Self, Range<usize>)]) -> Vec<(&'t Draft<'a>, Range<usize>)> {
        passages
            .iter()
            .filter_map(|(text, span)| Some((text.draft.as_ref()?, span.clone())))
            .collect()
    }
}
