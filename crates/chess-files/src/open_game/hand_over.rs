//! Handing a game from play to review and analysis, and back.
//!
//! The file is unlocked meanwhile, and saved to as any other is. So play reads it again on its
//! return, and takes in the notes and variations that have been saved there. Other moves or another
//! result can be saved only to a new file.

use std::mem;
use std::time::Instant;

use chess_core::Position;
use chess_core::live::LiveGame;
use chess_core::tree::GameTree;
use chess_study::analysis::{Editor, Revision};

use super::state::{Course, Editing, Home, OpenGame, PausedPlay, Place, Playing};
use crate::game_file::GameFile;
use crate::input::games::GameAddress;

impl OpenGame<Playing> {
    /// Takes the game out, to hand it on, and leaves a blank one that is saved nowhere.
    pub fn take(&mut self) -> Self {
        let live = LiveGame::new(GameTree::new(Position::start()), None);
        let blank = Self::with_home(live, Home::Nowhere, self.audience(), self.library());
        mem::replace(self, blank)
    }

    /// Stops any clock, saves, and hands the game on with its file and its cursor.
    pub fn into_editing(mut self, now: Instant) -> OpenGame<Editing> {
        if self.live().clock().is_some() {
            self.live_mut().set_paused(true, now);
        }
        self.close_superseded();
        let unsaved = self.write_or_rescue(self.text(now));
        let tree = self.record(now).unwrap_or_else(|| self.tree().clone());

        let course = Course::of(&tree);
        let mut game = OpenGame::with_editor(Editor::of_game_in_play(tree), self.library());
        game.storage = self.storage;
        game.storage.notices.clear();
        let path = game.storage.saved_path();
        game.mode.paused = Some(Box::new(PausedPlay { mode: self.mode, path, course }));
        let file = game.storage.file().filter(|file| file.is_written()).map(GameFile::unlocked);
        if let Some(file) = &file {
            game.mode.origin = Some(file.origin());
            game.mode.in_file = Some(Revision::default());
        }
        game.storage.place = file.map_or(Place::Nowhere, Place::File);
        if unsaved.is_some() {
            game.mode.safe = None;
            game.keep_draft();
        }
        game
    }
}

impl OpenGame<Editing> {
    /// Takes the game out, to hand it on, and leaves a blank one that is in no file.
    pub fn take(&mut self) -> Self {
        let blank = Self::new(GameTree::new(Position::start()), self.library());
        mem::replace(self, blank)
    }

    /// Whether the game comes from play that has changed it, and did not just open it.
    pub fn was_played(&self) -> bool {
        self.mode.paused.as_ref().is_some_and(|play| play.mode.has_been_written)
    }

    /// Goes back to the play that the game came from, with any clock still stopped. Saved edits
    /// come along, and unsaved ones stay in their draft.
    ///
    /// # Errors
    ///
    /// The game itself, if it did not come from play.
    pub fn into_play(mut self, now: Instant) -> Result<OpenGame<Playing>, Box<Self>> {
        let Some(play) = self.mode.paused.take() else { return Err(Box::new(self)) };
        self.leave_draft();
        let mut game = OpenGame { mode: play.mode, storage: self.storage };
        let file = play.path.and_then(|path| game.storage.take_file_at(&path));
        game.storage.place = Place::Nowhere;
        if let Some(file) = file {
            game.reclaim(&file, now);
        }
        Ok(game)
    }
}

impl OpenGame<Playing> {
    /// Takes up the game as `file` now has it. If another program is playing into it, or has
    /// changed its moves, the game as it was left goes on in a new file.
    fn reclaim(&mut self, file: &GameFile, now: Instant) {
        let address = GameAddress {
            path: file.path(),
            number: Some(file.number()),
            encoding: file.encoding(),
        };
        let resumed = Self::resume(address, None, self.audience(), self.library(), now);
        let is_this_game =
            |resumed: &Self| file.is_unchanged() || resumed.course(now) == self.course(now);
        let resumed = resumed.ok().filter(is_this_game);
        let Some(resumed) = resumed else {
            self.mode.untouched = None;
            return;
        };
        // Only the game in memory knows where play began, and how far it has stepped back.
        if resumed.text(now) != self.text(now) {
            self.mode.live = resumed.mode.live;
            self.mode.tagged_end = resumed.mode.tagged_end;
            self.mode.autosaved = resumed.mode.autosaved;
            if self.live().clock().is_none() {
                self.live_mut().set_paused(false, now);
            }
        }
        self.mode.untouched = resumed.mode.untouched;
        self.storage.place = resumed.storage.place;
    }

    fn course(&self, now: Instant) -> Option<Course> {
        self.record(now).as_ref().map(Course::of)
    }
}
