//! The `import` command: bringing the user's games into the library.

mod advice;
mod files;
mod sites;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use chess_app::profile::Profile;
use chess_files::input::scan::ScanOptions;
use chess_study::identity::PlayerName;

use super::player::parse_name;

const EXAMPLES: &str = "\
With no file or user, it fetches what is new or missing for every remembered account,
and the lichess studies of your repertoire.
No game comes twice, so a file can be imported again when it has grown.

Examples:
  chess-cli import --lichess OdilePike
  chess-cli import --chesscom OdilePike --since 2026-03
  chess-cli import
  chess-cli import club.pgn --player Vale
  chess-cli import *.zip --player 'Reed, Ida' --profile ida

Exit status: 0 done, 1 a faulty game was left out, 2 could not run.";

/// Bring in your games from lichess, chess.com or files
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// PGN files, which may be .gz, .zst or .zip; `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Your name in the files, or a part of it that nobody else has
    #[arg(long, value_name = "NAME", requires = "files", value_parser = parse_name)]
    player: Option<PlayerName>,
    #[command(flatten)]
    sites: sites::Options,
    #[command(flatten)]
    scan: ScanOptions,
    #[command(flatten)]
    profile: Profile,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    match &arguments.player {
        Some(player) => files::import(&arguments.files, player, arguments.scan, &arguments.profile),
        None if !arguments.files.is_empty() => bail!(
            "a file needs `--player NAME`, to say whose games to take; \
             for an account, use `--lichess USER` or `--chesscom USER`"
        ),
        None => sites::run(&arguments.sites, &arguments.profile),
    }
}
