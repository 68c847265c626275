//! A game between its players: whose move it is, and what each may do.

use std::time::Instant;

use chess_core::live::LiveGame;
use chess_core::tree::NodeId;
use chess_core::{Color, DrawClaim, Ending, Move, Refusal};
use chess_files::open_game::{OpenGame, Playing};
use chess_study::players::{Computer, Players};

use super::event::{Event, PlayError};
use super::searches::{ComputerOptions, Searches};
use super::setup::Setup;

/// A game with its players. Whatever happens in it is added to its events.
#[derive(Debug)]
pub(super) struct PlayedGame {
    pub(super) open: OpenGame<Playing>,
    pub(super) computer: Option<Computer>,
    pub(super) searches: Searches,
    /// The side whose offer of a draw stands.
    pub(super) offer: Option<Color>,
    /// The last hint, with the node that it was for.
    pub(super) hint: Option<(NodeId, Move)>,
    /// The last command was a `resign` that named nobody, so the next line may be just a side.
    pub(super) has_asked_who_resigns: bool,
    /// The clocks were stopped because the players could not see the board.
    pub(super) is_suspended: bool,
    pub(super) events: Vec<Event>,
}

impl PlayedGame {
    /// Starts or goes on with `open`, whose tags say who plays.
    pub(super) fn new(mut open: OpenGame<Playing>, options: ComputerOptions) -> Self {
        let mut computer = Players::of(&open.tree().tags).computer;
        let mut events = vec![Event::Started];
        if let Some(computer) = &mut computer {
            // The tag keeps the level that was asked for, which the next engine may be able to play.
            let asked = computer.level;
            computer.level = options.engine.nearest_level(asked);
            if !open.live().has_result() {
                computer.sign(options.engine.name(), open.live_mut().tags_mut());
            }
            if computer.level != asked {
                events.push(Event::LevelReplaced { asked, nearest: computer.level });
            }
        }
        let level = computer.map(|computer| computer.level).unwrap_or_default();
        let searches = Searches::new(level, options);
        Self {
            open,
            computer,
            searches,
            offer: None,
            hint: None,
            has_asked_who_resigns: false,
            is_suspended: false,
            events,
        }
    }

    pub(super) fn live(&self) -> &LiveGame {
        self.open.live()
    }

    pub(super) fn is_computers_turn(&self) -> bool {
        self.computer.is_some_and(|computer| computer.side == self.live().position().turn())
    }

    /// The draw that a person could claim now.
    pub(super) fn available_claim(&self) -> Option<DrawClaim> {
        self.live().available_claim().or_else(|| self.claim_before_reply())
    }

    /// Whether a person may move where play stands.
    pub(super) fn ensure_may_move(&self) -> Result<(), PlayError> {
        self.ensure_unfinished()?;
        if self.is_computers_turn() { Err(PlayError::ComputersTurn) } else { Ok(()) }
    }

    pub(super) fn ensure_unfinished(&self) -> Result<(), Refusal> {
        self.live().ending().map_or(Ok(()), |ending| Err(Refusal::GameOver(ending)))
    }

    pub(super) fn play(&mut self, chosen: Move, now: Instant) -> Result<(), Refusal> {
        let mover = self.live().position().turn();
        let has_offered = self.offer == Some(mover);
        self.open.live_mut().play(chosen, now)?;
        self.events.push(Event::Moved(self.live().node()));
        self.after_change();
        // FIDE 9.1.2: only the other side's move declines an offer.
        if has_offered && self.live().ending().is_none() {
            self.offer = Some(mover);
        }
        Ok(())
    }

    pub(super) fn undo(&mut self, now: Instant) -> Result<(), PlayError> {
        let from = self.live().node();
        if let Some(ending) = self.open.live_mut().reopen(now) {
            self.events.push(Event::Withdrew(ending));
        } else {
            // Against the computer, the player's own move is the one to take back.
            let plies = if self.has_computer_replied() { 2 } else { 1 };
            self.open.tree().ancestors(from).nth(plies).ok_or(PlayError::NothingToUndo)?;
            for _ in 0..plies {
                self.open.live_mut().undo(now);
            }
            self.events.push(Event::TookBack(from));
        }
        self.after_change();
        Ok(())
    }

    pub(super) fn redo(&mut self, now: Instant) -> Result<(), PlayError> {
        self.ensure_unfinished()?;
        self.open.live_mut().redo(now).ok_or(PlayError::NothingToRedo)?;
        self.events.push(Event::Moved(self.live().node()));
        if self.is_computers_turn() && self.open.live_mut().redo(now).is_some() {
            self.events.push(Event::Moved(self.live().node()));
        }
        self.after_change();
        Ok(())
    }

    pub(super) fn resign(&mut self, side: Option<Color>, now: Instant) -> Result<(), PlayError> {
        let ending = Ending::by_resignation(self.acting_side(side)?, self.live().position());
        self.declare(ending, now)
    }

    pub(super) fn declare(&mut self, ending: Ending, now: Instant) -> Result<(), PlayError> {
        self.open.live_mut().declare(ending, now)?;
        self.after_change();
        Ok(())
    }

    pub(super) fn rematch(&mut self, now: Instant) -> Result<(), PlayError> {
        if !self.live().has_result() {
            return Err(PlayError::NotOver);
        }
        let mut options = self.searches.options.clone();
        // The next game should not be this one again.
        options.seed = options.seed.wrapping_add(1);
        let next = Setup::rematch(self.live()).into_game(options.engine.name());
        self.open.start_next(next, now);
        *self = Self::new(self.open.take(), options);
        self.events.retain(|event| !matches!(event, Event::LevelReplaced { .. }));
        Ok(())
    }

    /// Stops or starts the clocks, and the computer with them.
    pub(super) fn set_paused(&mut self, is_paused: bool, now: Instant) {
        self.check_flag(now);
        if is_paused != self.live().is_paused() {
            self.open.live_mut().set_paused(is_paused, now);
            self.searches.stop_choosing();
        }
    }

    /// Ends the game if the running side's time is up.
    pub(super) fn check_flag(&mut self, now: Instant) {
        if self.open.live_mut().check_flag(now).is_some() {
            self.after_change();
        }
    }

    /// The side that was `named`, or else the computer's opponent, or else the side to move.
    pub(super) fn acting_side(&self, named: Option<Color>) -> Result<Color, PlayError> {
        match self.computer {
            Some(computer) if named == Some(computer.side) => {
                Err(PlayError::ComputersSide(computer.side))
            }
            Some(computer) => Ok(!computer.side),
            None => Ok(named.unwrap_or(self.live().position().turn())),
        }
    }

    fn has_computer_replied(&self) -> bool {
        self.computer.is_some() && !self.is_computers_turn()
    }

    /// FIDE 9.2 and 9.3 let a player claim with the move that earns the claim. Here the claim
    /// follows the move, and the computer must not defeat it by answering first.
    fn claim_before_reply(&self) -> Option<DrawClaim> {
        let tree = self.open.tree();
        let node = self.live().node();
        let is_declared = self.live().ending() != tree.ending_at(node);
        if is_declared || !self.has_computer_replied() {
            return None;
        }
        tree.claim_at(tree.parent(node)?)
    }

    /// Drops whatever belonged to the old position, and reports how the game now stands.
    fn after_change(&mut self) {
        self.offer = None;
        self.searches.stop_choosing();
        self.searches.stop_advising_unless_at(self.open.tree().cursor());
        match self.live().ending() {
            Some(ending) => self.events.push(Event::Ended(ending)),
            None => self.events.extend(self.available_claim().map(Event::ClaimArose)),
        }
    }
}
