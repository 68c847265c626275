//! Everything that the engine says.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use chess_core::{CastlingNotation, Move, Position, Score};

use super::error::CommandError;
use super::options::Options;
use crate::{Analysis, Engine};

/// The output. Each reply is written whole, so two threads can share it.
pub(super) struct Replies<'a>(Mutex<&'a mut (dyn Write + Send)>);

impl<'a> Replies<'a> {
    pub(super) fn new(output: &'a mut (dyn Write + Send)) -> Self {
        Self(Mutex::new(output))
    }

    pub(super) fn identity(&self) -> io::Result<()> {
        let name = Engine::NAME;
        let options = Options::default().declarations();
        self.say(format!("id name {name}\nid author the linked-games project\n{options}\nuciok"))
    }

    pub(super) fn ready(&self) -> io::Result<()> {
        self.say("readyok".to_owned())
    }

    /// The protocol has no errors, but GUIs show an `info string`. It is kept to printable ASCII.
    pub(super) fn error(&self, error: &CommandError) -> io::Result<()> {
        let mut reply = "info string error: ".to_owned();
        for character in error.to_string().chars() {
            match character {
                ' '..='~' => reply.push(character),
                _ => reply.extend(character.escape_default()),
            }
        }
        self.say(reply)
    }

    /// An `info` for each line. They are numbered only if `MultiPV` asks for several.
    pub(super) fn progress(
        &self,
        found: &Analysis,
        time: Duration,
        options: &Options,
    ) -> io::Result<()> {
        let Analysis { depth, selective_depth, nodes, hashfull, .. } = found;
        let speed = u128::from(*nodes) * 1_000_000 / time.as_micros().max(1);
        let infos = found.lines().iter().zip(1..).map(|(line, rank)| {
            let rank = if options.lines > 1 { format!(" multipv {rank}") } else { String::new() };
            let score = match line.score {
                Score::Centipawns(lead) => format!("cp {lead}"),
                Score::Mate(moves) => format!("mate {moves}"),
            };
            let moves = line.moves().iter().map(|step| step.coordinates(options.castling()));
            format!(
                "info depth {depth} seldepth {selective_depth}{rank} score {score} nodes {nodes} \
                 nps {speed} hashfull {hashfull} time {} pv {}",
                time.as_millis(),
                moves.collect::<Vec<_>>().join(" ")
            )
        });
        self.say(infos.collect::<Vec<_>>().join("\n"))
    }

    /// The score of a position that is mate or stalemate.
    pub(super) fn no_move(&self, position: &Position) -> io::Result<()> {
        self.say(format!(
            "info depth 0 score {} 0",
            if position.is_check() { "mate" } else { "cp" }
        ))
    }

    pub(super) fn best_move(
        &self,
        best: Option<Move>,
        ponder: Option<Move>,
        castling: CastlingNotation,
    ) -> io::Result<()> {
        let best = best.map_or_else(|| "0000".to_owned(), |best| best.coordinates(castling));
        self.say(match ponder {
            Some(reply) => format!("bestmove {best} ponder {}", reply.coordinates(castling)),
            None => format!("bestmove {best}"),
        })
    }

    fn say(&self, reply: String) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all((reply + "\n").as_bytes())?;
        output.flush()
    }
}
