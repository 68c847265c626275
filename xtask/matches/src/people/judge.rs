//! What a move cost, by the verdict of an independent engine.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use chess_core::{Game, Move, Position, Role};
use chess_engine::uci::{EngineCommand, UciEngine, UciOption};
use chess_engine::{Analyser, Limits, Unwatched};
use chess_study::review::winning_chances;

const DEPTH: u8 = 8;
/// A fall in winning chances of this many points is a blunder.
const BLUNDER: f64 = 15.0;

/// The verdict on a move.
#[derive(Default)]
pub(crate) struct Cost {
    /// The fall in winning chances, from 0 to 100.
    pub(crate) fall: f64,
    pub(crate) is_blunder: bool,
    /// Whether it is a blunder whose best reply takes the piece, not a pawn, that has just moved.
    pub(crate) is_gift: bool,
}

/// An engine, and the file in which its verdicts are kept from one run to the next.
pub(crate) struct Judge {
    engine: UciEngine,
    /// The winning chances and the best move, by the engine's name and the FEN.
    known: HashMap<String, (f64, String)>,
    cache: File,
}

impl Judge {
    pub(crate) fn new(command: EngineCommand, path: &Path) -> Result<Self> {
        // The table is cleared for each verdict, and a small one is cleared sooner.
        let engine = UciEngine::start(command, &[UciOption::new("Hash", 1)])?;
        let mut text = String::new();
        let opened = File::options().read(true).append(true).create(true).open(path);
        let mut cache = opened.with_context(|| format!("cannot open {}", path.display()))?;
        cache.read_to_string(&mut text)?;
        let entry = |line: &str| {
            let (question, verdict) = line.split_once('\t')?;
            let (chances, best) = verdict.split_once('\t')?;
            Some((question.to_owned(), (chances.parse().ok()?, best.to_owned())))
        };
        Ok(Self { engine, known: text.lines().filter_map(entry).collect(), cache })
    }

    pub(crate) fn cost(&mut self, position: &Position, played: Move) -> Result<Cost> {
        let (before, best) = self.verdict(position)?;
        let next = position.after(played);
        if played == best || next.is_checkmate() {
            return Ok(Cost::default());
        }
        let (theirs, reply) = if next.is_stalemate() {
            (50.0, None)
        } else {
            self.verdict(&next).map(|(chances, reply)| (chances, Some(reply)))?
        };
        let fall = (before - (100.0 - theirs)).max(0.0);
        let is_taken = reply.is_some_and(|reply| reply.to() == played.landing());
        let is_blunder = fall >= BLUNDER;
        Ok(Cost {
            fall,
            is_blunder,
            is_gift: is_blunder && is_taken && played.role() != Role::Pawn,
        })
    }

    /// The winning chances of the side to move, and its best move.
    fn verdict(&mut self, position: &Position) -> Result<(f64, Move)> {
        let question = format!("{}: {position}", self.engine.name());
        if !self.known.contains_key(&question) {
            // With nothing remembered, a verdict does not depend on those before it.
            self.engine.new_game()?;
            let game = Game::new(position.clone());
            let found = self.engine.analyse(&game, &Limits::depth(DEPTH), &mut Unwatched)?;
            let found = found.context("the judge found no move")?;
            let chances = winning_chances(found.score());
            let best = position.san(found.best_move());
            self.cache.write_all(format!("{question}\t{chances}\t{best}\n").as_bytes())?;
            self.known.insert(question.clone(), (chances, best));
        }
        let (chances, best) = &self.known[&question];
        Ok((*chances, position.read_move(best).context("the cache is damaged")?))
    }
}
