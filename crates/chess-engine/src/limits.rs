//! When a search ends, and how a clock's time is shared among the moves.

use std::time::Duration;

use super::Level;
use chess_core::Move;

/// When a search ends: at the first of these limits. With none, it runs until it is stopped or
/// can look no deeper.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Plies to look ahead.
    pub depth: Option<u8>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Time to think. A forced move or a certain mate is played sooner.
    pub move_time: Option<Duration>,
    /// The clock of the side to move, of which the engine spends a fitting share.
    pub clock: Option<Clock>,
    /// Ends the search once it finds a mate in this many moves or fewer.
    pub mate: Option<u8>,
    /// The moves to choose among. If none of them is legal, as when it is empty, all moves are.
    pub only_moves: Vec<Move>,
}

/// One side's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left when the search starts.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before more time is given, if it ever is.
    pub moves_to_go: Option<u32>,
}

impl Limits {
    /// For a game against a person, who should not be kept waiting: two seconds a move without a
    /// clock, and with one a share of it, up to ten seconds.
    pub fn for_play(clock: Option<Clock>) -> Self {
        Self { clock, ..Self::move_time(Duration::from_secs(if clock.is_some() { 10 } else { 2 })) }
    }

    /// Only a number of plies.
    pub fn depth(depth: u8) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Only a number of positions. The engine visits about a million a second.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Only a time.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    pub(super) fn budget(&self, level: Level) -> Budget {
        let skill = level.skill();
        Budget {
            depth: self.depth.unwrap_or(u8::MAX).clamp(1, skill.depth),
            nodes: self.nodes.unwrap_or(u64::MAX).min(skill.nodes),
            mate: self.mate,
            target: self.clock.map(Clock::target),
            deadline: self.move_time.into_iter().chain(self.clock.map(Clock::deadline)).min(),
        }
    }
}

/// The limits and the level, reduced to what the search checks.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) depth: u8,
    pub(super) nodes: u64,
    pub(super) mate: Option<u8>,
    /// The time after which an ordinary move is not worth another iteration.
    pub(super) target: Option<Duration>,
    /// The time at which the search is broken off.
    pub(super) deadline: Option<Duration>,
}

impl Clock {
    /// Kept back for the delays between finding a move and the clock being pressed.
    const RESERVE: Duration = Duration::from_millis(100);
    /// The game is always assumed to last this many more moves, so the time never runs out.
    const HORIZON: u32 = 30;

    fn target(self) -> Duration {
        let moves = self.moves_to_go.unwrap_or(Self::HORIZON).clamp(1, Self::HORIZON);
        (self.usable() / moves).saturating_add(self.increment / 2).min(self.usable() / 2)
    }

    fn deadline(self) -> Duration {
        self.target().saturating_mul(4).min(self.usable() / 4 * 3)
    }

    fn usable(self) -> Duration {
        // A clock that is already inside the reserve still gets a sliver, to avoid blind moves.
        self.remaining.saturating_sub(Self::RESERVE).max(self.remaining / 8)
    }
}
