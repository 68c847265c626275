//! Merge sort from the bottom up: runs of one are merged in pairs, then runs of two, and so on.

use core::cmp::Ordering;

use crate::LinkedList;
use crate::ring::Link;

impl<T> LinkedList<T> {
    /// Sorts the list, and keeps equal elements in their order. O(n log n) time, O(1) space; only
    /// links change, and no element moves.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([3, 1, 2]);
    /// list.sort();
    /// assert_eq!(list, [1, 2, 3]);
    /// ```
    pub fn sort(&mut self)
    where
        T: Ord,
    {
        self.sort_by(T::cmp);
    }

    /// As [`sort`](Self::sort), by each element's `key`, which is computed O(n log n) times.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from(["rook", "king", "pawn", "queen"]);
    /// list.sort_by_key(|name| std::cmp::Reverse(name.len()));
    /// assert_eq!(list, ["queen", "rook", "king", "pawn"]);
    /// ```
    pub fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.sort_by(|left, right| key(left).cmp(&key(right)));
    }

    /// As [`sort`](Self::sort), in the order that `compare` gives. O(n log n). If `compare` panics,
    /// the list still has all its elements.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([0.5, -1.0]);
    /// list.sort_by(f64::total_cmp);
    /// assert_eq!(list, [-1.0, 0.5]);
    /// ```
    pub fn sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let mut run = 1;
        while run < self.len() {
            let (mut previous, mut unmerged) = (self.ring.sentinel(), self.len());
            while unmerged > run {
                let right = run.min(unmerged - run);
                previous = self.merge(previous, run, right, &mut compare);
                unmerged -= run + right;
            }
            run = run.saturating_mul(2);
        }
    }

    /// Merges the sorted run of `left` elements after `merged` with the run of `right` that follows
    /// it, and returns the last node of the two.
    fn merge(
        &mut self,
        mut merged: Link,
        mut left: usize,
        mut right: usize,
        compare: &mut impl FnMut(&T, &T) -> Ordering,
    ) -> Link {
        let ring = &mut self.ring;
        let end_of_left = ring.advance(merged, left);
        while left > 0 && right > 0 {
            let first_after = |link| ring.value(ring.next(link)).expect("the run is not used up");
            if compare(first_after(end_of_left), first_after(merged)).is_lt() {
                merged = ring.move_next_of(end_of_left, merged);
                right -= 1;
            } else {
                merged = ring.next(merged);
                left -= 1;
            }
        }
        ring.advance(end_of_left, right)
    }
}
