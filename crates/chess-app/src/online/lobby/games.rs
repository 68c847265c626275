//! The user's games in progress, as far as they are known.
//!
//! The event stream tells of a game's start and end, but not of a change of turn, nor of an end
//! while it was down. So the games are also listed, by a request that may cross the stream's news.

use std::time::{Duration, Instant};

use chess_online::Error;
use chess_online::board::{BoardClient, GameId, GameSummary};
use tui_kit::Waker;

use crate::background::Background;

/// How often the games are listed again, if there are any.
const LISTING_INTERVAL: Duration = Duration::from_secs(30);
/// The wait after a listing that failed.
const LISTING_RETRY: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(super) struct Games {
    in_progress: Vec<GameSummary>,
    is_listed: bool,
    listing: Option<Background<Result<Vec<GameSummary>, Error>>>,
    next_listing: Option<Instant>,
    /// The games that have started since the last listing was asked for, which it may lack.
    started: Vec<GameSummary>,
    /// The games that have ended, which a listing may still have.
    finished: Vec<GameId>,
    /// The game that is open above the lobby.
    open: Option<GameId>,
    /// A game that was left before lichess had told of it. It counts as running until the next listing.
    unlisted: Option<GameId>,
}

impl Games {
    pub(super) fn all(&self) -> &[GameSummary] {
        &self.in_progress
    }

    /// Whether they have all been listed at least once.
    pub(super) fn is_listed(&self) -> bool {
        self.is_listed
    }

    pub(super) fn is_being_listed(&self) -> bool {
        self.listing.is_some()
    }

    /// Whether game `id` is known to have started.
    pub(super) fn knows(&self, id: &GameId) -> bool {
        self.finished.contains(id) || self.in_progress.iter().any(|game| game.id == *id)
    }

    /// Whether a game is open above the lobby.
    pub(super) fn has_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn is_open(&self, id: &GameId) -> bool {
        self.open.as_ref() == Some(id)
    }

    /// Those whose clocks run, apart from one that is open.
    pub(super) fn running(&self) -> impl Iterator<Item = &GameSummary> {
        self.in_progress.iter().filter(|game| !game.is_correspondence() && !self.is_open(&game.id))
    }

    /// Whether one is [`running`](Self::running), or may well be.
    pub(super) fn is_clock_running(&self) -> bool {
        self.running().next().is_some() || self.unlisted.iter().any(|id| !self.is_open(id))
    }

    pub(super) fn start(&mut self, game: GameSummary) {
        self.unlisted.take_if(|id| *id == game.id);
        self.started.push(game.clone());
        self.add(game);
    }

    pub(super) fn finish(&mut self, id: GameId) {
        self.unlisted.take_if(|unlisted| *unlisted == id);
        self.in_progress.retain(|game| game.id != id);
        self.finished.push(id);
    }

    pub(super) fn open(&mut self, id: GameId) {
        self.open = Some(id);
    }

    /// The user has left the open game.
    pub(super) fn close(&mut self) {
        if let Some(id) = self.open.take()
            && !self.knows(&id)
        {
            self.unlisted = Some(id);
        }
    }

    /// Asks for a listing. The answer to any earlier request is dropped.
    pub(super) fn list(&mut self, client: &BoardClient, waker: &Waker) {
        let client = client.clone();
        self.listing = Some(Background::start(waker, move || client.games_in_progress()));
        self.next_listing = None;
        self.started.clear();
    }

    /// When to [`list`](Self::list) them again. During a game, requests are left to the game.
    pub(super) fn next_listing(&self) -> Option<Instant> {
        self.next_listing.filter(|_| self.open.is_none())
    }

    /// Takes in a listing that has come, and says how it went.
    pub(super) fn take_listing(&mut self, now: Instant) -> Option<Result<(), Error>> {
        let outcome = self.listing.as_ref()?.take()?;
        self.listing = None;
        match outcome {
            Ok(listed) => {
                self.replace(listed);
                self.next_listing = (!self.in_progress.is_empty()).then(|| now + LISTING_INTERVAL);
                Some(Ok(()))
            }
            Err(error) => {
                self.next_listing = Some(now + LISTING_RETRY);
                Some(Err(error))
            }
        }
    }

    fn replace(&mut self, listed: Vec<GameSummary>) {
        self.in_progress.clear();
        for game in listed.into_iter().chain(std::mem::take(&mut self.started)) {
            self.add(game);
        }
        self.is_listed = true;
        self.unlisted = None;
    }

    /// Those with a running clock stay first, and then those in which the user is to move.
    fn add(&mut self, game: GameSummary) {
        if !self.knows(&game.id) {
            self.in_progress.push(game);
            self.in_progress.sort_by_key(|game| (game.is_correspondence(), !game.is_my_turn));
        }
    }
}
