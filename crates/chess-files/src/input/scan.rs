//! Running over the games of many files on every core, with the results in the order of the games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use chess_core::pgn::GameText;
use cli_support::Progress;
use cli_support::text::printable;

use super::encoding::EncodingOption;
use super::games::{FaultyInput, Games};
use super::pipeline::{self, Threads};

/// About a millisecond of quick work: long enough to hide a hand-over between threads.
const BATCH_BYTES: usize = 128 << 10;

/// The options of every command that scans.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct ScanOptions {
    /// How many threads share the games.
    #[command(flatten)]
    pub threads: Threads,
    /// What the user said about the files' encoding.
    #[command(flatten)]
    pub encoding: EncodingOption,
}

/// One pass over some files.
#[derive(Debug)]
pub struct Scan<'a> {
    files: &'a [PathBuf],
    options: ScanOptions,
    is_game_by_game: bool,
}

/// A game, and where it is from.
#[derive(Debug)]
pub struct ScannedGame<'a> {
    /// The game, not yet parsed.
    pub text: GameText,
    /// What to call its file; safe to print.
    pub file: &'a str,
    /// Which of the scan's files that is.
    pub file_index: usize,
}

/// How many files could not be read to their end. Each has been named on standard error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FileErrors {
    /// Those that hold something else.
    pub not_pgn: u64,
    /// Those that are missing, forbidden or cut off.
    pub unreadable: u64,
}

impl FileErrors {
    /// The exit code of a command that met these errors, and perhaps faulty games.
    pub fn exit_code(self, has_faulty_games: bool) -> ExitCode {
        if self.unreadable > 0 {
            ExitCode::from(2)
        } else {
            ExitCode::from(u8::from(has_faulty_games || self.not_pgn > 0))
        }
    }
}

#[derive(Default)]
struct Batch<Output> {
    games: Vec<GameText>,
    /// Names the guessed encoding of one of the games, if that is the first of the scan.
    guess_notice: Option<String>,
    output: Output,
}

impl<'a> Scan<'a> {
    /// A scan of `files`, where `-` is standard input.
    pub fn new(files: &'a [PathBuf], options: ScanOptions) -> Self {
        Self { files, options, is_game_by_game: false }
    }

    /// For slow work, which shows its own progress: a batch is one game, and there is no bar.
    pub fn game_by_game(self) -> Self {
        Self { is_game_by_game: true, ..self }
    }

    /// Lets `process` add each game of a batch to an output, on any thread, and then `deliver`
    /// empty that output, in the order of the games. A thread uses one output for all its batches
    /// of a file.
    ///
    /// A file that cannot be read is named and left, after the games that could be. The first game
    /// whose encoding was guessed is named too.
    ///
    /// # Errors
    ///
    /// Only an error from `deliver` ends the scan.
    pub fn run<Output: Default>(
        &self,
        process: impl Fn(&ScannedGame<'_>, &mut Output) + Sync,
        mut deliver: impl FnMut(&mut Output, &Progress) -> Result<()> + Send,
    ) -> Result<FileErrors> {
        let mut errors = FileErrors::default();
        let mut is_guess_named = false;
        for (file_index, path) in self.files.iter().enumerate() {
            let open = if self.is_game_by_game { Games::open_quietly } else { Games::open };
            let error = match open(path, self.options.encoding) {
                Ok(games) => {
                    self.run_file(games, file_index, &mut is_guess_named, &process, &mut deliver)?
                }
                Err(error) => Some(error),
            };
            if let Some(error) = error {
                let is_not_pgn = error.is::<FaultyInput>();
                errors.not_pgn += u64::from(is_not_pgn);
                errors.unreadable += u64::from(!is_not_pgn);
                writeln!(io::stderr(), "{}", printable(&format!("{error:#}"))).ok();
            }
        }
        Ok(errors)
    }

    /// Returns what stopped the reading of the file, if anything did.
    fn run_file<Output: Default>(
        &self,
        mut games: Games,
        file_index: usize,
        is_guess_named: &mut bool,
        process: &(impl Fn(&ScannedGame<'_>, &mut Output) + Sync),
        deliver: &mut (impl FnMut(&mut Output, &Progress) -> Result<()> + Send),
    ) -> Result<Option<anyhow::Error>> {
        let file = games.name.clone();
        let progress = games.progress.clone();
        let mut error = None;
        let batch_bytes = if self.is_game_by_game { 1 } else { BATCH_BYTES };
        let most_batches = match games.plain_size {
            Some(size) => size.div_ceil(batch_bytes as u64).try_into().unwrap_or(usize::MAX),
            None => usize::MAX,
        };
        pipeline::run(
            self.options.threads.at_most(most_batches),
            |batch: &mut Batch<Output>| {
                let mut size = 0;
                while size < batch_bytes
                    && let Some(game) = games.next()
                {
                    match game {
                        Ok(game) => {
                            if !*is_guess_named {
                                batch.guess_notice =
                                    self.options.encoding.guess_notice(&game, &file);
                                *is_guess_named = batch.guess_notice.is_some();
                            }
                            // What is made of a tiny game is longer than the game.
                            size += game.size().max(256);
                            batch.games.push(game);
                        }
                        Err(cause) => error = Some(cause),
                    }
                }
                Ok(!batch.games.is_empty())
            },
            |batch| {
                for text in batch.games.drain(..) {
                    process(&ScannedGame { text, file: &file, file_index }, &mut batch.output);
                }
            },
            |batch| {
                if let Some(notice) = batch.guess_notice.take() {
                    progress.suspend(|| writeln!(io::stderr(), "{notice}").ok());
                }
                deliver(&mut batch.output, &progress)
            },
        )?;
        Ok(error)
    }
}
