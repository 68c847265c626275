//! The list itself: a head, a tail and a length.
//!
//! ```text
//!  head                    tail
//!   ▼                       ▼
//!  [a|•]──────►[b|•]──────►[c|╱]      len = 3
//! ```
//!
//! Each node holds an element and a link to the next node. Only the links are unusual: they are
//! places in an [`Arena`], and not addresses. Read `self.nodes[link].next` as `link->next`.

use crate::arena::{Arena, Link};
use crate::iter::Iter;

/// A singly linked list with O(1) access to both ends.
///
/// It holds at most `u32::MAX` elements, and panics on an insertion beyond that.
pub struct LinkedList<T> {
    /// The first node, or `None` if the list is empty.
    pub(crate) head: Option<Link>,
    /// The last node, or `None` if the list is empty. It spares `push_back` a walk.
    pub(crate) tail: Option<Link>,
    /// The number of elements.
    pub(crate) len: usize,
    /// The nodes, and the free list of those that wait to be used again.
    pub(crate) nodes: Arena<T>,
}

impl<T> LinkedList<T> {
    /// An empty list. O(1), with no allocation.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert!(LinkedList::<u8>::new().is_empty());
    /// ```
    pub const fn new() -> Self {
        Self { head: None, tail: None, len: 0, nodes: Arena::new() }
    }

    /// Adds an element before all others. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([2]);
    /// list.push_front(1);
    /// assert_eq!(list, [1, 2]);
    /// ```
    pub fn push_front(&mut self, value: T) {
        let link = self.nodes.allocate(value, self.head);
        self.head = Some(link);
        if self.tail.is_none() {
            self.tail = Some(link);
        }
        self.len += 1;
    }

    /// Adds an element after all others. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1]);
    /// list.push_back(2);
    /// assert_eq!(list, [1, 2]);
    /// ```
    #[inline]
    pub fn push_back(&mut self, value: T) {
        let link = self.nodes.allocate(value, None);
        match self.tail {
            Some(tail) => self.nodes[tail].next = Some(link),
            None => self.head = Some(link),
        }
        self.tail = Some(link);
        self.len += 1;
    }

    /// Removes and returns the first element. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([1, 2]).pop_front(), Some(1));
    /// ```
    #[inline]
    pub fn pop_front(&mut self) -> Option<T> {
        let head = self.head?;
        self.head = self.nodes[head].next;
        if self.head.is_none() {
            self.tail = None;
        }
        self.len -= 1;
        self.nodes.release(head)
    }

    /// Removes and returns the last element. O(n), since no link leads back to the one before it.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([1, 2]).pop_back(), Some(2));
    /// ```
    pub fn pop_back(&mut self) -> Option<T> {
        let last_index = self.len.checked_sub(1)?;
        self.remove(last_index)
    }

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
        assert!(index <= self.len, "cannot insert at {index} in a list of length {}", self.len);
        let previous = self.advance(None, index);
        self.insert_after(previous, value);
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
        if index >= self.len {
            return None;
        }
        let previous = self.advance(None, index);
        self.remove_after(previous)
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
        let mut previous = None;
        let mut current = self.head;
        while let Some(link) = current {
            let next = self.nodes[link].next;
            self.nodes[link].next = previous;
            previous = current;
            current = next;
        }
        self.tail = self.head;
        self.head = previous;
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
        self.head = None;
        self.tail = None;
        self.len = 0;
        self.nodes.clear();
    }

    /// The number of elements. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([7, 8]).len(), 2);
    /// ```
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements. O(1).
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The elements from front to back. O(1) to make, and for each step.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([1, 2, 3]).iter().sum::<u8>(), 6);
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        Iter::new(&self.nodes, self.head, self.len)
    }

    /// The first element. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([7, 8]).front(), Some(&7));
    /// ```
    pub fn front(&self) -> Option<&T> {
        self.nodes[self.head?].value.as_ref()
    }

    /// The first element, to change. O(1).
    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.nodes[self.head?].value.as_mut()
    }

    /// The last element. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([7, 8]).back(), Some(&8));
    /// ```
    pub fn back(&self) -> Option<&T> {
        self.nodes[self.tail?].value.as_ref()
    }

    /// The last element, to change. O(1).
    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.nodes[self.tail?].value.as_mut()
    }

    /// The element at `index`, counted from the front. O(`index`).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let list = LinkedList::from([7, 8]);
    /// assert_eq!((list.get(1), list.get(2)), (Some(&8), None));
    /// ```
    pub fn get(&self, index: usize) -> Option<&T> {
        self.iter().nth(index)
    }

    /// The element at `index`, to change. O(`index`).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([7, 8]);
    /// *list.get_mut(1).unwrap() += 1;
    /// assert_eq!(list, [7, 9]);
    /// ```
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if index >= self.len {
            return None;
        }
        let link = self.advance(self.head, index)?;
        self.nodes[link].value.as_mut()
    }

    /// Whether some element equals `value`. O(n).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert!(LinkedList::from([7, 8]).contains(&8));
    /// ```
    pub fn contains(&self, value: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|element| element == value)
    }
}

/// Working in the middle of the list.
///
/// To add or remove a node is to change the link that leads to it, and that link belongs to the node
/// before. So these methods name a place by its `previous` node. The first node has none: there
/// `previous` is `None`, and the link to change is `head`.
impl<T> LinkedList<T> {
    /// Adds an element after `previous`, and returns its node.
    pub(crate) fn insert_after(&mut self, previous: Option<Link>, value: T) -> Link {
        let link = self.nodes.allocate(value, None);
        self.link_after(previous, link);
        link
    }

    /// Removes and returns the element after `previous`, if there is one.
    pub(crate) fn remove_after(&mut self, previous: Option<Link>) -> Option<T> {
        let link = self.unlink_after(previous)?;
        self.nodes.release(link)
    }

    /// Puts a node that is not in the list after `previous`.
    pub(crate) fn link_after(&mut self, previous: Option<Link>, link: Link) {
        self.nodes[link].next = self.next_of(previous);
        self.set_next_of(previous, Some(link));
        if self.tail == previous {
            self.tail = Some(link);
        }
        self.len += 1;
    }

    /// Takes the node after `previous` out of the list, if there is one, and returns it.
    pub(crate) fn unlink_after(&mut self, previous: Option<Link>) -> Option<Link> {
        let link = self.next_of(previous)?;
        self.set_next_of(previous, self.nodes[link].next);
        if self.tail == Some(link) {
            self.tail = previous;
        }
        self.len -= 1;
        Some(link)
    }

    /// The node after `previous`.
    pub(crate) fn next_of(&self, previous: Option<Link>) -> Option<Link> {
        match previous {
            Some(link) => self.nodes[link].next,
            None => self.head,
        }
    }

    /// Makes `next` the node after `previous`.
    pub(crate) fn set_next_of(&mut self, previous: Option<Link>, next: Option<Link>) {
        match previous {
            Some(link) => self.nodes[link].next = next,
            None => self.head = next,
        }
    }

    /// The node that is `steps` links after `previous`. The list must be that long.
    pub(crate) fn advance(&self, mut previous: Option<Link>, steps: usize) -> Option<Link> {
        for _ in 0..steps {
            previous = self.next_of(previous);
        }
        previous
    }
}
