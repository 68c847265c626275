//! Walking a list from front to back, one link at a time.

use core::fmt;
use core::iter::FusedIterator;

use crate::arena::{Arena, Link};

/// Borrows each element; made by [`LinkedList::iter`](crate::LinkedList::iter).
pub struct Iter<'a, T> {
    /// The nodes that the links lead to.
    nodes: &'a Arena<T>,
    /// The node whose element comes next.
    current: Option<Link>,
    /// How many elements are still to come.
    remaining: usize,
}

impl<'a, T> Iter<'a, T> {
    /// A walk over `count` elements, from the node `first` on.
    #[inline]
    pub(crate) fn new(nodes: &'a Arena<T>, first: Option<Link>, count: usize) -> Self {
        Self { nodes, current: first, remaining: count }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        // The last link would end the walk too, but the processor cannot see that coming until it
        // has loaded every link before it. A count tells it at once.
        if self.remaining == 0 {
            return None;
        }
        self.remaining -= 1;
        let node = &self.nodes[self.current?];
        self.current = node.next;
        node.value.as_ref()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}
impl<T> FusedIterator for Iter<'_, T> {}

// Deriving would demand `T: Clone`, which copying a reference does not need.
impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T: fmt::Debug> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.clone()).finish()
    }
}
