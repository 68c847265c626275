//! The engine as its callers see it, across any number of runs.

use std::ops::RangeInclusive;

use chess_core::{Game, Move, Score};

use super::connection::{Answer, Connection};
use super::info::sort_best_first;
use super::launch::{EngineCommand, Timeouts, UciOption};
use crate::limits::keep_only;
use crate::monitor::Silent;
use crate::{Analyser, Analysis, EngineError, Fault, Limits, Line, Monitor};

/// Engines may play a mate, a forced move or a book move without a score. This many such moves in
/// a row are followed in search of one.
const MAX_UNSCORED_PLIES: usize = 40;

/// A UCI engine in a process of its own, which ends when this is dropped.
///
/// No call waits for ever, and every move that it returns is legal. After a failure the process is
/// ended, and the next call starts it again with the same options. `MultiPV` and `UCI_Chess960` are
/// set as each search needs them; an engine without `MultiPV` gives one line.
///
/// ```no_run
/// use chess_core::{Game, Position};
/// use chess_engine::uci::UciEngine;
/// use chess_engine::{Analyser, Limits, Unwatched};
///
/// let mut engine = UciEngine::start("stockfish".parse()?, &["Hash=64".parse()?])?;
/// let game = Game::new(Position::start());
/// let analysis = engine.analyse(&game, &Limits::depth(12).with_lines(3), &mut Unwatched)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct UciEngine {
    name: String,
    command: EngineCommand,
    options: Vec<UciOption>,
    timeouts: Timeouts,
    ratings: Option<RangeInclusive<i64>>,
    connection: Option<Connection>,
}

impl UciEngine {
    /// Starts the engine, sets its `options`, and waits until it has loaded.
    ///
    /// # Errors
    ///
    /// If it cannot be started, does not speak UCI, or cannot take one of the options.
    pub fn start(command: EngineCommand, options: &[UciOption]) -> Result<Self, EngineError> {
        Self::with_timeouts(command, options, Timeouts::default())
    }

    /// As [`start`](Self::start), with other `timeouts` than the usual ones.
    ///
    /// # Errors
    ///
    /// As for `start`.
    pub fn with_timeouts(
        command: EngineCommand,
        options: &[UciOption],
        timeouts: Timeouts,
    ) -> Result<Self, EngineError> {
        let name = command.program.clone();
        let options = options.to_vec();
        let mut engine = Self { name, command, options, timeouts, ratings: None, connection: None };
        engine.with_connection(|_| Ok(()))?;
        Ok(engine)
    }

    /// The ratings that it can be asked to play at; `None` if it has only its full strength.
    pub fn ratings(&self) -> Option<RangeInclusive<i64>> {
        self.ratings.clone()
    }

    /// Sets an option, for this run and any later one.
    ///
    /// # Errors
    ///
    /// If the engine cannot take it, crashes or hangs.
    pub fn set_option(&mut self, option: UciOption) -> Result<(), EngineError> {
        self.with_connection(|connection| connection.set(&option))?;
        self.options.push(option);
        Ok(())
    }

    /// Sends `commands` of the engine's own, such as Stockfish's `eval`, and passes `on_reply` each
    /// line of the answer.
    ///
    /// # Errors
    ///
    /// If the engine crashes or hangs.
    pub fn tell(&mut self, commands: &str, on_reply: impl FnMut(&str)) -> Result<(), EngineError> {
        self.with_connection(|connection| connection.tell(commands, on_reply))
    }

    /// Runs an `exchange`, first starting the engine if it is not running.
    fn with_connection<T>(
        &mut self,
        exchange: impl FnOnce(&mut Connection) -> Result<T, Fault>,
    ) -> Result<T, EngineError> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.connect().map_err(|fault| self.fail(fault))?,
        };
        let answer = exchange(&mut connection).map_err(|fault| self.fail(fault))?;
        self.connection = Some(connection);
        Ok(answer)
    }

    fn connect(&mut self) -> Result<Connection, Fault> {
        let mut connection = Connection::open(&self.command, self.timeouts)?;
        if let Some(name) = &connection.identity.name {
            self.name.clone_from(name);
        }
        self.ratings = connection.identity.ratings();
        connection.load(&self.options)?;
        Ok(connection)
    }

    /// Ends the run, and names the engine in the error.
    fn fail(&mut self, fault: Fault) -> EngineError {
        self.connection = None;
        EngineError { engine: self.name.clone(), fault }
    }

    /// `None` if there is no legal move, which engines report in too many ways to be asked.
    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Answer>, EngineError> {
        if game.position().legal_move_count() == 0 {
            return Ok(None);
        }
        self.with_connection(|connection| connection.search(game, limits, monitor)).map(Some)
    }

    /// Analyses `game`. Where the engine gives no score, it is asked about later positions, up to
    /// `plies` ahead.
    fn analyse_within(
        &mut self,
        plies: usize,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Analysis>, EngineError> {
        let Some(answer) = self.search(game, limits, monitor)? else { return Ok(None) };
        let best_move = match (answer.best_move, answer.analysis) {
            (Ok(_), Some(analysis)) => return Ok(Some(analysis)),
            // It was only slow to stop. It is ended, or its late answer would be taken for the next.
            (Err(Fault::Hung), Some(analysis)) if monitor.should_stop() => {
                self.connection = None;
                return Ok(Some(analysis));
            }
            (Ok(best_move), None) if plies > 0 => best_move,
            (Ok(_), None) => return Err(self.fail(Fault::NoAnalysis)),
            (Err(fault), _) => return Err(self.fail(fault)),
        };
        // An engine that does not know `searchmoves` is asked about each of the moves in turn.
        let mut moves = keep_only(game.position().legal_moves(), &limits.only_moves);
        if moves.contains(&best_move) {
            moves = vec![best_move];
        }
        let mut lines = Vec::new();
        for first in moves {
            lines.push(self.line_after(first, plies - 1, game, limits, monitor)?);
        }
        sort_best_first(&mut lines);
        lines.truncate(limits.lines.max(1));
        Ok(Analysis::new(1, lines))
    }

    /// The line that starts with `first`, scored by the position that this leads to.
    fn line_after(
        &mut self,
        first: Move,
        plies: usize,
        game: &Game,
        limits: &Limits,
        monitor: &dyn Monitor,
    ) -> Result<Line, EngineError> {
        let mut next = game.clone();
        next.replay(first).expect("the move is legal");
        let limits = limits.clone().among([]).with_lines(1);
        // Reports would be of another position than the caller's.
        let mut monitor = Silent { monitor, deadline: None };
        let Some(reply) = self.analyse_within(plies, &next, &limits, &mut monitor)? else {
            let is_mate = next.position().is_checkmate();
            let score = if is_mate { Score::Mate(1) } else { Score::Centipawns(0) };
            return Ok(Line::new(score, first, []));
        };
        let score = match -reply.score() {
            Score::Mate(moves @ 1..) => Score::Mate(moves + 1),
            score => score,
        };
        Ok(Line::new(score, first, reply.best().moves().iter().copied()))
    }
}

impl Analyser for UciEngine {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self) -> Result<(), EngineError> {
        self.tell("ucinewgame", |_| ())
    }

    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Analysis>, EngineError> {
        self.analyse_within(MAX_UNSCORED_PLIES, game, limits, monitor)
    }

    fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Move>, EngineError> {
        let Some(answer) = self.search(game, limits, monitor)? else { return Ok(None) };
        answer.best_move.map(Some).map_err(|fault| self.fail(fault))
    }
}
