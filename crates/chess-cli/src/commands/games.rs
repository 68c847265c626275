//! The `games` command: the library as a list, as a table or as PGN.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use chess_app::context::Interface;
use chess_app::games::plain;
use chess_app::route::Destination;
use chess_app::{exit, launch, words};
use chess_files::found::Found;
use chess_files::library::Library;
use chess_files::pgn_writer::PgnWriter;

use super::launch_options::LaunchOptions;

const EXAMPLES: &str = "\
Into a pipe or a file, the games are written as PGN, newest first.

Examples:
  chess-cli games                                   Pick a game to open, resume or review
  chess-cli games --plain                           Print the list
  chess-cli games | chess-cli explore - --moves e4  See how your games went on
  chess-cli games > backup.pgn

Exit status: 0 done, 1 a file of the library is damaged, 2 could not run.";

/// List your games, or write them as PGN into a pipe
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Print the list as a table, on a terminal or into a pipe
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    launch: LaunchOptions,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    if !arguments.plain && Interface::has_screen() {
        let chess = arguments.launch.load(Interface::Screen);
        return launch::screens(chess, |stack| stack.open(Destination::SavedGames));
    }
    let profile = &arguments.launch.profile;
    let library = profile.library()?;
    let print = if arguments.plain || io::stdout().is_terminal() { print_table } else { print_pgn };
    let Found { value: has_games, damage } = print(&library)?;
    if !has_games && damage.is_empty() {
        exit::warn(&plain::how_to_fill(profile));
    }
    exit::warn(&damage.iter().map(|cause| words::damaged_library(cause)).collect::<Vec<_>>());
    Ok(ExitCode::from(u8::from(!damage.is_empty())))
}

/// Says whether there was a game to print.
fn print_table(library: &Library) -> Result<Found<bool>> {
    let lines = plain::table(library);
    let mut output = BufWriter::new(io::stdout().lock());
    for line in &lines {
        writeln!(output, "{line}")?;
    }
    output.flush()?;
    Ok(Found { value: !lines.is_empty(), damage: library.damage() })
}

/// Says whether there was a game to print.
fn print_pgn(library: &Library) -> Result<Found<bool>> {
    // Of an overlong game there is only the start, and an open comment would swallow the games after.
    let Found { value: games, damage } = library.scan(|_, game| {
        (!game.is_too_long() && !game.ends_in_comment()).then(|| game.text().to_owned())
    });
    let mut writer = PgnWriter::new(BufWriter::new(io::stdout().lock()));
    for game in &games {
        writer.write(game.as_bytes())?;
    }
    writer.into_inner().flush()?;
    Ok(Found { value: !games.is_empty(), damage })
}
