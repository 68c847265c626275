//! The lobby's state and all that it does, for the screen and line mode alike.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use chess_online::board::{
    BoardClient, Challenge, Feed, FeedThreads, GameId, GameSummary, Link, LobbyEvent, NewGame,
    OfferEvent, Opponent, Reply,
};
use chess_online::{Cause, Error, UserName};
use tui_kit::Waker;

use super::event::{Event, Miss};
use super::games::Games;
use super::offer::StandingOffer;

/// What a command line asks of the lobby at once.
#[derive(Clone, Debug)]
pub enum Start {
    /// A new game.
    New(NewGame),
    /// This game in progress.
    Rejoin(GameId),
}

/// The game that the user is waiting for.
#[derive(Debug)]
pub(super) enum Awaited {
    /// One that is offered as soon as the event stream is open.
    Unsent(NewGame),
    /// One that is on offer for as long as this is kept.
    Offered(NewGame, StandingOffer),
    /// That of an accepted challenge. If the answer was lost, the next listing settles it.
    Accepted { challenge: Challenge, lost_answer: Option<Error> },
}

/// What is known of the user's games and challenges on lichess.
pub(crate) struct Lobby {
    client: BoardClient,
    feed: Feed<LobbyEvent, Reply>,
    waker: Waker,
    pub(super) account: Option<UserName>,
    /// `None` until the first attempt to connect has ended.
    pub(super) link: Option<Link>,
    pub(super) games: Games,
    pub(super) challenges: Vec<Challenge>,
    /// The challenges that have been declined, until lichess has answered.
    declining: Vec<Challenge>,
    pub(super) awaited: Option<Awaited>,
    /// The threads of the user's own challenges. Each cancels its challenge once that is dropped.
    challenge_threads: Vec<FeedThreads>,
    /// The challenges that the user has been told of. A new connection repeats them.
    announced: Vec<GameId>,
    /// The other running games that the user has been told of since the open one was opened.
    reminded: Vec<GameId>,
    events: VecDeque<Event>,
}

impl Lobby {
    /// Starts to connect.
    pub(super) fn new(client: BoardClient, waker: &Waker) -> Self {
        Self {
            feed: client.lobby(Arc::clone(waker)),
            client,
            waker: Arc::clone(waker),
            account: None,
            link: None,
            games: Games::default(),
            challenges: Vec::new(),
            declining: Vec::new(),
            awaited: None,
            challenge_threads: Vec::new(),
            announced: Vec::new(),
            reminded: Vec::new(),
            events: VecDeque::new(),
        }
    }

    pub(super) fn client(&self) -> &BoardClient {
        &self.client
    }

    pub(super) fn start(&mut self, start: Start) -> Result<()> {
        match start {
            Start::New(game) => self.offer(game)?,
            Start::Rejoin(id) => self.open(id),
        }
        Ok(())
    }

    /// Asks for `game`, in the place of any that was being waited for.
    pub(super) fn offer(&mut self, game: NewGame) -> Result<()> {
        game.check()?;
        self.awaited = Some(Awaited::Unsent(game));
        Ok(())
    }

    /// As [`offer`](Self::offer), unless the opponent has already offered the same.
    pub(super) fn rematch(&mut self, game: NewGame) -> Result<()> {
        match self.challenges.iter().find(|challenge| is_rematch(challenge, &game)) {
            Some(challenge) => self.accept(challenge.clone()),
            None => self.offer(game)?,
        }
        Ok(())
    }

    /// Whether there is an offer to [`cancel`](Self::cancel).
    pub(super) fn is_offering(&self) -> bool {
        matches!(self.awaited, Some(Awaited::Unsent(_) | Awaited::Offered(..)))
    }

    pub(super) fn cancel(&mut self) -> Result<()> {
        ensure!(self.is_offering(), "there is no seek or challenge to cancel");
        if let Some(Awaited::Unsent(game) | Awaited::Offered(game, _)) = self.awaited.take() {
            self.events.push_back(Event::Cancelled(game));
        }
        Ok(())
    }

    /// Accepts `challenge`, which cancels any offer.
    pub(super) fn accept(&mut self, challenge: Challenge) {
        self.take_challenge(&challenge.id);
        self.feed.send(Reply::Accept(challenge.id.clone()));
        self.awaited = Some(Awaited::Accepted { challenge, lost_answer: None });
    }

    pub(super) fn decline(&mut self, challenge: Challenge) {
        self.take_challenge(&challenge.id);
        self.feed.send(Reply::Decline(challenge.id.clone()));
        self.declining.push(challenge);
    }

    pub(super) fn rejoin(&mut self, game: &GameSummary) -> Result<()> {
        ensure!(game.is_playable, "That game can be played only on lichess's own site or app.");
        self.open(game.id.clone());
        Ok(())
    }

    /// Has game `id` opened, which cancels any offer.
    fn open(&mut self, id: GameId) {
        self.awaited = None;
        self.reminded.clear();
        self.games.open(id.clone());
        self.events.push_back(Event::Ready(id));
    }

    /// The user is back from the open game.
    pub(super) fn come_back(&mut self) {
        self.games.close();
        match &self.link {
            Some(Link::Lost(error)) => self.events.push_back(Event::Lost(error.clone())),
            _ => self.list(),
        }
    }

    /// Disconnects, and returns the threads that are still cancelling a challenge.
    pub(super) fn close(mut self) -> Vec<FeedThreads> {
        self.challenge_threads.retain(|threads| !threads.have_ended());
        self.challenge_threads
    }

    /// Whether a game or an answer is on its way.
    pub(super) fn is_busy(&self) -> bool {
        self.awaited.is_some() || self.games.is_being_listed() || !self.declining.is_empty()
    }

    /// Whether a clock runs, or may well do, in any game but the open one.
    pub(super) fn is_clock_running(&self) -> bool {
        self.games.is_clock_running() || matches!(self.awaited, Some(Awaited::Accepted { .. }))
    }

    /// Takes in what other threads have heard, and makes the requests that are due.
    pub(crate) fn advance(&mut self, now: Instant) {
        while let Some(event) = self.feed.try_next() {
            self.hear(event);
        }
        self.follow_offer();
        self.follow_listing(now);
        if self.games.has_open() {
            self.remind_of_other_clocks();
        }
        if self.deadline().is_some_and(|due| due <= now) {
            self.list();
        }
    }

    /// When it must next [`advance`](Self::advance).
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.games.next_listing()
    }

    /// The oldest event that has not been taken.
    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn hear(&mut self, event: LobbyEvent) {
        match event {
            LobbyEvent::Account(user) => self.account = Some(user),
            LobbyEvent::Link(link) => self.follow_link(link),
            LobbyEvent::GameStarted(game) => self.add_game(game),
            LobbyEvent::GameFinished(id) => self.games.finish(id),
            LobbyEvent::Challenged(challenge) => {
                self.take_challenge(&challenge.id);
                self.challenges.push(challenge.clone());
                self.announce(challenge.id.clone(), Event::Challenged(challenge));
            }
            LobbyEvent::Unplayable(challenge, reason) => {
                self.announce(challenge.id.clone(), Event::Unplayable(challenge, reason));
            }
            LobbyEvent::ChallengeGone(id) => {
                let challenge = self.take_challenge(&id);
                self.events.extend(challenge.map(Event::Withdrawn));
            }
            LobbyEvent::ChallengeDeclined { reason, .. } => {
                self.events.push_back(Event::DeclineReason(reason));
            }
            LobbyEvent::Answered(Reply::Accept(id), outcome) => self.hear_acceptance(id, outcome),
            LobbyEvent::Answered(Reply::Decline(id), outcome) => self.hear_decline(&id, outcome),
        }
    }

    fn follow_link(&mut self, link: Link) {
        match &link {
            Link::Connected => {
                if matches!(self.link, Some(Link::Reconnecting { .. })) {
                    self.events.push_back(Event::Reconnected);
                }
                // The stream repeats the challenges. The games stay until they have been listed,
                // so that a running clock is never forgotten.
                self.challenges.clear();
                self.list();
            }
            Link::Reconnecting { error, wait } => {
                self.events.push_back(Event::Disconnected(error.clone(), *wait));
            }
            Link::Lost(error) => {
                self.awaited = None;
                self.events.push_back(Event::Lost(error.clone()));
            }
        }
        self.link = Some(link);
    }

    fn announce(&mut self, challenge: GameId, event: Event) {
        if !self.announced.contains(&challenge) {
            self.announced.push(challenge);
            self.events.push_back(event);
        }
    }

    /// The board hides the lobby's list, so a game that is not on show could be lost on time.
    fn remind_of_other_clocks(&mut self) {
        for game in self.games.running() {
            if !self.reminded.contains(&game.id) {
                self.reminded.push(game.id.clone());
                self.events.push_back(Event::AlsoRunning(game.clone()));
            }
        }
    }

    fn take_challenge(&mut self, id: &GameId) -> Option<Challenge> {
        let index = self.challenges.iter().position(|challenge| challenge.id == *id)?;
        Some(self.challenges.remove(index))
    }

    fn has_accepted(&self, id: &GameId) -> bool {
        matches!(&self.awaited, Some(Awaited::Accepted { challenge, .. }) if challenge.id == *id)
    }

    fn add_game(&mut self, game: GameSummary) {
        self.take_challenge(&game.id);
        if self.has_accepted(&game.id) {
            self.open(game.id.clone());
        }
        let is_new = self.games.is_listed() && !self.games.knows(&game.id);
        let is_expected = self.awaited.is_some() || self.games.is_open(&game.id);
        if is_new && !is_expected {
            self.events.push_back(Event::Started(game.clone()));
        }
        self.games.start(game);
    }

    fn hear_acceptance(&mut self, id: GameId, outcome: Result<(), Error>) {
        if !self.has_accepted(&id) {
            return;
        }
        match outcome {
            Ok(()) => self.open(id),
            Err(error) if error.is_refusal() => self.fail_to_accept(error),
            Err(error) => {
                if let Some(Awaited::Accepted { lost_answer, .. }) = &mut self.awaited {
                    *lost_answer = Some(error);
                }
                self.list();
            }
        }
    }

    fn fail_to_accept(&mut self, error: Error) {
        if let Some(Awaited::Accepted { challenge, .. }) = self.awaited.take() {
            self.put_back(challenge, &error);
        }
        self.miss(Miss::Failed(error));
    }

    fn hear_decline(&mut self, id: &GameId, outcome: Result<(), Error>) {
        let Some(index) = self.declining.iter().position(|it| it.id == *id) else { return };
        let challenge = self.declining.remove(index);
        match outcome {
            Ok(()) => self.events.push_back(Event::Declined(challenge)),
            Err(error) => {
                self.put_back(challenge, &error);
                self.fail(error);
            }
        }
    }

    /// Lists again a challenge that could not be answered, unless `error` says that it is gone.
    fn put_back(&mut self, challenge: Challenge, error: &Error) {
        if !matches!(error.cause, Cause::Refused(_) | Cause::Status(404)) {
            self.take_challenge(&challenge.id);
            self.challenges.push(challenge);
        }
    }

    fn fail(&mut self, error: Error) {
        match error.cause {
            Cause::TokenRefused => self.follow_link(Link::Lost(error)),
            _ => self.events.push_back(Event::Failed(error)),
        }
    }

    fn miss(&mut self, miss: Miss) {
        self.awaited = None;
        match miss {
            Miss::Failed(error) if error.cause == Cause::TokenRefused => self.fail(error),
            _ => self.events.push_back(Event::Missed(miss)),
        }
    }

    fn follow_offer(&mut self) {
        if let Some(Awaited::Unsent(game)) = &self.awaited
            && self.link == Some(Link::Connected)
            && let Ok(feed) = self.client.offer(game.clone(), Arc::clone(&self.waker))
        {
            let offer = if matches!(game.opponent, Opponent::User(_)) {
                self.challenge_threads.push(feed.threads());
                StandingOffer::of_challenge(feed)
            } else {
                StandingOffer::of_seek(feed)
            };
            self.awaited = Some(Awaited::Offered(game.clone(), offer));
        }
        while let Some(Awaited::Offered(game, offer)) = &mut self.awaited
            && let Some(event) = offer.try_next()
        {
            let game = game.clone();
            match event {
                OfferEvent::Waiting => {}
                OfferEvent::Accepted(id) => self.open(id),
                OfferEvent::Posted => self.miss(Miss::Posted(game)),
                OfferEvent::Declined => self.miss(Miss::Declined(game)),
                OfferEvent::Expired => self.miss(Miss::Expired(game)),
                OfferEvent::Failed(error) => self.miss(Miss::Failed(error)),
            }
        }
    }

    fn list(&mut self) {
        self.games.list(&self.client, &self.waker);
    }

    fn follow_listing(&mut self, now: Instant) {
        match self.games.take_listing(now) {
            Some(Ok(())) => self.settle_acceptance(),
            Some(Err(error)) if error.cause == Cause::TokenRefused || !self.games.is_listed() => {
                self.fail(error);
            }
            // What is known stays on show until a later listing succeeds.
            Some(Err(_)) | None => {}
        }
    }

    /// Learns from the listed games whether an acceptance whose answer was lost has been carried out.
    fn settle_acceptance(&mut self) {
        let Some(Awaited::Accepted { challenge, lost_answer: Some(error) }) = &self.awaited else {
            return;
        };
        if self.games.knows(&challenge.id) {
            self.open(challenge.id.clone());
        } else {
            self.fail_to_accept(error.clone());
        }
    }
}

impl std::fmt::Debug for Lobby {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Lobby").field("link", &self.link).finish_non_exhaustive()
    }
}

/// Whether `challenge` is the opponent's offer of `game`. lichess marks only the rematches that are
/// offered on its own site, so others are known by their terms.
fn is_rematch(challenge: &Challenge, game: &NewGame) -> bool {
    let Opponent::User(user) = &game.opponent else { return false };
    let has_same_terms = challenge.pace == game.pace && challenge.rated == game.rated;
    challenge.challenger.user.as_ref() == Some(user) && has_same_terms
}
