//! The 64-bit FNV-1a hash that names a block's text.

use std::sync::OnceLock;

const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x0100_0000_01b3;

/// The 64-bit FNV-1a hash of `text`.
pub fn fingerprint<T: AsRef<[u8]> + ?Sized>(text: &T) -> u64 {
    continued(OFFSET_BASIS, text.as_ref())
}

/// The hash of a text whose opening is hashed already, finished when it is first asked for.
#[derive(Clone, Debug)]
pub struct LazyFingerprint {
    opening_length: usize,
    of_opening: u64,
    of_whole: OnceLock<u64>,
}

impl LazyFingerprint {
    /// Hashes `opening`.
    pub fn after(opening: &str) -> Self {
        Self {
            opening_length: opening.len(),
            of_opening: fingerprint(opening),
            of_whole: OnceLock::new(),
        }
    }

    /// The hash of `whole`, which starts with the opening and is the same at each call.
    pub fn of(&self, whole: &str) -> u64 {
        let rest = &whole.as_bytes()[self.opening_length..];
        *self
            .of_whole
            .get_or_init(|| continued(self.of_opening, rest))
    }
}

// Macros run unoptimized, where a slice pattern is much faster than an iterator.
fn continued(mut hash: u64, mut bytes: &[u8]) -> u64 {
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u64).wrapping_mul(PRIME);
        bytes = rest;
    }
    hash
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_is_the_published_one() {
        assert_eq!(super::fingerprint("foobar"), 0x8594_4171_f739_67e8);
    }
}
