//! When a search ends, and how a clock's time is shared among the moves.

use std::time::Duration;

use chess_core::Move;

/// When a search ends: at the first of these limits. With none, it runs until it is stopped or
/// can look no deeper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Plies to look ahead.
    pub depth: Option<u8>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Time to think. A certain mate is answered sooner, and so is a forced move in play.
    pub move_time: Option<Duration>,
    /// The clock of the side to move, of which the engine spends a fitting share.
    pub clock: Option<Clock>,
    /// Ends the search once it finds a mate in this many moves or fewer.
    pub mate: Option<u8>,
    /// The moves to choose among. If none of them is legal, as when it is empty, all moves are.
    pub only_moves: Vec<Move>,
    /// How many best lines an analysis gives, each with a different first move. The default is 1.
    pub lines: usize,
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

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            move_time: None,
            clock: None,
            mate: None,
            only_moves: Vec::new(),
            lines: 1,
        }
    }
}

impl Limits {
    /// For a game against a person, who should not be kept waiting: two seconds a move without a
    /// clock, and with one a share of it, up to ten seconds.
    pub fn for_play(clock: Option<Clock>) -> Self {
        let seconds = if clock.is_some() { 10 } else { 2 };
        Self { clock, ..Self::move_time(Duration::from_secs(seconds)) }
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

    /// The same limits, for this many best lines. They share the nodes and the time.
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// The same limits, for lines that start with one of these `moves`.
    pub fn among(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { only_moves: moves.into_iter().collect(), ..self }
    }

    /// Whether there is a limit on time.
    pub(crate) fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock.is_some()
    }

    /// Whether a search ends by itself. A mate may never be found, so that limit alone is no end.
    pub(crate) fn has_an_end(&self) -> bool {
        self.is_timed() || self.depth.is_some() || self.nodes.is_some()
    }

    pub(super) fn budget(&self) -> Budget {
        Budget {
            depth: self.depth.unwrap_or(u8::MAX).max(1),
            nodes: self.nodes.unwrap_or(u64::MAX),
            lines: self.lines.max(1),
            hurries_forced_move: self.clock.is_some(),
            mate: self.mate,
            target: self.clock.map(Clock::target),
            deadline: self.move_time.into_iter().chain(self.clock.map(Clock::deadline)).min(),
        }
    }
}

/// Those of the `legal` moves that [`Limits::only_moves`] allows, in their order.
pub(crate) fn keep_only(mut legal: Vec<Move>, only_moves: &[Move]) -> Vec<Move> {
    if legal.iter().any(|candidate| only_moves.contains(candidate)) {
        legal.retain(|candidate| only_moves.contains(candidate));
    }
    legal
}

/// The limits, reduced to what the search checks.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) depth: u8,
    pub(super) nodes: u64,
    pub(super) mate: Option<u8>,
    pub(super) lines: usize,
    /// Whether only the move is wanted, so that a forced one needs no thought.
    pub(super) hurries_forced_move: bool,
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

    /// The clock as it is worth to a player whose every move reaches it `overhead` late. What the
    /// increment does not cover is set aside for the moves to come.
    pub(crate) fn less_overhead(self, overhead: Duration) -> Self {
        let set_aside = overhead.saturating_sub(self.increment) * (self.moves_ahead() - 1);
        let remaining = self.remaining.saturating_sub(overhead);
        Self {
            remaining: remaining.saturating_sub(set_aside).max(remaining / 8),
            increment: self.increment.saturating_sub(overhead),
            ..self
        }
    }

    fn moves_ahead(self) -> u32 {
        self.moves_to_go.unwrap_or(Self::HORIZON).clamp(1, Self::HORIZON)
    }

    /// The soft limit: what an ordinary move should take.
    fn target(self) -> Duration {
        (self.usable() / self.moves_ahead())
            .saturating_add(self.increment / 2)
            .min(self.usable() / 2)
    }

    /// The hard limit: what no move may exceed.
    fn deadline(self) -> Duration {
        self.target().saturating_mul(4).min(self.usable() / 4 * 3)
    }

    fn usable(self) -> Duration {
        // A clock that is already inside the reserve still gets a sliver, to avoid blind moves.
        self.remaining.saturating_sub(Self::RESERVE).max(self.remaining / 8)
    }
}
