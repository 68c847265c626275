//! Static exchange evaluation (SEE): what a move wins once all captures on its square are played out.

use chess_core::{Bitboard, Move, MoveKind, Position, Role};

use super::value::Value;

/// The material that `chosen` wins at once, by capture and promotion.
#[inline]
pub(super) fn immediate_gain(position: &Position, chosen: Move) -> Value {
    position.captured_by(chosen).map_or(0, |victim| worth(victim.role))
        + chosen.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn))
}

/// Whether `chosen` wins at least `threshold` centipawns, if each side in turn may recapture with
/// its cheapest piece or stop. Pins are ignored.
pub fn see_at_least(position: &Position, chosen: Move, threshold: i32) -> bool {
    if chosen.kind() == MoveKind::Castle {
        return threshold <= 0;
    }
    let mover = position.turn();
    let square = chosen.to();
    let mut occupied = position.occupied() ^ Bitboard::of(chosen.from());
    // What the mover has won beyond the threshold, and the piece that now stands on the square.
    let mut surplus = immediate_gain(position, chosen) - threshold;
    let mut exposed = chosen.promotion().unwrap_or(chosen.role());
    let mut side = !mover;
    loop {
        // A side that is content stops, and so does one that a capture would not make content.
        let after_capture = surplus + if side == mover { worth(exposed) } else { -worth(exposed) };
        if (surplus >= 0) == (after_capture >= 0) {
            return surplus >= 0;
        }
        let attackers = position.attackers(square, side, occupied) & occupied;
        let cheapest = |role| Some((role, (attackers & position.by_role(role)).first()?));
        let Some((role, from)) = Role::ALL.into_iter().find_map(cheapest) else {
            return surplus >= 0;
        };
        occupied ^= Bitboard::of(from);
        surplus = after_capture;
        exposed = role;
        side = !side;
    }
}

/// The king is worth more than any exchange, so it never takes a defended piece.
const fn worth(role: Role) -> Value {
    if matches!(role, Role::King) { 100_000 } else { 100 * role.points() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(fen: &str, text: &str, gain: Value) {
        let position: Position = fen.parse().unwrap();
        let chosen = position.read_move(text).unwrap();
        assert!(see_at_least(&position, chosen, gain), "{text} gains less than {gain}");
        assert!(!see_at_least(&position, chosen, gain + 1), "{text} gains more than {gain}");
    }

    #[test]
    fn exchanges_are_played_out() {
        check("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", 100);
        check("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", -400);
        check("4k3/8/4p3/8/8/8/8/3RK3 w - - 0 1", "Rd5", -500);
        check("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "exd6", 100);
        check("r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "b8=Q", -100);
    }

    #[test]
    fn a_piece_behind_another_joins_in() {
        check("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5", 100);
        check("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5", -400);
    }

    #[test]
    fn the_king_takes_only_what_is_undefended() {
        check("4k3/3p4/8/8/8/8/3R4/4K3 w - - 0 1", "Rxd7", -400);
        check("4k3/3p4/8/8/8/8/3R4/3RK3 w - - 0 1", "Rxd7", 100);
    }
}
