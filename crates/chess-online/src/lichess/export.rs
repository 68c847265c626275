//! `/api/games/user/NAME`, which streams games by when they began, newest first.

use std::fmt::Write;
use std::ops::Range;

use super::game::Game;
use crate::error::Error;
use crate::http::{Client, JsonLines};
use crate::site::{UnixMillis, UserName};

/// lichess refuses an earlier `since` or `until`.
const EARLIEST: UnixMillis = 1_356_998_400_070;

/// The finished games that began within `span`, or the newest `max` of them, with their clocks and
/// analysis. An end of [`UnixMillis::MAX`] is no limit.
///
/// The specification does not say whether its limits are inclusive, so a little more is asked for.
/// The stream may therefore hold a game just outside `span`.
pub(crate) fn export_finished(
    client: &Client,
    user: &UserName,
    span: &Range<UnixMillis>,
    max: Option<u32>,
) -> Result<JsonLines<Game>, Error> {
    let mut query = "clocks=true&evals=true&opening=true".to_owned();
    let since = span.start.saturating_sub(2);
    if since >= EARLIEST {
        write!(query, "&since={since}").ok();
    }
    if span.end != UnixMillis::MAX {
        write!(query, "&until={}", span.end.max(EARLIEST)).ok();
    }
    if let Some(max) = max {
        write!(query, "&max={max}").ok();
    }
    export(client, user, &query)
}

/// The games that are still being played, without their moves.
pub(crate) fn export_ongoing(client: &Client, user: &UserName) -> Result<JsonLines<Game>, Error> {
    export(client, user, "ongoing=true&finished=false&moves=false")
}

fn export(client: &Client, user: &UserName, query: &str) -> Result<JsonLines<Game>, Error> {
    let path = format!("/api/games/user/{}?{query}", user.id());
    let response = client.get(&path, &[("Accept", "application/x-ndjson")]);
    Ok(response.map_err(|error| error.about_user(user))?.json_lines())
}
