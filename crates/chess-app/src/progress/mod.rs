//! A player's progress. [`Figures`] are read from the library and described once, as a
//! [`Report`](report::Report), which the screen, the text and the page of `stats` only lay out.

mod chart;
mod figures;
mod keys;
mod layout;
mod pages;
pub mod report;
mod screen;
#[cfg(test)]
mod tests;

pub use self::figures::Figures;
pub use self::layout::plain_text;
pub use self::pages::{describe, describe_totals};
pub(crate) use self::screen::ProgressScreen;
