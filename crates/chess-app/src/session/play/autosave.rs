//! Writing a session's games to their files, as its events ask.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use chess_core::tree::GameTree;

use super::{Event, PlaySession};
use chess_files::storage::game_file::{Closed, GameFile};

/// News about the saving of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveEvent {
    /// With the cause.
    Failed(String),
    /// Saving works again.
    Recovered,
    /// Play has left a finished game, and goes on in this file.
    Branched(PathBuf),
}

/// Keeps each game of a session in a file of its own.
pub struct Autosave {
    file: GameFile,
    /// Why the last save failed, if it did.
    failure: Option<String>,
    /// The session's earlier games.
    closed: Vec<Closed>,
}

impl Autosave {
    pub fn new(file: GameFile) -> Self {
        Self { file, failure: None, closed: Vec::new() }
    }

    /// Why the file does not hold the game as it stands, if it does not.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Saves whatever `events` have changed.
    pub fn follow(
        &mut self,
        events: &[Event],
        session: &mut PlaySession,
        now: Instant,
    ) -> Vec<SaveEvent> {
        let (started, mut has_changed, mut has_branched) = (Instant::now(), false, false);
        for event in events {
            match event {
                Event::Superseded(record) => {
                    self.finish(record.as_deref().cloned());
                    has_branched = true;
                }
                Event::Started if has_branched => {
                    has_branched = false;
                    self.file.expect_unchanged(session.live().to_record(now));
                }
                Event::Moved(_)
                | Event::TookBack(_)
                | Event::Ended(_)
                | Event::Withdrew(_)
                | Event::Noted(_)
                | Event::Paused
                | Event::Resumed => has_changed = true,
                _ => {}
            }
        }
        if !has_changed {
            return Vec::new();
        }
        let mut news = Vec::from_iter(self.save(session, now));
        if let Some(path) = self.file.path() {
            news.extend(has_branched.then(|| SaveEvent::Branched(path.to_owned())));
            // A slow disk would otherwise eat into every turn, and lose short games on time.
            session.excuse(started.elapsed());
        }
        news
    }

    /// Writes the game to its file, and says so if that has begun or ceased to fail.
    pub fn save(&mut self, session: &PlaySession, now: Instant) -> Option<SaveEvent> {
        let saved = self.file.save(session.live().to_record(now));
        let before =
            std::mem::replace(&mut self.failure, saved.err().map(|error| format!("{error:#}")));
        (before != self.failure)
            .then(|| self.failure.clone().map_or(SaveEvent::Recovered, SaveEvent::Failed))
    }

    /// Writes the game to `copy` or else to its own file, as a player has asked, and says where.
    pub fn save_by_request(
        &mut self,
        copy: Option<&Path>,
        session: &PlaySession,
        now: Instant,
    ) -> Result<PathBuf> {
        let record = session.live().to_record(now);
        let record = record.context("there is nothing to save before the first move")?;
        if let Some(path) = copy {
            return self.file.save_copy(record, path).map(|()| path.to_owned());
        }
        self.file.expect_unchanged(None);
        self.file.save(Some(record))?;
        self.failure = None;
        self.file.path().map(Path::to_owned).context("say where to save: save FILE")
    }

    /// Saves for the last time, and says what became of each of the session's games.
    pub fn close(&mut self, session: &PlaySession, now: Instant) -> Vec<Closed> {
        self.finish(session.live().to_record(now));
        std::mem::take(&mut self.closed)
    }

    fn finish(&mut self, record: Option<GameTree>) {
        let next = self.file.next();
        self.closed.push(std::mem::replace(&mut self.file, next).close(record));
        self.failure = None;
    }
}
