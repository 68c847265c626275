//! `chess-cli check` beside `pgn-reader` with `shakmaty`.

use std::fs::File;
use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::{Result, ensure};
use pgn_reader::{RawTag, SanPlus, Visitor};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};

use crate::games::Games;
use crate::program::{chess_cli, report_memory};
use crate::race::{compare, heading, race};

pub(crate) fn run(games: &Games) -> Result<()> {
    let path = games.path();
    let mut report = String::new();
    let mut peer = Peer::default();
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

    heading(&format!("PGN check: 100 MB of {}, {totals}", games.origin));
    compare("one thread", single, ("pgn-reader + shakmaty", theirs), Some(1.4));
    compare("every core", parallel, ("pgn-reader + shakmaty", theirs), Some(2.0));
    report_memory("peak memory", &["check", &path], 64.0)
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
