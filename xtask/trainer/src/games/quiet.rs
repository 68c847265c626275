//! Whether a position has tactics pending.

use chess_core::{Move, Position};
use chess_engine::see_at_least;

/// An evaluation is only trusted where no check or capture is pending.
pub(super) fn is_quiet(position: &Position) -> bool {
    !position.is_check() && winning_capture(position).is_none()
}

/// Of the captures and promotions that win material, the one that takes the greatest piece.
pub(super) fn winning_capture(position: &Position) -> Option<Move> {
    let prize = |capture: Move| {
        (position.captured_by(capture).map(|victim| victim.role), capture.promotion())
    };
    let mut best = None;
    position.for_each_capture_or_promotion(|capture| {
        let is_greater = best.is_none_or(|best| prize(capture) > prize(best));
        if is_greater && see_at_least(position, capture, 1) {
            best = Some(capture);
        }
    });
    best
}
