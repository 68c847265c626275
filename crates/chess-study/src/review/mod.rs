//! Game review: which moves were errors, and why. Marks and accuracy mean what they do on lichess.
//!
//! A [`Review`] starts empty and fills with the [`Findings`] of engines, which [`Review::analyse`]
//! sets to work. At any time it gives a [`Judgement`] of each move whose positions it has seen.
//!
//! ```
//! use chess_core::{Game, Position};
//! use chess_engine::{Analyser, Engine, Unwatched};
//! use chess_study::review::{Effort, Mark, Review};
//!
//! let mut game = Game::new(Position::start());
//! for text in ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"] {
//!     game.play(game.position().read_move(text)?)?;
//! }
//! let mut review = Review::new(game);
//! let mut engines: [Box<dyn Analyser + Send>; 1] = [Box::new(Engine::new(0))];
//! review.analyse(Effort::Nodes(500_000), &mut engines, || Unwatched, |_| {})?;
//! let error = review.judgement(5).unwrap();
//! assert_eq!(error.mark(), Some(Mark::Blunder));
//! assert_eq!(error.reason().unwrap().to_string(), "allows mate in one with Qxf7#");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod annotate;
mod chances;
mod evaluation;
mod judgement;
mod mark;
mod reason;
mod retry;
mod scale;
mod schedule;
mod search;
#[cfg(test)]
mod tests;
mod totals;

use chess_core::{Color, Game, Move, Position, Score};

pub use self::accuracy::Performance;
pub use self::chances::winning_chances;
use self::evaluation::Evaluation;
pub use self::judgement::Judgement;
pub use self::mark::Mark;
pub use self::reason::Reason;
pub use self::retry::Attempt;
pub use self::scale::Scale;
pub use self::schedule::Effort;
pub use self::search::Findings;
pub use self::totals::{Cost, Kind, Phase, Totals};
use crate::openings::{Namer, Opening};

/// What lichess takes White's lead to be before the first move.
const START_SCORE: Score = Score::Centipawns(15);

/// A game, and what is known so far of each of its positions.
///
/// A *ply* is the index of a move, from 0, and also of the position before it.
#[derive(Clone, Debug)]
pub struct Review {
    game: Game,
    namer: Namer,
    scale: Scale,
    /// What an engine found in each position, the last one included.
    evaluations: Vec<Option<Evaluation>>,
    /// How the side to move stands in each, on lichess's scale.
    scores: Vec<Option<Score>>,
}

impl Review {
    /// A review that has judged nothing yet. It waits for the [openings](crate::openings) to load.
    pub fn new(game: Game) -> Self {
        let positions = game.moves().len() + 1;
        Self {
            namer: Namer::over(game.earlier_positions().iter().chain([game.position()])),
            game,
            scale: Scale::FITTED,
            evaluations: vec![None; positions],
            scores: vec![None; positions],
        }
    }

    /// A review by scores that come from elsewhere, such as `[%eval]` comments: White's after each
    /// move, on lichess's scale. It knows no better moves.
    pub fn from_scores(game: Game, for_white: impl IntoIterator<Item = Option<Score>>) -> Self {
        let mut review = Self::new(game);
        let start = review.is_from_start().then_some(START_SCORE);
        for (ply, score) in (0..=review.plies()).zip([start].into_iter().chain(for_white)) {
            review.scores[ply] = score.map(|score| score.for_white(review.position(ply).turn()));
        }
        review
    }

    /// The same findings, read by another scale.
    pub fn with_scale(mut self, scale: Scale) -> Self {
        self.scale = scale;
        (0..=self.plies()).for_each(|ply| self.rescale(ply));
        self
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many moves the game has, counting both sides'.
    pub fn plies(&self) -> usize {
        self.game.moves().len()
    }

    /// The game's opening.
    pub fn opening(&self) -> Option<Opening> {
        self.namer.opening()
    }

    /// The position before the move `ply`, or the last one.
    pub fn position(&self, ply: usize) -> &Position {
        self.game.earlier_positions().get(ply).unwrap_or(self.game.position())
    }

    /// How White stands in that position, once it has been analysed. Checkmate has no score.
    pub fn score(&self, ply: usize) -> Option<Score> {
        let position = self.position(ply);
        let score = (*self.scores.get(ply)?).filter(|_| !position.is_checkmate())?;
        Some(score.for_white(position.turn()))
    }

    /// White's [`winning_chances`] in that position, once it has been analysed.
    pub fn white_chances(&self, ply: usize) -> Option<f64> {
        Some(winning_chances((*self.scores.get(ply)?)?.for_white(self.position(ply).turn())))
    }

    /// The judgement of a move, once the positions before and after it have been analysed.
    pub fn judgement(&self, ply: usize) -> Option<Judgement<'_>> {
        let played = *self.game.moves().get(ply)?;
        Some(Judgement {
            review: self,
            ply,
            played,
            before: self.scores[ply]?,
            after: -self.scores[ply + 1]?,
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

    /// Takes in what an engine found for this game. [`analyse`](Self::analyse) does so itself; this
    /// is for a copy that follows it on another thread.
    pub fn record(&mut self, findings: &Findings) {
        for (ply, evaluation) in &findings.evaluations {
            self.evaluations[*ply] = Some(evaluation.clone());
            self.rescale(*ply);
        }
    }

    fn rescale(&mut self, ply: usize) {
        let is_start = ply == 0 && self.is_from_start();
        let scaled =
            |it: &Evaluation| if is_start { START_SCORE } else { self.scale.apply(it.score) };
        self.scores[ply] = self.evaluations[ply].as_ref().map(scaled);
    }

    /// The engine's line from a position; empty if there is none.
    fn line(&self, ply: usize) -> &[Move] {
        self.evaluations[ply].as_ref().map_or(&[], |evaluation| &evaluation.line)
    }

    fn is_from_start(&self) -> bool {
        self.position(0).repeats(&Position::start())
    }
}
