//! The top of the search: iterative deepening, aspiration windows, and when to stop.

use super::history::Context;
use super::ordering::Picker;
use super::tree::Goal;
use super::value::{INFINITY, MATE, MAX_PLY, Value, Window, is_mate, to_score};
use super::{Outcome, Search};
use crate::{Report, Score};
use chess_core::{Game, Move, Position};

/// The first aspiration window reaches this far on each side of the last value.
const ASPIRATION: Value = 12;

/// The position to move in, and what is known so far.
struct Root<'a> {
    position: &'a Position,
    /// Never empty; the best so far is first.
    candidates: Vec<Candidate>,
    /// The best line, the iteration that found it, and its value with the move's whim.
    line: Vec<Move>,
    depth: u8,
    value: Value,
}

#[derive(Clone, Copy)]
struct Candidate {
    first: Move,
    whim: Value,
    /// The nodes spent on it.
    effort: u64,
}

impl Search<'_> {
    /// Iterative deepening: each search orders the moves of the next, and there is always an answer.
    pub(crate) fn run(mut self, game: &Game, only_moves: &[Move]) -> Option<Report> {
        let position = game.position();
        let context = Context { attacked: position.danger(), ..self.context(0) };
        self.frames[0].context = context;
        let candidates = self.candidates(game, only_moves);
        let Candidate { first, whim, .. } = *candidates.first()?;
        let evaluation = self.evaluate(position, None);
        let estimate = self.estimate(position, evaluation, context);
        self.frames[0].estimate = Some(estimate).filter(|_| !position.is_check());
        let mut root =
            Root { position, candidates, line: vec![first], depth: 0, value: estimate + whim };
        loop {
            self.iteration += 1;
            let outcome = self.aspire(&mut root);
            let report = self.report(&root);
            self.monitor.report(&report);
            if outcome.is_err() || self.has_seen_enough(&root, report.score) {
                return Some(report);
            }
        }
    }

    /// The moves to choose among, in a promising order.
    fn candidates(&mut self, game: &Game, only_moves: &[Move]) -> Vec<Candidate> {
        let position = game.position();
        let favourite =
            self.table.probe(position, i32::MAX).and_then(|entry| entry.verdict(0).best);
        let mut picker = Picker::new(&self.moves, favourite, None, self.frames[0].context);
        let mut moves: Vec<Move> =
            std::iter::from_fn(|| picker.next(&mut self.moves, position, self.history)).collect();
        narrow(&mut moves, |legal| only_moves.contains(&legal));
        // Even a beginner notices the piece that has just moved.
        let last_target = game.moves().last().map(|last| last.to());
        narrow(&mut moves, |legal| {
            Some(legal.to()) == last_target || !self.handicap.overlooks(position, legal)
        });
        let candidate =
            |first| Candidate { first, whim: self.handicap.whim(position, first), effort: 0 };
        moves.into_iter().map(candidate).collect()
    }

    /// Aspiration: expects a value near the last one, and widens the window when it is not.
    fn aspire(&mut self, root: &mut Root) -> Outcome<()> {
        let mut reach = ASPIRATION;
        let mut window = if self.iteration < 4 || is_mate(root.value) {
            Window::FULL
        } else {
            Window { alpha: root.value - reach, beta: root.value + reach }
        };
        loop {
            let value = self.search_root(root, window)?;
            reach *= 2;
            let is_wild = reach > 1_000 || is_mate(value);
            if value <= window.alpha {
                window.alpha = if is_wild { -INFINITY } else { value - reach };
            } else if value >= window.beta {
                window.beta = if is_wild { INFINITY } else { value + reach };
            } else {
                return Ok(());
            }
        }
    }

    /// Tries every candidate. A better move is adopted at once, so an interrupted iteration counts.
    fn search_root(&mut self, root: &mut Root, mut window: Window) -> Outcome {
        let mut best = -INFINITY;
        for index in 0..root.candidates.len() {
            let candidate = root.candidates[index];
            let nodes_before = self.nodes;
            let value = self.search_candidate(root.position, candidate, index, window)?;
            root.candidates[index].effort += self.nodes - nodes_before;
            best = best.max(value);
            if value > window.alpha {
                self.extend_line(0, candidate.first);
                root.line.clone_from(&self.frames[0].line);
                (root.depth, root.value) = (self.iteration as u8, value);
                root.candidates[..=index].rotate_right(1);
                if value >= window.beta {
                    break;
                }
                window.alpha = value;
            }
        }
        Ok(best)
    }

    /// The value of the candidate at `index`, its whim included.
    fn search_candidate(
        &mut self,
        position: &Position,
        Candidate { first, whim, .. }: Candidate,
        index: usize,
        window: Window,
    ) -> Outcome {
        let window = Window { alpha: shift(window.alpha, -whim), beta: shift(window.beta, -whim) };
        let goal = Goal { window, depth: self.iteration, ply: 0, expects_cutoff: false };
        let value = self.descend(position, first, 0, |search, next| {
            if index == 0 {
                return search.search_first_reply(next, goal, goal.depth - 1);
            }
            let reduction = Self::root_reduction(position, first, next, goal.depth, index);
            search.search_later_reply(next, goal, goal.depth - 1, reduction)
        })?;
        Ok(shift(value, whim))
    }

    fn has_seen_enough(&self, root: &Root, score: Score) -> bool {
        let is_wanted_mate = |limit| matches!(score, Score::Mate(moves @ 1..) if moves <= limit);
        // Twice the mate's length leaves room for a shorter one that reductions had hidden.
        let is_mate_certain = self.iteration >= 2 * (MATE - root.value.abs()) + 2;
        let is_obvious = root.candidates.len() == 1 || is_mate_certain;
        self.iteration >= i32::from(self.budget.depth).min(MAX_PLY as i32 - 20)
            || self.budget.mate.map(i32::from).is_some_and(is_wanted_mate)
            || (is_obvious && self.budget.deadline.is_some())
            || self.has_used_its_share(root)
            || self.is_interrupted()
    }

    /// A move whose rivals were all refuted cheaply is clear, and gets less of the clock.
    fn has_used_its_share(&self, root: &Root) -> bool {
        let doubt = 1.0 - root.candidates[0].effort as f64 / self.nodes.max(1) as f64;
        self.budget.target.is_some_and(|target| {
            self.monitor.elapsed().as_secs_f64() >= target.as_secs_f64() * (0.6 + 1.5 * doubt)
        })
    }

    fn report(&self, root: &Root) -> Report {
        Report {
            depth: root.depth,
            selective_depth: self.furthest_ply as u8,
            score: to_score(shift(root.value, -root.candidates[0].whim)),
            nodes: self.nodes,
            table_use: self.table.usage(),
            line: root.line.clone(),
        }
    }
}

/// Keeps the `wanted` moves, unless that would leave none.
fn narrow(moves: &mut Vec<Move>, wanted: impl Fn(Move) -> bool) {
    if moves.iter().any(|&legal| wanted(legal)) {
        moves.retain(|&legal| wanted(legal));
    }
}

/// No whim outweighs or delays a mate.
fn shift(value: Value, whim: Value) -> Value {
    if is_mate(value) { value } else { value + whim }
}
