//! A user who is logged in to the stand-in, with short waits.

use std::sync::Arc;
use std::time::Duration;

use chess_online::board::{BoardClient, Feed, Waker};
use chess_online::http::Network;
use stand_in::StandIn;

pub(crate) const TIMEOUT: Duration = Duration::from_secs(20);
pub(crate) const FIRST_RETRY: Duration = Duration::from_millis(5);

pub(crate) struct SignedIn {
    pub(crate) site: StandIn,
    pub(crate) token: String,
    pub(crate) client: BoardClient,
}

impl SignedIn {
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(adjust: impl FnOnce(&mut Network)) -> Self {
        let site = StandIn::start();
        let mut network = Network::at(&site.address());
        network.first_retry = FIRST_RETRY;
        adjust(&mut network);
        let token = site.token(&["board:play"]);
        let client = BoardClient::new(&network, token.parse().unwrap()).unwrap();
        Self { site, token, client }
    }

    /// How many requests since the last call had `text` in their address.
    pub(crate) fn requests_for(&self, text: &str) -> usize {
        self.site.take_requests().iter().filter(|request| request.target.contains(text)).count()
    }
}

pub(crate) fn no_waker() -> Waker {
    Arc::new(|| {})
}

pub(crate) fn next<Event, Request>(feed: &Feed<Event, Request>) -> Event {
    feed.next_within(TIMEOUT).expect("an event comes")
}

/// What `pick` takes from the first event that has it.
pub(crate) fn find<Event, Request, T>(
    feed: &Feed<Event, Request>,
    mut pick: impl FnMut(Event) -> Option<T>,
) -> T {
    loop {
        if let Some(found) = pick(next(feed)) {
            return found;
        }
    }
}
