//! The methods that depend on where the nodes lie in memory, and not only on how they are linked.

use core::fmt;
use core::iter::FusedIterator;
use core::slice;

use crate::arena::{Chain, Node};
use crate::list::LinkedList;

/// Borrows each element mutably; made by [`LinkedList::iter_mut`].
pub struct IterMut<'a, T> {
    /// The nodes still to come, which have been put in list order.
    nodes: slice::IterMut<'a, Node<T>>,
}

impl<T> LinkedList<T> {
    /// An empty list that can reach `capacity` elements without allocating again. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert!(LinkedList::<u8>::with_capacity(10).capacity() >= 10);
    /// ```
    pub fn with_capacity(capacity: usize) -> Self {
        let mut list = Self::new();
        list.reserve(capacity);
        list
    }

    /// How many elements fit before the list allocates again. O(1).
    pub fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    /// Makes room for `additional` more elements. O(n) if that allocates, and otherwise O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1]);
    /// list.reserve(10);
    /// assert!(list.capacity() >= 11);
    /// ```
    pub fn reserve(&mut self, additional: usize) {
        self.nodes.reserve_total(self.len.saturating_add(additional));
    }

    /// Gives back the memory that the elements do not need. O(n).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([0; 100]);
    /// list.truncate(2);
    /// list.shrink_to_fit();
    /// assert!(list.capacity() < 100);
    /// ```
    pub fn shrink_to_fit(&mut self) {
        self.compact();
        self.nodes.shrink_to_fit();
    }

    /// The elements from front to back, to change. O(n) to make, O(1) a step, no allocation.
    ///
    /// Safe code cannot lend out scattered slots of one vector all at once, so this first puts
    /// the nodes in list order and then walks them as a slice.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2]);
    /// list.iter_mut().for_each(|element| *element *= 10);
    /// assert_eq!(list, [10, 20]);
    /// ```
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.compact();
        IterMut { nodes: self.nodes.nodes_mut().iter_mut() }
    }

    /// Puts the nodes in list order in the arena, and drops the free ones.
    fn compact(&mut self) {
        if let Some(chain) = self.nodes.compact(self.head) {
            self.head = Some(chain.first);
            self.tail = Some(chain.last);
        }
    }

    /// Joins a chain of new nodes to the back.
    #[inline]
    fn append_chain(&mut self, chain: &Chain) {
        self.set_next_of(self.tail, Some(chain.first));
        self.tail = Some(chain.last);
        self.len += chain.len;
    }
}

/// Adds the elements at the back. Linear in their number.
impl<T> Extend<T> for LinkedList<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, elements: I) {
        let mut elements = elements.into_iter();
        // Free nodes are scattered, so they are used up one at a time. New ones come in bulk.
        while self.nodes.has_free_node() {
            let Some(element) = elements.next() else { return };
            self.push_back(element);
        }
        if let Some(chain) = self.nodes.allocate_chain(elements) {
            self.append_chain(&chain);
        }
    }
}

impl<'a, T> Iterator for IterMut<'a, T> {
    type Item = &'a mut T;

    fn next(&mut self) -> Option<&'a mut T> {
        self.nodes.next()?.value.as_mut()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.nodes.size_hint()
    }
}

impl<T> ExactSizeIterator for IterMut<'_, T> {}
impl<T> FusedIterator for IterMut<'_, T> {}

impl<T: fmt::Debug> fmt::Debug for IterMut<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let elements = self.nodes.as_slice().iter().filter_map(|node| node.value.as_ref());
        formatter.debug_list().entries(elements).finish()
    }
}
