//! The search of captures, which keeps a position from being judged in the middle of an exchange.

use chess_core::{Bitboard, Move, Position};

use super::entry::{Bound, SearchResult};
use super::exchange::{immediate_gain, see_at_least};
use super::history::{Context, is_quiet};
use super::ordering::{MovePicker, Quiets};
use super::state::{OrStopped, Search};
use super::value::{DRAW, MAX_PLY, Value, Window, is_loss, mated_at, soften};

impl Search<'_> {
    /// The value of `position` if the side to move may capture, promote or stand pat.
    pub(super) fn quiesce(&mut self, position: &Position, window: Window, ply: usize) -> OrStopped {
        self.frames[ply].pv.clear();
        if self.is_draw(position, ply) || is_lone_king_stalemate(position) {
            return Ok(DRAW);
        }
        let entry = self.table.probe(position, 0);
        let tt_result = entry.map(|entry| entry.result(ply));
        if let Some(tt_result) = tt_result
            && !window.is_pv()
            && tt_result.cuts_off(window)
        {
            return Ok(tt_result.value);
        }
        let raw_eval = self.evaluate(position, entry);
        let static_eval = self.static_eval(position, raw_eval, self.context(ply));
        if ply >= MAX_PLY {
            return Ok(static_eval);
        }
        let stand_pat = if position.is_check() {
            mated_at(ply)
        } else {
            tt_result.map_or(static_eval, |tt_result| tt_result.refine(static_eval))
        };
        let (best, value) = if stand_pat >= window.beta {
            (None, soften(stand_pat, window.beta))
        } else {
            let tt_move = tt_result.and_then(|tt_result| tt_result.best);
            self.search_captures(position, window, ply, stand_pat, tt_move)?
        };
        let bound = Bound::of(value, window);
        self.table.store(position, ply, SearchResult { best, value, bound, depth: 0 }, raw_eval);
        Ok(value)
    }

    /// Tries to better the `stand_pat` value. In check, quiet moves are tried until one avoids mate.
    fn search_captures(
        &mut self,
        position: &Position,
        mut window: Window,
        ply: usize,
        stand_pat: Value,
        tt_move: Option<Move>,
    ) -> OrStopped<(Option<Move>, Value)> {
        let mut best = None;
        let mut value = stand_pat;
        window.alpha = window.alpha.max(stand_pat);
        let threats = if position.is_check() { position.threats() } else { Bitboard::EMPTY };
        let context = Context { threats, ..self.context(ply) };
        let mut picker = MovePicker::new(&self.moves, tt_move, None, context);
        if !position.is_check() {
            picker.narrow(&mut self.moves, position, Quiets::None);
        }
        while let Some(candidate) = picker.next(&mut self.moves, position, self.history) {
            if !is_loss(value) {
                let is_sound = picker.is_at_good_capture()
                    || (!is_quiet(position, candidate) && see_at_least(position, candidate, 0));
                if !is_sound && Some(candidate) != tt_move {
                    break;
                }
                // Delta pruning: even the most that the move could gain falls short.
                let best_case = stand_pat + max_gain(position, candidate);
                if best_case <= window.alpha && may_judge_by_material(position) {
                    value = value.max(best_case);
                    continue;
                }
            }
            let found = -self.descend(position, candidate, ply, |search, next| {
                search.quiesce(next, -window, ply + 1)
            })?;
            value = value.max(found);
            if found > window.alpha {
                best = Some(candidate);
                if found >= window.beta {
                    break;
                }
                window.alpha = found;
            }
        }
        Ok((best, value))
    }
}

/// A capture by a lone king can turn a sure loss into a draw, which no count of material foresees.
fn may_judge_by_material(position: &Position) -> bool {
    !position.is_check() && !is_lone_king(position)
}

/// In an endgame a piece is worth well over its traditional value, and a capture gains position too.
fn max_gain(position: &Position, capture: Move) -> Value {
    immediate_gain(position, capture) * 3 / 2 + 100
}

/// Looking for stalemate at every leaf would be slow, but a lone king is where it mostly happens.
fn is_lone_king_stalemate(position: &Position) -> bool {
    is_lone_king(position) && position.is_stalemate()
}

/// Whether the side to move has nothing but its king.
fn is_lone_king(position: &Position) -> bool {
    !position.by_color(position.turn()).several()
}
