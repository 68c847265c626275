//! Setting up a position: the board, its commands and its words.

mod board;
mod command;
mod words;

pub(super) use self::board::{Change, SetupBoard, rooks_of};
pub(super) use self::command::{SetupCommand, SetupEvent, placement, table};
pub(super) use self::words::describe;
