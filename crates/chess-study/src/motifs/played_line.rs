//! A line with the position before each of its moves.

use chess_core::{Move, MoveKind, PlacedPiece, Position, Square};

use super::board;

/// A legal line, played out. A *ply* is the index of one of its moves: the attacker's are even.
#[derive(Clone, Debug)]
pub(crate) struct PlayedLine {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl PlayedLine {
    /// `line`, as far as its moves are legal or passes.
    pub(crate) fn new(start: &Position, line: &[Move]) -> Self {
        let mut play = Self { positions: vec![start.clone()], moves: Vec::new() };
        for &next in line {
            if !play.end().is_legal_or_pass(next) {
                break;
            }
            play.push(next);
        }
        play
    }

    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The first `plies` moves in algebraic notation, without numbers.
    pub(crate) fn text(&self, plies: usize) -> String {
        let moves: Vec<String> = (0..plies.min(self.len())).map(|ply| self.san(ply)).collect();
        moves.join(" ")
    }

    /// The material that the attacker is up, or down, when the dust has settled after about `plies`.
    pub(crate) fn material_after(&self, plies: usize) -> i32 {
        let calm = (plies..self.len()).find(|&ply| !self.is_forcing(ply));
        let settled = self.settled(calm.unwrap_or(self.len()));
        settled.gain_between(0, settled.len())
    }

    pub(crate) fn san(&self, ply: usize) -> String {
        self.before(ply).san(self.moves[ply])
    }

    pub(crate) fn move_at(&self, ply: usize) -> Move {
        self.moves[ply]
    }

    pub(crate) fn before(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    pub(crate) fn after(&self, ply: usize) -> &Position {
        &self.positions[ply + 1]
    }

    /// The position after so many `plies`, or the end if the line is shorter.
    pub(crate) fn reached_in(&self, plies: usize) -> &Position {
        self.before(plies.min(self.len()))
    }

    pub(crate) fn end(&self) -> &Position {
        &self.positions[self.len()]
    }

    /// The piece that the move takes from the square it goes to.
    pub(crate) fn taken(&self, ply: usize) -> Option<PlacedPiece> {
        let played = self.moves.get(ply).filter(|played| played.kind() != MoveKind::Castle)?;
        board::piece_on(self.before(ply), played.to())
    }

    /// Whether the move captures or promotes.
    pub(crate) fn wins_material(&self, ply: usize) -> bool {
        self.moves.get(ply).is_some_and(|&it| board::immediate_gain(self.before(ply), it) > 0)
    }

    /// Whether the move captures, promotes, checks or answers a check.
    pub(crate) fn is_forcing(&self, ply: usize) -> bool {
        ply < self.len()
            && (self.wins_material(ply)
                || self.before(ply).is_check()
                || self.after(ply).is_check())
    }

    /// What the attacker gains from before the move `from` until before the move `to`.
    pub(crate) fn gain_between(&self, from: usize, to: usize) -> i32 {
        let for_white = self.before(to).material_balance() - self.before(from).material_balance();
        self.before(0).turn().pick(for_white, -for_white)
    }

    /// The ply of the attacker's capture or promotion that completes the gain. Any trade that
    /// follows it wins nothing.
    pub(super) fn winning_capture(&self) -> Option<usize> {
        let gain = self.gain_between(0, self.len());
        let has_gained = |ply: usize| self.gain_between(0, self.len().min(ply + 2)) >= gain;
        (0..self.len()).step_by(2).find(|&ply| self.wins_material(ply) && has_gained(ply))
    }

    /// The first `plies` moves. Where the line itself ends there, perhaps in the middle of an
    /// exchange, that exchange is played out.
    pub(crate) fn settled(&self, plies: usize) -> Self {
        let mut play = Self {
            positions: self.positions[..=plies].to_vec(),
            moves: self.moves[..plies].to_vec(),
        };
        if plies == self.len() && plies > 0 && self.wins_material(plies - 1) {
            let square = self.moves[plies - 1].to();
            while let Some((capture, _)) = board::best_capture(play.end(), square) {
                play.push(capture);
            }
        }
        play
    }

    /// The ply that takes the piece which stands on `square` after `ply`, wherever it has gone.
    pub(crate) fn capture_of(&self, square: Square, ply: usize) -> Option<usize> {
        self.capture_from(square, ply + 1)
    }

    /// Whether the very next move takes the piece that moves at `ply`.
    pub(crate) fn is_taken_back(&self, ply: usize) -> bool {
        self.taken(ply + 1).is_some_and(|taken| taken.square == self.moves[ply].landing())
    }

    /// Where the piece that stands on `square` before `ply` stood at the start.
    pub(crate) fn origin(&self, square: Square, ply: usize) -> Square {
        let step_back = |at, step: &Move| if step.landing() == at { step.from() } else { at };
        self.moves[..ply].iter().rev().fold(square, step_back)
    }

    /// As [`capture_of`](Self::capture_of), for the piece that stands there before `ply`.
    pub(crate) fn capture_from(&self, mut square: Square, ply: usize) -> Option<usize> {
        (ply..self.len()).find(|&later| {
            let is_taken = self.taken(later).is_some_and(|taken| taken.square == square);
            if self.moves[later].from() == square {
                square = self.moves[later].landing();
            }
            is_taken
        })
    }

    fn push(&mut self, next: Move) {
        self.positions.push(self.end().after(next));
        self.moves.push(next);
    }
}
