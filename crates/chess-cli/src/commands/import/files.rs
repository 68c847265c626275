//! Importing one player's games from PGN files.

use std::io::{self, Write};
use std::mem;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_app::words::{counted, damaged_library, grouped};
use chess_core::Color;
use chess_core::pgn::GameText;
use chess_files::input::games::{describe, means_lost_moves};
use chess_files::input::scan::{Scan, ScanOptions, ScannedGame};
use chess_files::library::{Added, Importer, NewGame};
use chess_study::identity::PlayerName;
use cli_support::Progress;
use cli_support::text::printable;

use super::advice::{advise_drill, advise_review};
use crate::commands::player::{Candidate, Waiting, names, sides_of};

/// Games are stored in batches of this many, since each batch rewrites the files of its months.
const GAMES_A_BATCH: usize = 5000;

/// A batch of large games ends at this size, so that memory does not grow with them.
const BYTES_A_BATCH: usize = 32 << 20;

/// What one game of the player's turns out to be.
enum Verdict {
    Sound(Box<NewGame>),
    Variant,
    /// It is left out, for this reason.
    Faulty(String),
}

#[derive(Default)]
struct Batch {
    read: u64,
    /// The games with the typed name in them, and what each is if that is a player's whole name.
    games: Vec<(Candidate, Option<Verdict>)>,
}

/// The import so far.
struct Import {
    importer: Importer,
    unstored: Vec<NewGame>,
    unstored_bytes: usize,
    /// How many of those bytes end a batch.
    batch_bytes: usize,
    added: Added,
    variants: u64,
    faulty: u64,
}

/// Imports the games of the `typed` player from `files`, and says what became of them.
pub(super) fn import(
    files: &[PathBuf],
    typed: &PlayerName,
    options: ScanOptions,
    profile: &Profile,
) -> Result<ExitCode> {
    let library = profile.library()?;
    let mut import = Import::new(library.importer(), BYTES_A_BATCH);
    let mut waiting = Waiting::new(typed.clone());
    let mut read = 0;
    cli_support::clean_up_on_interrupt();
    let errors = Scan::new(files, options).run(
        |game, batch: &mut Batch| batch.add(game, typed),
        |batch, progress| {
            read += mem::take(&mut batch.read);
            for (game, verdict) in batch.games.drain(..) {
                waiting.add(game);
                if let Some(verdict) = verdict {
                    import.take(verdict, progress)?;
                }
            }
            Ok(())
        },
    )?;
    let games = waiting.finish()?;
    if let Some(name) = whole_name(&games) {
        // A slip of the keys can be a part of a stranger's name, which is remembered from now on.
        warn(&[format!("Taking `{typed}` to mean {name}.")]);
    }
    let progress = Progress::of_steps(games.len() as u64);
    for (game, sides) in games {
        if let Some(&side) = sides.first() {
            import.take(judge(&game.text, &game.file, side), &progress)?;
        }
        progress.advance(1);
    }
    import.store()?;
    drop(progress);

    if import.is_empty() {
        if read == 0 && errors.exit_code(false) != ExitCode::SUCCESS {
            return Ok(errors.exit_code(false));
        }
        bail!("no game has a player named `{typed}`, of {} read", counted(read, "game"));
    }
    for damage in import.importer.damage() {
        writeln!(io::stderr(), "{}", damaged_library(damage)).ok();
    }
    writeln!(io::stdout(), "{}", import.report())?;
    advise_drill(&import.importer.take_lapses(), profile)?;
    advise_review(&library, profile)?;
    Ok(errors.exit_code(import.faulty > 0))
}

/// The player's name in the first of the `games` that a part of it has found.
fn whole_name(games: &[(Candidate, Vec<Color>)]) -> Option<String> {
    let (game, sides) = games.first()?;
    Some(names(&game.text)[sides.first()?.index()].clone())
}

impl Batch {
    fn add(&mut self, game: &ScannedGame<'_>, typed: &PlayerName) {
        self.read += 1;
        let names = names(&game.text);
        if !names.iter().any(|name| typed.is_part_of(name)) {
            return;
        }
        let side = sides_of(typed, &names).first().copied();
        let verdict = side.map(|side| judge(&game.text, game.file, side));
        let text = game.text.clone();
        let candidate = Candidate { text, file: game.file.to_owned(), file_index: game.file_index };
        self.games.push((candidate, verdict));
    }
}

/// Reads the `game` of `file`, in which the player had `side`.
fn judge(game: &GameText, file: &str, side: Color) -> Verdict {
    let (tree, report) = game.parse();
    if report.skipped_variant.is_some() {
        return Verdict::Variant;
    }
    if let Some(fault) = &report.fault {
        return Verdict::Faulty(describe(file, game, fault, ""));
    }
    if let Some(warning) = report.warnings.iter().find(|warning| means_lost_moves(&warning.cause)) {
        return Verdict::Faulty(describe(file, game, warning, ""));
    }
    match NewGame::new(tree, side) {
        Ok(game) => Verdict::Sound(Box::new(game)),
        Err(error) => Verdict::Faulty(format!("{file}: game {}: {error:#}", game.number())),
    }
}

impl Import {
    fn new(importer: Importer, batch_bytes: usize) -> Self {
        Self {
            importer,
            unstored: Vec::new(),
            unstored_bytes: 0,
            batch_bytes,
            added: Added::default(),
            variants: 0,
            faulty: 0,
        }
    }

    fn take(&mut self, verdict: Verdict, progress: &Progress) -> Result<()> {
        match verdict {
            Verdict::Sound(game) => {
                self.unstored_bytes += game.size();
                self.unstored.push(*game);
            }
            Verdict::Variant => self.variants += 1,
            Verdict::Faulty(reason) => {
                self.faulty += 1;
                progress.suspend(|| writeln!(io::stderr(), "{}", printable(&reason)).ok());
            }
        }
        if self.unstored.len() >= GAMES_A_BATCH || self.unstored_bytes >= self.batch_bytes {
            self.store()?;
        }
        Ok(())
    }

    fn store(&mut self) -> Result<()> {
        self.unstored_bytes = 0;
        self.added += self.importer.add(mem::take(&mut self.unstored))?;
        Ok(())
    }

    /// Whether the player had no game at all.
    fn is_empty(&self) -> bool {
        self.added == Added::default() && self.variants + self.faulty == 0
    }

    /// `Imported 12 new games; 3 already in the library; 1 faulty game left out`.
    fn report(&self) -> String {
        let mut parts = vec![format!("Imported {}", counted(self.added.new as u64, "new game"))];
        if self.added.known > 0 {
            parts.push(format!("{} already in the library", grouped(self.added.known as u64)));
        }
        if self.added.enriched > 0 {
            parts.push(format!(
                "{} of those gained notes, tags or moves",
                grouped(self.added.enriched as u64)
            ));
        }
        if self.variants > 0 {
            parts.push(format!("{} skipped", counted(self.variants, "variant game")));
        }
        if self.faulty > 0 {
            parts.push(format!("{} left out", counted(self.faulty, "faulty game")));
        }
        parts.join("; ")
    }
}

#[cfg(test)]
mod tests {
    use chess_core::pgn::Reader;
    use chess_files::library::Library;

    use super::*;

    #[test]
    fn a_batch_of_large_games_is_stored_before_it_has_many() {
        let folder = tempfile::tempdir().unwrap();
        let mut import = Import::new(Library::new(Some(folder.path())).importer(), 1500);
        let stored = ["a3", "b3", "c3", "d3"].map(|played| {
            let pgn = format!("1. {played} {{{}}} *", "word ".repeat(200));
            let game = Reader::new(pgn.as_bytes()).next().unwrap().unwrap();
            import.take(judge(&game, "", Color::White), &Progress::of_words()).unwrap();
            import.added.new
        });
        assert_eq!(stored, [0, 2, 2, 4]);
    }
}
