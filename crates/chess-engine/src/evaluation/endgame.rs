//! Won positions, in which the network's score is too flat to show the way forward.

use chess_core::{Bitboard, Color, Position, Role};

/// Added when mate can be forced, so that the search is glad to simplify into such an ending.
const SURE_WIN: i32 = 800;
/// A lead beyond this many centipawns has decided the game.
const DECISIVE_LEAD: i32 = 400;

/// The lead of the side to move, if mate can be forced on a lone king. It grows as that king is
/// driven to the edge and the other comes near, which leads the search to where it can see the mate.
pub(super) fn against_lone_king(position: &Position) -> Option<i32> {
    let loser = Color::ALL.into_iter().find(|&color| !position.by_color(color).several())?;
    let winner = !loser;
    let strong_king = position.king(winner);
    let lone_king = position.king(loser);
    let bishops = position.by_role(Role::Bishop);
    let light = (bishops & Bitboard::LIGHT).any();
    let dark = (bishops & !Bitboard::LIGHT).any();
    let majors = position.by_role(Role::Rook) | position.by_role(Role::Queen);
    let cornering = if majors.any() || (light && dark) {
        20 * i32::from(6 - from_edge(lone_king.file()) - from_edge(lone_king.rank()))
    } else if bishops.any() && position.by_role(Role::Knight).any() {
        // Bishop and knight mate only in a corner of the bishop's colour.
        let file = if light { 7 - lone_king.file() } else { lone_king.file() };
        40 * i32::from((file + lone_king.rank()).abs_diff(7))
    } else {
        return None;
    };
    let apart = strong_king.file().abs_diff(lone_king.file())
        + strong_king.rank().abs_diff(lone_king.rank());
    let material = 150 * position.material_balance().abs();
    let lead = SURE_WIN + material + cornering - 10 * i32::from(apart);
    Some(if winner == position.turn() { lead } else { -lead })
}

/// The mover's `lead`, with more for material if it is decisive. The network is trained on the
/// chances of winning, which a further rook hardly changes by then, but it should still be
/// taken.
pub(super) fn with_material_bonus(position: &Position, lead: i32) -> i32 {
    if lead.abs() <= DECISIVE_LEAD {
        return lead;
    }
    let material = position.turn().pick(1, -1) * position.material_balance();
    // A side that wins by a sacrifice is no worse off for the size of it.
    if material.signum() != lead.signum() {
        return lead;
    }
    lead + material * (lead.abs() - DECISIVE_LEAD).min(200) / 4
}

/// How many files or ranks lie between this one and the nearer edge.
fn from_edge(line: u8) -> u8 {
    line.min(7 - line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_greater_lead_stays_greater_whoever_has_the_material() {
        let position = "3qk2r/8/8/8/8/8/4P3/4K3 w - - 0 1".parse().unwrap();
        for lead in -1_000..1_000 {
            assert!(
                with_material_bonus(&position, lead) < with_material_bonus(&position, lead + 1),
                "{lead}"
            );
        }
    }
}
