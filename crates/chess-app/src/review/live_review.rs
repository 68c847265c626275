//! A review as far as the engines have got with it.

use std::sync::mpsc::{self, Receiver};

use chess_core::tree::{GameTree, NodeId, Notes};
use chess_core::{Color, Score};
use chess_engine::{EngineError, Monitor};
use chess_files::open_game::Outline;
use chess_study::review::{Effort, Findings, Judgement, Mark, Performance, Review};
use tui_kit::Waker;

use super::reviewer::Reviewer;
use crate::engine::Pending;

/// How far a review is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    /// This share of it is done.
    Running(f64),
    Complete,
    Failed,
}

/// Follows the engines that review a game's main line.
#[derive(Debug)]
pub(super) struct LiveReview {
    /// All that they have found so far.
    pub(super) review: Review,
    /// The main line with the marks and scores so far. It has no note that could spoil a retry.
    pub(super) marked: GameTree,
    /// The outline of `marked`.
    pub(super) outline: Outline,
    pub(super) stage: Stage,
    /// The review as it will be at its end.
    pub(super) whole: Pending<Review>,
    /// The node of each position in `marked`, by ply.
    nodes: Vec<NodeId>,
    findings: Receiver<Findings>,
    /// The mark and score that each move has in `marked`, by ply.
    annotations: Vec<(Option<Mark>, Option<Score>)>,
    /// The plies of the marked moves, in order. This and the next change only when findings come,
    /// and are wanted at every frame.
    error_plies: Vec<usize>,
    /// By side.
    performances: [Option<Performance>; 2],
}

impl LiveReview {
    pub(super) fn start(
        tree: &GameTree,
        effort: Effort,
        start_reviewer: impl FnOnce() -> Result<Reviewer, EngineError> + Send + 'static,
        waker: &Waker,
    ) -> Self {
        let review = Review::of(tree, effort);
        let mut marked = GameTree::new(tree.start().clone());
        marked.tags = tree.tags.clone();
        let mut nodes = vec![NodeId::ROOT];
        for &played in review.game().moves() {
            nodes.push(marked.play(played).expect("the move was played in this position"));
        }

        let (sender, findings) = mpsc::channel();
        let mut copy = review.clone();
        let wake = Waker::clone(waker);
        let whole = Pending::start(waker, move |link| {
            if copy.is_restored() {
                return Ok(copy);
            }
            // It stops short only when nobody is left to take it for whole.
            start_reviewer()?.analyse(&mut copy, &|| link.should_stop(), |found| {
                sender.send(found.clone()).ok();
                wake();
            })?;
            Ok(copy)
        });
        let stage = if review.is_restored() { Stage::Complete } else { Stage::Running(0.0) };
        let outline = Outline::of(&marked);
        let mut live_review = Self {
            annotations: vec![(None, None); review.plies()],
            error_plies: Vec::new(),
            performances: [None; 2],
            review,
            marked,
            outline,
            stage,
            whole,
            nodes,
            findings,
        };
        live_review.take_in_review();
        live_review
    }

    /// Takes in what has been found since the last call. Returns how the review ended, once,
    /// unless it was a stored one.
    pub(super) fn advance(&mut self) -> Option<Result<(), EngineError>> {
        let Stage::Running(done) = &mut self.stage else { return None };
        // This is read first, so that no findings can come after it.
        let ending = self.whole.outcome().cloned();
        let news: Vec<Findings> = self.findings.try_iter().collect();
        for findings in &news {
            self.review.record(findings);
            *done += findings.share;
        }
        if !news.is_empty() {
            self.take_in_review();
        }
        let ending = ending?;
        self.stage = if ending.is_ok() { Stage::Complete } else { Stage::Failed };
        Some(ending.map(drop))
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running(_))
    }

    /// The node of `marked` after `ply` moves.
    pub(super) fn node(&self, ply: usize) -> NodeId {
        self.nodes[ply]
    }

    /// How many moves lead to `node` of `marked`.
    pub(super) fn ply_of(&self, node: NodeId) -> usize {
        self.outline.index_of(node).map_or(0, |index| index + 1)
    }

    /// The marked moves so far of one side, or of both.
    pub(super) fn errors(
        &self,
        side: Option<Color>,
    ) -> impl DoubleEndedIterator<Item = Judgement<'_>> {
        let errors = self.error_plies.iter().filter_map(|&ply| self.review.judgement(ply));
        errors.filter(move |error| side.is_none_or(|side| error.mover() == side))
    }

    /// The plies of the marked moves so far, in order.
    pub(super) fn error_plies(&self) -> &[usize] {
        &self.error_plies
    }

    pub(super) fn performance(&self, side: Color) -> Option<Performance> {
        self.performances[side.index()]
    }

    /// Brings up to date all that follows from the review.
    fn take_in_review(&mut self) {
        self.performances = Color::ALL.map(|side| self.review.performance(side));
        self.error_plies.clear();
        for judgement in self.review.judgements() {
            let ply = judgement.ply;
            let mark = judgement.mark();
            let score = self.review.score(ply + 1);
            if mark.is_some() {
                self.error_plies.push(ply);
            }
            if self.annotations[ply] == (mark, score) {
                continue;
            }
            self.annotations[ply] = (mark, score);
            let notes = self.marked.notes_mut(self.nodes[ply + 1]);
            *notes = Notes::default();
            notes.nags.extend(mark.map(Mark::nag));
            if let Some(score) = score {
                notes.set_evaluation(score);
            }
        }
    }
}
