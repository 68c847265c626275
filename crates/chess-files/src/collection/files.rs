//! Some PGN files, and some of their games.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use anyhow::{Result, bail};
use chess_core::Position;

use super::derived::Waker;
use super::listed_file::{FileReader, Files, count_games};
use super::lister::Lister;
use super::usage::Usage;
use crate::input::Showing;
use crate::input::encoding::EncodingOption;
use crate::library::Library;

/// How many games are listed between two reports of progress.
const GAMES_PER_REPORT: usize = 20_000;

/// Some PGN files, in order. Clones share them.
#[derive(Clone, Debug)]
pub struct Collection(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    files: Mutex<Files>,
    /// Also those that are not listed yet.
    file_count: usize,
    /// What is left to list after the head. The thread that lists it holds the lock.
    rest: Mutex<Option<Lister>>,
    /// How far that has come.
    games_listed: AtomicUsize,
    /// Why some of it could not be listed.
    failure: OnceLock<String>,
}

/// Which file of a collection, and which game of that file; both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId {
    pub(super) file: u32,
    pub(super) index: u32,
}

/// Some games of a collection, to list.
#[derive(Debug)]
pub struct Selection {
    pub(super) collection: Collection,
    /// `None` for all.
    pub(super) games: Option<Vec<GameId>>,
    /// A position that they all reach, and so are opened at.
    pub(super) position: Option<Arc<Position>>,
}

impl Collection {
    /// Lists the games of `library` that can be read, with the user's side, and prints nothing. A
    /// file that is as it was in an `earlier` list is not read again.
    pub fn of_library(library: &Library, earlier: Option<&Self>) -> Self {
        let identity = Arc::new(library.identity());
        let earlier = earlier.map(Self::files).unwrap_or_default();
        let reusable = earlier.iter().filter(|file| file.is_listed_for(&identity));
        let reusable: HashMap<_, _> = reusable.map(|file| (&file.path, file)).collect();
        let mut usage = Usage::default();
        let list = |path: PathBuf| {
            if let Some(&file) = reusable.get(&path) {
                return Some(Arc::clone(file));
            }
            let identity = Some(Arc::clone(&identity));
            let encoding = EncodingOption::default();
            let reader = FileReader::open(&path, encoding, identity, Showing::Nothing).ok()?;
            reader.read_all(&mut usage).ok().map(Arc::new)
        };
        Self::of(library.files().into_iter().filter_map(list).collect())
    }

    /// `games.pgn`, or `games.pgn and 2 more`; safe to print.
    pub fn name(&self) -> String {
        let first = self.files().first().map(|file| file.name.clone()).unwrap_or_default();
        match self.0.file_count {
            0 | 1 => first,
            count => format!("{first} and {} more", count - 1),
        }
    }

    /// How many games there are; while the rest is being listed, how many the head has.
    pub fn len(&self) -> usize {
        count_games(&self.files())
    }

    /// Whether there is no game.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Checks that every file was read to its end.
    ///
    /// # Errors
    ///
    /// Why the first that breaks off does.
    pub fn ensure_whole(&self) -> Result<()> {
        let broken_off = self.files().iter().find_map(|file| file.error.clone());
        match broken_off.as_ref().or(self.0.failure.get()) {
            Some(error) => bail!("{error}"),
            None => Ok(()),
        }
    }

    pub(super) fn of(files: Files) -> Self {
        let file_count = files.len();
        Self(Arc::new(Shared { files: Mutex::new(files), file_count, ..Shared::default() }))
    }

    /// What `lister` has listed of `file_count` files. It is kept for the rest.
    pub(super) fn of_lister(lister: Lister, file_count: usize) -> Self {
        Self(Arc::new(Shared {
            files: Mutex::new(lister.files()),
            file_count,
            games_listed: lister.games().into(),
            rest: Mutex::new(if lister.is_done() { None } else { Some(lister) }),
            failure: OnceLock::new(),
        }))
    }

    /// The files as they are now. One that can no longer be read stays as it was.
    pub(super) fn files(&self) -> Files {
        let mut files = lock(&self.0.files);
        for file in files.iter_mut().filter(|file| !file.is_head && file.has_changed()) {
            if let Ok(new) = file.read_again() {
                *file = Arc::new(new);
            }
        }
        files.clone()
    }

    /// Has another thread [list the rest](Self::list_the_rest), unless one is doing so.
    pub(super) fn start_listing_the_rest(&self, waker: &Waker) {
        if self.0.rest.try_lock().is_ok_and(|rest| rest.is_some()) {
            let collection = self.clone();
            let waker = Arc::clone(waker);
            thread::spawn(move || collection.list_the_rest(&waker));
        }
    }

    /// Lists what follows the head, or waits for the thread that is doing so. `waker` is called as
    /// that goes on, and when it is done.
    fn list_the_rest(&self, waker: &Waker) {
        let mut rest = lock(&self.0.rest);
        let Some(mut lister) = rest.take() else { return };
        while !lister.is_done() {
            if let Err(error) = lister.advance(GAMES_PER_REPORT) {
                self.0.failure.get_or_init(|| format!("{error:#}"));
            }
            self.0.games_listed.store(lister.games(), Ordering::Relaxed);
            waker();
        }
        *lock(&self.0.files) = lister.files();
        waker();
    }

    /// How many games have been listed, with those after the head that are not on show yet.
    pub(super) fn games_listed(&self) -> usize {
        self.0.games_listed.load(Ordering::Relaxed)
    }
}

impl From<Collection> for Selection {
    fn from(collection: Collection) -> Self {
        Self { collection, games: None, position: None }
    }
}

pub(super) fn all_games(files: &Files) -> impl Iterator<Item = GameId> {
    (0..).zip(files).flat_map(|(file, listed)| {
        (0..listed.rows.len() as u32).map(move |index| GameId { file, index })
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
