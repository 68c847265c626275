//! Storing games in batches, each before the steps that say so.

use std::mem;
use std::time::{Duration, Instant};

use cli_support::Store;

use super::report::{ImportError, Receiver, Status};
use crate::accounts::{Accounts, Change, History, Step};
use crate::fetched::{OwnGame, Skip};
use crate::site::{Account, UnixMillis};

/// How often a wait shows its status, and checks whether it has been stopped.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(100);
const BATCH_GAMES: usize = 200;
/// A batch of very long games ends sooner, so that its trees take little memory.
const BATCH_MOVES: usize = 200_000;
/// The longest that a game waits to be stored.
const BATCH_TIME: Duration = Duration::from_secs(1);

/// One account's import: the games that wait to be stored, and the steps that will record them.
pub(super) struct Ledger<'a> {
    pub(super) account: &'a Account,
    pub(super) accounts: &'a mut Store<Accounts>,
    pub(super) status: Status,
    receiver: &'a mut dyn Receiver,
    games: Vec<OwnGame>,
    /// How many moves `games` have.
    moves: usize,
    /// What will be true once `games` are stored.
    steps: Vec<Step>,
    last_commit: Instant,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(
        account: &'a Account,
        accounts: &'a mut Store<Accounts>,
        receiver: &'a mut dyn Receiver,
    ) -> Self {
        Self {
            account,
            accounts,
            status: Status::default(),
            receiver,
            games: Vec::new(),
            moves: 0,
            steps: Vec::new(),
            last_commit: Instant::now(),
        }
    }

    /// The account's history as it will be after the next commit.
    pub(super) fn history(&self) -> History {
        let mut history = self.accounts.get().history(self.account).cloned().unwrap_or_default();
        for step in &self.steps {
            history.advance(step);
        }
        history
    }

    /// Remembers the account and what is `wanted` of it, now that the site has shown that it exists.
    pub(super) fn remember(&mut self, wanted: Option<Step>) -> Result<(), ImportError> {
        let remember = Change::Remember(self.account.clone());
        let want = wanted.map(|step| Change::Advance(self.account.clone(), step));
        self.accounts.change([remember].into_iter().chain(want)).map_err(ImportError::Storage)
    }

    /// Takes the game of this `time`, or counts why it is left out.
    pub(super) fn add(&mut self, game: Result<OwnGame, Skip>, time: UnixMillis) {
        self.status.received += 1;
        self.status.reached = Some(time);
        match game {
            Ok(game) => {
                self.moves += game.tree.nodes().count();
                self.games.push(game);
            }
            Err(reason) => *self.status.skipped.entry(reason).or_default() += 1,
        }
    }

    /// Takes a `step` that is true once the games so far are stored.
    pub(super) fn advance(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// Commits if a batch is due, shows the status, and fails if the user has asked to stop.
    pub(super) fn poll(&mut self) -> Result<(), ImportError> {
        let is_full = self.games.len() >= BATCH_GAMES || self.moves >= BATCH_MOVES;
        if is_full || self.last_commit.elapsed() >= BATCH_TIME {
            self.commit()?;
        }
        self.receiver.show(&self.status);
        if self.receiver.is_stopped() { Err(ImportError::Stopped) } else { Ok(()) }
    }

    /// Stores the games, and then the steps. If the games cannot be stored, the steps are dropped.
    pub(super) fn commit(&mut self) -> Result<(), ImportError> {
        let games = mem::take(&mut self.games);
        self.moves = 0;
        let steps = mem::take(&mut self.steps);
        if !games.is_empty() {
            self.status.new += self.receiver.store(games).map_err(ImportError::Storage)?;
        }
        self.receiver.show(&self.status);
        let changes = steps.into_iter().map(|step| Change::Advance(self.account.clone(), step));
        self.accounts.change(changes).map_err(ImportError::Storage)?;
        self.last_commit = Instant::now();
        Ok(())
    }
}
