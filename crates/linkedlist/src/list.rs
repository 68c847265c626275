//! The list and its operations.

use crate::arena::{Arena, Link};
use crate::{CursorMut, Iter, IterMut};

/// A singly linked list with O(1) access to both ends.
///
/// It holds at most `u32::MAX` elements, and panics on an insertion beyond that.
pub struct LinkedList<T> {
    arena: Arena<T>,
    head: Link,
    tail: Link,
    len: usize,
}

impl<T> LinkedList<T> {
    /// An empty list. O(1), with no allocation.
    pub const fn new() -> Self {
        Self { arena: Arena::new(), head: Link::END, tail: Link::END, len: 0 }
    }

    /// An empty list that can reach `capacity` elements without allocating again. O(1).
    pub fn with_capacity(capacity: usize) -> Self {
        Self { arena: Arena::with_capacity(capacity), ..Self::new() }
    }

    /// How many elements fit before the list allocates again. O(1).
    pub fn capacity(&self) -> usize {
        self.arena.capacity()
    }

    /// The number of elements. O(1).
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements. O(1).
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The first element. O(1).
    pub fn front(&self) -> Option<&T> {
        self.value(self.head)
    }

    /// The first element, to change. O(1).
    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.value_mut(self.head)
    }

    /// The last element. O(1).
    pub fn back(&self) -> Option<&T> {
        self.value(self.tail)
    }

    /// The last element, to change. O(1).
    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.value_mut(self.tail)
    }

    /// The element at `index`, counted from the front. O(`index`).
    pub fn get(&self, index: usize) -> Option<&T> {
        self.iter().nth(index)
    }

    /// The element at `index`, to change. O(`index`).
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.value_mut(self.link_after(self.link_before(index)?))
    }

    /// Whether some element equals `value`. O(n).
    pub fn contains(&self, value: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|element| element == value)
    }

    /// Adds an element before all others. O(1).
    #[inline]
    pub fn push_front(&mut self, value: T) {
        self.attach_after(Link::END, value);
    }

    /// Adds an element after all others. O(1).
    #[inline]
    pub fn push_back(&mut self, value: T) {
        let link = self.arena.allocate(value, Link::END);
        self.set_link_after(self.tail, link);
        self.tail = link;
        self.len += 1;
    }

    /// Removes and returns the first element. O(1).
    #[inline]
    pub fn pop_front(&mut self) -> Option<T> {
        self.detach_after(Link::END)
    }

    /// Adds an element so that it ends up at `index`. O(`index`).
    ///
    /// # Panics
    ///
    /// If `index` is greater than the length.
    pub fn insert(&mut self, index: usize, value: T) {
        let Some(previous) = self.link_before(index) else {
            panic!("cannot insert at {index} in a list of length {}", self.len);
        };
        self.attach_after(previous, value);
    }

    /// Removes and returns the element at `index`, if there is one. O(`index`).
    pub fn remove(&mut self, index: usize) -> Option<T> {
        self.detach_after(self.link_before(index)?)
    }

    /// Keeps only the elements that `keep` accepts, asking about each once, in order. O(n).
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        let mut cursor = self.cursor_front_mut();
        while let Some(element) = cursor.current() {
            if keep(element) {
                cursor.move_next();
            } else {
                cursor.remove_current();
            }
        }
    }

    /// Drops every element after the first `len`. O(n).
    pub fn truncate(&mut self, len: usize) {
        if let Some(last_kept) = self.link_before(len) {
            while self.detach_after(last_kept).is_some() {}
        }
    }

    /// Drops every element and keeps the memory. O(1) if `T` has no destructor; otherwise linear
    /// in the greatest length since the last clear.
    #[inline]
    pub fn clear(&mut self) {
        (self.head, self.tail, self.len) = (Link::END, Link::END, 0);
        self.arena.clear();
    }

    /// Reverses the order by turning each link around. O(n) time, O(1) space; no element moves.
    pub fn reverse(&mut self) {
        let mut previous = Link::END;
        let mut current = self.head;
        while let Some(node) = self.arena.node_mut(current) {
            let next = core::mem::replace(&mut node.next, previous);
            (previous, current) = (current, next);
        }
        core::mem::swap(&mut self.head, &mut self.tail);
    }

    /// The elements from front to back. O(1) to make, and for each step.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter::new(&self.arena, self.head, self.len)
    }

    /// The elements from front to back, to change. O(n) to make, O(1) a step, no allocation.
    ///
    /// Safe code cannot lend out scattered slots of one vector all at once, so this first puts
    /// the nodes in list order and then walks them as a slice.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        let nodes = self.arena.straighten(self.head, self.len);
        if let Some(last) = self.len.checked_sub(1) {
            (self.head, self.tail) = (Link::to(0), Link::to(last));
        }
        IterMut::new(nodes)
    }

    /// A cursor on the first element, for editing while walking. O(1).
    pub fn cursor_front_mut(&mut self) -> CursorMut<'_, T> {
        CursorMut::new(self)
    }
}

/// Relinking. A place in the list is named by the node *before* it, since that node holds the link
/// to change; `Link::END` stands for "before the first node".
impl<T> LinkedList<T> {
    pub(crate) fn value(&self, link: Link) -> Option<&T> {
        self.arena.node(link)?.value.as_ref()
    }

    pub(crate) fn value_mut(&mut self, link: Link) -> Option<&mut T> {
        self.arena.node_mut(link)?.value.as_mut()
    }

    #[inline]
    pub(crate) fn link_after(&self, previous: Link) -> Link {
        self.arena.node(previous).map_or(self.head, |node| node.next)
    }

    #[inline]
    pub(crate) fn attach_after(&mut self, previous: Link, value: T) -> Link {
        let link = self.arena.allocate(value, self.link_after(previous));
        self.set_link_after(previous, link);
        if previous == self.tail {
            self.tail = link;
        }
        self.len += 1;
        link
    }

    /// Adds `values` at the back: one by one while there are vacant slots, and then as one chain,
    /// which spares relinking the tail for each.
    #[inline]
    pub(crate) fn attach_all(&mut self, mut values: impl Iterator<Item = T>) {
        while self.arena.has_vacancy() {
            let Some(value) = values.next() else { return };
            self.push_back(value);
        }
        let slots = self.arena.allocate_chain(values);
        if !slots.is_empty() {
            let (first, last) = (Link::to(slots.start), Link::to(slots.end - 1));
            self.set_link_after(self.tail, first);
            self.tail = last;
            self.len += slots.len();
        }
    }

    #[inline]
    pub(crate) fn detach_after(&mut self, previous: Link) -> Option<T> {
        let (value, next) = self.arena.release(self.link_after(previous))?;
        self.set_link_after(previous, next);
        if next == Link::END {
            self.tail = previous;
        }
        self.len -= 1;
        Some(value)
    }

    #[inline]
    fn set_link_after(&mut self, previous: Link, link: Link) {
        match self.arena.node_mut(previous) {
            Some(node) => node.next = link,
            None => self.head = link,
        }
    }

    fn link_before(&self, index: usize) -> Option<Link> {
        (index <= self.len).then(|| (0..index).fold(Link::END, |link, _| self.link_after(link)))
    }
}
