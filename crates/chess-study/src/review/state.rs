//! What a review knows of each position of its game.

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Game, GameResult, Move, MoveKind, Position, Score};

use super::evaluation::Evaluation;
use super::lean::{self, Lean};
use super::{Effort, Findings, Mark, Reason, Scale, lichess, unclaimed, winning_chances};
use crate::openings::{Namer, Opening};

/// No position can repeat across more plies than this: the game would have been drawn.
const LONGEST_HISTORY: usize = 150;

/// What lichess takes White's lead to be before the first move.
const START_SCORE: Score = Score::Centipawns(15);

/// A game, and what is known so far of each of its positions.
///
/// A *ply* is the index of a move, from 0, and also of the position before it.
#[derive(Clone, Debug)]
pub struct Review {
    game: Game,
    pub(super) namer: Namer,
    pub(super) scale: Scale,
    lean: Lean,
    /// What an engine found in each position, the last one included.
    pub(super) evaluations: Vec<Option<Evaluation>>,
    /// How the side to move stands in each, on lichess's scale.
    pub(super) scores: Vec<Option<Score>>,
    /// The scores that came with the game, which count before the engine's. Empty if none did.
    given: Vec<Option<Score>>,
    /// With those scores, the better move that the game names for each of its moves.
    pub(super) given_best: Vec<Option<Move>>,
    /// The reason for each error, once the last round has settled it.
    pub(super) reasons: Vec<Option<Reason>>,
    /// For each position, whether it leads up to or follows a draw that nobody claimed.
    is_played_on: Vec<bool>,
    /// Whether it was read whole from its game. Its lines are then only as long as is worth showing.
    pub(super) is_restored: bool,
}

impl Review {
    /// A review that has judged nothing yet. It waits for the [openings](crate::openings) to load.
    pub fn new(game: Game) -> Self {
        let positions = game.moves().len() + 1;
        Self {
            namer: Namer::over(game.earlier_positions().iter().chain([game.position()])),
            is_played_on: unclaimed::played_on(&game, GameResult::Unfinished),
            game,
            scale: Scale::FITTED,
            lean: Lean::default(),
            evaluations: vec![None; positions],
            scores: vec![None; positions],
            given: Vec::new(),
            given_best: Vec::new(),
            reasons: vec![None; positions],
            is_restored: false,
        }
    }

    /// A review of the main line of `tree`, to be made with this `effort`.
    ///
    /// If one is [stored](Self::stored) in the game, it is that. If lichess has analysed the game,
    /// its scores stand, and the engine looks hard only at the errors, to explain them. Whoever asks
    /// for another engine or for more than the usual time wants a second opinion, and gets one.
    pub fn of(tree: &GameTree, effort: Effort) -> Self {
        if !effort.is_ordinary() {
            return Self::of_main_line(tree);
        }
        if let Some(stored) = Self::stored(tree) {
            return stored;
        }
        let mut review = Self::of_main_line(tree);
        if let Some(scores) = lichess::scores(tree) {
            // A move is judged only once the engine has a line to show for it.
            review.given = review.for_movers(scores);
            let nodes = tree.line_after(NodeId::ROOT);
            review.given_best = nodes.map(|node| lichess::better_move(tree, node)).collect();
        }
        review
    }

    /// A review of the main line of `tree` that takes nothing from its notes.
    pub(super) fn of_main_line(tree: &GameTree) -> Self {
        let game = tree.game_at(tree.end_of_line(NodeId::ROOT));
        let is_played_on = unclaimed::played_on(&game, tree.tags.result());
        Self { is_played_on, ..Self::new(game) }
    }

    /// A review by scores that come from elsewhere, such as `[%eval]` comments: White's after each
    /// move, on lichess's scale. It knows no better moves.
    pub fn from_scores(game: Game, for_white: impl IntoIterator<Item = Option<Score>>) -> Self {
        let mut review = Self::new(game);
        review.scores = review.for_movers(for_white);
        review
    }

    /// The score of the side to move in each position, from White's after each move.
    fn for_movers(&self, for_white: impl IntoIterator<Item = Option<Score>>) -> Vec<Option<Score>> {
        let start = self.is_from_start().then_some(START_SCORE);
        let mut scores = [start].into_iter().chain(for_white);
        let for_mover = |ply| {
            let score = scores.next().flatten()?;
            Some(score.for_white(self.position(ply).turn()))
        };
        (0..=self.plies()).map(for_mover).collect()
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

    /// The game before the move `ply`, with as much of its past as can bear on repetitions. Where
    /// the players went on past a draw that they could claim, it has no past, and so no such draw.
    ///
    /// # Panics
    ///
    /// If the game has fewer than `ply` moves.
    pub fn game_before(&self, ply: usize) -> Game {
        if self.is_played_on[ply] {
            return Game::new(unclaimed::with_fresh_clock(self.position(ply)));
        }
        let reversible = (self.position(ply).halfmove_clock() as usize).min(LONGEST_HISTORY);
        let past = self.game.moves()[..ply].iter().rev().take(reversible);
        let first = ply - past.take_while(|played| played.kind() != MoveKind::Pass).count();
        let mut game = Game::new(self.position(first).clone());
        for &played in &self.game.moves()[first..ply] {
            game.replay(played).expect("the move was played in this position");
        }
        game
    }

    /// How White stands before the move `ply`, once it has been analysed. Checkmate has no score.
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

    /// Takes in what an engine found for this game. [`analyse`](Self::analyse) does so itself; this
    /// is for a copy that follows it on another thread.
    pub fn record(&mut self, findings: &Findings) {
        for (ply, evaluation) in &findings.evaluations {
            self.evaluations[*ply] = Some(evaluation.clone());
            self.rescale(*ply);
        }
        for (ply, reason) in &findings.reasons {
            self.reasons[*ply] = Some(reason.clone());
        }
        // Our own engine's scale was fitted to its scores as they are.
        if findings.scale != Scale::FITTED {
            self.scale = findings.scale;
            let sound_moves = (0..self.plies()).filter(|&ply| self.is_sound(ply));
            self.lean = Lean::measure(sound_moves.filter_map(|ply| self.scores_around(ply)));
            (0..=self.plies()).for_each(|ply| self.rescale(ply));
        }
    }

    /// The engine's own scores before and after the move `ply`.
    fn scores_around(&self, ply: usize) -> Option<[Score; 2]> {
        let [Some(before), Some(after)] = self.evaluations.get(ply..ply + 2)? else { return None };
        Some([before.score, after.score])
    }

    /// Whether the move `ply` is the engine's own choice, or a book move.
    fn is_sound(&self, ply: usize) -> bool {
        self.line(ply).first() == self.game.moves().get(ply) || ply < self.namer.book_plies()
    }

    /// The score of `found` on lichess's scale, by its engine's `scale`. A game that is over has no lean.
    pub(super) fn scaled(&self, found: &Evaluation, scale: Scale) -> Score {
        let lean = if found.line.is_empty() { Lean::default() } else { self.lean };
        scale.apply(lean.remove_from(found.score))
    }

    fn rescale(&mut self, ply: usize) {
        let given = self.given.get(ply).copied().flatten();
        self.scores[ply] = self.engine_score(ply).map(|found| given.unwrap_or(found));
    }

    /// What the engine makes of a position, on lichess's scale.
    pub(super) fn engine_score(&self, ply: usize) -> Option<Score> {
        let found = self.evaluations[ply].as_ref()?;
        if ply == 0 && self.is_from_start() {
            return Some(START_SCORE);
        }
        let is_draw = (ply.saturating_sub(1)..=ply)
            .filter_map(|ply| self.scores_around(ply))
            .any(lean::is_draw);
        Some(if is_draw { self.scale.apply(found.score) } else { self.scaled(found, self.scale) })
    }

    pub(super) fn has_given_scores(&self) -> bool {
        !self.given.is_empty()
    }

    /// Whether the scores that came with the game make the move `ply` an error.
    pub(super) fn is_given_as_error(&self, ply: usize) -> bool {
        let Some(&[Some(before), Some(after)]) = self.given.get(ply..ply + 2) else { return false };
        Mark::between(before, -after).is_some()
    }

    /// The engine's line from a position; empty if there is none.
    pub(super) fn line(&self, ply: usize) -> &[Move] {
        self.evaluations[ply].as_ref().map_or(&[], |evaluation| &evaluation.line)
    }

    fn is_from_start(&self) -> bool {
        self.position(0).repeats(&Position::start())
    }
}
