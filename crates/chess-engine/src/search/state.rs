//! What a search keeps track of, and the steps that all its layers share.

use std::sync::atomic::{AtomicU64, Ordering};

use chess_core::{Game, Move, MoveKind, Position};

use super::entry::Entry;
use super::history::{Context, History, is_quiet};
use super::ordering::MoveStack;
use super::transposition::TranspositionTable;
use super::value::{DRAW, MAX_PLY, Value};
use crate::Monitor;
use crate::evaluation::{Evaluator, draw_divisor};
use crate::limits::Budget;

/// How many nodes pass between looks at the time and the stop signal.
const POLL_INTERVAL: u64 = 256;

/// What one search leaves for the next on the same thread.
pub(super) struct Memory {
    pub(super) table: TranspositionTable,
    pub(super) history: History,
    evaluator: Evaluator,
}

impl Memory {
    pub(super) fn new(table: TranspositionTable) -> Self {
        Self { table, history: History::new(), evaluator: Evaluator::new() }
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.history = History::new();
    }
}

/// One search in progress.
pub(super) struct Search<'a> {
    pub(super) table: &'a mut TranspositionTable,
    pub(super) history: &'a mut History,
    evaluator: &'a mut Evaluator,
    pub(super) monitor: &'a mut dyn Monitor,
    pub(super) budget: Budget,
    /// The keys of the positions before the current one: the game's, then the current line's.
    keys: Vec<u64>,
    /// By distance from the root.
    pub(super) frames: Vec<Frame>,
    pub(super) moves: MoveStack,
    pub(super) nodes: u64,
    /// The nodes of all threads, to which each adds its own whenever it polls.
    polled_nodes: &'a AtomicU64,
    /// The depth of the current iteration, and the furthest ply that any has reached.
    pub(super) iteration: i32,
    pub(super) selective_depth: usize,
}

/// What is known about one position of the current line.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The move being tried from it.
    pub(super) played: Option<Move>,
    /// Whether that is a quiet move other than a pass.
    pub(super) is_quiet: bool,
    /// The plies that are being taken off its search.
    pub(super) reduction: i32,
    pub(super) context: Context,
    /// Its static evaluation, unless it is a check.
    pub(super) static_eval: Option<Value>,
    /// The quiet move that last refuted a sibling position.
    pub(super) killer: Option<Move>,
    /// How many positions at this ply have reached beta since their grandparent was opened.
    pub(super) cutoffs: u32,
    /// The principal variation: the best play found from it.
    pub(super) pv: Vec<Move>,
}

/// The search ran out of budget or was told to stop. It unwinds through `?`.
pub(super) struct Stopped;

/// What a step of the search gives, unless it was stopped.
pub(super) type OrStopped<T = Value> = Result<T, Stopped>;

impl<'a> Search<'a> {
    pub(super) fn new(
        game: &Game,
        memory: &'a mut Memory,
        budget: Budget,
        polled_nodes: &'a AtomicU64,
        monitor: &'a mut dyn Monitor,
    ) -> Self {
        memory.table.start_search();
        Self {
            table: &mut memory.table,
            history: &mut memory.history,
            evaluator: &mut memory.evaluator,
            monitor,
            budget,
            keys: game.earlier_positions().iter().map(Position::key).collect(),
            frames: vec![Frame::default(); MAX_PLY + 2],
            moves: MoveStack::default(),
            nodes: 0,
            polled_nodes,
            iteration: 0,
            selective_depth: 0,
        }
    }

    /// Plays `chosen` at `ply`, and lets `visit` judge the position that results.
    #[inline]
    pub(super) fn descend<T>(
        &mut self,
        position: &Position,
        chosen: Move,
        ply: usize,
        visit: impl FnOnce(&mut Self, &Position) -> OrStopped<T>,
    ) -> OrStopped<T> {
        self.count_node()?;
        self.selective_depth = self.selective_depth.max(ply + 1);
        let frame = &mut self.frames[ply];
        frame.played = Some(chosen);
        frame.reduction = 0;
        frame.is_quiet = chosen.kind() != MoveKind::Pass && is_quiet(position, chosen);
        self.keys.push(position.key());
        let outcome = visit(self, &position.after(chosen));
        self.keys.pop();
        outcome
    }

    #[inline]
    fn count_node(&mut self) -> OrStopped<()> {
        if self.nodes >= self.budget.nodes {
            return Err(Stopped);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&self) -> OrStopped<()> {
        self.polled_nodes.fetch_add(POLL_INTERVAL, Ordering::Relaxed);
        if self.is_interrupted() { Err(Stopped) } else { Ok(()) }
    }

    pub(super) fn nodes_of_all_threads(&self) -> u64 {
        self.polled_nodes.load(Ordering::Relaxed) + self.nodes % POLL_INTERVAL
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.monitor.should_stop()
            || self.budget.deadline.is_some_and(|deadline| self.monitor.elapsed() >= deadline)
    }

    /// Whether the fifty-move rule, repetition or lack of material makes this a draw.
    pub(super) fn is_draw(&self, position: &Position, ply: usize) -> bool {
        (position.halfmove_clock() >= 100 && !position.is_checkmate())
            || self.is_repetition(position, ply)
            || position.is_insufficient_material()
    }

    /// One repetition inside the search counts, since whoever chose it could choose it again.
    /// A position from the game itself must have occurred twice.
    fn is_repetition(&self, position: &Position, ply: usize) -> bool {
        let reversible = (position.halfmove_clock() as usize).min(self.keys.len());
        let mut distances = (4..=reversible)
            .step_by(2)
            .filter(|distance| self.keys[self.keys.len() - distance] == position.key());
        distances.next().is_some_and(|nearest| nearest <= ply || distances.next().is_some())
    }

    /// The raw evaluation, from the table if it is there.
    pub(super) fn evaluate(&mut self, position: &Position, entry: Option<Entry>) -> Value {
        match entry {
            Some(entry) => entry.raw_eval(),
            // A check has to be answered before the position can be judged.
            None if position.is_check() => DRAW,
            None => self.evaluator.evaluate(position),
        }
    }

    /// The static evaluation: a `raw_eval` corrected by experience, and faded as the fifty-move
    /// rule draws near.
    pub(super) fn static_eval(
        &self,
        position: &Position,
        raw_eval: Value,
        context: Context,
    ) -> Value {
        let freshness = 256 - position.halfmove_clock().min(100) as Value;
        // A book draw shares its patterns with won positions, whose corrections would add up to a lead.
        let correction =
            self.history.correction(position, context) / draw_divisor(position, raw_eval);
        (raw_eval + correction) * freshness / 256
    }

    /// The context of the position at `ply`, as far as it is known without looking at the board.
    pub(super) fn context(&self, ply: usize) -> Context {
        let moves = [1, 2].map(|back| self.frames[ply.checked_sub(back)?].played);
        Context { moves, ..Context::default() }
    }

    /// How much the move that led to `ply` raised the static evaluation of the side that made it.
    pub(super) fn gain_of_last_move(&self, ply: usize) -> Option<Value> {
        Some(-self.frames[ply].static_eval? - self.frames[ply - 1].static_eval?)
    }

    /// Makes the principal variation at `ply` `first`, followed by that of the next ply.
    pub(super) fn update_pv(&mut self, ply: usize, first: Move) {
        if let [frame, next, ..] = &mut self.frames[ply..] {
            frame.pv.clear();
            frame.pv.push(first);
            frame.pv.extend_from_slice(&next.pv);
        }
    }
}
