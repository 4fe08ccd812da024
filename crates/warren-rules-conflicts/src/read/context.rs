//! What headings, lead-ins, labels and earlier sentences add to a sentence.

use crate::grammar::{self, Clause};
use crate::lexicon::{Class, Role};
use crate::scope::{Weight, Word};
use crate::text::{Id, Link, Token, hash, join};

const LONGEST_LABEL: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Context {
    /// From headings and lead-ins that set out a case.
    case: InlineWords,
    /// From headings such as "Commit messages".
    subject: InlineWords,
    /// From the last label in this paragraph, and from its last opening condition.
    label: InlineWords,
    opening: InlineWords,
    /// Whether the sentence at hand has a label of its own.
    pub(super) is_labelled: bool,
    /// Stands for all headings and lead-ins above that do more than sort rules.
    pub(super) section: Id,
    pub(super) mood: Mood,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mood {
    #[default]
    Plain,
    /// Under "Never:".
    Negative,
    /// Under "Examples:".
    Muted,
}

/// A few words in place, so that a long heading is not paid for by each sentence under it.
#[derive(Clone, Copy, Debug, Default)]
struct InlineWords([Option<Word>; 5]);

impl InlineWords {
    fn extend(&mut self, words: impl Iterator<Item = Word>) {
        for word in words {
            match &mut self.0 {
                [.., Some(last)] => {
                    *last = Word::new(join(last.concept(), word.concept()), Weight::Condition);
                }
                slots => slots[slots.iter().flatten().count()] = Some(word),
            }
        }
    }
}

impl Context {
    pub(super) fn words(&self) -> impl Iterator<Item = Word> {
        let all = [self.case, self.subject, self.label, self.opening];
        all.into_iter().flat_map(|words| words.0).flatten()
    }

    pub(super) fn without_own_label(mut self) -> Self {
        if self.is_labelled {
            self.label = InlineWords::default();
        }
        self
    }

    /// A sentence about the reply is not about its heading's subject.
    pub(super) fn for_sentence(mut self, tokens: &[Token]) -> Self {
        let is_reply = |it: &Token| it.sense.name == "reply" && it.start > tokens[0].start;
        if tokens.iter().any(is_reply) {
            self.subject = InlineWords::default();
        }
        // "Skip tests for:" is narrowed by whatever follows.
        if tokens.last().is_some_and(|it| it.is_mark(':'))
            && matches!(tokens, [.., last, _] if !matches!(last.role, Role::None | Role::Only))
        {
            let id = tokens.iter().fold(0, |all, it| join(all, it.id));
            self.case
                .extend([Word::new(id, Weight::Condition)].into_iter());
        }
        self
    }

    /// "If asked, be brief. Use no lists." leaves both under the condition.
    pub(super) fn carry_condition(&mut self, tokens: &[Token], first: Option<&Clause>) {
        let opens = tokens
            .first()
            .is_some_and(|it| matches!(it.role, Role::If | Role::When));
        if let Some(clause) = first.filter(|_| opens) {
            self.opening = InlineWords::default();
            self.opening.extend(
                clause
                    .linked(Link::If)
                    .chain(clause.linked(Link::When))
                    .filter_map(condition_word),
            );
        }
    }

    /// Takes "Python:" or "Bad:" off a sentence, and keeps what it means.
    pub(super) fn take_label<'a>(&mut self, tokens: &'a [Token]) -> &'a [Token] {
        self.is_labelled = false;
        let ends = Token::is_colon;
        let Some(colon) = tokens.iter().take(LONGEST_LABEL).position(ends) else {
            return tokens;
        };
        let (mut label, mut body) = (&tokens[..colon], &tokens[colon + 1..]);
        // "Important: Step 2: …"
        if let Some(colon) = body
            .iter()
            .take(3)
            .position(ends)
            .filter(|&at| is_numbered(&body[..at]))
        {
            (label, body) = (&body[..colon], &body[colon + 1..]);
        }
        let is_sample =
            label.iter().any(|it| it.is(Class::Example)) && !label.iter().any(Token::is_command);
        let states_rule = label.len() > 1
            && grammar::opens_clause(label)
            && !is_rubric(label)
            && !is_sample
            && !is_numbered(label);
        let sets_value = label.iter().any(|it| it.is(Class::Slot | Class::Limit))
            || label.iter().any(|it| it.is_amount()) && !is_numbered(label);
        if states_rule || sets_value && !grammar::opens_clause(body) {
            return tokens;
        }
        self.take_mood(label);
        self.label = InlineWords::default();
        // In "Naming: verbose", the label is the subject.
        let is_subject = !grammar::opens_clause(body);
        let words = narrowing(label, Weight::Marked);
        let least = Weight::Marked.only_if(is_subject);
        self.label
            .extend(words.map(|it| it.reweighed(Weight::Faint, least)));
        self.is_labelled = true;
        body
    }

    /// Most headings only sort rules. One narrows them if it sets out a case or a known subject.
    #[cfg(feature = "markdown")]
    pub(crate) fn under_heading(mut self, heading: &str) -> Self {
        let tokens = self.enter(&heading.replace('_', " "));
        if sets_out_case(&tokens) || tokens.iter().any(|it| it.is(Class::Stage)) {
            self.case.extend(narrowing(&tokens, Weight::Condition));
        } else if tokens
            .iter()
            .any(|it| it.is(Class::Subject | Class::Platform))
        {
            self.subject.extend(narrowing(&tokens, Weight::Marked));
        }
        self
    }

    /// The context between tags such as `<example>` and `</example>`.
    #[cfg(feature = "markdown")]
    pub(crate) fn within_tag(mut self, tag: &str) -> Self {
        let name = tag.split(' ').next().unwrap_or(tag);
        if matches!(
            name,
            "pre" | "code" | "script" | "table" | "input" | "output"
        ) {
            self.mood = Mood::Muted;
        }
        self.under_heading(tag)
    }

    /// The context of a list that follows `text`.
    #[cfg(feature = "markdown")]
    pub(crate) fn under_lead_in(mut self, text: &str) -> Self {
        let tokens = self.enter(text);
        self.case.extend(narrowing(&tokens, Weight::Condition));
        self
    }

    /// Takes the mood and the section from the last sentence of `title`, and returns that.
    #[cfg(feature = "markdown")]
    fn enter(&mut self, title: &str) -> Vec<Token> {
        let last = crate::text::sentences(title).last();
        let tokens = last.map(|it| it.tokens).unwrap_or_default();
        self.take_mood(&tokens);
        if !is_rubric(&tokens) {
            self.section = tokens.iter().fold(self.section, |all, it| join(all, it.id));
        }
        tokens
    }

    fn take_mood(&mut self, label: &[Token]) {
        let has = |role| label.iter().any(|it| it.role == role);
        let dos = label
            .iter()
            .filter(|it| it.id == hash("do") || it.id == hash("dos"));
        let negative = (has(Role::Not) || has(Role::Banned)) && dos.count() < 2;
        let contrast = label.len() <= 2 && (has(Role::Before) || has(Role::After));
        let shows = label
            .iter()
            .any(|it| it.is(Class::Example) || it.role == Role::Like);
        let affirms = has(Role::Always) || label.iter().any(|it| it.sense.name == "instead");
        self.mood = match self.mood {
            Mood::Muted => Mood::Muted,
            _ if shows || contrast && is_rubric(label) => Mood::Muted,
            _ if negative && is_rubric(label) => Mood::Negative,
            // "Never do these in tests:" and "If there is no cache:" look alike.
            _ if negative && !sets_out_case(label) => Mood::Muted,
            _ if affirms || label.iter().any(|it| it.id == hash("do")) => Mood::Plain,
            mood => mood,
        };
    }
}

fn condition_word(word: &Token) -> Option<Word> {
    let counts = word.role == Role::Not || word.is_content() && !word.is_light();
    counts.then(|| Word::new(word.concept(), Weight::Condition))
}

fn sets_out_case(label: &[Token]) -> bool {
    use Role::{After, Before, For, If, Unless, When};
    label
        .iter()
        .any(|it| matches!(it.role, If | When | Unless | For | Before | After))
}

/// "Step 2", "Option 1 (fast)".
fn is_numbered(label: &[Token]) -> bool {
    matches!(label, [name, number, rest @ ..] if number.is_amount() && (rest.is_empty() || name.is(Class::Stage)))
}

fn only_sorts(token: &Token) -> bool {
    !token.is_content() || token.is(Class::Rubric | Class::Reply) || token.is_light()
}

fn is_rubric(label: &[Token]) -> bool {
    label.iter().all(|it| only_sorts(it) || it.is_amount())
}

/// The words of a label. One unknown word, such as "Security", mostly names a theme and not a case.
fn narrowing(label: &[Token], weight: Weight) -> impl Iterator<Item = Word> {
    let telling = label
        .iter()
        .filter(|it| !only_sorts(it) || it.role == Role::Not && sets_out_case(label));
    // A number that opens a heading only counts it.
    let telling = telling.filter(|it| !it.is_amount() || it.start > label[0].start);
    let known = Class::Subject | Class::Platform | Class::Stage | Class::Marked | Class::Actor;
    let is_known = |it: &Token| it.is_literal() || it.is(known);
    let weight = match (telling.clone().count(), telling.clone().any(is_known)) {
        _ if sets_out_case(label) => Weight::Condition,
        (1, false) => Weight::Faint,
        _ => weight,
    };
    telling.map(move |it| Word::new(it.concept(), weight))
}
