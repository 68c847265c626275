//! The alpha-beta search, in its principal-variation form.

use super::depth::Singularity;
use super::history::Context;
use super::learning::Tried;
use super::ordering::{Picker, Quiets};
use super::table::{Bound, Verdict};
use super::value::{DRAW, INFINITY, MAX_PLY, Value, Window, mated_at};
use super::{Outcome, Search};
use chess_core::{Move, Position};

/// From this many plies without progress, the table's values may ignore the fifty-move rule.
const NEAR_FIFTY_MOVES: u32 = 90;

/// What is asked about a position.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) window: Window,
    /// The plies still to look ahead.
    pub(super) depth: i32,
    /// The plies from the root.
    pub(super) ply: usize,
    /// Whether some move will probably reach beta.
    pub(super) expects_cutoff: bool,
}

/// A position being searched, with what is known before any move is tried.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) goal: Goal,
    pub(super) context: Context,
    /// What the table says.
    pub(super) known: Option<Verdict>,
    pub(super) estimate: Value,
    /// Whether the estimate is higher than at this side's previous move.
    pub(super) is_improving: bool,
    /// A move to leave out, when the question is how good the others are.
    pub(super) excluded: Option<Move>,
}

impl Search<'_> {
    /// The value of `position`: exact inside the window, and otherwise a bound beyond it.
    pub(super) fn search(&mut self, position: &Position, mut goal: Goal) -> Outcome {
        let ply = goal.ply;
        if goal.depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(position, goal.window, ply);
        }
        self.frames[ply].line.clear();
        if self.is_draw(position, ply) {
            return Ok(DRAW);
        }
        if let Some(value) = mate_distance_bound(goal) {
            return Ok(value);
        }
        let entry = self.table.probe(position, goal.depth);
        let known = entry.map(|entry| entry.verdict(ply));
        if let Some(known) = known.filter(|&known| answers(known, position, goal)) {
            return Ok(known.value);
        }

        goal.depth -= Self::unexplored_reduction(goal, known);
        let evaluation = self.evaluate(position, entry);
        let mut node = self.open_node(position, goal, known, evaluation);
        node.goal.depth += self.hindsight(&node);
        if entry.is_none() {
            self.learn_from_estimate(&node);
        }
        if let Some(value) = self.prune_node(&node)? {
            return Ok(value);
        }
        node.context.attacked = position.danger();
        self.frames[ply].context = node.context;
        let verdict = self.search_moves(&node)?;
        self.learn_from_surprise(&node, verdict);
        self.learn_correction(&node, verdict);
        self.table.store(position, ply, verdict, evaluation);
        Ok(verdict.value)
    }

    fn open_node<'a>(
        &mut self,
        position: &'a Position,
        goal: Goal,
        known: Option<Verdict>,
        evaluation: Value,
    ) -> Node<'a> {
        let (ply, context) = (goal.ply, self.context(goal.ply));
        let estimate = self.estimate(position, evaluation, context);
        self.frames[ply].estimate = Some(estimate).filter(|_| !position.is_check());
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cutoffs = 0;
        let earlier = |back| self.frames[ply.checked_sub(back)?].estimate;
        let is_improving = !position.is_check()
            && earlier(2).or_else(|| earlier(4)).is_none_or(|earlier| estimate > earlier);
        Node { position, goal, context, known, estimate, is_improving, excluded: None }
    }

    /// Tries the moves in turn until one reaches beta.
    pub(super) fn search_moves(&mut self, node: &Node) -> Outcome<Verdict> {
        let Node { position, mut goal, .. } = *node;
        let favourite = node.known.and_then(|known| known.best);
        let killer = self.frames[goal.ply].killer;
        let mut picker = Picker::new(&self.moves, favourite, killer, node.context);
        let (mut best, mut value) = (None, -INFINITY);
        let mut tried = Tried::default();
        while let Some(candidate) = picker.next(&mut self.moves, position, self.history) {
            if Some(candidate) == node.excluded
                || self.handicap.overlooks(position, candidate)
                || self.prune_move(node, &picker, candidate, tried.count, value)
            {
                continue;
            }
            let extension = match self.singularity(node, candidate)? {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(value) => {
                    return Ok(Verdict {
                        best,
                        value,
                        bound: Bound::AtLeast,
                        depth: goal.depth / 2,
                    });
                }
            };
            let found = self.search_move(node, goal, candidate, tried.count, extension)?;
            value = value.max(found);
            if found > goal.window.alpha {
                best = Some(candidate);
                if node.goal.window.is_open() {
                    self.extend_line(goal.ply, candidate);
                }
                if found >= goal.window.beta {
                    self.learn_from_cutoff(node, candidate, &tried);
                    break;
                }
                goal.window.alpha = found;
            }
            tried.push(candidate);
            if Self::are_quiets_hopeless(node, tried.count, value) {
                picker.narrow(&mut self.moves, position, Quiets::Checks);
            }
        }
        if value == -INFINITY {
            value = value_without_moves(node);
        }
        Ok(Verdict { best, value, bound: Bound::of(value, node.goal.window), depth: goal.depth })
    }

    /// The value of the move that comes after `tried` others.
    fn search_move(
        &mut self,
        node: &Node,
        goal: Goal,
        candidate: Move,
        tried: usize,
        extension: i32,
    ) -> Outcome {
        self.descend(node.position, candidate, goal.ply, |search, next| {
            let depth = goal.depth - 1 + extension;
            if tried == 0 {
                return search.search_first_reply(next, goal, depth);
            }
            let reduction = search.late_move_reduction(node, candidate, next, tried);
            search.search_later_reply(next, goal, depth, reduction)
        })
    }

    /// Searches the position after a first move with the whole window of its parent's `goal`.
    pub(super) fn search_first_reply(
        &mut self,
        next: &Position,
        goal: Goal,
        depth: i32,
    ) -> Outcome {
        let expects_cutoff = !goal.window.is_open() && !goal.expects_cutoff;
        let reply = Goal { window: -goal.window, depth, ply: goal.ply + 1, expects_cutoff };
        Ok(-self.search(next, reply)?)
    }

    /// A later move is probably worse, which a reduced search with a null window shows cheaply.
    /// If it is not, it earns the full depth, and then the full window.
    pub(super) fn search_later_reply(
        &mut self,
        next: &Position,
        goal: Goal,
        mut depth: i32,
        reduction: i32,
    ) -> Outcome {
        let Window { alpha, beta } = goal.window;
        let reduced = (depth - reduction).max(1).min(depth);
        let window = -Window::above(alpha);
        let probe = Goal { window, depth: reduced, ply: goal.ply + 1, expects_cutoff: true };
        self.frames[goal.ply].reduction = depth - reduced;
        let mut value = -self.search(next, probe)?;
        self.frames[goal.ply].reduction = 0;
        if value > alpha && reduced < depth {
            depth += Self::surprise_extension(goal, depth, value);
            value = -self
                .search(next, Goal { depth, expects_cutoff: !goal.expects_cutoff, ..probe })?;
        }
        if value > alpha && value < beta {
            value = self.search_first_reply(next, goal, depth)?;
        }
        Ok(value)
    }
}

/// Mate distance pruning: nothing here can beat a mate already found nearer the root.
fn mate_distance_bound(goal: Goal) -> Option<Value> {
    let (worst, best) = (mated_at(goal.ply), -mated_at(goal.ply + 1));
    (worst >= goal.window.beta).then_some(worst).or((best <= goal.window.alpha).then_some(best))
}

/// Whether the table's verdict makes a search needless. The best line is always searched.
fn answers(known: Verdict, position: &Position, goal: Goal) -> bool {
    !goal.window.is_open()
        && known.depth >= goal.depth
        && known.settles(goal.window)
        && position.halfmove_clock() < NEAR_FIFTY_MOVES
}

/// The value of a position in which no move was searched.
fn value_without_moves(node: &Node) -> Value {
    if node.excluded.is_some() {
        node.goal.window.alpha
    } else if node.position.is_check() {
        mated_at(node.goal.ply)
    } else if node.position.is_stalemate() {
        DRAW
    } else {
        // The handicap hid them all.
        node.estimate
    }
}
