//! An opening repertoire: building one, the drill, and the overview of what is learnt, due and new.

pub mod build;
mod drill;
pub(crate) mod openings;
mod overview;
#[cfg(test)]
mod tests;

pub use self::drill::{DrillScreen, DrillSession};
pub use self::openings::{Lesson, Openings, Part};
pub(crate) use self::overview::OverviewScreen;
pub use self::overview::{Overview, how_to_start};
