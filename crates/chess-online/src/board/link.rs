//! Keeping a stream open.

use std::time::{Duration, Instant};

use super::client::BoardClient;
use crate::error::{Cause, Error};
use crate::feed::Source;

/// The wait doubles this many times: from half a second to 16 seconds.
const MOST_DOUBLINGS: u32 = 5;
/// A stream that cannot be read this many times running will not get better.
const MOST_UNREADABLE: u32 = 5;

/// The state of a stream's connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// It is open.
    Connected,
    /// It broke or fell silent, and will be opened again.
    Reconnecting {
        /// What happened.
        error: Error,
        /// The time until the next attempt.
        wait: Duration,
    },
    /// Another attempt would be of no use, as when the token is refused or there is no such game.
    Lost(Error),
}

/// Calls `read` until it succeeds, which says that the stream has no more to give. Each failure
/// becomes an event by `report`.
pub(super) fn keep_open<Event>(
    client: &BoardClient,
    source: &Source<Event>,
    report: fn(Link) -> Event,
    mut read: impl FnMut() -> Result<(), Error>,
) {
    let mut failures = 0;
    let mut unreadable = 0;
    while !source.is_closed() {
        let began = Instant::now();
        let Err(error) = read() else { return };
        if source.take_interruption() {
            continue;
        }
        // Two programs on one token close each other's streams, so opening is no proof of health.
        if began.elapsed() > client.network.silence_timeout {
            failures = 0;
            unreadable = 0;
        }
        let is_unreadable = matches!(error.cause, Cause::Malformed(_) | Cause::TooLarge(_));
        unreadable = if is_unreadable { unreadable + 1 } else { 0 };
        let is_refused = error.is_refusal() && !matches!(error.cause, Cause::RateLimited(_));
        if is_refused || unreadable == MOST_UNREADABLE {
            return source.emit(report(Link::Lost(error)));
        }
        let backoff = client.network.first_retry * (1 << failures);
        let wait = backoff.max(client.pause_left());
        failures = MOST_DOUBLINGS.min(failures + 1);
        source.emit(report(Link::Reconnecting { error, wait }));
        source.sleep(wait);
    }
}
