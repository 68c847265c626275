//! The main job: answering a file of board queries.

mod faults;
mod lines;
mod output;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use chess_core::query::{LineError, QueryBoard};
use cli_support::text::printable;
use cli_support::{OutputFile, is_standard_stream};

pub(crate) use self::faults::FaultLog;
pub(crate) use self::lines::{Block, LineReader};
use chess_files::input::Input;
use chess_files::input::pipeline::{self, Threads};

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

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    ensure!(arguments.surplus.is_empty(), "too many files: give one INPUT and at most one OUTPUT");
    let input_path = arguments.input.as_deref().unwrap_or(Path::new("-"));
    let output_path = arguments.output.as_deref().unwrap_or(Path::new("-"));
    let Input { text, name, progress, is_terminal, .. } = Input::open(input_path)?;
    let mut output = output::open(output_path, input_path)?;
    let is_to_stdout = is_standard_stream(output_path);
    // One typing slip should not silence the rest of a conversation.
    let keep_going = arguments.keep_going || (is_terminal && is_to_stdout);
    let mut lines = LineReader::new(text, keep_going);
    let mut log = FaultLog::new(&name);
    let mut lines_done = 0;

    pipeline::run(
        arguments.threads,
        |batch: &mut Batch| {
            lines.fill(&mut batch.block).with_context(|| format!("cannot read {name}"))
        },
        Batch::answer,
        |batch| {
            let wanted = match batch.faults.first() {
                _ if keep_going => batch.answers.len(),
                _ if log.count() > 0 => 0,
                Some(first) => first.answers_before,
                None => batch.answers.len(),
            };
            let written = progress.suspend(|| {
                let written = send(&mut output, &batch.answers[..wanted]);
                for fault in &batch.faults {
                    log.report(lines_done + fault.line, &fault.error);
                }
                log.add_unreported(batch.further_faults);
                written
            });
            lines_done += batch.lines;
            Ok(written?)
        },
    )?;
    drop((lines, progress));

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

/// A block of lines and its answers. A thread reuses its batch, and so its board's list.
#[derive(Default)]
struct Batch {
    block: Block,
    board: QueryBoard,
    answers: Vec<u8>,
    lines: u64,
    /// As many faults as could be reported; the others are only counted.
    faults: Vec<Fault>,
    further_faults: u64,
}

struct Fault {
    /// From 1, within the batch.
    line: u64,
    answers_before: usize,
    error: LineError,
}

impl Batch {
    fn answer(&mut self) {
        self.answers.clear();
        self.faults.clear();
        self.lines = 0;
        self.further_faults = 0;
        let mut lines = self.block.lines();
        while let Some(line) = lines.read_into(&mut self.board) {
            self.lines += 1;
            match line {
                Ok(Some(square)) => self.board.answer(square).write_line(&mut self.answers),
                Ok(None) => {}
                Err(error) => {
                    if self.faults.len() < FaultLog::MOST_REPORTED {
                        let answers_before = self.answers.len();
                        self.faults.push(Fault { line: self.lines, answers_before, error });
                    } else {
                        self.further_faults += 1;
                    }
                    self.answers.extend_from_slice(b"Error\n");
                }
            }
        }
    }
}
