//! Checks against public test files, which are not ours to ship. They run with `--ignored` when
//! `CHESS_TEST_DATA` names their folder; `PERFT_NODE_LIMIT` says how deep perft goes.

use std::path::PathBuf;
use std::{env, fs};

use chess_core::perft;

use crate::support::{games, only_game, position};

fn data(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("CHESS_TEST_DATA").expect("CHESS_TEST_DATA names the folder"))
        .join(path)
}

/// Checks one count, given as `DEPTH NODES`, unless it is over the limit.
fn check_perft(fen: &str, depth_and_nodes: &str) -> bool {
    let limit = env::var("PERFT_NODE_LIMIT").map_or(1_000_000, |limit| limit.parse().unwrap());
    let (depth, nodes) = depth_and_nodes.trim().split_once(' ').unwrap();
    let nodes: u64 = nodes.parse().unwrap();
    if nodes <= limit {
        assert_eq!(perft(&position(fen), depth.parse().unwrap()), nodes, "{fen} at depth {depth}");
    }
    nodes <= limit
}

#[test]
#[ignore = "needs CHESS_TEST_DATA"]
fn standard_perft() {
    let mut checked = 0;
    for line in fs::read_to_string(data("perft/standard.epd")).unwrap().lines() {
        let mut fields = line.split(";D");
        let fen = fields.next().unwrap();
        checked += fields.filter(|count| check_perft(fen, count)).count();
    }
    assert!(checked >= 128, "only {checked} counts");
}

#[test]
#[ignore = "needs CHESS_TEST_DATA"]
fn chess960_perft() {
    let mut fen = "";
    let mut checked = 0;
    let file = fs::read_to_string(data("perft/chess960.perft")).unwrap();
    for line in file.lines() {
        match line.split_once(' ') {
            Some(("epd", rest)) => fen = rest,
            Some(("perft", count)) => checked += usize::from(check_perft(fen, count)),
            _ => {}
        }
    }
    assert!(checked >= 960, "only {checked} counts");
}

/// `SOURCES.md` lists each file with its games and main-line plies, as python-chess counts them.
#[test]
#[ignore = "needs CHESS_TEST_DATA"]
fn pgn_files_have_the_listed_games_and_survive_rewriting() {
    let mut checked = 0;
    for row in fs::read_to_string(data("SOURCES.md")).unwrap().lines() {
        let cells: Vec<&str> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        let [_, name, _, _, listed_games, listed_plies, ..] = cells[..] else { continue };
        let (Ok(listed_games), Ok(listed_plies)) = (listed_games.parse(), listed_plies.parse())
        else {
            continue;
        };
        let texts = games(fs::read(data("pgn").join(name)).unwrap());
        let mut plies = 0;
        let mut skipped = false;
        for text in &texts {
            let (record, report) = text.parse();
            assert_eq!(report.fault, None, "{name}");
            plies += report.plies;
            skipped |= report.skipped_variant.is_some();
            let (reread, second_report) = only_game(record.to_string());
            assert_eq!(reread.to_string(), record.to_string(), "{name}");
            assert_eq!(second_report.position, report.position, "{name}");
        }
        assert_eq!(texts.len(), listed_games, "{name}");
        assert_eq!(plies, if skipped { 0 } else { listed_plies }, "{name}");
        checked += 1;
    }
    assert_eq!(checked, fs::read_dir(data("pgn")).unwrap().count());
}
