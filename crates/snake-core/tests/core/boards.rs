use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use snake_core::{Direction, Game, Position};

use crate::{any_settings, seeded, settings};

type Cell = (i32, i32);

fn cell(position: Position) -> Cell {
    (position.x().into(), position.y().into())
}

fn open_cells(game: &Game) -> HashSet<Cell> {
    let obstacles: HashSet<_> = game.board().obstacles().iter().collect();
    game.board().positions().filter(|at| !obstacles.contains(at)).map(cell).collect()
}

/// Each cell's successor on a clockwise walk around a spanning tree of the open blocks. The tree
/// grows from the tail's block, so it joins that to the head's.
fn walk_around_tree(open: &HashSet<Cell>, tail: Cell) -> HashMap<Cell, Cell> {
    let ring = |(x, y): Cell| [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
    let circle =
        |corner| (0..4).map(move |side| (ring(corner)[side], ring(corner)[(side + 1) % 4]));
    let mut next: HashMap<_, _> = circle(tail).collect();
    let mut blocks = vec![tail];
    while let Some(block) = blocks.pop() {
        for (side, (dx, dy)) in [(0, -2), (2, 0), (0, 2), (-2, 0)].into_iter().enumerate() {
            let other = (block.0 + dx, block.1 + dy);
            let crosses_body = (block, side) == (tail, 0);
            if !crosses_body && open.contains(&other) && !next.contains_key(&other) {
                next.extend(circle(other));
                let ours = ring(block)[side];
                let theirs = ring(other)[(side + 2) % 4];
                next.extend([(ours, next[&theirs]), (theirs, next[&ours])]);
                blocks.push(other);
            }
        }
    }
    next
}

fn check_board(game: &Game) {
    let open = open_cells(game);
    let body: Vec<_> = game.snake().joints().iter().copied().map(cell).collect();
    let next = walk_around_tree(&open, body[0]);
    let walk: Vec<_> =
        std::iter::successors(Some(body[0]), |at| Some(next[at])).take(open.len() + 1).collect();
    assert_eq!(walk[..3], body, "the snake starts on the cycle");
    assert_eq!(walk[open.len()], walk[0]);
    assert!(walk.windows(2).all(|to| to[0].0.abs_diff(to[1].0) + to[0].1.abs_diff(to[1].1) == 1));
    assert_eq!(walk.into_iter().collect::<HashSet<_>>(), open, "the cycle covers the board");

    let settings = game.ruleset().settings().unwrap();
    let size = settings.size();
    let percent = settings.density().percent();
    let wanted = f64::from(size.width() * size.height()) * f64::from(percent) / 100.0;
    let obstacles = game.board().obstacles().len();
    assert!((obstacles as f64 - wanted).abs() < 4.0, "{obstacles} cells for {wanted}");
    assert_eq!(obstacles > 0, percent > 0);

    let mut runway = game.clone();
    (0..5).for_each(|_| runway.step(Direction::Right));
    assert_eq!(runway.ending(), None);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_board_has_a_cycle_its_density_and_a_runway(settings in any_settings(30), seed: u64) {
        check_board(&Game::new(settings, seed));
    }
}

#[test]
fn so_do_the_extremes() {
    check_board(&Game::new(settings("200x200-o30-t120"), 0));
    for seed in 0..200 {
        check_board(&Game::new(settings("8x8-o30-t120"), seed));
        check_board(&Game::new(settings("8x8-o1-t120"), seed));
    }
}

#[test]
fn every_width_and_height_has_room_for_the_highest_density() {
    for side in (8..=200).step_by(2) {
        for (width, height) in [(side, 8), (8, side), (side, 10), (10, side), (side, side)] {
            let game = Game::new(settings(&format!("{width}x{height}-o30-t120")), 0);
            assert!(game.board().obstacles().len().abs_diff(width * height * 3 / 10) <= 2);
        }
    }
}

#[test]
fn the_seed_decides_the_obstacles() {
    let obstacles = |seed| Game::new(settings("38x20-o5-t120"), seed).board().obstacles().clone();
    assert_eq!(obstacles(1), obstacles(1));
    assert_eq!((0..50).map(obstacles).collect::<HashSet<_>>().len(), 50);
}
