//! Where the games go: a terminal, a file or pipe, or a run of numbered files.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::ops::Range;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chess_files::pgn_writer::PgnWriter;
use cli_support::text::printable;
use cli_support::{OutputFile, Overwrite, Progress, is_standard_stream};

use super::parts::{Parts, write_game};

/// A game as it is to be written, and where it was.
pub(super) struct KeptGame {
    pub(super) bytes: Vec<u8>,
    pub(super) file_index: usize,
    pub(super) range: Range<u64>,
}

pub(super) struct Output {
    sink: Sink,
    /// The input, and the offset in it, where the last game ended.
    last_end: Option<(usize, u64)>,
}

enum Sink {
    Terminal,
    Whole(PgnWriter<OutputFile>),
    Split(Box<Parts>),
}

impl Output {
    /// Checks, before any game is read, that writing to `out` will harm nothing.
    pub(super) fn open(
        out: &Path,
        games_a_part: Option<NonZero<u64>>,
        inputs: &[PathBuf],
        overwrite: Overwrite,
    ) -> Result<Self> {
        if is_standard_stream(out) {
            ensure!(games_a_part.is_none(), "--split needs a file name after -o");
        } else {
            let is_folder = out.is_dir() || out.to_string_lossy().ends_with(path::is_separator);
            let example = out.join("games.pgn");
            ensure!(!is_folder, "-o needs the name of a file, such as {}", example.display());
            for input in inputs.iter().filter(|input| !is_standard_stream(input)) {
                fs::metadata(input).with_context(|| format!("cannot read {}", input.display()))?;
            }
            cli_support::clean_up_on_interrupt();
        }
        let sink = if let Some(games_a_part) = games_a_part {
            Sink::Split(Box::new(Parts::create(out, games_a_part, inputs, overwrite)?))
        } else if is_standard_stream(out) && io::stdout().is_terminal() {
            Sink::Terminal
        } else {
            Sink::Whole(PgnWriter::new(OutputFile::create(out, inputs, overwrite)?))
        };
        Ok(Self { sink, last_end: None })
    }

    /// Whether a person reads the games, so that they must be UTF-8.
    pub(super) fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Terminal)
    }

    pub(super) fn write(&mut self, game: &KeptGame, progress: &Progress) -> Result<()> {
        let last_end = self.last_end.replace((game.file_index, game.range.end));
        let adjoins = last_end == Some((game.file_index, game.range.start));
        match &mut self.sink {
            Sink::Terminal => progress.suspend(|| show(&game.bytes))?,
            Sink::Whole(writer) => write_game(writer, &game.bytes, adjoins)?,
            Sink::Split(parts) => parts.write(&game.bytes, adjoins)?,
        }
        Ok(())
    }

    /// Completes the output, and gives the names of its files if it has any.
    pub(super) fn finish(self, is_input_whole: bool) -> Result<Option<String>> {
        match self.sink {
            Sink::Terminal => Ok(None),
            Sink::Split(parts) => parts.finish(is_input_whole).map(Some),
            Sink::Whole(writer) => {
                let file = writer.into_inner();
                let path = file.path().to_owned();
                if is_input_whole {
                    file.commit()?;
                } else {
                    file.commit_partial()?;
                }
                Ok((!is_standard_stream(&path)).then(|| path.display().to_string()))
            }
        }
    }
}

fn show(game: &[u8]) -> io::Result<()> {
    let text = String::from_utf8_lossy(game).replace('\t', " ");
    let lines: Vec<_> = text.trim_end().lines().map(printable).collect();
    writeln!(io::stdout(), "{}\n", lines.join("\n"))
}
