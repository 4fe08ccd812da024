//! The texts that the reviews read: a plain rule's own, and outcomes of each template.

use std::collections::HashSet;
use std::ops::Range;

use warren_rules_compiler::lints::Lint;
use warren_rules_compiler::template::Origin;
use warren_rules_compiler::{Bundle, Draft, Explorer, Outcome, Place};

/// How much text the versions that show no new arm may add up to, shared among the templates.
const FURTHER_BYTES: usize = 4 << 20;

/// A text that a rule can give.
#[derive(Debug)]
pub(crate) struct PossibleText<'a> {
    pub(super) bundle: &'a Bundle,
    /// The index of the rule.
    pub(crate) rule: usize,
    /// `None` for a rule that is plain text.
    pub(crate) draft: Option<Draft<'a>>,
    /// Whether it has an arm that no earlier version has. Together, those hold all of the rule.
    pub(crate) is_novel: bool,
}

impl<'a> PossibleText<'a> {
    /// In the order of the rules. A file that is only included has none of its own.
    pub(crate) fn all(bundle: &'a Bundle) -> Vec<Self> {
        let is_template = |rule: usize| !bundle.templates.of(rule).is_verbatim;
        let is_sent = |rule: usize| bundle.rules[rule].left_out.is_none();
        let rules = 0..bundle.rules.len();
        let mut templates_left = rules
            .clone()
            .filter(|&rule| is_template(rule) && is_sent(rule))
            .count();
        let mut bytes_left = FURTHER_BYTES;
        let mut explorer = Explorer::new(bundle);
        let mut all = Vec::new();
        for rule in rules {
            if !is_template(rule) {
                all.push(Self {
                    bundle,
                    rule,
                    draft: None,
                    is_novel: true,
                });
            } else if is_sent(rule) && !bundle.templates.of(rule).has_lost_shape {
                let share = bytes_left / templates_left;
                bytes_left -= Self::add_outcomes(bundle, &mut explorer, rule, share, &mut all);
                templates_left -= 1;
            }
        }
        all
    }

    /// Adds outcomes of `rule` to `all`, and returns how many bytes of `share` they took.
    fn add_outcomes(
        bundle: &'a Bundle,
        explorer: &mut Explorer<'a>,
        rule: usize,
        share: usize,
        all: &mut Vec<Self>,
    ) -> usize {
        let mut texts = HashSet::new();
        let mut spent = 0;
        let nodes = &bundle.templates.of(rule).nodes;
        explorer.each_outcome(rule, nodes, &mut |outcome| {
            let Outcome {
                draft, is_novel, ..
            } = outcome;
            let text = draft.text();
            let cost = if is_novel { 0 } else { text.len() };
            if text.is_empty() || spent + cost > share {
                return;
            }
            if texts.insert(text.to_owned()) || is_novel {
                spent += cost;
                all.push(Self {
                    bundle,
                    rule,
                    draft: Some(draft),
                    is_novel,
                });
            }
        });
        spent
    }

    /// In it, each text input shows as its tag.
    pub(crate) fn text(&self) -> &str {
        let plain = || self.bundle.rules[self.rule].text();
        self.draft.as_ref().map_or_else(plain, Draft::text)
    }

    /// Where `span` of the text was written.
    pub(crate) fn origin(&self, span: &Range<usize>) -> Origin {
        let drafted = self
            .draft
            .as_ref()
            .and_then(|draft| draft.origin(span.clone()));
        drafted.unwrap_or(Origin {
            rule: self.rule,
            span: span.clone(),
        })
    }

    /// The place of `span` of the text in the user's file.
    pub(crate) fn place(&self, span: &Range<usize>) -> Place {
        self.bundle.place(&self.origin(span))
    }

    /// Whether the rule allows `lint`, or the included file that `span` comes from does.
    pub(crate) fn allows(&self, lint: &Lint, span: &Range<usize>) -> bool {
        let rules = [self.rule, self.origin(span).rule];
        rules
            .iter()
            .any(|rule| self.bundle.rules[*rule].allows(lint))
    }
}
