//! The list of games, which typing narrows, and which can be sorted and saved.

mod columns;
mod keys;
mod list;
mod screen;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::screen::GamesScreen;
