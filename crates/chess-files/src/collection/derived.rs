//! What takes a pass over the moves of a whole file. It is worked out once, on every core.

use std::mem;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use chess_core::pgn::GameText;
use chess_study::explorer::Index;
use chess_study::openings::{Namer, Opening};

use crate::input::pipeline::{self, Threads};

/// The games of a file are dealt out to threads in parts of this many.
const GAMES_PER_PART: usize = 4096;

/// Called from another thread when there is something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What the moves of a game add to its row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outline {
    /// The opening of its main line.
    pub opening: Option<Opening>,
    /// The length of its main line.
    pub plies: u32,
}

/// Something that is made of a run of games.
pub(super) trait Part: Default + Send + Sync + 'static {
    fn add(&mut self, game: &GameText);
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
        (0..).step_by(GAMES_PER_PART).zip(self.parts.get().into_iter().flatten())
    }

    pub(super) fn is_made(&self) -> bool {
        self.parts.get().is_some()
    }

    pub(super) fn games_done(&self) -> usize {
        self.games_done.load(Ordering::Relaxed)
    }

    /// Makes the parts of `count` games, or waits for whoever is making them. `fill` adds the
    /// games at some indices to a part.
    pub(super) fn make(
        &self,
        count: usize,
        fill: impl Fn(Range<usize>, &mut T) + Sync,
        waker: &Waker,
    ) {
        self.parts.get_or_init(|| {
            let mut next = 0;
            let mut parts = Vec::new();
            let outcome = pipeline::run(
                Threads::default().at_most(count.div_ceil(GAMES_PER_PART)),
                |(games, _): &mut (Range<usize>, T)| {
                    *games = next..count.min(next + GAMES_PER_PART);
                    next = games.end;
                    Ok(games.start < games.end)
                },
                |(games, part)| fill(games.clone(), part),
                |(games, part)| {
                    parts.push(mem::take(part));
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

impl Derived<Vec<Outline>> {
    /// The outline of the game at `index`, once all are made.
    pub(super) fn get(&self, index: usize) -> Option<&Outline> {
        let part = self.parts.get()?.get(index / GAMES_PER_PART)?;
        part.get(index % GAMES_PER_PART)
    }
}

impl Outline {
    fn of(game: &GameText) -> Self {
        let Ok(mut line) = game.main_line() else { return Self::default() };
        let mut namer = Namer::default();
        namer.visit(line.position());
        while let Ok(Some(_)) = line.next_move() {
            namer.visit(line.position());
        }
        Self { opening: namer.opening(), plies: line.plies() as u32 }
    }
}

impl Part for Vec<Outline> {
    fn add(&mut self, game: &GameText) {
        self.push(Outline::of(game));
    }
}

impl Part for Index {
    fn add(&mut self, game: &GameText) {
        self.push(game);
    }
}
