//! The user's games, seeks and challenges. Each change is told to the streams that follow it.

use std::time::{Duration, Instant};

use chess_core::Color;
use serde_json::{Value, json};

use super::round::{Action, Round};
use super::schemas;
use super::terms::Terms;
use crate::games::USER;
use crate::streams::{Streams, Topic};

/// How long a challenge with a clock waits, unless its connection keeps it alive.
pub(super) const CHALLENGE_LIFETIME: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OfferKind {
    Seek,
    /// A challenge to the user.
    Incoming,
    /// A challenge by the user.
    Outgoing,
}

/// A game that is proposed. It keeps its id when it starts.
#[derive(Debug)]
pub(crate) struct Offer {
    pub(crate) id: String,
    pub(crate) kind: OfferKind,
    pub(crate) terms: Terms,
    pub(crate) rematch_of: Option<String>,
    pub(crate) expires_at: Option<Instant>,
}

impl Offer {
    pub(super) fn to_json(&self, status: &str) -> Value {
        let is_incoming = self.kind == OfferKind::Incoming;
        let mut challenge = schemas::challenge(&self.id, &self.terms, is_incoming, status);
        if let Some(id) = &self.rematch_of {
            challenge["rematchOf"] = id.as_str().into();
        }
        challenge
    }

    /// `ChallengeEvent`.
    pub(super) fn event(&self) -> Value {
        let compat = json!({ "bot": false, "board": self.terms.suits_clients() });
        json!({ "type": "challenge", "challenge": self.to_json("created"), "compat": compat })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Board {
    pub(crate) rounds: Vec<Round>,
    pub(crate) offers: Vec<Offer>,
    pub(crate) streams: Streams,
    /// The ids of the games that the client began, and whose opponent no test has taken.
    pub(crate) unattended: Vec<String>,
    ids_given: u32,
}

impl Board {
    pub(crate) fn new_id(&mut self) -> String {
        self.ids_given += 1;
        format!("Live{:04}", self.ids_given)
    }

    pub(crate) fn round(&mut self, id: &str) -> Option<&mut Round> {
        self.rounds.iter_mut().find(|round| round.id == id)
    }

    /// The games as `GameJson`. lichess keeps none that was aborted.
    pub(crate) fn exports(&self) -> impl Iterator<Item = Value> {
        self.rounds.iter().filter(|round| round.status != "aborted").map(schemas::export)
    }

    pub(crate) fn has_played(&self, user: &str) -> bool {
        let mut names = self.rounds.iter().flat_map(|round| [USER, &round.terms.opponent]);
        names.any(|name| name.eq_ignore_ascii_case(user))
    }

    pub(crate) fn start(&mut self, id: &str, terms: Terms, source: &'static str) -> &Round {
        let round = Round::new(id.to_owned(), terms, source);
        self.streams.send_event(&schemas::event(&round));
        self.rounds.push(round);
        &self.rounds[self.rounds.len() - 1]
    }

    /// Adds a seek or a challenge.
    pub(crate) fn offer(
        &mut self,
        kind: OfferKind,
        terms: Terms,
        rematch_of: Option<String>,
    ) -> &mut Offer {
        let offer = Offer { id: self.new_id(), kind, terms, rematch_of, expires_at: None };
        if kind != OfferKind::Seek {
            self.streams.send_event(&offer.event());
        }
        let index = self.offers.len();
        self.offers.push(offer);
        &mut self.offers[index]
    }

    /// The id of the oldest offer of this `kind`.
    pub(crate) fn first_offer(&self, kind: OfferKind) -> Option<String> {
        self.offers.iter().find(|offer| offer.kind == kind).map(|offer| offer.id.clone())
    }

    pub(crate) fn accept(&mut self, id: &str) {
        let Some(offer) = self.withdraw(id, "accepted") else { return };
        let source = if offer.kind == OfferKind::Seek { "lobby" } else { "friend" };
        self.start(id, offer.terms, source);
    }

    pub(crate) fn decline(&mut self, id: &str, reason: &str) {
        let Some(offer) = self.withdraw(id, "declined") else { return };
        let mut challenge = offer.to_json("declined");
        challenge["declineReason"] = "I'm not accepting challenges at the moment.".into();
        challenge["declineReasonKey"] = reason.to_lowercase().into();
        self.streams.send_event(&json!({ "type": "challengeDeclined", "challenge": challenge }));
    }

    pub(crate) fn cancel(&mut self, id: &str) {
        let Some(offer) = self.withdraw(id, "canceled") else { return };
        if offer.kind != OfferKind::Seek {
            let challenge = offer.to_json("canceled");
            self.streams
                .send_event(&json!({ "type": "challengeCanceled", "challenge": challenge }));
        }
    }

    fn withdraw(&mut self, id: &str, outcome: &str) -> Option<Offer> {
        let index = self.offers.iter().position(|offer| offer.id == id)?;
        let offer = self.offers.remove(index);
        let topic = Topic::Offer(offer.id.clone());
        if offer.kind != OfferKind::Seek {
            self.streams.send(&topic, &json!({ "done": outcome }));
        }
        self.streams.end(&topic);
        Some(offer)
    }

    /// The connection of the stream with this `number` has closed.
    pub(crate) fn disconnect(&mut self, number: u32) {
        if let Some(Topic::Offer(id)) = self.streams.remove(number) {
            self.cancel(&id);
        }
    }

    /// Does what `color` asks in a game, or says why not.
    pub(crate) fn act(&mut self, id: &str, color: Color, action: &Action) -> Result<(), String> {
        self.round(id).ok_or("No such game")?.act(color, action)?;
        self.publish(id);
        Ok(())
    }

    /// Sends a game's state, and ends its streams if it is over.
    pub(crate) fn publish(&mut self, id: &str) {
        let Some(round) = self.rounds.iter().find(|round| round.id == id) else { return };
        let topic = Topic::Game(id.to_owned());
        self.streams.send(&topic, &schemas::state(round));
        if round.is_over() {
            self.streams.end(&topic);
            self.streams.send_event(&schemas::event(round));
        }
    }

    pub(crate) fn say(&mut self, id: &str, room: &str, name: &str, text: &str) {
        if let Some(round) = self.round(id).filter(|_| room == "player") {
            round.chat.push((name.to_owned(), text.to_owned()));
        }
        let line = json!({ "type": "chatLine", "room": room, "username": name, "text": text });
        self.streams.send(&Topic::Game(id.to_owned()), &line);
    }

    /// The opponent leaves, and the game can be claimed after `wait`; or with none, comes back.
    pub(crate) fn set_absence(&mut self, id: &str, wait: Option<Duration>) {
        let Some(round) = self.round(id) else { return };
        round.claimable_at = wait.map(|wait| Instant::now() + wait);
        let line = schemas::opponent_gone(round);
        self.streams.send(&Topic::Game(id.to_owned()), &line);
    }

    /// Ends the games and the challenges whose time has run out.
    pub(crate) fn expire(&mut self) {
        let flagged = self.rounds.iter().filter(|round| {
            !round.is_over() && round.is_under_way() && round.time_left(round.turn()).is_zero()
        });
        let flagged: Vec<_> = flagged.map(|round| (round.id.clone(), round.turn())).collect();
        for (id, color) in flagged {
            self.act(&id, color, &Action::RunOutOfTime).ok();
        }
        let has_expired = |offer: &&Offer| offer.expires_at.is_some_and(|at| at <= Instant::now());
        while let Some(id) = self.offers.iter().find(has_expired).map(|offer| offer.id.clone()) {
            self.cancel(&id);
        }
    }
}
