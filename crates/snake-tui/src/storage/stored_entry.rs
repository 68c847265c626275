//! One score as the score file spells it.

use cli_support::json;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use snake_core::{
    Ending, GameEntry, GameResult, KeptReplay, Playback, Replay, ReplayText, Rounds, Settings,
    TableId, Turns,
};

use super::matches::entry_rounds;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredEntry {
    name: String,
    score: u32,
    length: usize,
    date: Date,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    practice: bool,
    /// Won and lost. Since version 3.
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<u64>,
    /// The text of a replay file, or in version 1 a [`ReplayFields`]. It may be any JSON, so that
    /// damage to it costs nothing else.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<Value>,
}

#[derive(Deserialize)]
struct ReplayFields {
    #[serde(with = "json::as_text")]
    settings: Settings,
    #[serde(with = "json::as_text")]
    seed: u64,
    ticks: u32,
    #[serde(with = "json::as_text")]
    ending: Ending,
    #[serde(with = "json::as_text")]
    turns: Turns,
}

impl StoredEntry {
    /// Enough of `entry` to find it again, after other games have changed the ranks.
    pub(super) fn without_replay(entry: &GameEntry) -> Self {
        Self {
            name: entry.name().to_owned(),
            score: entry.score(),
            length: entry.length(),
            date: entry.date(),
            practice: entry.is_practice(),
            rounds: entry.rounds().map(|rounds| [rounds.won, rounds.lost]),
            run: entry.run_id(),
            replay: None,
        }
    }

    /// The entry as `table` holds it. A duel from before version 3 gets its rounds from its replay.
    pub(super) fn in_table(&self, table: &TableId) -> GameEntry {
        let entry = GameEntry::from(self);
        if let TableId::Duel(..) = table
            && entry.rounds().is_none()
            && let Ok(replay) = entry.replay()
            && replay.result().ending != Ending::Quit
        {
            let mut playback = Playback::new(replay.clone());
            playback.seek(u32::MAX);
            return entry.with_rounds(entry_rounds(table, playback.game()));
        }
        entry
    }

    pub(super) fn has_rounds(&self) -> bool {
        self.rounds.is_some()
    }

    /// Whether this is `entry`. One from before runs had ids is known by its details.
    pub(super) fn matches(&self, entry: &GameEntry) -> bool {
        if self.run.is_some() || entry.run_id().is_some() {
            return self.run == entry.run_id();
        }
        self.name == entry.name()
            && self.score == entry.score()
            && self.length == entry.length()
            && self.date == entry.date()
    }

    fn kept_replay(&self) -> KeptReplay {
        match &self.replay {
            None => KeptReplay::Missing,
            Some(Value::String(text)) => KeptReplay::Text(ReplayText::new(text.clone())),
            Some(other) => match self.replay_of_version_1(other) {
                Some(replay) => KeptReplay::from(&replay),
                None => KeptReplay::Damaged(other.to_string()),
            },
        }
    }

    fn replay_of_version_1(&self, stored: &Value) -> Option<Replay> {
        let ReplayFields { settings, seed, ticks, ending, turns } =
            ReplayFields::deserialize(stored).ok()?;
        let result = GameResult::new(self.score, ticks, ending);
        Replay::new(settings, seed, [turns, Turns::default()], result).ok()
    }
}

impl From<&GameEntry> for StoredEntry {
    fn from(entry: &GameEntry) -> Self {
        let replay = match entry.kept_replay() {
            KeptReplay::Missing => None,
            KeptReplay::Text(text) => Some(text.as_str().into()),
            KeptReplay::Damaged(json) => serde_json::from_str(json).ok(),
        };
        Self { replay, ..Self::without_replay(entry) }
    }
}

impl From<&StoredEntry> for GameEntry {
    fn from(stored: &StoredEntry) -> Self {
        Self::new(stored.name.clone(), stored.score, stored.length, stored.date)
            .with_practice(stored.practice)
            .with_rounds(stored.rounds.map(|[won, lost]| Rounds { won, lost }))
            .with_run_id(stored.run)
            .with_replay(stored.kept_replay())
    }
}
