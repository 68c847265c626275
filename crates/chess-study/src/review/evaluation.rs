//! Asking an engine about one position.

use chess_core::{Ending, Game, Move, Score};
use chess_engine::{Analyser, EngineError, Limits, Monitor};

use super::Reason;
use super::scale::Scale;

/// How many plies a line should have, and how deep the searches are that bring it to that.
const SHORTEST_LINE: usize = 7;
const GLANCE_DEPTH: u8 = 6;

/// What an engine found in one stretch of a game.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(super) evaluations: Vec<(usize, Evaluation)>,
    /// The reasons for errors, which the last round finds.
    pub(super) reasons: Vec<(usize, Reason)>,
    /// The scale for the engine that found them.
    pub(super) scale: Scale,
    /// The share of the whole review that this was, from 0 to 1.
    pub share: f64,
}

/// How the side to move stands, on the engine's own scale, and the best play from there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Evaluation {
    /// A side that is mated already counts as mated in one.
    pub(super) score: Score,
    /// Empty if the game is over.
    pub(super) line: Vec<Move>,
}

impl Evaluation {
    const DRAWN: Self = Self { score: Score::Centipawns(0), line: Vec::new() };

    /// As [`search`](Self::search), but a game that has ended or can be claimed needs no engine.
    pub(super) fn search_unless_over(
        game: &Game,
        engine: &mut dyn Analyser,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Self, EngineError> {
        match Self::of_end(game) {
            Some(end) => Ok(end),
            None => Self::search(game, engine, limits, monitor),
        }
    }

    pub(super) fn search(
        game: &Game,
        engine: &mut dyn Analyser,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Self, EngineError> {
        let Some(found) = engine.analyse(game, limits, monitor)? else {
            return Ok(Self::of_end(game).unwrap_or(Self::DRAWN));
        };
        let mut evaluation = Self { score: found.score(), line: found.best().moves().to_vec() };
        evaluation.lengthen(game, engine, monitor)?;
        Ok(evaluation)
    }

    /// A search that ends just as it changes its mind gives a line of a move or two, which shows
    /// no reason. The engine still remembers what follows, so a glance brings it back.
    fn lengthen(
        &mut self,
        game: &Game,
        engine: &mut dyn Analyser,
        monitor: &mut dyn Monitor,
    ) -> Result<(), EngineError> {
        let mut game = game.clone();
        let mut played = 0;
        while self.line.len() < SHORTEST_LINE
            && self.line[played..].iter().all(|&next| game.play(next).is_ok())
            && let Some(found) = engine.analyse(&game, &Limits::depth(GLANCE_DEPTH), monitor)?
        {
            played = self.line.len();
            self.line.extend(found.best().moves());
        }
        Ok(())
    }

    /// The evaluation of a position where play stops, if the rules decide it.
    fn of_end(game: &Game) -> Option<Self> {
        match game.ending() {
            Some(Ending::Checkmate { .. }) => {
                Some(Self { score: Score::Mate(-1), line: Vec::new() })
            }
            Some(_) => Some(Self::DRAWN),
            None => game.available_claim().map(|_| Self::DRAWN),
        }
    }
}
