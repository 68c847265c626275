//! The alpha-beta search, in its principal-variation form.

use chess_core::{Move, Position};

use super::depth::Singularity;
use super::entry::{Bound, SearchResult};
use super::learning::Tried;
use super::node::{Node, NodeParams};
use super::ordering::{MovePicker, Quiets};
use super::state::{OrStopped, Search};
use super::value::{DRAW, INFINITY, MAX_PLY, Value, Window, mated_at};

/// From this many plies without progress, the table's values may ignore the fifty-move rule.
const NEAR_FIFTY_MOVES: u32 = 90;

impl Search<'_> {
    /// The value of `position`: exact inside the window, and otherwise a bound beyond it.
    pub(super) fn search(&mut self, position: &Position, mut params: NodeParams) -> OrStopped {
        let ply = params.ply;
        if params.depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(position, params.window, ply);
        }
        self.frames[ply].pv.clear();
        if self.is_draw(position, ply) {
            return Ok(DRAW);
        }
        if let Some(value) = mate_distance_bound(params) {
            return Ok(value);
        }
        let entry = self.table.probe(position, params.depth);
        let tt_result = entry.map(|entry| entry.result(ply));
        if let Some(tt_result) = tt_result
            && is_tt_cutoff(tt_result, position, params)
        {
            return Ok(tt_result.value);
        }

        params.depth -= Self::internal_iterative_reduction(params, tt_result);
        let raw_eval = self.evaluate(position, entry);
        let mut node = self.open_node(position, params, tt_result, raw_eval);
        node.params.depth += self.hindsight(&node);
        if entry.is_none() {
            self.learn_from_static_eval(&node);
        }
        if let Some(value) = self.prune_node(&node)? {
            return Ok(value);
        }
        node.context.threats = position.threats();
        self.frames[ply].context = node.context;
        let result = self.search_moves(&node)?;
        self.learn_from_surprise(&node, result);
        self.learn_correction(&node, result);
        self.table.store(position, ply, result, raw_eval);
        Ok(result.value)
    }

    /// Gathers what is known before any move is tried, and prepares the frames.
    fn open_node<'a>(
        &mut self,
        position: &'a Position,
        params: NodeParams,
        tt_result: Option<SearchResult>,
        raw_eval: Value,
    ) -> Node<'a> {
        let ply = params.ply;
        let context = self.context(ply);
        let static_eval = self.static_eval(position, raw_eval, context);
        self.frames[ply].static_eval = (!position.is_check()).then_some(static_eval);
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cutoffs = 0;
        let earlier = |back| self.frames[ply.checked_sub(back)?].static_eval;
        let is_improving = !position.is_check()
            && earlier(2).or_else(|| earlier(4)).is_none_or(|earlier| static_eval > earlier);
        Node { position, params, context, tt_result, static_eval, is_improving, excluded: None }
    }

    /// Tries the moves in turn until one reaches beta.
    pub(super) fn search_moves(&mut self, node: &Node) -> OrStopped<SearchResult> {
        let Node { position, mut params, .. } = *node;
        let killer = self.frames[params.ply].killer;
        let mut picker = MovePicker::new(&self.moves, node.tt_move(), killer, node.context);
        let mut best = None;
        let mut value = -INFINITY;
        let mut tried = Tried::default();
        while let Some(candidate) = picker.next(&mut self.moves, position, self.history) {
            if Some(candidate) == node.excluded
                || self.prune_move(node, &picker, candidate, tried.count, value)
            {
                continue;
            }
            let extension = match self.singularity(node, candidate)? {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(value) => {
                    return Ok(SearchResult {
                        best,
                        value,
                        bound: Bound::Lower,
                        depth: params.depth / 2,
                    });
                }
            };
            let found = self.search_move(node, params, candidate, tried.count, extension)?;
            value = value.max(found);
            if found > params.window.alpha {
                best = Some(candidate);
                if node.params.window.is_pv() {
                    self.update_pv(params.ply, candidate);
                }
                if found >= params.window.beta {
                    self.learn_from_cutoff(node, candidate, &tried);
                    break;
                }
                params.window.alpha = found;
            }
            tried.push(candidate);
            if Self::are_quiets_hopeless(node, tried.count, value) {
                picker.narrow(&mut self.moves, position, Quiets::Checks);
            }
        }
        if value == -INFINITY {
            value = value_without_moves(node);
        }
        Ok(SearchResult {
            best,
            value,
            bound: Bound::of(value, node.params.window),
            depth: params.depth,
        })
    }

    /// The value of the move that comes after `tried` others.
    fn search_move(
        &mut self,
        node: &Node,
        params: NodeParams,
        candidate: Move,
        tried: usize,
        extension: i32,
    ) -> OrStopped {
        self.descend(node.position, candidate, params.ply, |search, next| {
            let depth = params.depth - 1 + extension;
            if tried == 0 {
                return search.search_first_reply(next, params, depth);
            }
            let reduction = search.late_move_reduction(node, candidate, next, tried);
            search.search_later_reply(next, params, depth, reduction)
        })
    }

    /// Searches the position after a first move with the whole window of its parent's `params`.
    pub(super) fn search_first_reply(
        &mut self,
        next: &Position,
        params: NodeParams,
        depth: i32,
    ) -> OrStopped {
        let is_cut_node = !params.window.is_pv() && !params.is_cut_node;
        let reply = NodeParams { window: -params.window, depth, ply: params.ply + 1, is_cut_node };
        Ok(-self.search(next, reply)?)
    }

    /// A later move is probably worse, which a reduced search with a null window shows cheaply.
    /// If it is not, it earns the full depth, and then the full window.
    pub(super) fn search_later_reply(
        &mut self,
        next: &Position,
        params: NodeParams,
        mut depth: i32,
        reduction: i32,
    ) -> OrStopped {
        let Window { alpha, beta } = params.window;
        let reduced = (depth - reduction).max(1).min(depth);
        let window = -Window::above(alpha);
        let probe = NodeParams { window, depth: reduced, ply: params.ply + 1, is_cut_node: true };
        self.frames[params.ply].reduction = depth - reduced;
        let mut value = -self.search(next, probe)?;
        self.frames[params.ply].reduction = 0;
        if value > alpha && reduced < depth {
            depth += Self::surprise_extension(params, depth, value);
            let full_depth = NodeParams { depth, is_cut_node: !params.is_cut_node, ..probe };
            value = -self.search(next, full_depth)?;
        }
        if value > alpha && value < beta {
            value = self.search_first_reply(next, params, depth)?;
        }
        Ok(value)
    }
}

/// Mate distance pruning: nothing here can beat a mate already found nearer the root.
fn mate_distance_bound(params: NodeParams) -> Option<Value> {
    let worst = mated_at(params.ply);
    let best = -mated_at(params.ply + 1);
    if worst >= params.window.beta {
        Some(worst)
    } else if best <= params.window.alpha {
        Some(best)
    } else {
        None
    }
}

/// Whether the table's result makes a search needless. The best line is always searched.
fn is_tt_cutoff(tt_result: SearchResult, position: &Position, params: NodeParams) -> bool {
    !params.window.is_pv()
        && tt_result.depth >= params.depth
        && tt_result.cuts_off(params.window)
        && position.halfmove_clock() < NEAR_FIFTY_MOVES
}

/// The value of a position in which no move was searched.
fn value_without_moves(node: &Node) -> Value {
    if node.excluded.is_some() {
        node.params.window.alpha
    } else if node.position.is_check() {
        mated_at(node.params.ply)
    } else {
        DRAW
    }
}
