//! chess.com: a player's archives, which hold the games that ended in each month.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use chess_core::Color;
use chess_core::pgn::Reader;
use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Deserialize;

use crate::error::{Cause, Error};
use crate::fetched::{OwnGame, Skip};
use crate::http::Client;
use crate::site::{Site, UnixMillis, UserName};

/// A month that has an archive. It prints as the end of its address: `2026/05`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month {
    first_day: Date,
}

impl Month {
    /// When its games can have ended, in whatever time zone chess.com counts its months.
    pub fn widest_span(self) -> Range<UnixMillis> {
        let millis = |day: Date| {
            let midnight = day.to_zoned_datetime(TimeZone::UTC);
            midnight.map_or(UnixMillis::MAX, |midnight| midnight.timestamp().as_millisecond())
        };
        let start = self.first_day.saturating_sub(1.day());
        let end = self.first_day.saturating_add(1.month().days(1));
        millis(start)..millis(end)
    }
}

impl FromStr for Month {
    type Err = Error;

    /// Reads the end of an archive's address. The rest is not used, so that no answer can send a
    /// request to another host.
    fn from_str(address: &str) -> Result<Self, Error> {
        let read = || {
            let mut parts = address.trim_end_matches('/').rsplit('/');
            let month = parts.next()?.parse().ok()?;
            let year = parts.next()?.parse().ok()?;
            Date::new(year, month, 1).ok()
        };
        let first_day = read().ok_or_else(|| Error {
            site: Site::ChessCom,
            cause: Cause::Malformed("an archive's address names no month".to_owned()),
        })?;
        Ok(Self { first_day })
    }
}

impl fmt::Display for Month {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.first_day.strftime("%Y/%m"))
    }
}

/// A player's list of archives, as the site sends it. It is public for the fuzzer.
#[derive(Debug, Deserialize)]
pub struct MonthList {
    archives: Vec<String>,
}

impl MonthList {
    /// Its months.
    ///
    /// # Errors
    ///
    /// If one of its addresses names no month.
    pub fn newest_first(self) -> Result<Vec<Month>, Error> {
        let mut months: Vec<Month> =
            self.archives.iter().map(|address| address.parse()).collect::<Result<_, _>>()?;
        months.sort_by(|one, other| other.cmp(one));
        Ok(months)
    }
}

/// The months in which `user` has finished a game, newest first.
pub(crate) fn months(client: &Client, user: &UserName) -> Result<Vec<Month>, Error> {
    let response = client.get(&format!("/pub/player/{}/games/archives", user.id()), &[]);
    response.map_err(|error| error.about_user(user))?.json::<MonthList>()?.newest_first()
}

/// A month's games, as the site sends them. It is public for the fuzzer.
#[derive(Debug, Deserialize)]
pub struct GameList {
    games: Vec<Game>,
}

impl GameList {
    /// Its games, by when they ended.
    pub fn newest_first(mut self) -> Vec<Game> {
        self.games.sort_by_key(Game::ended_at);
        self.games.reverse();
        self.games
    }
}

/// The games of one month.
#[derive(Clone, Debug)]
pub(crate) struct Archive {
    /// By when they ended, newest first.
    pub(crate) games: Vec<Game>,
    /// The site's name for this state of the archive.
    pub(crate) etag: Option<String>,
}

/// The archive of `month`, or `None` if it is still as it was when it had `known_etag`.
pub(crate) fn archive(
    client: &Client,
    user: &UserName,
    month: Month,
    known_etag: Option<&str>,
) -> Result<Option<Archive>, Error> {
    let condition = known_etag.map(|etag| ("If-None-Match", etag));
    let path = format!("/pub/player/{}/games/{month}", user.id());
    let response = client.get(&path, condition.as_slice())?;
    if response.is_not_modified() {
        return Ok(None);
    }
    let etag = response.header("ETag").map(str::to_owned);
    let games = response.large_json::<GameList>()?.newest_first();
    Ok(Some(Archive { games, etag }))
}

/// The fields that we use of a game in an archive.
#[derive(Clone, Debug, Deserialize)]
pub struct Game {
    url: Option<String>,
    pgn: Option<String>,
    /// In seconds.
    end_time: i64,
    rules: String,
    white: Player,
    black: Player,
}

#[derive(Clone, Debug, Deserialize)]
struct Player {
    username: String,
}

impl Game {
    /// When it ended.
    pub(crate) fn ended_at(&self) -> UnixMillis {
        self.end_time.saturating_mul(1000)
    }

    /// The game as one of `user`'s, with the tags that chess.com gives it.
    ///
    /// # Errors
    ///
    /// If it is not a game of chess that can be kept.
    pub fn to_own_game(&self, user: &UserName) -> Result<OwnGame, Skip> {
        // A game at odds is chess from another position.
        if !matches!(self.rules.as_str(), "chess" | "chess960" | "oddschess") {
            return Err(Skip::Variant);
        }
        let pgn = self.pgn.as_deref().unwrap_or_default();
        let text = Reader::new(pgn.as_bytes()).next().ok_or(Skip::NoMoves)?;
        let (mut tree, report) = text.map_err(|_| Skip::Unreadable)?.parse();
        if report.skipped_variant.is_some() {
            return Err(Skip::Variant);
        }
        if report.fault.is_some() {
            return Err(Skip::Unreadable);
        }
        if report.plies == 0 {
            return Err(Skip::Aborted);
        }
        let plays = |side: &Color| user.is(&side.pick(&self.white, &self.black).username);
        let side = Color::ALL.into_iter().find(plays).ok_or(Skip::Unreadable)?;
        if let Some(url) = &self.url {
            tree.tags.set("Link", url);
        }
        Ok(OwnGame { tree, side })
    }
}
