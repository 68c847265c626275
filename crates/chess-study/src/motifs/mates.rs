//! The patterns of a line that mates.

use chess_core::{Bitboard, Position, Role, attacks};

use super::{Fact, PlayedLine};

/// The facts of a mating line, the pattern of its last move first.
pub(super) fn find(play: &PlayedLine) -> Vec<(usize, Fact)> {
    let pattern = if play.end().is_checkmate() { pattern(play.end()) } else { None };
    let promotions = (0..play.len())
        .step_by(2)
        .filter_map(|ply| Some((ply, Fact::Promotes(play.move_at(ply).promotion()?))));
    pattern.map(|fact| (play.len() - 1, fact)).into_iter().chain(promotions).collect()
}

fn pattern(mate: &Position) -> Option<Fact> {
    let loser = mate.turn();
    let checkers = mate.checkers();
    let king = mate.king(loser);
    let open = attacks::king(king) & !mate.by_color(loser);
    let back_rank = Bitboard::rank(loser.rank_ahead(0));
    if open.is_empty() && (checkers & mate.by_role(Role::Knight)).any() {
        Some(Fact::Smothers)
    } else if back_rank.contains(king) && (checkers & back_rank).any() {
        (open & !back_rank).is_empty().then_some(Fact::MatesOnBackRank)
    } else {
        None
    }
}
