//! Saving an edited game, when the user asks.

use std::mem;
use std::path::Path;

use super::outcome::{Closing, SaveError, Saved};
use super::state::{Course, Editing, OpenGame, Place};
use super::tags;
use crate::game_file::{GameFile, is_same_file};

impl OpenGame<Editing> {
    /// Writes the game back to its place in its file. Every other game keeps its bytes.
    ///
    /// # Errors
    ///
    /// If it has no such place, another program has changed it there, or something would be lost.
    pub fn save(&mut self) -> Result<Saved, SaveError> {
        let text = self.text();
        let path = self.storage.file_mut()?.path().to_owned();
        self.ensure_play_is_kept(&path)?;
        let file = self.storage.file_mut()?;
        if self.mode.in_file == Some(self.mode.editor.revision()) && file.is_unchanged() {
            return Ok(Saved::Unchanged(path));
        }
        if self.mode.fault.is_some() {
            return Err(SaveError::WouldCut);
        }
        if self.mode.may_hold_other_games {
            return Err(SaveError::WouldMerge);
        }
        file.write(&text).map_err(SaveError::writing(&path))?;
        let file = file.unlocked();
        Ok(self.move_to(file))
    }

    /// Writes the game to a new file, or to one that it has been in, and makes that its file.
    ///
    /// # Errors
    ///
    /// If `path` holds anything else, or cannot be written.
    pub fn save_as(&mut self, path: &Path) -> Result<Saved, SaveError> {
        if self.storage.is_at(path) {
            return self.save();
        }
        self.ensure_play_is_kept(path)?;
        let file = self.storage.write_elsewhere(path, &self.text())?;
        Ok(self.move_to(file))
    }

    /// Writes the game after the last of a file, which need not exist, and makes that its place.
    ///
    /// # Errors
    ///
    /// If `path` is no plain PGN file, or cannot be written.
    pub fn append_to(&mut self, path: &Path) -> Result<Saved, SaveError> {
        let encoding = self.storage.file().map(GameFile::encoding).unwrap_or_default();
        let file =
            GameFile::append(path, &self.text(), encoding).map_err(SaveError::writing(path))?;
        Ok(self.move_to(file))
    }

    /// Says where any unsaved edits are, and where the games are that were played on the way here.
    pub fn close(&mut self) -> Vec<Closing> {
        if let Some(play) = &self.mode.paused {
            self.storage.closings.extend(play.path.clone().map(Closing::Saved));
        }
        self.leave_draft();
        mem::take(&mut self.storage.closings)
    }

    /// Refuses `path` if it is the file of a game in play, and the edits have changed its course.
    fn ensure_play_is_kept(&self, path: &Path) -> Result<(), SaveError> {
        let Some(play) = &self.mode.paused else { return Ok(()) };
        let is_played_into = play.path.as_ref().is_some_and(|own| is_same_file(own, path));
        if is_played_into && Course::of(self.tree()) != play.course {
            return Err(SaveError::WouldChangePlay);
        }
        Ok(())
    }

    /// Makes `file`, which has just been written, the game's place.
    fn move_to(&mut self, file: GameFile) -> Saved {
        let saved = Saved::Written { path: file.path().to_owned(), number: file.number() };
        let was_read_whole = self.mode.fault.is_none() && !self.mode.may_hold_other_games;
        self.mode.origin = Some(file.origin());
        if let Place::File(left) = mem::replace(&mut self.storage.place, Place::File(file))
            && was_read_whole
        {
            self.storage.remember_copy(left);
        }
        self.mode.fault = None;
        self.mode.may_hold_other_games = false;
        self.mode.in_file = Some(self.mode.editor.revision());
        self.mode.safe = self.mode.in_file;
        self.keep_draft();
        saved
    }

    fn text(&self) -> String {
        let mut tree = self.tree().clone();
        tags::update(&mut tree, self.mode.tagged_end);
        tree.to_string()
    }
}
