//! Drafts that were left earlier: offering, restoring and discarding them.

use super::{AnalysisSession, Event, Refusal};
use chess_files::drafts::Draft;
use chess_files::open_game::Location;

impl AnalysisSession {
    /// The latest draft of the game that was opened, until that game is edited or put aside.
    pub fn offer(&self) -> Option<&Draft> {
        self.offer.as_ref().filter(|_| self.earlier.is_empty() && !self.document.has_edits())
    }

    /// Every draft that no running program is writing, latest first. They are numbered from 1.
    pub fn drafts(&self) -> Vec<Draft> {
        self.document.library().drafts().idle()
    }

    /// A draft goes back to the game's file only if that still holds the game it was made from.
    pub(super) fn restore(&mut self, number: Option<usize>) -> Result<Event, Refusal> {
        let draft = self.choose(number)?;
        let opened = self.earlier.first().unwrap_or(&self.document);
        let restored = opened.restore(&draft)?;
        let has_file = matches!(restored.location(), Location::File { .. });
        self.load(restored);
        self.offer = None;
        Ok(Event::Restored { has_file })
    }

    /// With no draft named or on offer, it is this session's own that goes.
    pub(super) fn discard(&mut self, number: Option<usize>) -> Result<Event, Refusal> {
        if number.is_none() && self.document.has_edits() {
            self.document.abandon_edits();
            return Ok(Event::Abandoned);
        }
        self.choose(number)?.remove()?;
        self.offer = self.document.find_draft();
        Ok(Event::Discarded(1))
    }

    pub(super) fn discard_all(&mut self) -> Result<Event, Refusal> {
        let drafts = self.drafts();
        self.offer = None;
        drafts.iter().try_for_each(Draft::remove)?;
        Ok(Event::Discarded(drafts.len()))
    }

    fn choose(&self, number: Option<usize>) -> Result<Draft, Refusal> {
        match number {
            None => self.offer.clone().ok_or(Refusal::NoDraftOnOffer),
            Some(number) => self
                .drafts()
                .into_iter()
                .nth(number.wrapping_sub(1))
                .ok_or(Refusal::NoSuchDraft(number)),
        }
    }
}
