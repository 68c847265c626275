//! Moves, take-backs and endings, with the clock that follows them.

use std::time::{Duration, Instant};

use super::clock::Clock;
use super::termination;
use super::time_control::TimeControl;
use crate::pgn::Tags;
use crate::tree::{Comment, GameTree, NodeId, Step, StepError};
use crate::{Color, DrawClaim, Ending, Move, Position, Refusal};

/// A game in progress, with its clock, its notes and the moves that were taken back.
///
/// A result is final. Stepping back from it changes nothing in the [record](Self::to_record), and
/// play that goes another way is a new game, which [sets the old aside](Self::take_superseded).
#[derive(Clone, Debug)]
pub struct LiveGame {
    tree: GameTree,
    /// Where play stands, which is always on the main line.
    node: NodeId,
    /// Where play began.
    origin: NodeId,
    clock: Option<Clock>,
    is_paused: bool,
    /// An ending where play stands that the board does not show, such as a resignation.
    declared: Option<Ending>,
    /// Where and how the game ended, wherever play has gone since.
    finish: Option<(NodeId, Ending)>,
    /// The record of a finished game that play has left, until the caller takes it.
    superseded: Option<GameTree>,
    change_count: u64,
}

impl LiveGame {
    /// A game that starts at the cursor of `tree`. Its clock, if it has one, runs from the first move.
    pub fn new(mut tree: GameTree, control: Option<TimeControl>) -> Self {
        tree.make_main_line(tree.cursor());
        match control {
            Some(control) => control.write_tags(&mut tree.tags),
            None => tree.tags.set("TimeControl", "-"),
        }
        Self::at_cursor(tree, control)
    }

    /// The moves, notes and variations. To write the game out, use [`to_record`](Self::to_record).
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// Where play stands.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// Where play began, and so where a rematch does. For a resumed game that is the root.
    pub fn origin(&self) -> NodeId {
        self.origin
    }

    /// The position where play stands.
    pub fn position(&self) -> &Position {
        self.tree.position_at(self.node)
    }

    /// Whether the position in view is another than where play stands.
    pub fn is_looking_back(&self) -> bool {
        self.tree.cursor() != self.node
    }

    /// Brings another position into view, which changes nothing in the game. Steps along the line
    /// stop where play stands. The view follows a move only from there, and always follows an undo
    /// or a redo.
    ///
    /// # Errors
    ///
    /// If the step leads nowhere.
    pub fn go(&mut self, step: Step) -> Result<(), StepError> {
        let destination = step.destination(&self.tree)?;
        let is_taken_back = self.tree.ancestors(destination).skip(1).any(|node| node == self.node);
        match step {
            Step::End => self.tree.go_to(self.node),
            Step::Forward(_) if is_taken_back && self.tree.cursor() == self.node => {
                return Err(StepError::AtEnd);
            }
            Step::Forward(_) if is_taken_back => self.tree.go_to(self.node),
            Step::ToNumber(number, side) if is_taken_back => {
                return Err(StepError::NoSuchMove(number, side));
            }
            _ => self.tree.go_to(destination),
        }
        Ok(())
    }

    /// A count that rises whenever the [record](Self::to_record) may have changed, other than by the
    /// running of the clock.
    pub fn change_count(&self) -> u64 {
        self.change_count
    }

    /// Why no move can be played now, if none can.
    pub fn ending(&self) -> Option<Ending> {
        self.declared.or_else(|| self.tree.ending_at(self.node))
    }

    /// Whether the game has a result, even if play has stepped back from it.
    pub fn has_result(&self) -> bool {
        self.finish.is_some()
    }

    /// The draw that a player could claim now.
    pub fn available_claim(&self) -> Option<DrawClaim> {
        self.tree.claim_at(self.node).filter(|_| self.declared.is_none())
    }

    /// The tags, to change.
    pub fn tags_mut(&mut self) -> &mut Tags {
        self.change_count += 1;
        &mut self.tree.tags
    }

    /// The clock of a timed game.
    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// Whether the game is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Stops the clock, or lets it run again. A move also ends a pause.
    pub fn set_paused(&mut self, is_paused: bool, now: Instant) {
        self.check_flag(now);
        let is_paused = is_paused && self.ending().is_none();
        if is_paused != self.is_paused {
            self.is_paused = is_paused;
            self.change_count += 1;
        }
        self.run_clock(now);
    }

    /// Gives the running side back time that it could not use, as while the game was being saved.
    pub fn refund_time(&mut self, lost: Duration) {
        if let Some(clock) = &mut self.clock {
            clock.delay(lost);
        }
    }

    /// Ends the game if the running side's time is up, and returns that ending.
    pub fn check_flag(&mut self, now: Instant) -> Option<Ending> {
        let clock = self.clock.as_ref()?;
        let flagged = clock.running()?;
        if !clock.remaining(flagged, now).is_zero() {
            return None;
        }
        self.declared = Some(Ending::on_time(flagged, self.position()));
        self.after_change(now);
        self.declared
    }

    /// Plays a move, and presses the clock.
    ///
    /// # Errors
    ///
    /// If the move is not legal, or the game is over, perhaps because the time ran out by `now`.
    pub fn play(&mut self, chosen: Move, now: Instant) -> Result<(), Refusal> {
        self.check_flag(now);
        self.ensure_unfinished()?;
        if self.position().pass() == Some(chosen) {
            return Err(Refusal::PassInPlay);
        }
        if self.has_result() && self.move_to_redo() == Some(chosen) {
            self.redo(now);
            return Ok(());
        }
        let mover = self.position().turn();
        let is_first = self.node == NodeId::ROOT;
        let finished = self.finished_record(now);
        let node = self.tree.add_move(self.node, chosen)?;
        if !self.is_looking_back() {
            self.tree.go_to(node);
        }
        self.node = node;
        self.supersede(finished);
        self.tree.promote(node);
        if let Some(clock) = &mut self.clock {
            // The first move costs no time, so it earns none.
            let earned = if is_first { Duration::ZERO } else { clock.control().increment() };
            let remaining = clock.remaining(mover, now) + earned;
            clock.set(mover, remaining);
            self.tree.notes_mut(node).set_clock(remaining);
        }
        self.is_paused = false;
        self.after_change(now);
        Ok(())
    }

    /// Steps back over the last move and any ending. The clocks go back to the start of that turn.
    pub fn undo(&mut self, now: Instant) -> Option<Move> {
        let undone = self.tree.move_to(self.node)?;
        self.restart_turn(self.tree.parent(self.node)?, now);
        Some(undone)
    }

    /// Plays the move last taken back from here, with its notes and its clock time.
    pub fn redo(&mut self, now: Instant) -> Option<Move> {
        if self.declared.is_some() {
            return None;
        }
        let redone = self.move_to_redo()?;
        if self.finish.is_some_and(|(last, _)| last == self.node) {
            self.supersede(self.finished_record(now));
        }
        self.restart_turn(self.tree.children(self.node)[0], now);
        Some(redone)
    }

    /// Steps back from an ending that the board does not show, such as a resignation, and returns it.
    pub fn reopen(&mut self, now: Instant) -> Option<Ending> {
        let ending = self.declared?;
        self.restart_turn(self.node, now);
        Some(ending)
    }

    /// Adds a player's words to the move at `node` or, at the root, to the game.
    pub fn note(&mut self, node: NodeId, text: &str) {
        self.tree.notes_mut(node).comments.push(Comment::from_note(text));
        self.change_count += 1;
    }

    /// Ends the game by the players' word: a resignation, an agreement or a claim.
    ///
    /// # Errors
    ///
    /// If the game is over already, perhaps because the time ran out by `now`.
    pub fn declare(&mut self, ending: Ending, now: Instant) -> Result<(), Refusal> {
        self.check_flag(now);
        self.ensure_unfinished()?;
        if self.finish != Some((self.node, ending)) {
            self.supersede(self.finished_record(now));
        }
        self.declared = Some(ending);
        self.after_change(now);
        Ok(())
    }

    /// The record of the finished game that play has just left. It is another game than this one
    /// now is, and belongs in another file.
    pub fn take_superseded(&mut self) -> Option<GameTree> {
        self.superseded.take()
    }

    /// The last move of the game as it ended or, if it has not, as it stands.
    pub(super) fn last_played(&self) -> NodeId {
        self.finish.map_or(self.node, |(last, _)| last)
    }

    /// A game that goes on from the cursor of `tree`, paused unless it is over. Its tags give the
    /// clock, and any ending that the board does not show.
    pub(super) fn resume(tree: GameTree, now: Instant) -> Self {
        let control = TimeControl::from_tags(&tree.tags);
        let mut live = Self::at_cursor(tree, control);
        live.origin = NodeId::ROOT;
        live.is_paused = true;
        if live.ending().is_none() {
            live.declared = termination::read(&live.tree);
        }
        live.rewind_clock();
        let turn = live.position().turn();
        if let Some(clock) = &mut live.clock {
            clock.read_tags(turn, &live.tree.tags);
        }
        live.after_change(now);
        live
    }

    fn at_cursor(tree: GameTree, control: Option<TimeControl>) -> Self {
        Self {
            node: tree.cursor(),
            origin: tree.cursor(),
            tree,
            clock: control.map(Clock::new),
            is_paused: false,
            declared: None,
            finish: None,
            superseded: None,
            change_count: 0,
        }
    }

    fn ensure_unfinished(&self) -> Result<(), Refusal> {
        self.ending().map_or(Ok(()), |ending| Err(Refusal::GameOver(ending)))
    }

    fn move_to_redo(&self) -> Option<Move> {
        self.tree.move_to(*self.tree.children(self.node).first()?)
    }

    /// The record, if the game has a result.
    fn finished_record(&self, now: Instant) -> Option<GameTree> {
        if self.has_result() { self.to_record(now) } else { None }
    }

    /// Sets aside the `finished` record, if there is a result, and makes this an unfinished game.
    fn supersede(&mut self, finished: Option<GameTree>) {
        if self.finish.take().is_some() {
            self.superseded = finished;
            termination::clear(&mut self.tree.tags);
        }
    }

    /// Moves play to `node`, and starts the turn there afresh.
    fn restart_turn(&mut self, node: NodeId, now: Instant) {
        self.node = node;
        self.tree.go_to(node);
        self.declared = None;
        self.rewind_clock();
        self.after_change(now);
    }

    /// Makes the first ending final, and runs the right clock.
    fn after_change(&mut self, now: Instant) {
        self.change_count += 1;
        if let Some(ending) = self.ending() {
            self.is_paused = false;
            if self.finish.is_none() {
                self.finish = Some((self.node, ending));
                termination::write(ending, &mut self.tree.tags);
                let turn = self.position().turn();
                if let Some(clock) = &self.clock {
                    clock.write_tags(turn, now, &mut self.tree.tags);
                }
            }
        }
        self.run_clock(now);
    }

    /// Stops the clock, and gives each side the time that it had where play stands.
    fn rewind_clock(&mut self) {
        if let Some(clock) = &mut self.clock {
            for color in Color::ALL {
                let recorded = recorded_time(&self.tree, self.node, color);
                clock.set(color, recorded.unwrap_or(clock.control().base()));
            }
        }
    }

    /// Runs the time of the side to move, or nobody's. Once there is a result the clocks wait for a
    /// new move, so that no flag falls on someone who has only stepped back to look.
    fn run_clock(&mut self, now: Instant) {
        let runs = !self.is_paused && self.node != NodeId::ROOT && !self.has_result();
        let turn = self.position().turn();
        if let Some(clock) = &mut self.clock {
            clock.run(runs.then_some(turn), now);
        }
    }
}

/// The time that `color` had at `node`, if the comments on the way there give it.
pub fn recorded_time(tree: &GameTree, node: NodeId, color: Color) -> Option<Duration> {
    let is_own = |&step: &NodeId| step != NodeId::ROOT && tree.position_at(step).turn() != color;
    tree.ancestors(node).filter(is_own).find_map(|step| tree.notes(step).clock())
}
