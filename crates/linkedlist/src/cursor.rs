//! Editing a list while walking along it.

use core::fmt;

use crate::arena::Link;
use crate::list::LinkedList;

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
    /// The list that is being edited.
    list: &'a mut LinkedList<T>,
    /// The node before the cursor, or `None` at the front. Removing a node changes this one's link.
    previous: Option<Link>,
    /// How many elements lie before the cursor.
    index: usize,
}

impl<T> LinkedList<T> {
    /// A cursor on the first element, for editing while walking. O(1). [`CursorMut`] has an example.
    pub fn cursor_front_mut(&mut self) -> CursorMut<'_, T> {
        CursorMut { list: self, previous: None, index: 0 }
    }
}

impl<T> CursorMut<'_, T> {
    /// How many elements lie before the cursor. O(1).
    pub fn index(&self) -> usize {
        self.index
    }

    /// The element under the cursor, or `None` at the end. O(1).
    pub fn current(&mut self) -> Option<&mut T> {
        let current = self.current_link()?;
        self.list.nodes[current].value.as_mut()
    }

    /// The element after the one under the cursor. O(1).
    ///
    /// ```
    /// # use linkedlist::LinkedList;
    /// let mut list = LinkedList::from([1, 2]);
    /// assert_eq!(list.cursor_front_mut().peek_next(), Some(&mut 2));
    /// ```
    pub fn peek_next(&mut self) -> Option<&mut T> {
        let current = self.current_link()?;
        let next = self.list.nodes[current].next?;
        self.list.nodes[next].value.as_mut()
    }

    /// Steps towards the back; at the end it stays put. O(1).
    pub fn move_next(&mut self) {
        if let Some(current) = self.current_link() {
            self.previous = Some(current);
            self.index += 1;
        }
    }

    /// Adds an element just before the cursor, which stays on its element or at the end. O(1).
    pub fn insert_before(&mut self, value: T) {
        let inserted = self.list.insert_after(self.previous, value);
        self.previous = Some(inserted);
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
        if let Some(current) = self.current_link() {
            self.list.insert_after(Some(current), value);
        } else {
            self.insert_before(value);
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
        self.list.remove_after(self.previous)
    }

    /// The node under the cursor, or `None` at the end.
    fn current_link(&self) -> Option<Link> {
        self.list.next_of(self.previous)
    }
}

impl<T: fmt::Debug> fmt::Debug for CursorMut<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("CursorMut").field(&self.list).field(&self.index).finish()
    }
}
