//! Playing a replay back.

use super::record::Replay;
use crate::Game;
use crate::game::MAX_SNAKES;

/// A replay being played.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    game: Game,
    turns_made: [usize; MAX_SNAKES],
}

impl Playback {
    /// The game before its first tick.
    pub fn new(replay: Replay) -> Self {
        let game = Game::new(replay.ruleset.clone(), replay.seed);
        let mut playback = Self { replay, game, turns_made: [0; MAX_SNAKES] };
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
        self.replay.step(&mut self.game, &mut self.turns_made);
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

    /// Plays on to where this game was at the [same time](Game::beats) as `other` is now.
    pub fn keep_up_with(&mut self, other: &Game) {
        while self.game.ending().is_none()
            && self.game.beats() + self.game.next_step_beats() <= other.beats()
        {
            self.step();
        }
    }

    fn stop_at_last_tick(&mut self) {
        if self.game.ticks() == self.replay.result.ticks {
            self.game.quit();
        }
    }
}
