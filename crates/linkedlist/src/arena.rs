//! Where the nodes live.
//!
//! A textbook list asks the system for each node, and links nodes by address. This one keeps them
//! all in one vector, the *arena*, and links them by their place in it. [`Arena::allocate`] stands
//! for `malloc` or `new`, and [`Arena::release`] for `free`.
//!
//! A released node stays in the vector, on a second chain called the *free list*, until `allocate`
//! hands it out again. So a list that does not grow asks the system for nothing.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

/// What stands for a pointer: the number of a node in the arena. `None` stands for null.
///
/// The numbers start at 1, so that Rust can use 0 for `None`, and an `Option<Link>` takes four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(NonZeroU32);

/// An element, and the way to the next one.
pub(crate) struct Node<T> {
    /// The element, or `None` while the node is on the free list.
    pub(crate) value: Option<T>,
    /// The next node of the list, or of the free list. The last has none.
    pub(crate) next: Option<Link>,
}

/// Some nodes that are linked one after another.
pub(crate) struct Chain {
    /// The node that it starts with.
    pub(crate) first: Link,
    /// The node that it ends with, which has no next.
    pub(crate) last: Link,
    /// The number of nodes.
    pub(crate) len: usize,
}

/// The nodes of one list. `arena[link]` is the node that `link` leads to.
pub(crate) struct Arena<T> {
    /// Every node, in use or free, in no special order.
    nodes: Vec<Node<T>>,
    /// The first node of the free list.
    free: Option<Link>,
}

impl Link {
    /// The link to the node at `index` in the vector.
    #[inline]
    fn to(index: usize) -> Self {
        let number = u32::try_from(index + 1).ok().and_then(NonZeroU32::new);
        Self(number.expect("a LinkedList holds at most u32::MAX elements"))
    }

    /// Where in the vector the node is.
    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> Arena<T> {
    /// An arena with no nodes.
    pub(crate) const fn new() -> Self {
        Self { nodes: Vec::new(), free: None }
    }

    /// Makes a node. It is the first of the free list if there is one, and otherwise a new one.
    #[inline]
    pub(crate) fn allocate(&mut self, value: T, next: Option<Link>) -> Link {
        let node = Node { value: Some(value), next };
        if let Some(link) = self.free {
            self.free = self[link].next;
            self[link] = node;
            link
        } else {
            let link = Link::to(self.nodes.len());
            self.nodes.push(node);
            link
        }
    }

    /// Takes the element out of a node that the list has let go, and puts the node on the free list.
    #[inline]
    pub(crate) fn release(&mut self, link: Link) -> Option<T> {
        self[link].next = self.free;
        self.free = Some(link);
        self[link].value.take()
    }

    /// Whether the free list has a node to hand out.
    pub(crate) fn has_free_node(&self) -> bool {
        self.free.is_some()
    }

    /// Makes a new node for each of `values`, linked in their order. No values make no chain.
    ///
    /// New nodes lie side by side, so each one's link is known before the next exists. That lets
    /// the vector take them all in one go, which is much quicker than linking them one by one.
    #[inline]
    pub(crate) fn allocate_chain(&mut self, values: impl Iterator<Item = T>) -> Option<Chain> {
        let start = self.nodes.len();
        let mut next_number = (start as u32).wrapping_add(1);
        self.nodes.extend(values.map(|value| {
            // If the numbers run out, `Link::to` panics below, before any of these links is used.
            next_number = next_number.wrapping_add(1);
            Node { value: Some(value), next: NonZeroU32::new(next_number).map(Link) }
        }));
        self.end_chain(start)
    }

    /// Drops every node, and keeps the memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.free = None;
    }

    /// How many nodes fit before the vector must grow.
    pub(crate) fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    /// Makes room for `total` nodes, counting those that there are.
    pub(crate) fn reserve_total(&mut self, total: usize) {
        self.nodes.reserve(total.saturating_sub(self.nodes.len()));
    }

    /// Gives back the memory that holds no node.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
    }

    /// Every node, in the order of the vector.
    pub(crate) fn nodes_mut(&mut self) -> &mut [Node<T>] {
        &mut self.nodes
    }

    /// Moves the nodes of the list that starts at `head` to the start of the vector, in list order,
    /// and drops the rest. Returns the list as it then is. O(n) time, O(1) space.
    ///
    /// This is MacLaren's rearrangement. Each node in turn is swapped into its final place. That
    /// evicts another node, and links to the evicted one go stale. But a node in its final place no
    /// longer needs its own link, so that is made a *forwarding address*: it says where the evicted
    /// node went.
    pub(crate) fn compact(&mut self, head: Option<Link>) -> Option<Chain> {
        let mut placed = 0;
        let mut current = head;
        while let Some(link) = current {
            current = self[link].next;
            let is_forwarding_address = link.index() < placed;
            if !is_forwarding_address {
                self.nodes.swap(placed, link.index());
                self.nodes[placed].next = Some(link);
                placed += 1;
            }
        }

        self.nodes.truncate(placed);
        self.free = None;
        for index in 1..placed {
            self.nodes[index - 1].next = Some(Link::to(index));
        }
        self.end_chain(0)
    }

    /// Ends a chain that runs from the node at `start` to the last of the vector, if there are any.
    #[inline]
    fn end_chain(&mut self, start: usize) -> Option<Chain> {
        let len = self.nodes.len() - start;
        if len == 0 {
            return None;
        }
        let last = Link::to(self.nodes.len() - 1);
        self[last].next = None;
        Some(Chain { first: Link::to(start), last, len })
    }
}

impl<T> Index<Link> for Arena<T> {
    type Output = Node<T>;

    #[inline]
    fn index(&self, link: Link) -> &Node<T> {
        &self.nodes[link.index()]
    }
}

impl<T> IndexMut<Link> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, link: Link) -> &mut Node<T> {
        &mut self.nodes[link.index()]
    }
}
