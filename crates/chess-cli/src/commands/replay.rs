//! The `replay` command.

use std::iter::once;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use terminal_session::ColorDepth;

use crate::input::games::{self, Games, Reading};
use crate::lines::replay as plain;
use crate::screens::list::{Database, ensure_listable};
use crate::screens::{self, Destination};
use crate::session::engine::EngineChoice;
use crate::widgets::theme::ThemeArguments;

const EXAMPLES: &str = "\
Press ? for the keys. Without a terminal, the positions are printed in turn.

Examples:
  chess-cli replay games.pgn             Pick a game from a list, and step through it
  chess-cli replay games.pgn --game 12   Go straight to the twelfth";

/// Step through the games of a PGN file
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The PGN file, or - for standard input
    file: PathBuf,
    /// Which of its games, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Print the positions in turn, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    theme: ThemeArguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    games::blame_input(replay(arguments))
}

fn replay(arguments: &Arguments) -> Result<ExitCode> {
    let mut file = Games::open(&arguments.file)?;
    let first = file.find(arguments.game.unwrap_or(1))?;
    let (name, progress) = (file.name.clone(), file.progress.clone());
    // The rest of the file matters only if no game was named.
    let rest = arguments.game.is_none().then_some(file).into_iter().flatten();
    if arguments.plain || !screens::is_available() {
        let theme = arguments.theme.theme(ColorDepth::None);
        return plain::print(once(Ok(first)).chain(rest), &name, &progress, &theme);
    }
    // The bar must be gone before the screen opens.
    drop(progress);
    if arguments.game.is_none() {
        ensure_listable(arguments.file.metadata().map_or(0, |file| file.len()), &name)?;
    }
    let database = Database::read(once(Ok(first)).chain(rest), name.clone())?;
    let destination = match &database.games[..] {
        [only] => Destination::Replay(Box::new(Reading::new(only, &name)?)),
        _ => Destination::Games(name, Box::new(database)),
    };
    screens::run(vec![destination], arguments.theme, EngineChoice::default())
}
