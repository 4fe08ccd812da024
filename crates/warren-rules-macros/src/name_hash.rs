// How a mode's name is hashed. The macro builds a table with this, and `warren-rules` probes it
// with the same source, which `name_hash!` hands over. So use only `core`, and only `const fn`s.

/// A key holds all of a name up to this length.
pub(crate) const WHOLE: usize = 16;

/// The length of `name`, and its first and last eight bytes. A mispredicted branch costs more than
/// the rest of a lookup, so all names of four bytes or more take one path.
#[inline]
pub(crate) const fn key(name: &[u8]) -> [u64; 3] {
    let length = name.len();
    if length >= 4 {
        // The pieces of a short name overlap.
        let eight = if length < 8 { length } else { 8 };
        let head = name.split_at(eight).0;
        let tail = name.split_at(length - eight).1;
        [length as u64, word(head), word(tail)]
    } else if length > 0 {
        let bytes = [name[0], name[length / 2], name[length - 1], 0];
        [length as u64, u32::from_le_bytes(bytes) as u64, 0]
    } else {
        [0; 3]
    }
}

/// The slot to probe first, before it is cut to the table's size. Its low bits are the same on
/// every target.
#[inline]
pub(crate) const fn hash([length, head, tail]: [u64; 3], mut name: &[u8]) -> usize {
    let mut state = mix(head ^ length);
    while let Some((word, rest)) = next_middle_word(name) {
        (state, name) = (mix(state ^ word), rest);
    }
    mix(state ^ tail) as usize
}

/// The second eight bytes of a name that its key does not hold whole, and the name from there on.
#[inline]
pub(crate) const fn next_middle_word(name: &[u8]) -> Option<(u64, &[u8])> {
    if name.len() <= WHOLE {
        return None;
    }
    let rest = name.split_at(8).1;
    Some((word(rest.split_at(8).0), rest))
}

/// Four to eight bytes as a number.
#[inline]
const fn word(bytes: &[u8]) -> u64 {
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(low), Some(high)) => {
            u32::from_le_bytes(*low) as u64 | (u32::from_le_bytes(*high) as u64) << 32
        }
        _ => 0,
    }
}

/// Multiplies by 2^64 over the golden ratio, and folds the high half in so that every bit counts.
#[inline]
const fn mix(word: u64) -> u64 {
    let product = word as u128 * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}
