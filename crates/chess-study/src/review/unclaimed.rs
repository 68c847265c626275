//! Draws by repetition or by fifty moves that nobody claimed.
//!
//! An engine scores such a position as drawn, and those before it as nearly so. If the players went
//! on, those scores are not the game's, and the swings between them are nobody's errors.

use chess_core::{Game, GameResult, Position, Setup};

/// For each position of `game`, whether play went on past a claim between the same two captures or
/// pawn moves. A game whose `result` is a draw is taken to have ended by a claim that stands at its end.
pub(super) fn played_on(game: &Game, result: GameResult) -> Vec<bool> {
    let positions: Vec<&Position> =
        game.earlier_positions().iter().chain([game.position()]).collect();
    let ends_in_claim = result == GameResult::Draw && game.ending_or_claim().is_some();
    let mut is_played_on = Vec::with_capacity(positions.len());
    for run in positions.chunk_by(|_, next| next.halfmove_clock() > 0) {
        let is_last = is_played_on.len() + run.len() == positions.len();
        let played_from = &run[..run.len() - usize::from(is_last)];
        let is_passed_over = has_claim(played_from) && !(is_last && ends_in_claim);
        is_played_on.extend(run.iter().map(|_| is_passed_over));
    }
    is_played_on
}

/// `position` as if the last move had been a capture.
pub(super) fn with_fresh_clock(position: &Position) -> Position {
    let setup = Setup { halfmove_clock: 0, ..Setup::from(position) };
    setup.validate().unwrap_or_else(|_| position.clone())
}

fn has_claim(run: &[&Position]) -> bool {
    let is_threefold = |one: &&Position| run.iter().filter(|other| one.repeats(other)).count() > 2;
    run.last().is_some_and(|last| last.halfmove_clock() >= 100) || run.iter().any(is_threefold)
}
