//! Everything that the engine says. Each reply is written whole, so two threads can share stdout.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use chess_core::{CastlingNotation, Move, Position};
use chess_engine::{Analysis, Engine, Level, Score};
use cli_support::text::printable;

pub(super) fn identity() -> io::Result<()> {
    let (hash, most_hash, full) = (Engine::DEFAULT_HASH_MIB, Engine::MAX_HASH_MIB, Level::FULL);
    say(&format!(
        "id name chess-cli {}\n\
         id author the linked-games project\n\
         option name Hash type spin default {hash} min 1 max {most_hash}\n\
         option name Level type spin default {full} min 1 max {full}\n\
         option name UCI_Chess960 type check default false\n\
         uciok",
        env!("CARGO_PKG_VERSION")
    ))
}

pub(super) fn ready() -> io::Result<()> {
    say("readyok")
}

/// The protocol has no errors, but GUIs show an `info string`.
pub(super) fn error(error: &impl Display) -> io::Result<()> {
    say(&format!("info string error: {}", printable(&error.to_string())))
}

pub(super) fn progress(
    report: &Analysis,
    time: Duration,
    castling: CastlingNotation,
) -> io::Result<()> {
    let Analysis { depth, selective_depth, nodes, hashfull, .. } = report;
    let score = match report.score() {
        Score::Centipawns(lead) => format!("cp {lead}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    let speed = u128::from(*nodes) * 1_000_000 / time.as_micros().max(1);
    let line: Vec<String> =
        report.best().moves().iter().map(|step| step.coordinates(castling)).collect();
    say(&format!(
        "info depth {depth} seldepth {selective_depth} score {score} nodes {nodes} nps {speed} \
         hashfull {hashfull} time {} pv {}",
        time.as_millis(),
        line.join(" ")
    ))
}

/// The score of a position that is mate or stalemate.
pub(super) fn no_move(position: &Position) -> io::Result<()> {
    say(if position.is_check() { "info depth 0 score mate 0" } else { "info depth 0 score cp 0" })
}

pub(super) fn best_move(found: Option<Move>, castling: CastlingNotation) -> io::Result<()> {
    let best = found.map(|found| found.coordinates(castling));
    say(&format!("bestmove {}", best.as_deref().unwrap_or("0000")))
}

fn say(reply: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    writeln!(output, "{reply}")?;
    output.flush()
}
