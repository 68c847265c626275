//! Iterators that remove what they yield.

use core::fmt;
use core::iter::FusedIterator;

use crate::ring::{Link, Ring};
use crate::{CursorMut, Iter};

/// Removes a range of elements; made by [`LinkedList::drain`](crate::LinkedList::drain).
pub struct Drain<'a, T> {
    ring: &'a mut Ring<T>,
    /// The node before the range.
    previous: Link,
    remaining: usize,
}

/// Removes chosen elements; made by [`LinkedList::extract_if`](crate::LinkedList::extract_if).
#[must_use = "nothing is removed until the iterator is consumed"]
pub struct ExtractIf<'a, T, F> {
    cursor: CursorMut<'a, T>,
    extract: F,
}

impl<'a, T> Drain<'a, T> {
    pub(crate) fn new(ring: &'a mut Ring<T>, previous: Link, count: usize) -> Self {
        Self { ring, previous, remaining: count }
    }
}

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.ring.remove_after(self.previous)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        self.for_each(drop);
    }
}

impl<T: fmt::Debug> fmt::Debug for Drain<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Iter::after(self.ring, self.previous, self.remaining).fmt(formatter)
    }
}

impl<'a, T, F> ExtractIf<'a, T, F> {
    pub(crate) fn new(cursor: CursorMut<'a, T>, extract: F) -> Self {
        Self { cursor, extract }
    }
}

impl<T, F: FnMut(&mut T) -> bool> Iterator for ExtractIf<'_, T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while !(self.extract)(self.cursor.current()?) {
            self.cursor.move_next();
        }
        self.cursor.remove_current()
    }
}

impl<T: fmt::Debug, F> fmt::Debug for ExtractIf<'_, T, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ExtractIf").field(&self.cursor).finish_non_exhaustive()
    }
}

impl<T> ExactSizeIterator for Drain<'_, T> {}
impl<T> FusedIterator for Drain<'_, T> {}
impl<T, F: FnMut(&mut T) -> bool> FusedIterator for ExtractIf<'_, T, F> {}
