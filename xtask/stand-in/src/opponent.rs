//! The other player of a game on lichess, whom a test moves step by step.

use std::sync::Arc;
use std::time::Duration;

use chess_core::{CastlingNotation, Color};

use crate::lichess::board::round::{Action, Round};
use crate::lichess::board::site::OfferKind;
use crate::lichess::board::terms::Terms;
use crate::state::{Shared, State};

/// The user's opponent in one game.
///
/// A method panics if the rules forbid what it does, or if it has waited for twenty seconds.
#[derive(Clone, Debug)]
pub struct Opponent {
    shared: Arc<Shared>,
    id: String,
}

impl Opponent {
    pub(crate) fn new(shared: Arc<Shared>, id: String) -> Self {
        Self { shared, id }
    }

    /// The game's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The game's terms.
    pub fn terms(&self) -> Terms {
        self.with_round(|round| round.terms.clone())
    }

    /// The moves so far, in SAN.
    pub fn moves(&self) -> Vec<String> {
        self.with_round(|round| round.moves_in_san())
    }

    /// A `GameStatusName`, such as `started` or `mate`.
    pub fn status(&self) -> &'static str {
        self.with_round(|round| round.status)
    }

    /// Waits for its turn, and plays a move given in SAN or UCI.
    pub fn play(&self, text: &str) {
        let what = format!("the turn to play {text}");
        self.wait_until(&what, |round| round.turn() != round.terms.color);
        self.play_now(text);
    }

    /// Plays these moves at once, the user's too, as if on another device.
    pub fn play_both(&self, moves: &str) {
        moves.split_whitespace().for_each(|text| self.play_now(text));
    }

    /// Offers or accepts a draw, or with `false` declines one.
    pub fn draw(&self, yes: bool) {
        self.act(self.color(), &Action::Draw(yes));
    }

    /// Asks for or grants a takeback, or with `false` declines one.
    pub fn takeback(&self, yes: bool) {
        self.act(self.color(), &Action::Takeback(yes));
    }

    /// Resigns, which aborts a game in which a side has yet to move.
    pub fn resign(&self) {
        self.act(self.color(), &Action::Resign);
    }

    /// Aborts the game.
    pub fn abort(&self) {
        self.act(self.color(), &Action::Abort);
    }

    /// Lets the time of `color` run out.
    pub fn flag(&self, color: Color) {
        self.act(color, &Action::RunOutOfTime);
    }

    /// Sets the clock of `color`, and sends the state.
    pub fn set_clock(&self, color: Color, time: Duration) {
        self.shared.change(|state| {
            self.round(state).set_clock(color, time);
            state.lichess.board.publish(&self.id);
        });
    }

    /// Leaves the game, which the user may claim after this many `seconds`.
    pub fn leave(&self, seconds: u64) {
        let wait = Duration::from_secs(seconds);
        self.shared.change(|state| state.lichess.board.set_absence(&self.id, Some(wait)));
    }

    /// Returns to the game.
    pub fn come_back(&self) {
        self.shared.change(|state| state.lichess.board.set_absence(&self.id, None));
    }

    /// Writes in the players' chat.
    pub fn say(&self, text: &str) {
        self.say_in("player", &self.terms().opponent, text);
    }

    /// Lets anyone write in the room `player` or `spectator`.
    pub fn say_in(&self, room: &str, name: &str, text: &str) {
        self.shared.change(|state| state.lichess.board.say(&self.id, room, name, text));
    }

    /// Chooses how castling is spelled from now on, in the moves already played too.
    pub fn spell_castling(&self, notation: CastlingNotation) {
        self.with_round(|round| round.castling = notation);
    }

    /// Challenges the user to a rematch, and gives the challenge's id.
    pub fn rematch(&self) -> String {
        let terms = Terms { color: self.color(), ..self.terms() };
        let of = Some(self.id.clone());
        self.shared
            .change(|state| state.lichess.board.offer(OfferKind::Incoming, terms, of).id.clone())
    }

    /// Waits until the game has just `count` moves, of both sides together.
    pub fn wait_for_moves(&self, count: usize) {
        self.wait_until(&format!("{count} moves"), |round| round.game.moves().len() == count);
    }

    /// Waits until the user offers a draw.
    pub fn wait_for_draw_offer(&self) {
        self.wait_until("a draw offer", |round| round.draw_offer == Some(round.terms.color));
    }

    /// Waits until the user asks for a takeback.
    pub fn wait_for_takeback_offer(&self) {
        self.wait_until("a takeback", |round| round.takeback_offer == Some(round.terms.color));
    }

    /// Waits for the user's next line of chat.
    pub fn wait_for_chat(&self) -> String {
        self.wait_until("a line of chat", |round| !round.unread.is_empty());
        self.with_round(|round| round.unread.remove(0))
    }

    /// Waits until the game is over, and gives its status.
    pub fn wait_for_end(&self) -> &'static str {
        self.wait_until("the end of the game", Round::is_over);
        self.status()
    }

    /// Answers the chat, accepts an offer, or else plays the move that takes the most.
    pub(crate) fn respond(&self) {
        if let Some(text) = self.with_round(|round| round.unread.pop()) {
            self.say(&format!("You said: {text}"));
        }
        self.shared.change(|state| {
            let round = self.round(state);
            let color = !round.terms.color;
            if let Some(action) = simple_action(round) {
                // A game that is over refuses it.
                state.lichess.board.act(&self.id, color, &action).ok();
            }
        });
    }

    fn color(&self) -> Color {
        !self.terms().color
    }

    fn play_now(&self, text: &str) {
        let position = self.with_round(|round| round.game.position().clone());
        let legal = position.read_move(text).unwrap_or_else(|why| panic!("{text}: {why}"));
        self.act(position.turn(), &Action::Move(legal.coordinates(CastlingNotation::Chess960)));
    }

    fn act(&self, color: Color, action: &Action) {
        let done = self.shared.change(|state| state.lichess.board.act(&self.id, color, action));
        done.unwrap_or_else(|why| panic!("{action:?}: {why}"));
    }

    fn wait_until(&self, what: &str, holds: impl Fn(&Round) -> bool) {
        self.shared.wait_for(what, |state| holds(self.round(state)).then_some(()));
    }

    fn with_round<T>(&self, visit: impl FnOnce(&mut Round) -> T) -> T {
        visit(self.round(&mut self.shared.lock()))
    }

    fn round<'a>(&self, state: &'a mut State) -> &'a mut Round {
        state.lichess.board.round(&self.id).expect("no game is ever removed")
    }
}

fn simple_action(round: &Round) -> Option<Action> {
    let user = round.terms.color;
    if round.draw_offer == Some(user) {
        return Some(Action::Draw(true));
    }
    if round.takeback_offer == Some(user) {
        return Some(Action::Takeback(true));
    }
    if round.turn() == user {
        return None;
    }
    let position = round.game.position();
    // The key of the next position breaks ties, as chance would.
    let best = position.legal_moves().into_iter().max_by_key(|&legal| {
        let next = position.after(legal);
        let gain = (next.material_balance() - position.material_balance()).abs();
        (next.is_checkmate(), gain, next.key())
    })?;
    Some(Action::Move(best.coordinates(CastlingNotation::Chess960)))
}
