//! A game as a session: each command is carried out and saved, and only then reported.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use chess_core::Color;
use chess_core::live::Clock;
use chess_core::tree::{GameTree, NodeId, Step};
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::GameAddress;
use chess_files::open_game::{Audience, OpenGame, Playing};

use super::command::{self, Command};
use super::event::{Event, PlayError};
use super::game::PlayedGame;
use super::searches::{Advice, ComputerOptions};
use super::setup::Setup;
use super::{computer, draws, words};
use crate::board::command_table::CommandTable;
use crate::board::reply::Reply;
use crate::board::session::Session;
use crate::context::{Context, Interface};
use crate::exit::{self, Ownership};
use crate::marks;
use crate::route::{Destination, Route};

/// A game being played, on the full screen or in line mode.
#[derive(Debug)]
pub struct PlaySession {
    pub(super) game: PlayedGame,
    /// The last command was a `resign` that named nobody, so the next line may be just a side.
    has_asked_who_resigns: bool,
    /// The clocks were stopped because the players could not see the board.
    is_suspended: bool,
}

impl PlaySession {
    /// Starts or goes on with `game`, whose tags say who plays.
    pub fn new(game: OpenGame<Playing>, options: ComputerOptions, interface: Interface) -> Self {
        let mut game = PlayedGame::new(game, options);
        // A resumed game waits for its players only if waiting would otherwise cost them time.
        if interface != Interface::Screen || game.live().clock().is_none() {
            game.set_paused(false, Instant::now());
        }
        Self { game, has_asked_who_resigns: false, is_suspended: false }
    }

    /// A new game, which is saved in the library if a person plays it.
    pub(crate) fn in_library(setup: Setup, context: &Context) -> Result<Self> {
        let chess = &context.app;
        let live = setup.into_game(chess.engine.name());
        let game = OpenGame::start(live, None, chess.audience(), &chess.library(), context.now)?;
        Ok(Self::new(game, ComputerOptions::new(chess), chess.interface))
    }

    /// Goes on with the game that is saved at `path`.
    pub(crate) fn of_saved_game(path: &Path, context: &Context) -> Result<Self> {
        let chess = &context.app;
        let address = GameAddress { path, number: None, encoding: EncodingOption::default() };
        let game =
            OpenGame::resume(address, None, chess.audience(), &chess.library(), context.now)?;
        Ok(Self::new(game, ComputerOptions::new(chess), chess.interface))
    }

    fn carry_out(&mut self, command: Command, context: &Context) -> Result<Route> {
        let now = context.now;
        let game = &mut self.game;
        match command {
            Command::Play(chosen) => {
                game.ensure_may_move()?;
                game.open.go(Step::End)?;
                game.play(chosen, now)?;
            }
            Command::Undo => game.undo(now)?,
            Command::Redo => game.redo(now)?,
            Command::Note(text) => {
                let node = game.open.tree().cursor();
                game.open.live_mut().note(node, &text);
                game.events.push(Event::Noted(node));
            }
            Command::Notes => game.events.push(Event::NotesAsked),
            Command::Draw(side) => draws::claim_or_offer(game, side, now)?,
            Command::Accept => draws::accept(game, now)?,
            Command::Decline => draws::decline(game)?,
            Command::Resign(None) if could_be_either_player(game) => {
                self.has_asked_who_resigns = true;
                game.events.push(Event::WhoResigns);
            }
            Command::Resign(side) => game.resign(side, now)?,
            Command::Rematch => game.rematch(now)?,
            Command::TogglePause | Command::Resume => {
                game.ensure_unfinished()?;
                let is_paused = command == Command::TogglePause && !game.live().is_paused();
                game.set_paused(is_paused, now);
                game.events.push(if is_paused { Event::Paused } else { Event::Resumed });
            }
            Command::Clocks => game.events.push(Event::ClocksAsked),
            Command::ReturnToGame => game.open.go(Step::End)?,
            Command::Hint => computer::ask(game, Advice::Hint, &context.waker)?,
            Command::Evaluate => computer::ask(game, Advice::Evaluation, &context.waker)?,
            Command::Review => {
                ensure!(game.live().node() != NodeId::ROOT, "there are no moves to review");
                return Ok(Route::Open(Destination::Review(self.lend("review", context)?)));
            }
            Command::Analyse => {
                return Ok(Route::Open(Destination::Analysis(self.lend("analyse", context)?)));
            }
            Command::Save(copy) => {
                let path = match copy {
                    Some(path) => game.open.save_copy(&path, now)?,
                    None => game.open.save(now)?,
                };
                game.events.push(Event::Saved(path));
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
        self.game.searches.stop_choosing();
        Ok(Box::new(self.game.open.take().into_editing(context.now)))
    }

    /// Takes back the game that was lent, if it has been returned.
    fn take_back(&mut self, context: &mut Context) {
        let Some(returned) = context.app.returned_game.take() else { return };
        match returned.into_play(context.now) {
            Ok(game) => self.game.open = game,
            Err(mut other) => exit::report_closing(other.close(), context),
        }
        // Its nodes may be others, if it was edited meanwhile.
        self.game.hint = None;
        self.game.searches.stop_advising_unless_at(NodeId::ROOT);
    }

    /// Takes in the marks of a review that has ended since its screen was left.
    fn take_marks(&mut self, context: &mut Context) {
        if marks::are_ready(self.game.open.tree(), context)
            && let Ok(mut game) = self.lend("review", context)
        {
            marks::deliver(&mut game, context);
            exit::release(*game, Ownership::Borrowed, context);
            self.take_back(context);
        }
    }

    fn autosave(&mut self, now: Instant) {
        let news = self.game.open.autosave(now);
        self.game.events.extend(news.into_iter().map(Event::Autosave));
    }
}

/// Whether two people share the keyboard, so that a word may have come from either.
fn could_be_either_player(game: &PlayedGame) -> bool {
    game.open.audience() == Audience::Person
        && game.computer.is_none()
        && game.live().ending().is_none()
}

impl Session for PlaySession {
    type Command = Command;
    type Event = Event;

    fn commands(&self) -> CommandTable<Command> {
        command::table()
    }

    fn parse_other(&self, line: &str) -> Option<Command> {
        if !self.has_asked_who_resigns {
            return None;
        }
        Some(Command::Resign(Some(command::side(line).ok()?)))
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Result<Route> {
        self.has_asked_who_resigns = false;
        self.game.check_flag(context.now);
        let outcome = self.carry_out(command, context);
        self.autosave(context.now);
        outcome
    }

    fn step(&mut self, step: Step) {
        self.game.open.go(step).ok();
    }

    fn advance(&mut self, context: &mut Context) {
        self.take_back(context);
        self.take_marks(context);
        self.game.check_flag(context.now);
        // The computer's move can be refused only if its flag has fallen, which is an event.
        computer::advance(&mut self.game, context.now, &context.waker).ok();
        self.autosave(context.now);
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.game.events)
    }

    fn describe(&self, event: &Event, context: &Context) -> Vec<Reply> {
        words::describe(event, &self.game, context.now)
    }

    fn in_view(&self) -> Option<(&GameTree, NodeId)> {
        let tree = self.game.open.tree();
        Some((tree, tree.cursor()))
    }

    fn near_side(&self) -> Color {
        self.game.computer.map_or(Color::White, |computer| !computer.side)
    }

    fn ensure_may_move(&self) -> Result<()> {
        // A move was meant for the position in view, so it must not be played in another.
        ensure!(!self.game.live().is_looking_back(), PlayError::LookingBack);
        Ok(self.game.ensure_may_move()?)
    }

    fn waiting_side(&self) -> Option<Color> {
        let live = self.game.live();
        let is_running = live.ending().is_none() && !live.is_paused() && !live.is_looking_back();
        (is_running && self.game.is_computers_turn()).then(|| !live.position().turn())
    }

    fn status(&self, context: &Context) -> Option<String> {
        Some(words::status(self.game.live(), context.now))
    }

    fn is_busy(&self) -> bool {
        self.game.searches.is_thinking()
    }

    fn deadline(&self) -> Option<Instant> {
        self.game.live().clock().and_then(Clock::flag_fall)
    }

    fn suspend(&mut self, context: &mut Context) {
        self.take_back(context);
        self.is_suspended = self.game.live().clock().and_then(Clock::running).is_some();
        if self.is_suspended {
            self.game.set_paused(true, context.now);
            self.autosave(context.now);
        }
    }

    fn resume(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_suspended) {
            self.game.set_paused(false, context.now);
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.take_back(context);
        self.game.check_flag(context.now);
        if marks::are_owed(self.game.open.tree(), context) {
            let game = self.game.open.take().into_editing(context.now);
            exit::release(game, Ownership::Owned, context);
        } else {
            exit::report_closing(self.game.open.close(context.now), context);
        }
    }
}
