//! A game under review: the analysis as it comes in, and the place that the user has reached.

mod retry;
pub mod reviewer;

use std::time::Duration;

use chess_core::Color;
use chess_core::tree::{GameTree, NodeId, Notes};
use chess_engine::{EngineError, Monitor};
use chess_study::puzzles::OwnMistake;
use chess_study::review::{Effort, Findings, Judgement, Mark, Review};

pub use self::retry::{Retry, RetryState};
use self::reviewer::{ENGINES_A_GAME, Reviewer};
use super::play::setup::Players;
use crate::engine::{EngineChoice, EngineWorker, Job, JobEvent, Waker};

/// A game to review.
pub struct ReviewRequest {
    /// Its main line is reviewed.
    pub tree: GameTree,
    /// The side of the person who played the computer, whose mistakes are kept as puzzles.
    pub player: Option<Color>,
    /// About how long the analysis takes.
    pub time: Duration,
}

impl ReviewRequest {
    pub fn new(tree: GameTree) -> Self {
        let player = Players::of(&tree.tags).computer.map(|computer| !computer.side);
        Self { tree, player, time: Effort::DEFAULT_TIME }
    }
}

/// What has happened in the background.
pub enum ReviewEvent {
    /// Those of the mistakes to be [kept](ReviewSession::keep_mistakes) that make puzzles.
    Puzzles(Vec<OwnMistake>),
    Failed(EngineError),
}

/// A review that fills in while it is looked at.
pub struct ReviewSession {
    request: ReviewRequest,
    review: Review,
    /// The main line alone, with the review's marks and scores.
    marked: GameTree,
    /// The node of each position in `marked`, by ply.
    nodes: Vec<NodeId>,
    /// The position on show: the one after this many moves.
    ply: usize,
    engine: EngineChoice,
    analysis: Option<Job<bool, Findings>>,
    progress: f64,
    is_complete: bool,
    /// The side whose mistakes are to be kept once the review is complete.
    side_to_keep: Option<Color>,
    puzzles: Option<Job<Vec<OwnMistake>>>,
    worker: EngineWorker,
    /// Apart from `worker`, so that a retry need not wait for the analysis.
    retry_worker: EngineWorker,
}

impl ReviewSession {
    pub fn start(request: ReviewRequest, engine: EngineChoice, waker: &Waker) -> Self {
        let game = request.tree.game_at(request.tree.end_of_line(NodeId::ROOT));
        let mut marked = GameTree::new(request.tree.start().clone());
        marked.tags = request.tree.tags.clone();
        let mut nodes = vec![NodeId::ROOT];
        nodes
            .extend(game.moves().iter().map(|&played| marked.play(played).expect("it was played")));

        let (review, mut worker) = (Review::new(game), EngineWorker::new(EngineChoice::default()));
        let (mut copy, choice, time) = (review.clone(), engine.clone(), request.time);
        let analysis = worker.run(waker, move |_, link| {
            let mut reviewer = Reviewer::start(&choice, ENGINES_A_GAME, time)?;
            reviewer
                .analyse(&mut copy, &|| link.should_stop(), |found| link.progress(found.clone()))
        });
        Self {
            side_to_keep: request.player,
            request,
            review,
            marked,
            nodes,
            ply: 0,
            analysis: Some(analysis),
            progress: 0.0,
            is_complete: false,
            puzzles: None,
            worker,
            retry_worker: EngineWorker::new(engine.clone()),
            engine,
        }
    }

    /// Takes in what the engines have found since the last call.
    pub fn advance(&mut self, waker: &Waker) -> Option<ReviewEvent> {
        let (mut has_news, mut failure) = (false, None);
        while let Some(event) = self.analysis.as_mut().and_then(Job::poll) {
            match event {
                JobEvent::Progress(findings) => {
                    self.review.record(&findings);
                    (self.progress, has_news) = (self.progress + findings.share, true);
                }
                JobEvent::Finished(is_complete) => {
                    (self.analysis, self.is_complete) = (None, is_complete);
                }
                JobEvent::Failed(error) => (self.analysis, failure) = (None, Some(error)),
            }
        }
        if has_news {
            self.mark_moves();
        }
        if let Some(side) =
            self.side_to_keep.take_if(|_| self.is_complete && self.puzzles.is_none())
        {
            let (review, engine, time) =
                (self.review.clone(), self.engine.clone(), self.request.time);
            self.puzzles = Some(self.worker.run(waker, move |_, link| {
                Reviewer::start(&engine, 1, time)?.puzzles(&review, side, &|| link.should_stop())
            }));
        }
        failure.map(ReviewEvent::Failed).or_else(|| self.take_puzzles(waker))
    }

    /// Makes puzzles of the mistakes of `side`, as soon as the review is complete.
    pub fn keep_mistakes(&mut self, side: Color) {
        self.side_to_keep = Some(side);
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    /// The share of the analysis that is done, while it is running.
    pub fn progress(&self) -> Option<f64> {
        self.analysis.as_ref().map(|_| self.progress)
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn is_finding_puzzles(&self) -> bool {
        self.puzzles.is_some()
    }

    /// The main line with the review's marks and scores, and nothing else.
    pub fn marked(&self) -> &GameTree {
        &self.marked
    }

    /// The game with all that it had and all that the review adds, and its cursor where the user is.
    pub fn annotated(&self) -> GameTree {
        let mut tree = self.request.tree.clone();
        self.review.annotate(&mut tree);
        let last = tree.line_after(NodeId::ROOT).take(self.ply).last();
        tree.go_to(last.unwrap_or(NodeId::ROOT));
        tree
    }

    /// The node of [`marked`](Self::marked) after `ply` moves.
    pub fn node(&self, ply: usize) -> NodeId {
        self.nodes[ply]
    }

    /// How many moves lead to the position on show.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Shows the position after `ply` moves, or the last.
    pub fn go_to(&mut self, ply: usize) {
        self.ply = ply.min(self.review.plies());
    }

    pub fn go_to_node(&mut self, node: NodeId) {
        self.ply = self.nodes.iter().position(|&known| known == node).unwrap_or(self.ply);
    }

    /// The judgement of the move that led to the position on show.
    pub fn last_move(&self) -> Option<Judgement<'_>> {
        self.review.judgement(self.ply.checked_sub(1)?)
    }

    /// The first error of `side`, or of either, that is yet to be played.
    pub fn next_error(&self, side: Option<Color>) -> Option<usize> {
        self.review.errors(side).map(|error| error.ply).find(|&ply| ply >= self.ply)
    }

    /// The last such error before the move on show.
    pub fn previous_error(&self, side: Option<Color>) -> Option<usize> {
        self.review.errors(side).map(|error| error.ply).rfind(|&ply| ply + 1 < self.ply)
    }

    fn take_puzzles(&mut self, waker: &Waker) -> Option<ReviewEvent> {
        let event = match self.puzzles.as_mut()?.poll()? {
            JobEvent::Finished(puzzles) => ReviewEvent::Puzzles(puzzles),
            JobEvent::Failed(error) => ReviewEvent::Failed(error),
            JobEvent::Progress(()) => return None,
        };
        self.puzzles = None;
        // The other side's mistakes may be waiting their turn.
        waker();
        Some(event)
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
