//! The puzzles that come with the program.

use super::Puzzle;

/// One puzzle a line: the FEN, the moves as lichess gives them, the rating and the themes.
const ROWS: &str = include_str!("built_in.csv");

/// The puzzles that the [finder](super::finder) mined from games between the engine's levels,
/// easiest first. Their ratings and themes are model-labelled.
pub fn built_in() -> impl Iterator<Item = Puzzle> {
    ROWS.lines().filter_map(read)
}

fn read(row: &str) -> Option<Puzzle> {
    let mut fields = row.split(',');
    let mut puzzle = Puzzle::from_lichess(fields.next()?, fields.next()?).ok()?;
    // Made from the position, so that it stays the same when the set is mined again.
    puzzle.id = format!("{:08x}", puzzle.position().key() as u32);
    puzzle.rating = Some(fields.next()?.parse().ok()?);
    puzzle.themes = fields.next()?.split_whitespace().map(str::to_owned).collect();
    Some(puzzle)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_row_is_a_different_puzzle() {
        let ids: HashSet<String> = built_in().map(|puzzle| puzzle.id).collect();
        assert_eq!(ids.len(), ROWS.lines().count());
        assert!(ids.len() >= 1_000);
    }

    #[test]
    fn a_puzzle_is_called_a_mate_only_if_its_solution_mates() {
        for puzzle in built_in() {
            let is_called_mate = puzzle.themes.iter().any(|theme| theme == "mate");
            assert_eq!(is_called_mate, puzzle.ends_in_mate(), "{puzzle:?}");
        }
    }
}
