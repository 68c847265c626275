//! One line of a score table: who played, what they scored, and the game that proves it.
//!
//! The fields are private and the score has no setter, so an entry cannot change its score behind
//! the back of the scoreboard that ranked it.

use jiff::civil::Date;

use crate::replay::{KeptReplay, NoReplay, Replay};

/// One game on a [`Scoreboard`](crate::Scoreboard).
///
/// ```
/// use jiff::civil::date;
/// use snake_core::GameEntry;
///
/// let entry = GameEntry::new("Ada".to_owned(), 120, 15, date(2027, 1, 31)).with_practice(true);
/// assert_eq!((entry.name(), entry.score()), ("Ada", 120));
/// assert!(entry.is_practice());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameEntry {
    /// The player's name.
    name: String,
    /// The points scored.
    score: u32,
    /// The snake's length at the end.
    length: usize,
    /// The day on which the game ended.
    date: Date,
    /// Whether the player chose the board, and so could know it.
    is_practice: bool,
    /// In a duel, how many rounds the player won and lost.
    rounds: Option<Rounds>,
    /// The same for each stage of a run that was put aside and resumed.
    run_id: Option<u64>,
    /// The game itself.
    replay: KeptReplay,
}

/// The result of a duel, as one of its players sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounds {
    /// How many rounds that player won.
    pub won: u32,
    /// How many the other did.
    pub lost: u32,
}

impl GameEntry {
    /// An entry that is not practice, belongs to no run and has no replay.
    pub fn new(name: String, score: u32, length: usize, date: Date) -> Self {
        let replay = KeptReplay::Missing;
        Self { name, score, length, date, is_practice: false, rounds: None, run_id: None, replay }
    }

    /// The same entry, marked as practice or not.
    #[must_use]
    pub fn with_practice(self, is_practice: bool) -> Self {
        Self { is_practice, ..self }
    }

    /// The same entry, for a duel that ended with those `rounds`.
    #[must_use]
    pub fn with_rounds(self, rounds: Option<Rounds>) -> Self {
        Self { rounds, ..self }
    }

    /// The same entry, as a stage of the run `run_id`.
    #[must_use]
    pub fn with_run_id(self, run_id: Option<u64>) -> Self {
        Self { run_id, ..self }
    }

    /// The same entry, with what is kept of its game.
    #[must_use]
    pub fn with_replay(self, replay: KeptReplay) -> Self {
        Self { replay, ..self }
    }

    /// Whether this entry belongs above `other` on a scoreboard. Practice ranks below every other
    /// game, a duel goes by its rounds, and after that the higher score is the better.
    pub fn outranks(&self, other: &Self) -> bool {
        // Tuples compare field by field, and `false` is less than `true`.
        let merit = |entry: &Self| (!entry.is_practice, entry.lead_in_rounds(), entry.score);
        merit(self) > merit(other)
    }

    /// The player's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Changes the player's name.
    pub fn set_name(&mut self, name: String) {
        self.name = name;
    }

    /// The points scored.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The snake's length at the end.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The day on which the game ended.
    pub fn date(&self) -> Date {
        self.date
    }

    /// Whether the player chose the board, and so could know it.
    pub fn is_practice(&self) -> bool {
        self.is_practice
    }

    /// The rounds won and lost, if the game was a duel.
    pub fn rounds(&self) -> Option<Rounds> {
        self.rounds
    }

    /// The number that all the stages of a run share, if it was put aside and resumed.
    pub fn run_id(&self) -> Option<u64> {
        self.run_id
    }

    /// What is kept of the game.
    pub fn kept_replay(&self) -> &KeptReplay {
        &self.replay
    }

    /// The replay, which has not been verified. The first call reads its text.
    ///
    /// # Errors
    ///
    /// If none was kept, or what was kept is damaged.
    pub fn replay(&self) -> Result<&Replay, NoReplay> {
        let replay = self.replay.read()?;
        let result = replay.result();
        let has_this_score = result.score == self.score || result.second_score == Some(self.score);
        if has_this_score { Ok(replay) } else { Err(NoReplay::Damaged) }
    }

    /// By how many rounds a duel was won; less than 0 if it was lost.
    fn lead_in_rounds(&self) -> Option<i64> {
        self.rounds.map(|rounds| i64::from(rounds.won) - i64::from(rounds.lost))
    }
}
