//! A game being played: [`Action`]s go in and [`Event`]s come out.
//!
//! The session neither saves nor speaks. [`autosave`] and the narration each follow its events.

pub mod autosave;
mod computer;
mod endings;
mod event;
pub mod setup;

use std::time::{Duration, Instant};

use chess_core::live::LiveGame;
use chess_core::tree::NodeId;
use chess_core::{Color, Move, Refusal};

pub use self::computer::ComputerOptions;
use self::computer::Searches;
pub use self::event::{Action, Event, PlayError};
use self::setup::{Computer, Players, Setup};

/// A game with its players, whichever way it is shown.
pub struct PlaySession {
    live: LiveGame,
    /// Where play began, and where a rematch will.
    origin: NodeId,
    /// An earlier position that is being looked at.
    viewed: Option<NodeId>,
    computer: Option<Computer>,
    searches: Searches,
    /// The side whose offer of a draw stands.
    offer: Option<Color>,
    hint: Option<(NodeId, Move)>,
    events: Vec<Event>,
}

impl PlaySession {
    /// Starts a new game.
    pub fn start(setup: Setup, options: ComputerOptions) -> Self {
        let live = setup.into_game();
        Self { origin: live.node(), ..Self::resume(live, options) }
    }

    /// Goes on with `live`, whose tags say who plays.
    pub fn resume(mut live: LiveGame, options: ComputerOptions) -> Self {
        let computer = Players::of(&live.tree().tags).computer;
        if let Some(computer) = computer.filter(|_| !live.has_result()) {
            computer.sign(options.engine.name(), live.tags_mut());
        }
        Self {
            live,
            origin: NodeId::ROOT,
            viewed: None,
            computer,
            searches: Searches::new(computer, options),
            offer: None,
            hint: None,
            events: vec![Event::Started],
        }
    }

    pub fn live(&self) -> &LiveGame {
        &self.live
    }

    pub fn computer(&self) -> Option<Computer> {
        self.computer
    }

    /// The side that sits at the near end of the board.
    pub fn near_side(&self) -> Color {
        self.computer.map_or(Color::White, |computer| !computer.side)
    }

    /// The position in view: an earlier one, or else where play stands.
    pub fn in_view(&self) -> NodeId {
        self.viewed.unwrap_or(self.live.node())
    }

    pub fn is_looking_back(&self) -> bool {
        self.viewed.is_some()
    }

    /// Brings `node` into view, which changes nothing in the game.
    pub fn view(&mut self, node: NodeId) {
        self.viewed = Some(node).filter(|&node| node != self.live.node());
    }

    /// Moves the view by `plies` along the moves played, or to either end of them.
    pub fn step_view(&mut self, plies: isize) {
        let tree = self.live.tree();
        let line = tree.path_to(self.live.node());
        let wanted = tree.path_to(self.in_view()).len().saturating_add_signed(plies);
        self.view(line[..wanted.min(line.len())].last().copied().unwrap_or(NodeId::ROOT));
    }

    /// The move of the last hint, while its position is in view.
    pub fn hint(&self) -> Option<Move> {
        self.hint.filter(|&(node, _)| node == self.in_view()).map(|(_, hint)| hint)
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Takes `action`. One that is about the game as it stands brings that back into view.
    pub fn execute(&mut self, action: Action, now: Instant) -> Result<(), PlayError> {
        self.check_flag(now);
        if !matches!(
            action,
            Action::Note(_)
                | Action::Hint
                | Action::Evaluate
                | Action::TogglePause
                | Action::Resume
        ) {
            self.viewed = None;
        }
        match action {
            Action::Play(chosen) => {
                self.ensure_may_move()?;
                self.play(chosen, now)?;
            }
            Action::Undo => self.undo(now)?,
            Action::Redo => self.redo(now)?,
            Action::Note(text) => {
                self.live.note(self.in_view(), &text);
                self.events.push(Event::Noted(self.in_view()));
            }
            Action::Draw(side) => self.draw(side, now)?,
            Action::Accept => self.accept(now)?,
            Action::Decline => self.decline()?,
            Action::Resign(side) => self.resign(side, now)?,
            Action::Rematch => self.rematch(now)?,
            Action::TogglePause | Action::Resume => {
                self.ensure_unfinished()?;
                let is_paused = action == Action::TogglePause && !self.live.is_paused();
                self.set_paused(is_paused, now);
                self.events.push(if is_paused { Event::Paused } else { Event::Resumed });
            }
            Action::Hint => self.ask_for_hint()?,
            Action::Evaluate => self.ask_for_evaluation()?,
        }
        Ok(())
    }

    /// Stops or starts the clocks, and the computer with them.
    pub fn set_paused(&mut self, is_paused: bool, now: Instant) {
        self.check_flag(now);
        if is_paused != self.live.is_paused() {
            self.live.set_paused(is_paused, now);
            self.searches.stop_choosing();
        }
    }

    /// Gives the running side back time that it could not use.
    pub fn excuse(&mut self, lost: Duration) {
        self.live.excuse(lost);
    }

    /// Ends the game if the running side's time is up.
    pub fn check_flag(&mut self, now: Instant) {
        if self.live.check_flag(now).is_some() {
            self.after_change();
        }
    }

    /// Whether a person may move now.
    pub fn ensure_may_move(&self) -> Result<(), PlayError> {
        self.ensure_unfinished()?;
        if self.is_computers_turn() { Err(PlayError::ComputersTurn) } else { Ok(()) }
    }

    /// Whether the position in view has moves to make.
    pub fn ensure_view_is_open(&self) -> Result<(), Refusal> {
        let ending =
            self.viewed.map_or(self.live.ending(), |node| self.live.tree().ending_at(node));
        ending.map_or(Ok(()), |ending| Err(Refusal::GameOver(ending)))
    }

    pub fn ensure_unfinished(&self) -> Result<(), Refusal> {
        self.live.ending().map_or(Ok(()), |ending| Err(Refusal::GameOver(ending)))
    }

    fn play(&mut self, chosen: Move, now: Instant) -> Result<(), Refusal> {
        let mover = self.live.position().turn();
        self.live.play(chosen, now)?;
        self.events.push(Event::Moved(self.live.node()));
        // FIDE 9.1.2: only the other side's move declines an offer.
        let standing = self.offer.filter(|&side| side == mover && self.live.ending().is_none());
        self.after_change();
        self.offer = standing;
        Ok(())
    }

    fn undo(&mut self, now: Instant) -> Result<(), PlayError> {
        let from = self.live.node();
        if let Some(ending) = self.live.reopen(now) {
            self.events.push(Event::Withdrew(ending));
        } else {
            // Against the computer, the player's own move is the one to take back.
            let plies = if self.computer.is_some() && !self.is_computers_turn() { 2 } else { 1 };
            self.live.tree().ancestors(from).nth(plies).ok_or(PlayError::NothingToUndo)?;
            (0..plies).for_each(|_| _ = self.live.undo(now));
            self.events.push(Event::TookBack(from));
        }
        self.after_change();
        Ok(())
    }

    fn redo(&mut self, now: Instant) -> Result<(), PlayError> {
        self.ensure_unfinished()?;
        self.live.redo(now).ok_or(PlayError::NothingToRedo)?;
        self.events.push(Event::Moved(self.live.node()));
        if self.is_computers_turn() && self.live.redo(now).is_some() {
            self.events.push(Event::Moved(self.live.node()));
        }
        self.after_change();
        Ok(())
    }

    fn rematch(&mut self, now: Instant) -> Result<(), PlayError> {
        if !self.live.has_result() {
            return Err(PlayError::NotOver);
        }
        let mut events = self.take_events();
        events.push(Event::Superseded(self.live.to_record(now).map(Box::new)));
        let setup = Setup::rematch(&self.live, self.origin);
        *self = Self::start(setup, self.searches.options_for_next_game());
        self.events.splice(..0, events);
        Ok(())
    }

    /// Drops whatever belonged to the old position, and reports how the game now stands.
    fn after_change(&mut self) {
        self.offer = None;
        self.searches.stop_choosing();
        self.searches.stop_advising_unless(self.viewed);
        self.events
            .extend(self.live.take_superseded().map(Box::new).map(Some).map(Event::Superseded));
        match (self.live.ending(), self.available_claim()) {
            (Some(ending), _) => self.events.push(Event::Ended(ending)),
            (None, claim) => self.events.extend(claim.map(Event::ClaimArose)),
        }
    }
}
