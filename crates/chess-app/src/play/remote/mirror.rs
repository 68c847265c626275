//! The game as the server last gave it, with at most one move of the user's on top.

use std::time::{Duration, Instant};

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, Move, Position, Refusal};
use chess_online::Error;
use chess_online::board::{GameSetup, GameState, Pace, Status};

use super::event::{Event, Offer, Retraction};

/// The clocks start once each side has moved, and until then the game can be aborted.
const OPENING_PLIES: usize = 2;

/// A copy of the server's game. It decides nothing: no flag falls here, and no rule ends the game.
#[derive(Debug)]
pub(super) struct Mirror {
    pub(super) setup: GameSetup,
    pub(super) state: GameState,
    /// When `state` came.
    received: Instant,
    /// One line of moves. Its cursor is the position in view.
    pub(super) tree: GameTree,
    /// The end of the server's moves.
    confirmed: NodeId,
    sent: Option<SentMove>,
    /// The user's move that was taken back, until another is shown or played.
    retracted: Option<NodeId>,
}

/// How a state has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StateSource {
    /// As the first of a stream, which is sure to be up to date.
    OpeningStream,
    /// Later, so that it may have crossed with the user's move.
    InStream,
}

/// A move that is shown, and that no state has had yet.
#[derive(Debug)]
struct SentMove {
    node: NodeId,
    /// The answer to its request, once that has come or been lost.
    answer: Option<Result<(), Error>>,
}

impl Mirror {
    pub(super) fn new(setup: GameSetup, state: GameState, now: Instant) -> Self {
        let mut tree = GameTree::new(setup.start.clone());
        tree.tags = setup.tags(&state);
        let mut mirror = Self {
            setup,
            state,
            received: now,
            tree,
            confirmed: NodeId::ROOT,
            sent: None,
            retracted: None,
        };
        mirror.extend_from(0);
        mirror.tree.go_to(mirror.confirmed);
        mirror
    }

    /// Where play stands, as the user sees it.
    pub(super) fn node(&self) -> NodeId {
        self.sent.as_ref().map_or(self.confirmed, |sent| sent.node)
    }

    pub(super) fn position(&self) -> &Position {
        self.tree.position_at(self.node())
    }

    /// The user's side.
    pub(super) fn side(&self) -> Color {
        self.setup.side
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.status.is_over()
    }

    pub(super) fn is_users_turn(&self) -> bool {
        self.position().turn() == self.side()
    }

    pub(super) fn is_looking_back(&self) -> bool {
        self.tree.cursor() != self.node()
    }

    /// Whether a move of the user's has yet to be confirmed.
    pub(super) fn is_ahead(&self) -> bool {
        self.sent.is_some()
    }

    /// Whether the server has said nothing at all of the user's move.
    pub(super) fn awaits_answer(&self) -> bool {
        self.sent.as_ref().is_some_and(|sent| sent.answer.is_none())
    }

    /// The user's move that was taken back, if the game has waited for them since.
    pub(super) fn retracted(&self) -> Option<NodeId> {
        self.retracted.filter(|_| !self.is_over())
    }

    /// The side to move in the server's game; `None` once that is over.
    pub(super) fn turn(&self) -> Option<Color> {
        (!self.is_over()).then(|| self.tree.position_at(self.confirmed).turn())
    }

    /// Whether it is played at a sitting, and not by correspondence.
    pub(super) fn is_real_time(&self) -> bool {
        matches!(self.setup.pace, Pace::Clock { .. })
    }

    pub(super) fn can_be_aborted(&self) -> bool {
        self.state.moves.len() < OPENING_PLIES
    }

    /// Whether an import would keep it, once it is over.
    pub(super) fn is_worth_keeping(&self) -> bool {
        !self.state.moves.is_empty()
            && !matches!(self.state.status, Status::Aborted | Status::NoStart)
    }

    /// The side whose `offer` stands.
    pub(super) fn offerer(&self, offer: Offer) -> Option<Color> {
        offerer(&self.state, offer)
    }

    /// The opponent's offers that wait for an answer.
    pub(super) fn offers_to_answer(&self) -> impl Iterator<Item = Offer> {
        Offer::ALL.into_iter().filter(|&offer| self.offerer(offer) == Some(!self.side()))
    }

    /// The side whose time the server is counting.
    pub(super) fn running(&self) -> Option<Color> {
        self.turn().filter(|_| !self.can_be_aborted() && self.setup.pace != Pace::Unlimited)
    }

    /// How long `side` has left at `now`; `None` in a game without a limit.
    pub(super) fn remaining(&self, side: Color, now: Instant) -> Option<Duration> {
        if self.setup.pace == Pace::Unlimited {
            return None;
        }
        let used = if self.running() == Some(side) { self.age(now) } else { Duration::ZERO };
        Some(self.state.time(side).saturating_sub(used))
    }

    /// How long the side to move has for its first move, before the server aborts the game.
    pub(super) fn time_for_first_move(&self, now: Instant) -> Option<Duration> {
        let applies = self.can_be_aborted() && !self.is_over() && !self.is_ahead();
        let limit = self.state.first_move_within.filter(|_| applies)?;
        Some(limit.saturating_sub(self.age(now)))
    }

    /// Shows a move of the user's, which the server has yet to hear of.
    pub(super) fn show(&mut self, chosen: Move) -> Result<NodeId, Refusal> {
        if self.position().pass() == Some(chosen) {
            return Err(Refusal::PassInPlay);
        }
        let node = self.tree.add_move(self.confirmed, chosen)?;
        self.tree.go_to(node);
        self.retracted = None;
        self.sent = Some(SentMove { node, answer: None });
        Ok(node)
    }

    /// Takes in the server's `answer` to the move `played`. After any answer but a refusal, the
    /// move stays until a state decides.
    pub(super) fn take_answer(&mut self, played: Move, answer: Result<(), Error>) -> Option<Event> {
        let sent =
            self.sent.as_mut().filter(|sent| self.tree.move_to(sent.node) == Some(played))?;
        let is_refused = answer.as_ref().is_err_and(Error::is_refusal);
        sent.answer = Some(answer);
        if is_refused { self.retract() } else { None }
    }

    /// Goes to `state`, and says what has changed.
    pub(super) fn follow(
        &mut self,
        state: GameState,
        source: StateSource,
        now: Instant,
    ) -> Vec<Event> {
        // A state that is repeated would put the running clock back.
        if self.is_over() || state == self.state && source == StateSource::InStream {
            return Vec::new();
        }
        let was_looking_back = self.is_looking_back();
        let earlier = std::mem::replace(&mut self.state, state);
        self.received = now;
        self.tree.tags = self.setup.tags(&self.state);

        let mut events = Vec::from_iter(self.settle_sent_move(&earlier, source));
        let shown = self.sent.take_if(|_| self.state.moves != earlier.moves).map(|sent| sent.node);
        let pairs = earlier.moves.iter().zip(&self.state.moves);
        let common = pairs.take_while(|(old, new)| old == new).count();
        events.extend(self.cut_to(common));
        let added = self.extend_from(common);
        events.extend(added.into_iter().filter(|&node| Some(node) != shown).map(Event::Moved));
        if !was_looking_back {
            self.tree.go_to(self.node());
        }
        if self.is_over() {
            events.push(Event::Ended);
        } else {
            events.extend(Offer::ALL.into_iter().filter_map(|offer| self.news_of(offer, &earlier)));
        }
        events
    }

    fn age(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.received)
    }

    /// Retracts the user's move if the state that has followed `earlier` shows that it was not played.
    fn settle_sent_move(&mut self, earlier: &GameState, source: StateSource) -> Option<Event> {
        let sent = self.sent.as_ref()?;
        let next = self.state.moves.strip_prefix(&earlier.moves[..]).and_then(<[Move]>::first);
        let is_played = next.copied() == self.tree.move_to(sent.node);
        let is_decided = self.state.moves != earlier.moves
            || self.is_over()
            || source == StateSource::OpeningStream && sent.answer.is_some();
        if is_decided && !is_played { self.retract() } else { None }
    }

    fn retract(&mut self) -> Option<Event> {
        let SentMove { node, answer } = self.sent.take()?;
        self.tree.delete(node);
        self.retracted = Some(node);
        let reason = answer.and_then(Result::err).map_or(Retraction::Overtaken, Retraction::Failed);
        Some(Event::Retracted(node, reason))
    }

    /// Drops the confirmed moves after the first `plies`.
    fn cut_to(&mut self, plies: usize) -> Option<Event> {
        let first_dropped = *self.tree.path_to(self.confirmed).get(plies)?;
        let from = self.confirmed;
        self.confirmed = self.tree.parent(first_dropped)?;
        self.tree.delete(first_dropped);
        Some(Event::TookBack { from, to: self.confirmed })
    }

    /// Adds the server's moves after the first `plies`, and returns their nodes.
    fn extend_from(&mut self, plies: usize) -> Vec<NodeId> {
        let mut added = Vec::new();
        for &played in &self.state.moves[plies..] {
            // The moves are legal, and lichess ends a game long before a tree is full.
            let Ok(node) = self.tree.add_move(self.confirmed, played) else { break };
            self.confirmed = node;
            self.retracted = None;
            added.push(node);
        }
        // A state has the time after the last move only.
        if let Some(&last) = added.last().filter(|_| self.is_real_time()) {
            let mover = !self.tree.position_at(last).turn();
            self.tree.notes_mut(last).set_clock(self.state.time(mover));
        }
        added
    }

    /// What has become of `offer` since `earlier`. One that a move has ended needs no word.
    fn news_of(&self, offer: Offer, earlier: &GameState) -> Option<Event> {
        match (offerer(earlier, offer), self.offerer(offer)) {
            (before, Some(side)) if before != Some(side) => Some(Event::Offered(offer, side)),
            (Some(side), None) if earlier.moves == self.state.moves => {
                Some(Event::Declined(offer, side))
            }
            _ => None,
        }
    }
}

fn offerer(state: &GameState, offer: Offer) -> Option<Color> {
    let side = match offer {
        Offer::Draw => state.draw_offer,
        Offer::Takeback => state.takeback_offer,
    };
    side.filter(|_| !state.status.is_over())
}
