//! A game in play, which is saved after every change without ever losing it or anything else.

use std::mem;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{bail, ensure};
use chess_core::live::LiveGame;
use chess_core::tree::{GameTree, NodeId, Step, StepError};
use cli_support::{Fingerprint, GuardError, is_standard_stream};

use super::outcome::{Closing, SaveError, SaveEvent};
use super::state::{Audience, Home, OpenGame, Place, Playing, Storage};
use super::tags;
use crate::folder::new_path_in;
use crate::game_file::{GameFile, WriteError, is_same_file};
use crate::input::games::GameAddress;
use crate::library::Library;

/// The tag, with its value, that marks a file as ours to play into.
const SIGNATURE: (&str, &str) = ("SavedBy", "chess-cli");

impl OpenGame<Playing> {
    /// A new game, which is saved to the new file `save_to` or, for a person, in the library.
    /// Nothing is written until it differs from `live`.
    ///
    /// # Errors
    ///
    /// If `save_to` holds something, or is not a plain file that can be written.
    pub fn start(
        live: LiveGame,
        save_to: Option<&Path>,
        audience: Audience,
        library: &Library,
        now: Instant,
    ) -> Result<Self, SaveError> {
        let home = match audience {
            Audience::Person => Home::Library,
            Audience::Script => Home::Nowhere,
        };
        let mut game = Self::with_home(live, home, audience, library);
        game.expect_unchanged(now);
        if let Some(path) = save_to {
            game.reserve(path)?;
        }
        Ok(game)
    }

    /// A saved game, paused. Only a file of ours that holds nothing else is played into; any other
    /// game goes to a copy, which is `save_to` if that is given, and else in the library.
    ///
    /// # Errors
    ///
    /// If the game cannot be read, has a fault, or is being played; or as for [`start`](Self::start).
    pub fn resume(
        address: GameAddress,
        save_to: Option<&Path>,
        audience: Audience,
        library: &Library,
        now: Instant,
    ) -> anyhow::Result<Self> {
        let path = address.path;
        ensure!(!is_standard_stream(path), "cannot resume `-`: the moves come from there");
        let mut read = address.read_sound()?;
        let is_ours = read.is_alone && read.record.tags.get(SIGNATURE.0) == Some(SIGNATURE.1);
        let save_to = save_to.filter(|other| !(is_ours && is_same_file(other, path)));
        let mut file = None;
        if is_ours && save_to.is_none() {
            match GameFile::lock_whole(path, address.encoding) {
                Ok(locked) => {
                    // It is read again, now that nobody else can be adding a move.
                    read = address.read_sound()?;
                    file = Some(locked);
                }
                Err(error @ WriteError::File(GuardError::InUse)) => {
                    bail!("cannot resume {}: {error}", path.display())
                }
                // A pipe, an archive or a file that we may not write is played in a copy.
                Err(_) => {}
            }
        }

        let tagged_end = read.record.end_of_line(NodeId::ROOT);
        let live = LiveGame::from_record(read.record, now);
        let mut game = Self::with_home(live, Home::Library, audience, library);
        game.mode.tagged_end = tagged_end;
        game.storage.notices = read.warnings;
        match save_to {
            Some(path) => game.reserve(path)?,
            None => game.expect_unchanged(now),
        }
        if let Some(file) = file {
            game.play_into(file);
        }
        Ok(game)
    }

    /// The moves, notes and tags, with the cursor on the position on show.
    pub fn tree(&self) -> &GameTree {
        self.mode.live.tree()
    }

    /// Moves the cursor along the moves played, which changes nothing in the game.
    ///
    /// # Errors
    ///
    /// If the step leads nowhere.
    pub fn go(&mut self, step: Step) -> Result<(), StepError> {
        self.mode.live.go(step)
    }

    /// The game with its clocks.
    pub fn live(&self) -> &LiveGame {
        &self.mode.live
    }

    /// The game, to play in. Call [`autosave`](Self::autosave) before acknowledging a change.
    pub fn live_mut(&mut self) -> &mut LiveGame {
        &mut self.mode.live
    }

    /// Who is at the keyboard.
    pub fn audience(&self) -> Audience {
        self.mode.audience
    }

    /// Why the file does not hold the game as it stands, if it does not.
    pub fn save_failure(&self) -> Option<&str> {
        self.mode.failure.as_deref()
    }

    /// Saves the game if it has changed since the last call. If play has left a finished game, that
    /// keeps the file and play goes on in another.
    pub fn autosave(&mut self, now: Instant) -> Vec<SaveEvent> {
        let mut events = Vec::new();
        let change_count = self.mode.live.change_count();
        if change_count == self.mode.autosaved {
            return events;
        }
        self.mode.autosaved = change_count;
        let started = Instant::now();
        let has_branched = self.close_superseded();
        let text = self.text(now);
        let failure = self.write(text.as_deref()).err().map(|error| error.to_string());
        if failure != self.mode.failure {
            events.push(failure.clone().map_or(SaveEvent::Recovered, SaveEvent::Failed));
            self.mode.failure = failure;
        }
        if let Some(path) = self.storage.saved_path() {
            if has_branched {
                events.push(SaveEvent::Branched(path));
            }
            // A slow disk would otherwise eat into every turn, and lose short games on time.
            self.mode.live.refund_time(started.elapsed());
        }
        events
    }

    /// Writes the game to its own file, changed or not, and says which that is.
    ///
    /// # Errors
    ///
    /// If there is nothing of it yet, it is a script's and was given no file, or the write fails.
    pub fn save(&mut self, now: Instant) -> Result<PathBuf, SaveError> {
        let text = self.text(now).ok_or(SaveError::NothingToSave)?;
        self.mode.untouched = None;
        self.write(Some(&text))?;
        self.mode.failure = None;
        self.storage.saved_path().ok_or(SaveError::NoFile)
    }

    /// Writes the game as it stands to `path` as well, and returns that.
    ///
    /// # Errors
    ///
    /// If there is nothing of it yet, or `path` holds anything but an earlier copy.
    pub fn save_copy(&mut self, path: &Path, now: Instant) -> Result<PathBuf, SaveError> {
        if self.storage.is_at(path) {
            self.save(now)?;
        } else {
            let text = self.text(now).ok_or(SaveError::NothingToSave)?;
            let copy = self.storage.write_elsewhere(path, &text)?;
            self.storage.remember_copy(copy);
        }
        Ok(path.to_owned())
    }

    /// Closes this game, and goes on with `live` in a new file in the same folder.
    pub fn start_next(&mut self, live: LiveGame, now: Instant) {
        self.close_present(now);
        self.mode.autosaved = live.change_count();
        self.mode.live = live;
        self.mode.tagged_end = NodeId::ROOT;
        self.expect_unchanged(now);
    }

    /// Saves for the last time, and says where this game is and those before it.
    pub fn close(&mut self, now: Instant) -> Vec<Closing> {
        self.close_present(now);
        mem::take(&mut self.storage.closings)
    }

    /// The game as its file should have it; `None` while it has neither moves nor notes.
    pub(super) fn record(&self, now: Instant) -> Option<GameTree> {
        self.mode.live.to_record(now).map(|record| self.with_tags(record))
    }

    pub(super) fn text(&self, now: Instant) -> Option<String> {
        self.record(now).map(|record| record.to_string())
    }

    /// Writes `text` to the game's file or, failing that, to a new one in the library. It is
    /// returned if neither would take it.
    pub(super) fn write_or_rescue(&mut self, text: Option<String>) -> Option<String> {
        self.mode.failure = None;
        let error = self.write(text.as_deref()).err()?;
        self.storage.closings.push(Closing::Failed(error.to_string()));
        self.storage.place = Place::Nowhere;
        let home = mem::replace(&mut self.mode.home, Home::Library);
        let rescue = self.write(text.as_deref());
        self.mode.home = home;
        text.filter(|_| rescue.is_err())
    }

    /// Closes the finished game that play has left, and says whether there was one.
    pub(super) fn close_superseded(&mut self) -> bool {
        let Some(finished) = self.mode.live.take_superseded() else { return false };
        let text = self.with_tags(finished).to_string();
        self.close_file(Some(text));
        true
    }

    fn close_present(&mut self, now: Instant) {
        self.close_superseded();
        self.close_file(self.text(now));
    }

    /// Writes `text` as the last state of the present file, and lets go of that.
    fn close_file(&mut self, text: Option<String>) {
        let unsaved = self.write_or_rescue(text);
        let saved = self.storage.saved_path();
        self.storage.closings.extend(saved.map(Closing::Saved));
        self.storage.closings.extend(unsaved.map(Closing::Unsaved));
        self.storage.place = Place::Nowhere;
        self.storage.copies.clear();
        self.mode.untouched = None;
    }

    pub(super) fn with_home(
        live: LiveGame,
        home: Home,
        audience: Audience,
        library: &Library,
    ) -> Self {
        let mode = Box::new(Playing {
            autosaved: live.change_count(),
            live,
            audience,
            home,
            tagged_end: NodeId::ROOT,
            untouched: None,
            has_been_written: false,
            failure: None,
        });
        Self { mode, storage: Storage::new(library) }
    }

    fn with_tags(&self, mut record: GameTree) -> GameTree {
        tags::update(&mut record, self.mode.tagged_end);
        record.tags.set(SIGNATURE.0, SIGNATURE.1);
        record
    }

    fn expect_unchanged(&mut self, now: Instant) {
        self.mode.untouched = self.text(now).map(|text| Fingerprint::of(text.as_bytes()));
    }

    /// Takes the new file that the user has named, which gets the game even if that never changes.
    fn reserve(&mut self, path: &Path) -> Result<(), SaveError> {
        let file = GameFile::reserve(path).map_err(SaveError::writing(path))?;
        self.play_into(file);
        self.mode.untouched = None;
        Ok(())
    }

    fn play_into(&mut self, file: GameFile) {
        self.mode.home = Home::Near(file.path().to_owned());
        self.storage.place = Place::File(file);
    }

    /// Writes `text`, if there is any that is new and anywhere for it to go.
    fn write(&mut self, text: Option<&str>) -> Result<(), SaveError> {
        let Some(text) = text else { return Ok(()) };
        if self.mode.untouched == Some(Fingerprint::of(text.as_bytes())) {
            return Ok(());
        }
        self.mode.untouched = None;
        self.mode.has_been_written = true;
        if self.storage.file().is_none() {
            let path = match &self.mode.home {
                Home::Nowhere => return Ok(()),
                Home::Library => self.new_library_path()?,
                Home::Near(path) => path.clone(),
            };
            let file = GameFile::reserve_near(&path).map_err(SaveError::writing(&path))?;
            self.storage.place = Place::File(file);
        }
        let file = self.storage.file_mut()?;
        let path = file.path().to_owned();
        file.write(text).map_err(SaveError::writing(&path))?;
        if self.mode.audience == Audience::Person {
            // Without this the game is as safe, and only has to be resumed by name.
            self.library().remember(&path).ok();
        }
        Ok(())
    }

    fn new_library_path(&self) -> Result<PathBuf, SaveError> {
        let folder = self.library().folder().ok_or(SaveError::NoFolder)?;
        new_path_in(folder).map_err(SaveError::writing(folder))
    }
}
