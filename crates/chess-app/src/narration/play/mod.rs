//! A game conducted in words: commands go in and replies come out.
//!
//! The full screen and line mode both drive a [`PlayController`], and differ only in how they take
//! a move and show a [`Reply`].

mod answers;
mod command;
mod events;

use std::fmt::Display;
use std::time::Instant;

pub use self::answers::status;
pub use self::command::{COMMANDS, Command, Request};
use super::{Reply, typed};
use crate::board::move_entry::EntryError;
use crate::engine::Waker;
use crate::exit_message::ExitMessage;
use crate::session::play::{Action, PlaySession};
use chess_files::open_game::Audience;

/// Hands each event of a session first to its autosave and then to narration, so that nothing is
/// acknowledged before it is on disk.
pub struct PlayController {
    session: PlaySession,
    /// The last line was a `resign` that named nobody, so the next may be just a side.
    has_asked_who_resigns: bool,
    replies: Vec<Reply>,
}

impl PlayController {
    pub fn new(session: PlaySession, now: Instant) -> Self {
        let mut controller = Self { session, has_asked_who_resigns: false, replies: Vec::new() };
        controller.publish(now);
        controller
    }

    pub fn session(&self) -> &PlaySession {
        &self.session
    }

    /// The session, to change what is in view.
    pub fn session_mut(&mut self) -> &mut PlaySession {
        &mut self.session
    }

    /// Why the file does not hold the game as it stands, if it does not.
    pub fn save_failure(&self) -> Option<&str> {
        self.session.game().save_failure()
    }

    /// What has been said since the last call.
    pub fn take_replies(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.replies)
    }

    /// Carries out the command on a typed line, or refuses it with a reason.
    pub fn execute_line(&mut self, line: &str, now: Instant) -> Option<Request> {
        if line.trim().is_empty() {
            return None;
        }
        let command = match command::side_named(line.trim()).filter(|_| self.has_asked_who_resigns)
        {
            Some(side) => Ok(Command::Act(Action::Resign(Some(side)))),
            None => Command::parse(line),
        };
        let command = command.map_err(|reason| self.refuse(reason)).ok()?;
        self.execute(command, now)
    }

    /// Carries out `command`, or refuses it with a reason.
    pub fn execute(&mut self, command: Command, now: Instant) -> Option<Request> {
        self.session.check_flag(now);
        self.publish(now);
        self.has_asked_who_resigns =
            command == Command::Act(Action::Resign(None)) && self.is_either_players_word();
        match command {
            _ if self.has_asked_who_resigns => return Some(Request::WhoResigns),
            Command::Request(request) => return Some(request),
            Command::Act(action) => {
                let outcome = self.session.execute(action, now);
                self.publish(now);
                outcome.unwrap_or_else(|error| self.refuse(error));
            }
            Command::Ask(question) => match answers::answer(question, &self.session, now) {
                Ok(reply) => self.replies.push(reply),
                Err(refusal) => self.refuse(refusal),
            },
            Command::Save(copy) => {
                let game = self.session.game_mut();
                let saved = match copy {
                    Some(path) => game.save_copy(&path, now),
                    None => game.save(now),
                };
                match saved {
                    Ok(path) => {
                        self.replies.push(Reply::Answer(format!("Saved to {}", path.display())));
                    }
                    Err(error) => self.refuse(format!("{error:#}")),
                }
            }
        }
        None
    }

    /// Says why a move was not made. That nobody may move matters more than what was tried.
    pub fn refuse_entry(&mut self, error: &EntryError) {
        if matches!(error, EntryError::Unreadable { .. }) || self.allows_entry() {
            self.refuse(typed::refusal(error, command::words()));
        }
    }

    /// Whether a person may start a move now. If not, a reply says why.
    pub fn allows_entry(&mut self) -> bool {
        self.session.ensure_may_move().map_err(|error| self.refuse(error)).is_ok()
    }

    /// Does whatever is due without a player's word: flags fall, and the computer thinks and moves.
    pub fn advance(&mut self, now: Instant, waker: &Waker) {
        let outcome = self.session.advance(now, waker);
        self.publish(now);
        outcome.unwrap_or_else(|error| self.refuse(error));
    }

    /// Stops the clocks of a game that has them, because the players have gone.
    pub fn step_away(&mut self, now: Instant) {
        if self.session.live().clock().is_some_and(|clock| clock.running().is_some()) {
            self.session.set_paused(true, now);
            self.publish(now);
        }
    }

    /// Saves the game with its running clock, and says where the session's games are.
    pub fn close(&mut self, now: Instant) -> ExitMessage {
        self.session.check_flag(now);
        ExitMessage::of_games(self.session.game_mut().close(now))
    }

    /// Whether two people share the keyboard, so that a word may have come from either.
    fn is_either_players_word(&self) -> bool {
        self.session.game().audience() == Audience::Person
            && self.session.computer().is_none()
            && self.session.live().ending().is_none()
    }

    /// Saves and narrates what has happened.
    fn publish(&mut self, now: Instant) {
        let happened = self.session.take_events();
        let saving = self.session.game_mut().autosave(now);
        for event in &happened {
            self.replies.extend(events::narrate(event, &self.session, now));
        }
        self.replies.extend(saving.into_iter().map(events::narrate_saving));
    }

    fn refuse(&mut self, reason: impl Display) {
        self.replies.push(Reply::Refusal(reason.to_string()));
    }
}
