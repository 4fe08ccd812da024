//! Reads "1,500", "2k" and "two hundred and fifty".

use super::Token;
use crate::vocabulary::amounts::NUMBERS;

/// The number that `tokens` start with, after how many of them it takes.
pub(super) fn number(tokens: &[Token]) -> Option<(usize, u64)> {
    let first = tokens.first()?.word();
    if first.starts_with(|c: char| c.is_ascii_digit()) {
        let (digits, scale) = first
            .strip_suffix('k')
            .map_or((first, 1), |digits| (digits, 1000));
        let grouped = digits.split(',').skip(1).all(|group| group.len() == 3);
        let number: u64 = digits.replace(',', "").parse().ok().filter(|_| grouped)?;
        return Some((1, number.checked_mul(scale)?));
    }
    let value = |at: usize| NUMBERS.label(tokens.get(at)?)?.parse::<u64>().ok();
    let mut at = 0;
    if matches!(first, "a" | "one") && tokens.get(1).is_some_and(|next| next.word() == "single") {
        return Some((2, 1));
    } else if first == "a" && value(1).is_some_and(|value| value >= 12) {
        at = 1;
    }
    let (mut thousands, mut rest, mut last) = (0, 0, None);
    loop {
        let and = last >= Some(100) && tokens.get(at).is_some_and(|token| token.word() == "and");
        // "One hundred and two hundred" is two numbers.
        let skip = usize::from(and && value(at + 2) != last);
        let Some(value) = value(at + skip) else { break };
        match value {
            1000 if thousands == 0 => (thousands, rest) = (rest.max(1) * 1000, 0),
            100 if rest < 100 => rest = rest.max(1) * 100,
            _ if last.is_none_or(|last| last >= 100 && value < 100 || last >= 20 && value < 10) => {
                rest += value
            }
            _ => break,
        }
        last = Some(value);
        at += skip + 1;
    }
    last.map(|_| (at, thousands + rest))
}
