//! Makes one token of each known phrase and each amount, so that the "to" of "call to action" and
//! the "no" of "no more than five" are not taken for grammar.

use super::{Amount, Form, Token, TokenKind, hash, join};
use crate::lexicon::{self, Bound, Class, Role};

pub(super) fn fold(text: &str, mut words: &[Token]) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(words.len());
    while !words.is_empty() {
        let (length, mut token) = phrase(text, words);
        // The "am" of "9 am" is no verb.
        if token.sense.unit.is_some() {
            let is_unit = tokens.last().is_some_and(|it: &Token| it.is_amount());
            token.role = if is_unit { Role::None } else { token.role };
        }
        words = &words[length..];
        tokens.push(token);
        extend_amount(&mut tokens);
    }
    tokens
}

/// The word with the sense that it has outside any phrase.
pub(super) fn alone(mut word: Token) -> Token {
    let is_free = word.kind == TokenKind::Word && !word.hyphenated;
    if let Some(sense) = lexicon::sense(word.id).filter(|_| is_free) {
        (word.sense, word.role) = (sense, sense.role(word.form));
    }
    word
}

/// The longest phrase that `words` start with, after how many of them it takes.
fn phrase(text: &str, words: &[Token]) -> (usize, Token) {
    let mut token = words[0];
    if token.kind == TokenKind::Quote {
        token.sense = lexicon::sense(token.id).unwrap_or(token.sense);
        return (1, token);
    }
    // "Non-technical" and "emoji-free" do not ask for what they name.
    if let [a, b, ..] = words
        && a.hyphenated
        && b.hyphenated
        && (a.id == hash("non") || b.id == hash("fre"))
    {
        (token.id, token.end) = (join(a.id, b.id), b.end);
        token.sense = lexicon::sense(token.id).unwrap_or(token.sense);
        return (2, token);
    }
    let (mut id, mut form, mut length) = (token.id, token.form, 1);
    for (at, word) in words.iter().enumerate() {
        if at > 0 {
            id = join(id, word.id);
            form = if form == Form::Base { word.form } else { form };
        }
        let Some(sense) = lexicon::sense(id).filter(|_| word.kind != TokenKind::Quote) else {
            break;
        };
        if sense.is_phrase() && (!sense.is_participial || words[0].form == Form::Ed) {
            // "Cite sources" is a command, though it ends in a plural.
            let form = if sense.is(Class::Verb)
                && words[0].form == Form::Base
                && lexicon::sense(words[0].id).is_some_and(|it| it.is(Class::Verb))
            {
                Form::Base
            } else {
                form
            };
            (token.id, token.form, token.sense, token.end) = (id, form, sense, word.end);
            (token.possessive, length) = (word.possessive, at + 1);
        }
        if !sense.continues {
            break;
        }
    }
    if length > 1 {
        token.kind = TokenKind::Word;
    }
    if token.kind == TokenKind::Word && (length > 1 || !token.hyphenated) {
        token.role = token.sense.role(token.form);
    }
    if let Some(low) = token.sense.number.filter(|_| token.kind == TokenKind::Word) {
        let (high, bound) = (low, None);
        token.kind = TokenKind::Amount(Amount { low, high, bound });
    } else if token.kind == TokenKind::Word && !token.sense.is_phrase() {
        let word = &text[token.start..token.end];
        let endings = ["ful", "ive", "ous", "able", "ible", "less", "ical"];
        if word.ends_with("ly") {
            token.sense = &lexicon::ADVERB;
        } else if endings.iter().any(|ending| word.ends_with(ending)) {
            token.sense = &lexicon::ADJECTIVE;
        }
    }
    (length, token)
}

/// Joins the last tokens if together they are an amount.
fn extend_amount(tokens: &mut Vec<Token>) -> Option<()> {
    let [earlier @ .., before, last] = &tokens[..] else {
        return None;
    };
    let is_currency = |token: &Token| token.is(Class::Currency) && token.end - token.start <= 3;
    if is_currency(before) && last.is_amount() && before.end == last.start {
        // "$5" becomes "5 dollars".
        let (sign, number) = (*before, *last);
        tokens.truncate(earlier.len());
        tokens.push(number);
        extend_amount(tokens);
        tokens.push(sign);
        return Some(());
    }
    let mut amount = match last.amount() {
        None if last.id == hash("k") && before.end == last.start => Amount {
            low: 1000.0,
            high: 1000.0,
            bound: None,
        },
        amount => amount?,
    };
    let spelled = |token: &Token| token.sense.number.is_some() || token.id == hash("k");
    let first = if let Some(left) = before.amount().filter(|_| spelled(last)) {
        let high = match amount.low {
            scale @ 100.0.. if left.high < scale => left.high * scale,
            rest if left.high >= 20.0 && rest < left.high => left.high + rest,
            _ => return None,
        };
        let low = if left.low < left.high { left.low } else { high };
        amount = Amount { low, high, ..left };
        earlier.len()
    } else if let Some(bound) = before.sense.bound.filter(|_| !before.is_literal()) {
        amount.bound = Some(bound);
        earlier.len()
    } else {
        let left = earlier
            .last()?
            .amount()
            .filter(|_| amount.bound.is_none())?;
        let between = left.bound == Some(Bound::Between);
        amount = match before.role {
            Role::And if !between && spelled(last) && left.high >= 100.0 => {
                let (low, high) = (left.low + amount.low, left.high + amount.low);
                Amount { low, high, ..left }
            }
            Role::And if !between => return None,
            _ if matches!(before.role, Role::And | Role::Or) || before.id == hash("to") => Amount {
                high: amount.high.max(left.high),
                ..left
            },
            _ => return None,
        };
        earlier.len() - 1
    };
    let id = tokens[first..].iter().fold(0, |id, it| join(id, it.id));
    let amount = Token::new(TokenKind::Amount(amount), id, tokens[first].start, last.end);
    tokens.truncate(first);
    tokens.push(amount);
    Some(())
}
