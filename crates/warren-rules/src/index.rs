//! Finds a mode by name: an open-addressed table, built and probed by `const fn`s.
//!
//! A slot holds a mode's position plus one, or 0 if it is free. A mispredicted branch costs more
//! than the rest of a lookup, so all names of 4 to 16 bytes take one path.

/// A name's length and its first and last eight bytes, which are all of most names.
#[derive(Clone, Copy)]
pub struct Key {
    length: usize,
    head: u64,
    tail: u64,
}

/// At most an eighth of the slots are taken, so a probe rarely meets a second name.
pub const fn slot_count(modes: &[&str]) -> usize {
    (modes.len() * 8).next_power_of_two()
}

/// The table for `modes`, with `COUNT` from [`slot_count`].
pub const fn slots<const COUNT: usize>(modes: &[&str]) -> [u32; COUNT] {
    let (mut slots, mut position) = ([0; COUNT], 0);
    while position < modes.len() {
        let name = modes[position].as_bytes();
        let mut slot = hash(Key::of(name), name);
        while slots[slot % COUNT] != 0 {
            slot = slot.wrapping_add(1);
        }
        position += 1;
        slots[slot % COUNT] = position as u32;
    }
    slots
}

/// The key of each of the `COUNT` modes.
pub const fn keys<const COUNT: usize>(modes: &[&str]) -> [Key; COUNT] {
    let (mut keys, mut position) = ([Key::of(b""); COUNT], 0);
    while position < COUNT {
        keys[position] = Key::of(modes[position].as_bytes());
        position += 1;
    }
    keys
}

#[inline]
pub(crate) const fn find(slots: &[u32], keys: &[Key], modes: &[&str], name: &str) -> Option<usize> {
    let name = name.as_bytes();
    let key = Key::of(name);
    let mut slot = hash(key, name);
    loop {
        let position = (slots[slot & (slots.len() - 1)] as usize).wrapping_sub(1);
        if position >= keys.len() {
            return None;
        }
        if key.equals(keys[position])
            && (name.len() <= 16 || same_middle(name, modes[position].as_bytes()))
        {
            return Some(position);
        }
        slot = slot.wrapping_add(1);
    }
}

impl Key {
    #[inline]
    const fn of(name: &[u8]) -> Self {
        let length = name.len();
        let (head, tail) = if length >= 4 {
            // The pieces of a short name overlap.
            let eight = if length < 8 { length } else { 8 };
            let (head, tail) = (name.split_at(eight).0, name.split_at(length - eight).1);
            (word(head), word(tail))
        } else if length > 0 {
            let bytes = [name[0], name[length / 2], name[length - 1], 0];
            (u32::from_le_bytes(bytes) as u64, 0)
        } else {
            (0, 0)
        };
        Self { length, head, tail }
    }

    #[inline]
    const fn equals(self, other: Self) -> bool {
        self.head == other.head && self.tail == other.tail && self.length == other.length
    }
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

#[inline]
const fn hash(key: Key, mut name: &[u8]) -> usize {
    let mut state = mix(key.head ^ key.length as u64);
    while let Some((word, rest)) = next_middle_word(name) {
        (state, name) = (mix(state ^ word), rest);
    }
    mix(state ^ key.tail) as usize
}

/// Multiplies by 2^64 over the golden ratio, and folds the high half in so that every bit counts.
#[inline]
const fn mix(word: u64) -> u64 {
    let product = word as u128 * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

/// Whether two names with one key agree in the bytes that it leaves out.
#[inline]
const fn same_middle(mut a: &[u8], mut b: &[u8]) -> bool {
    while let (Some((a_word, a_rest)), Some((b_word, b_rest))) =
        (next_middle_word(a), next_middle_word(b))
    {
        if a_word != b_word {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    true
}

/// The second eight bytes of a name that is longer than its key, and the name from there on.
#[inline]
const fn next_middle_word(name: &[u8]) -> Option<(u64, &[u8])> {
    if name.len() <= 16 {
        return None;
    }
    let rest = name.split_at(8).1;
    Some((word(rest.split_at(8).0), rest))
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::string::String;
    use std::vec::Vec;

    use super::*;

    #[test]
    fn every_byte_of_a_name_counts() {
        for length in 0..70 {
            let name = std::vec![b'a'; length];
            let key = Key::of(&name);
            for index in 0..length {
                let mut other = name.clone();
                other[index] = b'b';
                let other_key = Key::of(&other);
                assert!(
                    !(key.equals(other_key) && same_middle(&name, &other)),
                    "byte {index} of {length}"
                );
                assert_ne!(
                    hash(key, &name),
                    hash(other_key, &other),
                    "byte {index} of {length}"
                );
            }
        }
    }

    #[test]
    fn a_probe_agrees_with_a_linear_search() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in [0, 1, 2, 3, 50, 256] {
            let name = |_| {
                (0..random.usize(..40))
                    .map(|_| ['a', 'b', 'é'][random.usize(..3)])
                    .collect()
            };
            let mut names: Vec<String> = (0..count).map(name).collect();
            names.sort();
            names.dedup();
            let modes: Vec<&str> = names.iter().map(String::as_str).collect();
            // A crowded table, so that probes meet other names.
            let slots = slots::<512>(&modes);
            let keys: Vec<Key> = modes.iter().map(|mode| Key::of(mode.as_bytes())).collect();
            let near_misses = modes.iter().flat_map(|mode| {
                let shorter = mode.chars().skip(1).collect();
                [
                    shorter,
                    [mode, "\0"].concat(),
                    mode.replacen('a', "b", 1),
                    mode.to_uppercase(),
                ]
            });
            for name in names
                .iter()
                .cloned()
                .chain(near_misses)
                .chain([String::new()])
            {
                let expected = modes.iter().position(|mode| *mode == name);
                assert_eq!(find(&slots, &keys, &modes, &name), expected, "{name:?}");
            }
        }
    }
}
