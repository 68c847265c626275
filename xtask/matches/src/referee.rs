//! Playing games between two engines.

use std::time::Duration;

use anyhow::{Context, Result};
use chess_core::{Color, Ending, Game};

use crate::jobs::Jobs;
use crate::pace::Pace;
use crate::player::{Entrant, Player};

/// A finished game. The arrays have the engine under test first, and its opponent second.
pub(crate) struct Played {
    pub(crate) game: Game,
    pub(crate) ending: Ending,
    /// The side of the engine under test.
    pub(crate) side: Color,
    pub(crate) names: [String; 2],
    /// The time taken for each move.
    pub(crate) times: [Vec<Duration>; 2],
}

/// Plays `games` between the two `entrants` for a seed. Each opening is played with both colours.
pub(crate) fn play_match(
    entrants: impl Fn(u64) -> Result<[Entrant; 2]> + Sync,
    opening: impl Fn(u64) -> Game + Sync,
    games: u16,
    pace: Pace,
    jobs: Jobs,
) -> Result<Vec<Played>> {
    let start = |seed| {
        let [ours, theirs] = entrants(seed)?;
        Ok([Player::start(&ours)?, Player::start(&theirs)?])
    };
    jobs.run(games.into(), start, |players, index| {
        play_game(players, opening(index as u64 / 2), Color::ALL[index % 2], pace)
            .with_context(|| format!("in game {}", index + 1))
    })
}

/// The game is played out, with no adjudication, but a draw is claimed as soon as it can be.
fn play_game(
    players: &mut [Player; 2],
    mut game: Game,
    side: Color,
    mut pace: Pace,
) -> Result<Played> {
    players.iter_mut().try_for_each(Player::new_game)?;
    let mut times = [Vec::new(), Vec::new()];
    let mut timeout = None;
    loop {
        if let Some(ending) = timeout.or(game.ending_or_claim()) {
            let names = players.each_ref().map(|player| player.name.clone());
            return Ok(Played { game, ending, side, names, times });
        }
        let turn = game.position().turn();
        let mover = usize::from(turn != side);
        let (chosen, taken) = players[mover].choose(&game, pace)?;
        times[mover].push(taken);
        if let Pace::Clock(remaining, increment) = &mut pace {
            let Some(left) = remaining[turn.index()].checked_sub(taken) else {
                timeout = Some(Ending::on_time(turn, game.position()));
                continue;
            };
            remaining[turn.index()] = left + *increment;
        }
        game.play(chosen)?;
    }
}
