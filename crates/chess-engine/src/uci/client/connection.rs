//! The conversation with one run of an engine.

use std::io::ErrorKind;
use std::time::Duration;

use chess_core::{CastlingNotation, Game, Move};

use super::identity::Identity;
use super::info::{InfoReader, read_move};
use super::process::{Process, Stopwatch};
use super::request::{self, History};
use super::{EngineCommand, UciOption, quote};
use crate::{Analysis, Fault, Limits, Monitor};

/// Whoever stops a search wants to get on, and waits no longer than this for its answer.
const TIME_TO_STOP: Duration = Duration::from_millis(400);

/// An engine that has answered `uci`.
#[derive(Debug)]
pub(super) struct Connection {
    process: Process,
    pub(super) identity: Identity,
    patience: Duration,
    /// What `MultiPV` and `UCI_Chess960` were last set to, if we have set them.
    lines: Option<usize>,
    castling: CastlingNotation,
}

/// How a search ended.
pub(super) struct Answer {
    pub(super) best_move: Result<Move, Fault>,
    pub(super) analysis: Option<Analysis>,
}

impl Connection {
    pub(super) fn open(command: &EngineCommand, patience: Duration) -> Result<Self, Fault> {
        let process = Process::start(command).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Fault::Missing,
            _ => Fault::CannotStart(error.to_string()),
        })?;
        let mut identity = Identity::default();
        let handshake = process.ask("uci", "uciok", patience, |line| identity.hear(line));
        handshake.map_err(|_| Fault::NotUci)?;
        Ok(Self { process, identity, patience, lines: None, castling: CastlingNotation::Standard })
    }

    pub(super) fn set(&self, option: &UciOption) -> Result<(), Fault> {
        self.tell(&self.identity.setoption(option)?, |_| ())
    }

    /// Sends `commands`, and lets `hear` the replies until the engine is ready for more.
    pub(super) fn tell(&self, commands: &str, hear: impl FnMut(&str)) -> Result<(), Fault> {
        self.process.ask(&format!("{commands}\nisready"), "readyok", self.patience, hear)
    }

    /// Searches a `game` in which there is a legal move.
    pub(super) fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Answer, Fault> {
        let (position, history) = (game.position(), History::of(game));
        let lines = limits.lines.clamp(1, self.identity.most_lines());
        self.set_lines(lines)?;
        self.set_castling(history.is_chess960())?;
        self.process.send(&history.command(self.castling));
        self.process.send(&request::go(position, limits, self.castling));
        let mut info = InfoReader::new(position, &limits.only_moves, lines);
        let best_move = self.await_best_move(&mut info, limits, monitor).and_then(|text| {
            read_move(position, &text).ok_or_else(|| Fault::IllegalMove(quote(&text)))
        });
        Ok(Answer { best_move, analysis: info.analysis() })
    }

    fn set_lines(&mut self, lines: usize) -> Result<(), Fault> {
        if self.identity.most_lines() > 1 && self.lines.replace(lines) != Some(lines) {
            self.set(&UciOption::new("MultiPV", lines))?;
        }
        Ok(())
    }

    fn set_castling(&mut self, is_chess960: bool) -> Result<(), Fault> {
        let wanted =
            if is_chess960 { CastlingNotation::Chess960 } else { CastlingNotation::Standard };
        if self.castling != wanted {
            self.set(&UciOption::new("UCI_Chess960", is_chess960))?;
            self.castling = wanted;
        }
        Ok(())
    }

    /// An engine that overruns a limit, or falls silent where there is no limit on time, may only
    /// be slow or may not know that limit. So it is told to stop, and has hung if it ignores that.
    fn await_best_move(
        &self,
        info: &mut InfoReader,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<String, Fault> {
        let allowed = request::time_allowed(limits, self.patience);
        let is_timed = limits.move_time.is_some() || limits.clock.is_some();
        let mut stopwatch = Stopwatch::start();
        let (mut last_heard, mut deadline) = (Duration::ZERO, None::<Duration>);
        loop {
            let (line, now) = (self.process.poll()?, stopwatch.read());
            if let Some(line) = line {
                let mut words = line.split_whitespace();
                if words.next() == Some("bestmove") {
                    return Ok(words.next().unwrap_or_default().to_owned());
                }
                info.hear(&line).inspect(|progress| monitor.report(progress));
                last_heard = now;
            }
            let is_overdue = now >= allowed
                || limits.nodes.is_some_and(|nodes| info.nodes() > nodes)
                || limits.depth.is_some_and(|depth| info.depth() > depth)
                || (!is_timed && now >= last_heard + 3 * self.patience);
            let is_unwanted = monitor.should_stop();
            if is_overdue || is_unwanted {
                let wait = if is_unwanted { TIME_TO_STOP } else { self.patience };
                let earlier = deadline.unwrap_or_else(|| {
                    self.process.send("stop");
                    Duration::MAX
                });
                deadline = Some(earlier.min(now + wait));
            }
            if deadline.is_some_and(|deadline| now >= deadline) {
                return Err(Fault::Hung);
            }
        }
    }
}
