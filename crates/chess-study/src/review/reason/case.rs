//! An error, laid out for comparison with the better move.

use chess_core::{Color, Game, Move, Position, Score};

use super::claim::{Claim, ClaimedOutcome};
use crate::motifs::{PlayedLine, board};
use crate::review::{Judgement, winning_chances};

/// After how many plies the material of two lines is compared.
const HORIZONS: [usize; 2] = [6, 10];

/// A man that both lines lose within this many plies is no part of what differs between them.
const SHARED_HORIZON: usize = 8;

/// The largest fall, in centipawns, that a pawn or a small advantage explains.
const SMALL_FALL: i32 = 300;

/// An error and the better move, each with the play that follows.
pub(super) struct Case<'a> {
    pub(super) position: &'a Position,
    pub(super) mover: Color,
    pub(super) played: Move,
    pub(super) best: Move,
    /// The opponent's last move, with the position before it.
    pub(super) previous: Option<(&'a Position, Move)>,
    /// The game with the move played.
    pub(super) game: Game,
    /// The move played, and the best play after it.
    pub(super) worse: PlayedLine,
    /// The best move, and the best play after it.
    pub(super) better: PlayedLine,
    /// The mover's scores at the ends of those lines, as the engine sees them.
    pub(super) after: Score,
    pub(super) before: Score,
    /// What would follow a pass, once that has been searched.
    pub(super) threat: Option<Threat>,
    /// Whether the opponent's last move gave away much of what this one gives back.
    pub(super) follows_gift: bool,
}

/// What the opponent would do if the mover passed.
pub(super) struct Threat {
    /// The pass, and the best play after it.
    pub(super) line: PlayedLine,
    /// The mover's score.
    pub(super) score: Score,
}

/// One side's view of the line that favours it, beside the line that does not.
#[derive(Clone, Copy)]
pub(super) struct Prospect<'a> {
    pub(super) side: Color,
    pub(super) line: &'a PlayedLine,
    pub(super) other: &'a PlayedLine,
    /// The ply of the side's first move: 0 for the mover, and 1 for the opponent.
    pub(super) first: usize,
}

impl<'a> Case<'a> {
    /// `None` if the engine has no move to set against the one played.
    pub(super) fn of(error: &Judgement<'a>) -> Option<Self> {
        let review = error.review;
        let position = error.position();
        let previous = error.ply.checked_sub(1);
        let gift = previous.and_then(|ply| review.judgement(ply)).map_or(0.0, |it| it.fall());
        let worse: Vec<Move> = [error.played].iter().chain(error.reply).copied().collect();
        let mut game = review.game_before(error.ply);
        game.replay(error.played).ok()?;
        Some(Self {
            position,
            mover: position.turn(),
            played: error.played,
            best: error.best()?,
            previous: previous.map(|ply| (review.position(ply), review.game().moves()[ply])),
            game,
            worse: PlayedLine::new(position, &worse),
            better: PlayedLine::new(position, review.line(error.ply)),
            after: error.engine_after,
            before: error.engine_before,
            threat: None,
            follows_gift: 2.0 * gift > error.fall(),
        })
    }

    pub(super) fn best_san(&self) -> String {
        self.position.san(self.best)
    }

    /// The opponent's best answer to the move played.
    pub(super) fn reply(&self) -> Option<Move> {
        self.worse.moves().get(1).copied()
    }

    /// What the move played offers the opponent.
    pub(super) fn allowed(&self) -> Prospect<'_> {
        Prospect { side: !self.mover, line: &self.worse, other: &self.better, first: 1 }
    }

    /// What the best move offered the mover.
    pub(super) fn missed(&self) -> Prospect<'_> {
        Prospect { side: self.mover, line: &self.better, other: &self.worse, first: 0 }
    }

    /// How much more material the better line leaves the mover, in pawns.
    pub(super) fn material_cost(&self) -> i32 {
        let [early, late] = HORIZONS
            .map(|plies| self.better.material_after(plies) - self.worse.material_after(plies));
        early.max(late)
    }

    /// The points of winning chances between the two lines.
    pub(super) fn fall(&self) -> f64 {
        winning_chances(self.before) - winning_chances(self.after)
    }

    /// Whether something as small as a pawn can be all that the move costs.
    pub(super) fn is_small(&self) -> bool {
        matches!((self.before, self.after), (Score::Centipawns(before), Score::Centipawns(after))
            if before - after <= SMALL_FALL)
    }

    /// Whether `capture` takes the piece that has just captured.
    pub(super) fn takes_back(&self, capture: Move) -> bool {
        self.previous.is_some_and(|(position, last)| {
            position.captured_by(last).is_some() && last.to() == capture.to()
        })
    }

    /// Whether the move played and the best move capture on one square.
    pub(super) fn both_take(&self) -> bool {
        self.worse.taken(0).is_some() && self.worse.taken(0) == self.better.taken(0)
    }

    /// Whether the better line makes the very capture that was played, but one move later.
    pub(super) fn is_missed_in_between(&self) -> bool {
        let taken = self.worse.taken(0);
        taken.is_some() && self.better.taken(2) == taken && self.better.is_forcing(0)
    }

    /// Whether the move is a trade that the opponent completes only after a forcing move of their own.
    pub(super) fn is_allowed_in_between(&self) -> bool {
        let square = self.played.to();
        self.worse.taken(0).is_some()
            && self.worse.is_forcing(1)
            && board::best_capture(self.worse.after(0), square).is_some()
            && self.worse.taken(3).is_some_and(|taken| taken.square == square)
            && self.worse.capture_of(square, 0) == Some(3)
    }

    /// Whether the opponent's answer is what a pass would have met as well.
    pub(super) fn reply_was_threatened(&self) -> bool {
        self.threat
            .as_ref()
            .is_some_and(|threat| threat.line.moves().get(1).copied() == self.reply())
    }

    /// Whether the move does harm of its own: a pass would have kept much of what it gives away.
    pub(super) fn is_worse_than_pass(&self) -> bool {
        self.threat.as_ref().is_some_and(|threat| {
            winning_chances(threat.score) - winning_chances(self.after) > self.fall() / 3.0
        })
    }
}

impl Prospect<'_> {
    /// Whether it is the opponent's, which the move played allows.
    pub(super) fn is_allowed(self) -> bool {
        self.first == 1
    }

    /// The plies of the side's first `count` moves, as far as the line goes.
    pub(super) fn plies(self, count: usize) -> impl Iterator<Item = usize> {
        (self.first..self.line.len()).step_by(2).take(count)
    }

    /// The same side's view of the other line.
    pub(super) fn reversed(self) -> Self {
        Self { line: self.other, other: self.line, ..self }
    }

    /// The ply at which the other line takes the man that `ply` takes, if that is soon.
    pub(super) fn same_capture(self, ply: usize) -> Option<usize> {
        let origin = self.line.origin(self.line.taken(ply)?.square, ply);
        self.other.capture_from(origin, 0).filter(|&ply| ply < SHARED_HORIZON)
    }

    /// Whether the other line wins the man that `ply` takes, and as cheaply.
    pub(super) fn is_won_anyway(self, ply: usize) -> bool {
        let is_as_cheap = |same| !self.other.is_taken_back(same) || self.line.is_taken_back(ply);
        self.same_capture(ply).is_some_and(is_as_cheap)
    }

    /// The moves from the side's first up to and including `ply`.
    pub(super) fn text(self, ply: usize) -> String {
        let moves: Vec<String> = (self.first..=ply).map(|ply| self.line.san(ply)).collect();
        moves.join(" ")
    }

    /// The claim that the side's first move leads to `outcome`, whatever the defence.
    pub(super) fn leads_to(self, outcome: ClaimedOutcome) -> Claim {
        self.claim(self.first, outcome)
    }

    /// The claim that the line up to and including `ply` has this `outcome`.
    pub(super) fn claim(self, ply: usize, outcome: ClaimedOutcome) -> Claim {
        Claim { line: self.line.moves().iter().take(ply + 1).copied().collect(), outcome }
    }
}
