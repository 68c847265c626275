//! What both kinds of game share: random moves, and the choice of positions to keep.
//!
//! A search spends its time a few poor moves away from the game. So most positions come from
//! detours of random moves.

use chess_core::{Move, Position};
use chess_engine::evaluation::Evaluator;
use chess_engine::see_at_least;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::quiet::{is_quiet, winning_capture};

/// A game ends after this many plies without a capture or a pawn move.
pub(super) const MAX_HALFMOVE_CLOCK: u32 = 24;
/// With a lead of this many centipawns, or with four pieces left, a game may end at any move.
const DECISIVE: i32 = 300;
/// Beyond this lead most positions are left out, since they teach little.
const LOPSIDED: i32 = 250;

pub(super) struct Explorer {
    pub(super) random: Xoshiro256PlusPlus,
    pub(super) evaluator: Evaluator,
    moves: Vec<Move>,
}

impl Explorer {
    pub(super) fn new(seed: u64) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { random, evaluator: Evaluator::new(), moves: Vec::new() }
    }

    /// Shows `position` to `visit`, if it is wanted.
    pub(super) fn offer(&mut self, position: &Position, visit: &mut impl FnMut(&Position)) {
        let is_wanted = is_quiet(position)
            && (self.random.random_ratio(1, 4)
                || self.evaluator.evaluate(position).abs() <= LOPSIDED);
        if is_wanted {
            visit(position);
        }
    }

    /// Offers up to `most` positions of a detour, one after every two moves.
    pub(super) fn detour(&mut self, from: &Position, most: u32, visit: &mut impl FnMut(&Position)) {
        let mut position = from.clone();
        // Long endings would otherwise crowd out the middlegame.
        for _ in 0..from.occupied().len().div_ceil(6).min(most) {
            position = self.wander(&position);
            self.offer(&position, visit);
        }
    }

    /// Whether to end the game here. One that is as good as over goes on for a few moves.
    pub(super) fn ends_game(&mut self, position: &Position, lead: i32) -> bool {
        let is_settled = lead.abs() > DECISIVE || position.occupied().len() <= 4;
        is_settled && self.random.random_ratio(1, 4)
    }

    /// Most moves that simply lose material are drawn again.
    pub(super) fn random_move(&mut self, position: &Position) -> Option<Move> {
        self.moves.clear();
        position.for_each_legal_move(|legal| self.moves.push(legal));
        for _ in 0..2 {
            let candidate = *self.moves.choose(&mut self.random)?;
            if see_at_least(position, candidate, 0) {
                return Some(candidate);
            }
        }
        self.moves.choose(&mut self.random).copied()
    }

    /// The position after two random moves, and after the captures that they make profitable.
    fn wander(&mut self, from: &Position) -> Position {
        let mut position = from.clone();
        for _ in 0..2 {
            let Some(chosen) = self.random_move(&position) else { break };
            position = position.after(chosen);
            while let Some(capture) = winning_capture(&position) {
                position = position.after(capture);
            }
        }
        position
    }
}
