//! Recording a game, playing it back, and checking what a recording claims.

mod text;
mod turns;

use std::fmt;

pub use turns::Turns;

use crate::{BadValue, Direction, Ending, Game, Settings};

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    score: u32,
    ticks: u32,
    ending: Ending,
}

impl Claim {
    /// A game that had `score` when it came to its `ending`, after `ticks`.
    pub fn new(score: u32, ticks: u32, ending: Ending) -> Self {
        Self { score, ticks, ending }
    }

    /// The final score.
    pub fn score(self) -> u32 {
        self.score
    }

    /// The number of the last tick.
    pub fn ticks(self) -> u32 {
        self.ticks
    }

    /// Why the game ended.
    pub fn ending(self) -> Ending {
        self.ending
    }

    fn of(game: &Game) -> Self {
        Self::new(game.score(), game.ticks(), game.ending().unwrap_or(Ending::Quit))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "score {}, {} ticks, ending {}", self.score, self.ticks, self.ending)
    }
}

/// Why something is not a true replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The first line is not that of a replay.
    #[error("this is not a Snake replay, which starts with \"snake-replay 1\"")]
    NotAReplay,
    /// The format has this later version.
    #[error("this replay has format version {0}, and needs a newer version of the game")]
    Newer(u32),
    /// The text is over [`Replay::MAX_BYTES`].
    #[error("the file is too large: a replay has at most {} MiB", Replay::MAX_BYTES >> 20)]
    TooLarge,
    /// The game is over [`Replay::MAX_TICKS`] or [`Replay::MAX_TURNS`].
    #[error(
        "the game is too long: a replay has at most {} ticks and {} turns",
        Replay::MAX_TICKS,
        Replay::MAX_TURNS
    )]
    TooLong,
    /// The text stops before its checksum does.
    #[error("the replay is truncated: it does not end with its checksum")]
    Truncated,
    /// A line is not what belongs there.
    #[error("line {line}: {fault}")]
    Malformed {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong with it.
        fault: BadValue,
    },
    /// Playing the turns gives another game than the one claimed.
    #[error("the replay claims {claimed}, but playing it gives {played}")]
    FalseClaim {
        /// What the replay says.
        claimed: Claim,
        /// What happens.
        played: Claim,
    },
    /// The game plays as claimed, but is not the one that was written.
    #[error("the replay has been edited: its checksum does not match")]
    Edited,
}

/// All that is needed to play a game again, and how it is said to come out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    settings: Settings,
    seed: u64,
    turns: Turns,
    claim: Claim,
}

impl Replay {
    /// The longest game that a replay holds: over a week at the normal pace. A snake can circle
    /// for ever, so this is what bounds the time that [`verify`](Self::verify) takes.
    pub const MAX_TICKS: u32 = 10_000_000;
    /// The most turns that a replay holds.
    pub const MAX_TURNS: usize = 500_000;

    /// A replay whose claim has not been checked.
    ///
    /// # Errors
    ///
    /// [`ReplayError::TooLong`].
    pub fn new(
        settings: Settings,
        seed: u64,
        turns: Turns,
        claim: Claim,
    ) -> Result<Self, ReplayError> {
        if claim.ticks > Self::MAX_TICKS || turns.len() > Self::MAX_TURNS {
            return Err(ReplayError::TooLong);
        }
        Ok(Self { settings, seed, turns, claim })
    }

    /// The game's settings.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The game's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The turns that the snake made.
    pub fn turns(&self) -> &Turns {
        &self.turns
    }

    /// How the game is said to come out.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// Plays the game through.
    ///
    /// # Errors
    ///
    /// [`ReplayError::FalseClaim`] if its score, last tick or ending is not as claimed.
    pub fn verify(&self) -> Result<(), ReplayError> {
        let mut playback = Playback::new(self.clone());
        playback.seek(self.claim.ticks);
        let (claimed, played) = (self.claim, Claim::of(playback.game()));
        if played == claimed { Ok(()) } else { Err(ReplayError::FalseClaim { claimed, played }) }
    }
}

/// A game that notes its turns as it is played.
#[derive(Clone, Debug)]
pub struct Recording {
    game: Game,
    turns: Turns,
}

impl Recording {
    /// Starts a [new game](Game::new).
    pub fn new(settings: Settings, seed: u64) -> Self {
        Self { game: Game::new(settings, seed), turns: Turns::default() }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays [one tick](Game::step).
    pub fn step(&mut self, direction: Direction) {
        let heading = self.game.snake().heading();
        self.game.step(direction);
        if self.game.snake().heading() != heading {
            self.turns.push(self.game.ticks(), direction);
        }
    }

    /// The game so far, as quit if it is not over. One too long for a replay has none.
    pub fn replay(&self) -> Option<Replay> {
        let Self { game, turns } = self;
        Replay::new(game.settings(), game.seed(), turns.clone(), Claim::of(game)).ok()
    }
}

/// A replay being played.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    game: Game,
    turns_made: usize,
}

impl Playback {
    /// The game before its first tick.
    pub fn new(replay: Replay) -> Self {
        let game = Game::new(replay.settings, replay.seed);
        let mut playback = Self { replay, game, turns_made: 0 };
        playback.stop_at_last_tick();
        playback
    }

    /// The replay being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays one tick, unless the game is over.
    pub fn step(&mut self) {
        let turn = self.replay.turns.get(self.turns_made);
        let due = turn.filter(|&(tick, _)| tick == self.game.ticks() + 1);
        self.turns_made += usize::from(due.is_some());
        self.game.step(due.map_or(self.game.snake().heading(), |(_, direction)| direction));
        self.stop_at_last_tick();
    }

    /// Goes to `tick`, or to the end if that comes first. Going back plays again from the start.
    pub fn seek(&mut self, tick: u32) {
        if tick < self.game.ticks() {
            *self = Self::new(self.replay.clone());
        }
        while self.game.ticks() < tick && self.game.ending().is_none() {
            self.step();
        }
    }

    fn stop_at_last_tick(&mut self) {
        if self.game.ticks() == self.replay.claim.ticks {
            self.game.quit();
        }
    }
}
