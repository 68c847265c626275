//! Questions about one position: who attacks what, and what an exchange would bring.

use chess_core::{Bitboard, Move, PlacedPiece, Position, Role, Square, attacks};

/// A piece's worth as a target, in pawns. The king's is beyond any other.
pub(crate) fn worth(piece: PlacedPiece) -> i32 {
    if piece.piece.role == Role::King { 100 } else { piece.piece.role.points() }
}

pub(crate) fn piece_on(position: &Position, square: Square) -> Option<PlacedPiece> {
    position.piece_at(square).map(|piece| PlacedPiece { piece, square })
}

pub(crate) fn pieces_on(position: &Position, set: Bitboard) -> impl Iterator<Item = PlacedPiece> {
    set.into_iter().filter_map(|square| piece_on(position, square))
}

/// The squares of the enemy pieces that `piece` attacks.
pub(crate) fn targets(position: &Position, piece: PlacedPiece) -> Bitboard {
    attacks::blocked_by(piece.piece, piece.square, position.occupied())
        & position.by_color(!piece.piece.color)
}

/// The pieces that could take back if `attacker` took `target`.
pub(crate) fn defenders(position: &Position, target: PlacedPiece, attacker: Square) -> Bitboard {
    position.attackers(
        target.square,
        target.piece.color,
        position.occupied() ^ Bitboard::of(attacker),
    )
}

/// Whether `attacker` would gain by taking `target`: it is worth more, or has no defender.
pub(crate) fn threatens(position: &Position, attacker: PlacedPiece, target: PlacedPiece) -> bool {
    worth(target) > worth(attacker) || defenders(position, target, attacker.square).is_empty()
}

/// The enemy piece that `attacker` would attack if `front` stepped out of the way.
pub(crate) fn behind(
    position: &Position,
    attacker: PlacedPiece,
    front: PlacedPiece,
) -> Option<PlacedPiece> {
    let opened = position.occupied() ^ Bitboard::of(front.square);
    let reached = attacks::blocked_by(attacker.piece, attacker.square, opened);
    let uncovered = reached & position.by_color(front.piece.color) & !targets(position, attacker);
    pieces_on(position, uncovered).next()
}

/// A piece that cannot leave a line without loss.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub(crate) by: PlacedPiece,
    pub(crate) behind: PlacedPiece,
}

impl Pin {
    /// The pin on `piece`, to the greatest piece if there are several.
    pub(crate) fn on(position: &Position, piece: PlacedPiece) -> Option<Self> {
        let attackers = position.attackers(piece.square, !piece.piece.color, position.occupied());
        let pins = pieces_on(position, attackers).filter_map(|by| {
            let behind = behind(position, by, piece)?;
            let without_shield =
                defenders(position, behind, by.square) & !Bitboard::of(piece.square);
            let is_exposed = worth(behind) > worth(by) || without_shield.is_empty();
            (worth(behind) > worth(piece) && is_exposed).then_some(Self { by, behind })
        });
        pins.max_by_key(|pin| worth(pin.behind))
    }

    /// Whether the pinned piece still shields the other from `square`.
    pub(crate) fn allows(self, square: Square) -> bool {
        square == self.by.square
            || attacks::between(self.by.square, self.behind.square).contains(square)
    }
}

/// The material that a move wins at once, by capture and promotion.
pub(crate) fn immediate_gain(position: &Position, chosen: Move) -> i32 {
    position.captured_by(chosen).map_or(0, |victim| victim.role.points())
        + chosen.promotion().map_or(0, |role| role.points() - 1)
}

/// What a move wins once both sides have taken on its square for as long as it pays.
///
/// Unlike the engine's estimate, this plays legal moves only, since people will read the answer.
pub(crate) fn exchange_gain(position: &Position, chosen: Move) -> i32 {
    let answer = best_capture(&position.after(chosen), chosen.landing());
    immediate_gain(position, chosen) - answer.map_or(0, |(_, gain)| gain)
}

/// The capture on `square` by the cheapest piece, with its gain, unless it would lose material.
pub(crate) fn best_capture(position: &Position, square: Square) -> Option<(Move, i32)> {
    let mut captures = Vec::new();
    position.for_each_capture_or_promotion(|capture| captures.push(capture));
    let captures = captures.into_iter().filter(|capture| capture.to() == square);
    let cheapest = captures.min_by_key(|&it| (it.role(), -immediate_gain(position, it)))?;
    let gain = exchange_gain(position, cheapest);
    (gain >= 0).then_some((cheapest, gain))
}

/// A move that mates at once.
pub(crate) fn mate_in_one(position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mate| position.after(mate).is_checkmate())
}

/// Whether the side that has just moved would mate at once if it could move again.
pub(crate) fn threatens_mate(position: &Position) -> bool {
    after_pass(position).is_some_and(|again| mate_in_one(&again).is_some())
}

/// The position as it would be if the side to move passed, unless it is in check.
pub(crate) fn after_pass(position: &Position) -> Option<Position> {
    position.pass().map(|pass| position.after(pass))
}
