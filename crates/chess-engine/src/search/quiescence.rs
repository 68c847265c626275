//! The search of captures, which keeps a position from being judged in the middle of an exchange.

use super::exchange::{gains_at_least, immediate_gain};
use super::history::{Context, is_quiet};
use super::ordering::{Picker, Quiets};
use super::table::{Bound, Verdict};
use super::value::{DRAW, MAX_PLY, Value, Window, is_loss, mated_at, soften};
use super::{Outcome, Search};
use chess_core::{Bitboard, Move, Position};

impl Search<'_> {
    /// The value of `position` if the side to move may capture, promote or stand pat.
    pub(super) fn quiesce(&mut self, position: &Position, window: Window, ply: usize) -> Outcome {
        self.frames[ply].line.clear();
        if self.is_draw(position, ply) || is_lone_king_stalemate(position) {
            return Ok(DRAW);
        }
        let entry = self.table.probe(position, 0);
        let known = entry.map(|entry| entry.verdict(ply));
        if let Some(known) = known.filter(|known| !window.is_open() && known.settles(window)) {
            return Ok(known.value);
        }
        let evaluation = self.evaluate(position, entry);
        let estimate = self.estimate(position, evaluation, self.context(ply));
        if ply >= MAX_PLY {
            return Ok(estimate);
        }
        let standing = if position.is_check() {
            mated_at(ply)
        } else {
            known.map_or(estimate, |known| known.refine(estimate))
        };
        let (best, value) = if standing >= window.beta {
            (None, soften(standing, window.beta))
        } else {
            self.search_captures(
                position,
                window,
                ply,
                standing,
                known.and_then(|known| known.best),
            )?
        };
        let bound = Bound::of(value, window);
        self.table.store(position, ply, Verdict { best, value, bound, depth: 0 }, evaluation);
        Ok(value)
    }

    /// Tries to better the `standing` value. In check, quiet moves are tried until one avoids mate.
    fn search_captures(
        &mut self,
        position: &Position,
        mut window: Window,
        ply: usize,
        standing: Value,
        favourite: Option<Move>,
    ) -> Outcome<(Option<Move>, Value)> {
        let (mut best, mut value) = (None, standing);
        window.alpha = window.alpha.max(standing);
        let attacked = if position.is_check() { position.danger() } else { Bitboard::EMPTY };
        let context = Context { attacked, ..self.context(ply) };
        let mut picker = Picker::new(&self.moves, favourite, None, context);
        if !position.is_check() {
            picker.narrow(&mut self.moves, position, Quiets::None);
        }
        while let Some(candidate) = picker.next(&mut self.moves, position, self.history) {
            if !is_loss(value) {
                let is_sound = picker.is_at_sound_capture()
                    || (!is_quiet(position, candidate) && gains_at_least(position, candidate, 0));
                if !is_sound && Some(candidate) != favourite {
                    break;
                }
                // Delta pruning: even the most that the move could gain falls short.
                let hope = standing + greatest_gain(position, candidate);
                if !position.is_check() && hope <= window.alpha {
                    value = value.max(hope);
                    continue;
                }
            }
            if self.handicap.overlooks(position, candidate) {
                continue;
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

/// In an endgame a piece is worth well over its traditional value, and a capture gains position too.
fn greatest_gain(position: &Position, capture: Move) -> Value {
    immediate_gain(position, capture) * 3 / 2 + 100
}

/// Looking for stalemate at every leaf would be slow, but a lone king is where it mostly happens.
fn is_lone_king_stalemate(position: &Position) -> bool {
    !position.by_color(position.turn()).several() && position.is_stalemate()
}
