//! Which branches to cut off, cut short or follow further. All margins are in centipawns.

use super::exchange::gains_at_least;
use super::history::is_quiet;
use super::ordering::{Picker, is_direct_check};
use super::table::{Bound, Verdict};
use super::tree::{Goal, Node};
use super::value::{Value, Window, is_loss, is_mate};
use super::{Outcome, Search};
use crate::{Move, MoveKind, Position, Role, attacks};

/// Reductions are summed in these fractions of a ply.
const PLY: i32 = 1_024;

/// What searching without the table's move showed.
pub(super) enum Singularity {
    /// Search the move this many plies deeper than usual, which may be none or fewer.
    Extend(i32),
    /// Another move reaches beta too, with this value.
    MultiCut(Value),
}

impl Search<'_> {
    /// The value of a node that is so good or so bad that its moves need no search.
    pub(super) fn prune_node(&mut self, node: &Node) -> Outcome<Option<Value>> {
        let window = node.goal.window;
        if window.is_open() || node.position.is_check() || is_mate(window.beta) {
            return Ok(None);
        }
        let estimate = node.known.map_or(node.estimate, |known| known.refine(node.estimate));
        if estimate < window.beta {
            self.razor(node, estimate)
        } else if is_king_besieged(node.position) {
            Ok(None)
        } else if let Some(value) = reverse_futility(node, estimate) {
            Ok(Some(value))
        } else {
            self.null_move(node, estimate)
        }
    }

    /// Null move pruning: if even passing keeps the value above beta, some move will.
    fn null_move(&mut self, node: &Node, estimate: Value) -> Outcome<Option<Value>> {
        let Node { position, goal, .. } = *node;
        let follows_pass = node.context[0].is_some_and(|last| last.kind() == MoveKind::Pass);
        // With only pawns to move, passing would often be better than any move.
        let is_safe = goal.depth >= 3 && !follows_pass && has_officers(position);
        let Some(pass) = position.pass().filter(|_| is_safe) else { return Ok(None) };
        let depth = goal.depth - 4 - goal.depth / 4 - ((estimate - goal.window.beta) / 200).min(3);
        let value = self.descend(position, pass, goal.ply, |search, next| {
            search.search_first_reply(next, goal, depth)
        })?;
        // A mate that needs a pass proves nothing.
        Ok((value >= goal.window.beta)
            .then(|| if is_mate(value) { goal.window.beta } else { value }))
    }

    /// Razoring: far below alpha and near the leaves, only a capture could help.
    fn razor(&mut self, node: &Node, estimate: Value) -> Outcome<Option<Value>> {
        let Goal { window, depth, ply, .. } = node.goal;
        if depth > 1 || estimate + 400 > window.alpha {
            return Ok(None);
        }
        Ok(Some(self.quiesce(node.position, window, ply)?).filter(|&value| value <= window.alpha))
    }

    /// Whether to skip the move that comes after `tried` others, the best of them worth `best`.
    pub(super) fn prune_move(
        &self,
        node: &Node,
        picker: &Picker,
        candidate: Move,
        tried: usize,
        best: Value,
    ) -> bool {
        let Node { position, goal, .. } = *node;
        if !may_prune_moves(node, best) {
            return false;
        }
        if is_direct_check(position, candidate) {
            // Mating attacks are made of checks that give up material.
            return goal.depth <= 2 && !gains_at_least(position, candidate, -200 * goal.depth);
        }
        if !is_quiet(position, candidate) {
            return !picker.is_at_sound_capture()
                && !gains_at_least(position, candidate, -100 * goal.depth);
        }
        let depth = reduced_depth(goal.depth, tried);
        self.history.of_quiet(position.turn(), node.context, candidate) < -4_000 * goal.depth
            || !gains_at_least(position, candidate, -25 * depth * depth)
    }

    /// Whether to give up on the quiet moves that do not check, once `tried` moves are searched.
    pub(super) fn are_quiets_hopeless(node: &Node, tried: usize, best: Value) -> bool {
        may_prune_moves(node, best)
            && (is_late(node, tried) || is_futile(node, reduced_depth(node.goal.depth, tried)))
    }

    /// Singular extension: the table's move is searched deeper if no other comes near it.
    pub(super) fn singularity(&mut self, node: &Node, candidate: Move) -> Outcome<Singularity> {
        let goal = node.goal;
        let is_trusted = |known: &Verdict| {
            known.best == Some(candidate)
                && known.bound != Bound::AtMost
                && known.depth >= goal.depth - 3
                && !is_mate(known.value)
        };
        let is_worthwhile = goal.depth >= 6 && node.excluded.is_none() && self.may_extend(node);
        let Some(known) = node.known.filter(|known| is_worthwhile && is_trusted(known)) else {
            return Ok(Singularity::Extend(0));
        };
        let bar = known.value - 2 * goal.depth;
        let trial = Goal { window: Window::above(bar - 1), depth: (goal.depth - 1) / 2, ..goal };
        let others =
            self.search_moves(&Node { goal: trial, excluded: Some(candidate), ..*node })?;
        Ok(if others.value < bar {
            let stands_alone = !goal.window.is_open() && others.value < bar - 30;
            Singularity::Extend(1 + i32::from(stands_alone))
        } else if bar >= goal.window.beta {
            Singularity::MultiCut(bar)
        } else {
            Singularity::Extend(-i32::from(known.value >= goal.window.beta))
        })
    }

    /// Check extension: a check leaves few replies, so following it further costs little.
    pub(super) fn check_extension(&self, node: &Node, next: &Position) -> i32 {
        i32::from(next.is_check() && self.may_extend(node))
    }

    /// Unbounded extensions would keep an iteration from ending.
    fn may_extend(&self, node: &Node) -> bool {
        (node.goal.ply as i32) < 2 * self.iteration
    }

    /// Internal iterative reduction: a position with no move in the table has not mattered yet.
    pub(super) fn unexplored_reduction(goal: Goal, known: Option<Verdict>) -> i32 {
        let should_have_one = goal.window.is_open() || goal.expects_cutoff;
        i32::from(
            goal.depth >= 4 && should_have_one && known.is_none_or(|known| known.best.is_none()),
        )
    }

    /// Late move reduction: the plies to take off the move that comes after `tried` others.
    pub(super) fn late_move_reduction(
        &self,
        node: &Node,
        candidate: Move,
        next: &Position,
        tried: usize,
    ) -> i32 {
        let Node { position, goal, .. } = *node;
        if !is_reducible(position, candidate, next, goal.depth) {
            return 0;
        }
        let promise = if is_quiet(position, candidate) {
            self.history.of_quiet(position.turn(), node.context, candidate) / 10
        } else {
            PLY
        };
        let reduction = base_reduction(goal.depth, tried) - promise
            + PLY * i32::from(goal.expects_cutoff)
            + PLY / 2 * i32::from(!node.is_improving)
            - PLY * i32::from(goal.window.is_open())
            - PLY * i32::from(self.frames[goal.ply].killer == Some(candidate));
        (reduction / PLY).max(0)
    }

    /// The root reduces more gently.
    pub(super) fn root_reduction(
        position: &Position,
        candidate: Move,
        next: &Position,
        depth: i32,
        tried: usize,
    ) -> i32 {
        let is_dull = tried >= 3 && is_reducible(position, candidate, next, depth);
        if is_dull { (base_reduction(depth, tried) / PLY - 1).max(0) } else { 0 }
    }
}

/// Reverse futility pruning: so far above beta that the remaining plies will not undo it.
fn reverse_futility(node: &Node, estimate: Value) -> Option<Value> {
    let Goal { window, depth, .. } = node.goal;
    let margin = 80 * depth - 60 * i32::from(node.is_improving);
    (depth <= 7 && estimate - margin >= window.beta).then(|| estimate.midpoint(window.beta))
}

/// Until the `best` move so far is known to avoid mate, every move matters.
fn may_prune_moves(node: &Node, best: Value) -> bool {
    !is_loss(best) && node.goal.depth <= 8 && has_officers(node.position)
}

/// Late move pruning: near the leaves, a quiet move this far down the order is seldom the best.
fn is_late(node: &Node, tried: usize) -> bool {
    tried as i32 >= (4 + node.goal.depth.pow(2)) / if node.is_improving { 1 } else { 2 }
}

/// Futility pruning: so far below alpha that a quiet move will not make it up in `depth` plies.
fn is_futile(node: &Node, depth: i32) -> bool {
    !node.position.is_check() && node.estimate + 80 + 90 * depth <= node.goal.window.alpha
}

/// Checks, and captures and promotions that do not lose material, are always searched in full.
fn is_reducible(position: &Position, candidate: Move, next: &Position, depth: i32) -> bool {
    depth >= 3
        && !next.is_check()
        && (is_quiet(position, candidate) || !gains_at_least(position, candidate, 0))
}

/// About how deep the move that comes after `tried` others would be searched.
fn reduced_depth(depth: i32, tried: usize) -> i32 {
    (depth - base_reduction(depth, tried) / PLY).max(0)
}

/// Grows with the logarithms of the depth and of the move's place in the order.
fn base_reduction(depth: i32, tried: usize) -> i32 {
    PLY * 3 / 4 + sixteenths_of_log2(depth as u32) * sixteenths_of_log2(tried as u32 + 1) * 4 / 5
}

/// Straight lines between the powers of two. Integers give the same moves on every platform.
fn sixteenths_of_log2(number: u32) -> i32 {
    let whole = number.max(1).ilog2();
    (16 * whole + ((16 * number) >> whole)) as i32 - 16
}

/// Whether the side to move has anything besides its king and pawns.
fn has_officers(position: &Position) -> bool {
    (position.by_color(position.turn()) & !position.by_role(Role::Pawn)).several()
}

/// Whether a queen is about and two pieces bear on the king of the side to move. A lead in
/// material is then no reason to feel safe.
fn is_king_besieged(position: &Position) -> bool {
    let (us, them) = (position.turn(), !position.turn());
    let around_king = attacks::king(position.king(us));
    let besiegers = |role: Role| {
        let reach = |square| attacks::blocked_by(role.of(them), square, position.occupied());
        let pieces = position.pieces(them, role).into_iter();
        pieces.filter(|&square| (reach(square) & around_king).any()).count()
    };
    position.pieces(them, Role::Queen).any()
        && Role::PROMOTIONS.map(besiegers).iter().sum::<usize>() >= 2
}
