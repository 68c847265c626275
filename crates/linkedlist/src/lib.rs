//! A singly linked list whose nodes live in one vector and link by index.
//!
//! A removed node is kept as a spare and a later insertion reuses it, so a list in steady use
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

#![no_std]

extern crate alloc;

mod cursor;
mod drain;
mod editing;
mod iter;
mod list;
mod ring;
mod sort;
mod traits;

pub use cursor::CursorMut;
pub use drain::{Drain, ExtractIf};
pub use iter::{IntoIter, Iter, IterMut};
pub use list::LinkedList;
