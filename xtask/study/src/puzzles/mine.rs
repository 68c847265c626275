//! Playing sharp games, and keeping the puzzles that arise.
//!
//! Hard puzzles are rare, and most are found where many checks and captures are possible. So at each
//! turn several moves that a person might play are tried, and the game goes on with the sound one
//! that leaves the most of that *tension*.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use chess_core::{Game, Move, Position};
use chess_engine::human::Skill;
use chess_engine::{Analysis, Engine, Limits, Unwatched};
use chess_study::puzzles::Puzzle;
use chess_study::puzzles::finder::{self, chances};
use cli_support::Progress;

use super::rows;

/// The moves tried are those that a player of this rating likes, after looking this many plies
/// ahead. Such a player seldom hangs a piece, but walks into combinations.
const RATING: u16 = 1_900;
const SIGHT: u8 = 2;
/// The most moves tried at one turn. With less tension than [`CALM`], or within the first
/// [`OPENING_PLIES`], the first sound one is played.
const TRIES: usize = 6;
const CALM: usize = 12;
const OPENING_PLIES: usize = 10;
/// Each gets a search of this depth or this many nodes, to see whether the score has jumped.
const SCREEN_DEPTH: u8 = 7;
const SCREEN_NODES: u64 = 3_000;
/// A candidate must be a puzzle at each of these numbers of nodes, with the same first move. Most
/// fail at the first, which is cheap.
const CHECK_NODES: [u64; 2] = [4_000, 20_000];
/// Of the puzzles of a single move, one in this many is kept.
const ONE_MOVE_SHARE: u64 = 30;
/// A move is unsound if it gives the opponent these winning chances, and the game is given up if a
/// side has the greater ones all the same.
const DECIDING: f64 = 80.0;
const DECIDED: f64 = 90.0;
/// It is also given up after this many plies, or with fewer men than this.
const LONGEST_GAME: usize = 120;
const FEWEST_MEN: u32 = 12;

/// Print the puzzles in games that the engine plays, a FEN and its moves to a line
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of games
    #[arg(long, default_value_t = 4_000)]
    games: u32,
    /// The number of the first game, which is also its seed. A later run can go on from here
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    first_game: u32,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let progress = Progress::of_steps(arguments.games.into());
    for offset in 0..arguments.games {
        progress.advance(1);
        for puzzle in Miner::mine(u64::from(arguments.first_game) + u64::from(offset))? {
            writeln!(io::stdout(), "{}", rows::row(&puzzle))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// One game. One engine plays both sides and screens, so that each search helps the next.
struct Miner {
    engine: Engine,
    game: Game,
    /// The first moves of the candidates. A threat that lasts would give one puzzle many times.
    answers: Vec<Move>,
    puzzles: Vec<Puzzle>,
}

/// A sound move, with what the screen found after it and the tension that it leaves.
struct Continuation {
    played: Move,
    after: Analysis,
    tension: usize,
}

impl Miner {
    fn mine(seed: u64) -> Result<Vec<Puzzle>> {
        let mut miner = Self {
            engine: Engine::with_hash(seed, 2),
            game: Game::new(Position::start()),
            answers: Vec::new(),
            puzzles: Vec::new(),
        };
        let mut latest = miner.screen();
        while let Some(before) = latest.filter(|latest| miner.is_open(latest)) {
            let sharpest = miner.try_moves(&before)?;
            miner.game.play(sharpest.as_ref().map_or(before.best_move(), |it| it.played))?;
            latest = sharpest.map(|it| it.after).or_else(|| miner.screen());
        }
        Ok(miner.puzzles)
    }

    fn is_open(&self, latest: &Analysis) -> bool {
        chances(latest.score()).max(chances(-latest.score())) < DECIDED
            && self.game.ending_or_claim().is_none()
            && self.game.moves().len() < LONGEST_GAME
            && self.game.position().occupied().len() >= FEWEST_MEN
    }

    /// Tries the likeliest moves, and returns the sound one that leaves the most tension.
    fn try_moves(&mut self, before: &Analysis) -> Result<Option<Continuation>> {
        let position = self.game.position();
        let is_dull = tension(position) < CALM || self.game.moves().len() < OPENING_PLIES;
        let mut untried = position.legal_moves();
        let mut sharpest: Option<Continuation> = None;
        for _ in 0..TRIES.min(untried.len()) {
            let among = Limits::depth(SIGHT).among(untried.clone());
            let liked = self.engine.imitate(Skill::at(RATING), &self.game, &among, &mut Unwatched);
            let Some(played) = liked else { break };
            untried.retain(|&other| other != played);
            self.game.play(played)?;
            if let Some(sound) = self.examine(played, before)?
                && sharpest.as_ref().is_none_or(|sharpest| sound.tension > sharpest.tension)
            {
                sharpest = Some(sound);
            }
            self.game.undo();
            if is_dull && sharpest.is_some() {
                break;
            }
        }
        Ok(sharpest)
    }

    /// Keeps any puzzle that the move just `played` has made. `None` if it is unsound.
    fn examine(&mut self, played: Move, before: &Analysis) -> Result<Option<Continuation>> {
        let is_best = played == before.best_move();
        if !is_best && self.is_plain_blunder() {
            return Ok(None);
        }
        let Some(after) = self.screen() else { return Ok(None) };
        if finder::is_opportunity(-before.score(), after.score())
            && !self.answers.contains(&after.best_move())
        {
            let puzzle = self.confirm()?;
            self.puzzles.extend(puzzle);
        }
        let is_sound = is_best || chances(after.score()) <= DECIDING;
        Ok(is_sound.then(|| Continuation { played, after, tension: tension(self.game.position()) }))
    }

    /// What is seen at a glance makes a dull puzzle, and would be most of what is found.
    fn is_plain_blunder(&mut self) -> bool {
        let glance = self.engine.analyse(&self.game, &Limits::depth(1), &mut Unwatched);
        glance.is_some_and(|glance| chances(glance.score()) > DECIDING)
    }

    fn screen(&mut self) -> Option<Analysis> {
        let limits = Limits { nodes: Some(SCREEN_NODES), ..Limits::depth(SCREEN_DEPTH) };
        self.engine.analyse(&self.game, &limits, &mut Unwatched)
    }

    fn confirm(&mut self) -> Result<Option<Puzzle>> {
        let [quick, thorough] = CHECK_NODES.map(Limits::nodes);
        let mut find =
            |limits| finder::from_last_move(&mut self.engine, &self.game, limits, &mut Unwatched);
        let Some(glimpsed) = find(&quick)? else { return Ok(None) };
        let answer = glimpsed.solution()[0];
        self.answers.push(answer);
        let is_drawn_by_lot = glimpsed.position().key().is_multiple_of(ONE_MOVE_SHARE);
        if glimpsed.solution().len() == 1 && !is_drawn_by_lot {
            return Ok(None);
        }
        Ok(find(&thorough)?.filter(|puzzle| puzzle.solution()[0] == answer))
    }
}

/// The checks and captures that the two sides have.
fn tension(position: &Position) -> usize {
    let forcing_moves = |position: &Position| {
        let is_forcing = |&legal: &Move| {
            position.captured_by(legal).is_some() || position.after(legal).is_check()
        };
        position.legal_moves().into_iter().filter(is_forcing).count()
    };
    forcing_moves(position) + position.pass().map_or(0, |pass| forcing_moves(&position.after(pass)))
}
