//! Finds a mode by name: an open-addressed table, built and probed by `const fn`s.
//!
//! A slot holds a mode's position plus one, or 0 if it is free. Names are hashed and compared
//! eight bytes at a time.

/// At most a quarter of the slots are taken, so a probe rarely meets a second name.
pub const fn slot_count(modes: &[&str]) -> usize {
    (modes.len() * 4).next_power_of_two()
}

/// The table for `modes`, with `COUNT` from [`slot_count`].
pub const fn slots<const COUNT: usize>(modes: &[&str]) -> [u32; COUNT] {
    let (mut slots, mut position) = ([0; COUNT], 0);
    while position < modes.len() {
        let mut slot = hash(modes[position].as_bytes());
        while slots[slot % COUNT] != 0 {
            slot = slot.wrapping_add(1);
        }
        position += 1;
        slots[slot % COUNT] = position as u32;
    }
    slots
}

#[inline]
pub(crate) const fn find(slots: &[u32], modes: &[&str], name: &str) -> Option<usize> {
    let mut slot = hash(name.as_bytes());
    loop {
        let Some(position) = (slots[slot & (slots.len() - 1)] as usize).checked_sub(1) else {
            return None;
        };
        if equal(modes[position].as_bytes(), name.as_bytes()) {
            return Some(position);
        }
        slot = slot.wrapping_add(1);
    }
}

#[inline]
const fn hash(name: &[u8]) -> usize {
    let mut state = mix(name.len() as u64 ^ last_word(name));
    let mut rest = name;
    while let Some((word, later @ [_, ..])) = rest.split_first_chunk() {
        state = mix(state ^ u64::from_le_bytes(*word));
        rest = later;
    }
    state as usize
}

/// Multiplies by 2^64 over the golden ratio, and folds the high half in so that every bit counts.
#[inline]
const fn mix(word: u64) -> u64 {
    let product = word as u128 * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

#[inline]
const fn equal(mut a: &[u8], mut b: &[u8]) -> bool {
    if a.len() != b.len() || last_word(a) != last_word(b) {
        return false;
    }
    while let (Some((a_word, a_rest @ [_, ..])), Some((b_word, b_rest))) =
        (a.split_first_chunk(), b.split_first_chunk())
    {
        if u64::from_le_bytes(*a_word) != u64::from_le_bytes(*b_word) {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    true
}

/// The last eight bytes. Of a shorter name it holds every byte, some of them twice.
#[inline]
const fn last_word(name: &[u8]) -> u64 {
    if let Some(word) = name.last_chunk() {
        u64::from_le_bytes(*word)
    } else if let (Some(head), Some(tail)) = (name.first_chunk(), name.last_chunk()) {
        (u32::from_le_bytes(*head) as u64) << 32 | u32::from_le_bytes(*tail) as u64
    } else if let (Some(first), Some(last)) = (name.first(), name.last()) {
        (*first as u64) << 16 | (name[name.len() / 2] as u64) << 8 | *last as u64
    } else {
        0
    }
}
