//! Making the built-in puzzles: `mine` finds them, `label` rates and picks them, and `check`
//! measures them against another engine.

mod check;
mod difficulty;
mod label;
mod mine;

use std::process::ExitCode;

use anyhow::Result;
use chess_core::CastlingNotation;
use chess_study::puzzles::Puzzle;

/// Make and check the built-in puzzles
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Mine(mine::Arguments),
    Label(label::Arguments),
    Check(check::Arguments),
}

pub(crate) fn run(command: &Command) -> Result<ExitCode> {
    match command {
        Command::Mine(arguments) => mine::run(arguments),
        Command::Label(arguments) => label::run(arguments),
        Command::Check(arguments) => check::run(arguments),
    }
}

/// The FEN and the moves, as lichess writes them and with a comma between.
fn row(puzzle: &Puzzle) -> String {
    let (before, mistake) = puzzle.mistake().expect("a mined puzzle follows a mistake");
    let moves = [mistake].into_iter().chain(puzzle.solution().iter().copied());
    let moves: Vec<_> = moves.map(|next| next.coordinates(CastlingNotation::Standard)).collect();
    format!("{before},{}", moves.join(" "))
}
