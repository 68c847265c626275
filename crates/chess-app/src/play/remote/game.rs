//! Following a game on lichess: what the server sends goes in, and events come out.

use std::time::Instant;

use anyhow::{Context as _, Result, bail, ensure};
use chess_core::Color;
use chess_core::tree::{GameTree, Step};
use chess_online::board::{Action, BoardClient, ChatLine, GameEvent, GameId, GameState, Link};
use chess_online::{Cause, Error};

use super::connection::{Connection, Effect};
use super::event::{Event, Offer};
use super::mirror::{Mirror, StateSource};
use super::record::Record;
use super::script::Script;
use crate::bell;
use crate::context::{Audience, Context, Interface};

/// Older lines of the chat are forgotten.
const CHAT_LINES: usize = 200;

/// A game on lichess. Whatever happens in it is added to its events.
#[derive(Debug)]
pub(in crate::play) struct RemoteGame {
    pub(super) client: BoardClient,
    pub(super) interface: Interface,
    pub(super) connection: Connection,
    /// `None` until the server has sent the game.
    pub(super) mirror: Option<Mirror>,
    pub(super) record: Record,
    pub(super) presence: Presence,
    pub(super) chat: Vec<ChatLine>,
    /// What the last command has left undone. The next takes its place.
    pub(super) intent: Option<Intent>,
    /// `None` for a person, who can see the board.
    pub(super) script: Option<Script>,
    /// The program may have been stopped, so that what has come meanwhile is old.
    was_suspended: bool,
    pub(in crate::play) events: Vec<Event>,
}

/// Something that the user has asked for, and that cannot be done yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Intent {
    /// To resign, if the next line says so again.
    Resign,
    /// To go on once there is something to do.
    Wait,
    /// To review the game once it is stored.
    Review,
}

/// Whether the opponent is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Here,
    /// They have left, and the game can be claimed from this time on, if the server has named one.
    Gone(Option<Instant>),
    /// They have been gone for long enough.
    Claimable,
}

impl RemoteGame {
    /// Starts to follow the game `id`, which may be at any stage.
    pub(in crate::play) fn join(client: &BoardClient, id: GameId, context: &Context) -> Self {
        let connection = Connection::new(client.game(id, context.waker.clone()), context.now);
        Self { connection, ..Self::unconnected(client.clone(), context.app.interface) }
    }

    pub(super) fn unconnected(client: BoardClient, interface: Interface) -> Self {
        Self {
            client,
            interface,
            connection: Connection::default(),
            mirror: None,
            record: Record::None,
            presence: Presence::Here,
            chat: Vec::new(),
            intent: None,
            script: (interface.audience() == Audience::Script).then(Script::default),
            was_suspended: false,
            events: Vec::new(),
        }
    }

    /// The moves, with the cursor on the position in view.
    pub(in crate::play) fn tree(&self) -> Option<&GameTree> {
        self.mirror.as_ref().map(|mirror| &mirror.tree)
    }

    /// The user's side.
    pub(in crate::play) fn side(&self) -> Option<Color> {
        self.mirror.as_ref().map(Mirror::side)
    }

    /// Whether the server has said so. A game that cannot be followed may well be going on.
    pub(in crate::play) fn is_over(&self) -> bool {
        self.mirror.as_ref().is_some_and(Mirror::is_over)
    }

    /// Whether line mode can do no more in it.
    pub(in crate::play) fn is_finished(&self) -> bool {
        self.is_lost() || self.script.as_ref().is_some_and(|script| script.is_astray)
    }

    /// Whether a script takes a move to have been played that has not been.
    pub(super) fn is_scripts_move_missing(&self) -> bool {
        self.script.is_some() && self.mirror.as_ref().and_then(Mirror::retracted).is_some()
    }

    pub(super) fn is_lost(&self) -> bool {
        self.connection.loss().is_some()
    }

    /// The game, if the server can be asked about it.
    pub(super) fn joined(&self) -> Result<&Mirror> {
        if let Some(error) = self.connection.loss() {
            bail!("{error}");
        }
        self.mirror.as_ref().context("the game has not come from lichess yet")
    }

    /// The game, if it can be played in.
    pub(super) fn in_play(&self) -> Result<&Mirror> {
        ensure!(!self.is_over(), "the game is over");
        self.joined()
    }

    pub(in crate::play) fn ensure_may_move(&self) -> Result<()> {
        let mirror = self.in_play()?;
        ensure!(!mirror.is_looking_back(), "This is an earlier position. Esc returns to the game.");
        ensure!(mirror.is_users_turn(), "it is your opponent's turn");
        Ok(())
    }

    /// The user's side, while the game is in view and the opponent is to move.
    pub(in crate::play) fn waiting_side(&self) -> Option<Color> {
        let mirror = self.in_play().ok()?;
        (!mirror.is_users_turn() && !mirror.is_looking_back()).then(|| mirror.side())
    }

    /// Whether the user's turn is yet to come. A script's comes after the answer to its takeback.
    pub(in crate::play) fn is_turn_to_come(&self) -> bool {
        let is_users_turn = self.mirror.as_ref().is_some_and(Mirror::is_users_turn);
        (!is_users_turn || self.is_scripts_takeback_open()) && !self.is_over() && !self.is_lost()
    }

    fn is_scripts_takeback_open(&self) -> bool {
        let Some(mirror) = &self.mirror else { return false };
        self.script.is_some() && mirror.offerer(Offer::Takeback) == Some(mirror.side())
    }

    /// Whether something that the user has asked for is on its way.
    pub(in crate::play) fn is_busy(&self) -> bool {
        self.connection.is_busy()
            || self.joined().is_ok_and(Mirror::awaits_answer)
            || self.record.is_storing()
            || self.intent == Some(Intent::Wait)
    }

    /// When it must next [`advance`](Self::advance), even if nothing comes.
    pub(in crate::play) fn deadline(&self) -> Option<Instant> {
        let claim = if let Presence::Gone(from) = self.presence { from } else { None };
        self.connection.deadline().into_iter().chain(claim).min()
    }

    pub(in crate::play) fn step(&mut self, step: Step) {
        if let Some(mirror) = &mut self.mirror {
            mirror.tree.go(step).ok();
        }
    }

    /// Takes in what has come. The clocks are the server's, so none stops.
    pub(in crate::play) fn suspend(&mut self, context: &mut Context) {
        self.receive_all(context);
        self.was_suspended = true;
    }

    /// Takes in what has come, and does what is due.
    pub(in crate::play) fn advance(&mut self, context: &mut Context) {
        self.receive_all(context);
        if std::mem::take(&mut self.was_suspended) && !self.is_over() {
            self.connection.refresh();
        }
        if matches!(self.presence, Presence::Gone(Some(from)) if from <= context.now) {
            self.presence = Presence::Claimable;
            self.events.push(Event::ClaimArose);
        }
        if let Some(mirror) = &self.mirror {
            self.events.extend(self.record.advance(mirror, context));
        }
        if !self.has_reason_to_wait() {
            self.take_intent(Intent::Wait);
        }
    }

    /// Whether the review that was asked for too early can be opened now. It says so once.
    pub(in crate::play) fn take_due_review(&mut self) -> bool {
        !self.record.is_storing() && self.take_intent(Intent::Review)
    }

    /// Whether the user had this intent, which they then have no more.
    pub(super) fn take_intent(&mut self, wanted: Intent) -> bool {
        self.intent.take_if(|intent| *intent == wanted).is_some()
    }

    /// Whether the next word is the opponent's: a move, or the answer to an offer.
    fn has_reason_to_wait(&self) -> bool {
        let Ok(mirror) = self.in_play() else { return self.is_turn_to_come() };
        if mirror.offers_to_answer().next().is_some() || self.presence == Presence::Claimable {
            return false;
        }
        !mirror.is_users_turn() || Offer::ALL.iter().any(|&offer| mirror.offerer(offer).is_some())
    }

    fn receive_all(&mut self, context: &mut Context) {
        while let Some(received) = self.connection.receive(context.now) {
            let was_waiting = self.is_turn_to_come();
            self.receive(received, context);
            // A move that is taken back gives the user the turn as much as the opponent's does.
            if was_waiting && self.in_play().is_ok_and(Mirror::is_users_turn) {
                bell::ring(context);
            }
        }
    }

    fn receive(&mut self, received: GameEvent, context: &mut Context) {
        match received {
            GameEvent::Link(link) => self.events.extend(self.connection.follow(link)),
            GameEvent::Full(setup, state) if self.mirror.is_none() => {
                self.mirror = Some(Mirror::new(*setup, state, context.now));
                self.events.push(Event::Joined);
                self.after_state(context);
                if !self.is_over() {
                    bell::ring(context);
                }
            }
            GameEvent::Full(_, state) => self.follow(state, StateSource::OpeningStream, context),
            GameEvent::State(state) => self.follow(state, StateSource::InStream, context),
            GameEvent::Chat(line) => {
                if self.chat.len() == CHAT_LINES {
                    self.chat.remove(0);
                }
                self.chat.push(line.clone());
                self.events.push(Event::Said(line));
            }
            GameEvent::OpponentGone { claim_in } => {
                if self.presence == Presence::Here {
                    self.events.push(Event::OpponentLeft(claim_in));
                }
                if self.presence != Presence::Claimable {
                    let from = claim_in.and_then(|wait| context.now.checked_add(wait));
                    self.presence = Presence::Gone(from);
                }
            }
            GameEvent::OpponentBack => {
                if std::mem::replace(&mut self.presence, Presence::Here) != Presence::Here {
                    self.events.push(Event::OpponentReturned);
                }
            }
            GameEvent::Answered(action, answer) => self.take_answer(&action, answer),
        }
    }

    fn follow(&mut self, state: GameState, source: StateSource, context: &Context) {
        let Some(mirror) = &mut self.mirror else { return };
        let events = mirror.follow(state, source, context.now);
        let has_opponent_moved = events.iter().any(|event| {
            matches!(*event, Event::Moved(node) if mirror.tree.position_at(node).turn() == mirror.side())
        });
        // Their return may have been missed while the stream was down.
        if has_opponent_moved || mirror.is_over() {
            self.presence = Presence::Here;
        }
        if let Some(script) = &mut self.script
            && events.iter().any(|event| matches!(event, Event::TookBack { .. }))
        {
            script.awaits_takeback = false;
        }
        self.events.extend(events);
        self.after_state(context);
    }

    fn after_state(&mut self, context: &Context) {
        let Some(mirror) = &self.mirror else { return };
        if mirror.is_over() {
            self.connection.observe(Effect::End);
        } else if !mirror.is_ahead() {
            self.connection.observe(Effect::Change);
        }
        if matches!(self.record, Record::None) {
            self.record = Record::of(mirror, &self.client, context);
        }
    }

    fn take_answer(&mut self, action: &Action, answer: Result<(), Error>) {
        let refused_token = answer.clone().err().filter(|error| error.cause == Cause::TokenRefused);
        match (action, &mut self.mirror) {
            (&Action::Move(played), Some(mirror)) => {
                self.events.extend(mirror.take_answer(played, answer));
            }
            _ if refused_token.is_some() => {}
            _ => self.events.extend(answer.err().map(Event::Failed)),
        }
        if let Some(error) = refused_token {
            self.connection.follow(Link::Lost(error));
        }
    }
}
