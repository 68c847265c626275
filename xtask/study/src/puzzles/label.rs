//! Giving mined puzzles their themes and ratings.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_core::Game;
use chess_engine::{Engine, Limits, Unwatched};
use chess_study::motifs::{Gain, Tactic};
use chess_study::puzzles::{Puzzle, finder};

use super::difficulty::Difficulty;
use super::rows;

/// The play after a solution, which shows what it has won, is found with this many nodes.
const SEQUEL_NODES: u64 = 5_000;

/// Print mined puzzles, each with its rating and themes
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What `mine` printed
    mined: PathBuf,
    /// Puzzles in lichess's CSV format, to whose ratings ours are fitted
    #[arg(long, value_name = "FILE")]
    rated: PathBuf,
}

pub(crate) fn run(Arguments { mined, rated }: &Arguments) -> Result<ExitCode> {
    let mut engine = Engine::with_hash(0, 1);
    let difficulty =
        Difficulty::fit(rated, &mut engine).with_context(|| format!("in {}", rated.display()))?;
    let mut seen = HashSet::new();
    for mut puzzle in rows::read(mined)? {
        if seen.insert(puzzle.position().key())
            && let Some(themes) = themes(&puzzle, &mut engine)?
        {
            puzzle.themes = themes;
            puzzle.rating = Some(difficulty.rating(&puzzle, &mut engine)?);
            writeln!(io::stdout(), "{}", rows::row(&puzzle))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// `None` if the puzzle wins nothing, stops short of a mate, or is one move with no motif.
fn themes(puzzle: &Puzzle, engine: &mut Engine) -> Result<Option<Vec<String>>> {
    let mut game = Game::new(puzzle.position().clone());
    puzzle.solution().iter().try_for_each(|&next| game.play(next))?;
    let sequel = engine.analyse(&game, &Limits::nodes(SEQUEL_NODES), &mut Unwatched);
    let line = [puzzle.solution(), sequel.as_ref().map_or(&[], |it| it.best().moves())].concat();
    let tactic = Tactic::of_line(puzzle.position(), puzzle.mistake(), &line);
    let is_shown =
        |tactic: &Tactic| matches!(tactic.gain(), Gain::Mate(_)) == puzzle.ends_in_mate();
    let themes = tactic.filter(is_shown).map(|_| finder::themes(puzzle, &line));
    Ok(themes.filter(|themes| !themes.is_empty() || puzzle.solution().len() > 1))
}
