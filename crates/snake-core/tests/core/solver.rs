//! A player for levels, which knows nothing of the rules but what `Game::step` does.

use std::collections::{HashMap, HashSet, VecDeque};

use snake_core::{Board, Direction, Ending, Game, Position};

/// Beam search: each tick keeps the games that have the most apples and are nearest to the next.
/// It sees one apple at a time, as a person does on the first attempt.
pub(crate) fn solve(start: Game, beam_width: usize) -> Option<Vec<Direction>> {
    let mut distances = HashMap::new();
    let mut beam = vec![(start, Vec::new())];
    while !beam.is_empty() && beam[0].1.len() < 2_000 {
        let mut next = Vec::new();
        let mut seen = HashSet::new();
        for (game, route) in &beam {
            let snake = game.snake();
            for way in snake.heading().onward() {
                if game.board().exit(snake.head(), way).is_none() {
                    continue;
                }
                let mut game = game.clone();
                let route = [route, &[way][..]].concat();
                game.step(way);
                let snake = game.snake();
                match game.ending() {
                    Some(Ending::Won) => return Some(route),
                    None if seen.insert((
                        snake.head(),
                        way as u8,
                        snake.tail(),
                        snake.apples(),
                    )) =>
                    {
                        next.push((game, route));
                    }
                    _ => {}
                }
            }
        }
        next.sort_by_cached_key(|(game, _)| {
            let apple = game.apples().next().unwrap();
            let to_apple = distances.entry(apple).or_insert_with(|| steps_to(game.board(), apple));
            let steps = to_apple.get(&game.snake().head()).copied().unwrap_or(u32::MAX);
            (std::cmp::Reverse(game.snake().apples()), steps)
        });
        next.truncate(beam_width);
        beam = next;
    }
    None
}

/// The steps from each cell to `goal` on an empty board.
fn steps_to(board: &Board, goal: Position) -> HashMap<Position, u32> {
    let mut steps = HashMap::from([(goal, 0)]);
    let mut queue = VecDeque::from([goal]);
    while let Some(cell) = queue.pop_front() {
        for way in Direction::ALL {
            if let Some(before) = board.neighbour(cell, way.opposite())
                && board.exit(before, way) == Some(cell)
                && !steps.contains_key(&before)
            {
                steps.insert(before, steps[&cell] + 1);
                queue.push_back(before);
            }
        }
    }
    steps
}
