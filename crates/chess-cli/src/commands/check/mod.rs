//! The `check` command: replaying PGN files and reporting what is wrong with them.

mod format;
mod summary;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_core::pgn::{GameText, ReadError, Reader};
use cli_support::text::printable;

use self::format::Format;
use self::summary::Summary;
use crate::input::Input;
use crate::input::pipeline::{self, Threads};

/// About a millisecond of work: long enough to hide a hand-over between threads.
const BATCH_BYTES: usize = 128 << 10;

const EXAMPLES: &str = "\
Examples:
  chess-cli check games.pgn more.pgn
  zstd -dc database.pgn.zst | chess-cli check -
  chess-cli check --json games.pgn | jq -r .fen

Exit status: 0 no faults, 1 a game is faulty or a file is not PGN, 2 a file cannot be read.";

/// Replay every game of some PGN files, and report the faults
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The files to check; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a game; the summary then goes to standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Default)]
struct Batch {
    games: Vec<GameText>,
    output: Vec<u8>,
    summary: Summary,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let format = if arguments.json { Format::Json } else { Format::Text };
    let mut summary = Summary::default();
    for path in &arguments.files {
        let Some(trouble) = check_file(path, format, arguments.threads, &mut summary)? else {
            continue;
        };
        match trouble.downcast_ref() {
            Some(ReadError::NotPgn | ReadError::Binary) => summary.files_not_pgn += 1,
            _ => summary.files_unreadable += 1,
        }
        writeln!(io::stderr(), "{}", printable(&format!("{trouble:#}"))).ok();
    }
    match format {
        // Its own message has said all there is to say about a lone file with no games.
        _ if arguments.files.len() == 1 && summary.is_only_trouble() => {}
        Format::Text => writeln!(io::stdout(), "{summary}")?,
        Format::Json => writeln!(io::stderr(), "{summary}")?,
    }
    Ok(summary.exit_code())
}

/// Returns what stopped the reading of the file, if anything did. Only a failure to write is an
/// error, since only that makes the next file pointless.
fn check_file(
    path: &Path,
    format: Format,
    threads: Threads,
    summary: &mut Summary,
) -> Result<Option<anyhow::Error>> {
    let Input { text, name, progress, .. } = match Input::open(path) {
        Ok(input) => input,
        Err(error) => return Ok(Some(error)),
    };
    let (mut reader, mut trouble) = (Reader::new(text), None);
    pipeline::run(
        threads,
        |batch: &mut Batch| {
            let mut size = 0;
            while size < BATCH_BYTES
                && let Some(game) = reader.next()
            {
                match game {
                    Ok(game) => {
                        // The report on a tiny game is longer than the game.
                        size += game.size().max(256);
                        batch.games.push(game);
                    }
                    Err(error) => trouble = Some(error),
                }
            }
            Ok(!batch.games.is_empty())
        },
        |batch| {
            batch.output.clear();
            for game in batch.games.drain(..) {
                let report = game.check();
                format.write(&name, &game, &report, &mut batch.output);
                batch.summary.count(report);
            }
        },
        |batch| {
            summary.absorb(std::mem::take(&mut batch.summary));
            if batch.output.is_empty() {
                return Ok(());
            }
            progress
                .suspend(|| io::stdout().write_all(&batch.output))
                .context("cannot write the report")
        },
    )?;
    Ok(trouble.map(|error| anyhow::Error::new(error).context(name)))
}
