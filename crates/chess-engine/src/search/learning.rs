//! What a position's search teaches the [`History`](super::history::History).

use chess_core::Move;

use super::entry::{Bound, SearchResult};
use super::history::{Context, is_quiet};
use super::node::Node;
use super::state::Search;
use super::value::is_mate;

/// The moves searched so far in one position.
#[derive(Default)]
pub(super) struct Tried {
    pub(super) count: usize,
    /// The first few, which are blamed if a later one proves better.
    first: [Option<Move>; 24],
}

impl Search<'_> {
    /// Credits the move that reached beta, and blames those that were tried before it.
    pub(super) fn learn_from_cutoff(&mut self, node: &Node, best: Move, tried: &Tried) {
        let bonus = (450 * node.params.depth - 200).min(3_000);
        self.frames[node.params.ply].cutoffs += 1;
        let is_best_quiet = is_quiet(node.position, best);
        if is_best_quiet {
            self.frames[node.params.ply].killer = Some(best);
        }
        self.history.reward(node.position, node.context, best, bonus);
        for failed in tried.first.iter().map_while(|&failed| failed) {
            if is_best_quiet || !is_quiet(node.position, failed) {
                self.history.reward(node.position, node.context, failed, -bonus);
            }
        }
    }

    /// A quiet move that raises the static evaluation is likely to be good in other positions too.
    pub(super) fn learn_from_static_eval(&mut self, node: &Node) {
        if let Some(gain) = self.gain_of_last_move(node.params.ply) {
            // Handing over the turn makes any move seem to lose about this much.
            let bonus = (17 * (gain + 28)).clamp(-800, 800);
            let context = Context { moves: [None; 2], ..self.frames[node.params.ply - 1].context };
            self.reward_last_move(node, context, bonus);
        }
    }

    /// Credits the last move if it was expected to be refuted, and no reply did that.
    pub(super) fn learn_from_surprise(&mut self, node: &Node, result: SearchResult) {
        if node.params.is_cut_node && result.bound == Bound::Upper {
            let context = self.frames[node.params.ply - 1].context;
            self.reward_last_move(node, context, (200 * node.params.depth).min(1_500));
        }
    }

    fn reward_last_move(&mut self, node: &Node, context: Context, bonus: i32) {
        let parent = &self.frames[node.params.ply - 1];
        if parent.is_quiet
            && let Some(last) = parent.played
        {
            self.history.reward_quiet(!node.position.turn(), context, last, bonus);
        }
    }

    /// Correction history: notes how wrong the static evaluation was, unless tactics explain it.
    pub(super) fn learn_correction(&mut self, node: &Node, result: SearchResult) {
        let is_tactical = node.position.is_check()
            || is_mate(result.value)
            || result.best.is_some_and(|best| !is_quiet(node.position, best));
        let error = result.refine(node.static_eval) - node.static_eval;
        if !is_tactical && error != 0 {
            self.history.correct(node.position, node.context, result.depth, error);
        }
    }
}

impl Tried {
    pub(super) fn push(&mut self, candidate: Move) {
        if let Some(slot) = self.first.get_mut(self.count) {
            *slot = Some(candidate);
        }
        self.count += 1;
    }
}
