//! The command line, and which command it selects.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use chess_app::context::Interface;
use chess_app::exit::warn;
use chess_app::profile::Profile;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use cli_support::manuals::ManualsOption;

use crate::commands::{
    analyse, check, explore, filter, games, import, lichess, perft, play, puzzles, queries,
    repertoire, replay, review, show, stats, uci,
};

const EXAMPLES: &str = "\
Each line of INPUT is a square and a board, with lower case for White:
  8 2: q 4 3 k 4 4 r 8 2 R 8 8     is answered     r y

Examples:
  chess-cli                        Open the title screen
  chess-cli in.txt out.txt         Answer the queries in a file
  chess-cli play --level 2         Play the computer, and review the game after
  chess-cli review games.pgn       Find the mistakes in games, and say why
  chess-cli filter --player Vale games.pgn -o vale.pgn

Exit status: 0 done, 1 the input has faults, 2 could not run.";

/// The commands by what a user has come to do, as `--help` lists them.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Play and learn", &["play", "lichess", "review", "puzzles", "repertoire", "analyse"]),
    ("Keep your games", &["import", "games", "stats"]),
    ("Work with PGN files", &["replay", "check", "filter", "explore"]),
    ("Draw boards", &["show"]),
    ("For engines and GUIs", &["uci", "perft"]),
];

/// Answer board queries, play and study chess, and search PGN files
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
    #[command(flatten)]
    profile: Profile,
}

#[derive(Debug, Subcommand)]
enum Command {
    Show(show::Arguments),
    Check(check::Arguments),
    Filter(filter::Arguments),
    Explore(explore::Arguments),
    Play(play::Arguments),
    Lichess(lichess::Arguments),
    Replay(replay::Arguments),
    Analyse(analyse::Arguments),
    Review(review::Arguments),
    Puzzles(puzzles::Arguments),
    Repertoire(repertoire::Arguments),
    Games(games::Arguments),
    Import(import::Arguments),
    Stats(stats::Arguments),
    Perft(perft::Arguments),
    Uci(uci::Arguments),
}

/// The command lines from which man pages and completions are made. The engine's is among them,
/// since its crate writes no files.
pub fn commands() -> Vec<clap::Command> {
    vec![definition(), chess_engine::uci::Arguments::command()]
}

/// Runs the command that the process's arguments name. Exit code 1 means faults in the input.
///
/// # Errors
///
/// If the command could not run, as when a file cannot be read or written.
pub fn run() -> Result<ExitCode> {
    let words = with_command_first(std::env::args_os().collect());
    if let Some(first) = words.get(1)
        && let Some(meant) = mistyped_command(first)
    {
        bail!("`{}` is neither a file nor a command; did you mean `{meant}`?", first.display());
    }
    let matches = match definition().try_get_matches_from(&words) {
        Ok(matches) => matches,
        Err(error) if words.get(1).is_some_and(|word| word == "lichess") => {
            lichess::refuse_stray_word(&error)?;
            error.exit()
        }
        Err(error) => error.exit(),
    };
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Some(code) = cli.manuals.run(commands)? {
        return Ok(code);
    }
    if let Some(word) = cli.queries.input.as_ref().filter(|input| !input.exists())
        && Cli::command().find_subcommand(word).is_some()
    {
        bail!("options go after the command: `chess-cli {} [OPTIONS]`", word.display());
    }
    warn(cli.profile.notice().as_slice());
    match cli.command {
        None => queries::run(&cli.queries),
        Some(Command::Show(arguments)) => show::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Filter(arguments)) => filter::run(&arguments),
        Some(Command::Explore(arguments)) => explore::run(&arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Lichess(arguments)) => lichess::run(&arguments),
        Some(Command::Replay(arguments)) => replay::run(&arguments),
        Some(Command::Analyse(arguments)) => analyse::run(&arguments),
        Some(Command::Review(arguments)) => review::run(&arguments),
        Some(Command::Puzzles(arguments)) => puzzles::run(&arguments),
        Some(Command::Repertoire(arguments)) => repertoire::run(&arguments),
        Some(Command::Games(arguments)) => games::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Stats(arguments)) => stats::run(&arguments),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Uci(arguments)) => uci::run(&arguments),
    }
}

/// Clap takes any word after an option for INPUT, so a command goes ahead of a leading `--profile`.
/// With no command and no INPUT, a terminal gets the title screen.
fn with_command_first(mut words: Vec<OsString>) -> Vec<OsString> {
    let place = match words.get(1).and_then(|word| word.to_str()) {
        Some("--profile") => 3,
        Some(word) if word.starts_with("--profile=") => 2,
        _ => 1,
    };
    if words.len() == place && Interface::detect(false) == Interface::Screen {
        words.insert(1, "play".into());
    } else if place > 1
        && words.get(place).is_some_and(|word| Cli::command().find_subcommand(word).is_some())
    {
        words[1..=place].rotate_right(1);
    }
    words
}

/// The command line, with its commands in [`GROUPS`] where clap would give one list.
fn definition() -> clap::Command {
    let command = Cli::command();
    let heading = command.get_styles().get_header();
    let literal = command.get_styles().get_literal();
    let mut template = "{about}\n\n{usage-heading} {usage}\n\n".to_owned();
    for (title, names) in GROUPS {
        writeln!(template, "{heading}{title}:{heading:#}").ok();
        for name in names {
            let about = command.find_subcommand(name).and_then(clap::Command::get_about);
            let about = about.map(ToString::to_string).unwrap_or_default();
            writeln!(template, "  {literal}{name:<11}{literal:#}{about}").ok();
        }
        template.push('\n');
    }
    write!(
        template,
        "{heading}Board queries:{heading:#}\n{{positionals}}\n\n\
         {heading}Options:{heading:#}\n{{options}}{{after-help}}"
    )
    .ok();
    command.help_template(template)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_lists_every_command_once() {
        let command = Cli::command();
        let mut known: Vec<_> = command.get_subcommands().map(clap::Command::get_name).collect();
        let mut listed: Vec<_> = GROUPS.iter().flat_map(|(_, names)| *names).copied().collect();
        known.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, known);
    }
}
