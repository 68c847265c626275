use proptest::prelude::*;
use snake_core::{Autopilot, Ending, Game};

use crate::{any_settings, seeded, settings, winning_directions};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn its_turns_fill_any_board(settings in any_settings(21), seed: u64) {
        let mut game = Game::new(settings, seed);
        for direction in winning_directions(settings, seed) {
            game.step(direction);
        }
        prop_assert_eq!(game.ending(), Some(Ending::Won));
        let filled = game.snake().length() + game.board().obstacles().len();
        prop_assert_eq!(filled, settings.size().positions().count());
    }
}

#[test]
fn it_wins_on_the_longest_and_densest_boards() {
    for text in ["200x8-o30-t120", "8x200-o30-t120-wrap"] {
        assert_eq!(Autopilot::new(settings(text), 1).finish().ending(), Some(Ending::Won));
    }
}

/// The benchmark measures the mean of fifty games.
#[test]
fn it_needs_fewer_steps_than_the_best_published_mean() {
    let game = Autopilot::new(settings("30x30-o0-t120"), 0).finish();
    assert_eq!(game.free_cells(), 0);
    assert!(game.ticks() < 47_918, "{} steps", game.ticks());
}

#[test]
fn it_follows_the_route_that_it_shows() {
    let mut autopilot = Autopilot::new(settings("12x12-o10-t120"), 3);
    while let Some(apple) = crate::apple(autopilot.game()) {
        let route: Vec<_> = autopilot.route().collect();
        assert_eq!(route.last(), Some(&apple));
        for cell in route {
            autopilot.step();
            assert_eq!(autopilot.game().snake().head(), cell);
        }
    }
    assert_eq!(autopilot.route().count(), 0);
}
