//! Editing a list while walking along it.

use core::fmt;

use crate::Iter;
use crate::ring::{Link, Ring};

/// A place in a list: on an element, or at the end, just past the last one.
///
/// ```
/// use linkedlist::LinkedList;
///
/// let mut sorted = LinkedList::from([10, 20, 40]);
/// let mut cursor = sorted.cursor_front_mut();
/// while cursor.current().is_some_and(|element| *element < 30) {
///     cursor.move_next();
/// }
/// cursor.insert_before(30);
/// assert_eq!(sorted, [10, 20, 30, 40]);
/// ```
pub struct CursorMut<'a, T> {
    ring: &'a mut Ring<T>,
    /// Removing the current node means relinking this one.
    previous: Link,
    index: usize,
}

impl<'a, T> CursorMut<'a, T> {
    pub(crate) fn new(ring: &'a mut Ring<T>) -> Self {
        Self { previous: ring.sentinel(), ring, index: 0 }
    }

    /// How many elements lie before the cursor. O(1).
    pub fn index(&self) -> usize {
        self.index
    }

    /// The element under the cursor, or `None` at the end. O(1).
    pub fn current(&mut self) -> Option<&mut T> {
        self.ring.value_mut(self.ring.next(self.previous))
    }

    /// The element after the one under the cursor. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2]);
    /// assert_eq!(list.cursor_front_mut().peek_next(), Some(&mut 2));
    /// ```
    pub fn peek_next(&mut self) -> Option<&mut T> {
        self.current()?;
        self.ring.value_mut(self.ring.advance(self.previous, 2))
    }

    /// Steps towards the back; at the end it stays put. O(1).
    pub fn move_next(&mut self) {
        if !self.is_at_end() {
            self.previous = self.ring.next(self.previous);
            self.index += 1;
        }
    }

    /// Adds an element just before the cursor, which stays on its element or at the end. O(1).
    pub fn insert_before(&mut self, value: T) {
        self.previous = self.ring.insert_after(self.previous, value);
        self.index += 1;
    }

    /// Adds an element just after the cursor, which stays on its element. Nothing can follow the
    /// end, so there the element becomes the last. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 3]);
    /// list.cursor_front_mut().insert_after(2);
    /// assert_eq!(list, [1, 2, 3]);
    /// ```
    pub fn insert_after(&mut self, value: T) {
        if self.is_at_end() {
            self.insert_before(value);
        } else {
            self.ring.insert_after(self.ring.next(self.previous), value);
        }
    }

    /// Removes and returns the element under the cursor, which moves on to the next. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2]);
    /// let mut cursor = list.cursor_front_mut();
    /// assert_eq!(cursor.remove_current(), Some(1));
    /// assert_eq!(cursor.current(), Some(&mut 2));
    /// ```
    pub fn remove_current(&mut self) -> Option<T> {
        self.ring.remove_after(self.previous)
    }

    fn is_at_end(&self) -> bool {
        self.index == self.ring.len()
    }
}

impl<T: fmt::Debug> fmt::Debug for CursorMut<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("CursorMut").field(&Iter::new(self.ring)).field(&self.index).finish()
    }
}
