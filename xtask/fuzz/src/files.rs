//! What is read only from a disk: archives, drafts, the token, lists, and the files around a store.

use std::fs;
use std::path::Path;

use chess_app::preferences::Preferences;
use chess_core::pgn::Reader;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::Games;
use chess_files::library::Library;
use chess_online::http::Network;
use chess_online::login;
use cli_support::Store;

use crate::pgn::reread;
use crate::sites::NOWHERE;

/// The first bytes say which kind of file the input is tried as.
pub(crate) fn check(bytes: &[u8]) {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    match bytes {
        [0x1F, 0x8B, ..] => archive(&folder.join("games.gz"), bytes),
        [0x28, 0xB5, ..] => archive(&folder.join("games.zst"), bytes),
        [b'P', b'K', ..] => archive(&folder.join("games.zip"), bytes),
        [b'%', ..] => draft(folder, bytes),
        [b'{', ..] => {
            token(folder, bytes);
            store(folder, bytes);
            counts(folder, bytes);
        }
        [b'/', ..] => elsewhere(folder, bytes),
        _ => plain(&folder.join("games.pgn"), bytes),
    }
}

fn write(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn open(path: &Path, bytes: &[u8]) -> Option<Games> {
    write(path, bytes);
    Games::open_quietly(path, EncodingOption::default()).ok()
}

/// Games are numbered on from one member to the next.
fn archive(path: &Path, bytes: &[u8]) {
    let games = open(path, bytes).into_iter().flatten().map_while(Result::ok);
    for (number, game) in (1..100).zip(games) {
        assert_eq!(game.number(), number);
    }
}

/// A file that is not decoded whole has the games that its bytes have.
fn plain(path: &Path, bytes: &[u8]) {
    let games = open(path, bytes).expect("it was just written");
    let is_plain = games.is_plain();
    let ranges: Vec<_> = games.flatten().map(|game| game.range()).collect();
    assert!(!is_plain || Reader::new(bytes).flatten().map(|game| game.range()).eq(ranges));
}

/// A draft that opens can be written again, and looking at one does not change it.
fn draft(folder: &Path, bytes: &[u8]) {
    let path = folder.join("chess/drafts/draft.pgn");
    write(&path, bytes);
    for draft in Library::new(Some(folder)).drafts().idle() {
        if let Ok(tree) = draft.game() {
            reread(&tree);
        }
    }
    assert_eq!(fs::read(path).unwrap(), bytes);
}

/// No line of the list of games that are saved elsewhere hides the next. No listed file is opened.
fn elsewhere(folder: &Path, bytes: &[u8]) {
    let game = folder.join("own.pgn");
    write(&game, b"1. e4 *");
    let list = [bytes, b"\n", game.as_os_str().as_encoded_bytes()].concat();
    write(&folder.join("chess/elsewhere.txt"), &list);
    let paths = Library::new(Some(folder)).paths();
    assert!(paths.contains(&game) && paths.iter().all(|path| path.is_absolute()));
}

/// No message quotes the token.
fn token(folder: &Path, bytes: &[u8]) {
    write(&folder.join("lichess-token.json"), bytes);
    if let Err(error) = login::client(&Network::at(NOWHERE), folder) {
        let record: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
        let is_elsewhere = record["address"].as_str().is_some_and(|address| address != NOWHERE);
        assert!(is_elsewhere || !format!("{error:#}").contains("lip_"));
    }
}

/// Reading a store loses no file: a damaged one is put aside whole.
fn store(folder: &Path, bytes: &[u8]) {
    let folder = folder.join("store");
    write(&folder.join("chess-settings.json"), bytes);
    write(&folder.join("chess-settings.pending-1.json"), bytes);
    Store::<Preferences>::in_folder(&folder).refresh().ok();
    let files = fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    assert_eq!(files.filter(|file| file == bytes).count(), 2);
}

/// A cache that is not about the library's files changes no count.
fn counts(folder: &Path, bytes: &[u8]) {
    write(&folder.join("chess/counts.json"), bytes);
    write(&folder.join("chess/imported/undated.pgn"), b"1. e4 *");
    assert_eq!(Library::new(Some(folder)).summary().games, 1);
}
