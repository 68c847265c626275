//! Changing the middle of a list, or much of it at once.

use core::ops::{Bound, RangeBounds};

use crate::{Drain, ExtractIf, LinkedList};

impl<T> LinkedList<T> {
    /// Adds an element so that it ends up at `index`. O(`index`).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 3]);
    /// list.insert(1, 2);
    /// assert_eq!(list, [1, 2, 3]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is greater than the length.
    pub fn insert(&mut self, index: usize, value: T) {
        let Some(previous) = self.link_before(index) else {
            panic!("cannot insert at {index} in a list of length {}", self.len());
        };
        self.ring.insert_after(previous, value);
    }

    /// Removes and returns the element at `index`, if there is one. O(`index`).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2, 3]);
    /// assert_eq!(list.remove(1), Some(2));
    /// assert_eq!(list, [1, 3]);
    /// ```
    pub fn remove(&mut self, index: usize) -> Option<T> {
        self.ring.remove_after(self.link_before(index)?)
    }

    /// Moves every element of `other` to the back of this list. Linear in the length of `other`,
    /// since each list keeps its nodes in a vector of its own.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let (mut list, mut other) = (LinkedList::from([1]), LinkedList::from([2, 3]));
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
        let Some(previous) = self.link_before(start).filter(|_| start <= end && end <= self.len())
        else {
            panic!("cannot take {start}..{end} from a list of length {}", self.len());
        };
        Drain::new(&mut self.ring, previous, end - start)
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
        ExtractIf::new(self.cursor_front_mut(), extract)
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
    /// lives.retain_mut(|left| left.checked_sub(2).map(|less| *left = less).is_some());
    /// assert_eq!(lives, [1]);
    /// ```
    pub fn retain_mut(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.extract_if(|element| !keep(element)).for_each(drop);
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

    /// Drops every element and keeps the memory. O(1) if `T` has no destructor; otherwise linear
    /// in the greatest length since the last clear.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2]);
    /// list.clear();
    /// assert!(list.is_empty());
    /// ```
    #[inline]
    pub fn clear(&mut self) {
        self.ring.clear();
    }

    /// Reverses the order by turning each link around. O(n) time, O(1) space; no element moves.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2, 3]);
    /// list.reverse();
    /// assert_eq!(list, [3, 2, 1]);
    /// ```
    pub fn reverse(&mut self) {
        self.ring.reverse();
    }
}
