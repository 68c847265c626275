//! How much each tick sends to the terminal, at the standard size.

use ratatui::backend::{Backend, CrosstermBackend};
use snake_core::{Action, Autopilot, Direction, Game, Rival, Ruleset};
use tempfile::TempDir;

use super::{COUNTDOWN, NORMAL, Play, Player, SEED, clock, key_for, launch, start};
use crate::screens::Destination;
use crate::session::{Mode, Profile};

const LIMIT: usize = 300;

/// Takes a step in that `direction`, and counts the bytes that draw it.
fn bytes_of_step(player: &mut Player, direction: Direction) -> usize {
    let before = player.buffer().clone();
    let after = player.steps(key_for(direction)).buffer().clone();
    let mut bytes = Vec::new();
    let mut backend = CrosstermBackend::new(&mut bytes);
    backend.draw(before.diff(&after).into_iter()).unwrap();
    backend.hide_cursor().unwrap();
    bytes.len()
}

#[test]
fn no_tick_of_classic_play_writes_300_bytes() {
    let folder = TempDir::new().unwrap();
    let mut player = launch(&folder, []);
    let mut pilot = Autopilot::new(NORMAL.parse().unwrap(), SEED);
    // The first key also changes the footer, before any tick.
    pilot.step();
    player.steps(key_for(pilot.game().snake().heading()));
    while pilot.game().score() < 120 {
        pilot.step();
        let bytes = bytes_of_step(&mut player, pilot.game().snake().heading());
        assert!((1..LIMIT).contains(&bytes), "{bytes} bytes for\n{}", player.text());
    }
    player.shows("Score 120");
}

/// The two snakes play alike, so they often eat on the same tick, which is the worst case.
#[test]
fn no_tick_of_a_duel_writes_300_bytes() {
    let folder = TempDir::new().unwrap();
    let rival = Rival::Hard;
    let mut double_meals = 0;
    for seed in 0..2 {
        let profile = Profile::open(folder.path(), [], clock).with_seed(Some(seed));
        let mut player = start(profile, Destination::Play(Mode::Duel(Some(rival))));
        player.write("d").run_for(COUNTDOWN);
        let mut game = Game::new(Ruleset::Duel(NORMAL.parse().unwrap()), seed);
        let apples = |game: &Game| game.snakes()[0].apples() + game.snakes()[1].apples();
        loop {
            let turns = [0, 1].map(|snake| rival.choose(&game, snake));
            let apples_before = apples(&game);
            game.step_all(turns.map(Action::Turn));
            if game.is_between_rounds() {
                break;
            }
            double_meals += usize::from(apples(&game) == apples_before + 2);
            let bytes = bytes_of_step(&mut player, turns[0]);
            assert!((1..LIMIT).contains(&bytes), "{bytes} bytes for\n{}", player.text());
        }
    }
    assert!(double_meals > 0);
}
