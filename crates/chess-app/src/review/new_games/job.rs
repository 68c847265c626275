//! Finding the games that await a review, and sharing them among the cores.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use chess_core::{Color, GameResult};
use chess_engine::EngineError;
use chess_files::input::pipeline::Threads;
use chess_files::library::{Handle, Library};
use chess_study::review::Review;

use super::saving::{Outcome, Reviewed, Saver};
use super::tally::News;
use crate::engine::EngineChoice;
use crate::review::reviewer::{ENGINES_A_GAME, Reviewer};
use crate::review::words;

/// In the data folder. Whoever holds it is doing this job.
const LOCK_FILE: &str = "chess-review.lock";

/// How often a wait looks up.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The share of a game's work that its review is. The rest goes into its puzzles.
const REVIEW_SHARE: f64 = 0.9;

/// Reviews the user's finished games that have no review, and keeps their mistakes as puzzles.
#[derive(Clone, Debug)]
pub struct Job {
    /// The games.
    pub library: Library,
    /// Where the puzzles are kept.
    pub data_folder: PathBuf,
    /// The engine that reviews.
    pub engine: EngineChoice,
    /// About how long a game takes on two cores.
    pub time: Duration,
    /// How many cores to use.
    pub threads: Threads,
}

type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);
type Listener<'a> = &'a mut dyn FnMut(News<Box<Reviewed>>);

/// The games that await a review, newest first, each with the user's side.
struct Queue {
    games: Vec<(Handle, Color)>,
    next: AtomicUsize,
}

/// What a worker says.
enum Message {
    Advanced(f64),
    /// Of the game with this index in the queue.
    Ended(usize, Outcome),
    Failed(EngineError),
}

impl Job {
    /// Does the job until it is done or it `should_stop`, and tells the `listener` of it on this thread. However
    /// it ends, a later run goes on with what is left.
    ///
    /// # Errors
    ///
    /// If the engine fails, or the puzzles cannot be kept.
    pub fn run(&self, should_stop: ShouldStop, listener: Listener) -> Result<()> {
        let Some(_lock) = self.lock(should_stop, listener)? else { return Ok(()) };
        let queue = &self.list(listener);
        let cores = self.threads.count();
        // Engines that share a game wait for each other, so they do so only if games are scarce.
        let engines = (cores / queue.games.len().max(1)).clamp(1, ENGINES_A_GAME);
        let has_failed = &AtomicBool::new(false);
        let should_end = &|| should_stop() || has_failed.load(Ordering::Relaxed);
        thread::scope(|scope| {
            let (sender, messages) = mpsc::channel();
            for _ in 0..(cores / engines).min(queue.games.len()) {
                let sender = sender.clone();
                scope.spawn(move || {
                    // Ctrl-C reaches another program's engine too, and that is no failure.
                    if let Err(error) = self.work(queue, engines, should_end, &sender)
                        && !should_end()
                    {
                        has_failed.store(true, Ordering::Relaxed);
                        sender.send(Message::Failed(error)).ok();
                    }
                });
            }
            drop(sender);
            let outcome = self.follow(&messages, listener);
            has_failed.store(outcome.is_err(), Ordering::Relaxed);
            outcome
        })
    }

    /// Waits until no other program is at this job. `None` if it `should_stop` first, or if there is
    /// no data folder, and so no game.
    fn lock(&self, should_stop: ShouldStop, listener: Listener) -> Result<Option<File>> {
        if !self.data_folder.exists() {
            listener(News::Listed { games: 0, own: 0, new: 0 });
            return Ok(None);
        }
        let path = self.data_folder.join(LOCK_FILE);
        let failure = || format!("cannot lock {}", path.display());
        let file = File::options().append(true).create(true).open(&path).with_context(failure)?;
        let mut has_told = false;
        while !should_stop() {
            match file.try_lock() {
                // On a file system without locks, two programs only waste each other's work.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Some(file)),
                Err(TryLockError::WouldBlock) if has_told => thread::sleep(POLL_INTERVAL),
                Err(TryLockError::WouldBlock) => {
                    has_told = true;
                    listener(News::Waiting);
                }
            }
        }
        Ok(None)
    }

    fn list(&self, listener: Listener) -> Queue {
        let found = self.library.scan(|game, text| {
            let side = game.side.filter(|_| game.result != GameResult::Unfinished);
            let wanted = side.filter(|_| game.awaits_review(text));
            Some((side.is_some(), wanted.map(|side| (game.handle.clone(), side))))
        });
        let all = found.value.len();
        let own = found.value.iter().filter(|(is_own, _)| *is_own).count();
        let games: Vec<_> = found.value.into_iter().filter_map(|(_, wanted)| wanted).collect();
        listener(News::Listed { games: all, own, new: games.len() });
        for damage in found.damage {
            listener(News::Skipped(damage));
        }
        Queue { games, next: AtomicUsize::new(0) }
    }

    /// Takes one game after another from the `queue`.
    fn work(
        &self,
        queue: &Queue,
        engines: usize,
        should_stop: ShouldStop,
        sender: &Sender<Message>,
    ) -> Result<(), EngineError> {
        let mut reviewer = Reviewer::start(&self.engine, engines, self.time)?;
        while !should_stop() {
            let index = queue.next.fetch_add(1, Ordering::Relaxed);
            let Some((handle, side)) = queue.games.get(index).cloned() else { break };
            let mut share_left = 1.0;
            let outcome = match handle.tree() {
                Err(error) => Err(error),
                Ok(tree) => {
                    let mut review = Review::of(&tree, reviewer.effort);
                    reviewer.analyse(&mut review, should_stop, |findings| {
                        share_left -= findings.share * REVIEW_SHARE;
                        sender.send(Message::Advanced(findings.share * REVIEW_SHARE)).ok();
                    })?;
                    let puzzles = reviewer.puzzles(&review, side, should_stop)?;
                    if should_stop() {
                        break;
                    }
                    let puzzles = words::from_game(puzzles, &tree.tags);
                    Ok(Box::new(Reviewed { handle, tree, side, review, puzzles }))
                }
            };
            sender.send(Message::Advanced(share_left)).ok();
            sender.send(Message::Ended(index, outcome)).ok();
        }
        Ok(())
    }

    /// Saves the games as the workers end them, in the order of the queue.
    fn follow(&self, messages: &Receiver<Message>, listener: Listener) -> Result<()> {
        let mut saver = Saver::new(&self.library, &self.data_folder);
        let mut ended = BTreeMap::new();
        let mut next = 0;
        let mut failure = None;
        loop {
            match messages.recv_timeout(POLL_INTERVAL) {
                Ok(Message::Advanced(share)) => listener(News::Advanced(share)),
                Ok(Message::Ended(index, outcome)) => drop(ended.insert(index, outcome)),
                Ok(Message::Failed(error)) => failure = Some(error),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if ended.contains_key(&next) && saver.is_ready() {
                let outcomes: Vec<_> = (next..).map_while(|index| ended.remove(&index)).collect();
                next += outcomes.len();
                saver.save(outcomes)?.into_iter().for_each(&mut *listener);
            }
        }
        saver.save(ended.into_values().collect())?.into_iter().for_each(listener);
        // Counting now spares the title screen from reading the changed files.
        self.library.summary();
        failure.map_or(Ok(()), |error| Err(error.into()))
    }
}
