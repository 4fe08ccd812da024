//! A template's tests on strings. A constant cannot use `==` on them.

/// `a == b`
#[inline]
pub const fn same(a: &str, b: &str) -> bool {
    let (a, b, mut at) = (a.as_bytes(), b.as_bytes(), 0);
    if a.len() != b.len() {
        return false;
    }
    while at < a.len() && a[at] == b[at] {
        at += 1;
    }
    at == a.len()
}

/// `part in text`
pub const fn contains(text: &str, part: &str) -> bool {
    let mut start = 0;
    while start + part.len() <= text.len() {
        if let Some((_, rest)) = text.split_at_checked(start)
            && let Some((here, _)) = rest.split_at_checked(part.len())
            && same(here, part)
        {
            return true;
        }
        start += 1;
    }
    false
}

/// `text | length`
pub const fn characters(text: &str) -> i64 {
    let (mut bytes, mut count) = (text.as_bytes(), 0);
    while let [byte, rest @ ..] = bytes {
        (bytes, count) = (rest, count + (byte.leading_ones() != 1) as i64);
    }
    count
}
