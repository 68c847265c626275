//! What a review makes of one move.

use chess_core::{Color, Move, MoveKind, Position, Score};

use super::{Mark, Review, winning_chances};
use crate::motifs::Tactic;
use crate::openings;

/// How many plies of the better line are worth showing, unless it mates or wins something later.
const LINE_PLIES: usize = 6;

/// A game is past marking once it is lost by this many pawns, in the score or on the board.
const HOPELESS: i32 = 10;

/// One move, weighed against the best.
#[derive(Clone, Copy, Debug)]
pub struct Judgement<'a> {
    pub(super) review: &'a Review,
    /// Which move of the game it is, from 0.
    pub ply: usize,
    /// The move.
    pub played: Move,
    /// The mover's score with best play.
    pub before: Score,
    /// The mover's score after this move.
    pub after: Score,
    /// The same two as the engine sees them, which is what its lines can show. They differ only
    /// where the scores came with the game.
    pub(super) engine_before: Score,
    pub(super) engine_after: Score,
    /// The best play after this move.
    pub reply: &'a [Move],
}

impl Review {
    /// The judgement of a move, once the positions before and after it have been analysed.
    pub fn judgement(&self, ply: usize) -> Option<Judgement<'_>> {
        let played = *self.game().moves().get(ply)?;
        let before = self.scores[ply]?;
        let after = -self.scores[ply + 1]?;
        Some(Judgement {
            review: self,
            ply,
            played,
            before,
            after,
            engine_before: self.engine_score(ply).unwrap_or(before),
            engine_after: self.engine_score(ply + 1).map_or(after, |theirs| -theirs),
            reply: self.line(ply + 1),
        })
    }

    /// The judgements so far, in the order of play.
    pub fn judgements(&self) -> impl DoubleEndedIterator<Item = Judgement<'_>> {
        (0..self.plies()).filter_map(|ply| self.judgement(ply))
    }

    /// The marked moves of one side, or of both.
    pub fn errors(&self, side: Option<Color>) -> impl DoubleEndedIterator<Item = Judgement<'_>> {
        let is_wanted = move |it: &Judgement| side.is_none_or(|side| it.mover() == side);
        self.judgements().filter(is_wanted).filter(|judgement| judgement.mark().is_some())
    }

    /// The engine's line from a position, far enough to make its point.
    pub(super) fn line_to_show(&self, ply: usize) -> &[Move] {
        self.to_the_point(self.position(ply), self.line(ply))
    }

    fn to_the_point<'a>(&self, position: &Position, line: &'a [Move]) -> &'a [Move] {
        if self.is_restored {
            return line;
        }
        let tactic = Tactic::of_line(position, None, line);
        &line[..tactic.map_or(0, |tactic| tactic.plies()).max(LINE_PLIES).min(line.len())]
    }
}

impl<'a> Judgement<'a> {
    /// The review that it is a part of.
    pub fn review(&self) -> &'a Review {
        self.review
    }

    /// The position before the move.
    pub fn position(&self) -> &'a Position {
        self.review.position(self.ply)
    }

    /// The side that made it.
    pub fn mover(&self) -> Color {
        self.position().turn()
    }

    /// The move in algebraic notation.
    pub fn san(&self) -> String {
        self.position().san(self.played)
    }

    /// The engine's choice.
    pub fn best(&self) -> Option<Move> {
        self.review.line(self.ply).first().copied()
    }

    /// The engine's choice in algebraic notation.
    pub fn best_san(&self) -> Option<String> {
        self.best().map(|best| self.position().san(best))
    }

    /// The engine's choice and the play after it, far enough to make its point.
    pub fn best_line(&self) -> &'a [Move] {
        self.review.line_to_show(self.ply)
    }

    /// The [`reply`](Self::reply), far enough to make its point.
    pub fn refutation(&self) -> &'a [Move] {
        self.review.to_the_point(&self.position().after(self.played), self.reply)
    }

    /// How many points of [`winning_chances`] the move gave away.
    pub fn fall(&self) -> f64 {
        (winning_chances(self.before) - winning_chances(self.after)).max(0.0)
    }

    /// Whether the move is opening theory: it reaches a named position, or lies on the way to one.
    /// The catalogue names Fool's Mate too, so a blunder on the way is not theory.
    pub fn is_book(&self) -> bool {
        self.ply < self.review.namer.book_plies()
            && (Mark::between(self.before, self.after) != Some(Mark::Blunder)
                || openings::at(&self.position().after(self.played)).is_some())
    }

    /// Its mark, if it is an error. Book moves, the engine's own choice, passes and the moves of a
    /// hopeless game never are.
    pub fn mark(&self) -> Option<Mark> {
        let is_exempt = self.best() == Some(self.played) || self.played.kind() == MoveKind::Pass;
        if is_exempt || self.is_book() || self.is_hopeless() {
            return None;
        }
        Mark::between(self.before, self.after)
    }

    /// Whether the game was lost already, to a forced mate or by ten pawns.
    fn is_hopeless(&self) -> bool {
        let deficit = self.mover().pick(-1, 1) * self.position().material_balance();
        match self.before {
            Score::Mate(moves) => moves < 0,
            // Material alone will not do, since a sacrifice may be sound.
            Score::Centipawns(lead) if deficit >= HOPELESS => lead <= -HOPELESS * 50,
            Score::Centipawns(lead) => lead <= -HOPELESS * 100,
        }
    }

    /// The mate that the move brings nearer, in a game that was lost to one already. That gets no mark.
    pub fn hastened_mate(&self) -> Option<Tactic> {
        let (Score::Mate(before @ ..0), Score::Mate(after @ ..0)) =
            (self.engine_before, self.engine_after)
        else {
            return None;
        };
        let is_hastened =
            after > before && self.best() != Some(self.played) && !self.reply.is_empty();
        let next = self.position().after(self.played);
        is_hastened.then(|| Tactic::of_mate(&next, self.reply, after.unsigned_abs()))
    }
}
