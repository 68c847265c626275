//! What to ask chess.com for.
//!
//! A game goes into the archive of the month in which it ends, so a daily game is never behind what
//! has been read. An archive is asked for until it has been read after its month was over.

use std::ops::Range;

use jiff::Timestamp;

use super::ledger::Ledger;
use super::report::ImportError;
use crate::accounts::{Latest, MonthRead, Step};
use crate::chesscom::{self, Game, Month};
use crate::http::Client;
use crate::site::UnixMillis;

pub(super) fn fetch(
    client: &Client,
    wanted: Option<Step>,
    ledger: &mut Ledger,
) -> Result<(), ImportError> {
    let months = chesscom::months(client, &ledger.account.user)?;
    ledger.remember(wanted)?;
    let now = Timestamp::now().as_millisecond();
    for (index, &month) in months.iter().enumerate() {
        ledger.poll()?;
        // Only a later archive proves that the clock is not ahead.
        let is_closed = index > 0 && month.widest_span().end < now;
        fetch_month(client, month, is_closed, ledger)?;
    }
    if ledger.history().latest.is_some_and(|latest| latest.games > 0) {
        ledger.advance(Step::Since(0));
        ledger.advance(Step::Latest(Latest::DONE));
    }
    Ok(())
}

/// Fetches what is owed of `month`, if anything may be.
fn fetch_month(
    client: &Client,
    month: Month,
    is_closed: bool,
    ledger: &mut Ledger,
) -> Result<(), ImportError> {
    let history = ledger.history();
    let span = month.widest_span();
    let mut since = history.since.unwrap_or(UnixMillis::MAX);
    let latest = history.latest.filter(|latest| {
        latest.games > 0 && latest.before.is_none_or(|before| span.start < before)
    });
    let earlier = history.months.get(&month.to_string());
    // An earlier reading that left out nothing that is wanted now.
    let enough = earlier.filter(|read| latest.is_none() && read.stored.start <= since);
    let is_wanted = latest.is_some() || since < span.end;
    if !is_wanted || enough.is_some_and(|read| read.is_closed) {
        return Ok(());
    }

    let user = &ledger.account.user;
    let known_etag = enough.and_then(|read| read.etag.as_deref());
    let Some(archive) = chesscom::archive(client, user, month, known_etag)? else {
        if let Some(read) = enough.filter(|_| is_closed) {
            ledger.advance(Step::Month(month.to_string(), MonthRead { is_closed, ..read.clone() }));
        }
        return Ok(());
    };
    let left = latest.map(|latest| count_off(latest, &archive.games));
    if let Some(oldest) = left.and_then(|left| left.before) {
        since = since.min(oldest);
    }
    let has_late_game =
        earlier.is_some_and(|read| count_within(&read.stored, &archive.games) != read.games);
    for game in archive.games.iter().take_while(|game| game.ended_at() >= since) {
        let was_read = earlier.is_some_and(|read| read.stored.contains(&game.ended_at()));
        // To offer a game again would bring it back if the user has removed it.
        if was_read && !has_late_game {
            continue;
        }
        let own_game = game.to_own_game(user);
        // A game is counted as skipped only once.
        if own_game.is_ok() || !was_read {
            ledger.add(own_game, game.ended_at());
        }
        ledger.poll()?;
    }

    if let Some(left) = left.filter(|left| left.before.is_some()) {
        ledger.advance(Step::Since(since));
        ledger.advance(Step::Latest(if left.games == 0 { Latest::DONE } else { left }));
    }
    let is_whole = archive.games.last().is_none_or(|oldest| oldest.ended_at() >= since);
    let start = if is_whole { 0 } else { since };
    let end = archive.games.first().map_or(0, |newest| newest.ended_at().saturating_add(1));
    let stored = start..end;
    let games = count_within(&stored, &archive.games);
    let read = MonthRead { stored, games, is_closed, etag: archive.etag };
    ledger.advance(Step::Month(month.to_string(), read));
    ledger.commit()
}

fn count_within(span: &Range<UnixMillis>, games: &[Game]) -> usize {
    games.iter().filter(|game| span.contains(&game.ended_at())).count()
}

/// What is left of `latest` after `games`, which are newest first.
fn count_off(latest: Latest, games: &[Game]) -> Latest {
    let times = games.iter().map(Game::ended_at);
    let owed = times.filter(|&time| latest.before.is_none_or(|before| time < before));
    owed.take(latest.games as usize)
        .fold(latest, |left, time| Latest { games: left.games - 1, before: Some(time) })
}
