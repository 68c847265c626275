//! A game being played: [`Action`]s go in and [`Event`]s come out.
//!
//! The session does not speak: the narration follows its events.

mod computer;
mod endings;
mod event;
pub mod setup;

use std::time::Instant;

use chess_core::live::LiveGame;
use chess_core::tree::{NodeId, Step};
use chess_core::{Color, Move, Refusal};
use chess_files::open_game::{OpenGame, Playing};

pub use self::computer::ComputerOptions;
use self::computer::Searches;
pub use self::event::{Action, Event, PlayError};
use self::setup::{Computer, Players, Setup};

/// A game with its players, whichever way it is shown.
pub struct PlaySession {
    game: OpenGame<Playing>,
    computer: Option<Computer>,
    searches: Searches,
    /// The side whose offer of a draw stands.
    offer: Option<Color>,
    hint: Option<(NodeId, Move)>,
    events: Vec<Event>,
}

impl PlaySession {
    /// Starts or goes on with `game`, whose tags say who plays.
    pub fn new(mut game: OpenGame<Playing>, options: ComputerOptions) -> Self {
        let computer = Players::of(&game.tree().tags).computer;
        if let Some(computer) = computer.filter(|_| !game.live().has_result()) {
            computer.sign(options.engine.name(), game.live_mut().tags_mut());
        }
        Self {
            game,
            computer,
            searches: Searches::new(computer, options),
            offer: None,
            hint: None,
            events: vec![Event::Started],
        }
    }

    pub fn live(&self) -> &LiveGame {
        self.game.live()
    }

    pub fn game(&self) -> &OpenGame<Playing> {
        &self.game
    }

    /// The game, to save it.
    pub fn game_mut(&mut self) -> &mut OpenGame<Playing> {
        &mut self.game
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
        self.game.tree().cursor()
    }

    pub fn is_looking_back(&self) -> bool {
        self.game.live().is_looking_back()
    }

    /// Brings `node` into view, which changes nothing in the game.
    pub fn view(&mut self, node: NodeId) {
        self.game.go(Step::To(node)).ok();
    }

    /// Moves the view by `plies` along the moves played, or to either end of them.
    pub fn step_view(&mut self, plies: isize) {
        let distance = plies.unsigned_abs();
        self.game.go(if plies < 0 { Step::Back(distance) } else { Step::Forward(distance) }).ok();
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
            self.game.go(Step::End).ok();
        }
        match action {
            Action::Play(chosen) => {
                self.ensure_may_move()?;
                self.play(chosen, now)?;
            }
            Action::Undo => self.undo(now)?,
            Action::Redo => self.redo(now)?,
            Action::Note(text) => {
                let node = self.in_view();
                self.game.live_mut().note(node, &text);
                self.events.push(Event::Noted(self.in_view()));
            }
            Action::Draw(side) => self.draw(side, now)?,
            Action::Accept => self.accept(now)?,
            Action::Decline => self.decline()?,
            Action::Resign(side) => self.resign(side, now)?,
            Action::Rematch => self.rematch(now)?,
            Action::TogglePause | Action::Resume => {
                self.ensure_unfinished()?;
                let is_paused = action == Action::TogglePause && !self.game.live().is_paused();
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
        if is_paused != self.game.live().is_paused() {
            self.game.live_mut().set_paused(is_paused, now);
            self.searches.stop_choosing();
        }
    }

    /// Ends the game if the running side's time is up.
    pub fn check_flag(&mut self, now: Instant) {
        if self.game.live_mut().check_flag(now).is_some() {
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
        let ending = self
            .viewed()
            .map_or(self.game.live().ending(), |node| self.game.live().tree().ending_at(node));
        ending.map_or(Ok(()), |ending| Err(Refusal::GameOver(ending)))
    }

    pub fn ensure_unfinished(&self) -> Result<(), Refusal> {
        self.game.live().ending().map_or(Ok(()), |ending| Err(Refusal::GameOver(ending)))
    }

    fn viewed(&self) -> Option<NodeId> {
        self.is_looking_back().then(|| self.in_view())
    }

    fn play(&mut self, chosen: Move, now: Instant) -> Result<(), Refusal> {
        let mover = self.game.live().position().turn();
        self.game.live_mut().play(chosen, now)?;
        self.events.push(Event::Moved(self.game.live().node()));
        // FIDE 9.1.2: only the other side's move declines an offer.
        let standing =
            self.offer.filter(|&side| side == mover && self.game.live().ending().is_none());
        self.after_change();
        self.offer = standing;
        Ok(())
    }

    fn undo(&mut self, now: Instant) -> Result<(), PlayError> {
        let from = self.game.live().node();
        if let Some(ending) = self.game.live_mut().reopen(now) {
            self.events.push(Event::Withdrew(ending));
        } else {
            // Against the computer, the player's own move is the one to take back.
            let plies = if self.computer.is_some() && !self.is_computers_turn() { 2 } else { 1 };
            self.game.live().tree().ancestors(from).nth(plies).ok_or(PlayError::NothingToUndo)?;
            (0..plies).for_each(|_| _ = self.game.live_mut().undo(now));
            self.events.push(Event::TookBack(from));
        }
        self.after_change();
        Ok(())
    }

    fn redo(&mut self, now: Instant) -> Result<(), PlayError> {
        self.ensure_unfinished()?;
        self.game.live_mut().redo(now).ok_or(PlayError::NothingToRedo)?;
        self.events.push(Event::Moved(self.game.live().node()));
        if self.is_computers_turn() && self.game.live_mut().redo(now).is_some() {
            self.events.push(Event::Moved(self.game.live().node()));
        }
        self.after_change();
        Ok(())
    }

    fn rematch(&mut self, now: Instant) -> Result<(), PlayError> {
        if !self.game.live().has_result() {
            return Err(PlayError::NotOver);
        }
        let options = self.searches.options_for_next_game();
        let live = Setup::rematch(self.live()).into_game(options.engine.name());
        self.computer = Players::of(&live.tree().tags).computer;
        self.game.start_next(live, now);
        self.searches = Searches::new(self.computer, options);
        self.offer = None;
        self.hint = None;
        self.events.push(Event::Started);
        Ok(())
    }

    /// Drops whatever belonged to the old position, and reports how the game now stands.
    fn after_change(&mut self) {
        self.offer = None;
        self.searches.stop_choosing();
        self.searches.stop_advising_unless(self.viewed());
        match (self.game.live().ending(), self.available_claim()) {
            (Some(ending), _) => self.events.push(Event::Ended(ending)),
            (None, claim) => self.events.extend(claim.map(Event::ClaimArose)),
        }
    }
}
