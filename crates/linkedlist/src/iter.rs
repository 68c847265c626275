//! Iterators over a list, all from front to back.

use core::fmt;
use core::iter::FusedIterator;
use core::slice;

use crate::LinkedList;
use crate::ring::{Link, Node, Ring};

/// Borrows each element; made by [`LinkedList::iter`].
pub struct Iter<'a, T> {
    ring: &'a Ring<T>,
    next: Link,
    /// The nodes that follow the last one in memory, and the link that leads to the first of them.
    ahead: (slice::Iter<'a, Node<T>>, Link),
    remaining: usize,
}

/// Borrows each element mutably; made by [`LinkedList::iter_mut`].
pub struct IterMut<'a, T>(slice::IterMut<'a, Node<T>>);

/// Takes each element out of a list it owns.
#[derive(Clone, Debug)]
pub struct IntoIter<T>(LinkedList<T>);

impl<'a, T> Iter<'a, T> {
    #[inline]
    pub(crate) fn new(ring: &'a Ring<T>) -> Self {
        Self::after(ring, ring.sentinel(), ring.len())
    }

    /// The `count` elements after `previous`.
    #[inline]
    pub(crate) fn after(ring: &'a Ring<T>, previous: Link, count: usize) -> Self {
        let next = ring.next(previous);
        Self { ring, next, ahead: (ring.nodes_from(next), next), remaining: count }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        // A count tells the processor where a walk ends without waiting for the links to load.
        self.remaining = self.remaining.checked_sub(1)?;
        // Most links lead to the next slot. Checking that, rather than turning each link into an
        // address, lets the processor run ahead of the loads.
        if self.next != self.ahead.1 {
            self.ahead = (self.ring.nodes_from(self.next), self.next);
        }
        let node = self.ahead.0.next()?;
        (self.next, self.ahead.1) = (node.next, self.ahead.1.following());
        node.value.as_ref()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

// Deriving would demand `T: Clone`, which copying a reference does not need.
impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { ahead: self.ahead.clone(), ..*self }
    }
}

impl<T: fmt::Debug> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.clone()).finish()
    }
}

impl<'a, T> IterMut<'a, T> {
    pub(crate) fn new(nodes_in_order: &'a mut [Node<T>]) -> Self {
        Self(nodes_in_order.iter_mut())
    }
}

impl<'a, T> Iterator for IterMut<'a, T> {
    type Item = &'a mut T;

    fn next(&mut self) -> Option<&'a mut T> {
        self.0.next()?.value.as_mut()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T: fmt::Debug> fmt::Debug for IterMut<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let elements = self.0.as_slice().iter().filter_map(|node| node.value.as_ref());
        formatter.debug_list().entries(elements).finish()
    }
}

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}
impl<T> ExactSizeIterator for IterMut<'_, T> {}
impl<T> ExactSizeIterator for IntoIter<T> {}
impl<T> FusedIterator for Iter<'_, T> {}
impl<T> FusedIterator for IterMut<'_, T> {}
impl<T> FusedIterator for IntoIter<T> {}

impl<T> IntoIterator for LinkedList<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self)
    }
}

impl<'a, T> IntoIterator for &'a LinkedList<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut LinkedList<T> {
    type Item = &'a mut T;
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}
