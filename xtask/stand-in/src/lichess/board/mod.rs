//! The paths of the Board API, of challenges and of the account.

pub(crate) mod round;
mod schemas;
pub(crate) mod site;
pub(crate) mod terms;

use std::time::Instant;

use serde_json::{Value, json};

use self::round::{Action, Round};
pub(crate) use self::site::Board;
use self::site::{CHALLENGE_LIFETIME, Offer, OfferKind};
use self::terms::{Pace, Terms};
use crate::games::{OPPONENT, USER};
use crate::message::{Request, Response};
use crate::streams::Topic;

const LONGEST_CHAT_LINE: usize = 140;

/// The scopes of which `request` needs one.
pub(super) fn scopes(request: &Request) -> &'static [&'static str] {
    match request.segments()[..] {
        ["api", "account", ..] => &[],
        ["api", "stream", ..] => &["challenge:read", "bot:play", "board:play"],
        ["api", "challenge"] => &["challenge:read"],
        ["api", "challenge", ..] => &["challenge:write", "bot:play", "board:play"],
        _ => &["board:play"],
    }
}

impl Board {
    /// An error is the reason for a 400.
    pub(super) fn answer(&mut self, request: &Request) -> Result<Response, String> {
        Ok(match (request.method.as_str(), &request.segments()[1..]) {
            ("GET", ["account"]) => Response::json(200, &schemas::account()),
            ("GET", ["account", "playing"]) => self.playing(request),
            ("GET", ["stream", "event"]) => self.stream_events(request),
            ("GET", ["challenge"]) => self.list_challenges(),
            ("POST", ["challenge", "ai"]) => self.challenge_computer(request)?,
            ("POST", ["challenge", name]) => self.challenge(name, request)?,
            ("POST", ["challenge", id, verb]) => self.answer_challenge(id, verb, request)?,
            ("POST", ["board", "seek"]) => self.seek(request)?,
            ("GET", ["board", "game", "stream", id]) => self.stream_game(id, request)?,
            ("GET", ["board", "game", id, "chat"]) => self.read_chat(id),
            ("POST", ["board", "game", id, "chat"]) => self.write_chat(id, request)?,
            ("POST", ["board", "game", id, words @ ..]) => self.play(id, words, request)?,
            _ => Response::not_found(),
        })
    }

    fn ongoing(&self) -> impl Iterator<Item = &Round> {
        self.rounds.iter().filter(|round| !round.is_over())
    }

    /// `apiAccountPlaying`.
    fn playing(&self, request: &Request) -> Response {
        let most = request.parameter("nb").and_then(|text| text.parse().ok()).unwrap_or(9);
        let waits = |round: &Round| round.turn() != round.terms.color;
        let mut rounds: Vec<_> = self.ongoing().collect();
        rounds.sort_by_key(|round| (waits(round), round.time_left(round.terms.color)));
        let my_turn = rounds.iter().filter(|round| !waits(round)).count();
        let games: Vec<_> = rounds.into_iter().take(most).map(schemas::summary).collect();
        Response::json(200, &json!({ "nowPlaying": games, "nbMyTurn": my_turn }))
    }

    /// `apiStreamEvent`.
    fn stream_events(&mut self, request: &Request) -> Response {
        let challenges = self.offers.iter().filter(|offer| offer.kind != OfferKind::Seek);
        let games = self.ongoing().map(schemas::event);
        let lines: Vec<_> = games.chain(challenges.map(Offer::event)).collect();
        let topic = Topic::Events(request.header("Authorization").unwrap_or_default().to_owned());
        self.streams.end(&topic);
        Response::stream(&lines, Some(self.streams.open(topic, &request.target)))
    }

    /// `challengeList`.
    fn list_challenges(&self) -> Response {
        let mut lists = json!({});
        for (kind, direction) in [(OfferKind::Incoming, "in"), (OfferKind::Outgoing, "out")] {
            let offers = self.offers.iter().filter(|offer| offer.kind == kind);
            lists[direction] = offers.map(|offer| with_direction(offer, direction)).collect();
        }
        Response::json(200, &lists)
    }

    /// `challengeAi`.
    fn challenge_computer(&mut self, request: &Request) -> Result<Response, String> {
        let terms = Terms::of_computer(request)?;
        let id = self.new_id();
        let game = schemas::against_computer(self.start(&id, terms, "ai"));
        self.unattended.push(id);
        Ok(Response::json(201, &game))
    }

    /// `challengeCreate`. Every name but the user's own is taken for a player's.
    fn challenge(&mut self, name: &str, request: &Request) -> Result<Response, String> {
        if name.eq_ignore_ascii_case(USER) {
            return Err("You cannot challenge yourself".to_owned());
        }
        let name = if name.eq_ignore_ascii_case(OPPONENT) { OPPONENT } else { name };
        let offer = self.offer(OfferKind::Outgoing, Terms::of_challenge(request, name)?, None);
        let challenge = with_direction(offer, "out");
        if request.flag("keepAliveStream") == Some(true) {
            let topic = Topic::Offer(offer.id.clone());
            let feed = self.streams.open(topic, &request.target);
            return Ok(Response::stream(&[challenge], Some(feed)));
        }
        if matches!(offer.terms.pace, Pace::Clock { .. }) {
            offer.expires_at = Some(Instant::now() + CHALLENGE_LIFETIME);
        }
        Ok(Response::json(200, &challenge))
    }

    /// `challengeAccept`, `challengeDecline` and `challengeCancel`.
    fn answer_challenge(
        &mut self,
        id: &str,
        verb: &str,
        request: &Request,
    ) -> Result<Response, String> {
        let offer = self.offers.iter().find(|offer| offer.id == id);
        match (verb, offer.map(|offer| offer.kind)) {
            ("accept", Some(OfferKind::Incoming)) => {
                if offer.is_some_and(|offer| !offer.terms.suits_clients()) {
                    return Err("Game incompatible with the Board API".to_owned());
                }
                self.accept(id);
                self.unattended.push(id.to_owned());
            }
            ("decline", Some(OfferKind::Incoming)) => {
                self.decline(id, request.field("reason").as_deref().unwrap_or("generic"));
            }
            ("cancel", Some(OfferKind::Outgoing)) => self.cancel(id),
            ("cancel", None) => return self.play(id, &["abort"], request),
            _ => return Ok(Response::not_found()),
        }
        Ok(Response::ok())
    }

    /// `apiBoardSeek`.
    fn seek(&mut self, request: &Request) -> Result<Response, String> {
        let offer = self.offer(OfferKind::Seek, Terms::of_seek(request)?, None);
        if matches!(offer.terms.pace, Pace::Days(_)) {
            return Ok(Response::json(200, &json!({ "id": offer.id })));
        }
        let topic = Topic::Offer(offer.id.clone());
        Ok(Response::stream(&[], Some(self.streams.open(topic, &request.target))))
    }

    /// `boardGameStream`.
    fn stream_game(&mut self, id: &str, request: &Request) -> Result<Response, String> {
        let Some(round) = self.round(id) else { return Ok(Response::not_found()) };
        if !round.terms.suits_clients() {
            return Err("This game cannot be played with the Board API".to_owned());
        }
        let mut lines = vec![schemas::full(round)];
        if round.is_over() {
            return Ok(Response::stream(&lines, None));
        }
        if round.claimable_at.is_some() {
            lines.push(schemas::opponent_gone(round));
        }
        let feed = self.streams.open(Topic::Game(id.to_owned()), &request.target);
        Ok(Response::stream(&lines, Some(feed)))
    }

    /// `boardGameChatGet`.
    fn read_chat(&mut self, id: &str) -> Response {
        let Some(round) = self.round(id) else { return Response::not_found() };
        let lines = round.chat.iter().map(|(user, text)| json!({ "user": user, "text": text }));
        Response::json(200, &lines.collect())
    }

    /// `boardGameChatPost`.
    fn write_chat(&mut self, id: &str, request: &Request) -> Result<Response, String> {
        let Some(round) = self.round(id) else { return Ok(Response::not_found()) };
        let room = request.field("room").unwrap_or_default();
        if room != "player" && room != "spectator" {
            return Err("room must be player or spectator".to_owned());
        }
        let text = request.field("text").unwrap_or_default();
        if !(1..=LONGEST_CHAT_LINE).contains(&text.chars().count()) {
            return Err(format!("text must have from 1 to {LONGEST_CHAT_LINE} characters"));
        }
        round.unread.push(text.clone());
        self.say(id, &room, USER, &text);
        Ok(Response::ok())
    }

    /// What the user does in a game, by the `words` that follow its id in the path.
    fn play(&mut self, id: &str, words: &[&str], request: &Request) -> Result<Response, String> {
        let Some(round) = self.round(id) else { return Ok(Response::not_found()) };
        let color = round.terms.color;
        let action = match *words {
            ["move", uci] => Action::Move(uci.to_owned()),
            ["draw", answer] => Action::Draw(matches!(answer, "yes" | "true")),
            ["takeback", answer] => Action::Takeback(matches!(answer, "yes" | "true")),
            ["resign"] => Action::Resign,
            ["abort"] => Action::Abort,
            ["claim-victory"] => Action::ClaimVictory,
            ["claim-draw"] => Action::ClaimDraw,
            _ => return Ok(Response::not_found()),
        };
        self.act(id, color, &action)?;
        if request.flag("offeringDraw") == Some(true) {
            // The move may have ended the game.
            self.act(id, color, &Action::Draw(true)).ok();
        }
        Ok(Response::ok())
    }
}

fn with_direction(offer: &Offer, direction: &str) -> Value {
    let mut challenge = offer.to_json("created");
    challenge["direction"] = direction.into();
    challenge
}
