//! The list: its size, its ends and its elements.

use crate::ring::{Link, Ring};
use crate::{CursorMut, Iter, IterMut};

/// A singly linked list with O(1) access to both ends.
///
/// It holds at most `u32::MAX` elements, and panics on an insertion beyond that.
pub struct LinkedList<T> {
    pub(crate) ring: Ring<T>,
}

impl<T> LinkedList<T> {
    /// An empty list. O(1), with no allocation.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert!(LinkedList::<u8>::new().is_empty());
    /// ```
    pub const fn new() -> Self {
        Self { ring: Ring::new() }
    }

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
        self.ring.capacity()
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
        self.ring.reserve(additional);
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
        self.ring.shrink_to_fit();
    }

    /// The number of elements. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([7, 8]).len(), 2);
    /// ```
    pub fn len(&self) -> usize {
        self.ring.len()
    }

    /// Whether there are no elements. O(1).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The first element. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([7, 8]).front(), Some(&7));
    /// ```
    pub fn front(&self) -> Option<&T> {
        self.get(0)
    }

    /// The first element, to change. O(1).
    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.get_mut(0)
    }

    /// The last element. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([7, 8]).back(), Some(&8));
    /// ```
    pub fn back(&self) -> Option<&T> {
        self.ring.value(self.ring.back())
    }

    /// The last element, to change. O(1).
    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.ring.value_mut(self.ring.back())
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
        self.ring.value_mut(self.ring.next(self.link_before(index)?))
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

    /// Adds an element before all others. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([2]);
    /// list.push_front(1);
    /// assert_eq!(list, [1, 2]);
    /// ```
    pub fn push_front(&mut self, value: T) {
        self.ring.insert_after(self.ring.sentinel(), value);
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
        self.ring.push_back(value);
    }

    /// Removes and returns the first element. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([1, 2]).pop_front(), Some(1));
    /// ```
    #[inline]
    pub fn pop_front(&mut self) -> Option<T> {
        self.ring.pop_front()
    }

    /// Removes and returns the last element. O(n), since no link leads back to the one before it.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([1, 2]).pop_back(), Some(2));
    /// ```
    pub fn pop_back(&mut self) -> Option<T> {
        self.remove(self.len().checked_sub(1)?)
    }

    /// The elements from front to back. O(1) to make, and for each step.
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// assert_eq!(LinkedList::from([1, 2, 3]).iter().sum::<u8>(), 6);
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        Iter::new(&self.ring)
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
        IterMut::new(self.ring.straighten())
    }

    /// A cursor on the first element, for editing while walking. O(1). [`CursorMut`] has an example.
    pub fn cursor_front_mut(&mut self) -> CursorMut<'_, T> {
        CursorMut::new(&mut self.ring)
    }

    /// The node before the element at `index`, or before the end.
    pub(crate) fn link_before(&self, index: usize) -> Option<Link> {
        (index <= self.len()).then(|| self.ring.advance(self.ring.sentinel(), index))
    }
}
