//! The engines that take part, each a UCI program in a process of its own.

use std::env;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use chess_core::{Game, Move};
use chess_engine::uci::{EngineCommand, UciEngine, UciOption};
use chess_engine::{Analyser, Unwatched};

use crate::pace::Pace;

/// The engine under test.
#[derive(clap::Args)]
pub(crate) struct EngineArguments {
    /// The command of the engine to measure [default: `$CHESS_CLI uci`]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<EngineCommand>,
    /// A UCI option for it; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<UciOption>,
}

impl EngineArguments {
    pub(crate) fn entrant(&self, seed: u64) -> Result<Entrant> {
        Ok(Entrant { command: self.command(seed)?, options: self.options.clone() })
    }

    /// Our engine gets a fixed `seed`, so that a run limited by nodes can be repeated.
    pub(crate) fn command(&self, seed: u64) -> Result<EngineCommand> {
        if let Some(command) = &self.engine {
            return Ok(command.clone());
        }
        let program = env::var("CHESS_CLI").context("give --engine, or set CHESS_CLI")?;
        Ok(EngineCommand::new(&program, &["uci", &format!("--seed={seed}")]))
    }
}

/// How to start an engine.
pub(crate) struct Entrant {
    pub(crate) command: EngineCommand,
    pub(crate) options: Vec<UciOption>,
}

/// A running engine.
pub(crate) struct Player {
    /// What it calls itself, and its options.
    pub(crate) name: String,
    engine: UciEngine,
}

impl Player {
    pub(crate) fn start(Entrant { command, options }: &Entrant) -> Result<Self> {
        let engine = UciEngine::start(command.clone(), options)?;
        let name = engine.name().to_owned();
        let name = options.iter().fold(name, |name, option| format!("{name} {option}"));
        Ok(Self { name, engine })
    }

    pub(crate) fn new_game(&mut self) -> Result<()> {
        Ok(self.engine.new_game()?)
    }

    /// The engine's move, which is legal, and the time it took.
    pub(crate) fn choose(&mut self, game: &Game, pace: Pace) -> Result<(Move, Duration)> {
        let position = game.position();
        let asked = Instant::now();
        let chosen = self.engine.choose_move(game, &pace.limits(position.turn()), &mut Unwatched);
        let chosen = chosen.with_context(|| format!("in the position {position}"))?;
        Ok((chosen.with_context(|| format!("there is no move in {position}"))?, asked.elapsed()))
    }
}
