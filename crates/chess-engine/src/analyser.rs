//! What any engine can be asked, ours or another program.

use std::fmt;

use chess_core::{Game, Move};

use crate::{Analysis, Engine, Limits, Monitor};

/// An engine that analyses and plays. [`Engine`] is one, and never fails.
pub trait Analyser {
    /// What it calls itself.
    fn name(&self) -> &str;

    /// Forgets earlier searches, so that they do not affect the next.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    fn new_game(&mut self) -> Result<(), EngineError>;

    /// The best lines for the side to move, or `None` if it is mated or stalemated.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Analysis>, EngineError>;

    /// The legal move it would play as an opponent, or `None` after mate or stalemate.
    ///
    /// # Errors
    ///
    /// If the engine is another program, and that fails.
    fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Move>, EngineError> {
        Ok(self.analyse(game, limits, monitor)?.map(|analysis| analysis.best_move()))
    }
}

/// The failure of an engine that is another program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine `{engine}` {fault}")]
pub struct EngineError {
    /// Its name or, until it has given one, its command.
    pub engine: String,
    /// What went wrong.
    pub fault: Fault,
}

/// What an engine did wrong. It prints as the rest of a sentence about that engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// There is no such program.
    Missing,
    /// The system would not start it, for this reason.
    CannotStart(String),
    /// It ended or stayed silent when it was greeted.
    NotUci,
    /// It has no option of this name.
    NoOption(String),
    /// It cannot take a value for an option.
    BadValue {
        /// The option.
        option: String,
        /// What it takes.
        expected: String,
        /// What it was to be given.
        found: String,
    },
    /// It ended while an answer was due.
    Crashed,
    /// It ran on without answering.
    Hung,
    /// It chose this move, which is not legal.
    IllegalMove(String),
    /// It chose a move, but gave no score and line for any move that it was asked about.
    NoAnalysis,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotStart(reason) => write!(formatter, "cannot be started: {reason}"),
            Self::Missing => write!(formatter, "was not found: check its name, or give its path"),
            Self::NotUci => write!(formatter, "does not speak UCI: it gave no answer to `uci`"),
            Self::NoOption(name) => write!(formatter, "has no option `{name}`"),
            Self::BadValue { option, expected, found } => {
                write!(formatter, "needs {expected} for `{option}`, not `{found}`")
            }
            Self::NoAnalysis => write!(formatter, "gave no score for the moves it was asked about"),
            Self::Crashed => write!(formatter, "crashed"),
            Self::Hung => write!(formatter, "stopped answering"),
            Self::IllegalMove(text) => write!(formatter, "played the illegal move `{text}`"),
        }
    }
}

impl Analyser for Engine {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn new_game(&mut self) -> Result<(), EngineError> {
        Engine::new_game(self);
        Ok(())
    }

    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Analysis>, EngineError> {
        Ok(Engine::analyse(self, game, limits, monitor))
    }

    fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Move>, EngineError> {
        Ok(Engine::choose_move(self, game, limits, monitor))
    }
}
