//! Checks against lichess's own analysis, which is not ours to ship. They run with `--ignored` when
//! `CHESS_TEST_DATA` names the folder of public files.

use std::env;
use std::fs::File;
use std::path::PathBuf;

use chess_core::pgn::Reader;
use chess_core::tree::GameTree;
use chess_study::openings;

fn analysed_games() -> Vec<GameTree> {
    let folder = env::var_os("CHESS_TEST_DATA").expect("CHESS_TEST_DATA names the folder");
    let file = File::open(PathBuf::from(folder).join("analysed/lichess-2025.pgn")).unwrap();
    Reader::new(file).map(|text| text.unwrap().parse().0).collect()
}

#[test]
#[ignore = "needs CHESS_TEST_DATA"]
fn opening_names_agree_with_lichess() {
    let games = analysed_games();
    let names = games.iter().map(|game| {
        (openings::of_main_line(game).map(|opening| opening.name), game.tags.get("Opening"))
    });
    let different: Vec<_> = names.filter(|(ours, theirs)| ours != theirs).collect();
    assert_eq!(games.len(), 80);
    assert!(different.len() <= 4, "{different:#?}");
}
