//! What to ask lichess for.
//!
//! Its export is ordered by when games began, so each game that comes shows that the span above it
//! is whole, but for the games that are still being played. Those are listed first, and each is
//! asked for by its time once it has left that list.

use std::collections::{BTreeSet, HashSet};
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use super::ledger::{Ledger, POLL_INTERVAL};
use super::report::ImportError;
use crate::accounts::{Latest, Step};
use crate::error::{Cause, Error};
use crate::http::{Client, JsonLines};
use crate::lichess::{self, Game};
use crate::site::{Site, UnixMillis};

/// How many games may be read ahead of those that have been taken.
const READ_AHEAD: usize = 64;

pub(super) fn fetch(
    client: &Client,
    wanted: Option<Step>,
    ledger: &mut Ledger,
) -> Result<(), ImportError> {
    let ongoing = list_ongoing(client, ledger)?;
    ledger.remember(wanted)?;
    ledger.status.ongoing = ongoing.len();
    for &time in &ongoing {
        ledger.advance(Step::Ongoing(time));
    }
    let mut export = Export { client, ongoing, ended: BTreeSet::new() };

    let mut is_up_to_date = false;
    if let Some(Latest { games: games @ 1.., before }) = ledger.history().latest {
        export.fetch(Descent::new(0..before.unwrap_or(UnixMillis::MAX), Some(games)), ledger)?;
        is_up_to_date = before.is_none();
    }
    for gap in ledger.history().gaps().into_iter().skip(usize::from(is_up_to_date)) {
        export.fetch(Descent::new(gap, None), ledger)?;
    }
    for time in &ledger.history().ongoing - &export.ongoing {
        if !export.ended.contains(&time) {
            export.fetch(Descent::new(time..time.saturating_add(1), None), ledger)?;
        }
        if !export.ongoing.contains(&time) {
            ledger.advance(Step::Ended(time));
        }
    }
    Ok(())
}

/// The times of the games that are being played.
fn list_ongoing(client: &Client, ledger: &mut Ledger) -> Result<BTreeSet<UnixMillis>, ImportError> {
    let client = client.clone();
    let user = ledger.account.user.clone();
    let mut times = BTreeSet::new();
    let request = move || lichess::export_ongoing(&client, &user);
    for_each_game(request, ledger, |game, _| {
        if game.is_ongoing() {
            times.insert(game.created_at);
        }
        ControlFlow::Continue(())
    })?;
    Ok(times)
}

/// Makes `request`, and gives its games to `take` until that breaks off. The waiting is done on
/// another thread, so that games are stored and the user is heard while the site is silent.
fn for_each_game(
    request: impl FnOnce() -> Result<JsonLines<Game>, Error> + Send + 'static,
    ledger: &mut Ledger,
    mut take: impl FnMut(Game, &mut Ledger) -> ControlFlow<()>,
) -> Result<(), ImportError> {
    let (sender, games) = mpsc::sync_channel(READ_AHEAD);
    thread::spawn(move || match request() {
        Ok(stream) => {
            let mut items = stream.map(Some).chain([None]);
            items.try_for_each(|item| sender.send(item).ok())
        }
        Err(error) => sender.send(Some(Err(error))).ok(),
    });
    loop {
        match games.recv_timeout(POLL_INTERVAL) {
            Ok(Some(game)) => {
                if take(game?, ledger).is_break() {
                    return Ok(());
                }
            }
            Ok(None) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error { site: Site::Lichess, cause: Cause::Cut }.into());
            }
        }
        ledger.poll()?;
    }
}

/// The export of one account, and what it has shown so far.
struct Export<'a> {
    client: &'a Client,
    /// The times of the games that are being played.
    ongoing: BTreeSet<UnixMillis>,
    /// The times of the finished games that have come.
    ended: BTreeSet<UnixMillis>,
}

impl Export<'_> {
    /// Fetches the games of `descent`. A stream that ends early can look like one that is whole, so
    /// the rest of the span is asked for until nothing more comes.
    fn fetch(&mut self, mut descent: Descent, ledger: &mut Ledger) -> Result<(), ImportError> {
        loop {
            let client = self.client.clone();
            let user = ledger.account.user.clone();
            let rest = descent.rest();
            // Below an end, some games come again, and `max` would count them.
            let max = descent.owed.filter(|_| rest.end == UnixMillis::MAX);
            let request = move || lichess::export_finished(&client, &user, &rest, max);
            let taken_before = descent.taken.len();
            let mut is_at_start = false;
            for_each_game(request, ledger, |game, ledger| {
                is_at_start = game.created_at < descent.span.start;
                if !is_at_start {
                    self.take(&game, &mut descent, ledger);
                }
                if is_at_start || descent.owed == Some(0) {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            })?;
            if descent.owed == Some(0) {
                ledger.advance(Step::Latest(Latest::DONE));
                return Ok(());
            }
            if is_at_start || descent.taken.len() == taken_before {
                descent.finish(ledger);
                return Ok(());
            }
        }
    }

    fn take(&mut self, game: &Game, descent: &mut Descent, ledger: &mut Ledger) {
        let time = game.created_at;
        if game.is_ongoing() {
            self.ongoing.insert(time);
            ledger.advance(Step::Ongoing(time));
        } else if time < descent.span.end && descent.taken.insert(game.id.clone()) {
            self.ended.insert(time);
            ledger.add(game.to_own_game(&ledger.account.user), time);
            descent.pass(time, ledger);
        }
    }
}

/// The way down a span of time, from its newest game to its oldest.
struct Descent {
    span: Range<UnixMillis>,
    /// How many more games are wanted, if this is for the latest games and not for the whole span.
    owed: Option<u32>,
    /// The ids of the games that have come.
    taken: HashSet<String>,
    /// Where the part that is whole ends. A span with no end gets one from its first game.
    top: Option<UnixMillis>,
    /// Where that part starts: just after the last game, since others may have the same time.
    bottom: UnixMillis,
    /// How many games have come of that time, and would come again after a cut.
    at_bottom: u32,
}

impl Descent {
    fn new(span: Range<UnixMillis>, owed: Option<u32>) -> Self {
        let top = (span.end != UnixMillis::MAX).then_some(span.end);
        Self { bottom: span.end, span, owed, taken: HashSet::new(), top, at_bottom: 0 }
    }

    /// The part of the span that is not yet known to be whole.
    fn rest(&self) -> Range<UnixMillis> {
        self.span.start..self.bottom
    }

    /// Notes that a game of this `time` has come.
    fn pass(&mut self, time: UnixMillis, ledger: &mut Ledger) {
        let after = time.saturating_add(1);
        if after < self.bottom {
            self.bottom = after;
            self.at_bottom = 0;
        }
        self.at_bottom += 1;
        let top = *self.top.get_or_insert(after);
        ledger.advance(Step::Fetched(self.bottom..top));
        if let Some(owed) = &mut self.owed {
            *owed -= 1;
            let left = Latest { games: *owed + self.at_bottom, before: Some(self.bottom) };
            ledger.advance(Step::Since(self.bottom));
            ledger.advance(Step::Latest(left));
        }
    }

    /// Notes that the span has no more games.
    fn finish(&self, ledger: &mut Ledger) {
        if let Some(top) = self.top {
            ledger.advance(Step::Fetched(self.span.start..top));
        }
        if self.owed.is_some() {
            ledger.advance(Step::Since(self.span.start));
            ledger.advance(Step::Latest(Latest::DONE));
        }
    }
}
