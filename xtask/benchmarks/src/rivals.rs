//! Each Snake rival against the one below it, and the time that a move takes.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use snake_core::{Difficulty, Game, Rival, RoundResult, Ruleset, Settings};

use crate::race::heading;

/// One round each. The rivals were tuned on seeds below 1,000.
const SEEDS: Range<u64> = 1_000_000..1_000_200;
/// A round that lasts this many ticks counts as a draw.
const LONGEST_ROUND: u32 = 3_000;
const TARGET_PERCENT: u32 = 70;

pub(crate) fn run() -> Result<()> {
    heading("Snake rivals, 200 rounds on the normal board");
    for pair in Rival::ALL.windows(2) {
        let mut wins = 0;
        let mut draws = 0;
        let mut losses = 0;
        for seed in SEEDS {
            // They take the two sides in turn.
            let stronger = (seed % 2) as usize;
            let rivals = [0, 1].map(|index| pair[usize::from(index == stronger)]);
            match round(rivals, Difficulty::Normal.settings(), seed).0 {
                RoundResult::Winner(winner) if winner == stronger => wins += 1,
                RoundResult::Winner(_) => losses += 1,
                RoundResult::Draw => draws += 1,
            }
        }
        let pairing = format!("{} against {}", pair[1], pair[0]);
        let percent = 100 * wins / (wins + draws + losses);
        println!(
            "  {pairing:<26}{wins} won, {draws} drawn, {losses} lost: {percent}% (target {TARGET_PERCENT}%)"
        );
    }
    for settings in ["38x20-o5-t120", "200x200-o5-t120"] {
        let (_, longest) = round([Rival::Hard; 2], settings.parse()?, SEEDS.start);
        println!("  {settings:<26}longest move of the hard rival {longest:.1?}");
    }
    Ok(())
}

/// How the first round comes out, and the longest that a rival took over a move.
fn round(rivals: [Rival; 2], settings: Settings, seed: u64) -> (RoundResult, Duration) {
    let mut game = Game::new(Ruleset::Duel(settings), seed);
    let mut longest = Duration::ZERO;
    while game.ticks() < LONGEST_ROUND {
        if let Some(result) = game.duel().and_then(snake_core::Duel::round_result) {
            return (result, longest);
        }
        let actions = [0, 1].map(|index| {
            let start = Instant::now();
            let direction = rivals[index].choose(&game, index);
            longest = longest.max(start.elapsed());
            direction.into()
        });
        game.step_all(actions);
    }
    (RoundResult::Draw, longest)
}
