//! How long a person would seem to think over a move.
//!
//! A rated level chooses in a moment. An opponent that always answers at once feels like a machine,
//! and never spends its clock; one that takes as long as people really do is a bore. So the pause
//! follows a person's rhythm, but is brief.

use std::time::Duration;

use chess_core::{Game, Move};

use super::appeal::{appeal, is_recapture};
use crate::{Clock, see_at_least};

/// The pause when many moves look equally good, and the clock allows it.
const MAX_PAUSE: Duration = Duration::from_secs(6);
/// No pause takes more than the time left divided by this, plus half the increment.
const CLOCK_SHARE: u32 = 60;
/// With less time than this, nobody lingers.
const TIME_TROUBLE: Duration = Duration::from_secs(10);
/// Nobody hesitates over a capture that wins this many centipawns.
const OBVIOUS_GAIN: i32 = 200;
/// The noise of a club player's choice, as in a [`Skill`](super::Skill).
const NOISE: f32 = 0.5;
/// Doubt is greatest with this many moves that are all as appealing.
const MAX_OPTIONS: f32 = 16.0;

/// How long a rated level should appear to take over `chosen`, with this much on its `clock`.
///
/// It is no time at all for a recapture, a plain win of material or a forced move, or in time
/// trouble. Otherwise it grows with the number of moves that catch the eye, up to six seconds.
pub fn thinking_time(game: &Game, chosen: Move, clock: Clock) -> Duration {
    let is_obvious =
        is_recapture(game, chosen) || see_at_least(game.position(), chosen, OBVIOUS_GAIN);
    if is_obvious || clock.remaining < TIME_TROUBLE {
        return Duration::ZERO;
    }
    let affordable = clock.remaining / CLOCK_SHARE + clock.increment.min(clock.remaining) / 2;
    MAX_PAUSE.min(affordable).mul_f32(doubt(game).powi(2))
}

/// From 0, when one move stands out, to 1: the entropy of the choice that appeal alone would make.
fn doubt(game: &Game) -> f32 {
    let appeals = appeal(game).into_iter().map(|(_, features)| features.weighted_sum());
    let odds: Vec<f32> = appeals.map(|appeal| (appeal / NOISE).exp()).collect();
    let total: f32 = odds.iter().sum();
    let entropy: f32 = odds.iter().map(|odds| odds / total * (total / odds).ln()).sum();
    (entropy / MAX_OPTIONS.ln()).min(1.0)
}

#[cfg(test)]
mod tests {
    use chess_core::Position;

    use super::*;

    const QUIET_MIDDLEGAME: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O h3 a6 Re1 h6 Nbd2";

    fn clock(seconds: u64, increment: u64) -> Clock {
        let remaining = Duration::from_secs(seconds);
        Clock { remaining, increment: Duration::from_secs(increment), moves_to_go: None }
    }

    /// The seconds taken over the last of the `moves`.
    fn seconds(moves: &str, clock: Clock) -> f32 {
        let (earlier, last) = moves.rsplit_once(' ').unwrap();
        let mut game = Game::new(Position::start());
        for text in earlier.split(' ') {
            game.play(game.position().read_move(text).unwrap()).unwrap();
        }
        let chosen = game.position().read_move(last).unwrap();
        thinking_time(&game, chosen, clock).as_secs_f32()
    }

    #[test]
    fn recaptures_and_forced_moves_are_played_at_once() {
        assert!(seconds("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6", clock(900, 10)) < 0.001);
        assert!(seconds("e4 f6 Qh5+ g6", clock(900, 10)) < 0.001);
    }

    #[test]
    fn a_real_choice_takes_a_few_seconds_and_a_hanging_queen_does_not() {
        let choice = seconds(QUIET_MIDDLEGAME, clock(900, 10));
        assert!((2.0..=6.0).contains(&choice), "{choice}");
        let gift = seconds("e4 e5 Qh5 Nf6 a3 Nxh5", clock(900, 10));
        assert!(gift < 1.0, "{gift}");
    }

    #[test]
    fn a_short_clock_is_spared() {
        assert!(seconds(QUIET_MIDDLEGAME, clock(60, 0)) <= 1.0);
        assert!(seconds(QUIET_MIDDLEGAME, clock(9, 30)) < 0.001);
        assert!(seconds(QUIET_MIDDLEGAME, clock(10, 180)) < 5.2);
    }
}
