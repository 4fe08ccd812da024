//! Remarks in parentheses.

use crate::text::Token;
use crate::vocabulary::words;

/// Drops remarks in parentheses, and sets off with commas those that bear on the demand.
pub(crate) fn without_asides(tokens: &[Token]) -> Vec<Token> {
    let mut kept = Vec::with_capacity(tokens.len());
    let mut rest = tokens;
    while let Some(open) = rest.iter().position(|token| token.word() == "(") {
        kept.extend_from_slice(&rest[..open]);
        let after = &rest[open + 1..];
        let close = after
            .iter()
            .position(|token| token.word() == ")")
            .unwrap_or(after.len());
        let aside = &after[..close];
        let measures = aside
            .iter()
            .any(|token| token.amount().is_some_and(|amount| amount.unit.is_some()));
        let narrows = words::CONDITIONS.within(aside).is_some()
            || words::HEDGES.within(aside).is_some()
            || words::LINKS
                .starting(aside)
                .is_some_and(|(_, role)| role == "place");
        if narrows
            || measures
                && aside.len() <= 3
                && after.get(close + 1).is_none_or(Token::separates_items)
        {
            let mut comma = rest[open].clone();
            comma.text = ",".into();
            kept.push(comma);
            kept.extend_from_slice(aside);
        }
        rest = after.get(close + 1..).unwrap_or_default();
    }
    kept.extend_from_slice(rest);
    kept
}
