//! Playing a game: two people at one keyboard, or one against the computer or on lichess.

mod command;
mod computer;
mod draws;
mod event;
mod game;
mod keys;
mod local;
mod new_game;
mod remote;
mod scene;
mod screen;
mod searches;
mod session;
pub mod setup;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub(crate) use self::new_game::NewGameScreen;
pub use self::remote::parse_unlisted;
pub use self::screen::PlayScreen;
pub use self::searches::ComputerOptions;
pub use self::session::PlaySession;
