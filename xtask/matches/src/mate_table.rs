//! Perfect knowledge of a king and one piece against a king, by retrograde analysis.

use chess_core::{Bitboard, Color, Role, Square, attacks};

/// The size of a table by [`Placement::index`].
const PLACEMENTS: usize = 64 * 64 * 64;

/// Where the attacker's king and piece and the lone king stand.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) king: Square,
    pub(crate) piece: Square,
    pub(crate) lone_king: Square,
}

/// The moves to mate from every placement, with the attacker to move.
pub(crate) struct MateTable {
    role: Role,
    moves_to_mate: Vec<Option<u8>>,
}

impl MateTable {
    /// Works backwards from the mates. A placement is won if some move leads to a lost one, and
    /// lost once all the lone king's moves lead to won ones.
    pub(crate) fn new(role: Role) -> Self {
        let mut table = Self { role, moves_to_mate: vec![None; PLACEMENTS] };
        let mut escapes_left = vec![0; PLACEMENTS];
        let mut lost = Vec::new();
        for placement in Placement::all() {
            escapes_left[placement.index()] = table.escapes(placement).len();
            if escapes_left[placement.index()] == 0 && table.is_check(placement) {
                lost.push(placement);
            }
        }
        let mut moves = 0;
        while !lost.is_empty() {
            moves += 1;
            for won in table.mark_wins(&std::mem::take(&mut lost), moves) {
                for lone_king in attacks::king(won.lone_king) {
                    let earlier = Placement { lone_king, ..won };
                    if earlier.is_possible() {
                        escapes_left[earlier.index()] -= 1;
                        if escapes_left[earlier.index()] == 0 {
                            lost.push(earlier);
                        }
                    }
                }
            }
        }
        table
    }

    /// `None` if the placement cannot occur with the attacker to move.
    pub(crate) fn moves_to_mate(&self, placement: Placement) -> Option<u8> {
        self.moves_to_mate[placement.index()]
    }

    /// Marks the placements that are one move before the `lost` ones, and returns the new ones.
    fn mark_wins(&mut self, lost: &[Placement], moves: u8) -> Vec<Placement> {
        let mut won = Vec::new();
        for &later in lost {
            let by_king =
                attacks::king(later.king).into_iter().map(|king| Placement { king, ..later });
            let origins =
                self.reach(later.piece, Bitboard::of(later.king) | Bitboard::of(later.lone_king));
            for earlier in
                by_king.chain(origins.into_iter().map(|piece| Placement { piece, ..later }))
            {
                let is_new = self.moves_to_mate(earlier).is_none();
                if is_new && earlier.is_possible() && !self.is_check(earlier) {
                    self.moves_to_mate[earlier.index()] = Some(moves);
                    won.push(earlier);
                }
            }
        }
        won
    }

    /// Where the lone king may go. Taking the piece is an escape that is never closed.
    fn escapes(&self, Placement { king, piece, lone_king }: Placement) -> Bitboard {
        attacks::king(lone_king) & !attacks::king(king) & !self.reach(piece, Bitboard::of(king))
    }

    fn is_check(&self, Placement { king, piece, lone_king }: Placement) -> bool {
        self.reach(piece, Bitboard::of(king)).contains(lone_king)
    }

    fn reach(&self, piece: Square, occupied: Bitboard) -> Bitboard {
        attacks::blocked_by(self.role.of(Color::White), piece, occupied)
    }
}

impl Placement {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let pairs = Square::all().flat_map(|king| Square::all().map(move |piece| (king, piece)));
        pairs
            .flat_map(|(king, piece)| {
                Square::all().map(move |lone_king| Self { king, piece, lone_king })
            })
            .filter(|placement| placement.is_possible())
    }

    fn is_possible(self) -> bool {
        self.king.distance(self.lone_king) > 1
            && self.piece != self.king
            && self.piece != self.lone_king
    }

    fn index(self) -> usize {
        (self.king.index() * 64 + self.piece.index()) * 64 + self.lone_king.index()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_is_won_and_the_longest_mates_are_the_known_ones() {
        for (role, longest) in [(Role::Queen, 10), (Role::Rook, 16)] {
            let table = MateTable::new(role);
            let legal = Placement::all().filter(|&placement| !table.is_check(placement));
            assert_eq!(legal.map(|won| table.moves_to_mate(won).unwrap()).max(), Some(longest));
        }
    }
}
