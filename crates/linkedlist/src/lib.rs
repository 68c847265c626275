//! A singly linked list whose nodes live in one vector and link by index.
//!
//! A removed node goes on a free list and a later insertion reuses it, so a list in steady use
//! allocates nothing. No node owns another, so a list of any length drops without recursion, and
//! none of it needs `unsafe`.
//!
//! ```
//! use linkedlist::LinkedList;
//!
//! let mut list = LinkedList::from([2, 3]);
//! list.push_front(1);
//! list.push_back(4);
//! list.reverse();
//! assert_eq!(list.pop_front(), Some(4));
//! assert_eq!(list, [3, 2, 1]);
//! ```
//!
//! Each method states its cost, with *n* for the length. An insertion that finds the vector full
//! grows it as a `Vec` grows, so its O(1) is amortised.
//!
//! To read the code, start with `list.rs`, then `arena.rs` and `iter.rs`. The other files add what
//! a Rust collection is expected to have.

#![no_std]

extern crate alloc;

mod arena;
mod cursor;
mod drain;
mod into_iter;
mod iter;
mod list;
mod memory;
mod sort;
mod traits;

pub use cursor::CursorMut;
pub use drain::{Drain, ExtractIf};
pub use into_iter::IntoIter;
pub use iter::Iter;
pub use list::LinkedList;
pub use memory::IterMut;
