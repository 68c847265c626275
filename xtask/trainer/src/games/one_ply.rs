//! Games in which a move is chosen by looking one ply ahead, plus captures, at a random share of the
//! moves. That is poor chess, but it is quick, and its positions are of every kind.

use chess_core::{Move, Position};
use chess_engine::see_at_least;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::explorer::{Explorer, MAX_HALFMOVE_CLOCK};
use super::quiet::winning_capture;
use super::start::random_start;

/// The most positions that the one detour from each position gives.
const DETOUR_POSITIONS: u32 = 4;
const INFINITY: i32 = 30_000;

/// An endless supply of such games.
pub(crate) struct OnePlyGames {
    explorer: Explorer,
    moves: Vec<Move>,
}

impl OnePlyGames {
    pub(crate) fn new(seed: u64) -> Self {
        Self { explorer: Explorer::new(seed), moves: Vec::new() }
    }

    /// Plays a game, and shows `visit` the quiet positions in it and a few moves away from it.
    pub(crate) fn play(&mut self, mut visit: impl FnMut(&Position)) {
        let mut position = random_start(&mut self.explorer.random);
        let mut lead = 0;
        while position.halfmove_clock() < MAX_HALFMOVE_CLOCK && !position.is_insufficient_material()
        {
            // The first positions are the same in many games.
            if position.move_number().number > 3 {
                self.explorer.offer(&position, &mut visit);
            }
            self.explorer.detour(&position, DETOUR_POSITIONS, &mut visit);
            let Some((chosen, value)) = self.choose(&position, lead) else { return };
            if self.explorer.ends_game(&position, value) {
                return;
            }
            position = position.after(chosen);
            lead = -value;
        }
    }

    /// A move and its value. The side with a `lead` overlooks more moves, so that games last.
    fn choose(&mut self, position: &Position, lead: i32) -> Option<(Move, i32)> {
        self.moves.clear();
        position.for_each_legal_move(|legal| self.moves.push(legal));
        let attention = match lead {
            ..-30 => 1.0,
            -30..80 => 0.5,
            80.. => 0.2,
        };
        let mut best = *self.moves.choose(&mut self.explorer.random)?;
        let mut value = -self.quiesce(&position.after(best), -INFINITY, INFINITY);
        for index in 0..self.moves.len() {
            let candidate = self.moves[index];
            let is_seen = position.captured_by(candidate).is_some()
                || position.is_check()
                || self.explorer.random.random_bool(attention);
            if is_seen && see_at_least(position, candidate, -100) {
                let found = -self.quiesce(&position.after(candidate), -INFINITY, -value);
                if found > value {
                    best = candidate;
                    value = found;
                }
            }
        }
        Some((best, value))
    }

    /// The value of `position` if the side to move may stand pat or take what it can win.
    fn quiesce(&mut self, position: &Position, alpha: i32, beta: i32) -> i32 {
        let stand_pat = self.explorer.evaluator.evaluate(position);
        if stand_pat >= beta {
            return stand_pat;
        }
        let Some(capture) = winning_capture(position) else { return stand_pat };
        stand_pat.max(-self.quiesce(&position.after(capture), -beta, -alpha.max(stand_pat)))
    }
}
