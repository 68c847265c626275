//! The review of a game, which fills in while it is being looked at.
//!
//! The `review` command shares the [`reviewer`], the [`words`] and the work on [`new_games`].

mod command;
mod commentary;
mod focus;
mod graph;
mod keeping;
mod keys;
mod lapse;
mod live_review;
pub mod new_games;
mod panel;
mod retry;
pub mod reviewer;
mod round;
mod screen;
mod session;
#[cfg(test)]
mod tests;
mod view;
pub mod words;

pub(crate) use self::screen::ReviewScreen;
