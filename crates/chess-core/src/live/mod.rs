//! A game that is being played: its rules, its record and its clock, kept in step.
//!
//! Whatever depends on the time takes it as an argument, so a test can make a flag fall at once.
//!
//! ```
//! use std::time::{Duration, Instant};
//! use chess_core::{Color, Ending, Position, live::LiveGame};
//!
//! let start = Instant::now();
//! let mut live = LiveGame::new(Position::start(), Some("1+0".parse()?));
//! live.play(live.position().read_move("e4")?, start)?;
//! let ending = live.check_flag(start + Duration::from_secs(60));
//! assert_eq!(ending, Some(Ending::Timeout { winner: Color::White }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod saved;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use self::clock::{Clock, InvalidTimeControl, TimeControl};
pub use self::saved::is_taken_back;
use crate::pgn::Tags;
use crate::tree::{Comment, GameTree, NodeId};
use crate::{Color, Ending, Game, Move, Position, Refusal};

/// A game in progress, with its clock, its notes and the moves that were taken back.
#[derive(Clone, Debug)]
pub struct LiveGame {
    game: Game,
    /// Also holds the moves that were taken back, after the end of `line`.
    record: GameTree,
    /// The node of each of the game's moves.
    line: Vec<NodeId>,
    /// The moves that can be redone, the next one last.
    undone: Vec<NodeId>,
    clock: Option<Clock>,
    is_paused: bool,
}

impl LiveGame {
    /// A game with no moves yet. Its clock, if it has one, starts after the first move.
    pub fn new(start: Position, control: Option<TimeControl>) -> Self {
        let mut record = GameTree::new(start.clone());
        record.tags.set("TimeControl", control.map_or("-".to_owned(), TimeControl::to_tag));
        Self {
            game: Game::new(start),
            record,
            line: Vec::new(),
            undone: Vec::new(),
            clock: control.map(Clock::new),
            is_paused: false,
        }
    }

    /// The moves played, the captured pieces and the ending.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The tags, notes and variations. To write the game out, use [`to_record`](Self::to_record).
    pub fn record(&self) -> &GameTree {
        &self.record
    }

    /// Where each move played is in the [`record`](Self::record).
    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    /// The tags, to change.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.record.tags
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
        self.is_paused = is_paused && self.game.ending().is_none();
        self.run_clock(now);
    }

    /// Gives the running side back time that it could not use, as while the game was being saved.
    pub fn excuse(&mut self, lost: Duration) {
        if let Some(clock) = &mut self.clock {
            clock.delay(lost);
        }
    }

    /// Ends the game if the running side's time is up, and returns that ending.
    pub fn check_flag(&mut self, now: Instant) -> Option<Ending> {
        let clock = self.clock.as_mut()?;
        let flagged = clock.running().filter(|&color| clock.remaining(color, now).is_zero())?;
        clock.run(None, now);
        Some(self.game.flag_falls(flagged))
    }

    /// Plays a move, and presses the clock.
    ///
    /// # Errors
    ///
    /// If the move is not legal, or the game is over, perhaps because the time ran out by `now`.
    pub fn play(&mut self, chosen: Move, now: Instant) -> Result<(), Refusal> {
        self.check_flag(now);
        let (mover, parent) = (self.position().turn(), self.node());
        self.game.play(chosen)?;
        drop_unannotated(&mut self.record, &std::mem::take(&mut self.undone));
        let mut known = self.record.children(parent).iter().copied();
        let known = known.find(|&child| self.record.move_to(child) == Some(chosen));
        let node = known.unwrap_or_else(|| self.record.append(parent, chosen));
        self.record.promote(node);
        if let Some(clock) = &mut self.clock {
            // The first move costs no time, so it earns none.
            let earned =
                if self.line.is_empty() { Duration::ZERO } else { clock.control().increment() };
            let remaining = clock.remaining(mover, now) + earned;
            clock.set(mover, remaining);
            self.record.notes_mut(node).set_clock(remaining);
        }
        self.line.push(node);
        self.set_paused(false, now);
        Ok(())
    }

    /// Takes back the last move and any ending. The clocks go back to the start of that turn.
    pub fn undo(&mut self, now: Instant) -> Option<Move> {
        let undone = self.game.undo()?;
        self.undone.extend(self.line.pop());
        self.restart_turn(now);
        Some(undone)
    }

    /// Plays the move last taken back, with its notes and its clock time.
    pub fn redo(&mut self, now: Instant) -> Option<Move> {
        let node = *self.undone.last()?;
        let redone = self.record.move_to(node)?;
        self.game.replay(redone).ok()?;
        self.line.extend(self.undone.pop());
        self.restart_turn(now);
        Some(redone)
    }

    /// Withdraws an ending that the board does not show, such as a resignation, and returns it.
    pub fn reopen(&mut self, now: Instant) -> Option<Ending> {
        let ending = self.game.ending()?;
        let on_the_board = self.record.game_at(self.node());
        if on_the_board.ending().is_some() {
            return None;
        }
        self.game = on_the_board;
        self.restart_turn(now);
        Some(ending)
    }

    /// Adds a player's words to the last move or, before the first, to the game.
    pub fn note(&mut self, text: &str) {
        let node = self.node();
        self.record.notes_mut(node).comments.push(Comment::from_note(text));
    }

    /// As [`Game::claim_draw`], and stops the clock.
    pub fn claim_draw(&mut self, now: Instant) -> Option<Ending> {
        self.declare(now, Game::claim_draw)
    }

    /// As [`Game::agree_draw`], and stops the clock.
    pub fn agree_draw(&mut self, now: Instant) -> Ending {
        self.declare(now, Game::agree_draw)
    }

    /// As [`Game::resign`], and stops the clock.
    pub fn resign(&mut self, loser: Color, now: Instant) -> Ending {
        self.declare(now, |game| game.resign(loser))
    }

    fn declare<T>(&mut self, now: Instant, declare: impl FnOnce(&mut Game) -> T) -> T {
        self.check_flag(now);
        let declared = declare(&mut self.game);
        self.set_paused(self.is_paused, now);
        declared
    }

    fn node(&self) -> NodeId {
        self.line.last().copied().unwrap_or(NodeId::ROOT)
    }

    /// Starts the present turn afresh, after the game has been moved to it from elsewhere.
    fn restart_turn(&mut self, now: Instant) {
        self.record.tags.remove("Termination");
        self.rewind_clock();
        self.run_clock(now);
    }

    fn rewind_clock(&mut self) {
        if let Some(clock) = &mut self.clock {
            for color in Color::ALL {
                let recorded = recorded_time(&self.record, &self.line, color);
                clock.set(color, recorded.unwrap_or(clock.control().base()));
            }
        }
    }

    fn run_clock(&mut self, now: Instant) {
        let runs = !self.is_paused && !self.line.is_empty() && self.game.ending().is_none();
        if let Some(clock) = &mut self.clock {
            clock.run(runs.then(|| self.game.position().turn()), now);
        }
    }
}

/// The time that `color` had after `line`, a path from the record's start, if comments give it.
pub fn recorded_time(record: &GameTree, line: &[NodeId], color: Color) -> Option<Duration> {
    let moves_second = usize::from(record.start().turn() != color);
    line.iter().skip(moves_second).step_by(2).rev().find_map(|&node| record.notes(node).clock())
}

/// Removes undone moves, from the latest back to the first that someone wrote about.
fn drop_unannotated(record: &mut GameTree, undone: &[NodeId]) {
    for &node in undone {
        let notes = record.notes(node);
        let is_bare = notes.before.is_empty()
            && notes.nags.is_empty()
            && notes.comments.iter().all(|comment| comment.prose().is_empty());
        if is_bare && record.children(node).is_empty() {
            record.delete(node);
        }
    }
}
