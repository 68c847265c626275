//! The conversation with one run of an engine.

use std::io::ErrorKind;
use std::time::Duration;

use chess_core::{CastlingNotation, Game, Move};

use super::identity::Identity;
use super::info::{InfoReader, read_move};
use super::launch::{EngineCommand, Timeouts, UciOption};
use super::process::{Process, Stopwatch};
use super::quote::quote;
use super::request::{self, History};
use crate::{Analysis, Fault, Limits, Monitor};

/// Whoever stops a search wants to get on, and waits no longer than this for its answer.
const TIME_TO_STOP: Duration = Duration::from_millis(400);

/// An engine that has answered `uci`.
#[derive(Debug)]
pub(super) struct Connection {
    process: Process,
    pub(super) identity: Identity,
    timeouts: Timeouts,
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
    pub(super) fn open(command: &EngineCommand, timeouts: Timeouts) -> Result<Self, Fault> {
        let mut process = Process::start(command).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Fault::Missing,
            _ => Fault::CannotStart(error.to_string()),
        })?;
        let mut identity = Identity::default();
        let handshake =
            process.ask("uci", "uciok", timeouts.loading, |line| identity.read_line(line));
        handshake.map_err(|_| Fault::NotUci)?;
        Ok(Self { process, identity, timeouts, lines: None, castling: CastlingNotation::Standard })
    }

    /// Sets `options`, and waits for the engine to load. Some put that off until a game starts.
    pub(super) fn load(&mut self, options: &[UciOption]) -> Result<(), Fault> {
        options.iter().try_for_each(|option| self.set(option))?;
        self.process.ask("ucinewgame\nisready", "readyok", self.timeouts.loading, |_| ())
    }

    /// Any option may make the engine load something, such as a network or tablebases.
    pub(super) fn set(&mut self, option: &UciOption) -> Result<(), Fault> {
        let commands = format!("{}\nisready", self.identity.setoption(option)?);
        if option.name.eq_ignore_ascii_case("UCI_Chess960") {
            self.castling = castling_notation(option.value == "true");
        }
        self.process.ask(&commands, "readyok", self.timeouts.loading, |_| ())
    }

    /// Sends `commands`, and passes `on_reply` each line until the engine is ready for more.
    pub(super) fn tell(&mut self, commands: &str, on_reply: impl FnMut(&str)) -> Result<(), Fault> {
        self.process.ask(&format!("{commands}\nisready"), "readyok", self.timeouts.answer, on_reply)
    }

    /// Searches a `game` in which there is a legal move.
    pub(super) fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Answer, Fault> {
        let position = game.position();
        let history = History::of(game);
        let lines = limits.lines.clamp(1, self.identity.max_lines());
        self.set_lines(lines)?;
        self.set_castling(history.is_chess960())?;
        self.process.send(&history.command(self.castling));
        self.process.send(&request::go(position, limits, self.castling));
        let mut info = InfoReader::new(position, &limits.only_moves, lines);
        let best_move = self.await_best_move(&mut info, limits, monitor).and_then(|text| {
            read_move(position, &text).ok_or_else(|| Fault::IllegalMove(quote(&text)))
        });
        if let Ok(best_move) = best_move {
            info.finish(best_move);
        }
        Ok(Answer { best_move, analysis: info.analysis() })
    }

    fn set_lines(&mut self, lines: usize) -> Result<(), Fault> {
        if self.identity.max_lines() > 1 && self.lines != Some(lines) {
            self.lines = Some(lines);
            self.set(&UciOption::new("MultiPV", lines))?;
        }
        Ok(())
    }

    fn set_castling(&mut self, is_chess960: bool) -> Result<(), Fault> {
        if self.castling != castling_notation(is_chess960) {
            self.set(&UciOption::new("UCI_Chess960", is_chess960))?;
        }
        Ok(())
    }

    /// An engine that overruns a limit, or falls silent where there is no limit on time, may only
    /// be slow or may not know that limit. So it is told to stop, and has hung if it ignores that.
    fn await_best_move(
        &mut self,
        info: &mut InfoReader,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<String, Fault> {
        let allowed = request::time_allowed(limits, self.timeouts.answer);
        let mut stopwatch = Stopwatch::start();
        let mut last_heard = Duration::ZERO;
        // When its answer is due, once it has been told to stop.
        let mut deadline: Option<Duration> = None;
        loop {
            let line = self.process.poll()?;
            let now = stopwatch.read();
            if let Some(line) = line {
                let mut words = line.split_whitespace();
                if words.next() == Some("bestmove") {
                    return Ok(words.next().unwrap_or_default().to_owned());
                }
                if let Some(progress) = info.read_line(&line) {
                    monitor.report(progress);
                }
                last_heard = now;
            }
            let is_overdue = now >= allowed
                || limits.nodes.is_some_and(|nodes| info.nodes() > nodes)
                || limits.depth.is_some_and(|depth| info.depth() > depth)
                || (!limits.is_timed() && now >= last_heard + 3 * self.timeouts.answer);
            let is_unwanted = monitor.should_stop();
            if is_overdue || is_unwanted {
                let wait = if is_unwanted { TIME_TO_STOP } else { self.timeouts.answer };
                if deadline.is_none() {
                    self.process.send("stop");
                }
                deadline = Some(deadline.unwrap_or(Duration::MAX).min(now + wait));
            }
            if deadline.is_some_and(|deadline| now >= deadline) {
                return Err(Fault::Hung);
            }
        }
    }
}

fn castling_notation(is_chess960: bool) -> CastlingNotation {
    if is_chess960 { CastlingNotation::Chess960 } else { CastlingNotation::Standard }
}
