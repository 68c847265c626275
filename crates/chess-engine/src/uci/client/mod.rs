//! Another program as an engine. Whatever it does wrong is an error that names it.

mod connection;
mod identity;
mod info;
mod launch;
mod process;
mod request;

use std::time::Duration;

use chess_core::{Game, Move, excerpt};

use crate::{Analyser, Analysis, EngineError, Fault, Limits, Monitor};
use connection::{Answer, Connection};
pub use info::InfoReader;
pub use launch::{EngineCommand, InvalidCommand, InvalidOption, UciOption};

/// A UCI engine in a process of its own, which ends when this is dropped.
///
/// No call waits for ever, and every move that it returns is legal. After a failure the process is
/// ended, and the next call starts it again with the same options. `MultiPV` and `UCI_Chess960` are
/// set as each search needs them; an engine without `MultiPV` gives one line.
///
/// ```no_run
/// use chess_core::{Game, Position};
/// use chess_engine::uci::UciEngine;
/// use chess_engine::{Analyser, Limits, Unwatched};
///
/// let mut engine = UciEngine::start("stockfish".parse()?, &["Hash=64".parse()?])?;
/// let game = Game::new(Position::start());
/// let analysis = engine.analyse(&game, &Limits::depth(12).with_lines(3), &mut Unwatched)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct UciEngine {
    name: String,
    command: EngineCommand,
    options: Vec<UciOption>,
    patience: Duration,
    connection: Option<Connection>,
}

impl UciEngine {
    /// An engine that is this late with an answer has hung.
    pub const PATIENCE: Duration = Duration::from_secs(10);

    /// Starts the engine and sets its `options`.
    ///
    /// # Errors
    ///
    /// If it cannot be started, does not speak UCI, or cannot take one of the options.
    pub fn start(command: EngineCommand, options: &[UciOption]) -> Result<Self, EngineError> {
        Self::with_patience(command, options, Self::PATIENCE)
    }

    /// As [`start`](Self::start), with another limit than [`PATIENCE`](Self::PATIENCE).
    ///
    /// # Errors
    ///
    /// As for `start`.
    pub fn with_patience(
        command: EngineCommand,
        options: &[UciOption],
        patience: Duration,
    ) -> Result<Self, EngineError> {
        let (name, options) = (command.program.clone(), options.to_vec());
        let mut engine = Self { name, command, options, patience, connection: None };
        engine.converse(|_| Ok(()))?;
        Ok(engine)
    }

    /// Sends `commands` of the engine's own, such as Stockfish's `eval`, and lets `hear` the replies.
    ///
    /// # Errors
    ///
    /// If the engine crashes or hangs.
    pub fn tell(&mut self, commands: &str, hear: impl FnMut(&str)) -> Result<(), EngineError> {
        self.converse(|connection| connection.tell(commands, hear))
    }

    /// Runs an `exchange`, first starting the engine if it is not running.
    fn converse<T>(
        &mut self,
        exchange: impl FnOnce(&mut Connection) -> Result<T, Fault>,
    ) -> Result<T, EngineError> {
        let connection = self.connection.take().map_or_else(|| self.connect(), Ok);
        let outcome = connection.and_then(|mut connection| {
            exchange(&mut connection).inspect(|_| self.connection = Some(connection))
        });
        outcome.map_err(|fault| self.fail(fault))
    }

    fn connect(&mut self) -> Result<Connection, Fault> {
        let connection = Connection::open(&self.command, self.patience)?;
        if let Some(name) = &connection.identity.name {
            self.name.clone_from(name);
        }
        self.options.iter().try_for_each(|option| connection.set(option))?;
        Ok(connection)
    }

    fn fail(&mut self, fault: Fault) -> EngineError {
        self.connection = None;
        EngineError { engine: self.name.clone(), fault }
    }

    /// `None` if there is no legal move, which engines report in too many ways to be asked.
    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Answer>, EngineError> {
        if game.position().legal_move_count() == 0 {
            return Ok(None);
        }
        self.converse(|connection| connection.search(game, limits, monitor)).map(Some)
    }
}

impl Analyser for UciEngine {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self) -> Result<(), EngineError> {
        self.tell("ucinewgame", |_| ())
    }

    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Analysis>, EngineError> {
        let Some(answer) = self.search(game, limits, monitor)? else { return Ok(None) };
        match (answer.best_move, answer.analysis) {
            (Ok(_), Some(analysis)) => Ok(Some(analysis)),
            // It was only slow to stop. It is ended, or its late answer would be taken for the next.
            (Err(Fault::Hung), Some(analysis)) if monitor.should_stop() => {
                self.connection = None;
                Ok(Some(analysis))
            }
            (Ok(_), None) => Err(self.fail(Fault::NoAnalysis)),
            (Err(fault), _) => Err(self.fail(fault)),
        }
    }

    fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Move>, EngineError> {
        let answer = self.search(game, limits, monitor)?;
        answer.map(|answer| answer.best_move).transpose().map_err(|fault| self.fail(fault))
    }
}

/// An engine's text, cut short and without control codes, since it ends up on screens and in files.
fn quote(text: &str) -> String {
    excerpt(text.as_bytes()).replace(char::is_control, "?")
}
