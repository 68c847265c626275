//! The `analyse` command.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use chess_core::Position;
use chess_core::tree::GameTree;
use tui_kit::ColorDepth;

use super::audience;
use super::engine_option::EngineOption;
use chess_app::engine::EngineChoice;
use chess_app::lines::analysis::{AnalysisLines, LONGEST_LINE};
use chess_app::lines::{self, console::Console};
use chess_app::narration::play::PlayController;
use chess_app::screens::{self, Destination, Purpose};
use chess_app::session::analysis::AnalysisSession;
use chess_app::session::play::{ComputerOptions, PlaySession};
use chess_app::theme::ThemeArguments;
use chess_files::collection::Collection;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games;
use chess_files::input::{fen, is_standard_stream};
use chess_files::library::Library;
use chess_files::open_game::{Audience, OpenGame};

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
    engine: EngineOption,
    #[command(flatten)]
    theme: ThemeArguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    games::blame_input(analyse(arguments))
}

fn analyse(arguments: &Arguments) -> Result<ExitCode> {
    let audience = audience::detect();
    let is_piped_in = arguments.files.iter().any(|file| is_standard_stream(file));
    let engine = arguments.engine.choice();
    if arguments.plain || !screens::is_available() || audience == Audience::Script && !is_piped_in {
        ensure!(!is_piped_in, "cannot analyse `-` in line mode: the commands come from there");
        return converse(arguments, engine, audience);
    }
    let Arguments { files, game, encoding, theme, .. } = arguments;
    if files.is_empty() {
        return screens::run(
            vec![Destination::Analysis(Box::new(arguments.empty_game()?))],
            *theme,
            engine,
        );
    }
    show_files(files, *game, *encoding, Purpose::Analysing, *theme, engine)
}

/// Opens the full screen on game `number` of `files`, or else on the list of their games.
pub(super) fn show_files(
    files: &[PathBuf],
    number: Option<u64>,
    encoding: EncodingOption,
    purpose: Purpose,
    theme: ThemeArguments,
    engine: EngineChoice,
) -> Result<ExitCode> {
    let game = Collection::open_at(files, number, encoding)?;
    let collection = game.collection().clone();
    let destination = if number.is_some() || collection.len() == 1 {
        // A game that cannot be shown is refused before the screen opens.
        game.read()?;
        Destination::ListedGame(game, purpose)
    } else {
        Destination::Games(collection.name(), collection.clone().into(), purpose)
    };
    let exit_code = screens::run(vec![destination], theme, engine)?;
    collection.ensure_whole()?;
    Ok(exit_code)
}

/// Line mode, which goes on as that of `play` if the user asks to play on.
fn converse(arguments: &Arguments, engine: EngineChoice, audience: Audience) -> Result<ExitCode> {
    let Arguments { files, game, encoding, .. } = arguments;
    let library = Library::new(cli_support::data_folder().ok().as_deref());
    let session = AnalysisSession::new(if files.is_empty() {
        OpenGame::new(arguments.empty_game()?, &library)
    } else {
        OpenGame::open(Collection::open_at(files, *game, *encoding)?, &library)?
    });
    let preferences = audience::preferences(audience);
    let theme = arguments.theme.or(&preferences).theme(ColorDepth::None);
    let mut console = Console::start(audience, LONGEST_LINE)?;
    let mut board =
        AnalysisLines::new(session, engine.clone(), &theme, audience, preferences.level);
    let outcome = board.converse(&mut console, &mut io::stdout().lock());
    let exit_code = board.close().print();
    let Some(setup) = outcome? else { return Ok(exit_code) };

    let options = ComputerOptions { pace: Duration::ZERO, ..ComputerOptions::on_screen(engine) };
    let now = Instant::now();
    let game =
        OpenGame::start(setup.into_game(options.engine.name()), None, audience, &library, now)?;
    let session = PlaySession::new(game, options);
    let played = lines::play::run(PlayController::new(session, now), &theme, console)?;
    Ok(if exit_code == ExitCode::SUCCESS { played } else { exit_code })
}

impl Arguments {
    fn empty_game(&self) -> Result<GameTree> {
        let start = self.fen.as_deref().map(fen::parse).transpose().context("bad --fen")?;
        Ok(GameTree::new(start.unwrap_or_else(Position::start)))
    }
}
