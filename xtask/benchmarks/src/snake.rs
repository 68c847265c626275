//! The cost of a step at two lengths, and the autopilot beside published results.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use snake_core::{Autopilot, Direction, Ending, Game, Settings};

use crate::race::{ROUNDS, compare, heading, race};

const LONG: usize = 30_000;
const SIDE: u16 = 200;
/// Few enough that the short snake meets only a few apples on the way.
const STEPS: usize = 100_000;
const GAMES: u32 = 50;
/// The best mean for an empty 30×30 board in twanvl/snake, whose snake starts two joints shorter.
const PUBLISHED_STEPS: f64 = 47_918.0;

pub(crate) fn run() -> Result<()> {
    step_cost()?;
    heading("Snake autopilot on 30x30");
    let mean_steps = autopilot("empty", "30x30-o0-t120")?;
    let share = mean_steps / PUBLISHED_STEPS;
    println!("  {:<26}{share:.2} of the best published mean, {PUBLISHED_STEPS}", "");
    autopilot("10% obstacles", "30x30-o10-t120")?;
    Ok(())
}

fn step_cost() -> Result<()> {
    heading("Snake step on 200x200, 100k steps");
    let short = Game::new(format!("{SIDE}x{SIDE}-o0-t120-wrap").parse::<Settings>()?, 1);
    let mut long = short.clone();
    while long.snake().length() < LONG {
        ensure!(long.ending().is_none(), "the snake crashed while growing");
        sweep(&mut long);
    }
    // Each round gets its own copy, made before the clock starts.
    let contender = |game: Game| {
        let (mut fresh, mut used) = (vec![game; ROUNDS], Vec::new());
        move || {
            let mut game = fresh.pop().expect("a copy for each round");
            (0..STEPS).for_each(|_| sweep(black_box(&mut game)));
            ensure!(game.ending().is_none(), "the snake crashed while being timed");
            used.push(game);
            Ok(())
        }
    };
    let [long, short] = race([&mut contender(long), &mut contender(short)])?;
    compare("from length 30,000", long, ("from length 3", short), None);
    Ok(())
}

/// One step of a cycle through every cell of a board that wraps: along each row, then down.
fn sweep(game: &mut Game) {
    let head = game.snake().head();
    let row_is_done = (head.x() + head.y()).is_multiple_of(SIDE);
    game.step(if row_is_done { Direction::Down } else { Direction::Right });
}

/// Prints how the games of the seeds from 0 went, and returns their mean number of steps.
fn autopilot(board: &str, settings: &str) -> Result<f64> {
    let settings = settings.parse()?;
    let mut wins = 0;
    let mut steps = 0;
    let mut longest_tick = Duration::ZERO;
    let start = Instant::now();
    for seed in 0..GAMES {
        let mut autopilot = Autopilot::new(settings, seed.into());
        while autopilot.game().ending().is_none() {
            // Only the step that eats plans, and reading the clock costs more than any other.
            let planning_since = autopilot.route().nth(1).is_none().then(Instant::now);
            autopilot.step();
            if let Some(since) = planning_since {
                longest_tick = longest_tick.max(since.elapsed());
            }
        }
        wins += u32::from(autopilot.game().ending() == Some(Ending::Won));
        steps += autopilot.game().ticks();
    }
    let time = start.elapsed() / GAMES;
    let mean_steps = f64::from(steps) / f64::from(GAMES);
    println!(
        "  {board:<26}{GAMES} games, {wins} wins, {mean_steps:.0} mean steps, \
         {time:.0?} a game, longest plan {longest_tick:.1?}"
    );
    Ok(mean_steps)
}
