//! The command line, and which command it selects.

use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};
use cli_support::manuals::ManualsOption;

use crate::commands::{
    analyse, check, explore, filter, perft, play, puzzles, queries, replay, review, show, uci,
};

const EXAMPLES: &str = "\
Each line of INPUT is a square and a board, with lower case for White:
  8 2: q 4 3 k 4 4 r 8 2 R 8 8     is answered     r y

Examples:
  chess-cli in.txt out.txt         Answer the queries in a file
  chess-cli show in.txt            Draw each board and explain its answer
  chess-cli check games.pgn        Replay every game and report the faults
  chess-cli play --clock 5+3       Play a game

Exit status: 0 done, 1 the input has faults, 2 could not run.";

/// Answer board queries, check PGN, and play and replay chess
#[derive(Debug, Parser)]
#[command(name = "chess-cli", version, after_help = EXAMPLES)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true)]
#[command(subcommand_negates_reqs = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    queries: queries::Arguments,
    #[command(flatten)]
    manuals: ManualsOption,
}

#[derive(Debug, Subcommand)]
enum Command {
    Show(show::Arguments),
    Check(check::Arguments),
    Filter(filter::Arguments),
    Explore(explore::Arguments),
    Play(play::Arguments),
    Replay(replay::Arguments),
    Analyse(analyse::Arguments),
    Puzzles(puzzles::Arguments),
    Review(review::Arguments),
    Perft(perft::Arguments),
    Uci(uci::Arguments),
}

/// The command lines from which man pages and completions are made. The engine's is among them,
/// since its crate writes no files.
pub fn commands() -> Vec<clap::Command> {
    vec![Cli::command(), chess_engine::uci::Arguments::command()]
}

/// Runs the command that the process's arguments name. Exit code 1 means faults in the input.
///
/// # Errors
///
/// If the command could not run, as when a file cannot be read or written.
pub fn run() -> Result<ExitCode> {
    if let Some(first) = std::env::args_os().nth(1)
        && let Some(meant) = mistyped_command(&first)
    {
        bail!("`{}` is neither a file nor a command; did you mean `{meant}`?", first.display());
    }
    let cli = Cli::parse();
    if let Some(code) = cli.manuals.run(commands)? {
        return Ok(code);
    }
    if let Some(word) = cli.queries.input.as_ref().filter(|input| !input.exists())
        && Cli::command().find_subcommand(word).is_some()
    {
        bail!("options go after the command: `chess-cli {} [OPTIONS]`", word.display());
    }
    match cli.command {
        None => queries::run(&cli.queries),
        Some(Command::Show(arguments)) => show::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Filter(arguments)) => filter::run(&arguments),
        Some(Command::Explore(arguments)) => explore::run(&arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Replay(arguments)) => replay::run(&arguments),
        Some(Command::Analyse(arguments)) => analyse::run(&arguments),
        Some(Command::Puzzles(arguments)) => puzzles::run(&arguments),
        Some(Command::Review(arguments)) => review::run(&arguments),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Uci(arguments)) => uci::run(&arguments),
    }
}

/// The command that `word` nearly spells. Clap cannot suggest one, since any word may be INPUT.
fn mistyped_command(word: &OsStr) -> Option<String> {
    let word = word.to_str().filter(|word| !word.starts_with('-') && !Path::new(word).exists())?;
    let definition = Cli::command();
    let names = definition
        .get_subcommands()
        .flat_map(clap::Command::get_name_and_visible_aliases)
        .chain(["help"]);
    let distance = |name: &&str| strsim::damerau_levenshtein(&word.to_lowercase(), name);
    let nearest = names.min_by_key(distance)?;
    (nearest != word && distance(&nearest) <= nearest.len() / 2).then(|| nearest.to_owned())
}
