//! Reading the library's games on every core, a file at a time.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chess_core::pgn::GameText;
use cli_support::text::printable;

use super::files::{Library, UNDATED};
use super::game::{Handle, LibraryGame};
use crate::folder::start_time;
use crate::found::Found;
use crate::input::encoding::EncodingOption;
use crate::input::games::{Games, describe, means_lost_moves};
use crate::input::pipeline::{self, Threads};

/// How many files are read between two looks at whether there are enough games.
const FILES_AT_ONCE: usize = 4;

/// What was made of each game of one file.
#[derive(Debug)]
pub(super) struct FileContents<T> {
    pub(super) games: Vec<T>,
    pub(super) damage: Option<String>,
}

impl Library {
    /// Every game, newest first.
    pub fn games(&self) -> Found<Vec<LibraryGame>> {
        self.scan(|game, _| Some(game.clone()))
    }

    /// What `process` makes of each game, newest first. It runs on every core, and only what it
    /// returns is held.
    pub fn scan<T: Send>(
        &self,
        process: impl Fn(&LibraryGame, &GameText) -> Option<T> + Sync,
    ) -> Found<Vec<T>> {
        self.scan_files(&self.files(), &process)
    }

    /// What `process` makes of the saved games, and of the imported ones as many months back as it
    /// takes to give `enough`. So its time does not grow with the years.
    pub(crate) fn scan_latest<T: Send>(
        &self,
        enough: usize,
        process: impl Fn(&LibraryGame, &GameText) -> Option<T> + Sync,
    ) -> Vec<T> {
        let (mut imported, saved): (Vec<_>, Vec<_>) =
            self.files().into_iter().partition(|path| self.is_imported(path));
        imported.sort_by_key(|path| !is_undated(path));
        let mut found = Vec::new();
        for files in imported.rchunks(FILES_AT_ONCE) {
            found.extend(self.scan_files(files, &process).value);
            if found.len() >= enough {
                break;
            }
        }
        found.extend(self.scan_files(&saved, &process).value);
        found
    }

    fn scan_files<T: Send>(
        &self,
        paths: &[PathBuf],
        process: &(dyn Fn(&LibraryGame, &GameText) -> Option<T> + Sync),
    ) -> Found<Vec<T>> {
        let identity = self.identity();
        let files = self.read_files(paths, &|text, handle| {
            let game = LibraryGame::new(text, handle, &identity);
            let time = start_time(text, game.handle.path());
            Some(((game.date, time), process(&game, text)?))
        });
        let mut games = Vec::new();
        let mut damage = Vec::new();
        for file in files {
            games.extend(file.games);
            damage.extend(file.damage);
        }
        // Of games with one date and time, the last to be added comes first.
        games.reverse();
        games.sort_by_key(|&(when, _)| Reverse(when));
        Found { value: games.into_iter().map(|(_, value)| value).collect(), damage }
    }

    /// What `process` makes of the games of each of `paths`, in their order.
    pub(super) fn read_files<T: Send>(
        &self,
        paths: &[PathBuf],
        process: &(dyn Fn(&GameText, Handle) -> Option<T> + Sync),
    ) -> Vec<FileContents<T>> {
        let mut unread = paths.iter();
        let mut files = Vec::new();
        let outcome = pipeline::run(
            Threads::default().at_most(paths.len()),
            |(path, _): &mut (Option<&PathBuf>, Option<FileContents<T>>)| {
                *path = unread.next();
                Ok(path.is_some())
            },
            |(path, contents)| *contents = path.map(|path| self.read_file(path, process)),
            |(_, contents)| {
                files.extend(contents.take());
                Ok(())
            },
        );
        outcome.expect("a thread can be started");
        files
    }

    fn read_file<T>(
        &self,
        path: &Path,
        process: &dyn Fn(&GameText, Handle) -> Option<T>,
    ) -> FileContents<T> {
        let mut games = Vec::new();
        let is_imported = self.is_imported(path);
        let path: Arc<Path> = path.into();
        let mut read = || {
            let mut texts = Games::open_quietly(&path, EncodingOption::default())?;
            let name = texts.name.clone();
            let mut damage = None;
            let mut last = None;
            for text in &mut texts {
                let text = text?;
                games.extend(process(&text, Handle::new(Arc::clone(&path), &text, is_imported)));
                if looks_damaged(&text) {
                    damage = damage.or_else(|| damage_in(&text, &name));
                }
                last = Some(text);
            }
            // A cut, or a comment that is never closed, shows in the last game.
            anyhow::Ok(damage.or_else(|| damage_in(&last?, &name)))
        };
        let damage = read().unwrap_or_else(|error| Some(format!("{error:#}")));
        FileContents { games, damage: damage.map(|damage| printable(&damage).into_owned()) }
    }
}

fn is_undated(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(UNDATED))
}

/// Whether `game` has a sign of damage that shows without reading its moves.
fn looks_damaged(game: &GameText) -> bool {
    let may_hold_another = memchr::memmem::find(game.bytes(), b"\n[Event ").is_some();
    may_hold_another || game.stray_text().is_some() || game.is_too_long()
}

/// What is wrong with `game`, of the file `name`.
fn damage_in(game: &GameText, name: &str) -> Option<String> {
    let report = game.check();
    if let Some(fault) = report.faults().next() {
        return Some(describe(name, game, fault, ""));
    }
    let loss = report.warnings.iter().find(|warning| means_lost_moves(&warning.cause))?;
    Some(describe(name, game, loss, ""))
}
