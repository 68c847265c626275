//! Ending a game by the players' word: offers, claims and resignation.

use std::time::Instant;

use chess_core::{Color, DrawClaim, Ending};

use super::{Event, PlayError, PlaySession};

impl PlaySession {
    /// The side whose offer of a draw stands.
    pub fn offer(&self) -> Option<Color> {
        self.offer
    }

    /// The draw that a person could claim now.
    pub fn available_claim(&self) -> Option<DrawClaim> {
        self.game.live().available_claim().or_else(|| self.claim_before_reply())
    }

    /// FIDE 9.2 and 9.3 let a player claim with the move that earns the claim. Here the claim
    /// follows the move, and the computer must not defeat it by answering first.
    fn claim_before_reply(&self) -> Option<DrawClaim> {
        let tree = self.game.live().tree();
        let has_replied = self.computer.is_some() && !self.is_computers_turn();
        let is_declared = self.game.live().ending() != tree.ending_at(self.game.live().node());
        tree.claim_at(tree.parent(self.game.live().node()).filter(|_| has_replied && !is_declared)?)
    }

    pub(super) fn draw(&mut self, side: Option<Color>, now: Instant) -> Result<(), PlayError> {
        let side = self.acting_side(side)?;
        if let Some(claim) = self.available_claim() {
            if self.game.live().available_claim().is_none() {
                self.game.live_mut().undo(now);
            }
            return self.declare(Ending::Claimed(claim), now);
        }
        self.ensure_unfinished()?;
        match self.computer {
            Some(computer)
                if chess_engine::accepts_draw(
                    &self.game.tree().game_at(self.game.live().node()),
                    computer.side,
                ) =>
            {
                self.events.push(Event::ComputerAccepted);
                return self.declare(Ending::Agreement, now);
            }
            Some(_) => self.events.push(Event::ComputerDeclined),
            None => {
                self.offer = Some(side);
                self.events.push(Event::DrawOffered(side));
            }
        }
        Ok(())
    }

    pub(super) fn accept(&mut self, now: Instant) -> Result<(), PlayError> {
        self.take_offer()?;
        self.declare(Ending::Agreement, now)
    }

    pub(super) fn decline(&mut self) -> Result<(), PlayError> {
        self.take_offer()?;
        self.events.push(Event::DrawDeclined);
        Ok(())
    }

    pub(super) fn resign(&mut self, side: Option<Color>, now: Instant) -> Result<(), PlayError> {
        self.declare(
            Ending::by_resignation(self.acting_side(side)?, self.game.live().position()),
            now,
        )
    }

    pub(super) fn declare(&mut self, ending: Ending, now: Instant) -> Result<(), PlayError> {
        self.game.live_mut().declare(ending, now)?;
        self.after_change();
        Ok(())
    }

    fn take_offer(&mut self) -> Result<Color, PlayError> {
        self.ensure_unfinished()?;
        self.offer.take().ok_or(PlayError::NoOffer)
    }

    /// The side that was `named`, or else the computer's opponent, or else the side to move.
    fn acting_side(&self, named: Option<Color>) -> Result<Color, PlayError> {
        match self.computer {
            Some(computer) if named == Some(computer.side) => {
                Err(PlayError::ComputersSide(computer.side))
            }
            Some(computer) => Ok(!computer.side),
            None => Ok(named.unwrap_or(self.game.live().position().turn())),
        }
    }
}
