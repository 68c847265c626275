//! Our move generator beside `cozy-chess`: one thread, no hash table, leaves counted in bulk.

use std::hint::black_box;

use anyhow::{Result, anyhow, ensure};
use chess_core::Position;
use cozy_chess::Board;

use crate::race::{compare, heading, race};

const CASES: [(&str, &str, u8, u64); 2] = [
    ("start, depth 6", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6, 119_060_324),
    (
        "Kiwipete, depth 5",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        5,
        193_690_690,
    ),
];

pub(crate) fn run() -> Result<()> {
    heading("Perft");
    for (name, fen, depth, published) in CASES {
        let position: Position = fen.parse()?;
        let board = Board::from_fen(fen, false).map_err(|error| anyhow!("{error:?}"))?;
        let check = |paths| {
            ensure!(paths == published, "counted {paths} paths, not {published}");
            Ok(())
        };
        let [ours, theirs] =
            race([&mut || check(chess_core::perft(black_box(&position), depth)), &mut || {
                check(peer_perft(black_box(&board), depth))
            }])?;
        compare(name, ours, ("cozy-chess", theirs), Some(1.2));
    }
    Ok(())
}

fn peer_perft(board: &Board, depth: u8) -> u64 {
    let mut paths = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            paths += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for legal in moves {
                let mut next = board.clone();
                next.play_unchecked(legal);
                paths += peer_perft(&next, depth - 1);
            }
            false
        });
    }
    paths
}
