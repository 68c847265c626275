//! The top of the search: iterative deepening, aspiration windows, several lines, and when to stop.

use std::cmp::Reverse;

use chess_core::{Game, Move, Position};

use super::history::Context;
use super::node::NodeParams;
use super::ordering::MovePicker;
use super::state::{OrStopped, Search};
use super::value::{INFINITY, MATE, MAX_PLY, Value, Window, is_mate, to_score};
use crate::limits::keep_only;
use crate::{Analysis, Line, Score};

/// The first aspiration window reaches this far on each side of the last value.
const ASPIRATION_DELTA: Value = 12;

/// The position to move in, and what is known so far.
struct Root<'a> {
    position: &'a Position,
    /// Never empty; the best so far are first.
    moves: Vec<RootMove>,
    /// How many lines are wanted: at least one, and no more than there are moves.
    lines: usize,
    /// How many of them the current iteration has finished.
    pv_index: usize,
}

struct RootMove {
    first: Move,
    /// The nodes spent on it.
    nodes: u64,
    /// The last iteration in which it led a line, the play expected after it then, and its value.
    depth: u8,
    replies: Vec<Move>,
    value: Value,
}

impl Search<'_> {
    /// Iterative deepening: each search orders the moves of the next, and there is always an answer.
    pub(super) fn run(mut self, game: &Game, only_moves: &[Move]) -> Option<Analysis> {
        let mut root = self.open_root(game, only_moves)?;
        let mut finished_lines = None;
        loop {
            self.iteration += 1;
            let outcome = self.search_lines(&mut root);
            let found = match finished_lines {
                // Lines of different depths could not be compared, so an unfinished iteration
                // counts only where one line is wanted.
                Some(earlier) if outcome.is_err() && root.lines > 1 => earlier,
                _ => root.analysis()?,
            };
            let analysis = self.with_counts(found);
            self.monitor.report(&analysis);
            if outcome.is_err() || self.should_end(&root, analysis.score()) {
                return Some(analysis);
            }
            finished_lines = Some(analysis);
        }
    }

    /// `None` if there is no move.
    fn open_root<'a>(&mut self, game: &'a Game, only_moves: &[Move]) -> Option<Root<'a>> {
        let position = game.position();
        let context = Context { threats: position.threats(), ..self.context(0) };
        self.frames[0].context = context;
        let raw_eval = self.evaluate(position, None);
        let static_eval = self.static_eval(position, raw_eval, context);
        self.frames[0].static_eval = (!position.is_check()).then_some(static_eval);
        let candidates = self.candidates(position, only_moves);
        let root_move =
            |first| RootMove { first, nodes: 0, depth: 0, replies: Vec::new(), value: static_eval };
        let moves: Vec<RootMove> = candidates.into_iter().map(root_move).collect();
        let lines = self.budget.lines.min(moves.len());
        (lines > 0).then_some(Root { position, moves, lines, pv_index: 0 })
    }

    /// The moves to choose among, in a promising order.
    fn candidates(&mut self, position: &Position, only_moves: &[Move]) -> Vec<Move> {
        let tt_move = self.table.probe(position, i32::MAX).and_then(|entry| entry.result(0).best);
        let mut picker = MovePicker::new(&self.moves, tt_move, None, self.frames[0].context);
        let moves = std::iter::from_fn(|| picker.next(&mut self.moves, position, self.history));
        keep_only(moves.collect(), only_moves)
    }

    /// One iteration: each line is the best among the moves that lead none of the lines before it.
    fn search_lines(&mut self, root: &mut Root) -> OrStopped<()> {
        root.pv_index = 0;
        while root.pv_index < root.lines {
            self.aspiration_search(root)?;
            root.pv_index += 1;
            // A later line has more in the table to go on, and may come out higher.
            root.moves[..root.pv_index].sort_by_key(|root_move| Reverse(root_move.value));
        }
        Ok(())
    }

    /// Expects a value near the last one, and widens the window when it is not.
    fn aspiration_search(&mut self, root: &mut Root) -> OrStopped<()> {
        let expected = root.moves[root.pv_index].value;
        let mut delta = ASPIRATION_DELTA;
        let mut window = if self.iteration < 4 || is_mate(expected) {
            Window::FULL
        } else {
            Window { alpha: expected - delta, beta: expected + delta }
        };
        loop {
            let value =
                self.search_root(root.position, &mut root.moves[root.pv_index..], window)?;
            delta *= 2;
            let opens_fully = delta > 1_000 || is_mate(value);
            if value <= window.alpha {
                window.alpha = if opens_fully { -INFINITY } else { value - delta };
            } else if value >= window.beta {
                window.beta = if opens_fully { INFINITY } else { value + delta };
            } else {
                return Ok(());
            }
        }
    }

    /// Tries the `moves`. A better one goes first at once, so an interrupted iteration counts.
    fn search_root(
        &mut self,
        position: &Position,
        moves: &mut [RootMove],
        mut window: Window,
    ) -> OrStopped {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let root_move = &mut moves[index];
            let nodes_before = self.nodes;
            let value = self.search_root_move(position, root_move.first, index, window)?;
            root_move.nodes += self.nodes - nodes_before;
            best = best.max(value);
            if value > window.alpha {
                root_move.replies.clone_from(&self.frames[1].pv);
                root_move.depth = self.iteration as u8;
                root_move.value = value;
                moves[..=index].rotate_right(1);
                if value >= window.beta {
                    break;
                }
                window.alpha = value;
            }
        }
        Ok(best)
    }

    /// The value of the move that comes after `tried` others.
    fn search_root_move(
        &mut self,
        position: &Position,
        first: Move,
        tried: usize,
        window: Window,
    ) -> OrStopped {
        let params = NodeParams { window, depth: self.iteration, ply: 0, is_cut_node: false };
        self.descend(position, first, 0, |search, next| {
            if tried == 0 {
                return search.search_first_reply(next, params, params.depth - 1);
            }
            let reduction = Self::root_reduction(position, first, next, params.depth, tried);
            search.search_later_reply(next, params, params.depth - 1, reduction)
        })
    }

    /// Whether another iteration is not wanted, or not worth its time.
    fn should_end(&self, root: &Root, score: Score) -> bool {
        let is_wanted_mate = |limit| matches!(score, Score::Mate(moves @ 1..) if moves <= limit);
        // Twice the mate's length leaves room for a shorter one that reductions had hidden.
        let is_certain_mate = |line: &RootMove| self.iteration >= 2 * (MATE - line.value.abs()) + 2;
        self.iteration >= i32::from(self.budget.depth).min(MAX_PLY as i32 - 20)
            || self.budget.mate.map(i32::from).is_some_and(is_wanted_mate)
            || (self.budget.hurries_forced_move && root.moves.len() == 1)
            || (self.budget.deadline.is_some()
                && root.moves[..root.lines].iter().all(is_certain_mate))
            || self.is_past_target_time(root)
            || self.is_interrupted()
    }

    /// A move whose rivals were all refuted cheaply is clear, and gets less of the clock.
    fn is_past_target_time(&self, root: &Root) -> bool {
        let doubt = 1.0 - root.moves[0].nodes as f64 / self.nodes.max(1) as f64;
        self.budget.target.is_some_and(|target| {
            self.monitor.elapsed().as_secs_f64() >= target.as_secs_f64() * (0.6 + 1.5 * doubt)
        })
    }

    fn with_counts(&self, mut analysis: Analysis) -> Analysis {
        analysis.selective_depth = self.selective_depth as u8;
        analysis.nodes = self.nodes_of_all_threads();
        analysis.hashfull = self.table.hashfull();
        analysis
    }
}

impl Root<'_> {
    /// The lines that this iteration has finished, or else the best so far.
    fn analysis(&self) -> Option<Analysis> {
        let line = |root_move: &RootMove| {
            let score = to_score(root_move.value);
            Line::new(score, root_move.first, root_move.replies.iter().copied())
        };
        let lines = self.moves[..self.pv_index.max(1)].iter().map(line).collect();
        Analysis::new(self.moves[0].depth, lines)
    }
}
