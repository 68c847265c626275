//! When a puzzle or an opening move is due.
//!
//! Whatever has been tried has a [`Schedule`], and stays away longer each time that it is known.
//! What has not been tried may be hundreds of mistakes or thousands of moves, so each day only a
//! [`Helping`] of it is due.
//!
//! Times are seconds since 1970, and the caller reads the clock.

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
pub(crate) const DAY: i64 = 24 * HOUR;

/// How long something stays away, by how often in a row it has been solved.
const INTERVALS: [i64; 8] =
    [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY, 150 * DAY, 365 * DAY];

/// The next helping is due this long after the last was begun, so that yesterday evening's does not
/// hold up this morning's.
const HELPING_INTERVAL: i64 = 10 * HOUR;

/// When something comes back, and how well it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// When it comes back.
    pub due: i64,
    /// How often in a row it has been solved.
    pub solved: u32,
}

impl Schedule {
    /// That of something which is not known, and is due from `time`.
    pub fn due_at(time: i64) -> Self {
        Self { due: time, solved: 0 }
    }

    /// That of something which has been missed at `now`.
    pub fn missed(now: i64) -> Self {
        Self::due_at(now + INTERVALS[0])
    }

    /// Whether its time has come.
    pub fn is_due(self, now: i64) -> bool {
        self.due <= now
    }

    /// Counts a try. To solve what is known before its time shows nothing, and changes nothing.
    pub fn record(&mut self, is_solved: bool, now: i64) {
        if !is_solved {
            *self = Self::missed(now);
        } else if self.is_due(now) || self.solved == 0 {
            self.solved = self.solved.saturating_add(1);
            self.due = now + INTERVALS[(self.solved as usize).min(INTERVALS.len() - 1)];
        }
    }
}

/// The latest helping of what had never been tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Helping {
    /// When the first of it was tried.
    pub started: i64,
    /// How many have been tried since.
    pub taken: usize,
}

impl Helping {
    /// How many mistakes, or opening moves, a helping has.
    pub const SIZE: usize = 10;

    /// How many more are due at `now`.
    pub fn left(&self, now: i64) -> usize {
        if self.is_over(now) { Self::SIZE } else { Self::SIZE.saturating_sub(self.taken) }
    }

    /// Whether nothing has ever been taken.
    pub fn is_untouched(&self) -> bool {
        self.taken == 0
    }

    pub(crate) fn take_one(&mut self, now: i64) {
        if self.is_over(now) {
            *self = Self { started: now, taken: 0 };
        }
        self.taken = self.taken.saturating_add(1);
    }

    /// A clock that has been set back ends it too.
    fn is_over(&self, now: i64) -> bool {
        self.is_untouched() || !(0..HELPING_INTERVAL).contains(&now.saturating_sub(self.started))
    }
}
