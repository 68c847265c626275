//! The `--engine` argument, which every command that thinks shares.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use chess_app::engine::EngineChoice;
use chess_app::exit::warn;
use chess_engine::EngineError;
use chess_engine::uci::{EngineCommand, Timeouts, UciOption};
use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use cli_support::text::printable;

/// An engine that takes longer than this to load is said to be loading.
const QUIET_WAIT: Duration = Duration::from_secs(2);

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
        start(command, flags.engine_options).map(Self).map_err(|error| {
            let message = format!("{:#}", anyhow::Error::from(error));
            clap::Error::raw(ErrorKind::InvalidValue, format!("{}\n", printable(&message)))
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Starts the engine, and says so if that takes long.
fn start(command: EngineCommand, options: Vec<UciOption>) -> Result<EngineChoice, EngineError> {
    // Nothing is sent: the channel closes when this function returns.
    let (_loading, loaded) = mpsc::channel::<()>();
    thread::spawn(move || {
        if loaded.recv_timeout(QUIET_WAIT) == Err(RecvTimeoutError::Timeout) {
            let seconds = Timeouts::default().loading.as_secs();
            warn(&[format!("Waiting up to {seconds} s for the engine to load. Ctrl-C gives up.")]);
        }
    });
    EngineChoice::external(command, options)
}

impl Args for EngineOption {
    fn augment_args(command: Command) -> Command {
        EngineFlags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        EngineFlags::augment_args_for_update(command)
    }
}
