//! Removing many elements at once: a range of them, or those that pass a test.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{Bound, RangeBounds};

use crate::arena::Link;
use crate::cursor::CursorMut;
use crate::iter::Iter;
use crate::list::LinkedList;

/// Removes a range of elements; made by [`LinkedList::drain`].
pub struct Drain<'a, T> {
    /// The list that loses them.
    list: &'a mut LinkedList<T>,
    /// The node before the range, or `None` if the range starts at the head.
    previous: Option<Link>,
    /// How many are still to be removed.
    remaining: usize,
}

/// Removes chosen elements; made by [`LinkedList::extract_if`].
#[must_use = "nothing is removed until the iterator is consumed"]
pub struct ExtractIf<'a, T, F> {
    /// On the first element that has not been tested.
    cursor: CursorMut<'a, T>,
    /// Says whether to remove an element.
    extract: F,
}

impl<T> LinkedList<T> {
    /// Removes the elements in `range`, and yields them. Those not yet yielded go when the iterator
    /// is dropped. Linear in the end of the range.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2, 3, 4]);
    /// assert!(list.drain(1..3).eq([2, 3]));
    /// assert_eq!(list, [1, 4]);
    /// ```
    ///
    /// # Panics
    ///
    /// If the range runs backwards or past the end.
    pub fn drain(&mut self, range: impl RangeBounds<usize>) -> Drain<'_, T> {
        let start = match range.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len(),
        };
        assert!(
            start <= end && end <= self.len,
            "cannot take {start}..{end} from a list of length {}",
            self.len
        );
        let previous = self.advance(None, start);
        Drain { list: self, previous, remaining: end - start }
    }

    /// Moves every element of `other` to the back of this list. Linear in the length of `other`,
    /// since each list keeps its nodes in a vector of its own.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1]);
    /// let mut other = LinkedList::from([2, 3]);
    /// list.append(&mut other);
    /// assert_eq!(list, [1, 2, 3]);
    /// assert!(other.is_empty());
    /// ```
    pub fn append(&mut self, other: &mut Self) {
        self.extend(other.drain(..));
    }

    /// Removes the elements from `index` on, and returns them as a list. O(n).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2, 3]);
    /// assert_eq!(list.split_off(1), [2, 3]);
    /// assert_eq!(list, [1]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is greater than the length.
    #[must_use = "`truncate` drops the elements without making a list of them"]
    pub fn split_off(&mut self, index: usize) -> Self {
        self.drain(index..).collect()
    }

    /// Drops every element after the first `len`. O(n).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2, 3]);
    /// list.truncate(2);
    /// assert_eq!(list, [1, 2]);
    /// ```
    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            self.drain(len..);
        }
    }

    /// Removes and yields the elements that `extract` accepts. Those that the iterator has not
    /// reached when it is dropped stay in the list. O(n) in all.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2, 3, 4]);
    /// assert!(list.extract_if(|element| *element % 2 == 0).eq([2, 4]));
    /// assert_eq!(list, [1, 3]);
    /// ```
    pub fn extract_if<F: FnMut(&mut T) -> bool>(&mut self, extract: F) -> ExtractIf<'_, T, F> {
        ExtractIf { cursor: self.cursor_front_mut(), extract }
    }

    /// Keeps only the elements that `keep` accepts, asking about each once, in order. O(n).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2, 3]);
    /// list.retain(|&element| element != 2);
    /// assert_eq!(list, [1, 3]);
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.retain_mut(|element| keep(element));
    }

    /// As [`retain`](Self::retain), but `keep` may change the elements. O(n).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut lives = LinkedList::from([1_u8, 3]);
    /// lives.retain_mut(|left| {
    ///     *left -= 1;
    ///     *left > 0
    /// });
    /// assert_eq!(lives, [2]);
    /// ```
    pub fn retain_mut(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.extract_if(|element| !keep(element)).for_each(drop);
    }
}

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.list.remove_after(self.previous)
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
        let first = self.list.next_of(self.previous);
        Iter::new(&self.list.nodes, first, self.remaining).fmt(formatter)
    }
}

impl<T, F: FnMut(&mut T) -> bool> Iterator for ExtractIf<'_, T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while let Some(element) = self.cursor.current() {
            if (self.extract)(element) {
                return self.cursor.remove_current();
            }
            self.cursor.move_next();
        }
        None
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
