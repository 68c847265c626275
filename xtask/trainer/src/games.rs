//! Very quick games of the engine's evaluation against itself, which supply the positions.
//!
//! A move is chosen by looking one ply ahead, plus captures, at a random share of the moves. That
//! is poor chess, but a search spends its time among poor moves too, and no two games are alike.

use chess_core::{Move, Position, Role, Setup};
use chess_engine::evaluation::Evaluator;
use chess_engine::see_at_least;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A game ends after this many plies without a capture or a pawn move.
const STALLED: u32 = 24;
/// With a lead of this many centipawns, or with four pieces left, a game may end at any move.
const DECISIVE: i32 = 300;
/// Beyond this lead most positions are left out, since they teach little.
const LOPSIDED: i32 = 250;
const INFINITY: i32 = 30_000;

/// An endless supply of games.
pub(crate) struct Games {
    random: Xoshiro256PlusPlus,
    evaluator: Evaluator,
    moves: Vec<Move>,
}

impl Games {
    pub(crate) fn new(seed: u64) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { random, evaluator: Evaluator::new(), moves: Vec::new() }
    }

    /// Plays a game, and shows `visit` the quiet positions in it and a few moves away from it.
    pub(crate) fn play(&mut self, mut visit: impl FnMut(&Position)) {
        let mut position = self.start();
        let mut lead = 0;
        while position.halfmove_clock() < STALLED && !position.is_dead() {
            // The first positions are the same in many games.
            if position.move_number().number > 3 && self.is_wanted(&position) {
                visit(&position);
            }
            let mut detour = position.clone();
            // Long endings would otherwise crowd out the middlegame.
            for _ in 0..position.occupied().len().div_ceil(6).min(4) {
                detour = self.wander(&detour);
                if self.is_wanted(&detour) {
                    visit(&detour);
                }
            }
            let Some((chosen, value)) = self.choose(&position, lead) else { return };
            let is_settled = value.abs() > DECISIVE || position.occupied().len() <= 4;
            if is_settled && self.random.random_ratio(1, 4) {
                return;
            }
            position = position.after(chosen);
            lead = -value;
        }
    }

    fn is_wanted(&mut self, position: &Position) -> bool {
        is_quiet(position)
            && (self.random.random_ratio(1, 4)
                || self.evaluator.evaluate(position).abs() <= LOPSIDED)
    }

    /// One game in six is Chess960. Some lack the same pieces on both sides, which leads to
    /// endings, and some lack different ones, which leads to lopsided material.
    fn start(&mut self) -> Position {
        let number =
            if self.random.random_ratio(1, 6) { self.random.random_range(0..960) } else { 518 };
        let full = Position::chess960(number).expect("the number is below 960");
        let (shared_risk, own_risk) = match self.random.random_range(0..10) {
            0..6 => return full,
            6..8 => (self.random.random_range(0.2..0.7), 0.0),
            8 => (self.random.random_range(0.2..0.7), 0.12),
            _ => (0.0, 0.12),
        };
        let mut setup = Setup::from(&full);
        for white in 0..16 {
            let is_shared_loss = self.random.random_bool(shared_risk);
            for square in [white, white ^ 0b11_1000] {
                if is_shared_loss || self.random.random_bool(own_risk) {
                    setup.board[square].take_if(|piece| piece.role != Role::King);
                }
            }
        }
        setup.drop_stale_castling();
        setup.validate().unwrap_or(full)
    }

    /// The position after two random moves, and after the captures that they make profitable.
    fn wander(&mut self, from: &Position) -> Position {
        let mut position = from.clone();
        for _ in 0..2 {
            self.list_moves(&position);
            // Most moves that simply lose material are drawn again.
            let draws = (0..3).filter_map(|_| self.moves.choose(&mut self.random).copied());
            let mut chosen = None;
            for candidate in draws {
                chosen = Some(candidate);
                if see_at_least(&position, candidate, 0) {
                    break;
                }
            }
            let Some(chosen) = chosen else { break };
            position = position.after(chosen);
            while let Some(capture) = winning_capture(&position) {
                position = position.after(capture);
            }
        }
        position
    }

    /// A move and its value. The side with a `lead` overlooks more moves, so that games last.
    fn choose(&mut self, position: &Position, lead: i32) -> Option<(Move, i32)> {
        self.list_moves(position);
        let attention = match lead {
            ..-30 => 1.0,
            -30..80 => 0.5,
            80.. => 0.2,
        };
        let mut best = *self.moves.choose(&mut self.random)?;
        let mut value = -self.quiesce(&position.after(best), -INFINITY, INFINITY);
        for index in 0..self.moves.len() {
            let candidate = self.moves[index];
            let is_seen = position.captured_by(candidate).is_some()
                || position.is_check()
                || self.random.random_bool(attention);
            if is_seen && see_at_least(position, candidate, -100) {
                let found = -self.quiesce(&position.after(candidate), -INFINITY, -value);
                if found > value {
                    (best, value) = (candidate, found);
                }
            }
        }
        Some((best, value))
    }

    /// The value of `position` if the side to move may stand pat or take what it can win.
    fn quiesce(&mut self, position: &Position, alpha: i32, beta: i32) -> i32 {
        let stand_pat = self.evaluator.evaluate(position);
        if stand_pat >= beta {
            return stand_pat;
        }
        let Some(capture) = winning_capture(position) else { return stand_pat };
        stand_pat.max(-self.quiesce(&position.after(capture), -beta, -alpha.max(stand_pat)))
    }

    fn list_moves(&mut self, position: &Position) {
        self.moves.clear();
        position.for_each_legal_move(|legal| self.moves.push(legal));
    }
}

/// An evaluation is only trusted where no check or capture is pending.
fn is_quiet(position: &Position) -> bool {
    !position.is_check() && winning_capture(position).is_none()
}

/// Of the captures and promotions that win material, the one that takes the greatest piece.
fn winning_capture(position: &Position) -> Option<Move> {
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
