//! The `--engine` argument, which every command that thinks shares.

use chess_engine::EngineError;
use chess_engine::uci::{EngineCommand, UciOption};

use chess_app::engine::EngineChoice;

/// Which engine to use.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct EngineOption {
    /// Think with this UCI engine, such as stockfish, instead of the built-in one
    #[arg(long, value_name = "COMMAND", value_hint = clap::ValueHint::CommandString)]
    engine: Option<EngineCommand>,
    /// Set an option of that engine, such as Threads=2; may be repeated
    #[arg(long = "engine-option", value_name = "NAME=VALUE", requires = "engine")]
    engine_options: Vec<UciOption>,
}

impl EngineOption {
    /// The engine asked for, which is known to start and to take its options.
    pub(crate) fn choice(&self) -> Result<EngineChoice, EngineError> {
        match &self.engine {
            Some(command) => EngineChoice::external(command.clone(), self.engine_options.clone()),
            None => Ok(EngineChoice::default()),
        }
    }
}
