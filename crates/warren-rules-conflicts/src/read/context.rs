//! What headings, lead-ins, labels and earlier sentences add to a sentence.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::grammar;
use crate::text::Token;
use crate::vocabulary::{nouns, verbs, words};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Context {
    inherited: u64,
    /// From a heading such as "Commit messages": its hash, and that of the word that is the subject.
    subject: (u64, u64),
    /// From the last label or opening condition in this paragraph.
    label: u64,
    opening: u64,
    mood: Mood,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mood {
    #[default]
    Plain,
    /// Under "Never:".
    Negative,
    /// Under "Examples:".
    Muted,
}

impl Context {
    pub(super) fn is_muted(&self) -> bool {
        self.mood == Mood::Muted
    }

    pub(super) fn is_negative(&self) -> bool {
        self.mood == Mood::Negative
    }

    /// A condition gives the same key whether it stands in a heading, before or after its clause.
    pub(super) fn condition(&self, own: &str) -> u64 {
        [self.label, self.opening, hash(own)]
            .into_iter()
            .fold(self.inherited, u64::wrapping_add)
    }

    /// A sentence that names its own object, or the heading's, needs no help from the heading.
    pub(super) fn for_sentence(mut self, tokens: &[Token]) -> Self {
        if !tokens
            .iter()
            .any(|token| nouns::ANSWERS.has(token) || hash(&token.stem) == self.subject.1)
        {
            self.inherited = self.inherited.wrapping_add(self.subject.0);
        }
        self
    }

    /// "If asked, be brief. Use no lists." leaves both under the condition.
    pub(super) fn open_sentence(&mut self, condition: &str) {
        if !condition.is_empty() {
            self.opening = hash(condition);
        }
    }

    /// Takes "Python:" or "Bad:" off a sentence. "Tone:" stays, as the subject of what follows.
    pub(super) fn take_label<'a>(&mut self, tokens: &'a [Token]) -> &'a [Token] {
        let Some(colon) = tokens
            .iter()
            .take(6)
            .position(|token| matches!(token.word(), ":" | "—"))
        else {
            return tokens;
        };
        let (label, body) = (&tokens[..colon], &tokens[colon + 1..]);
        let command = label.len() > 1
            && grammar::opens_clause(label)
            && !is_rubric(label)
            && mood(label) != Mood::Negative;
        if command
            || label
                .iter()
                .any(|token| token.amount().is_some_and(|amount| amount.unit.is_some()))
        {
            return tokens;
        }
        if self.mood != Mood::Muted {
            self.mood = mood(label);
        }
        self.label = if is_rubric(label) {
            0
        } else {
            hash(&grammar::condition(label))
        };
        let setting = label.iter().any(|token| nouns::QUALITIES.has(token)) && self.label == 0;
        let lists_words = self.mood == Mood::Plain
            && self.label == 0
            && label.iter().any(|token| token.stem == "keyword");
        if (setting || lists_words) && !grammar::opens_clause(body) {
            tokens
        } else {
            body
        }
    }

    /// The context of what stands under a heading. Most headings only sort rules, so one narrows
    /// them only if it states a condition or names a known subject.
    #[cfg(feature = "markdown")]
    pub(crate) fn under_heading(self, heading: &str) -> Self {
        let Some(tokens) = last_sentence(heading) else {
            return self;
        };
        let conditional = words::CONDITIONS.within(&tokens).is_some()
            || tokens.iter().any(|token| token.word() == "for");
        let mut context = self.under(&tokens, conditional);
        if let Some(at) = (0..tokens.len())
            .find(|&at| !conditional && nouns::SUBJECTS.starting(&tokens[at..]).is_some())
        {
            let heading = hash(&grammar::condition(&tokens));
            context.subject = (self.subject.0.wrapping_add(heading), hash(&tokens[at].stem));
        }
        context
    }

    /// The context of a list that follows `text`.
    #[cfg(feature = "markdown")]
    pub(crate) fn under_lead_in(self, text: &str) -> Self {
        last_sentence(text).map_or(self, |tokens| self.under(&tokens, true))
    }

    #[cfg(feature = "markdown")]
    fn under(mut self, tokens: &[Token], narrows: bool) -> Self {
        if self.mood != Mood::Muted
            && (mood(tokens) != Mood::Plain
                || tokens
                    .iter()
                    .any(|token| matches!(token.word(), "do" | "always" | "instead")))
        {
            self.mood = mood(tokens);
        }
        if narrows && !is_rubric(tokens) {
            self.inherited = self
                .inherited
                .wrapping_add(hash(&grammar::condition(tokens)));
        }
        self
    }
}

#[cfg(feature = "markdown")]
fn last_sentence(text: &str) -> Option<Vec<Token>> {
    Some(crate::text::sentences(text).last()?.tokens)
}

fn is_rubric(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .filter(|token| token.is_content())
        .all(|token| {
            token.amount().is_some()
                || words::CUES.label(token) == Some("negative")
                || [&nouns::RUBRICS, &nouns::QUALITIES, &nouns::WHOLE]
                    .iter()
                    .any(|list| list.has(token))
                || verbs::CLASSES.label(token) == Some("use")
        })
}

fn mood(tokens: &[Token]) -> Mood {
    let cue = |kind| {
        (0..tokens.len()).any(|at| {
            words::CUES
                .starting(&tokens[at..])
                .is_some_and(|(_, cue)| cue == kind)
        })
    };
    let both = tokens
        .iter()
        .filter(|token| token.stem == "do" || token.word() == "dos")
        .count()
        > 1;
    let contrast =
        matches!(tokens, [only] | [only, _] if matches!(only.word(), "before" | "after"));
    if cue("example") || contrast {
        Mood::Muted
    } else if cue("negative") && !both && is_rubric(tokens) {
        Mood::Negative
    } else if cue("negative") && !both {
        Mood::Muted
    } else {
        Mood::Plain
    }
}

fn hash(condition: &str) -> u64 {
    if condition.is_empty() {
        return 0;
    }
    let mut hasher = DefaultHasher::new();
    condition.hash(&mut hasher);
    hasher.finish()
}
