//! What is learnt, due and new in each chapter, on a screen or as text.

mod building;
mod figures;
mod screen;

pub use self::figures::{Overview, how_to_start};
pub(crate) use self::screen::OverviewScreen;
