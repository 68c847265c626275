//! `repertoire build`: a first repertoire, from the user's own games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_app::repertoire::build::{BuildJob, build};
use chess_app::words::disputed_moves;
use chess_core::Color;
use chess_files::repertoires::Repertoires;
use cli_support::{OutputFile, Overwrite, Progress};

use crate::commands::colour_option::colour;
use crate::commands::engine_option::EngineOption;

const EXAMPLES: &str = "\
It reads the games in your library, so import some first. The new file is remembered, and is yours to edit.

Examples:
  chess-cli repertoire build white.pgn --as white
  chess-cli repertoire build black.pgn --as black --engine stockfish";

/// Write a repertoire of what you usually play, with your errors put right
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The PGN file to write; `-` is standard output
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Your colour in it
    #[arg(long = "as", value_name = "COLOUR", value_parser = colour(), ignore_case = true)]
    side: Color,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    engine: EngineOption,
}

pub(super) fn run(arguments: &Arguments, profile: &Profile) -> Result<ExitCode> {
    let job = BuildJob {
        library: profile.library()?,
        data_folder: profile.data_folder()?,
        side: arguments.side,
        engine: arguments.engine.choice(),
    };
    cli_support::clean_up_on_interrupt();
    let overwrite = Overwrite::if_forced(arguments.force);
    let file = OutputFile::create(&arguments.file, &job.library.files(), overwrite)?;
    let progress = Progress::of_words();
    let built = build(&job, file, &AtomicBool::new(false), move |done, total| {
        progress.say(format!("Checking your moves with the engine: {done} of {total} positions"));
    })?;

    warn(&built.damage);
    if built.path.is_some() {
        warn(&disputed_moves(Repertoires::load(&job.data_folder).of(job.side)));
        writeln!(io::stdout(), "{built}\nTo learn it: {}", profile.command("repertoire drill"))?;
    } else {
        warn(&[built.to_string()]);
    }
    Ok(ExitCode::from(u8::from(!built.damage.is_empty())))
}
