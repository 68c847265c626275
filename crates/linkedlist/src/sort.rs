//! Merge sort from the bottom up: runs of one are merged in pairs, then runs of two, and so on.

use core::cmp::Ordering;

use crate::arena::Link;
use crate::list::LinkedList;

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
        let mut run_len = 1;
        while run_len < self.len {
            let mut previous = None;
            let mut unmerged = self.len;
            while unmerged > run_len {
                let right_len = run_len.min(unmerged - run_len);
                previous = self.merge(previous, run_len, right_len, &mut compare);
                unmerged -= run_len + right_len;
            }
            run_len = run_len.saturating_mul(2);
        }
    }

    /// Merges the two sorted runs that follow `previous`, and returns the last node of the result.
    ///
    /// The left run stays where it is, and each node of the right run that belongs earlier is moved
    /// into it. The list is whole at every comparison.
    fn merge(
        &mut self,
        mut previous: Option<Link>,
        mut left_len: usize,
        mut right_len: usize,
        compare: &mut impl FnMut(&T, &T) -> Ordering,
    ) -> Option<Link> {
        let last_of_left = self.advance(previous, left_len);
        while left_len > 0 && right_len > 0 {
            let left = self.value_after(previous);
            let right = self.value_after(last_of_left);
            if compare(right, left).is_lt() {
                let moved = self.unlink_after(last_of_left).expect("the run is not used up");
                self.link_after(previous, moved);
                right_len -= 1;
            } else {
                left_len -= 1;
            }
            previous = self.next_of(previous);
        }
        self.advance(last_of_left, right_len)
    }

    /// The element after `previous`, which must exist.
    fn value_after(&self, previous: Option<Link>) -> &T {
        let link = self.next_of(previous).expect("the run is not used up");
        self.nodes[link].value.as_ref().expect("a node in the list has an element")
    }
}
