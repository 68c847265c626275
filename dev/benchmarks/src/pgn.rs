//! `chess-cli check` beside `pgn-reader` with `shakmaty`.

use std::fs::{self, File};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chess_core::tree::GameTree;
use chess_core::tree::NodeId;
use pgn_reader::{RawTag, SanPlus, Visitor};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};

use crate::program::{chess_cli, report_memory};
use crate::race::{compare, heading, race};

const SIZE: usize = 100_000_000;

pub(crate) fn run(source: Option<&Path>) -> Result<()> {
    let mut games = match source {
        Some(path) => fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
        None => generate(),
    };
    games.extend(b"\n\n");
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, games.repeat(SIZE.div_ceil(games.len())))?;
    file.as_file().sync_all()?;
    let path = file.path().display().to_string();

    let (mut report, mut peer) = (String::new(), Peer::default());
    let [single, parallel, theirs] = race([
        &mut || chess_cli(&["check", &path, "--threads", "1"]).map(drop),
        &mut || chess_cli(&["check", &path]).map(|printed| report = printed),
        &mut || {
            peer = Peer::default();
            Ok(pgn_reader::Reader::new(File::open(&path)?).visit_all_games(&mut peer)?)
        },
    ])?;
    let totals = format!("{} games, {} plies", peer.games, peer.plies);
    let summary = report.lines().last().unwrap_or_default();
    ensure!(summary.starts_with(&totals), "the peer read {totals}, but we read {summary}");

    let origin = source
        .and_then(Path::file_name)
        .map_or("generated games".into(), |name| name.to_string_lossy());
    heading(&format!("PGN check: 100 MB of {origin}, {totals}"));
    compare("one thread", single, ("pgn-reader + shakmaty", theirs), Some(1.2));
    compare("every core", parallel, ("pgn-reader + shakmaty", theirs), Some(2.0));
    report_memory("peak memory", &["check", &path], 64.0)
}

/// Games of random moves, of the usual length.
fn generate() -> Vec<u8> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut text = Vec::new();
    for _ in 0..2_000 {
        let mut position = chess_core::Position::start();
        let (mut record, mut node) = (GameTree::new(position.clone()), NodeId::ROOT);
        for _ in 0..90 {
            let Some(&chosen) = position.legal_moves().choose(&mut random) else { break };
            node = record.add_move(node, chosen).expect("the move is legal");
            position = position.after(chosen);
        }
        text.extend(record.to_string().bytes());
    }
    text
}

/// Plays every main-line move. It skips variations, which we replay, so any bias is in its favour.
#[derive(Default)]
struct Peer {
    games: u64,
    plies: u64,
}

impl Visitor for Peer {
    type Tags = Option<Chess>;
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), Option<Chess>> {
        self.games += 1;
        Continue(None)
    }

    fn tag(
        &mut self,
        start: &mut Option<Chess>,
        name: &[u8],
        value: RawTag<'_>,
    ) -> ControlFlow<()> {
        if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).ok();
            *start = fen.and_then(|fen| fen.into_position(CastlingMode::Chess960).ok());
        }
        Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<(), Chess> {
        Continue(start.unwrap_or_default())
    }

    fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<()> {
        let Ok(legal) = written.san.to_move(position) else { return Break(()) };
        position.play_unchecked(legal);
        self.plies += 1;
        Continue(())
    }

    fn end_game(&mut self, position: Chess) {
        std::hint::black_box(position);
    }
}
