//! Which engine does the thinking: ours, or another program.

use std::sync::{Arc, Mutex};

use chess_engine::uci::{EngineCommand, UciEngine, UciOption};
use chess_engine::{Analyser, Engine, EngineError, Level};

/// An engine that can be sent to the thread that uses it.
pub(super) type AnyEngine = Box<dyn Analyser + Send>;

/// The engine that the user asked for; by default, the built-in one.
///
/// Only the command line chooses another. It is never stored, so no file can make us run a program.
#[derive(Clone, Debug, Default)]
pub struct EngineChoice(Option<Arc<External>>);

#[derive(Debug)]
struct External {
    command: EngineCommand,
    options: Vec<UciOption>,
    name: String,
    /// The process that was started as a check, until someone has a use for it.
    spare: Mutex<Option<UciEngine>>,
}

impl EngineChoice {
    /// Another program. It is started now, so that a wrong command is found before a game begins.
    ///
    /// # Errors
    ///
    /// If it does not start, or refuses an option.
    pub fn external(command: EngineCommand, options: Vec<UciOption>) -> Result<Self, EngineError> {
        let engine = UciEngine::start(command.clone(), &options)?;
        let (name, spare) = (engine.name().to_owned(), Mutex::new(Some(engine)));
        Ok(Self(Some(Arc::new(External { command, options, name, spare }))))
    }

    /// What the engine calls itself, if it is another program.
    pub fn name(&self) -> Option<&str> {
        self.0.as_ref().map(|external| external.name.as_str())
    }

    /// An engine at full strength.
    ///
    /// # Errors
    ///
    /// If it is another program, and does not start.
    pub fn start(&self) -> Result<AnyEngine, EngineError> {
        self.start_opponent(Level::FULL, 0)
    }

    /// An engine that plays at `level`. Another program is asked for the level's rating.
    ///
    /// # Errors
    ///
    /// If it does not start, or cannot play at that rating.
    pub fn start_opponent(&self, level: Level, seed: u64) -> Result<AnyEngine, EngineError> {
        let Some(external) = &self.0 else {
            let mut engine = Engine::new(seed);
            engine.set_level(level);
            return Ok(Box::new(engine));
        };
        let mut options = external.options.clone();
        if let Some(rating) = level.rating() {
            options.push(UciOption::new("UCI_LimitStrength", true));
            options.push(UciOption::new("UCI_Elo", rating));
        } else if let Some(spare) = external.spare.lock().ok().and_then(|mut spare| spare.take()) {
            return Ok(Box::new(spare));
        }
        Ok(Box::new(UciEngine::start(external.command.clone(), &options)?))
    }
}
