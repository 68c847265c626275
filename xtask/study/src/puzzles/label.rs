//! Giving mined puzzles their themes and ratings, and picking a varied set.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_core::Game;
use chess_engine::{Engine, Limits, Unwatched};
use chess_study::motifs::{Gain, Tactic};
use chess_study::puzzles::{Puzzle, finder};

use super::difficulty::Difficulty;

/// The play after a solution, which shows what it has won, is found with this many nodes.
const SEQUEL_NODES: u64 = 5_000;
/// Ratings are spread over bands this wide.
const BAND: u16 = 300;

/// Print a set of mined puzzles spread over motifs and difficulty, each with its rating and themes
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What `mine` printed
    mined: PathBuf,
    /// Puzzles in lichess's CSV format, to whose ratings ours are fitted
    #[arg(long, value_name = "FILE")]
    rated: PathBuf,
    /// The most puzzles to print
    #[arg(long, default_value_t = 1_200)]
    count: usize,
}

pub(crate) fn run(Arguments { mined, rated, count }: &Arguments) -> Result<ExitCode> {
    let difficulty = Difficulty::fit(rated).with_context(|| format!("in {}", rated.display()))?;
    let rows = fs::read_to_string(mined).with_context(|| format!("in {}", mined.display()))?;
    let (mut engine, mut seen, mut puzzles) = (Engine::with_hash(0, 1), HashSet::new(), Vec::new());
    for (row, number) in rows.lines().zip(1..) {
        let (fen, moves) = row.split_once(',').unwrap_or((row, ""));
        let mut puzzle = Puzzle::from_lichess(fen, moves)
            .with_context(|| format!("in line {number} of {}", mined.display()))?;
        if seen.insert(puzzle.position().key())
            && let Some(themes) = themes(&puzzle, &mut engine)?
        {
            (puzzle.rating, puzzle.themes) = (Some(difficulty.rating(&puzzle)?), themes);
            puzzles.push(puzzle);
        }
    }
    for puzzle in spread(puzzles, *count) {
        let (rating, themes) = (puzzle.rating.unwrap_or(0), puzzle.themes.join(" "));
        writeln!(io::stdout(), "{},{rating},{themes}", super::row(&puzzle))?;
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

/// Takes from each motif and band of ratings in turn, so that the rare kinds are all kept. A puzzle
/// of one move counts double. The result has the easiest first.
fn spread(puzzles: Vec<Puzzle>, count: usize) -> Vec<Puzzle> {
    let mut taken = BTreeMap::new();
    let with_turn = |puzzle: Puzzle| {
        let is_one_move = puzzle.solution().len() == 1;
        let band = puzzle.rating.map(|rating| rating / BAND);
        let turn = taken.entry((puzzle.themes.first().cloned(), band, is_one_move)).or_insert(0);
        *turn += if is_one_move { 2 } else { 1 };
        (*turn, puzzle)
    };
    let mut turns: Vec<(usize, Puzzle)> = puzzles.into_iter().map(with_turn).collect();
    turns.sort_by_key(|&(turn, _)| turn);
    let mut picked: Vec<Puzzle> = turns.into_iter().take(count).map(|(_, it)| it).collect();
    picked.sort_by_key(|puzzle| puzzle.rating);
    picked
}
