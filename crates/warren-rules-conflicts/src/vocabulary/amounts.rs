//! Numbers, bounds and units.

use super::List;

pub(crate) static NUMBERS: List = List::exact(
    "0: zero \n 1: one, single \n 2: two \n 3: three \n 4: four \n 5: five \n 6: six \n 7: seven
    8: eight \n 9: nine \n 10: ten \n 11: eleven \n 12: twelve, dozen \n 13: thirteen
    14: fourteen \n 15: fifteen \n 16: sixteen \n 17: seventeen \n 18: eighteen \n 19: nineteen
    20: twenty \n 30: thirty \n 40: forty \n 50: fifty \n 60: sixty \n 70: seventy \n 80: eighty
    90: ninety \n 100: hundred \n 1000: thousand",
);

pub(crate) static BOUNDS_BEFORE: List = List::exact(
    "under: under, below, less than, fewer than, shorter than, lower than, <, fall short of
    at most: at most, at the most, no more than, not more than, no longer than, not longer than,
        no greater than, up to, within, maximum of, a maximum of, maximum, max, max of, a max of,
        not exceeding, not to exceed, without exceeding, without going over, a limit of, ≤,
        less than or equal to, at or below, at or under, not surpassing, without surpassing,
        not going over, not going beyond, never exceeding, never more than, capped at, limited to
    over: over, above, more than, longer than, greater than, beyond, exceed, exceeds, exceeding,
        in excess of, surpass, surpasses, past, >
    at least: at least, at the least, at the very least, no less than, not less than, no fewer than,
        not fewer than, no shorter than, not shorter than, minimum of, a minimum of, minimum, min,
        at minimum, at a minimum, upwards of, ≥, greater than or equal to
    about: about, around, approximately, approx, roughly, close to, nearly, almost, ~
    exactly: exactly, precisely, only, just, strictly, a total of
    bare: between, in the range of, within the range of, within a range of",
);

pub(crate) static BOUNDS_AFTER: List = List::exact(
    "at most: or less, or fewer, or shorter, or under, or below, at most, at the most, max, maximum,
        tops, limit, cap, and no more, ceiling
    at least: or more, or longer, or above, or greater, at least, minimum, at minimum, at a minimum,
        at the very least, +, plus
    about: or so
    exactly: exactly, only",
);

pub(crate) static UNITS: List = List::nouns(
    "word: word
    sentence: sentence
    paragraph: paragraph
    character: character, char
    token: token
    line: line
    page: page
    section: section, part
    stanza: stanza, verse
    chapter: chapter
    slide: slide
    syllable: syllable
    minute: minute
    item: item, bullet, bullet point, bulleted point, bulleted item, list item, numbered item
    time: time, occurrence, instance",
);

/// Words elsewhere in a clause that make a limit of a bare number.
pub(crate) static LIMITERS: List = List::verbs(
    "at most: limit, cap, restrict, confine, maximum, max, keep, kept, at most, ceiling, constrain
    at least: minimum, min, at least, lower limit
    about: aim, target, approximately, roughly",
);

/// What an upper bound on the size of a whole answer rules out.
pub(crate) const TOO_SHORT_FOR: [(&str, u64, &str); 7] = [
    ("word", 200, "full detail"),
    ("word", 100, "detail"),
    ("sentence", 5, "full detail"),
    ("sentence", 3, "detail"),
    ("character", 1000, "full detail"),
    ("character", 400, "detail"),
    ("line", 4, "full detail"),
];

/// What a lower bound on the size of a whole answer rules out.
pub(crate) const TOO_LONG_FOR: [(&str, u64, &str); 3] = [
    ("word", 500, "brevity"),
    ("sentence", 30, "brevity"),
    ("paragraph", 6, "brevity"),
];

/// `(a, n, b, m)`: in any usual text, `n` of unit `a` take at least `m` of unit `b`.
pub(crate) const CONVERSIONS: [(&str, u64, &str, u64); 10] = [
    ("word", 1, "character", 4),
    ("word", 60, "sentence", 1),
    ("word", 500, "paragraph", 1),
    ("word", 1000, "page", 1),
    ("sentence", 1, "word", 3),
    ("paragraph", 1, "sentence", 1),
    ("paragraph", 1, "word", 15),
    ("section", 1, "paragraph", 1),
    ("stanza", 1, "paragraph", 1),
    ("page", 1, "word", 150),
];

/// Vague numbers, which mean two or more.
pub(crate) static SEVERAL: List = List::exact("multiple, several, a few, a couple of, a couple");
