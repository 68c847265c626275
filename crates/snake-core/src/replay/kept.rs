//! A replay as a score table keeps it: as text, which is read only if someone asks for the game.
//!
//! Replays are nearly all of a score file, and few of them are ever watched.

use std::sync::OnceLock;

use super::record::Replay;

/// What an [entry](crate::GameEntry) has kept of its game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum KeptReplay {
    /// Nothing.
    #[default]
    Missing,
    /// The text of a replay file, which may turn out to be damaged.
    Text(ReplayText),
    /// Something else that was found in the place of one, kept so that someone can mend it.
    Damaged(String),
}

/// Why an [entry](crate::GameEntry) gives no replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoReplay {
    /// None was kept.
    Missing,
    /// What was kept is not a replay of that entry's score.
    Damaged,
}

/// Text that should be a replay file. It is read at most once.
#[derive(Clone, Debug)]
pub struct ReplayText {
    text: String,
    replay: OnceLock<Option<Box<Replay>>>,
}

impl KeptReplay {
    /// The replay, which has not been verified.
    pub(crate) fn read(&self) -> Result<&Replay, NoReplay> {
        match self {
            Self::Missing => Err(NoReplay::Missing),
            Self::Text(text) => text.read().ok_or(NoReplay::Damaged),
            Self::Damaged(_) => Err(NoReplay::Damaged),
        }
    }
}

impl From<&Replay> for KeptReplay {
    fn from(replay: &Replay) -> Self {
        Self::Text(ReplayText::new(replay.to_text()))
    }
}

impl ReplayText {
    /// Keeps `text` without reading it.
    pub fn new(text: String) -> Self {
        Self { text, replay: OnceLock::new() }
    }

    /// The text, exactly as it was given.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    fn read(&self) -> Option<&Replay> {
        let read = || Replay::from_text_unverified(&self.text).ok().map(Box::new);
        self.replay.get_or_init(read).as_deref()
    }
}

impl PartialEq for ReplayText {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for ReplayText {}
