//! Asking an independent engine about the built-in puzzles. It has no part in choosing them.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_core::Game;
use chess_engine::uci::{EngineCommand, UciEngine};
use chess_engine::{Analyser, Limits, Line, Unwatched};
use chess_study::puzzles::{Puzzle, built_in};
use chess_study::review::winning_chances;
use cli_support::Progress;

/// A move is clearly best if every other loses this many points of winning chances: a blunder.
const CLEARLY: f64 = 15.0;
/// The margin that lichess asks of its puzzles, which is reported too.
const ONLY_MOVE: f64 = 35.0;
/// The percentage of first moves that must be clearly best.
const TARGET: f64 = 97.0;

/// Ask another engine whether the first move of each built-in puzzle is clearly best
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The command of the engine that judges
    #[arg(long, value_name = "COMMAND", default_value = "stockfish")]
    judge: EngineCommand,
    /// The plies to which it searches its two best lines
    #[arg(long, default_value_t = 14)]
    depth: u8,
    /// Check only one puzzle in this many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut judge = UciEngine::start(arguments.judge.clone(), &[])?;
    let limits = Limits::depth(arguments.depth).with_lines(2);
    let puzzles: Vec<Puzzle> = built_in().step_by(arguments.every.get()).collect();
    let mut output = io::stdout();
    let mut margins = Vec::new();
    let progress = Progress::of_steps(puzzles.len() as u64);
    for puzzle in &puzzles {
        progress.advance(1);
        let found =
            judge.analyse(&Game::new(puzzle.position().clone()), &limits, &mut Unwatched)?;
        let margin = margin(puzzle, found.context("the judge found no move")?.lines());
        if margin.is_none_or(|margin| margin < CLEARLY) {
            writeln!(output, "Not clearly best: {}", super::rows::row(puzzle))?;
        }
        margins.extend(margin);
    }
    drop(progress);
    let percent = |least| {
        let count = margins.iter().filter(|&&margin| margin >= least).count();
        100.0 * count as f64 / puzzles.len() as f64
    };
    writeln!(
        output,
        "Of {} first moves, {} finds {:.1}% best, {:.1}% by {CLEARLY} points and {:.1}% by {ONLY_MOVE}",
        puzzles.len(),
        judge.name(),
        percent(f64::MIN),
        percent(CLEARLY),
        percent(ONLY_MOVE)
    )?;
    Ok(if percent(CLEARLY) >= TARGET { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// By how much the puzzle's first move beats the second best, if it is the best.
fn margin(puzzle: &Puzzle, lines: &[Line]) -> Option<f64> {
    let [best, second, ..] = lines else { return None };
    (best.first_move() == puzzle.solution()[0])
        .then(|| winning_chances(best.score) - winning_chances(second.score))
}
