//! The engine's lines, and how line mode waits for them.

use std::fmt;

use anyhow::{Context, Result};
use chess_core::{Game, Move, Position, Score};
use chess_engine::{Analysis, Limits, Unwatched};

use crate::engine::{AnyEngine, EngineChoice};

/// How many lines can be shown at once.
pub(super) const MOST_LINES: usize = 5;
/// How many are shown until the user asks for another number.
pub(super) const USUAL_LINES: usize = 3;
/// How much of a line is shown, and played into the game. Its end is the least sure.
const LINE_PLIES: usize = 12;
/// How long line mode thinks. It counts positions, so that a script always gets the same answer.
const NODES_A_LINE: u64 = 400_000;

/// One way to go on.
#[derive(Clone, Debug)]
pub struct EngineLine {
    /// White's score.
    pub(super) score: Score,
    pub(super) moves: Vec<Move>,
}

/// The lines that `analysis` has for `position`, best first.
pub(super) fn lines_of(analysis: &Analysis, position: &Position) -> Vec<EngineLine> {
    let shortened = |line: &chess_engine::Line| EngineLine {
        score: line.score.for_white(position.turn()),
        moves: line.moves().iter().copied().take(LINE_PLIES).collect(),
    };
    analysis.lines().iter().map(shortened).collect()
}

/// The moves of the line with this `number`, from 1.
pub(super) fn moves_of(lines: &[EngineLine], number: usize) -> Result<Vec<Move>> {
    let line = lines.get(number - 1);
    Ok(line.with_context(|| format!("the engine has no line {number} here"))?.moves.clone())
}

/// An engine whose answers are waited for. It starts when it is first asked.
#[derive(Default)]
pub(super) struct BlockingEngine {
    engine: Option<AnyEngine>,
    last_answer: Option<(Position, Vec<EngineLine>)>,
}

impl BlockingEngine {
    /// Finds up to `count` lines.
    pub(super) fn analyse(
        &mut self,
        game: &Game,
        count: usize,
        choice: &EngineChoice,
    ) -> Result<Vec<EngineLine>> {
        let engine = match &mut self.engine {
            Some(engine) => engine,
            None => self.engine.insert(choice.start()?),
        };
        let limits = Limits::nodes(NODES_A_LINE * count as u64).with_lines(count);
        let analysis = engine.analyse(game, &limits, &mut Unwatched)?;
        let analysis = analysis.context("there is no move to make here")?;
        let lines = lines_of(&analysis, game.position());
        self.last_answer = Some((game.position().clone(), lines.clone()));
        Ok(lines)
    }

    /// The moves of the line with this `number`: the one that was listed, if one was.
    pub(super) fn line(
        &mut self,
        game: &Game,
        number: usize,
        choice: &EngineChoice,
    ) -> Result<Vec<Move>> {
        match &self.last_answer {
            Some((position, lines)) if position == game.position() && number <= lines.len() => {
                moves_of(lines, number)
            }
            _ => moves_of(&self.analyse(game, number, choice)?, number),
        }
    }
}

impl fmt::Debug for BlockingEngine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("BlockingEngine").finish_non_exhaustive()
    }
}
