//! What a reason says that only a search can settle, in a form that any engine can check.

use chess_core::{Color, Game, Move, MoveKind, Position, Score};
use chess_engine::{Analyser, EngineError, Limits, Monitor};

use super::features::{self, RUN_HORIZON};
use crate::motifs::{PlayedLine, board};
use crate::review::evaluation::Evaluation;
use crate::review::{Scale, winning_chances};

/// A game is drawn within this many points of even chances, and won beyond this many.
const DRAW_MARGIN: f64 = 10.0;
const WIN_MARGIN: f64 = 15.0;

/// Best play gives away fewer points of winning chances than a mistake does.
const BEST_PLAY_MARGIN: f64 = 10.0;

/// A defence is nearly as good as the best within this many points.
const DEFENCE_MARGIN: f64 = 5.0;

/// Material is won if it comes within this many plies of the claim's line, and stays for `HOLD`.
const MATERIAL_HORIZON: usize = 14;
const HOLD: usize = 3;

/// That best play after some moves has an outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The moves, from the position before the error. The first may be a pass.
    pub line: Vec<Move>,
    /// What follows.
    pub outcome: ClaimedOutcome,
}

/// What a [`Claim`] expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimedOutcome {
    /// This side mates.
    Mate(Color),
    /// A side wins material, or mates. A gain of several pawns may come out a pawn smaller.
    Material {
        /// The side.
        side: Color,
        /// How many pawns' worth.
        points: i32,
        /// The ply of the line from which it is counted.
        since: usize,
    },
    /// The game is level.
    Draw,
    /// This side is winning.
    Win(Color),
    /// This side strikes at the king more than once, or mates.
    Attack(Color),
    /// This side gets a passed pawn to the sixth rank, or mates.
    PassedPawn(Color),
    /// After its first move, the line changes the winning chances by less than a mistake would.
    BestPlay,
}

impl Claim {
    /// Whether `engine` bears it out. `game` ends just before the error.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    pub fn holds(
        &self,
        game: &Game,
        engine: &mut dyn Analyser,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<bool, EngineError> {
        let found = search_after(game, &self.line, engine, limits, monitor)?;
        if self.outcome == ClaimedOutcome::BestPlay && self.line.len() > 1 {
            let start = search_after(game, &self.line[..1], engine, limits, monitor)?;
            let change = winning_chances(start.score) - winning_chances(found.score);
            return Ok(change.abs() < BEST_PLAY_MARGIN);
        }
        Ok(self.is_shown_by(game.position(), &found))
    }

    /// Whether its outcome follows the best defence, and the second best too if that is nearly as
    /// good. Which of two such moves an engine prefers is chance.
    pub(super) fn withstands(
        &self,
        game: &Game,
        engine: &mut dyn Analyser,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<bool, EngineError> {
        let start = game.position();
        let best = search_after(game, &self.line, engine, limits, monitor)?;
        if !self.is_shown_by(start, &best) {
            return Ok(false);
        }
        let play = PlayedLine::new(start, &self.line);
        let mut others = play.end().legal_moves();
        others.retain(|other| best.line.first() != Some(other));
        if others.is_empty() || self.is_plain_capture(&play) {
            return Ok(true);
        }
        let second =
            search_after(game, &self.line, engine, &limits.clone().among(others), monitor)?;
        let for_defender =
            |score: Score| if play.end().turn() == start.turn() { score } else { -score };
        let [best_chances, second_chances] =
            [best.score, second.score].map(|score| winning_chances(for_defender(score)));
        Ok(best_chances - second_chances > DEFENCE_MARGIN || self.is_shown_by(start, &second))
    }

    /// Whether the last move of `play` wins all that is claimed, on the spot.
    fn is_plain_capture(&self, play: &PlayedLine) -> bool {
        let last = play.len() - 1;
        matches!(self.outcome, ClaimedOutcome::Material { points, .. }
            if board::exchange_gain(play.before(last), play.move_at(last)) >= points)
    }

    /// Whether the play that a search has `found` after the line has the outcome.
    fn is_shown_by(&self, start: &Position, found: &Evaluation) -> bool {
        let play = PlayedLine::new(start, &[&self.line[..], &found.line].concat());
        let mover = start.turn();
        let score_of = |side| if side == mover { found.score } else { -found.score };
        let mates = |side| matches!(score_of(side), Score::Mate(1..));
        let lead = |side| winning_chances(score_of(side)) - 50.0;
        match self.outcome {
            ClaimedOutcome::Mate(side) => mates(side),
            ClaimedOutcome::Material { side, points, since } => {
                mates(side) || self.lasting_gain(&play, side, since) >= (points - 1).max(1)
            }
            ClaimedOutcome::Draw => lead(mover).abs() <= DRAW_MARGIN,
            ClaimedOutcome::Win(side) => lead(side) >= WIN_MARGIN,
            ClaimedOutcome::Attack(side) => {
                mates(side) || features::attacking_plies(&play, side).count() > 1
            }
            ClaimedOutcome::PassedPawn(side) => {
                mates(side) || features::runner(&play, side, RUN_HORIZON).is_some()
            }
            ClaimedOutcome::BestPlay => true,
        }
    }

    /// The most material that `side` is up for several plies together, or at the end of `play`.
    fn lasting_gain(&self, play: &PlayedLine, side: Color, since: usize) -> i32 {
        let play = play.settled(play.len());
        let gain = |ply| features::material(play.before(ply), side);
        let last = play.len().min(self.line.len() + MATERIAL_HORIZON);
        let kept = |ply: usize| (ply..=play.len().min(ply + HOLD)).map(gain).min();
        (self.line.len()..=last).filter_map(kept).max().map_or(0, |kept| kept - gain(since))
    }
}

/// Searches the position after `line`. The score is on lichess's scale, for the side that starts it.
pub(super) fn search_after(
    game: &Game,
    line: &[Move],
    engine: &mut dyn Analyser,
    limits: &Limits,
    monitor: &mut dyn Monitor,
) -> Result<Evaluation, EngineError> {
    let mut game = game.clone();
    for &next in line {
        if next.kind() == MoveKind::Pass {
            // Other programs cannot be sent a pass.
            game = Game::new(game.position().after(next));
        } else {
            game.replay(next).expect("a claim's line is legal");
        }
    }
    let found = Evaluation::search_unless_over(&game, engine, limits, monitor)?;
    let score = Scale::of(engine).apply(found.score);
    Ok(Evaluation { score: if line.len().is_multiple_of(2) { score } else { -score }, ..found })
}
