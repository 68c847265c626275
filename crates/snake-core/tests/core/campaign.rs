use std::collections::HashSet;

use snake_core::{Ending, Game, Level, Recording, Ruleset, TableId, campaign};

use crate::assert_replay_holds;
use crate::solver::solve;

#[test]
fn every_level_can_be_cleared_with_three_stars() {
    for level in campaign::levels() {
        let mut recording = Recording::new(level.clone(), level.seed().unwrap());
        // Only the levels that crowd the snake need the wide search.
        let routes =
            [24, 150].into_iter().filter_map(|width| solve(recording.game().clone(), width));
        let mut routes = routes.filter(|route| level.stars_for(route.len() as u32) == Some(3));
        let route = routes.next().unwrap_or_else(|| panic!("no route on {}", level.name()));
        assert!(level.fewest_steps_bound().unwrap() as usize <= route.len(), "{}", level.name());

        let mut game = Game::new(level.clone(), level.seed().unwrap());
        let allocations =
            allocation_counter::measure(|| route.iter().for_each(|&way| game.step(way)));
        assert_eq!(
            (game.ending(), Some(game.snake().apples())),
            (Some(Ending::Won), level.target())
        );
        assert_eq!(game.score(), 110 * game.snake().apples() - game.ticks());
        assert_eq!(allocations.count_total, 0);
        for way in route {
            recording.step(way);
        }
        assert_replay_holds(&recording);
    }
}

#[test]
fn every_level_is_its_own_and_starts_with_a_runway() {
    let names: HashSet<_> = campaign::levels().iter().map(Level::name).collect();
    assert!(names.len() >= 24 && names.len() == campaign::levels().len());
    for (number, level) in (1..).zip(campaign::levels()) {
        assert_eq!(TableId::of(&Ruleset::Level(level.clone()), None), TableId::Campaign(number));
        assert!(campaign::Chapter::of(number).is_some(), "{}", level.name());
        assert!(!level.hint().is_empty(), "{}", level.name());
        let mut game = Game::new(level.clone(), 0);
        assert_eq!(game.snake().length(), 3, "{}", level.name());
        (0..4).for_each(|_| game.step(game.snake().heading()));
        assert_eq!(game.ending(), None, "{}", level.name());
    }
}

#[test]
fn three_levels_that_are_not_cleared_are_open() {
    let open = |cleared: &[usize]| -> Vec<usize> {
        (1..=9)
            .filter(|&number| campaign::is_open(number, |other| cleared.contains(&other)))
            .collect()
    };
    assert_eq!(open(&[]), [1, 2, 3]);
    assert_eq!(open(&[2, 3, 9]), [1, 2, 3, 4, 5, 9]);
}
