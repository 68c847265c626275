//! Drilling a repertoire.
//!
//! A [`Course`] is the positions of a repertoire, or of one chapter, in the order that they are
//! learnt. A [`Sitting`] leads through those of them that are on its [`Agenda`], a line at a time.

mod course;
mod sitting;

pub use course::Course;
pub use sitting::{Agenda, Sitting, Task};
