//! The `replay` command.

mod printing;

use std::iter::once;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use chess_app::context::Interface;
use chess_app::route::Purpose;
use chess_files::collection::Collection;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::Games;
use cli_support::Progress;
use tui_kit::ColorDepth;

use super::analyse;
use super::launch_options::LaunchOptions;

const EXAMPLES: &str = "\
Press ? for the keys. Without a terminal, the positions are printed in turn.

Examples:
  chess-cli replay games.pgn             Pick a game from a list, and step through it
  chess-cli replay games.pgn --game 12   Go straight to the twelfth";

/// Step through the games of some PGN files
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The PGN files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Which game, counted from 1 through all the files
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Print the positions in turn, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    launch: LaunchOptions,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    if arguments.plain || !Interface::has_screen() {
        return print(arguments);
    }
    let Arguments { files, game, encoding, .. } = arguments;
    let chess = arguments.launch.load(Interface::Screen);
    analyse::show_files(chess, files, *game, *encoding, Purpose::Reading)
}

fn print(arguments: &Arguments) -> Result<ExitCode> {
    let Arguments { files, encoding, .. } = arguments;
    let theme = arguments.launch.theme.theme(ColorDepth::None);
    if let (Some(number), [_, _, ..]) = (arguments.game, &files[..]) {
        let game = Collection::open_at(files, Some(number), *encoding)?;
        return printing::print(
            once(game.text()),
            &game.file_name(),
            *encoding,
            &Progress::never(),
            &theme,
        );
    }
    let mut exit_code = ExitCode::SUCCESS;
    for path in files {
        let mut file = Games::open(path, *encoding)?;
        let first = file.find(arguments.game.unwrap_or(1))?;
        let name = file.name.clone();
        let progress = file.progress.clone();
        let rest = file.take(if arguments.game.is_some() { 0 } else { usize::MAX });
        let printed =
            printing::print(once(Ok(first)).chain(rest), &name, *encoding, &progress, &theme)?;
        if printed != ExitCode::SUCCESS {
            exit_code = ExitCode::FAILURE;
        }
    }
    Ok(exit_code)
}
