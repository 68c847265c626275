//! The `puzzles` command.

mod arguments;
mod export;
mod solve;
mod stock;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use chess_app::board::line_mode::print_replies;
use chess_app::exit::warn;
use chess_app::preferences::{self, Preference};
use chess_app::profile::Profile;
use chess_app::puzzles;
use chess_files::input::Showing;
use chess_files::input::games::FaultyInput;
use chess_files::input::puzzles::Row;
use cli_support::is_standard_stream;

pub(crate) use self::arguments::Arguments;
use self::stock::read_progress;

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    match &arguments.export {
        Some(path) => export::run(arguments, path),
        None if arguments.stats => print_statistics(&arguments.launch.profile),
        None if arguments.remember || arguments.forget => remember(arguments),
        None => solve::run(arguments),
    }
}

/// Remembers the file as the source of puzzles, or with no file the built-in set.
fn remember(arguments: &Arguments) -> Result<ExitCode> {
    let path = arguments.file.as_deref().map(|path| lasting_path(arguments, path)).transpose()?;
    let source = path.as_deref().unwrap_or("the built-in set");
    let news = format!("Puzzles now come from {source}.");
    preferences::save(&arguments.launch.profile.data_folder()?, Preference::PuzzleFile(path))?;
    warn(&[news]);
    Ok(ExitCode::SUCCESS)
}

/// A name for `path` that holds in any folder, if that is a file with a puzzle.
fn lasting_path(arguments: &Arguments, path: &Path) -> Result<String> {
    let is_stream = is_standard_stream(path) || path.metadata().is_ok_and(|it| !it.is_file());
    ensure!(!is_stream, "only a file can be remembered");
    let first = arguments
        .open(path, Showing::Nothing)?
        .find(|row| matches!(row, Ok(Row::Good(_)) | Err(_)));
    first.ok_or_else(|| FaultyInput(format!("there is no puzzle in {}", path.display())))??;
    let absolute = std::path::absolute(path)?;
    Ok(absolute.to_str().context("a name that is not UTF-8 cannot be remembered")?.to_owned())
}

fn print_statistics(profile: &Profile) -> Result<ExitCode> {
    print_replies([puzzles::statistics(&read_progress(profile)?)], &mut io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
