//! What a review knows of each position of its game.

use chess_core::{Game, Move, MoveKind, Position, Score};

use super::{Evaluation, Scale, winning_chances};
use crate::openings::{Namer, Opening};

/// What lichess takes White's lead to be before the first move.
const START_SCORE: Score = Score::Centipawns(15);

/// No position can repeat across more plies than this: the game would have been drawn.
const LONGEST_HISTORY: usize = 150;

/// A game, and what is known so far of each of its positions.
///
/// A *ply* is the index of a move, from 0, and also of the position before it.
#[derive(Clone, Debug)]
pub struct Review {
    pub(super) game: Game,
    pub(super) namer: Namer,
    pub(super) scale: Scale,
    /// What an engine found in each position, the last one included.
    pub(super) evaluations: Vec<Option<Evaluation>>,
    /// How the side to move stands in each, on lichess's scale.
    pub(super) scores: Vec<Option<Score>>,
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
        if position.is_checkmate() {
            return None;
        }
        let score = (*self.scores.get(ply)?)?;
        Some(score.for_white(position.turn()))
    }

    /// White's [`winning_chances`] in that position, once it has been analysed.
    pub fn white_chances(&self, ply: usize) -> Option<f64> {
        Some(winning_chances((*self.scores.get(ply)?)?.for_white(self.position(ply).turn())))
    }

    /// The game before the move `ply`, with as much of its past as can bear on repetitions.
    ///
    /// # Panics
    ///
    /// If the game has fewer than `ply` moves.
    pub fn game_before(&self, ply: usize) -> Game {
        let reversible = (self.position(ply).halfmove_clock() as usize).min(LONGEST_HISTORY);
        let past = self.game.moves()[..ply].iter().rev().take(reversible);
        let first = ply - past.take_while(|played| played.kind() != MoveKind::Pass).count();
        let mut game = Game::new(self.position(first).clone());
        for &played in &self.game.moves()[first..ply] {
            game.replay(played).expect("the move was played in this position");
        }
        game
    }

    pub(super) fn rescale(&mut self, ply: usize) {
        let is_start = ply == 0 && self.is_from_start();
        let scaled =
            |it: &Evaluation| if is_start { START_SCORE } else { self.scale.apply(it.score) };
        self.scores[ply] = self.evaluations[ply].as_ref().map(scaled);
    }

    /// The engine's line from a position; empty if there is none.
    pub(super) fn line(&self, ply: usize) -> &[Move] {
        self.evaluations[ply].as_ref().map_or(&[], |evaluation| &evaluation.line)
    }

    fn is_from_start(&self) -> bool {
        self.position(0).repeats(&Position::start())
    }
}
