//! Chess games on disk: archives, scanning on every core, open games, drafts and the library.

pub mod clock;
pub mod collection;
pub mod drafts;
mod folder;
pub mod found;
mod game_file;
pub mod input;
pub mod library;
pub mod mistakes;
pub mod open_game;
pub mod pgn_writer;
pub mod puzzle_progress;
mod readable;
pub mod repertoires;
mod stored_exercise;
mod stored_schedule;
