//! Opening and saving public games, which are not ours to ship. This runs with `--ignored` when
//! `CHESS_TEST_DATA` names their folder.

use std::collections::HashSet;
use std::path::PathBuf;
use std::{env, fs};

use chess_core::pgn::{Event, GameText, Reader};

use crate::support::Scratch;

/// A file is edited in parts of this many games, since each save rewrites all of it.
const GAMES_A_PART: usize = 150;

fn games(bytes: &[u8]) -> Vec<GameText> {
    Reader::new(bytes).map(Result::unwrap).collect()
}

/// The game's moves, brackets, marks and words of comment in their order, read without building a
/// tree, which is what saving goes through.
fn contents(game: &GameText) -> Vec<String> {
    let mut contents = Vec::new();
    game.replay(|event| match event {
        Event::Comment(text) => contents.extend(text.split_whitespace().map(String::from)),
        Event::Result(_) => {}
        other => contents.push(format!("{other:?}")),
    });
    contents
}

fn tags(game: &GameText) -> HashSet<(String, String)> {
    // A FEN is written in one spelling, and its position is among the contents.
    let pairs = game.tag_pairs().filter(|pair| pair.name != "FEN");
    pairs.map(|pair| (pair.name.to_owned(), pair.value().into_owned())).collect()
}

/// Tags every game of `part` and saves it, and returns how many could be opened.
fn edit_each(part: &[GameText], name: &str) -> usize {
    let can_be_opened = |game: &GameText| game.check().position.is_some();
    let count = part.iter().filter(|game| can_be_opened(game)).count();
    let Some(first) = part.iter().position(can_be_opened) else { return 0 };
    let scratch = Scratch::new();
    scratch.write("part.pgn", part.iter().flat_map(GameText::bytes).copied().collect::<Vec<u8>>());
    let arguments = ["analyse", "part.pgn", "--game", &(first + 1).to_string()];
    scratch.pipe(&arguments, "tag Checked yes\nsave\nnextgame\n".repeat(count));

    let saved = games(&fs::read(scratch.path("part.pgn")).unwrap());
    assert_eq!(saved.len(), part.len(), "{name}");
    for (old, new) in part.iter().zip(&saved) {
        let place = format!("{name}, game {}", old.number());
        if !can_be_opened(old) || old.check().fault.is_some() {
            assert_eq!(new.bytes(), old.bytes(), "{place}");
            continue;
        }
        assert_eq!(new.tags().get("Checked"), Some("yes"), "{place}");
        assert_eq!(contents(new), contents(old), "{place}");
        assert_eq!(new.parse().0.tags.result(), old.parse().0.tags.result(), "{place}");
        assert_eq!(tags(old).difference(&tags(new)).next(), None, "{place}");
    }
    count
}

#[test]
#[ignore = "needs CHESS_TEST_DATA"]
fn opening_and_saving_loses_nothing() {
    let folder =
        PathBuf::from(env::var_os("CHESS_TEST_DATA").expect("CHESS_TEST_DATA names the folder"));
    let mut saved = 0;
    for file in fs::read_dir(folder.join("pgn")).unwrap() {
        let path = file.unwrap().path();
        let games = games(&fs::read(&path).unwrap());
        let name = path.display().to_string();
        saved += games.chunks(GAMES_A_PART).map(|part| edit_each(part, &name)).sum::<usize>();
    }
    assert!(saved > 4_000, "only {saved} games were saved");
}
