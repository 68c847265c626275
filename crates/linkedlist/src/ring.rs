//! The nodes and their links.
//!
//! Every node lives in one vector, and the links join them all in a ring: the sentinel, which holds
//! no value, then the elements, then the spare nodes that removals have left.
//!
//! ```text
//! ┌─► sentinel ─► front ─► … ─► back ─► spare ─► … ─► spare ─┐
//! └──────────────────────────────────────────────────────────┘
//! ```
//!
//! So a queue changes no link at all: a push fills the node after the back, and a pop makes the front
//! node the sentinel. A place in the list is named by the node *before* it, since that node holds the
//! link to change.

use alloc::vec::Vec;
use core::{mem, slice};

/// The place of a node in the vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(u32);

impl Link {
    const FIRST: Self = Self(0);

    #[inline]
    fn to(slot: usize) -> Self {
        Self(slot.try_into().expect("a LinkedList holds at most u32::MAX elements"))
    }

    /// The link to the next slot of the vector.
    #[inline]
    pub(crate) fn following(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    #[inline]
    fn slot(self) -> usize {
        self.0 as usize
    }
}

pub(crate) struct Node<T> {
    pub(crate) value: Option<T>,
    pub(crate) next: Link,
}

pub(crate) struct Ring<T> {
    /// Even the sentinel is missing until the first insertion, so that a new list allocates nothing.
    nodes: Vec<Node<T>>,
    sentinel: Link,
    /// The last element, or the sentinel if there is none.
    back: Link,
    len: usize,
}

impl<T> Ring<T> {
    pub(crate) const fn new() -> Self {
        Self { nodes: Vec::new(), sentinel: Link::FIRST, back: Link::FIRST, len: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn sentinel(&self) -> Link {
        self.sentinel
    }

    pub(crate) fn back(&self) -> Link {
        self.back
    }

    #[inline]
    fn node(&self, link: Link) -> Option<&Node<T>> {
        self.nodes.get(link.slot())
    }

    #[inline]
    pub(crate) fn next(&self, link: Link) -> Link {
        self.node(link).map_or(link, |node| node.next)
    }

    /// The nodes from `link` on, in the order of the vector.
    #[inline]
    pub(crate) fn nodes_from(&self, link: Link) -> slice::Iter<'_, Node<T>> {
        // Indexing can panic, which also keeps the compiler from doing it before it is needed.
        self.nodes[link.slot()..].iter()
    }

    /// The node that is `steps` links after `link`.
    pub(crate) fn advance(&self, link: Link, steps: usize) -> Link {
        (0..steps).fold(link, |link, _| self.next(link))
    }

    pub(crate) fn value(&self, link: Link) -> Option<&T> {
        self.node(link)?.value.as_ref()
    }

    pub(crate) fn value_mut(&mut self, link: Link) -> Option<&mut T> {
        self.nodes.get_mut(link.slot())?.value.as_mut()
    }

    #[inline]
    pub(crate) fn push_back(&mut self, value: T) {
        let spare = self.next(self.back);
        if spare == self.sentinel {
            self.grow([value]);
        } else {
            self.nodes[spare.slot()].value = Some(value);
            self.back = spare;
            self.len += 1;
        }
    }

    #[inline]
    pub(crate) fn pop_front(&mut self) -> Option<T> {
        let front = self.node(self.sentinel)?.next;
        let value = self.nodes[front.slot()].value.take()?;
        self.sentinel = front;
        self.len -= 1;
        Some(value)
    }

    /// Adds `values` at the back, in the spare nodes first.
    #[inline]
    pub(crate) fn extend(&mut self, mut values: impl Iterator<Item = T>) {
        while self.next(self.back) != self.sentinel {
            let Some(value) = values.next() else { return };
            self.push_back(value);
        }
        self.grow(values);
    }

    /// Adds an element after `previous`, and returns its node.
    pub(crate) fn insert_after(&mut self, previous: Link, value: T) -> Link {
        let old_back = self.back;
        self.push_back(value);
        if previous == old_back { self.back } else { self.move_next_of(old_back, previous) }
    }

    /// Removes the element after `previous`, whose node becomes the first spare.
    pub(crate) fn remove_after(&mut self, previous: Link) -> Option<T> {
        let removed = self.next(previous);
        let value = self.nodes.get_mut(removed.slot())?.value.take()?;
        if removed == self.back {
            self.back = previous;
        } else {
            self.move_next_of(previous, self.back);
        }
        self.len -= 1;
        Some(value)
    }

    /// Unlinks the node after `source`, links it in after `target`, and returns it.
    pub(crate) fn move_next_of(&mut self, source: Link, target: Link) -> Link {
        let moved = self.next(source);
        self.nodes[source.slot()].next = self.next(moved);
        self.nodes[moved.slot()].next = mem::replace(&mut self.nodes[target.slot()].next, moved);
        if moved == self.back {
            self.back = source;
        }
        moved
    }

    /// Turns each link between the elements around.
    pub(crate) fn reverse(&mut self) {
        if self.len == 0 {
            return;
        }
        let front = self.next(self.sentinel);
        let (mut previous, mut current) = (self.next(self.back), front);
        for _ in 0..self.len {
            let next = mem::replace(&mut self.nodes[current.slot()].next, previous);
            (previous, current) = (current, next);
        }
        self.nodes[self.sentinel.slot()].next = mem::replace(&mut self.back, front);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.sentinel, self.back, self.len) = (Link::FIRST, Link::FIRST, 0);
        self.nodes.clear();
    }

    pub(crate) fn capacity(&self) -> usize {
        self.nodes.capacity().saturating_sub(1)
    }

    pub(crate) fn reserve(&mut self, additional: usize) {
        if additional > 0 {
            let needed = additional.saturating_add(self.len + 1);
            self.nodes.reserve(needed.saturating_sub(self.nodes.len()));
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.straighten();
        self.nodes.shrink_to_fit();
    }

    /// Puts the nodes in list order in the vector, drops the spares, and returns the elements.
    ///
    /// This is MacLaren's rearrangement. A slot that has received its final node no longer needs
    /// its link, so the link records where the evicted node went. Each such forwarding address is
    /// followed once, which keeps the whole at O(n) with no extra space.
    pub(crate) fn straighten(&mut self) -> &mut [Node<T>] {
        if self.len == 0 {
            self.clear();
            return &mut [];
        }
        let mut wanted = self.sentinel;
        for slot in 0..=self.len {
            while wanted.slot() < slot {
                wanted = self.next(wanted);
            }
            self.nodes.swap(slot, wanted.slot());
            wanted = mem::replace(&mut self.nodes[slot].next, wanted);
        }
        self.nodes.truncate(self.len + 1);
        for (node, next) in self.nodes.iter_mut().zip((1..=self.len).chain([0])) {
            node.next = Link::to(next);
        }
        (self.sentinel, self.back) = (Link::FIRST, Link::to(self.len));
        &mut self.nodes[1..]
    }

    /// Adds `values` at the back in new nodes, where there is no spare one.
    #[inline]
    fn grow(&mut self, values: impl IntoIterator<Item = T>) {
        if self.nodes.is_empty() {
            self.nodes.push(Node { value: None, next: self.sentinel });
        }
        let (first, mut next) = (self.nodes.len(), self.nodes.len() as u32);
        self.nodes.extend(values.into_iter().map(|value| {
            // A slot too large for a link is caught below, before the ring leads to any of these.
            next = next.wrapping_add(1);
            Node { value: Some(value), next: Link(next) }
        }));
        let added = self.nodes.len() - first;
        if added > 0 {
            let last = Link::to(self.nodes.len() - 1);
            self.nodes[last.slot()].next = self.sentinel;
            self.nodes[self.back.slot()].next = Link::to(first);
            self.back = last;
            self.len += added;
        }
    }
}
