//! The `--engine` argument, which every command that thinks shares.

use chess_app::engine::EngineChoice;
use chess_engine::uci::{EngineCommand, UciOption};
use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use cli_support::text::printable;

/// Which engine to use. Another program is started while the arguments are read, so every command
/// reports a wrong one, whether or not it comes to need it.
#[derive(Clone, Debug)]
pub(crate) struct EngineOption(EngineChoice);

#[derive(Args)]
struct EngineFlags {
    /// Think with this UCI engine, such as stockfish, instead of the built-in one
    #[arg(long, value_name = "COMMAND", value_hint = clap::ValueHint::CommandString)]
    engine: Option<EngineCommand>,
    /// Set an option of that engine, such as Threads=2; may be repeated
    #[arg(long = "engine-option", value_name = "NAME=VALUE", requires = "engine")]
    engine_options: Vec<UciOption>,
}

impl EngineOption {
    /// The engine asked for, which is known to start and to take its options.
    pub(crate) fn choice(&self) -> EngineChoice {
        self.0.clone()
    }
}

impl FromArgMatches for EngineOption {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = EngineFlags::from_arg_matches(matches)?;
        let Some(command) = flags.engine else { return Ok(Self(EngineChoice::default())) };
        EngineChoice::external(command, flags.engine_options).map(Self).map_err(|error| {
            let message = format!("{:#}", anyhow::Error::from(error));
            clap::Error::raw(ErrorKind::InvalidValue, format!("{}\n", printable(&message)))
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for EngineOption {
    fn augment_args(command: Command) -> Command {
        EngineFlags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        EngineFlags::augment_args_for_update(command)
    }
}
