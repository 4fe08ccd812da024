//! Numbers with their units: limits, counts, versions and settings.

use super::sink::Sink;
use crate::demand::{Claim, Topic};
use crate::grammar::{Clause, Force};
use crate::lexicon::{self, Bound, Class, Sort};
use crate::scope::{Weight, Word};
use crate::text::{Amount, Form, Id, Link, Token, hash};

const CLOCK: Id = hash("clock");

/// A number in a clause, with what it counts or measures.
struct Quantity<'a> {
    clause: &'a Clause,
    number: &'a Token,
    unit: Option<&'a Token>,
    dimension: Id,
    /// In the dimension's base unit.
    amount: Amount,
    is_version: bool,
}

pub(super) fn read(clause: &Clause, sink: &mut Sink) {
    for at in 0..clause.words.len() {
        if let Some(quantity) = Quantity::at(clause, at, sink) {
            quantity.add(sink);
        }
    }
}

impl<'a> Quantity<'a> {
    fn at(clause: &'a Clause, at: usize, sink: &Sink) -> Option<Self> {
        let number = &clause.words[at];
        let counts_off = clause.words[..at].last().is_some_and(|it| {
            it.is(Class::Stage)
                && !it.is(Class::Numbered)
                && it.form == Form::Base
                && it.phrase == number.phrase
        });
        let mut amount = number
            .amount()
            .filter(|it| it.bound.is_some() || !counts_off)?;
        let (unit, is_version) = unit(clause, at);
        let plain = (unit.map_or(0, Token::concept), 1.0);
        let (dimension, size) = unit.and_then(|it| it.sense.unit).unwrap_or(plain);
        (amount.low, amount.high) = if is_version {
            // 3.10 is later than 3.9.
            let written = sink.text(number).rsplit(' ').next()?;
            let (major, minor) = written.split_once('.').unwrap_or((written, "0"));
            let version = major.parse::<f64>().ok()? + minor.parse::<f64>().ok()? / 1000.0;
            (version, version)
        } else if dimension == CLOCK {
            (amount.low % 12.0 + size, amount.high % 12.0 + size)
        } else {
            (amount.low * size, amount.high * size)
        };
        let limit = clause.main().find(|it| it.is(Class::Limit));
        let stated = amount.bound.or(limit.and_then(|it| it.sense.bound));
        amount.bound = match number.link {
            Link::Before if dimension == CLOCK => Some(Bound::Under),
            Link::After if dimension == CLOCK => Some(Bound::Above),
            Link::Detail => Some(amount.bound?),
            Link::Example if !clause.forbids() => stated,
            link if link <= Link::About || link == Link::After => stated,
            _ => return None,
        };
        Some(Self {
            clause,
            number,
            unit,
            dimension,
            amount,
            is_version,
        })
    }

    fn add(&self, sink: &mut Sink) -> Option<()> {
        let Self { clause, amount, .. } = *self;
        if self.only_names(sink) {
            return None;
        }
        let (claim, scope) = (self.range()?, self.scope(sink));
        let is_setting = matches!(self.number.link, Link::Complement | Link::Of)
            || clause.has(Link::For)
            || self.number.link != Link::Object && clause.says(Class::Measure)
            || clause.says(Class::Limit);
        let dimension = match self.unit {
            Some(_) => self.dimension,
            // "A line length of 80" is in characters.
            None if scope.iter().any(|word| word.is(hash("line"))) => hash("width"),
            None if amount.bound.is_none() && !is_setting => return None,
            None => scope.first().map(|_| self.dimension)?,
        };
        let tolerates = clause.requires() && clause.verb_is(Class::Tolerates);
        let allows = tolerates || clause.force == Force::Allows;
        let ask = Topic::Amount.ask(dimension, claim).yielding_if(allows);
        // "One" is often no more than "a".
        let is_meant = amount.bound.is_some() || amount.low != 1.0;
        // "Users with 3 tasks" picks out users.
        let is_firm = is_meant && self.unit.is_some() && self.number.link != Link::With;
        // A setting for "requests" holds for failed ones, but a count of words says nothing of a part.
        let has_subject =
            scope.iter().any(|it| !it.is_faint()) && !self.is_size() && !clause.says(Class::Term);
        let reach = Weight::Plain.only_if(has_subject);
        sink.add(ask.firm_if(is_firm).reaching(reach), &scope);
        let of_reply =
            self.is_size() && scope.iter().all(|it| it.is_faint()) && !clause.says(Class::Noun);
        if of_reply {
            read_size_of_reply(claim, dimension, &scope, sink);
        }
        // "At most 80" and "at most 100" can both hold, but "the limit is 100" says that 100 is fine.
        if claim.0 == f64::NEG_INFINITY {
            let sets = clause.verb_is(Class::Measure) && clause.has_at(Link::Object, Class::Limit);
            let is_declared = allows || sets || clause.has_at(Link::Subject, Class::Limit);
            let edge = Claim(amount.high, amount.high);
            let ceiling = Claim(if is_declared { edge.0 } else { claim.0 }, edge.1);
            sink.add(
                Topic::Ceiling.ask(dimension, ceiling).reaching(reach),
                &scope,
            );
            if is_declared || amount.bound == Some(Bound::Capped) && !of_reply {
                sink.add(Topic::Limit.ask(dimension, edge).reaching(reach), &scope);
            }
        }
        Some(())
    }

    /// Whether the number picks out one thing of many, as in "Port 80 is open" and "Close Issue 12".
    /// In "Use Node 18" and "The server runs on port 80" it is a choice, which rules out others.
    fn only_names(&self, sink: &Sink) -> bool {
        let clause = self.clause;
        let mut words = clause.words.iter();
        let previous = words.rfind(|word| word.start < self.number.start);
        let kind = previous.filter(|word| word.is(Class::Numbered));
        if self.amount.bound.is_some() || !self.is_version && kind.is_none() {
            return false;
        }
        // "Port" was taken for a command, as in "Port 80 handles redirects".
        if kind.is_some_and(|word| word.link == Link::Verb) {
            return true;
        }
        let has = |link| clause.linked(link).any(Token::is_content);
        let chooses = clause.verb_is(Class::Picks | Class::Targets | Class::Measure)
            || clause.verb_is(Class::Neutral | Class::Builds | Class::Settles);
        match self.number.link {
            // "Port 80 is the default" gives it a role, which only one can have.
            Link::Subject => {
                let mut complement = clause.linked(Link::Complement);
                let is_definite = |word: &Token| sink.text(word).starts_with("the ");
                let is_described = clause.verb().is_some() || complement.clone().next().is_some();
                is_described && !complement.any(is_definite)
            }
            _ if chooses || clause.verb().is_none() => false,
            _ if clause.verb_is(Class::Tolerates) => true,
            Link::Object => true,
            Link::Complement | Link::Of | Link::With => false,
            _ => !has(Link::Subject) && !has(Link::Object),
        }
    }

    fn is_size(&self) -> bool {
        self.unit.is_some_and(|it| it.is(Class::Size))
    }

    fn range(&self) -> Option<Claim> {
        use Bound::{Above, AtLeast, AtMost, Between, Capped, Exactly, Roughly, Under};
        let Amount { low, high, bound } = self.amount;
        let is_count = !self.is_version && self.unit.is_none_or(|it| it.sense.unit.is_none());
        let step = f64::from(is_count && low.fract() == 0.0);
        let (least, most) = (f64::NEG_INFINITY, f64::INFINITY);
        let below = |limit: f64| Claim(least, (limit - step).min(limit.next_down()));
        Some(match (bound, self.clause.forbids()) {
            (None | Some(Exactly | Between), false) => Claim(low, high),
            (Some(Roughly), false) => Claim(low * 0.8, high * 1.2),
            (Some(Under), false) => below(high),
            (Some(AtLeast), true) => below(low),
            (Some(AtMost | Capped), false) | (Some(Above), true) => Claim(least, high),
            (Some(Above), false) => Claim((low + step).max(low.next_up()), most),
            (Some(AtLeast), false) | (Some(Under), true) => Claim(low, most),
            (_, true) => return None,
        })
    }

    fn scope(&self, sink: &Sink) -> Vec<Word> {
        let Self { clause, number, .. } = *self;
        let mut scope = match self.is_size() {
            true => sink.text_scope(clause, |word| self.uses(word)),
            false => sink.scope(clause, |word| self.uses(word)),
        };
        // To "remind me" ten minutes before a meeting says nothing of its length.
        if let Some(verb) = clause.verb().filter(|it| !it.is(Class::Places)) {
            for word in scope.iter_mut().filter(|it| it.is(verb.concept())) {
                *word = word.reweighed(Weight::Plain, Weight::Marked);
            }
        }
        // "Four spaces" are for indenting.
        for &family in self.unit.iter().flat_map(|it| &it.sense.families) {
            let homes = &lexicon::family(family).home;
            scope.retain(|word| !homes.iter().any(|&home| word.is(home)));
        }
        let before = clause
            .words
            .iter()
            .take_while(|it| it.start != number.start);
        let is_period = before.last().is_some_and(|it| it.is(Class::Every));
        scope.extend(is_period.then(|| Word::new(hash("every"), Weight::Plain)));
        // "A 15-minute buffer" may be the "15 minutes" of another rule.
        let attribute = self.unit.filter(|it| it.hyphenated && !self.is_size());
        if let Some(noun) = attribute.and_then(|it| clause.after(it).next()) {
            for word in scope.iter_mut().filter(|word| word.is(noun.concept())) {
                *word = word.weighing(Weight::Faint);
            }
        }
        scope
    }

    /// Whether `word` is part of how the quantity is worded, and so does not narrow it.
    fn uses(&self, word: &Token) -> bool {
        let is_unit = self.unit.is_some_and(|unit| {
            let describes = unit.phrase == word.phrase && word.describes() && self.is_size();
            unit.concept() == word.concept() || describes && !word.is(Class::Marked)
        });
        let is_width = self.dimension == hash("line") || self.dimension == hash("width");
        let is_wording = match word.link {
            Link::Verb if word.is(Class::Neutral) => true,
            // "Starts at 9 am", "Delete them after a week".
            Link::Verb if word.is(Class::Opens) => self.is_version || self.dimension == CLOCK,
            Link::Verb => self.number.link == Link::After && word.is(Class::Denies),
            // "Three bullet points in Markdown", "30 days of purchase", "to a human".
            Link::In => word.is(Class::Platform) && self.is_size() && !is_width,
            Link::Of => word.start > self.number.start && self.dimension == hash("duration"),
            link => link == Link::To && word.is(Class::Overseer),
        };
        let measures = word.start == self.number.start || word.is(Class::Measure | Class::Limit);
        is_unit || is_wording || measures
    }
}

/// What the number at this index counts, or else the name that it is a version of.
fn unit(clause: &Clause, at: usize) -> (Option<&Token>, bool) {
    let number = &clause.words[at];
    let after = clause.after(number).take_while(|it| !it.is_amount());
    let counts = |it: &&Token| it.is_content() && !it.is(Class::Limit) || it.is(Class::Size);
    let after = after.take(3).filter(counts);
    let measures = |it: &&Token| it.sense.unit.is_some() || it.is(Class::Size | Class::Currency);
    if let Some(measure) = after.clone().next().filter(measures) {
        return (Some(measure), false);
    }
    let name = clause.words[..at].last().filter(|it| {
        // "Rule 13" and "Step 2" only count off.
        let is_proper = it.capital && it.form == Form::Base && clause.verb().is_some();
        let is_name = is_proper && !it.is(Class::Rubric | Class::Stage)
            || it.is(Class::Numbered | Class::Platform);
        let is_near = it.phrase == number.phrase && it.link == number.link && !it.is_amount();
        is_name && is_near && !it.is(Class::Limit | Class::Measure)
    });
    let counted = after.clone().find(|it| measures(it) || it.form == Form::S);
    let noun = after.filter(|it| !it.is(Class::Measure) && !it.describes());
    // "A word count of 500".
    let is_size = |it: &&Token| it.is(Class::Size) && it.id != hash("line");
    let unit = name.or(counted).or(noun.last());
    (unit.or(clause.main().find(is_size)), name.is_some())
}

/// The fewest, the usual and the most words that each of these holds.
const WORDS_IN: [(Id, [f64; 3]); 6] = [
    (hash("word"), [1.0, 1.0, 1.0]),
    (hash("width"), [0.08, 0.17, 0.3]),
    (hash("line"), [1.0, 15.0, 30.0]),
    (hash("sentenc"), [4.0, 20.0, 50.0]),
    (hash("paragraph"), [20.0, 80.0, 300.0]),
    (hash("page"), [150.0, 400.0, 800.0]),
];

/// What the size of the reply means in words, and for its depth: a tight limit asks for brevity.
fn read_size_of_reply(claim: Claim, dimension: Id, scope: &[Word], sink: &mut Sink) -> Option<()> {
    let (_, [fewest, usual, most]) = WORDS_IN.into_iter().find(|it| it.0 == dimension)?;
    if dimension != hash("word") {
        let words = Claim(claim.0 * fewest, claim.1 * most);
        sink.add(Topic::Amount.ask(hash("word"), words).implied(), scope);
    }
    let (brief, exhaustive) = (hash("brief"), hash("exhaustiv"));
    let (depth, only_against) = match (claim.0 * usual, claim.1 * usual) {
        (_, ..=100.0) => (brief, None),
        (_, ..=200.0) => (brief, Some(exhaustive)),
        (500.0.., _) => (exhaustive, Some(brief)),
        _ => return None,
    };
    let rival = only_against.and_then(lexicon::sense);
    for &family in &lexicon::sense(depth)?.families {
        let is_opposed = rival.is_none_or(|it| it.families.contains(&family));
        if is_opposed && lexicon::family(family).sort == Sort::Replies {
            let ask = Topic::Choice.ask(family as Id, Claim::choice(depth));
            sink.add(ask.implied(), scope);
        }
    }
    Some(())
}
