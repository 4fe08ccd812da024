//! A choice among the rivals of `rivals.txt`: a tool, a convention, a language, a tone.

use super::sink::Sink;
use crate::demand::{Claim, Says, Stance, Topic};
use crate::grammar::{Clause, Force, Shape};
use crate::lexicon::{self, Class, Family, Sort};
use crate::scope::{Weight, Word};
use crate::text::{Id, Link, Token, TokenKind, hash, lex};

/// A clause that names more is a list of keywords.
const MOST_MEMBERS: usize = 6;

/// A word of a clause, as a member of one family.
struct Choice<'a> {
    clause: &'a Clause,
    member: Token,
    index: usize,
    family: &'static Family,
}

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    // "You are an expert in Django" chooses nothing.
    if !clause.has(Link::Subject) && clause.has_at(Link::Complement, Class::Actor) {
        return;
    }
    let could_be_member =
        |it: &&Token| it.kind == TokenKind::Code || !it.sense.families.is_empty() && !it.possessive;
    let words = clause.words.iter().filter(could_be_member);
    // "50 words long" asks for no length.
    let measures = |it: &&Token| it.id == hash("long") && clause.any(Token::is_amount);
    for word in words.filter(|it| !measures(it)).take(MOST_MEMBERS) {
        let force = match (word.link, clause.force) {
            (Link::Rival | Link::Without, Force::Requires) => Force::Forbids,
            (Link::Example, Force::Forbids) => Force::Forbids,
            (link, force) if link <= Link::About => force,
            _ => continue,
        };
        let tool = command(word, sink).filter(|_| force != Force::Forbids);
        let member = tool.unwrap_or(*word);
        let choices = member.sense.families.iter().map(|&index| {
            let family = lexicon::family(index);
            Choice {
                clause,
                member,
                index,
                family,
            }
        });
        // "Format with Ruff" chooses a formatter, and no linter.
        let is_placed = |it: &Choice| it.family.sort == Sort::Tools && it.is_at_home();
        let any_placed = choices.clone().any(|it| is_placed(&it));
        let mut is_named = matches!(word.link, Link::To | Link::From);
        for choice in choices.filter(|it| !any_placed || it.is_at_home()) {
            let Some(scope) = choice.scope(sink) else {
                continue;
            };
            if force == Force::Requires {
                choice.add(&scope, sink);
            }
            if choice.family.sort != Sort::Opposites && !std::mem::replace(&mut is_named, true) {
                choice.add_member(force, scope, sink);
            }
        }
    }
}

/// The tool that `npm install` starts with.
fn command(word: &Token, sink: &Sink) -> Option<Token> {
    let line = sink.text(word).strip_prefix('`')?;
    let (name, _) = line.split_once(char::is_whitespace)?;
    let id = lex(name).next().filter(|it| it.end == name.len())?.id;
    let sense = lexicon::sense(id).filter(|it| it.is(Class::Command) && !word.sense.is_phrase())?;
    Some(Token { id, sense, ..*word })
}

impl Choice<'_> {
    /// Demands this member, and so none of its rivals.
    fn add(&self, scope: &[Word], sink: &mut Sink) {
        let Self { clause, member, .. } = *self;
        let claim = Claim::choice(member.concept());
        let ask = Topic::Choice.ask(self.index as Id, claim);
        let is_open = clause.only.is_none();
        // "Use a table" leaves room for other layouts, and "Answer in a table" does not.
        let is_layout = self.family.home.contains(&hash("layout")) && self.family.is_of_text();
        let ask = match self.family.sort {
            _ if clause.cues.adds => return,
            Sort::Opposites => ask.implied(),
            _ if is_open && clause.verb_is(Class::Tolerates) => return,
            _ => ask.saying(self.says(sink)).reaching(self.reach()),
        };
        let ask = ask.firm_if(member.kind != TokenKind::Code);
        sink.add(
            ask.yielding_if(is_layout && is_open && member.link == Link::Object),
            scope,
        );
    }

    /// Requires or forbids this member as such.
    fn add_member(&self, force: Force, mut scope: Vec<Word>, sink: &mut Sink) {
        let ask = |claim| Topic::Member.ask(self.member.concept(), claim);
        let ask = match force {
            Force::Allows if scope.iter().any(|it| !it.is_faint()) => return,
            Force::Forbids => {
                scope.retain(|&word| word != Word::AT_HOME);
                let reach = if self.is_rejected() {
                    self.reach()
                } else {
                    Weight::Marked
                };
                let says = sink.quote(Stance::Forbids, [&self.member]);
                // "In the Markdown, use no bold" only says where.
                let ask = ask(Claim::FORBIDDEN)
                    .firm_if(self.member.link != Link::In || !self.member.determined);
                ask.saying(says).reaching(reach)
            }
            _ => ask(Claim::REQUIRED).saying(self.says(sink)),
        };
        sink.add(ask.firm_if(self.member.kind != TokenKind::Code), &scope);
    }

    fn says(&self, sink: &Sink) -> Says {
        match self.member.sense.name.starts_with(char::is_uppercase) {
            true => Says::AsksFor(self.member.concept()),
            false => sink.quote(Stance::AsksFor, [&self.member]),
        }
    }

    fn reach(&self) -> Weight {
        Weight::Plain.only_if(self.family.sort == Sort::Tools && !self.clause.says(Class::Default))
    }

    fn is_rejected(&self) -> bool {
        self.member.link > Link::About
    }

    fn is_home(&self, word: &Token) -> bool {
        word.start != self.member.start && self.family.home.contains(&word.concept())
    }

    fn is_at_home(&self) -> bool {
        self.clause.any(|word| self.is_home(word))
    }

    fn is_rival(&self, word: &Token) -> bool {
        word.sense.families.contains(&self.index) && word.concept() != self.member.concept()
    }

    /// What the choice applies to, if the member is chosen at all and not only mentioned.
    fn scope(&self, sink: &Sink) -> Option<Vec<Word>> {
        let Self {
            clause,
            member,
            family,
            ..
        } = *self;
        // "Convert tabs to spaces" names two, but "Merge with squash" only one.
        let names_two = clause
            .main()
            .any(|it| self.is_rival(it) && !self.is_home(it));
        if names_two && !self.is_rejected() || self.is_keyword(sink) {
            return None;
        }
        let mut scope = match family.sort {
            Sort::Replies => sink.text_scope(clause, |word| self.uses(word)),
            _ => sink.scope(clause, |word| self.uses(word)),
        };
        let words = scope.len();
        scope.retain(|word| !family.home.iter().any(|&home| word.is(home)));
        let (at_home, is_narrow) = (scope.len() < words || self.is_at_home(), !scope.is_empty());
        let of_reply = family.sort != Sort::Replies && clause.any(|it| it.sense.name == "reply");
        let is_everyday = family.ambiguous.contains(&member.id) && (is_narrow || of_reply);
        let is_chosen = match family.sort {
            // "A daily summary" leaves room for a weekly one.
            Sort::Opposites => !member.determined && (at_home || is_narrow),
            _ => (at_home || !is_everyday) && !self.is_mentioned(at_home),
        };
        // "Use pnpm" covers "Install tools with npm", but not "Keep npm scripts short".
        let is_head = |it: &Token| !it.is(Class::Reply | Class::Kit) && !it.describes();
        let mut later = clause.after(&member).filter(|it| it.is_content());
        let modifies =
            member.link != Link::Verb && later.any(|it| is_head(it) && !self.is_home(it));
        for word in &mut scope {
            *word = word.lightened();
            if modifies || clause.linked(Link::For).any(|it| word.is(it.concept())) {
                *word = word.reweighed(Weight::Plain, Weight::Marked);
            }
        }
        // "For browser tests" and "to scrape pages" are two uses, though the first is at home.
        if family.sort == Sort::Tools && (at_home || is_narrow) {
            let is_usual = at_home || member.kind == TokenKind::Code;
            scope.push(if is_usual {
                Word::AT_HOME
            } else {
                Word::ELSEWHERE
            });
        }
        let subjects = clause.words.iter().map(Token::concept);
        let subjects =
            subjects.filter(|it| family.subjects.contains(it) && *it != member.concept());
        scope.extend(subjects.map(|it| Word::new(it, Weight::Faint)));
        is_chosen.then_some(scope)
    }

    /// Whether `word` is part of how the choice is worded, and so does not narrow it.
    fn uses(&self, word: &Token) -> bool {
        let (member, sort) = (&self.member, self.family.sort);
        let is_fellow = match word.link {
            Link::In => member.link != Link::For,
            link => link == member.link || matches!(link, Link::Manner | Link::Complement),
        };
        let is_other_quality = || is_fellow && is_quality(word) && !self.clause.forbids();
        let is_wording = match sort {
            Sort::Tools => word.is(Class::Kit) || word.is_amount() && word.phrase == member.phrase,
            Sort::Conventions => {
                word.is(Class::Kit) || is_other_quality() && !word.is(Class::Platform)
            }
            Sort::Replies => is_other_quality(),
            Sort::Opposites => word.link == Link::Manner,
        };
        let is_same = word.concept() == member.concept() && word.link <= Link::About;
        let is_own =
            is_same || word.start == member.start || self.is_rejected() && word.link == member.link;
        let is_neutral = word.is_at(Link::Verb, Class::Neutral);
        is_own || is_wording || is_neutral || self.is_home(word) || self.is_rival(word)
    }

    /// A bare "Django", as in a list of keywords.
    fn is_keyword(&self, sink: &Sink) -> bool {
        let clause = self.clause;
        let is_placed = clause.only.is_some() || clause.has(Link::Rival) || clause.has(Link::For);
        let is_bare = clause.shape == Shape::Fragment && !sink.context.is_labelled && !is_placed;
        is_bare && self.family.sort != Sort::Replies && !self.is_at_home()
    }

    /// "Upgrade Jest" and "Summarize the table" choose neither.
    fn is_mentioned(&self, at_home: bool) -> bool {
        let Self { clause, member, .. } = *self;
        let picks = |it: &Token| it.is_light() || it.is(Class::Neutral | Class::Prefers);
        let acts = clause
            .verb()
            .is_some_and(|it| !picks(it) && !self.is_home(it));
        let of_text = self.family.sort == Sort::Replies;
        match member.link {
            _ if acts && (clause.shape == Shape::Description || member.is(Class::Branch)) => true,
            Link::Object
                if !of_text
                    && clause.verb_is(Class::Tells)
                    && !clause.verb_is(Class::Makes)
                    && !at_home =>
            {
                true
            }
            Link::Object => acts && !(of_text && member.is(Class::Verb)),
            Link::Verb => of_text && !member.is(Class::Verb),
            Link::Subject => self.family.sort == Sort::Tools && !at_home,
            Link::For | Link::Of => !of_text,
            Link::To | Link::From => !of_text && !at_home,
            link => link == Link::About,
        }
    }
}

fn is_quality(word: &Token) -> bool {
    let mut families = word.sense.families.iter().map(|&it| lexicon::family(it));
    let is_plain = word.link == Link::In || !word.is(Class::Platform);
    let is_member =
        is_plain && families.any(|it| it.is_of_text() && !it.ambiguous.contains(&word.id));
    is_member || word.is(Class::Adjective) && !word.is(Class::Marked)
}
