//! A game as a session, whoever it is against.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use chess_core::Color;
use chess_core::live::Clock;
use chess_core::tree::{GameTree, NodeId, Step};
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::GameAddress;
use chess_files::open_game::{OpenGame, Playing};
use chess_online::board::{BoardClient, GameId};

use super::command::{self, Command};
use super::event::{self, PlayError};
use super::game::PlayedGame;
use super::remote::{self, RemoteGame};
use super::searches::ComputerOptions;
use super::setup::Setup;
use super::{keys, words};
use crate::board::command_table::CommandTable;
use crate::board::keys::Keys;
use crate::board::reply::Reply;
use crate::board::session::Session;
use crate::context::{Context, Interface};
use crate::route::Route;

/// A game being played, on the full screen or in line mode.
#[derive(Debug)]
pub struct PlaySession {
    pub(super) game: Game,
}

/// A game, by who keeps its moves, clocks and result.
#[derive(Debug)]
pub(super) enum Game {
    /// We do: it is against the computer, or between two people at the keyboard.
    Local(Box<PlayedGame>),
    /// lichess does.
    Remote(Box<RemoteGame>),
}

/// Something that has happened.
#[derive(Debug)]
pub enum Event {
    /// In a game that is kept here.
    Local(event::Event),
    /// In a game on lichess.
    Remote(remote::Event),
}

impl PlaySession {
    /// Starts or goes on with `game`, whose tags say who plays.
    pub fn new(game: OpenGame<Playing>, options: ComputerOptions, interface: Interface) -> Self {
        let mut game = PlayedGame::new(game, options);
        // A resumed game waits for its players only if waiting would otherwise cost them time.
        if interface != Interface::Screen || game.live().clock().is_none() {
            game.set_paused(false, Instant::now());
        }
        Self { game: Game::Local(Box::new(game)) }
    }

    /// Joins the game `id` on lichess, at whatever stage it is. Nothing is waited for.
    pub(crate) fn online(client: &BoardClient, id: GameId, context: &Context) -> Self {
        Self { game: Game::Remote(Box::new(RemoteGame::join(client, id, context))) }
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

    pub(super) fn keys(&self) -> Keys<Command> {
        match &self.game {
            Game::Local(game) => keys::keys(game),
            Game::Remote(game) => remote::keys(game),
        }
    }

    /// The game, if an engine may look at it while it is played. This is the screen's only way to one.
    pub(super) fn open_to_engines(&self) -> Option<&GameTree> {
        match &self.game {
            Game::Local(game) => Some(game.open.tree()),
            Game::Remote(_) => None,
        }
    }

    /// A command that came too early, and can be carried out now.
    pub(super) fn take_due_command(&mut self) -> Option<Command> {
        let Game::Remote(game) = &mut self.game else { return None };
        game.take_due_review().then_some(Command::Review)
    }

    fn remote(&self) -> Option<&RemoteGame> {
        match &self.game {
            Game::Local(_) => None,
            Game::Remote(game) => Some(game),
        }
    }
}

impl Session for PlaySession {
    type Command = Command;
    type Event = Event;

    const NO_GAME: &str = "the game has not come from lichess yet";

    fn commands(&self) -> CommandTable<Command> {
        self.remote().map_or_else(command::table, remote::table)
    }

    fn intercept_line(&mut self, line: &str, context: &mut Context) -> bool {
        let Game::Remote(game) = &mut self.game else { return false };
        game.read_answer(line, context.now)
    }

    fn parse_other(&self, line: &str) -> Option<Command> {
        match &self.game {
            Game::Local(game) => game.parse_answer(line),
            Game::Remote(_) => remote::parse_unlisted(line),
        }
    }

    fn note_unplayable(&mut self, line: &str) {
        if let Game::Remote(game) = &mut self.game {
            game.note_unplayable(line);
        }
    }

    fn execute(&mut self, command: Command, context: &mut Context) -> Result<Route> {
        match &mut self.game {
            Game::Local(game) => game.execute(command, context),
            Game::Remote(game) => game.execute(command, context),
        }
    }

    fn step(&mut self, step: Step) {
        match &mut self.game {
            Game::Local(game) => _ = game.open.go(step),
            Game::Remote(game) => game.step(step),
        }
    }

    fn advance(&mut self, context: &mut Context) {
        match &mut self.game {
            Game::Local(game) => game.advance(context),
            Game::Remote(game) => game.advance(context),
        }
    }

    fn take_events(&mut self) -> Vec<Event> {
        match &mut self.game {
            Game::Local(game) => game.events.drain(..).map(Event::Local).collect(),
            Game::Remote(game) => game.events.drain(..).map(Event::Remote).collect(),
        }
    }

    fn describe(&self, event: &Event, context: &Context) -> Vec<Reply> {
        match (event, &self.game) {
            (Event::Local(event), Game::Local(game)) => words::describe(event, game, context.now),
            (Event::Remote(event), Game::Remote(game)) => remote::describe(event, game, context),
            _ => Vec::new(),
        }
    }

    fn in_view(&self) -> Option<(&GameTree, NodeId)> {
        let tree = match &self.game {
            Game::Local(game) => game.open.tree(),
            Game::Remote(game) => game.tree()?,
        };
        Some((tree, tree.cursor()))
    }

    fn near_side(&self) -> Color {
        let side = match &self.game {
            Game::Local(game) => game.computer.map(|computer| !computer.side),
            Game::Remote(game) => game.side(),
        };
        side.unwrap_or(Color::White)
    }

    fn ensure_may_move(&self) -> Result<()> {
        match &self.game {
            Game::Local(game) => {
                // A move was meant for the position in view, so it must not be played in another.
                ensure!(!game.live().is_looking_back(), PlayError::LookingBack);
                Ok(game.ensure_may_move()?)
            }
            Game::Remote(game) => game.ensure_may_move(),
        }
    }

    fn waiting_side(&self) -> Option<Color> {
        match &self.game {
            Game::Local(game) => game.waiting_side(),
            Game::Remote(game) => game.waiting_side(),
        }
    }

    fn is_turn_to_come(&self) -> bool {
        self.remote().is_some_and(RemoteGame::is_turn_to_come)
    }

    fn forbids_help(&self) -> bool {
        self.remote().is_some_and(|game| !game.is_over())
    }

    fn status(&self, context: &Context) -> Option<String> {
        match &self.game {
            Game::Local(game) => Some(words::status(game.live(), context.now)),
            Game::Remote(game) => remote::status(game, context.now),
        }
    }

    fn is_busy(&self) -> bool {
        match &self.game {
            Game::Local(game) => game.searches.is_thinking(),
            Game::Remote(game) => game.is_busy(),
        }
    }

    fn is_finished(&self) -> bool {
        self.remote().is_some_and(RemoteGame::is_finished)
    }

    fn deadline(&self) -> Option<Instant> {
        match &self.game {
            Game::Local(game) => game.live().clock().and_then(Clock::flag_fall),
            Game::Remote(game) => game.deadline(),
        }
    }

    fn suspend(&mut self, context: &mut Context) {
        match &mut self.game {
            Game::Local(game) => game.suspend(context),
            Game::Remote(game) => game.suspend(context),
        }
    }

    fn resume(&mut self, context: &mut Context) {
        if let Game::Local(game) = &mut self.game {
            game.resume(context.now);
        }
    }

    fn close(&mut self, context: &mut Context) {
        match &mut self.game {
            Game::Local(game) => game.close(context),
            Game::Remote(game) => remote::leave(game, context),
        }
    }
}
