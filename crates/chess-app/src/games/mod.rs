//! The list of games, of some files or of the library, which typing narrows, and which can be sorted and saved.

mod columns;
mod keys;
mod list;
pub mod plain;
mod screen;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::screen::GamesScreen;
