//! Which branches to skip. All margins are in centipawns.

use chess_core::{Move, MoveKind, Position, Role, attacks};

use super::depth::reduced_depth;
use super::exchange::see_at_least;
use super::history::is_quiet;
use super::node::{Node, NodeParams};
use super::ordering::{MovePicker, is_direct_check};
use super::state::{OrStopped, Search};
use super::value::{Value, is_loss, is_mate, soften};

impl Search<'_> {
    /// The value of a node that is so good or so bad that its moves need no search.
    pub(super) fn prune_node(&mut self, node: &Node) -> OrStopped<Option<Value>> {
        let window = node.params.window;
        if window.is_pv() || node.position.is_check() || is_mate(window.beta) {
            return Ok(None);
        }
        let static_eval =
            node.tt_result.map_or(node.static_eval, |tt_result| tt_result.refine(node.static_eval));
        if static_eval < window.beta {
            self.razor(node, static_eval)
        } else if is_king_under_attack(node.position) {
            Ok(None)
        } else if let Some(value) = reverse_futility(node, static_eval) {
            Ok(Some(value))
        } else {
            self.null_move(node, static_eval)
        }
    }

    /// Null move pruning: if even passing keeps the value above beta, some move will.
    fn null_move(&mut self, node: &Node, static_eval: Value) -> OrStopped<Option<Value>> {
        let Node { position, params, .. } = *node;
        let follows_pass = node.context.moves[0].is_some_and(|last| last.kind() == MoveKind::Pass);
        // With only pawns to move, passing would often be better than any move.
        if params.depth < 3 || follows_pass || !has_non_pawn_material(position) {
            return Ok(None);
        }
        let Some(pass) = position.pass() else { return Ok(None) };
        let beta = params.window.beta;
        let reduction = 4 + params.depth / 4 + ((static_eval - beta) / 140).min(3);
        let value = self.descend(position, pass, params.ply, |search, next| {
            search.search_first_reply(next, params, params.depth - reduction)
        })?;
        if value < beta {
            return Ok(None);
        }
        // A mate that needs a pass proves nothing.
        Ok(Some(if is_mate(value) { beta } else { value }))
    }

    /// Razoring: far below alpha and near the leaves, only a capture could help.
    fn razor(&mut self, node: &Node, static_eval: Value) -> OrStopped<Option<Value>> {
        let NodeParams { window, depth, ply, .. } = node.params;
        if depth > 1 || static_eval + 260 > window.alpha {
            return Ok(None);
        }
        let value = self.quiesce(node.position, window, ply)?;
        Ok((value <= window.alpha).then_some(value))
    }

    /// Whether to skip the move that comes after `tried` others, the best of them worth `best`.
    pub(super) fn prune_move(
        &self,
        node: &Node,
        picker: &MovePicker,
        candidate: Move,
        tried: usize,
        best: Value,
    ) -> bool {
        let Node { position, params, .. } = *node;
        if !may_prune_moves(node, best) {
            return false;
        }
        if is_direct_check(position, candidate) {
            // Mating attacks are made of checks that give up material.
            return !see_at_least(position, candidate, -150 * params.depth);
        }
        if !is_quiet(position, candidate) {
            return !picker.is_at_good_capture()
                && !see_at_least(position, candidate, -110 * params.depth);
        }
        let depth = reduced_depth(params.depth, tried);
        let history_score = self.history.quiet_scores(position.turn(), node.context)(candidate);
        history_score < -3_800 * params.depth
            || !see_at_least(position, candidate, -25 * depth * depth)
    }

    /// Whether to give up on the quiet moves that do not check, once `tried` moves are searched.
    pub(super) fn are_quiets_hopeless(node: &Node, tried: usize, best: Value) -> bool {
        may_prune_moves(node, best)
            && (is_late(node, tried) || is_futile(node, reduced_depth(node.params.depth, tried)))
    }
}

/// Reverse futility pruning: so far above beta that the remaining plies will not undo it.
fn reverse_futility(node: &Node, static_eval: Value) -> Option<Value> {
    let NodeParams { window, depth, .. } = node.params;
    let margin = 53 * depth - 40 * i32::from(node.is_improving);
    (depth <= 7 && static_eval - margin >= window.beta).then(|| soften(static_eval, window.beta))
}

/// Until the `best` move so far is known to avoid mate, every move matters.
fn may_prune_moves(node: &Node, best: Value) -> bool {
    !is_loss(best) && node.params.depth <= 8 && has_non_pawn_material(node.position)
}

/// Late move pruning: near the leaves, a quiet move this far down the order is seldom the best.
fn is_late(node: &Node, tried: usize) -> bool {
    let limit = 5 + node.params.depth.pow(2);
    tried as i32 >= if node.is_improving { limit } else { limit / 2 }
}

/// Futility pruning: so far below alpha that a quiet move will not make it up in `depth` plies.
fn is_futile(node: &Node, depth: i32) -> bool {
    !node.position.is_check() && node.static_eval + 50 + 55 * depth <= node.params.window.alpha
}

/// Whether the side to move has anything besides its king and pawns.
fn has_non_pawn_material(position: &Position) -> bool {
    (position.by_color(position.turn()) & !position.by_role(Role::Pawn)).several()
}

/// Whether a queen is about and two pieces bear on the king of the side to move. A lead in
/// material is then no reason to feel safe.
fn is_king_under_attack(position: &Position) -> bool {
    let us = position.turn();
    let them = !us;
    let around_king = attacks::king(position.king(us));
    let attackers = |role: Role| {
        let reach = |square| attacks::blocked_by(role.of(them), square, position.occupied());
        let pieces = position.pieces(them, role).into_iter();
        pieces.filter(|&square| (reach(square) & around_king).any()).count()
    };
    position.pieces(them, Role::Queen).any()
        && Role::PROMOTIONS.map(attackers).iter().sum::<usize>() >= 2
}
