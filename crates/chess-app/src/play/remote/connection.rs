//! The line to the server: whether it is up, and what is on its way.

use std::time::{Duration, Instant};

use chess_online::Error;
use chess_online::board::{Action, Feed, GameEvent, Link};

use super::event::Event;

/// How long a request's effect is waited for. A server may accept one and then ignore it.
const EFFECT_TIMEOUT: Duration = Duration::from_secs(5);

/// A game's stream and its requests. The default has neither.
#[derive(Debug, Default)]
pub(super) struct Connection {
    feed: Option<Feed<GameEvent, Action>>,
    pub(super) health: Health,
    /// The requests that wait for their answers, but for moves: a state can stand in for theirs.
    unanswered: usize,
    /// What the last request should bring about, and when to stop waiting for that.
    awaited: Option<(Effect, Instant)>,
}

/// How the stream is doing.
#[derive(Debug, Default)]
pub(super) enum Health {
    #[default]
    Sound,
    /// It has failed, and is being opened again.
    Reconnecting(Error),
    /// It has failed for good.
    Lost(Error),
}

/// What a state shows once a request has been carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Change,
    End,
}

impl Connection {
    pub(super) fn new(feed: Feed<GameEvent, Action>, now: Instant) -> Self {
        let awaited = Some((Effect::Change, now + EFFECT_TIMEOUT));
        Self { feed: Some(feed), awaited, ..Self::default() }
    }

    /// Queues `action`, which should have this `effect` on the game.
    pub(super) fn send(&mut self, action: Action, effect: Option<Effect>, now: Instant) {
        let Some(feed) = &self.feed else { return };
        self.unanswered += usize::from(!matches!(action, Action::Move(_)));
        feed.send(action);
        if let Some(effect) = effect {
            self.awaited = Some((effect, now + EFFECT_TIMEOUT));
        }
    }

    /// The next thing that has come, if any.
    pub(super) fn receive(&mut self, now: Instant) -> Option<GameEvent> {
        self.awaited.take_if(|&mut (_, deadline)| deadline <= now);
        let event = self.feed.as_mut()?.try_next()?;
        if let GameEvent::Answered(action, answer) = &event {
            self.unanswered -= usize::from(!matches!(action, Action::Move(_)));
            match (answer, &mut self.awaited) {
                (Err(error), _) if error.is_refusal() => self.awaited = None,
                (_, Some((_, deadline))) => *deadline = now + EFFECT_TIMEOUT,
                _ => {}
            }
        }
        Some(event)
    }

    /// Notes that a state has shown `effect`.
    pub(super) fn observe(&mut self, effect: Effect) {
        self.awaited.take_if(|&mut (awaited, _)| awaited == effect || effect == Effect::End);
    }

    /// Takes in news of the stream, and returns it unless it has been told already. A loss is
    /// told on leaving.
    pub(super) fn follow(&mut self, link: Link) -> Option<Event> {
        let (health, event) = match (link, &self.health) {
            (_, Health::Lost(_)) | (Link::Connected, Health::Sound) => return None,
            (Link::Connected, _) => (Health::Sound, Some(Event::Reconnected)),
            (Link::Reconnecting { error, .. }, Health::Sound) => {
                (Health::Reconnecting(error.clone()), Some(Event::Disconnected(error)))
            }
            (Link::Reconnecting { error, .. }, _) => (Health::Reconnecting(error), None),
            (Link::Lost(error), _) => (Health::Lost(error), None),
        };
        self.health = health;
        event
    }

    /// Asks for the game afresh.
    pub(super) fn refresh(&self) {
        if let Some(feed) = &self.feed {
            feed.refresh();
        }
    }

    /// Why the game cannot be followed, if it cannot.
    pub(super) fn loss(&self) -> Option<&Error> {
        match &self.health {
            Health::Lost(error) => Some(error),
            _ => None,
        }
    }

    /// Whether an answer or its effect is on its way.
    pub(super) fn is_busy(&self) -> bool {
        self.loss().is_none() && (self.unanswered > 0 || self.awaited.is_some())
    }

    /// When an effect will have been waited for long enough.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.awaited.map(|(_, deadline)| deadline)
    }
}
