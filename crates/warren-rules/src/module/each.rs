//! A template's loop. A constant cannot use an iterator.

/// A place in a list: before its start, until it has advanced.
#[derive(Clone, Copy)]
pub struct Each<'a, T> {
    items: &'a [T],
    /// From 1.
    position: usize,
    /// How many items have counted.
    index: i64,
    /// `loop.last`
    pub is_last: bool,
}

impl<'a, T> Each<'a, T> {
    /// Stands before the first of `items`.
    #[inline]
    pub const fn new(items: &'a [T]) -> Self {
        Self {
            items,
            position: 0,
            index: 0,
            is_last: false,
        }
    }

    /// Moves to the next item, and says whether there is one.
    #[inline]
    pub const fn advance(&mut self) -> bool {
        self.position += 1;
        self.is_last = self.position == self.items.len();
        self.position <= self.items.len()
    }

    /// Notes that the item passes the loop's filter.
    #[inline]
    pub const fn count(&mut self) {
        self.index += 1;
    }

    /// The item that it stands at.
    #[inline]
    pub const fn item(&self) -> &'a T {
        &self.items[self.position - 1]
    }

    /// `loop.index`
    #[inline]
    pub const fn index(&self) -> i64 {
        self.index
    }
}
