//! How far to follow each branch: extensions and reductions. All margins are in centipawns.

use chess_core::{Move, Position};

use super::entry::{Bound, SearchResult};
use super::history::is_quiet;
use super::node::{Node, NodeParams};
use super::state::{OrStopped, Search};
use super::value::{Value, Window, is_mate};

/// Reductions are summed in these fractions of a ply.
const ONE_PLY: i32 = 1_024;
/// The least depth at which late moves are reduced.
const MIN_REDUCTION_DEPTH: i32 = 3;

/// What searching without the table's move showed.
pub(super) enum Singularity {
    /// Search the move this many plies deeper than usual, which may be none or fewer.
    Extend(i32),
    /// Another move reaches beta too, with this value.
    MultiCut(Value),
}

impl Search<'_> {
    /// Singular extension: the table's move is searched deeper if no other comes near it.
    pub(super) fn singularity(&mut self, node: &Node, candidate: Move) -> OrStopped<Singularity> {
        let params = node.params;
        let Some(tt_result) = node.tt_result else { return Ok(Singularity::Extend(0)) };
        let is_candidate = params.depth >= 6
            && tt_result.best == Some(candidate)
            && tt_result.bound != Bound::Upper
            && tt_result.depth >= params.depth - 3
            && !is_mate(tt_result.value)
            && node.excluded.is_none()
            && self.may_extend(node);
        if !is_candidate {
            return Ok(Singularity::Extend(0));
        }
        let singular_beta = tt_result.value - params.depth * 3 / 2;
        let trial = NodeParams {
            window: Window::above(singular_beta - 1),
            depth: (params.depth - 1) / 2,
            ..params
        };
        let others =
            self.search_moves(&Node { params: trial, excluded: Some(candidate), ..*node })?;
        Ok(if others.value < singular_beta {
            let is_double = !params.window.is_pv() && others.value < singular_beta - 20;
            Singularity::Extend(1 + i32::from(is_double))
        } else if singular_beta >= params.window.beta {
            Singularity::MultiCut(singular_beta)
        } else {
            // Negative extension: the table's move is good, but others may be too.
            Singularity::Extend(-i32::from(tt_result.value >= params.window.beta))
        })
    }

    /// A reduced move that turns out far better than the best so far earns an extra ply.
    pub(super) fn surprise_extension(params: NodeParams, depth: i32, value: Value) -> i32 {
        i32::from(params.ply > 0 && value > params.window.alpha + 35 + 2 * depth)
    }

    /// Hindsight: the plies to add to the search of a reduced move, now that its effect on the
    /// static evaluation is known. One that gained gets a ply back; one that lost much loses another.
    pub(super) fn hindsight(&self, node: &Node) -> i32 {
        let NodeParams { depth, ply, .. } = node.params;
        match (self.frames[ply - 1].reduction, self.gain_of_last_move(ply)) {
            (3.., Some(1..)) => 1,
            (2.., Some(..-70)) if depth >= 2 => -1,
            _ => 0,
        }
    }

    /// Unbounded extensions would keep an iteration from ending.
    fn may_extend(&self, node: &Node) -> bool {
        (node.params.ply as i32) < 2 * self.iteration
    }

    /// Internal iterative reduction: a position with no move in the table has not mattered yet.
    pub(super) fn internal_iterative_reduction(
        params: NodeParams,
        tt_result: Option<SearchResult>,
    ) -> i32 {
        let should_have_one = params.window.is_pv() || params.is_cut_node;
        let has_tt_move = tt_result.is_some_and(|tt_result| tt_result.best.is_some());
        i32::from(params.depth >= 4 && should_have_one && !has_tt_move)
    }

    /// Late move reduction: the plies to take off the move that comes after `tried` others.
    pub(super) fn late_move_reduction(
        &self,
        node: &Node,
        candidate: Move,
        next: &Position,
        tried: usize,
    ) -> i32 {
        let Node { position, params, .. } = *node;
        if params.depth < MIN_REDUCTION_DEPTH {
            return 0;
        }
        let history_bonus = if is_quiet(position, candidate) {
            self.history.quiet_scores(position.turn(), node.context)(candidate) / 12
        } else {
            ONE_PLY
        };
        let adjustments = [
            (params.is_cut_node, ONE_PLY * 7 / 8),
            (!node.is_improving, ONE_PLY / 2),
            (node.tt_move().is_some_and(|best| !is_quiet(position, best)), ONE_PLY * 3 / 4),
            (self.frames[params.ply + 1].cutoffs > 2, ONE_PLY * 3 / 4),
            (params.window.is_pv(), -ONE_PLY),
            (self.frames[params.ply].killer == Some(candidate), -ONE_PLY),
            (next.is_check(), -ONE_PLY * 3 / 2),
        ];
        let adjustment: i32 =
            adjustments.into_iter().map(|(applies, plies)| i32::from(applies) * plies).sum();
        ((base_reduction(params.depth, tried) - history_bonus + adjustment) / ONE_PLY).max(0)
    }

    /// The root reduces more gently.
    pub(super) fn root_reduction(
        position: &Position,
        candidate: Move,
        next: &Position,
        depth: i32,
        tried: usize,
    ) -> i32 {
        let may_reduce = tried >= 3
            && depth >= MIN_REDUCTION_DEPTH
            && is_quiet(position, candidate)
            && !next.is_check();
        if may_reduce { (base_reduction(depth, tried) / ONE_PLY - 1).max(0) } else { 0 }
    }
}

/// About how deep the move that comes after `tried` others would be searched.
pub(super) fn reduced_depth(depth: i32, tried: usize) -> i32 {
    (depth - base_reduction(depth, tried) / ONE_PLY).max(0)
}

/// Grows with the logarithms of the depth and of the move's place in the order.
fn base_reduction(depth: i32, tried: usize) -> i32 {
    ONE_PLY * 4 / 5
        + sixteenths_of_log2(depth as u32) * sixteenths_of_log2(tried as u32 + 1) * 7 / 8
}

/// Straight lines between the powers of two. Integers give the same moves on every platform.
fn sixteenths_of_log2(number: u32) -> i32 {
    let whole = number.max(1).ilog2();
    (16 * whole + ((16 * number) >> whole)) as i32 - 16
}
