//! Searching puzzles again, more deeply than the miner can afford to.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use chess_core::{Game, Move};
use chess_engine::{Analysis, Engine, Limits, Unwatched};
use chess_study::puzzles::Puzzle;
use chess_study::puzzles::finder::chances;
use cli_support::Progress;

use super::rows;

/// With this many nodes, each of the solver's moves must still beat the next best by this many
/// points of winning chances.
const NODES: u64 = 70_000;
const MARGIN: f64 = 20.0;

/// Print the puzzles whose moves are all still clearly best after a deeper search
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What `mine` or `label` printed
    puzzles: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut engine = Engine::with_hash(0, 4);
    let puzzles = rows::read(&arguments.puzzles)?;
    let progress = Progress::of_steps(puzzles.len() as u64);
    for puzzle in &puzzles {
        progress.advance(1);
        if is_sound(puzzle, &mut engine)? {
            writeln!(io::stdout(), "{}", rows::row(puzzle))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn is_sound(puzzle: &Puzzle, engine: &mut Engine) -> Result<bool> {
    let mut game = Game::new(puzzle.position().clone());
    engine.new_game();
    for (ply, &next) in puzzle.solution().iter().enumerate() {
        // Any mate is accepted, so a mate in one need not be the only good move.
        let is_mate = game.position().after(next).is_checkmate();
        if ply.is_multiple_of(2) && !is_mate && !is_clearly_best(&game, next, engine) {
            return Ok(false);
        }
        game.play(next)?;
    }
    Ok(true)
}

fn is_clearly_best(game: &Game, due: Move, engine: &mut Engine) -> bool {
    let found = engine.analyse(game, &Limits::nodes(NODES).with_lines(2), &mut Unwatched);
    let Some([best, second]) = found.as_ref().map(Analysis::lines) else { return false };
    best.first_move() == due && chances(best.score) - chances(second.score) > MARGIN
}
