use std::collections::HashSet;

use proptest::prelude::*;
use snake_core::Direction::{Down, Left, Right, Up};
use snake_core::{
    Action, Crash, Direction, Ending, Game, Position, Recording, Rival, RoundResult, Ruleset, Snake,
};

use crate::{any_settings, assert_replay_holds, seeded, settings};

/// The heads start on (2, 2) and (5, 5).
fn small_duel() -> Game {
    let duel = |seed| Game::new(Ruleset::Duel(settings("8x8-o0-t120")), seed);
    // With the apples along the edges, nobody grows.
    (0..99).map(duel).find(|game| game.apples().all(|apple| apple.y() % 7 == 0)).unwrap()
}

fn play(game: &mut Game, turns: &[[Direction; 2]]) -> Option<RoundResult> {
    for turn in turns {
        game.step_all(turn.map(Action::from));
    }
    game.duel().unwrap().round_result()
}

fn crashes(game: &Game) -> Vec<Option<Crash>> {
    game.snakes().iter().map(Snake::crash).collect()
}

#[test]
fn a_head_on_crash_is_a_draw() {
    let onto_one_cell = [[Right, Up], [Right, Up], [Down, Left]];
    let side_by_side = [[Down, Up], [Down, Up], [Right, Left], [Down, Up]];
    let through_each_other = [[Down, Up], [Right, Up], [Right, Left]];
    for turns in [&onto_one_cell[..], &through_each_other] {
        let mut game = small_duel();
        assert_eq!(play(&mut game, turns), Some(RoundResult::Draw));
        assert_eq!(crashes(&game), [Some(Crash::Opponent); 2]);
        assert_eq!((game.duel().unwrap().wins(), game.ending()), ([0, 0], None));
    }
    assert_eq!(play(&mut small_duel(), &side_by_side), None, "passing each other is no crash");
}

#[test]
fn running_into_the_other_loses_the_round_and_three_rounds_the_match() {
    let mut game = small_duel();
    let start: Vec<_> = game.snakes().iter().map(Snake::head).collect();
    let result = play(&mut game, &[[Right, Up], [Right, Up], [Right, Up]]);
    assert_eq!(result, Some(RoundResult::Draw));
    game.step(Up);
    assert!(game.snakes().iter().map(Snake::head).eq(start), "the next step only sets up");

    let mut apples = 0;
    for round in 1..=3 {
        let mut turns = std::iter::once([Up, Left]).chain([[Up, Left]; 2]);
        let result = turns.find_map(|turn| play(&mut game, &[turn]));
        assert_eq!(
            (result, game.duel().unwrap().wins()),
            (Some(RoundResult::Winner(1)), [0, round])
        );
        apples += game.snakes()[1].apples();
        game.step(Right);
    }
    assert_eq!(game.ending(), Some(Ending::Lost));
    assert_eq!(game.snakes()[1].score(), 10 * apples + 3 * 100 + 500);

    let mut game = small_duel();
    let result = play(&mut game, &[[Right, Left], [Right, Up], [Right, Up], [Down, Up]]);
    assert_eq!(
        (result, crashes(&game)),
        (Some(RoundResult::Winner(0)), vec![None, Some(Crash::Opponent)])
    );
}

fn assert_fair_start(game: &Game) {
    let board = game.board();
    let turned =
        |at: &Position| Position::new(board.width() - 1 - at.x(), board.height() - 1 - at.y());
    let obstacles: HashSet<_> = board.obstacles().iter().copied().collect();
    assert_eq!(obstacles.iter().map(turned).collect::<HashSet<_>>(), obstacles);
    let [first, second] = [0, 1].map(|index| &game.snakes()[index]);
    let apples: Vec<_> = game.apples().collect();
    assert!(first.joints().iter().map(turned).eq(second.joints().iter().copied()));
    assert_eq!(turned(&apples[0]), apples[1]);

    let mut reached = vec![first.head()];
    for next in 0.. {
        let Some(&cell) = reached.get(next) else { break };
        let exits = Direction::ALL.into_iter().filter_map(|way| board.exit(cell, way));
        reached.extend(exits.filter(|exit| !reached.contains(exit)).collect::<HashSet<_>>());
    }
    assert_eq!(reached.len() + obstacles.len(), board.positions().count());
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn every_round_starts_fair_and_every_match_replays(settings in any_settings(14), seed: u64) {
        let mut recording = Recording::new(Ruleset::Duel(settings), seed);
        let mut shadow = Game::new(Ruleset::Duel(settings), seed);
        let mut is_at_start = true;
        while shadow.ending().is_none() && shadow.ticks() < 600 {
            if is_at_start {
                assert_fair_start(&shadow);
            }
            is_at_start = shadow.is_between_rounds();
            let actions = [0, 1].map(|index| Rival::ALL[index].choose(&shadow, index).into());
            recording.step_all(actions);
            prop_assert_eq!(allocation_counter::measure(|| shadow.step_all(actions)).count_total, 0);

            let joints = shadow.snakes().iter().flat_map(|snake| snake.joints().iter().copied());
            let things: Vec<_> = joints.chain(shadow.apples()).collect();
            prop_assert_eq!(things.iter().collect::<HashSet<_>>().len(), things.len());
        }
        assert_replay_holds(&recording);
    }
}

/// Whether `stronger` wins a round against `weaker`. The `seed` also decides who has which side.
fn wins_round(stronger: Rival, weaker: Rival, seed: u64) -> bool {
    let mut game = Game::new(Ruleset::Duel(settings("20x14-o5-t120")), seed);
    let side = seed as usize % 2;
    let rivals = if side == 0 { [stronger, weaker] } else { [weaker, stronger] };
    while game.duel().unwrap().round_result().is_none() {
        game.step_all([0, 1].map(|index| rivals[index].choose(&game, index).into()));
    }
    game.duel().unwrap().wins()[side] == 1
}

/// The benchmark measures the margin, on the standard board and over 200 rounds.
#[test]
fn each_rival_beats_the_one_below() {
    for (stronger, weaker) in [(Rival::Normal, Rival::Easy), (Rival::Hard, Rival::Normal)] {
        let wins = (0..30).filter(|&seed| wins_round(stronger, weaker, seed)).count();
        assert!(wins >= 18, "{stronger} won {wins} of 30");
    }
}

#[test]
fn the_hard_rival_cuts_off_a_snake_that_runs_along_the_walls() {
    let cut_off_by = |rival: Rival| {
        let rounds = (0..30).filter(|&seed| {
            let mut game = Game::new(Ruleset::Duel(settings("24x16-o0-t120")), seed);
            while game.duel().unwrap().round_result().is_none() && game.ticks() < 100 {
                let board = game.board();
                let snake = game.snake();
                let mut ways = snake.heading().onward().into_iter();
                let way = ways.find(|&way| board.exit(snake.head(), way).is_some()).unwrap();
                game.step_all([way.into(), rival.choose(&game, 1).into()]);
            }
            crashes(&game) == [Some(Crash::Opponent), None]
        });
        rounds.count()
    };
    let [normal, hard] = [Rival::Normal, Rival::Hard].map(cut_off_by);
    assert!(hard >= 17 && hard > normal, "{hard} rounds against {normal}");
}

#[test]
fn every_rival_finds_apples_on_the_largest_board() {
    for rival in Rival::ALL {
        let mut game = Game::new(Ruleset::Duel(settings("200x200-o0-t120-wrap")), 1);
        while game.snakes()[1].score() < 20 {
            assert!(game.ticks() < 1_500, "{rival}");
            game.step_all([Action::Straight, rival.choose(&game, 1).into()]);
        }
    }
}
