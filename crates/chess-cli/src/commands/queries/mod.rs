//! The main job: `chess-cli INPUT OUTPUT` answers a file of board queries.
//!
//! The file is read in [`blocks`] of whole lines. Each block is answered as a [`batch`], on whichever
//! thread is free, and the answers are written in the order of the lines.

mod batch;
mod blocks;
mod faults;
mod output;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use chess_files::input::Input;
use chess_files::input::pipeline::{self, Threads};
use cli_support::text::printable;
use cli_support::{OutputFile, is_standard_stream};

pub use self::batch::Batch;
pub(crate) use self::blocks::{Block, query_reader};
pub use self::blocks::{BlockReader, Overlong};
pub(crate) use self::faults::FaultLog;

// What the command line says. Clap would print a doc comment here as the program's description.
#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// The file of queries, one a line; `-` is standard input
    #[arg(required = true)]
    pub(crate) input: Option<PathBuf>,
    /// Where the answers go; it is replaced only if all goes well [default: standard output]
    output: Option<PathBuf>,
    /// Caught here, since clap would take a third file for a misplaced command.
    #[arg(hide = true)]
    surplus: Vec<PathBuf>,
    /// Answer a malformed line `Error` and go on, so that the answers stay aligned
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    threads: Threads,
}

/// Answers the input file. The exit code says whether any line was malformed.
pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    ensure!(arguments.surplus.is_empty(), "too many files: give one INPUT and at most one OUTPUT");
    let input_path = arguments.input.as_deref().unwrap_or(Path::new("-"));
    let output_path = arguments.output.as_deref().unwrap_or(Path::new("-"));
    let Input { text, name, progress, is_terminal, .. } = Input::open(input_path)?;
    let mut output = output::open(output_path, input_path)?;
    let is_to_stdout = is_standard_stream(output_path);
    // One typing slip should not silence the rest of a conversation.
    let keep_going = arguments.keep_going || (is_terminal && is_to_stdout);
    let overlong = if keep_going { Overlong::Skip } else { Overlong::Stop };
    let mut blocks = BlockReader::new(text, overlong);
    let mut log = FaultLog::new(&name);
    let mut lines_done = 0;

    pipeline::run(
        arguments.threads,
        |batch: &mut Batch| {
            blocks.fill(&mut batch.block).with_context(|| format!("cannot read {name}"))
        },
        Batch::answer,
        |batch| {
            let answers: &[u8] = if keep_going {
                &batch.answers
            } else if log.count() == 0 {
                batch.answers_before_fault()
            } else {
                // The answers stopped at a fault in an earlier block.
                &[]
            };
            let written = progress.suspend(|| {
                let written = send(&mut output, answers);
                for fault in &batch.faults {
                    log.report(lines_done + fault.line, &fault.error);
                }
                log.add_unreported(batch.further_faults);
                written
            });
            lines_done += batch.line_count;
            Ok(written?)
        },
    )?;
    drop((blocks, progress));

    if log.count() == 0 || keep_going {
        output.commit()?;
        Ok(log.finish("answered `Error`"))
    } else if is_to_stdout {
        Ok(log.finish("so the answers stop there; --keep-going answers the rest"))
    } else {
        let output_name = output_path.to_string_lossy();
        let output_name = printable(&output_name);
        Ok(log.finish(&format!("so {output_name} was not replaced; --keep-going answers the rest")))
    }
}

/// Sends `answers` on at once, since the other end of a pipe may be waiting for them.
fn send(output: &mut OutputFile, answers: &[u8]) -> io::Result<()> {
    output.write_all(answers)?;
    output.flush()
}
