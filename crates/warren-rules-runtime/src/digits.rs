//! An integer in decimal, in a constant too.

/// Room for any.
pub struct Digits {
    bytes: [u8; Self::MOST],
    start: usize,
}

impl Digits {
    const MOST: usize = "-9223372036854775808".len();

    /// Those of `integer`.
    #[inline]
    pub const fn of(integer: i64) -> Self {
        let (mut bytes, mut start) = ([b'-'; Self::MOST], Self::MOST);
        let mut rest = integer.unsigned_abs();
        loop {
            start -= 1;
            bytes[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
            if rest == 0 {
                let start = start - (integer < 0) as usize;
                return Self { bytes, start };
            }
        }
    }

    /// With the sign.
    #[inline]
    pub const fn text(&self) -> &str {
        crate::as_text(self.bytes.split_at(self.start).1)
    }
}
