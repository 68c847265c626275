//! Going through the games that meet some conditions, for `filter` and `explore`.
//!
//! Any thread judges a game and prepares what the command wants of it. Only whether it is a copy
//! depends on the games before, so that is left until the results come together in order.

mod options;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use chess_app::words::counted;
use chess_files::input::games::describe;
use chess_files::input::scan::{FileErrors, Scan, ScanOptions, ScannedGame};
use chess_study::filter::{Condition, Duplicates, Filter, Fingerprint, Unreadable};
use cli_support::Progress;
use cli_support::text::printable;

pub(crate) use self::options::{ConditionOptions, PositionOptions};

/// Which games are wanted.
pub(crate) struct Selector {
    filter: Filter,
    is_unique: bool,
    is_inverted: bool,
}

/// What became of the games.
#[derive(Debug, Default)]
pub(crate) struct Counts {
    pub(crate) read: u64,
    pub(crate) kept: u64,
    pub(crate) duplicates: u64,
    /// Those that were named on standard error.
    pub(crate) left_out: u64,
    pub(crate) files: FileErrors,
}

struct Batch<T> {
    games: u64,
    items: Vec<Item<T>>,
}

enum Item<T> {
    /// A game that is kept or named, unless that turns on its being a copy.
    Candidate {
        fingerprint: Option<Fingerprint>,
        /// What was prepared, or the message that says why nothing could be.
        outcome: Result<T, String>,
    },
    /// The message about some text that belongs to no game.
    StrayText(String),
}

impl Selector {
    /// The selector of `options`, and of one more condition if there is one.
    pub(crate) fn new(options: &ConditionOptions, more: Option<Condition>) -> Self {
        let filter = Filter::new(options.conditions().into_iter().chain(more).collect());
        Self { filter, is_unique: options.unique, is_inverted: options.invert }
    }

    /// Passes to `keep`, in order, what `prepare` makes of each wanted game. A game of which it
    /// makes `None` is not wanted after all.
    pub(crate) fn run<T: Send>(
        &self,
        files: &[PathBuf],
        options: ScanOptions,
        prepare: impl Fn(&ScannedGame) -> Result<Option<T>, Unreadable> + Sync,
        mut keep: impl FnMut(T, &Progress) -> Result<()> + Send,
    ) -> Result<Counts> {
        let mut counts = Counts::default();
        let mut seen = Duplicates::default();
        let files = Scan::new(files, options).run(
            |game, batch: &mut Batch<T>| {
                batch.games += 1;
                if let Some(stray) = game.text.stray_text() {
                    let message = format!("{}:{}: warning: {stray}", game.file, stray.place);
                    batch.items.push(Item::StrayText(printable(&message).into_owned()));
                }
                batch.items.extend(self.consider(game, &prepare));
            },
            |batch, progress| {
                counts.read += std::mem::take(&mut batch.games);
                let say = |text: &str| _ = progress.suspend(|| writeln!(io::stderr(), "{text}"));
                for item in batch.items.drain(..) {
                    let (fingerprint, outcome) = match item {
                        Item::Candidate { fingerprint, outcome } => (fingerprint, outcome),
                        Item::StrayText(message) => {
                            say(&message);
                            continue;
                        }
                    };
                    if let Some(fingerprint) = fingerprint {
                        // A first copy that is left out must not stand in the way of the next.
                        let is_copy = if outcome.is_ok() || self.is_inverted {
                            !seen.insert(&fingerprint)
                        } else {
                            seen.contains(&fingerprint)
                        };
                        counts.duplicates += u64::from(is_copy);
                        if is_copy != self.is_inverted {
                            continue;
                        }
                    }
                    match outcome {
                        Ok(prepared) => {
                            counts.kept += 1;
                            keep(prepared, progress)?;
                        }
                        Err(message) => {
                            counts.left_out += 1;
                            say(&message);
                        }
                    }
                }
                Ok(())
            },
        )?;
        Ok(Counts { files, ..counts })
    }

    fn consider<T>(
        &self,
        game: &ScannedGame,
        prepare: impl Fn(&ScannedGame) -> Result<Option<T>, Unreadable>,
    ) -> Option<Item<T>> {
        let verdict = self.filter.accepts(&game.text);
        let needs_fingerprint = self.is_unique && verdict == Ok(true);
        if verdict == Ok(self.is_inverted) && !needs_fingerprint {
            return None;
        }
        let mut outcome = verdict.and(prepare(game).transpose()?);
        let mut fingerprint = None;
        if needs_fingerprint {
            match Fingerprint::of(&game.text) {
                Ok(made) => fingerprint = Some(made),
                Err(cause) => outcome = Err(cause),
            }
        }
        Some(Item::Candidate {
            fingerprint,
            outcome: outcome.map_err(|cause| left_out(game, &cause)),
        })
    }
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self { games: 0, items: Vec::new() }
    }
}

fn left_out(ScannedGame { text, file, .. }: &ScannedGame, cause: &Unreadable) -> String {
    let message = match cause {
        Unreadable::Fault(fault) => describe(file, text, fault, "left out "),
        Unreadable::Tag(tag) => describe(file, text, tag, "left out "),
        Unreadable::Date(date) => format!(
            "{file}:{}: left out game {}: its date, `{date:.40}`, has no single clear reading",
            text.place(),
            text.number()
        ),
        Unreadable::Variant(variant) => format!(
            "{file}:{}: left out game {}: it is {variant}, and only chess and Chess960 are known",
            text.place(),
            text.number()
        ),
    };
    printable(&message).into_owned()
}

impl Counts {
    /// `; 3 duplicates; 1 game left out`, as far as there are any.
    pub(crate) fn remarks(&self) -> String {
        let mut remarks = String::new();
        if self.duplicates > 0 {
            remarks.extend(["; ", &counted(self.duplicates, "duplicate")]);
        }
        if self.left_out > 0 {
            remarks.extend(["; ", &counted(self.left_out, "game"), " left out"]);
        }
        remarks
    }

    /// Whether every file was read to its end.
    pub(crate) fn is_input_whole(&self) -> bool {
        self.files == FileErrors::default()
    }

    /// Whether there were no games, and that because of a file that has had its own message.
    pub(crate) fn is_only_trouble(&self) -> bool {
        self.read == 0 && !self.is_input_whole()
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        self.files.exit_code(self.left_out > 0)
    }
}
