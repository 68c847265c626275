use std::collections::VecDeque;
use std::time::Duration;

use proptest::prelude::*;
use snake_core::Direction::{Down, Left, Right, Up};
use snake_core::{Action, Autopilot, Crash, Direction, Ending, Game, Position, TurnQueue};

use crate::{any_settings, apple, seeded, settings, winning_directions};

fn play(game: &mut Game, directions: impl IntoIterator<Item = Direction>) {
    directions.into_iter().for_each(|direction| game.step(direction));
}

/// A game whose snake has that length, lies straight heading right, and has no apple near.
fn straight_snake(length: usize) -> Game {
    let mut autopilot = Autopilot::new(settings("40x40-o0-t120-wrap"), 1);
    while autopilot.game().snake().length() < length || autopilot.game().snake().heading() == Left {
        autopilot.step();
    }
    let mut game = autopilot.game().clone();
    play(&mut game, vec![Right; length]);
    assert_eq!((game.snake().length(), game.ending()), (length, None));
    game
}

#[test]
fn length_four_can_circle_a_square_and_length_five_cannot() {
    for (length, ending) in [(4, None), (5, Some(Ending::Crash(Crash::Itself)))] {
        let mut game = straight_snake(length);
        play(&mut game, [Down, Left, Up, Right].repeat(5));
        assert_eq!((game.snake().length(), game.ending()), (length, ending));
    }
}

#[test]
fn two_quick_turns_take_a_tick_each_and_a_lone_reversal_is_ignored() {
    let mut queue = TurnQueue::default();
    queue.push_turn(Left, Right);
    assert_eq!(queue.pop(), Action::Straight);
    queue.push_turn(Up, Right);
    queue.push_turn(Left, Right);
    assert_eq!([queue.pop(), queue.pop(), queue.pop()], [Up.into(), Left.into(), Action::Straight]);
}

#[test]
fn a_held_key_does_not_delay_the_next_turn() {
    let mut queue = TurnQueue::default();
    (0..100).for_each(|_| queue.push_turn(Right, Right));
    (0..100).for_each(|_| queue.push_turn(Down, Right));
    assert_eq!([queue.pop(), queue.pop()], [Down.into(), Action::Straight]);

    (0..100).for_each(|_| queue.push_dash());
    queue.push_turn(Up, Right);
    assert_eq!([queue.pop(), queue.pop()], [Up.into(), Action::Straight]);
}

#[test]
fn the_pace_rises_gently() {
    let mut autopilot = Autopilot::new(settings("12x12-o0-t100"), 1);
    let mut previous = autopilot.game().tick_interval();
    assert_eq!(previous, Duration::from_millis(100));
    while autopilot.game().ending().is_none() {
        autopilot.step();
        let interval = autopilot.game().tick_interval();
        assert!(interval <= previous && interval > previous.mul_f64(0.99));
        if autopilot.game().score() == 500 {
            assert_eq!(interval, Duration::from_millis(80));
        }
        previous = interval;
    }
}

#[test]
fn a_whole_game_allocates_nothing() {
    let settings = settings("16x16-o10-t120");
    let mut game = Game::new(settings, 5);
    let directions = winning_directions(settings, 5);
    let allocations = allocation_counter::measure(|| play(&mut game, directions.iter().copied()));
    assert_eq!((game.ending(), apple(&game)), (Some(Ending::Won), None));
    assert_eq!(allocations.count_total, 0);
}

/// The rules again, as plainly as they can be put.
fn model_step(body: &mut VecDeque<Position>, game: &Game, wish: Direction) -> Option<Ending> {
    let heading = game.snake().heading();
    let (dx, dy) = match if wish == heading.opposite() { heading } else { wish } {
        Up => (0, -1),
        Down => (0, 1),
        Left => (-1, 0),
        Right => (1, 0),
    };
    let size = game.ruleset().settings().unwrap().size();
    let x = body[0].x() as i16 + dx;
    let y = body[0].y() as i16 + dy;
    let wrapped = (x.rem_euclid(size.width() as i16), y.rem_euclid(size.height() as i16));
    let head = Position::new(wrapped.0 as u16, wrapped.1 as u16);
    if wrapped != (x, y) && !game.board().wraps() {
        return Some(Ending::Crash(Crash::Wall));
    }
    if game.board().obstacles().contains(&head) {
        return Some(Ending::Crash(Crash::Obstacle));
    }
    if body.range(..body.len() - 1).any(|&joint| joint == head) {
        return Some(Ending::Crash(Crash::Itself));
    }
    if Some(head) != apple(game) {
        body.pop_back();
    }
    body.push_front(head);
    (body.len() + game.board().obstacles().len() == size.positions().count()).then_some(Ending::Won)
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Good play grows the snake first, so that the random moves meet its body too.
    #[test]
    fn games_follow_the_model(
        settings in any_settings(11),
        seed: u64,
        good_moves in 0..500_usize,
        random_moves in prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 60),
    ) {
        let mut game = Game::new(settings, seed);
        let mut body: VecDeque<_> = game.snake().joints().iter().copied().collect();
        body.make_contiguous().reverse();
        prop_assert_eq!(body.len(), 3);
        for wish in winning_directions(settings, seed).into_iter().take(good_moves).chain(random_moves) {
            let ending = game.ending().or_else(|| model_step(&mut body, &game, wish));
            game.step(wish);
            prop_assert_eq!(game.ending(), ending);
            prop_assert!(game.snake().joints().iter().eq(body.iter().rev()));
            prop_assert_eq!(game.score() as usize, 10 * (body.len() - 3));
            let is_free = |apple| !body.contains(&apple) && !game.board().obstacles().contains(&apple);
            prop_assert!(apple(&game).map_or(ending == Some(Ending::Won), is_free));
        }
    }
}
