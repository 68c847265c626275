//! Finding the positions in a game that make puzzles.
//!
//! A puzzle has one answer, so a solution goes on only while the solver's best move is far better
//! than the next. Only a player's own mistake may have several. The margins are in points of
//! [`winning_chances`].

use chess_core::{Game, Move, Score};
use chess_engine::{Analyser, Analysis, EngineError, Limits, Line, Monitor};

use super::{Alternative, OwnMistake, Puzzle};
use crate::motifs::{Tactic, board};
use crate::review::{Mark, Scale, winning_chances};

/// A mistake makes a puzzle if it raises the solver's chances by more than this.
const JUMP: f64 = 25.0;
/// The solver must then lead by this many centipawns.
const ADVANTAGE: i32 = 200;
/// A solver who led by more than this before the mistake was winning already.
const WINNING: i32 = 300;
/// Each of the solver's moves beats the second best by more than this.
const ONLY_MOVE: f64 = 25.0;
/// For the first move of a player's own mistake it is enough that every other is a mistake too.
const CLEARLY_BEST: f64 = 10.0;
/// The positions visited for each move of the solution to a player's own mistake.
const OWN_MISTAKE_NODES: u64 = 100_000;
/// The most that are visited for each further move that may be as good as the best.
const ALTERNATIVE_NODES: u64 = 40_000;
/// No solution has more moves of the solver's than this.
const LONGEST: usize = 5;

/// The winning chances for one of our engine's scores.
pub fn chances(score: Score) -> f64 {
    winning_chances(Scale::FITTED.apply(score))
}

/// Whether a move gave the solver something to find. The scores are the solver's, before and after.
pub fn is_opportunity(before: Score, after: Score) -> bool {
    let was_winning = chances(before) > winning_chances(Score::Centipawns(WINNING));
    let has_jumped = chances(after) - chances(before) > JUMP;
    !was_winning
        && match after {
            Score::Mate(moves) => moves > 0,
            Score::Centipawns(_) => {
                has_jumped && chances(after) >= winning_chances(Score::Centipawns(ADVANTAGE))
            }
        }
}

/// The puzzle, if any, that the last move of `game` gave the side to move.
///
/// Each search keeps to the `limits`. If the `monitor` stops one, there is no puzzle.
///
/// # Errors
///
/// If the engine is another program, and that fails.
pub fn from_last_move(
    engine: &mut dyn Analyser,
    game: &Game,
    limits: &Limits,
    monitor: &mut dyn Monitor,
) -> Result<Option<Puzzle>, EngineError> {
    let mut finder = Finder { engine, limits: limits.clone().with_lines(2), monitor };
    let Some(best) = finder.only_move(game, ONLY_MOVE)? else { return Ok(None) };
    let mut earlier = game.clone();
    if earlier.undo().is_none() {
        return Ok(None);
    }
    let before = finder.engine.analyse(&earlier, limits, finder.monitor)?;
    if !before.is_some_and(|before| is_opportunity(-before.score(), best.score)) {
        return Ok(None);
    }
    let is_mate = matches!(best.score, Score::Mate(_));
    let puzzle = finder.solve(game, best)?;
    // A mate that can go on in two ways would be called solved before it is over.
    Ok(puzzle.filter(|puzzle| !is_mate || puzzle.ends_in_mate()))
}

/// The position of `game` as a puzzle for the player who went on with `played`, where a review
/// prefers `best`. That may be a move that only saves the game. Unless it is clearly best, the puzzle
/// has one move, and any other that a review would not mark solves it too.
///
/// There is no puzzle if these searches find `played` good, or `best` not: their other verdicts could
/// not be trusted. They take a few tenths of a second. If the `monitor` stops them, there is none.
///
/// # Errors
///
/// If the engine is another program, and that fails.
pub fn from_own_mistake(
    engine: &mut dyn Analyser,
    game: &Game,
    played: Move,
    best: Move,
    monitor: &mut dyn Monitor,
) -> Result<Option<OwnMistake>, EngineError> {
    let mut finder =
        Finder { engine, limits: Limits::nodes(OWN_MISTAKE_NODES).with_lines(2), monitor };
    let Some(found) = finder.analyse(game)? else { return Ok(None) };
    if found.best_move() == best && finder.is_clear(game, &found, CLEARLY_BEST)? {
        let puzzle = finder.solve(game, found.best().clone())?;
        return Ok(puzzle.map(|puzzle| OwnMistake::new(puzzle, played)));
    }
    let good = finder.good_lines(game, &found)?;
    if good.iter().any(|line| line.first_move() == played) {
        return Ok(None);
    }
    let Some(line) = good.iter().find(|line| line.first_move() == best) else { return Ok(None) };
    let others = good.iter().map(Line::first_move).filter(|&other| other != best);
    let alternatives = others.map(|played| Alternative { ply: 0, played }).collect();
    let puzzle = finder.puzzle(game, Vec::new(), line);
    Ok(puzzle.map(|puzzle| OwnMistake { alternatives, ..OwnMistake::new(puzzle, played) }))
}

/// The themes of a puzzle whose best play is `line`, which may go on beyond its solution.
pub fn themes(puzzle: &Puzzle, line: &[Move]) -> Vec<String> {
    let tactic = Tactic::of_line(puzzle.position(), puzzle.mistake(), line);
    let motifs = tactic.map(|tactic| tactic.motifs()).unwrap_or_default();
    motifs.iter().map(|motif| motif.theme().to_owned()).collect()
}

struct Finder<'a> {
    engine: &'a mut dyn Analyser,
    limits: Limits,
    monitor: &'a mut dyn Monitor,
}

impl Finder<'_> {
    fn analyse(&mut self, game: &Game) -> Result<Option<Analysis>, EngineError> {
        self.engine.analyse(game, &self.limits, self.monitor)
    }

    /// The best line, if it beats the second by more than `margin`.
    fn only_move(&mut self, game: &Game, margin: f64) -> Result<Option<Line>, EngineError> {
        let Some(found) = self.analyse(game)? else { return Ok(None) };
        Ok(self.is_clear(game, &found, margin)?.then(|| found.best().clone()))
    }

    /// Whether the best move beats the second by more than `margin`. A forced move beats none.
    fn is_clear(
        &mut self,
        game: &Game,
        found: &Analysis,
        margin: f64,
    ) -> Result<bool, EngineError> {
        let Some(second) = self.second_score(game, found)? else { return Ok(false) };
        let scale = Scale::of(self.engine);
        let [best, second] = [found.score(), second].map(|it| winning_chances(scale.apply(it)));
        Ok(best - second > margin)
    }

    /// The line of every move that a review would not mark. The engine is asked for the best of the
    /// other moves, to the same depth, until that is an error.
    fn good_lines(&mut self, game: &Game, found: &Analysis) -> Result<Vec<Line>, EngineError> {
        let scale = Scale::of(self.engine);
        let is_good = |line: &Line| {
            Mark::between(scale.apply(found.score()), scale.apply(line.score)).is_none()
        };
        let limits = Limits { depth: Some(found.depth), ..Limits::nodes(ALTERNATIVE_NODES) };
        let mut rest = game.position().legal_moves();
        let mut known = found.lines().iter().cloned();
        let mut good = Vec::new();
        while !rest.is_empty() && !self.monitor.should_stop() {
            let mut next = known.next();
            if next.is_none() {
                let limits = limits.clone().among(rest.iter().copied());
                next =
                    self.engine.analyse(game, &limits, self.monitor)?.map(|it| it.best().clone());
            }
            // An engine that does not keep to the moves asked for has no more to tell.
            let Some(line) = next.filter(|line| rest.contains(&line.first_move())) else {
                return Ok(Vec::new());
            };
            if !is_good(&line) {
                break;
            }
            rest.retain(|&other| other != line.first_move());
            good.push(line);
        }
        Ok(good)
    }

    /// The score of the second best move. An engine that gives one line is asked again, without its
    /// first choice.
    fn second_score(
        &mut self,
        game: &Game,
        found: &Analysis,
    ) -> Result<Option<Score>, EngineError> {
        if let Some(second) = found.lines().get(1) {
            return Ok(Some(second.score));
        }
        if game.position().legal_move_count() == 1 || self.monitor.should_stop() {
            return Ok(None);
        }
        let others =
            game.position().legal_moves().into_iter().filter(|&it| it != found.best_move());
        let limits = self.limits.clone().with_lines(1).among(others);
        Ok(self.engine.analyse(game, &limits, self.monitor)?.map(|rest| rest.score()))
    }

    /// The puzzle that starts with the `best` move, and lasts while the solver has only one.
    fn solve(&mut self, start: &Game, mut best: Line) -> Result<Option<Puzzle>, EngineError> {
        let mut game = start.clone();
        let mut solution = Vec::new();
        while let [ours, reply, ..] = *best.moves()
            && solution.len() < 2 * (LONGEST - 1)
            && game.play(ours).and_then(|()| game.play(reply)).is_ok()
            && let Some(next) = self.next_move(&game)?
        {
            solution.extend([ours, reply]);
            best = next;
        }
        Ok(self.puzzle(start, solution, &best))
    }

    /// The puzzle whose solution is `solution`, and then the first move of `best`.
    fn puzzle(&self, start: &Game, mut solution: Vec<Move>, best: &Line) -> Option<Puzzle> {
        if self.monitor.should_stop() {
            return None;
        }
        let line = [&solution, best.moves()].concat();
        solution.push(best.first_move());
        let puzzle = match start.earlier_positions().last().zip(start.moves().last()) {
            Some((before, &last)) if before.is_legal(last) => {
                Puzzle::after_mistake(before.clone(), last, solution)
            }
            _ => Puzzle::new(start.position().clone(), solution),
        };
        let mut puzzle = puzzle.ok()?;
        puzzle.themes = themes(&puzzle, &line);
        Some(puzzle)
    }

    /// Any mate is accepted, so a mate in one need not be the only good move.
    fn next_move(&mut self, game: &Game) -> Result<Option<Line>, EngineError> {
        match board::mate_in_one(game.position()) {
            Some(mate) => Ok(Some(Line::new(Score::Mate(1), mate, []))),
            None => self.only_move(game, ONLY_MOVE),
        }
    }
}
