//! The limits of a list.

use std::hint::black_box;

use anyhow::{Result, ensure};
use chess_core::pgn::GameText;

const MAX_GAMES: usize = 10_000_000;

/// How much text is held for the files that cannot be read again at an offset.
const MAX_HELD_BYTES: usize = 1 << 30;

/// About what a game takes to list.
const BYTES_A_GAME: usize = 200;

/// How much is listed between two looks at the free memory.
const BYTES_BETWEEN_CHECKS: usize = 8 << 20;

/// What must stay free for the listing up to the next look, and for the rest of the program.
const SPARE_BYTES: usize = 128 << 20;

const ADVICE: &str = "pick one with --game N, or some with `filter`";

/// How much of the limits the files so far have used.
#[derive(Default)]
pub(super) struct Usage {
    games: usize,
    held_bytes: usize,
    unchecked_bytes: usize,
}

impl Usage {
    /// How many games have been counted.
    pub(super) fn games(&self) -> usize {
        self.games
    }

    /// Counts a `game` of the file `name`, and its text if that `is_held`. It fails past a limit.
    pub(super) fn add(&mut self, game: &GameText, is_held: bool, name: &str) -> Result<()> {
        self.games += 1;
        if is_held {
            self.held_bytes += game.size();
        }
        ensure!(
            self.games <= MAX_GAMES,
            "{name} makes over {} million games, too many to list: {ADVICE}",
            MAX_GAMES / 1_000_000
        );
        ensure!(
            self.held_bytes <= MAX_HELD_BYTES,
            "{name} makes over {} GiB of games, too much to list from a pipe or an archive: {ADVICE}",
            MAX_HELD_BYTES >> 30
        );
        self.unchecked_bytes += BYTES_A_GAME + game.size();
        if self.unchecked_bytes >= BYTES_BETWEEN_CHECKS {
            self.unchecked_bytes = 0;
            // The list's vectors grow by doubling.
            ensure!(
                can_allocate(SPARE_BYTES + self.games * BYTES_A_GAME),
                "{name} makes too many games to list in the memory there is: {ADVICE}"
            );
        }
        Ok(())
    }
}

/// Any other allocation that fails aborts the program. This one is never touched, so it costs nothing.
fn can_allocate(bytes: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted = room.try_reserve_exact(bytes).is_ok();
    black_box(room);
    is_granted
}
