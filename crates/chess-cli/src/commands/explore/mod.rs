//! The `explore` command: what was played from a position.

mod json;
mod table;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use chess_app::theme::stdout;
use chess_core::Position;
use chess_files::input::scan::ScanOptions;
use chess_study::explorer::{Statistics, Visit};
use tui_kit::Charset;

use super::selection::{ConditionOptions, PositionOptions, Selector};

const EXAMPLES: &str = "\
A game counts once, whatever order of moves it took. The rating is that of the player who moved.

Examples:
  chess-cli explore games.pgn                                The first moves
  chess-cli explore games.pgn --moves '1. e4' --black Vale   How Vale answers 1. e4
  chess-cli explore *.zip --moves 'e4 c5' --elo 2500.. --json

Exit status: 0 done, even with no game; 1 a faulty game was left out; 2 could not run.";

/// Show what was played from a position, how often, and with what results
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The PGN files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    position: PositionOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Draw the bars with +, = and -
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    scan: ScanOptions,
    #[command(flatten)]
    conditions: ConditionOptions,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let position = arguments.position.position().unwrap_or_else(Position::start);
    let mut statistics = Statistics::new(position.clone());
    let counts = Selector::new(&arguments.conditions, None).run(
        &arguments.files,
        arguments.scan,
        |game| Visit::of(&game.text, &position),
        |visit, _| {
            statistics.add(visit);
            Ok(())
        },
    )?;
    if !counts.is_only_trouble() {
        let text = if arguments.json {
            json::object(&statistics) + "\n"
        } else {
            let charset = if arguments.ascii { Charset::Ascii } else { Charset::detect() };
            table::text(&statistics, &counts, charset, stdout::depth())
        };
        stdout::stdout().write_all(text.as_bytes())?;
    }
    Ok(counts.exit_code())
}
