//! All that outlasts a game: scores, progress and settings, and the flags of this launch.

pub(super) mod records;

use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::ZonedDateTime;
use snake_core::{Daily, GameEntry, TableId};

use crate::storage::{CampaignProgress, Choice, Preferences, ScoreChange, ScoreFile, Store};

pub(crate) const MAX_NAME_CHARS: usize = 32;

/// Tells the time. Tests put a fixed one in place of [`ZonedDateTime::now`].
type Clock = fn() -> ZonedDateTime;

/// Trouble with a file never stops a game: it becomes a [warning](Self::take_warnings).
#[derive(Debug)]
pub(crate) struct Profile {
    folder: PathBuf,
    scores: Store<ScoreFile>,
    /// Whether the scoreboards list their lowest score first.
    are_scores_reversed: bool,
    progress: Store<CampaignProgress>,
    settings: Store<Preferences>,
    /// The remembered settings with this launch's flags over them.
    preferences: Preferences,
    given_name: Option<String>,
    chosen_seed: Option<u64>,
    clock: Clock,
    warnings: Vec<String>,
}

impl Profile {
    /// Reads the settings. The rest waits for [`refresh`](Self::refresh).
    pub(crate) fn open(
        folder: &Path,
        flags: impl IntoIterator<Item = Choice>,
        clock: Clock,
    ) -> Self {
        let mut settings = Store::<Preferences>::in_folder(folder);
        let warnings = settings.refresh().err().iter().map(ToString::to_string).collect();
        Self {
            folder: folder.to_owned(),
            scores: Store::in_folder(folder),
            are_scores_reversed: false,
            progress: Store::in_folder(folder),
            preferences: settings.get().with(flags),
            settings,
            given_name: None,
            chosen_seed: None,
            clock,
            warnings,
        }
    }

    /// Records scores under `name`, if there is one.
    pub(crate) fn with_name(self, given_name: Option<String>) -> Self {
        Self { given_name, ..self }
    }

    /// Makes every board from `seed`, if there is one.
    pub(crate) fn with_seed(self, chosen_seed: Option<u64>) -> Self {
        Self { chosen_seed, ..self }
    }

    pub(crate) fn scores(&self) -> &ScoreFile {
        self.scores.get()
    }

    pub(crate) fn are_scores_reversed(&self) -> bool {
        self.are_scores_reversed
    }

    /// Chooses which way the scoreboards' lists run.
    pub(crate) fn set_scores_reversed(&mut self, are_reversed: bool) {
        self.are_scores_reversed = are_reversed;
        self.order_scores();
    }

    pub(crate) fn progress(&self) -> &CampaignProgress {
        self.progress.get()
    }

    pub(crate) fn preferences(&self) -> Preferences {
        self.preferences
    }

    pub(crate) fn chosen_seed(&self) -> Option<u64> {
        self.chosen_seed
    }

    /// Where the menu looks for the player's own levels.
    pub(crate) fn levels_folder(&self) -> PathBuf {
        self.folder.join("snake-levels")
    }

    /// The board of today's UTC date.
    pub(crate) fn daily(&self) -> Daily {
        Daily::at((self.clock)().timestamp())
    }

    /// On how many days in a row, up to `daily`, the daily board was played.
    pub(crate) fn streak(&self, daily: Daily) -> usize {
        self.scores().daily().streak(daily)
    }

    /// Picks up what other games have saved.
    pub(crate) fn refresh(&mut self) {
        let results = [self.scores.refresh(), self.progress.refresh()];
        self.order_scores();
        self.note_failures(results);
    }

    /// Changes a setting for this launch alone.
    pub(crate) fn choose_for_now(&mut self, choice: Choice) {
        self.preferences = self.preferences.with([choice]);
    }

    /// Changes a setting and remembers it.
    pub(crate) fn choose(&mut self, choice: Choice) {
        self.choose_for_now(choice);
        let result = self.settings.change([choice]);
        self.note_failures([result]);
    }

    pub(crate) fn change_scores(&mut self, changes: impl IntoIterator<Item = ScoreChange>) {
        let result = self.scores.change(changes);
        self.order_scores();
        self.note_failures([result]);
    }

    pub(crate) fn are_scores_saved(&self) -> bool {
        self.scores.unsaved().is_empty()
    }

    /// The scores that are in no file, with their tables.
    pub(crate) fn unsaved_scores(&self) -> impl Iterator<Item = (&TableId, GameEntry)> {
        self.scores.unsaved().iter().filter_map(ScoreChange::added_entry)
    }

    /// Merges the pending files, and tries again to write whatever could not be.
    pub(crate) fn save(&mut self) {
        let results = [self.scores.save(), self.progress.save(), self.settings.save()];
        self.order_scores();
        self.note_failures(results);
    }

    /// What the player has yet to be told.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let of_files = [
            self.settings.take_warnings(),
            self.scores.take_warnings(),
            self.progress.take_warnings(),
        ];
        [of_files.concat(), std::mem::take(&mut self.warnings)].concat()
    }

    /// Scoreboards come from the file best first, so this follows every reading of it.
    fn order_scores(&mut self) {
        self.scores.get_mut().set_reversed(self.are_scores_reversed);
    }

    fn note_failures(&mut self, results: impl IntoIterator<Item = Result<()>>) {
        let failures = results.into_iter().filter_map(Result::err);
        self.warnings.extend(failures.map(|error| format!("{error:#}")));
    }
}
