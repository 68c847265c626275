//! What can be typed during a set-up.

use anyhow::{Context, Result};
use chess_core::Color;

use super::board::{Change, rooks_of};
use crate::board::command_table::{CommandTable, Entry};

/// Something that the user does or asks during a set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupCommand {
    Change(Change),
    /// Changes nothing, and reports this.
    Say(SetupEvent),
    /// Analyses the position, if it is allowed.
    Done,
    /// Goes back to the game.
    Cancel,
}

/// What a set-up reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupEvent {
    Started,
    Changed,
    DiagramAsked,
    PiecesAsked,
}

/// The commands, as those of the session that is setting up.
pub(crate) fn table<C: Clone + From<SetupCommand>>() -> CommandTable<C> {
    use SetupCommand::{Cancel, Change as Make, Done, Say};
    let word = |name, command: SetupCommand| Entry::word(name, C::from(command));
    CommandTable::new([
        word("clear", Make(Change::Clear)).help("Empty the board, or put every piece at home."),
        word("start", Make(Change::Start)),
        word("white", Make(Change::Turn(Color::White))).help("Say who is to move."),
        word("black", Make(Change::Turn(Color::Black))),
        Entry::with("castling", "RIGHTS", |text| Ok(castling(text)?.into()))
            .help("Say who may castle, as in FEN: Kq, say, or - for nobody."),
        Entry::with("ep", "SQUARE", |text| Ok(en_passant(text)?.into()))
            .help("Give the square that a pawn has just skipped."),
        word("fen", Say(SetupEvent::Changed))
            .or_with("FEN", |text| Ok(placement(text).into()))
            .help("Give the FEN, or replace the board with one."),
        word("board", Say(SetupEvent::DiagramAsked)).help("Draw the set-up, or say it in words."),
        word("pieces", Say(SetupEvent::PiecesAsked)),
        word("done", Done).help("Analyse this position, or go back to the game."),
        word("cancel", Cancel),
    ])
    .example("Ke1 qd8", "Place pieces: capitals are White's, as in FEN.")
    .example("Pa2 b2 c2", "A square alone gets the last piece named.")
    .example("xe4", "Empty a square.")
}

/// The command for `text`, as pieces on squares or a FEN.
pub(crate) fn placement(text: &str) -> SetupCommand {
    SetupCommand::Change(Change::Place(text.into()))
}

fn castling(rights: &str) -> Result<SetupCommand> {
    let rooks = rooks_of(rights).context("type it as: castling KQkq, or Kq, or -")?;
    Ok(SetupCommand::Change(Change::Castling(rooks)))
}

fn en_passant(text: &str) -> Result<SetupCommand> {
    let square = if text == "-" { None } else { Some(text.parse()?) };
    Ok(SetupCommand::Change(Change::EnPassant(square)))
}
