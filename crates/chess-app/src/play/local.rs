//! A game that is kept here: each command is carried out and saved, and only then reported.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use chess_core::Color;
use chess_core::live::Clock;
use chess_core::tree::{NodeId, Step};
use chess_files::open_game::{Audience, OpenGame};

use super::command::Command;
use super::event::Event;
use super::game::PlayedGame;
use super::searches::Advice;
use super::{computer, draws};
use crate::board::command_table;
use crate::context::{Context, Interface};
use crate::exit::{self, Ownership};
use crate::marks;
use crate::route::{Destination, Route};

impl PlayedGame {
    pub(super) fn execute(&mut self, command: Command, context: &Context) -> Result<Route> {
        self.has_asked_who_resigns = false;
        self.check_flag(context.now);
        let outcome = self.carry_out(command, context);
        self.autosave(context.now);
        outcome
    }

    /// The resignation that `line` completes, if it names a side in answer to the question.
    pub(super) fn parse_answer(&self, line: &str) -> Option<Command> {
        if !self.has_asked_who_resigns {
            return None;
        }
        Some(Command::Resign(Some(command_table::side(line).ok()?)))
    }

    pub(super) fn advance(&mut self, context: &mut Context) {
        self.take_back(context);
        self.take_marks(context);
        self.check_flag(context.now);
        // The computer's move can be refused only if its flag has fallen, which is an event.
        computer::advance(self, context.now, &context.waker).ok();
        self.autosave(context.now);
    }

    /// The person's side, while the game is in view and the computer is to move.
    pub(super) fn waiting_side(&self) -> Option<Color> {
        let live = self.live();
        let is_running = live.ending().is_none() && !live.is_paused() && !live.is_looking_back();
        (is_running && self.is_computers_turn()).then(|| !live.position().turn())
    }

    pub(super) fn suspend(&mut self, context: &mut Context) {
        self.take_back(context);
        self.is_suspended = self.live().clock().and_then(Clock::running).is_some();
        if self.is_suspended {
            self.set_paused(true, context.now);
            self.autosave(context.now);
        }
    }

    pub(super) fn resume(&mut self, now: Instant) {
        if std::mem::take(&mut self.is_suspended) {
            self.set_paused(false, now);
        }
    }

    pub(super) fn close(&mut self, context: &mut Context) {
        self.take_back(context);
        self.check_flag(context.now);
        if marks::are_owed(self.open.tree(), context) {
            let game = self.open.take().into_editing(context.now);
            exit::release(game, Ownership::Owned, context);
        } else {
            exit::report_closing(self.open.close(context.now), context);
        }
    }

    fn carry_out(&mut self, command: Command, context: &Context) -> Result<Route> {
        let now = context.now;
        match command {
            Command::Play(chosen) => {
                self.ensure_may_move()?;
                self.open.go(Step::End)?;
                self.play(chosen, now)?;
            }
            Command::Undo => self.undo(now)?,
            Command::Redo => self.redo(now)?,
            Command::Note(text) => {
                let node = self.open.tree().cursor();
                self.open.live_mut().note(node, &text);
                self.events.push(Event::Noted(node));
            }
            Command::Notes => self.events.push(Event::NotesAsked),
            Command::Draw(side) => draws::claim_or_offer(self, side, now)?,
            Command::Accept => draws::accept(self, now)?,
            Command::Decline => draws::decline(self)?,
            Command::Resign(None) if self.could_be_either_player() => {
                self.has_asked_who_resigns = true;
                self.events.push(Event::WhoResigns);
            }
            Command::Resign(side) => self.resign(side, now)?,
            Command::Rematch => self.rematch(now)?,
            Command::TogglePause | Command::Resume => {
                self.ensure_unfinished()?;
                let is_paused = command == Command::TogglePause && !self.live().is_paused();
                self.set_paused(is_paused, now);
                self.events.push(if is_paused { Event::Paused } else { Event::Resumed });
            }
            Command::Clocks => self.events.push(Event::ClocksAsked),
            Command::ReturnToGame => self.open.go(Step::End)?,
            Command::Hint => computer::ask(self, Advice::Hint, &context.waker)?,
            Command::Evaluate => computer::ask(self, Advice::Evaluation, &context.waker)?,
            Command::Review => {
                ensure!(self.live().node() != NodeId::ROOT, "there are no moves to review");
                return Ok(Route::Open(Destination::Review(self.lend("review", context)?)));
            }
            Command::Analyse => {
                return Ok(Route::Open(Destination::Analysis(self.lend("analyse", context)?)));
            }
            Command::Save(copy) => {
                let path = match copy {
                    Some(path) => self.open.save_copy(&path, now)?,
                    None => self.open.save(now)?,
                };
                self.events.push(Event::Saved(path));
            }
            Command::Abort
            | Command::Claim(_)
            | Command::Say(_)
            | Command::Chat
            | Command::Wait
            | Command::ToggleBell => {
                bail!("that is for a game on lichess")
            }
        }
        Ok(Route::Stay)
    }

    /// Hands the game to the screen of `subcommand`, with its clocks stopped.
    fn lend(&mut self, subcommand: &str, context: &Context) -> Result<Box<OpenGame>> {
        ensure!(
            context.app.interface == Interface::Screen,
            "in line mode, quit and run `{}` on the saved game",
            context.app.profile.command(subcommand)
        );
        self.searches.stop_choosing();
        Ok(Box::new(self.open.take().into_editing(context.now)))
    }

    /// Takes back the game that was lent, if it has been returned.
    fn take_back(&mut self, context: &mut Context) {
        let Some(returned) = context.app.returned_game.take() else { return };
        match returned.into_play(context.now) {
            Ok(game) => self.open = game,
            Err(mut other) => exit::report_closing(other.close(), context),
        }
        // Its nodes may be others, if it was edited meanwhile.
        self.hint = None;
        self.searches.stop_advising_unless_at(NodeId::ROOT);
    }

    /// Takes in the marks of a review that has ended since its screen was left.
    fn take_marks(&mut self, context: &mut Context) {
        if marks::are_ready(self.open.tree(), context)
            && let Ok(mut game) = self.lend("review", context)
        {
            marks::deliver(&mut game, context);
            exit::release(*game, Ownership::Borrowed, context);
            self.take_back(context);
        }
    }

    fn autosave(&mut self, now: Instant) {
        let news = self.open.autosave(now);
        self.events.extend(news.into_iter().map(Event::Autosave));
    }

    /// Whether two people share the keyboard, so that a word may have come from either.
    fn could_be_either_player(&self) -> bool {
        self.open.audience() == Audience::Person
            && self.computer.is_none()
            && self.live().ending().is_none()
    }
}
