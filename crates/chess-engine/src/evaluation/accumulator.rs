//! Keeping the network's sums up to date.
//!
//! The positions that a search judges one after another differ in few pieces. So each perspective
//! keeps the sums for the last board that it saw, and changes only the rows of those pieces. Going
//! by boards rather than by moves needs no undoing, and no case for castling or promotion.

#![expect(clippy::inline_always, reason = "only inlined code gets its caller's vector width")]

use chess_core::{Bitboard, Position, Role};
use multiversion::multiversion;

use super::network::{BIAS_INPUT, Network, Perspective, Row, head_index};

/// The sums of each [`Perspective`], by its index.
#[derive(Clone, Debug)]
pub(super) struct Accumulators([Accumulator; 4]);

#[derive(Clone, Debug)]
struct Accumulator {
    sums: Row,
    /// The position that was summed; `None` for an empty board.
    seen: Option<Position>,
}

impl Accumulators {
    pub(super) fn new(network: &Network) -> Self {
        let empty = |_| Accumulator { sums: network.rows[BIAS_INPUT].clone(), seen: None };
        Self(std::array::from_fn(empty))
    }
}

/// The `network`'s opinion of the lead of the side to move, in centipawns.
///
/// This is compiled twice for x86-64, and the processor picks. Other processors always have their
/// vector instructions.
#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
pub(super) fn lead(network: &Network, accumulators: &mut Accumulators, position: &Position) -> i32 {
    let mover = position.turn();
    let ours = Perspective::new(mover, position.king(mover));
    let theirs = Perspective::new(!mover, position.king(!mover));
    for perspective in [ours, theirs] {
        accumulators.0[perspective.index()].update(network, perspective, position);
    }
    let sums = [&accumulators.0[ours.index()].sums, &accumulators.0[theirs.index()].sums];
    network.heads[head_index(position.occupied().len() as usize)].lead(sums)
}

impl Accumulator {
    #[inline(always)]
    fn update(&mut self, network: &Network, perspective: Perspective, position: &Position) {
        let row = |position: &Position, square| {
            let piece = position.piece_at(square).expect("the square is occupied");
            &network.rows[perspective.input(piece, square)]
        };
        let mut arrivals = position.occupied();
        if let Some(seen) = &self.seen {
            let changed = changed_squares(seen, position);
            arrivals &= changed;
            for square in seen.occupied() & changed {
                // Most pieces that leave arrive elsewhere, and one pass over the sums does both.
                let departed = row(seen, square);
                if let Some(arrival) = arrivals.first() {
                    arrivals ^= Bitboard::of(arrival);
                    self.sums.replace(departed, row(position, arrival));
                } else {
                    self.sums.subtract(departed);
                }
            }
        }
        for square in arrivals {
            self.sums.add(row(position, square));
        }
        self.seen = Some(position.clone());
    }
}

#[inline(always)]
fn changed_squares(before: &Position, after: &Position) -> Bitboard {
    let color = before.turn();
    let mut changed = before.by_color(color) ^ after.by_color(color);
    for role in Role::ALL {
        changed |= before.by_role(role) ^ after.by_role(role);
    }
    changed
}
