//! Where the games start.

use chess_core::{Position, Role, Setup};
use rand::{Rng, RngExt};

/// One game in six is Chess960. Some lack the same pieces on both sides, which leads to
/// endings, and some lack different ones, which leads to lopsided material.
pub(super) fn random_start(random: &mut impl Rng) -> Position {
    let number = if random.random_ratio(1, 6) { random.random_range(0..960) } else { 518 };
    let full = Position::chess960(number).expect("the number is below 960");
    let (shared_risk, own_risk) = match random.random_range(0..10) {
        0..6 => return full,
        6..8 => (random.random_range(0.2..0.7), 0.0),
        8 => (random.random_range(0.2..0.7), 0.12),
        _ => (0.0, 0.12),
    };
    let mut setup = Setup::from(&full);
    for white in 0..16 {
        let is_shared_loss = random.random_bool(shared_risk);
        for square in [white, white ^ 0b11_1000] {
            if is_shared_loss || random.random_bool(own_risk) {
                setup.board[square].take_if(|piece| piece.role != Role::King);
            }
        }
    }
    setup.drop_stale_castling();
    setup.validate().unwrap_or(full)
}
