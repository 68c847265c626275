//! Editing a list while walking along it.

use crate::LinkedList;
use crate::arena::Link;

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
/// assert_eq!(sorted, LinkedList::from([10, 20, 30, 40]));
/// ```
#[derive(Debug)]
pub struct CursorMut<'a, T> {
    list: &'a mut LinkedList<T>,
    /// Removing the current node means relinking this one.
    previous: Link,
    index: usize,
}

impl<'a, T> CursorMut<'a, T> {
    pub(crate) fn new(list: &'a mut LinkedList<T>) -> Self {
        Self { list, previous: Link::END, index: 0 }
    }

    /// How many elements lie before the cursor. O(1).
    pub fn index(&self) -> usize {
        self.index
    }

    /// The element under the cursor, or `None` at the end. O(1).
    pub fn current(&mut self) -> Option<&mut T> {
        self.list.value_mut(self.list.link_after(self.previous))
    }

    /// Steps towards the back; at the end it stays put. O(1).
    pub fn move_next(&mut self) {
        if self.index < self.list.len() {
            self.previous = self.list.link_after(self.previous);
            self.index += 1;
        }
    }

    /// Adds an element just before the cursor, which stays on its element or at the end. O(1).
    pub fn insert_before(&mut self, value: T) {
        self.previous = self.list.attach_after(self.previous, value);
        self.index += 1;
    }

    /// Removes and returns the element under the cursor, which moves on to the next. O(1).
    pub fn remove_current(&mut self) -> Option<T> {
        self.list.detach_after(self.previous)
    }
}
