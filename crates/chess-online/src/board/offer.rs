//! Asking for a game: by a seek, by a challenge, or of lichess's computer.

use std::time::Duration;

use serde::Deserialize;

use super::client::BoardClient;
use super::listing::GameSummary;
use super::new_game::{Forbidden, NewGame, Opponent};
use super::pace::Pace;
use super::terms::GameId;
use crate::error::{Cause, Error};
use crate::feed::{Feed, Source, Waker};

const SEEK_PATH: &str = "/api/board/seek";
/// Nothing is promised on a challenge's stream until it is answered, so it may be silent this long.
const CHALLENGE_SILENCE: Duration = Duration::from_secs(10 * 60);
/// A game may be listed a moment after the stream of its offer has ended.
const GAME_LOOKUPS: u32 = 3;

/// What becomes of an offer. Every event but [`Waiting`](Self::Waiting) is the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OfferEvent {
    /// lichess has it, for as long as the feed is kept.
    Waiting,
    /// This game has begun.
    Accepted(GameId),
    /// It is for a correspondence game, and stays on lichess until someone answers it.
    Posted,
    /// The other player has said no.
    Declined,
    /// It has ended with no answer.
    Expired,
    /// It was refused, or the connection broke.
    Failed(Error),
}

/// What lichess answers to a challenge. It is public for the fuzzer.
#[derive(Debug, Deserialize)]
pub struct NewChallenge {
    /// The challenge's, and then its game's.
    pub id: GameId,
}

impl BoardClient {
    /// Asks for a game. Dropping the feed withdraws an offer that is still waiting.
    ///
    /// # Errors
    ///
    /// If lichess would not allow the game. No request is then made.
    pub fn offer(&self, game: NewGame, waker: Waker) -> Result<Feed<OfferEvent>, Forbidden> {
        game.check()?;
        let client = self.clone();
        Ok(Feed::of(waker, move |source| {
            let outcome = Offer { client: &client, game: &game, source }.make();
            source.emit(outcome.unwrap_or_else(OfferEvent::Failed));
        }))
    }
}

struct Offer<'a> {
    client: &'a BoardClient,
    game: &'a NewGame,
    source: &'a Source<OfferEvent>,
}

impl Offer<'_> {
    fn make(&self) -> Result<OfferEvent, Error> {
        let is_live = matches!(self.game.pace, Pace::Clock { .. });
        match &self.game.opponent {
            Opponent::Ai(_) => {
                let game: NewChallenge =
                    self.client.post("/api/challenge/ai", &self.game.form())?;
                Ok(OfferEvent::Accepted(game.id))
            }
            Opponent::Anyone if is_live => self.seek(),
            Opponent::Anyone => self.post(SEEK_PATH),
            Opponent::User(user) => {
                let path = format!("/api/challenge/{}", user.id());
                let outcome = if is_live { self.challenge(&path) } else { self.post(&path) };
                outcome.map_err(|error| error.about_user(user))
            }
        }
    }

    fn post(&self, path: &str) -> Result<OfferEvent, Error> {
        self.client.command(path, &self.game.form())?;
        Ok(OfferEvent::Posted)
    }

    /// A seek's stream says nothing, not even why it ends. Its game is the one that is new.
    fn seek(&self) -> Result<OfferEvent, Error> {
        let earlier = self.client.games_in_progress()?;
        let form = self.game.form();
        let ending = self.client.stream(self.source, |http| http.post(SEEK_PATH, &form)).and_then(
            |mut lines| {
                self.source.emit(OfferEvent::Waiting);
                lines.try_for_each(|line| line.map(drop))
            },
        );
        self.find_game(ending, |game| {
            !game.is_correspondence() && earlier.iter().all(|known| known.id != game.id)
        })
    }

    fn challenge(&self, path: &str) -> Result<OfferEvent, Error> {
        let mut form = self.game.form();
        form.push(("keepAliveStream", true.to_string()));
        let mut lines = self.client.stream(self.source, |http| {
            http.allowing_silence(CHALLENGE_SILENCE).post(path, &form)
        })?;
        let first = lines.next().unwrap_or(Err(Error::lichess(Cause::Cut)))?;
        let NewChallenge { id } = NewChallenge::deserialize(first)
            .map_err(|_| Error::lichess(Cause::Malformed("the challenge has no id".to_owned())))?;
        self.source.emit(OfferEvent::Waiting);
        let mut ending = Ok(());
        for line in lines {
            match line.as_ref().map(|line| line["done"].as_str()) {
                Ok(Some("accepted")) => return Ok(OfferEvent::Accepted(id)),
                Ok(Some("declined")) => return Ok(OfferEvent::Declined),
                Ok(Some(_)) => return Ok(OfferEvent::Expired),
                Ok(None) => {}
                Err(error) if matches!(error.cause, Cause::Silent(_)) => {}
                Err(error) => ending = Err(error.clone()),
            }
        }
        let outcome = self.find_game(ending, |game| game.id == id);
        if !matches!(outcome, Ok(OfferEvent::Accepted(_))) {
            // Left alone, it could be accepted for another 20 seconds.
            self.client.command(&format!("/api/challenge/{id}/cancel"), &[]).ok();
        }
        outcome
    }

    /// What an offer has come to, after its stream ended without saying.
    fn find_game(
        &self,
        mut ending: Result<(), Error>,
        is_offered: impl Fn(&GameSummary) -> bool,
    ) -> Result<OfferEvent, Error> {
        for _ in 0..GAME_LOOKUPS {
            if self.source.is_closed() || ending.as_ref().is_err_and(Error::is_refusal) {
                break;
            }
            match self.client.games_in_progress() {
                Ok(games) => {
                    if let Some(game) = games.into_iter().find(&is_offered) {
                        return Ok(OfferEvent::Accepted(game.id));
                    }
                }
                Err(error) => ending = Err(error),
            }
            self.source.sleep(self.client.network.first_retry);
        }
        ending.map(|()| OfferEvent::Expired)
    }
}
