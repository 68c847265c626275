//! Which engine does the thinking: ours, or another program.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use chess_engine::uci::{EngineCommand, UciEngine, UciOption};
use chess_engine::{Analyser, Engine, EngineError, Level};

/// An engine that can be sent to the thread that uses it.
pub(crate) type AnyEngine = Box<dyn Analyser + Send>;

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
    ratings: Option<RangeInclusive<i64>>,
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
        let name = engine.name().to_owned();
        let ratings = engine.ratings();
        let spare = Mutex::new(Some(engine));
        Ok(Self(Some(Arc::new(External { command, options, name, ratings, spare }))))
    }

    /// What the engine calls itself, if it is another program.
    pub fn name(&self) -> Option<&str> {
        self.0.as_ref().map(|external| external.name.as_str())
    }

    /// The nearest to `level` that the engine can play at.
    pub fn nearest_level(&self, level: Level) -> Level {
        let (Some(external), Some(rating)) = (&self.0, level.rating()) else { return level };
        let Some(ratings) = &external.ratings else { return Level::FULL };
        let nearest = i64::from(rating).clamp(*ratings.start(), *ratings.end());
        nearest.try_into().ok().and_then(Level::rated).unwrap_or(Level::FULL)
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
        let spare = external.spare.lock().ok().and_then(|mut spare| spare.take());
        let mut engine = match spare {
            Some(spare) => spare,
            None => UciEngine::start(external.command.clone(), &external.options)?,
        };
        if let Some(rating) = level.rating() {
            engine.set_option(UciOption::new("UCI_LimitStrength", true))?;
            engine.set_option(UciOption::new("UCI_Elo", rating))?;
        }
        Ok(Box::new(engine))
    }
}
