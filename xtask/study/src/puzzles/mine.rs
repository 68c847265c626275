//! Playing games between the levels, and keeping the puzzles that arise.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use chess_core::{Game, Position, Score};
use chess_engine::{Analysis, Engine, Level, Limits, Unwatched};
use chess_study::puzzles::Puzzle;
use chess_study::puzzles::finder::{self, chances};
use indicatif::ProgressIterator;

/// Every position gets a search this deep, to see whether the score has jumped.
const SCREEN_DEPTH: u8 = 4;
/// A candidate must be a puzzle at each of these numbers of nodes, with the same first move. Most
/// fail at the first, which is cheap.
const CHECK_NODES: [u64; 2] = [3_000, 40_000];
/// A move is taken back if it gives the opponent these winning chances, and the game is given up
/// if a side has the greater ones all the same.
const DECIDING: f64 = 68.0;
const DECIDED: f64 = 90.0;
/// In plies.
const LONGEST_GAME: usize = 130;
/// The players' ratings. Stronger ones seldom blunder.
const RATINGS: [u16; 3] = [700, 850, 1_000];

/// Print the puzzles in games between the levels, a FEN and its moves to a line
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of games
    #[arg(long, default_value_t = 3_000)]
    games: u32,
    /// The number of the first game, which is also its seed
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    first_game: u32,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    for offset in (0..arguments.games).progress() {
        for puzzle in mine_game(u64::from(arguments.first_game) + u64::from(offset))? {
            writeln!(io::stdout(), "{}", super::row(&puzzle))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A move that decides the game is taken back for the best one, so that the game stays open and
/// has many puzzles. One engine plays both sides and screens, so that each search helps the next.
fn mine_game(seed: u64) -> Result<Vec<Puzzle>> {
    let mut engine = Engine::with_hash(seed, 2);
    engine.set_level(Level::rated(RATINGS[seed as usize % RATINGS.len()]).unwrap_or_default());
    let screen = |engine: &mut Engine, game: &Game| {
        engine.analyse(game, &Limits::depth(SCREEN_DEPTH), &mut Unwatched)
    };
    let (mut game, mut puzzles) = (Game::new(Position::start()), Vec::new());
    let mut latest = screen(&mut engine, &game);
    while let Some(before) = latest.filter(|latest| is_open(latest.score()))
        && game.ending_or_claim().is_none()
        && game.moves().len() < LONGEST_GAME
        && let Some(chosen) = engine.choose_move(&game, &Limits::default(), &mut Unwatched)
    {
        game.play(chosen)?;
        latest = screen(&mut engine, &game);
        let Some(after) = latest.as_ref().map(Analysis::score) else { break };
        // A threat that lasts would give much the same puzzle move after move.
        let answer = latest.as_ref().map(Analysis::best_move);
        let is_new = puzzles.iter().all(|puzzle: &Puzzle| Some(puzzle.solution()[0]) != answer);
        if is_new && finder::is_opportunity(-before.score(), after) {
            puzzles.extend(confirm(&mut engine, &game)?);
        }
        if chosen != before.best_move() && chances(after) > DECIDING {
            game.undo();
            game.play(before.best_move())?;
            latest = screen(&mut engine, &game);
        }
    }
    Ok(puzzles)
}

fn is_open(score: Score) -> bool {
    chances(score).max(chances(-score)) < DECIDED
}

fn confirm(engine: &mut Engine, game: &Game) -> Result<Option<Puzzle>> {
    let mut find =
        |nodes| finder::from_last_move(engine, game, &Limits::nodes(nodes), &mut Unwatched);
    let Some(glimpsed) = find(CHECK_NODES[0])? else { return Ok(None) };
    // These would be most of the harvest, and few are wanted.
    let is_plain_capture = glimpsed.solution().len() == 1 && glimpsed.themes == ["hangingPiece"];
    if is_plain_capture && !game.position().key().is_multiple_of(10) {
        return Ok(None);
    }
    Ok(find(CHECK_NODES[1])?.filter(|puzzle| puzzle.solution()[0] == glimpsed.solution()[0]))
}
