//! The scores as a running game sees them.

use std::path::Path;

use cli_support::DataFile;
use snake_core::{GameEntry, Recording, Table};

use crate::setup::Calendar;
use crate::storage::ScoreFile;

pub(crate) const MAX_NAME_CHARS: usize = 32;

/// Records games. A change that cannot be saved still shows, and is tried again with the next one.
#[derive(Debug)]
pub(crate) struct Scorekeeper {
    file: DataFile<ScoreFile>,
    /// The file as last read, with `unsaved` applied.
    scores: ScoreFile,
    unsaved: Vec<Change>,
    given_name: Option<String>,
    calendar: Calendar,
    errors: Vec<String>,
}

#[derive(Debug)]
enum Change {
    Add(Table, GameEntry),
    Rename(Table, GameEntry, String),
    Remove(Table, GameEntry),
}

impl Change {
    fn apply(&self, scores: &mut ScoreFile) {
        match self {
            Self::Add(table, entry) => scores.add(*table, entry.clone()),
            Self::Rename(table, entry, name) => scores.rename(*table, entry, name),
            Self::Remove(table, entry) => scores.remove(*table, entry),
        }
    }
}

impl Scorekeeper {
    pub(crate) fn open(folder: &Path, given_name: Option<String>, calendar: Calendar) -> Self {
        let mut keeper = Self {
            file: DataFile::in_folder(folder),
            scores: ScoreFile::default(),
            unsaved: Vec::new(),
            given_name,
            calendar,
            errors: Vec::new(),
        };
        keeper.refresh();
        keeper
    }

    pub(crate) fn scores(&self) -> &ScoreFile {
        &self.scores
    }

    /// Whether `--name` has answered the question already.
    pub(crate) fn has_given_name(&self) -> bool {
        self.given_name.is_some()
    }

    /// Picks up what other games have saved.
    pub(crate) fn refresh(&mut self) {
        match self.file.read() {
            Ok(scores) => {
                self.scores = scores;
                self.unsaved.iter().for_each(|change| change.apply(&mut self.scores));
            }
            Err(error) => self.errors.push(error.to_string()),
        }
    }

    /// Saves the game at once, under the best name known, and returns its entry if it made the
    /// table. Asking for a name comes afterwards, so nothing that happens then can lose the score.
    pub(crate) fn record(&mut self, table: Table, recording: &Recording) -> Option<GameEntry> {
        let game = recording.game();
        if game.score() == 0 {
            return None;
        }
        self.refresh();
        self.scores.table(table).rank_for(game.score())?;
        let name = (self.given_name.as_deref().or(self.scores.last_name()).map(str::to_owned))
            .or_else(|| whoami::username().ok())
            .unwrap_or_else(|| "Player".to_owned());
        let date = (self.calendar)().date();
        let entry = GameEntry::new(name, game.score(), game.snake().length(), date)
            .with_replay(recording.replay());
        self.make(Change::Add(table, entry.clone()));
        Some(entry)
    }

    pub(crate) fn rename(&mut self, table: Table, entry: &mut GameEntry, name: &str) {
        self.make(Change::Rename(table, entry.clone(), name.to_owned()));
        entry.set_name(name.to_owned());
    }

    pub(crate) fn remove(&mut self, table: Table, entry: GameEntry) {
        self.make(Change::Remove(table, entry));
    }

    /// Tries once more to save. Scores that still are not saved become warnings, so that the player
    /// has them on the terminal at least.
    pub(crate) fn close(&mut self) {
        if !self.unsaved.is_empty() {
            self.save();
        }
        for change in &self.unsaved {
            if let Change::Add(table, entry) = change {
                self.errors.push(format!("Not saved: a score of {} in {table}", entry.score()));
            }
        }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    /// What the player has yet to be told.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = self.file.take_warnings();
        warnings.append(&mut self.errors);
        warnings
    }

    fn make(&mut self, change: Change) {
        change.apply(&mut self.scores);
        self.unsaved.push(change);
        self.save();
    }

    fn save(&mut self) {
        match self.file.change(|scores| self.unsaved.iter().for_each(|change| change.apply(scores)))
        {
            Ok(scores) => {
                self.scores = scores;
                self.unsaved.clear();
            }
            Err(error) => self.errors.push(error.to_string()),
        }
    }
}
