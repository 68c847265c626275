//! Setting a large stock of a player's own mistakes a few at a time.
//!
//! Reviewing hundreds of games yields hundreds of puzzles. They wait in *reserve*, and each day only
//! a *helping* of them is due. Once tried, a mistake comes back like any other.

/// The next helping is due this many seconds after the last was begun, so that yesterday evening's
/// does not hold up this morning's.
const INTERVAL: i64 = 10 * 60 * 60;

/// The latest helping of mistakes from the reserve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Helping {
    /// When its first mistake was tried.
    pub started: i64,
    /// How many have been tried since.
    pub taken: usize,
}

impl Helping {
    /// How many mistakes a helping has.
    pub const SIZE: usize = 10;

    /// How many more mistakes of the reserve are due at `now`.
    pub fn left(&self, now: i64) -> usize {
        if self.is_over(now) { Self::SIZE } else { Self::SIZE.saturating_sub(self.taken) }
    }

    /// Whether no mistake has ever been taken from the reserve.
    pub fn is_untouched(&self) -> bool {
        self.taken == 0
    }

    pub(super) fn take_one(&mut self, now: i64) {
        if self.is_over(now) {
            *self = Self { started: now, taken: 0 };
        }
        self.taken = self.taken.saturating_add(1);
    }

    /// A clock that has been set back ends it too.
    fn is_over(&self, now: i64) -> bool {
        self.is_untouched() || !(0..INTERVAL).contains(&now.saturating_sub(self.started))
    }
}
