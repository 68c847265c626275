//! The `check` command: replaying PGN files and reporting what is wrong with them.

mod format;
mod summary;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_files::input::scan::{Scan, ScanOptions};

use self::format::Format;
use self::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  chess-cli check games.pgn more.pgn
  chess-cli check database.pgn.zst
  chess-cli check --json games.pgn | jq -r .fen

Exit status: 0 no faults, 1 a game is faulty or a file is not PGN, 2 a file cannot be read.";

/// Replay every game of some PGN files, and report the faults
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The files to check, which may be .gz, .zst or .zip; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a game; the summary then goes to standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scan: ScanOptions,
}

#[derive(Default)]
struct Batch {
    output: Vec<u8>,
    summary: Summary,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let format = if arguments.json { Format::Json } else { Format::Text };
    let mut summary = Summary::default();
    summary.files = Scan::new(&arguments.files, arguments.scan).run(
        |game, batch: &mut Batch| {
            let report = game.text.check();
            format.write(game.file, &game.text, &report, &mut batch.output);
            batch.summary.count(report);
        },
        |batch, progress| {
            summary.absorb(std::mem::take(&mut batch.summary));
            if !batch.output.is_empty() {
                let written = progress.suspend(|| io::stdout().write_all(&batch.output));
                written.context("cannot write the report")?;
                batch.output.clear();
            }
            Ok(())
        },
    )?;
    match format {
        // Its own message has said all there is to say about a lone file with no games.
        _ if arguments.files.len() == 1 && summary.is_only_trouble() => {}
        Format::Text => writeln!(io::stdout(), "{summary}")?,
        Format::Json => writeln!(io::stderr(), "{summary}")?,
    }
    Ok(summary.exit_code())
}
