//! When the board shows an effect, and for how long.

use std::time::{Duration, Instant};

use snake_core::{Game, Position};

use crate::session::Ticker;
use crate::widgets::board::Effect;

const CONFETTI_FRAMES: u16 = 8;
const CONFETTI_INTERVAL: Duration = Duration::from_millis(120);

/// The effect that is running, if any is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Effects {
    #[default]
    None,
    /// Food was eaten on that cell, in the tick with this number.
    Meal { cell: Position, tick: u32 },
    /// A new star or a record, at this frame.
    Celebration { frame: u16, ticker: Ticker },
}

impl Effects {
    pub(super) fn celebration(now: Instant) -> Self {
        Self::Celebration { frame: 0, ticker: Ticker::start(now, CONFETTI_INTERVAL) }
    }

    /// When it next changes by itself. A meal goes by the game's ticks instead.
    pub(super) fn deadline(self) -> Option<Instant> {
        if let Self::Celebration { ticker, .. } = self { Some(ticker.deadline()) } else { None }
    }

    pub(super) fn pass_time(&mut self, now: Instant) {
        if let Self::Celebration { frame, ticker } = self
            && ticker.tick(now, CONFETTI_INTERVAL)
        {
            *frame += 1;
            if *frame == CONFETTI_FRAMES {
                *self = Self::None;
            }
        }
    }

    /// What to draw on the board of `game` now.
    pub(super) fn current(self, game: &Game) -> Option<Effect> {
        match self {
            Self::None => None,
            // The tick of a meal draws a new apple and a new score, and is the longest to send. The
            // head is sent anyway, so its flash costs nothing; the crumbs wait for the next tick.
            Self::Meal { cell, tick } => match game.ticks() - tick {
                0 => Some(Effect::Bite(cell)),
                1 => Some(Effect::Crumbs(cell)),
                _ => None,
            },
            Self::Celebration { frame, .. } => Some(Effect::Confetti { fallen: frame }),
        }
    }
}
