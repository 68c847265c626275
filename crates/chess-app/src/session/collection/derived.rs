//! What takes a pass over the moves of a whole file. It is worked out once, in the background.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use chess_core::pgn::GameText;
use chess_study::explorer::Index;
use chess_study::openings::{self, Namer, Opening};

use super::Files;
use super::file::ListedFile;
use crate::engine::Waker;
use chess_files::input::pipeline::{self, Threads};

/// The games of a file are dealt out to threads in parts of this many.
const GAMES_A_PART: usize = 4096;

/// Something that is made of a run of games.
pub(super) trait Part: Default + Send + Sync + 'static {
    fn add(&mut self, game: &GameText);

    /// Where a file keeps it.
    fn of(file: &ListedFile) -> &Derived<Self>;
}

/// A `T` for each part of a file.
#[derive(Default)]
pub(super) struct Derived<T> {
    parts: OnceLock<Vec<T>>,
    games_done: AtomicUsize,
}

impl<T: Part> Derived<T> {
    /// Each part with the index of its first game; none until all are made.
    pub(super) fn parts(&self) -> impl Iterator<Item = (usize, &T)> {
        (0..).step_by(GAMES_A_PART).zip(self.parts.get().into_iter().flatten())
    }

    /// The part with the game at `index`, and the game's index in it.
    fn part_with(&self, index: usize) -> Option<(&T, usize)> {
        Some((self.parts.get()?.get(index / GAMES_A_PART)?, index % GAMES_A_PART))
    }

    /// Makes the parts of `file` on every core, or waits for whoever is making them.
    fn make(&self, file: &ListedFile, waker: &Waker) {
        self.parts.get_or_init(|| {
            let (mut next, mut parts) = (0, Vec::new());
            let outcome = pipeline::run(
                Threads::default(),
                |(games, _): &mut (Range<usize>, T)| {
                    *games = next..file.rows.len().min(next + GAMES_A_PART);
                    next = games.end;
                    Ok(games.start < games.end)
                },
                // If the file has changed under us, it will be listed anew.
                |(games, part)| {
                    games.clone().map_while(|it| file.text(it).ok()).for_each(|it| part.add(&it));
                },
                |(games, part)| {
                    parts.push(std::mem::take(part));
                    self.games_done.store(games.end, Ordering::Relaxed);
                    waker();
                    Ok(())
                },
            );
            outcome.expect("a thread can be started, as this one was");
            parts
        });
    }
}

/// Makes `T` for every file, and returns when it is there.
pub(super) fn finish<T: Part>(files: &Files, waker: &Waker) {
    // Both the list and the explorer show names.
    openings::load();
    for file in files {
        T::of(file).make(file, waker);
    }
}

/// Sets about making `T` for every file. `waker` is called as that goes on, and when it is done.
pub(super) fn start<T: Part>(files: &Files, waker: &Waker) {
    if percent_done::<T>(files).is_some() {
        let (files, waker) = (files.clone(), Arc::clone(waker));
        thread::spawn(move || {
            finish::<T>(&files, &waker);
            waker();
        });
    }
}

/// How far the making of `T` has come; `None` once it is done.
pub(super) fn percent_done<T: Part>(files: &Files) -> Option<usize> {
    let done: usize = files.iter().map(|file| T::of(file).games_done.load(Ordering::Relaxed)).sum();
    let all: usize = files.iter().map(|file| file.rows.len()).sum();
    files.iter().any(|file| T::of(file).parts.get().is_none()).then(|| 100 * done / all.max(1))
}

/// What the moves of a game add to its row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outline {
    pub opening: Option<Opening>,
    pub plies: u32,
}

impl Outline {
    /// That of the game at `index`, if it is made yet.
    pub(super) fn of(file: &ListedFile, index: usize) -> Option<&Self> {
        file.outlines.part_with(index).and_then(|(part, index)| part.get(index))
    }
}

impl Part for Vec<Outline> {
    fn add(&mut self, game: &GameText) {
        self.push(game.main_line().map_or_else(
            |_| Outline::default(),
            |mut line| {
                let mut namer = Namer::default();
                namer.visit(line.position());
                while let Ok(Some(_)) = line.next_move() {
                    namer.visit(line.position());
                }
                Outline { opening: namer.opening(), plies: line.plies() as u32 }
            },
        ));
    }

    fn of(file: &ListedFile) -> &Derived<Self> {
        &file.outlines
    }
}

impl Part for Index {
    fn add(&mut self, game: &GameText) {
        self.push(game);
    }

    fn of(file: &ListedFile) -> &Derived<Self> {
        &file.index
    }
}
