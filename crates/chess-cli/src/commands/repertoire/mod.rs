//! The `repertoire` command: the player's openings, and the work on them.

mod add;
mod build;
mod check;
mod drill;
mod list;
mod overview;
mod remove;
mod shared;

use std::process::ExitCode;

use anyhow::Result;
use chess_app::profile::Profile;

const EXAMPLES: &str = "\
A repertoire is your own PGN file or lichess study. It is read where it lies.

Examples:
  chess-cli repertoire add caro-kann.pgn --as black
  chess-cli repertoire add lichess.org/study/AbCd1234 --as white
  chess-cli repertoire build white.pgn --as white
  chess-cli repertoire check
  chess-cli repertoire drill
  chess-cli repertoire overview
  chess-cli repertoire list
  chess-cli repertoire remove caro-kann

Exit status: 0 done, 1 a file is faulty or missing, 2 could not run.";

/// Keep and drill your openings
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    profile: Profile,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Add(add::Arguments),
    Drill(drill::Arguments),
    Overview(overview::Arguments),
    /// List your repertoires, and what each holds
    List,
    Remove(remove::Arguments),
    Build(build::Arguments),
    Check(check::Arguments),
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let profile = &arguments.profile;
    match &arguments.command {
        Some(Command::Add(arguments)) => add::run(arguments, profile),
        Some(Command::Build(arguments)) => build::run(arguments, profile),
        Some(Command::Check(arguments)) => check::run(arguments, profile),
        Some(Command::Drill(arguments)) => drill::run(arguments),
        Some(Command::Overview(arguments)) => overview::run(arguments),
        Some(Command::List) | None => list::run(profile),
        Some(Command::Remove(arguments)) => remove::run(arguments, profile),
    }
}
