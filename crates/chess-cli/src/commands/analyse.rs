//! The `analyse` command.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use chess_app::analysis::AnalysisSession;
use chess_app::context::{Chess, Interface};
use chess_app::exit::Ownership;
use chess_app::launch;
use chess_app::route::{Destination, Purpose};
use chess_core::tree::GameTree;
use chess_files::collection::Collection;
use chess_files::input::encoding::EncodingOption;
use chess_files::open_game::OpenGame;
use cli_support::is_standard_stream;

use super::launch_options::LaunchOptions;

const EXAMPLES: &str = "\
Press ? for the keys. Without a terminal, commands are read one a line: `help` lists them.

Examples:
  chess-cli analyse                       Type or paste a game on an empty board
  chess-cli analyse games.pgn --game 12   Annotate the twelfth game; `save` writes it back
  chess-cli analyse --fen '8/8/8/4k3/8/8/4P3/4K3 w - -' --engine stockfish";

/// Try moves, annotate, ask the engine, and save
#[derive(Debug, clap::Args)]
#[command(visible_alias = "analyze", after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The PGN files [default: an empty board]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Which game, counted from 1 through all the files
    #[arg(long, value_name = "N", requires = "files", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Start from this position
    #[arg(long, conflicts_with = "files")]
    fen: Option<String>,
    /// Read a command a line and answer in plain text
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    launch: LaunchOptions,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let Arguments { files, game, encoding, .. } = arguments;
    let interface = arguments.interface()?;
    let chess = arguments.launch.load(interface);
    if interface != Interface::Screen {
        let game = if files.is_empty() {
            OpenGame::new(arguments.empty_game()?, &chess.library())
        } else {
            OpenGame::open(Collection::open_at(files, *game, *encoding)?, &chess.library())?
        };
        return launch::lines(chess, AnalysisSession::new(game, Ownership::Owned, interface));
    }
    if files.is_empty() {
        let destination = Destination::NewAnalysis(Box::new(arguments.empty_game()?));
        return launch::screens(chess, |stack| stack.open(destination));
    }
    show_files(chess, files, *game, *encoding, Purpose::Analysing)
}

/// Opens the full screen on game `number` of `files`, or else on the list of their games.
pub(super) fn show_files(
    chess: Chess,
    files: &[PathBuf],
    number: Option<u64>,
    encoding: EncodingOption,
    purpose: Purpose,
) -> Result<ExitCode> {
    let game = match number {
        Some(_) => Collection::open_at(files, number, encoding)?,
        None => Collection::open_head(files, encoding)?,
    };
    let collection = game.collection().clone();
    let destination = match number {
        Some(_) => Destination::ListedGame(game, purpose),
        None => Destination::of_file(game, purpose),
    };
    if let Destination::ListedGame(game, _) = &destination {
        // A game that cannot be shown is refused before the screen opens.
        game.read()?;
    }
    let exit_code = launch::screens(chess, |stack| stack.open(destination))?;
    collection.ensure_whole()?;
    Ok(exit_code)
}

impl Arguments {
    /// With the games on standard input, the full screen reads its keys from the terminal itself.
    fn interface(&self) -> Result<Interface> {
        if !self.files.iter().any(|file| is_standard_stream(file)) {
            return Ok(Interface::detect(self.plain));
        }
        ensure!(
            !self.plain && Interface::has_screen(),
            "cannot analyse `-` in line mode: the commands come from there"
        );
        Ok(Interface::Screen)
    }

    fn empty_game(&self) -> Result<GameTree> {
        Ok(GameTree::new(super::fen_option::position(self.fen.as_deref())?))
    }
}
