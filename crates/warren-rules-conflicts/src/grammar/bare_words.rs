//! Finds exact words that stand without quotation marks.

use crate::text::{Kind, Token};
use crate::vocabulary::{nouns, verbs, words};

/// Supplies the quotation marks missing from "the words red and blue" and "the phrase: well done".
pub(crate) fn quote_bare_words(tokens: &mut Vec<Token>) {
    for at in 1..tokens.len() {
        if tokens[at..].iter().any(Token::is_literal) {
            continue;
        }
        let colon = tokens.get(at + 1).is_some_and(|next| next.word() == ":");
        let start = at + 1 + usize::from(colon);
        let before = tokens[at - 1].word();
        let announced = matches!(before, "the" | "following" | "these" | "this" | "exact");
        let listed = tokens[start..].iter().any(Token::separates_items);
        let at_an_end = tokens[..at].iter().any(|token| {
            nouns::ENDS.has(token) || matches!(verbs::CLASSES.label(token), Some("open" | "close"))
        });
        let dictated = match nouns::WORDINGS.label(&tokens[at]).filter(|_| announced) {
            Some("phrase") => colon || before == "exact",
            Some(_) if colon && !listed => true,
            Some(_) if colon || tokens[at].stem.ends_with("word") => {
                return quote_list(tokens, start, colon);
            }
            _ => {
                colon
                    && at_an_end
                    && matches!(tokens[at].word(), "with" | "read" | "like" | "exactly")
                    && tokens
                        .get(start)
                        .is_some_and(|first| !matches!(first.word(), "a" | "an"))
            }
        };
        if dictated && start < tokens.len() {
            let words: Vec<_> = tokens[start..]
                .iter()
                .map(|token| token.text.as_str())
                .collect();
            tokens[start].text = words.join(" ").replace(" ,", ",").replace(" ?", "?");
            tokens.truncate(start + 1);
            if tokens[at].word() == "like" {
                tokens[at].text = "exactly".into();
            }
            return make_quote(&mut tokens[start]);
        }
    }
}

fn quote_list(tokens: &mut Vec<Token>, mut at: usize, colon: bool) {
    let is_word = |token: &Token| {
        token.kind == Kind::Word
            && token.is_content()
            && words::MODALS.label(token).is_none()
            && (colon || !nouns::QUALITIES.has(token) && !matches!(token.word(), "used" | "choice"))
    };
    while tokens.get(at).is_some_and(is_word) {
        let length = tokens[at..]
            .iter()
            .take_while(|token| is_word(token))
            .count();
        if length > if colon { 3 } else { 1 } && tokens[at + 1].amount().is_none() {
            return;
        }
        let words: Vec<_> = tokens[at..at + length]
            .iter()
            .map(|token| token.text.as_str())
            .collect();
        tokens[at].text = words.join(" ");
        tokens.drain(at + 1..at + length);
        make_quote(&mut tokens[at]);
        let separators = tokens[at + 1..]
            .iter()
            .take_while(|token| token.separates_items())
            .count();
        if separators == 0 {
            return;
        }
        at += 1 + separators;
    }
}

fn make_quote(token: &mut Token) {
    token.kind = Kind::Quote;
    token.term = None;
}
