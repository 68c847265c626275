//! The readers of puzzle files.

use chess_core::Decoder;
use chess_study::puzzles::{Attempt, Exercise, Outcome, PuzzleFilter, Reader};

/// Whatever is read can be solved, and survives being exported.
pub(crate) fn check(bytes: &[u8]) {
    for exercise in read(bytes) {
        let mut attempt = Attempt::new(exercise.clone());
        for &next in exercise.puzzle.solution().iter().step_by(2) {
            assert!(attempt.next_hint().is_some());
            attempt.play(next);
        }
        assert_eq!(attempt.outcome(), Some(Outcome::Helped));

        let exported = exercise.to_game().to_string();
        let [again] = &read(exported.as_bytes())[..] else { panic!("not one puzzle:\n{exported}") };
        assert_eq!(again.puzzle.position(), exercise.puzzle.position());
        assert_eq!(again.puzzle.solution(), exercise.puzzle.solution());
    }
}

fn read(bytes: &[u8]) -> Vec<Exercise> {
    let rows = Reader::new(bytes, PuzzleFilter::default(), Decoder::default())
        .into_iter()
        .flatten()
        .flatten();
    rows.filter_map(|row| row.exercise.ok()).collect()
}
