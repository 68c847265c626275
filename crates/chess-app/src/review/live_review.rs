//! A review as far as the engines have got with it.

use std::sync::mpsc::{self, Receiver};

use chess_core::tree::{GameTree, NodeId, Notes};
use chess_engine::{EngineError, Monitor};
use chess_files::open_game::Outline;
use chess_study::review::{Effort, Findings, Mark, Review};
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
        let mut live_review = Self { review, marked, outline, stage, whole, nodes, findings };
        live_review.mark_moves();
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
            self.mark_moves();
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

    fn mark_moves(&mut self) {
        for judgement in self.review.judgements() {
            let notes = self.marked.notes_mut(self.nodes[judgement.ply + 1]);
            *notes = Notes::default();
            notes.nags.extend(judgement.mark().map(Mark::nag));
            if let Some(score) = self.review.score(judgement.ply + 1) {
                notes.set_evaluation(score);
            }
        }
    }
}
