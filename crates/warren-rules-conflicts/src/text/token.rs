//! The unit that everything after the lexer works on.

use crate::lexicon::{Bound, Class, Classes, Role, Sense, UNKNOWN};

/// The hash of a word's stem, or of a phrase. Words are compared only by this.
pub(crate) type Id = u32;

/// FNV-1a, so that results are the same in every run and on every platform.
pub(crate) const fn hash(text: &str) -> Id {
    let (mut hash, mut at) = (0x811c_9dc5_u32, 0);
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash
}

/// The id of `first` followed by `second`.
pub(crate) const fn join(first: Id, second: Id) -> Id {
    let both = (first as u64) << 32 | second as u64;
    let mixed = both.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as Id
}

/// The [manners](Token::manners) of a verb that says more: using, making, running and sending.
pub(crate) const USING: u8 = 0b110101;
/// The manner of a verb that tells.
pub(crate) const TELLING: u8 = 0b1000;
/// That of a verb that can do nothing else, as "mention" cannot and "give" can.
pub(crate) const MENTIONING: u8 = 0b1000000;
/// Those of exact words: using and telling.
pub(crate) const WORDING: u8 = 0b101000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TokenKind {
    Word,
    Mark(char),
    /// Text between quotation marks.
    Quote,
    /// Text between backticks, or a path or an address.
    Code,
    Amount(Amount),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Amount {
    pub(crate) low: f64,
    /// Above `low` in "3 to 5".
    pub(crate) high: f64,
    pub(crate) bound: Option<Bound>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Base,
    S,
    Ing,
    Ed,
}

/// How a word is tied to its clause's verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Link {
    Verb,
    Subject,
    Object,
    /// "Quickly", "first".
    Manner,
    /// After "is".
    Complement,
    With,
    In,
    To,
    From,
    For,
    Of,
    About,
    /// "To save time".
    Purpose,
    /// "That are public".
    Detail,
    Before,
    After,
    When,
    If,
    Unless,
    Without,
    /// "Instead of tabs".
    Rival,
    /// "Such as tabs".
    Example,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) id: Id,
    pub(crate) form: Form,
    pub(crate) sense: &'static Sense,
    pub(crate) role: Role,
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) capital: bool,
    /// Whether an article stood before it. Articles make no token.
    pub(crate) determined: bool,
    pub(crate) possessive: bool,
    /// Part of a compound such as "day-to-day", where a small word has no grammatical role.
    pub(crate) hyphenated: bool,
    pub(crate) link: Link,
    /// Whether that link is the "as" of "save it as PDF".
    pub(crate) after_as: bool,
    /// Which phrase of its clause it is in, and which item of that phrase's list.
    pub(crate) phrase: u8,
    pub(crate) item: u8,
}

impl Token {
    pub(super) fn new(kind: TokenKind, id: Id, start: usize, end: usize) -> Self {
        let role = match kind {
            TokenKind::Mark(',') => Role::Comma,
            TokenKind::Mark('/') => Role::Or,
            TokenKind::Mark('❌') => Role::Not,
            TokenKind::Mark(_) => Role::Stop,
            _ => Role::None,
        };
        Self {
            kind,
            id,
            form: Form::Base,
            sense: &UNKNOWN,
            role,
            start,
            end,
            capital: false,
            determined: false,
            possessive: false,
            hyphenated: false,
            link: Link::Object,
            after_as: false,
            phrase: 0,
            item: 0,
        }
    }

    /// What the token shares with its synonyms.
    pub(crate) fn concept(&self) -> Id {
        self.sense.concept.unwrap_or(self.id)
    }

    pub(crate) fn is(&self, class: impl Into<Classes>) -> bool {
        self.sense.is(class)
    }

    pub(crate) fn is_at(&self, link: Link, class: impl Into<Classes>) -> bool {
        self.link == link && self.is(class)
    }

    pub(crate) fn linked(&self, link: Link) -> Self {
        Self { link, ..*self }
    }

    /// The token with this link, in none of its clause's phrases or lists.
    pub(crate) fn apart(mut self, link: Link) -> Self {
        (self.link, self.phrase, self.item) = (link, u8::MAX, 0);
        self
    }

    pub(crate) fn is_amount(&self) -> bool {
        matches!(self.kind, TokenKind::Amount(_))
    }

    pub(crate) fn is_gerund(&self) -> bool {
        self.form == Form::Ing && self.is(Class::Verb) && !self.determined
    }

    pub(crate) fn starts_noun(&self) -> bool {
        self.determined || self.is(Class::Determiner)
    }

    pub(crate) fn is_mark(&self, mark: char) -> bool {
        self.kind == TokenKind::Mark(mark)
    }

    pub(crate) fn is_colon(&self) -> bool {
        matches!(self.kind, TokenKind::Mark(':' | '—' | '→'))
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.kind, TokenKind::Quote | TokenKind::Code)
    }

    pub(crate) fn amount(&self) -> Option<Amount> {
        match self.kind {
            TokenKind::Amount(amount) => Some(amount),
            _ => None,
        }
    }

    /// Whether the token says what is meant, as opposed to holding the sentence together.
    pub(crate) fn is_content(&self) -> bool {
        self.is_literal() || self.role == Role::None && !self.is(Class::Idle | Class::Filler)
    }

    pub(crate) fn is_command(&self) -> bool {
        self.kind == TokenKind::Word
            && self.form == Form::Base
            && self.is(Class::Verb)
            && !(self.determined || self.possessive)
    }

    /// A bit for each way in which a verb can say no more than that its object is there.
    pub(crate) fn manners(&self) -> u8 {
        use Class::{Keeps, Makes, Runs, Sends, Tells, Uses};
        let manners = [Uses, Makes, Tells, Runs, Keeps, Sends].into_iter();
        let mentions = u8::from(self.is(Tells) && !self.is(Makes));
        manners.fold(mentions, |bits, class| bits << 1 | u8::from(self.is(class)))
    }

    pub(crate) fn is_light(&self) -> bool {
        self.manners() != 0
    }

    /// Whether the token is probably an adjective or an adverb.
    pub(crate) fn describes(&self) -> bool {
        !self.is_literal() && (self.is(Class::Adjective) || self.form == Form::Ed)
    }
}
