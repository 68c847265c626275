//! Handing out moves with the likely best first, and generating them only when they are needed.

use chess_core::{Bitboard, Move, Position, Role, attacks};

use super::exchange::{immediate_gain, see_at_least};
use super::history::{Context, History, is_quiet};

/// The ranks of moves that history does not decide, which lie beyond any that it gives.
const KILLER: i32 = 1 << 20;
const LOSING_CAPTURE: i32 = -(1 << 20);
/// Added to the rank of a quiet move that gives check.
const CHECK: i32 = 8_000;
/// Added for taking a piece away from a pawn's attack, and subtracted for walking into one.
const ESCAPE: i32 = 12_000;
/// So many bits can number the moves of any position, and leave room for a rank in an `i32`.
const INDEX_BITS: u32 = 9;

/// The waiting moves of every position in the current line, each position's above its parent's.
#[derive(Default)]
pub(super) struct MoveStack(Vec<Ranked>);

#[derive(Clone, Copy)]
struct Ranked {
    candidate: Move,
    rank: i32,
}

/// Yields one position's moves: the table's move, captures that do not lose material, the killer,
/// other quiet moves by their history, and last the losing captures.
pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
    quiets: Quiets,
    /// Its part of the stack, which shrinks as moves are handed out.
    start: usize,
    end: usize,
}

/// Which quiet moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quiets {
    All,
    Checks,
    None,
}

#[derive(Clone, Copy)]
enum Stage {
    TtMove,
    ListCaptures,
    Captures,
    Rest,
}

impl MovePicker {
    pub(super) fn new(
        stack: &MoveStack,
        tt_move: Option<Move>,
        killer: Option<Move>,
        context: Context,
    ) -> Self {
        let start = stack.0.len();
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer,
            context,
            quiets: Quiets::All,
            start,
            end: start,
        }
    }

    /// From now on, yields fewer quiet moves.
    pub(super) fn narrow(&mut self, stack: &mut MoveStack, position: &Position, quiets: Quiets) {
        if std::mem::replace(&mut self.quiets, quiets) == quiets {
            return;
        }
        if self.start < self.end {
            let checks = checking_squares(position);
            for index in (self.start..self.end).rev() {
                let candidate = stack.0[index].candidate;
                let is_check = checks[candidate.role().index()].contains(candidate.to());
                let is_wanted = is_check & (quiets == Quiets::Checks);
                if is_quiet(position, candidate) & !is_wanted {
                    self.remove(stack, index);
                }
            }
        }
    }

    /// Whether the move last yielded is a capture already known not to lose material.
    pub(super) fn is_at_good_capture(&self) -> bool {
        matches!(self.stage, Stage::Captures)
    }

    pub(super) fn next(
        &mut self,
        stack: &mut MoveStack,
        position: &Position,
        history: &History,
    ) -> Option<Move> {
        // Whatever lies above was left by positions that are finished with.
        stack.0.truncate(self.end);
        loop {
            match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::ListCaptures;
                    if let Some(tt_move) = self.tt_move
                        && (self.quiets == Quiets::All || !is_quiet(position, tt_move))
                        && position.is_legal(tt_move)
                    {
                        return Some(tt_move);
                    }
                }
                Stage::ListCaptures => {
                    self.list_captures(stack, position, history);
                    self.stage = Stage::Captures;
                }
                Stage::Captures => {
                    if let Some(capture) = self.take_good_capture(stack, position) {
                        return Some(capture);
                    }
                    if self.quiets != Quiets::None {
                        self.list_quiets(stack, position, history);
                    }
                    self.stage = Stage::Rest;
                }
                Stage::Rest => return self.best(stack).map(|index| self.remove(stack, index)),
            }
        }
    }

    /// The most valuable victims come first, and then the least valuable attackers (MVV-LVA).
    fn list_captures(&mut self, stack: &mut MoveStack, position: &Position, history: &History) {
        position.for_each_capture_or_promotion(|candidate| {
            if Some(candidate) != self.tt_move {
                let rank = 64 * immediate_gain(position, candidate)
                    + history.capture_score(position, candidate)
                    - candidate.role().index() as i32;
                stack.0.push(Ranked { candidate, rank });
            }
        });
        self.end = stack.0.len();
    }

    /// Captures that turn out to lose material are sent to the back.
    fn take_good_capture(&mut self, stack: &mut MoveStack, position: &Position) -> Option<Move> {
        loop {
            let index = self.best(stack).filter(|&best| stack.0[best].rank > LOSING_CAPTURE / 2)?;
            let capture = stack.0[index].candidate;
            let is_underpromotion = capture.promotion().is_some_and(|role| role != Role::Queen);
            if !is_underpromotion && see_at_least(position, capture, 0) {
                return Some(self.remove(stack, index));
            }
            stack.0[index].rank += LOSING_CAPTURE;
        }
    }

    fn list_quiets(&mut self, stack: &mut MoveStack, position: &Position, history: &History) {
        let us = position.turn();
        let them = !us;
        let checks = checking_squares(position);
        let ahead_of_pawns = position.pieces(them, Role::Pawn).forward(them);
        let unsafe_squares = ahead_of_pawns.west() | ahead_of_pawns.east();
        let targets = if self.quiets == Quiets::All { [Bitboard::FULL; 6] } else { checks };
        position.for_each_quiet_move(targets, self.context.threats, |candidate| {
            if Some(candidate) != self.tt_move {
                stack.0.push(Ranked { candidate, rank: 0 });
            }
        });
        let history_score = history.quiet_scores(us, self.context);
        for Ranked { candidate, rank } in &mut stack.0[self.end..] {
            let role = candidate.role();
            let from = candidate.from();
            let to = candidate.to();
            let escapes =
                i32::from(unsafe_squares.contains(from)) - i32::from(unsafe_squares.contains(to));
            *rank = history_score(*candidate)
                + KILLER * i32::from(Some(*candidate) == self.killer)
                + CHECK * i32::from(checks[role.index()].contains(to))
                + ESCAPE * i32::from(role != Role::Pawn) * escapes;
        }
        self.end = stack.0.len();
    }

    /// Most positions need only a move or two, so picking the best each time beats sorting.
    fn best(&self, stack: &MoveStack) -> Option<usize> {
        // With the index in the low bits, a plain maximum finds it without branching.
        let waiting = stack.0[self.start..self.end].iter().zip(0..);
        let best = waiting.map(|(ranked, index)| ranked.rank << INDEX_BITS | index).max()?;
        Some(self.start + best.rem_euclid(1 << INDEX_BITS) as usize)
    }

    fn remove(&mut self, stack: &mut MoveStack, index: usize) -> Move {
        stack.0.truncate(self.end);
        self.end -= 1;
        stack.0.swap_remove(index).candidate
    }
}

/// Whether the piece moved gives check itself. It is quicker than playing the move to find out.
#[inline]
pub(super) fn is_direct_check(position: &Position, candidate: Move) -> bool {
    checking_squares(position)[candidate.role().index()].contains(candidate.to())
}

/// By role, the squares from which a piece of the side to move would itself give check.
#[inline]
fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.turn();
    let occupied = position.occupied();
    let king = position.king(them);
    let diagonal = attacks::bishop(king, occupied);
    let straight = attacks::rook(king, occupied);
    let pawn = attacks::pawn(them, king);
    let knight = attacks::knight(king);
    [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}
