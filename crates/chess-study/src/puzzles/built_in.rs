//! The puzzles that come with the program.

use super::Puzzle;

/// One puzzle a line: the FEN, the moves as lichess gives them, the rating and the themes.
const ROWS: &str = include_str!("built_in.csv");

/// The puzzles that the [finder](super::finder) mined from the engine's games, easiest first.
/// Their ratings and themes are model-labelled.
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
    use crate::motifs::Motif;
    use crate::puzzles::PuzzleFilter;

    #[test]
    fn every_row_is_a_different_puzzle() {
        let ids: HashSet<String> = built_in().map(|puzzle| puzzle.id).collect();
        assert_eq!(ids.len(), ROWS.lines().count());
    }

    #[test]
    fn the_set_is_large_and_its_hard_puzzles_are_varied() {
        assert!(built_in().count() >= 2_000);
        let hard: Vec<Puzzle> = built_in().filter(|puzzle| puzzle.rating >= Some(1_600)).collect();
        assert!(hard.len() >= 600, "{}", hard.len());
        let share = |has: &dyn Fn(&Puzzle) -> bool| {
            hard.iter().filter(|puzzle| has(puzzle)).count() as f64 / hard.len() as f64
        };
        for motif in Motif::ALL {
            assert!(share(&|it| it.themes.contains(&motif.theme().to_owned())) <= 0.25, "{motif}");
        }
        assert!(share(&|it| it.position().occupied().len() >= 12) >= 0.75);
        assert!(share(&|it| it.solution().len() >= 5) >= 0.3);
    }

    #[test]
    fn every_phase_has_puzzles() {
        for phase in PuzzleFilter::PHASES {
            let filter = PuzzleFilter { rating: None, themes: vec![phase.to_owned()] };
            assert!(built_in().filter(|puzzle| filter.accepts(puzzle)).count() >= 50, "{phase}");
        }
    }

    #[test]
    fn a_puzzle_is_called_a_mate_only_if_its_solution_mates() {
        for puzzle in built_in() {
            let is_called_mate = puzzle.themes.iter().any(|theme| theme == "mate");
            assert_eq!(is_called_mate, puzzle.ends_in_mate(), "{puzzle:?}");
        }
    }
}
