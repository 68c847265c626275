//! The rows that the steps hand on, and that the built-in set has: the FEN and the moves as lichess
//! writes them, the rating and the themes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use chess_core::CastlingNotation;
use chess_study::puzzles::Puzzle;

pub(super) fn row(puzzle: &Puzzle) -> String {
    let (before, mistake) = puzzle.mistake().expect("a mined puzzle follows a mistake");
    let moves = [mistake].into_iter().chain(puzzle.solution().iter().copied());
    let moves: Vec<_> = moves.map(|next| next.coordinates(CastlingNotation::Standard)).collect();
    let rating = puzzle.rating.map(|rating| rating.to_string()).unwrap_or_default();
    format!("{before},{},{rating},{}", moves.join(" "), puzzle.themes.join(" "))
}

pub(super) fn read(path: &Path) -> Result<Vec<Puzzle>> {
    let name = path.display();
    let text = fs::read_to_string(path).with_context(|| format!("in {name}"))?;
    let read = |(row, number): (&str, u64)| {
        read_row(row).with_context(|| format!("in line {number} of {name}"))
    };
    text.lines().zip(1..).map(read).collect()
}

fn read_row(row: &str) -> Result<Puzzle> {
    let [fen, moves, rating, themes] = row.split(',').collect::<Vec<_>>()[..] else {
        bail!("a row has four fields");
    };
    let mut puzzle = Puzzle::from_lichess(fen, moves)?;
    puzzle.rating = rating.parse().ok();
    puzzle.themes = themes.split_whitespace().map(str::to_owned).collect();
    Ok(puzzle)
}
