//! A live game as a PGN record, and back.
//!
//! PGN has no word for "play stands here": its main line runs to the end, and a variation needs a
//! move to replace. So moves that were taken back follow a repeat of the last move played,
//! `1. e4 (1. e4 e5 { note })`, and when no move is left to repeat, a tag says so.

use std::time::{Duration, Instant};

use super::{Clock, LiveGame, TimeControl, drop_unannotated};
use crate::pgn::Tags;
use crate::tree::{GameTree, NodeId, Notes};
use crate::tree::{read_time, write_time};
use crate::{Color, Ending, GameResult, Refusal};

/// The time of the side to move, such as `W/0:04:12.3`. The other side's is in a comment.
const RUNNING_CLOCK: &str = "Clock";

/// Present when every move of the main line has been taken back.
const TAKEN_BACK: &str = "TakenBack";

/// Whether a saved game's moves were all taken back, and are kept only for their notes.
pub fn is_taken_back(tags: &Tags) -> bool {
    tags.get(TAKEN_BACK).is_some()
}

impl LiveGame {
    /// The game that `record` holds, paused unless it is over.
    ///
    /// # Errors
    ///
    /// As for [`GameTree::game_at`].
    pub fn from_record(mut record: GameTree) -> Result<Self, Refusal> {
        let mut line: Vec<NodeId> = record.line_after(NodeId::ROOT).collect();
        if is_taken_back(&record.tags) {
            line.clear();
        }
        if let Some(last) = line.last_mut() {
            *last = join_repeat(&mut record, *last);
        }
        let game = record.game_at(line.last().copied().unwrap_or(NodeId::ROOT));
        let clock = record.tags.get("TimeControl").and_then(TimeControl::from_tag).map(Clock::new);
        let mut resumed = Self { game, record, line, undone: Vec::new(), clock, is_paused: false };
        resumed.restore_clock();
        resumed.restore_ending();
        resumed.is_paused = resumed.game.ending().is_none();
        resumed.record.tags.remove(RUNNING_CLOCK);
        resumed.record.tags.remove(TAKEN_BACK);
        Ok(resumed)
    }

    /// The game as it stands at `now`, ready to be written; `None` with neither moves nor notes.
    pub fn to_record(&self, now: Instant) -> Option<GameTree> {
        let mut record = self.record.clone();
        drop_unannotated(&mut record, &self.undone);
        if record.children(self.node()).is_empty() {
            if self.line.is_empty() && record.notes(NodeId::ROOT).comments.is_empty() {
                return None;
            }
        } else if self.line.is_empty() {
            record.tags.set(TAKEN_BACK, "all");
        } else {
            split_repeat(&mut record, self.node());
        }

        let ending = self.game.ending();
        record
            .tags
            .set("Result", ending.map_or(GameResult::Unfinished, Ending::result).to_string());
        // Another program's words for the same ending stay.
        if record.tags.get("Termination").is_none() {
            let termination = match ending {
                None => "unterminated",
                Some(Ending::Timeout { .. } | Ending::TimeoutWithoutMaterial { .. }) => {
                    "time forfeit"
                }
                Some(Ending::Recorded { .. }) => "adjudication",
                Some(_) => "normal",
            };
            record.tags.set("Termination", termination);
        }
        if let Some(clock) = &self.clock {
            let turn = self.position().turn();
            record.tags.set(RUNNING_CLOCK, write_running_clock(turn, clock.remaining(turn, now)));
        }
        Some(record)
    }

    fn restore_clock(&mut self) {
        self.rewind_clock();
        let turn = self.position().turn();
        let saved = self.record.tags.get(RUNNING_CLOCK);
        if let Some(remaining) = saved.and_then(|value| read_running_clock(turn, value))
            && let Some(clock) = &mut self.clock
        {
            clock.set(turn, remaining);
        }
    }

    /// PGN gives a result and hardly a reason. Where the reason cannot be told, none is given.
    fn restore_ending(&mut self) {
        let termination = self.record.tags.get("Termination").unwrap_or_default().to_lowercase();
        let says = |start: &str| termination.split(' ').any(|word| word.starts_with(start));
        let (on_time, by_choice) =
            (says("time"), says("normal") || says("resign") || says("agree"));
        let turn = self.position().turn();
        let could_mate = |color| self.position().could_mate(color);
        match self.record.tags.result() {
            GameResult::Unfinished => self.record.tags.remove("Termination"),
            GameResult::Win(winner) if on_time && could_mate(winner) => {
                _ = self.game.flag_falls(!winner);
            }
            GameResult::Win(winner) if by_choice => _ = self.game.resign(!winner),
            GameResult::Win(winner) => {
                _ = self.game.declare(Ending::Recorded { winner: Some(winner) });
            }
            GameResult::Draw if on_time && !could_mate(!turn) => _ = self.game.flag_falls(turn),
            GameResult::Draw => {
                let unexplained = Ending::Recorded { winner: None };
                self.game.claim_draw();
                self.game.declare(if by_choice { Ending::Agreement } else { unexplained });
            }
        }
    }
}

/// Ends the main line at a repeat of `last`, which leaves `last` and its sequel as a variation.
fn split_repeat(record: &mut GameTree, last: NodeId) {
    if let Some((parent, played)) = record.parent(last).zip(record.move_to(last)) {
        let repeat = record.append(parent, played);
        *record.notes_mut(repeat) = std::mem::take(record.notes_mut(last));
        record.promote(repeat);
    }
}

/// Undoes [`split_repeat`], and returns the node that then stands for the move `last`.
fn join_repeat(record: &mut GameTree, last: NodeId) -> NodeId {
    let variation = record.parent(last).and_then(|parent| record.children(parent).get(1).copied());
    let Some(original) = variation.filter(|&variation| {
        record.move_to(variation) == record.move_to(last)
            && *record.notes(variation) == Notes::default()
    }) else {
        return last;
    };
    *record.notes_mut(original) = std::mem::take(record.notes_mut(last));
    record.delete(last);
    original
}

/// The tag spells its time as a clock comment does.
fn write_running_clock(turn: Color, remaining: Duration) -> String {
    [turn.pick("W/", "B/"), &write_time(remaining)].concat()
}

fn read_running_clock(turn: Color, value: &str) -> Option<Duration> {
    read_time(value.strip_prefix(turn.pick("W/", "B/"))?)
}
