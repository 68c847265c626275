//! Where nodes live: one vector of slots, with the vacant ones chained into a free list.

use alloc::vec::Vec;
use core::ops::Range;

/// The place of a node in its arena, or [`Link::END`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(u32);

impl Link {
    /// Lies past every arena, so a lookup's bounds check doubles as the test for the end.
    pub(crate) const END: Self = Self(u32::MAX);

    /// The link to the node in `slot`.
    #[inline]
    pub(crate) fn to(slot: usize) -> Self {
        assert!(slot < Self::END.slot(), "a LinkedList holds at most u32::MAX elements");
        Self(slot as u32)
    }

    #[inline]
    fn slot(self) -> usize {
        self.0 as usize
    }
}

/// A slot. With a value it is part of the list; without one it is part of the free list.
#[derive(Clone, Debug)]
pub(crate) struct Node<T> {
    pub(crate) value: Option<T>,
    pub(crate) next: Link,
}

#[derive(Debug)]
pub(crate) struct Arena<T> {
    nodes: Vec<Node<T>>,
    first_free: Link,
}

impl<T> Arena<T> {
    pub(crate) const fn new() -> Self {
        Self { nodes: Vec::new(), first_free: Link::END }
    }

    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { nodes: Vec::with_capacity(capacity), first_free: Link::END }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    #[inline]
    pub(crate) fn node(&self, link: Link) -> Option<&Node<T>> {
        self.nodes.get(link.slot())
    }

    #[inline]
    pub(crate) fn node_mut(&mut self, link: Link) -> Option<&mut Node<T>> {
        self.nodes.get_mut(link.slot())
    }

    /// Stores a node in the slot freed last, or else in a new one.
    #[inline]
    pub(crate) fn allocate(&mut self, value: T, next: Link) -> Link {
        let node = Node { value: Some(value), next };
        let link = self.first_free;
        if let Some(vacant) = self.nodes.get_mut(link.slot()) {
            self.first_free = vacant.next;
            *vacant = node;
            link
        } else {
            let link = Link::to(self.nodes.len());
            self.nodes.push(node);
            link
        }
    }

    pub(crate) fn has_vacancy(&self) -> bool {
        self.first_free != Link::END
    }

    /// Stores `values` in new slots, each linked to the next, and returns the slots.
    #[inline]
    pub(crate) fn allocate_chain(&mut self, values: impl Iterator<Item = T>) -> Range<usize> {
        let start = self.nodes.len();
        // An index too large for a link is caught when the caller links to the last slot.
        let link = |(at, value)| Node { value: Some(value), next: Link((start + at + 1) as u32) };
        self.nodes.extend(values.enumerate().map(link));
        if let Some(last) = self.nodes[start..].last_mut() {
            last.next = Link::END;
        }
        start..self.nodes.len()
    }

    /// Frees a node, and returns its value and the link it held.
    #[inline]
    pub(crate) fn release(&mut self, link: Link) -> Option<(T, Link)> {
        let node = self.nodes.get_mut(link.slot())?;
        let value = node.value.take()?;
        let next = core::mem::replace(&mut node.next, self.first_free);
        self.first_free = link;
        Some((value, next))
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.first_free = Link::END;
        self.nodes.clear();
    }

    /// Moves the chain of `len` nodes that starts at `head` into slots `0..len`, in order.
    ///
    /// This is MacLaren's rearrangement. A slot that has received its final node no longer needs
    /// its link, so the link records where the evicted node went. Each such forwarding address is
    /// followed once, which keeps the whole at O(n) with no extra space.
    pub(crate) fn straighten(&mut self, head: Link, len: usize) -> &mut [Node<T>] {
        let mut wanted = head;
        for slot in 0..len {
            while wanted.slot() < slot {
                wanted = self.nodes[wanted.slot()].next;
            }
            self.nodes.swap(slot, wanted.slot());
            wanted = core::mem::replace(&mut self.nodes[slot].next, wanted);
        }
        self.nodes.truncate(len);
        self.first_free = Link::END;
        for (node, next) in self.nodes.iter_mut().zip(1..) {
            node.next = if next < len { Link::to(next) } else { Link::END };
        }
        &mut self.nodes
    }
}
