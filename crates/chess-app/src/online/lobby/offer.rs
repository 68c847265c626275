//! A seek or a challenge of the user's, which is withdrawn when it is dropped.

use std::thread;
use std::time::Duration;

use chess_online::board::{Feed, OfferEvent};

/// How long a challenge that is no longer wanted waits for lichess to name it.
const NAMING_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(super) struct StandingOffer {
    /// `None` only while it is being dropped.
    feed: Option<Feed<OfferEvent>>,
    /// A challenge is cancelled by its id, which comes with lichess's first answer.
    awaits_id: bool,
}

impl StandingOffer {
    pub(super) fn of_challenge(feed: Feed<OfferEvent>) -> Self {
        Self { feed: Some(feed), awaits_id: true }
    }

    /// An offer that ends with its connection.
    pub(super) fn of_seek(feed: Feed<OfferEvent>) -> Self {
        Self { feed: Some(feed), awaits_id: false }
    }

    /// The next event, if one has come.
    pub(super) fn try_next(&mut self) -> Option<OfferEvent> {
        let event = self.feed.as_ref()?.try_next()?;
        self.awaits_id = false;
        Some(event)
    }
}

impl Drop for StandingOffer {
    fn drop(&mut self) {
        if let Some(feed) = self.feed.take()
            && self.awaits_id
        {
            thread::spawn(move || feed.next_within(NAMING_TIMEOUT));
        }
    }
}
