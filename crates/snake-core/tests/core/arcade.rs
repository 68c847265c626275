use snake_core::Direction::{Down, Left, Right, Up};
use snake_core::{Action, Arcade, Ending, Game, Playback, Position, Recording, Ruleset};

use crate::{apple, assert_replay_holds, settings, winning_directions};

fn open_field() -> Recording {
    Recording::new(Ruleset::Arcade(settings("30x30-o0-t120-wrap")), 3)
}

fn arcade(recording: &Recording) -> &Arcade {
    recording.game().arcade().unwrap()
}

/// Takes a shortest way to `goal`.
fn go_to(recording: &mut Recording, goal: Position) {
    while recording.game().snake().head() != goal {
        let board = recording.game().board();
        let snake = recording.game().snake();
        let distance = |&way: &_| board.distance(board.exit(snake.head(), way).unwrap(), goal);
        recording.step(snake.heading().onward().into_iter().min_by_key(distance).unwrap());
        assert_eq!(recording.game().ending(), None);
    }
}

/// The points for the next apple.
fn eat(recording: &mut Recording) -> u32 {
    let before = recording.game().score();
    go_to(recording, apple(recording.game()).unwrap());
    recording.game().score() - before
}

#[test]
fn quick_apples_raise_the_multiplier_and_a_slow_one_resets_it() {
    let mut recording = open_field();
    assert_eq!([(); 4].map(|()| eat(&mut recording)), [10, 20, 30, 40]);
    assert_eq!(arcade(&recording).multiplier(), 5);
    (0..60).for_each(|_| recording.step(Action::Straight));
    assert_eq!([(); 3].map(|()| eat(&mut recording)), [10, 10, 20]);
    assert_replay_holds(&recording);
}

#[test]
fn bonus_food_follows_the_fourth_apple_and_fades() {
    let mut recording = open_field();
    for _ in 0..4 {
        assert_eq!(arcade(&recording).bonus(), None);
        eat(&mut recording);
    }
    let mut ignoring = recording.clone();
    let worths = [(); 6].map(|()| {
        let worth = arcade(&ignoring).bonus().map(snake_core::Bonus::worth);
        (0..9).for_each(|_| ignoring.step(Action::Straight));
        worth
    });
    assert_eq!(worths, [Some(5), Some(4), Some(3), Some(2), Some(1), None]);

    let before = recording.game().clone();
    let place = arcade(&recording).bonus().unwrap().position();
    go_to(&mut recording, place);
    let worth = 5 - (recording.game().ticks() - before.ticks() - 1) / 9;
    assert_eq!(
        recording.game().score() - before.score(),
        10 * worth * arcade(&recording).multiplier()
    );
    assert_eq!((recording.game().snake().length(), arcade(&recording).bonus()), (7, None));
}

#[test]
fn a_dash_is_three_times_as_fast_for_six_steps_or_until_a_turn() {
    let mut recording = open_field();
    let mut intervals = Vec::new();
    for action in
        [Action::Dash].into_iter().chain([Right.into(); 6]).chain([Action::Dash, Up.into()])
    {
        recording.step(action);
        intervals.push(recording.game().tick_interval().as_millis());
    }
    assert_eq!(intervals, [40, 40, 40, 40, 40, 40, 120, 40, 120]);
    assert_replay_holds(&recording);

    let mut classic = Game::new(settings("30x30-o0-t120"), 3);
    classic.step(Action::Dash);
    assert_eq!(classic.tick_interval().as_millis(), 120);
}

#[test]
fn a_ghost_keeps_time_and_not_step() {
    let mut dasher = open_field();
    (0..30).for_each(|_| dasher.step(Action::Dash));
    let mut ghost = Playback::new(dasher.replay().unwrap());
    let mut walker = open_field();
    for way in [Down, Left, Down] {
        walker.step(way);
    }
    ghost.keep_up_with(walker.game());
    // Its first step is a whole one, and two more steps' time holds six of a dash.
    assert_eq!(ghost.game().ticks(), 7);
}

#[test]
fn the_board_and_the_apples_are_the_classic_ones_and_nothing_is_allocated() {
    let settings = settings("10x10-o10-t120");
    let mut classic = Game::new(settings, 5);
    let mut game = Game::new(Ruleset::Arcade(settings), 5);
    let directions = winning_directions(settings, 5);
    let allocations = allocation_counter::measure(|| {
        for &way in &directions {
            classic.step(way);
            game.step(way);
            assert_eq!(apple(&game), apple(&classic));
        }
    });
    assert_eq!((game.ending(), allocations.count_total), (Some(Ending::Won), 0));
    assert!(game.score() > classic.score());
}
