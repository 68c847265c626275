//! The list, driven by keys.

use std::fs;

use chess_core::Color;
use chess_core::pgn::Reader;
use chess_files::collection::Collection;
use chess_files::input::encoding::EncodingOption;
use chess_files::library::{Library, NewGame};
use insta::assert_snapshot;
use tempfile::TempDir;
use tui_kit::testing::Driver;

use super::keys::keymap;
use super::list::{GameList, Kind};
use crate::context::{Chess, Interface};
use crate::route::{Destination, Purpose};
use crate::testing::{self, Bench};

const LEAGUE: &str = include_str!("../../../../fixtures/collections/league.pgn");
const FAULTY: &str = include_str!("../../../../fixtures/replay/faulty-input.pgn");

/// The list of the files `0.pgn`, `1.pgn` and so on, once it has named their openings.
fn list(files: &[&str]) -> (Bench, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<_> =
        (0..files.len()).map(|number| folder.path().join(format!("{number}.pgn"))).collect();
    paths.iter().zip(files).for_each(|(path, text)| fs::write(path, text).unwrap());
    let first = Collection::open_head(&paths, EncodingOption::default()).unwrap();
    let mut bench = Bench::at(Destination::Games(
        "games.pgn".into(),
        first.collection().clone().into(),
        Purpose::Reading,
    ));
    // Enter with nothing to open waits for the names.
    bench.write("zzz\n").press("Esc");
    (bench, folder)
}

/// The numbers of the games on show.
fn numbers(bench: &Driver<Chess>) -> Vec<u32> {
    let text = bench.text();
    text.lines().skip(3).map_while(|row| row.split_whitespace().next()?.parse().ok()).collect()
}

#[test]
fn a_wider_window_has_more_columns() {
    let (mut bench, _folder) = list(&[LEAGUE]);
    assert_snapshot!("narrow", bench.resize(80, 18).text());
    assert_snapshot!("wide", bench.resize(140, 18).text());
    list(&[FAULTY]).0.write("quill").shows_at_every_size("1 of 3 games");
}

#[test]
fn every_word_must_be_somewhere_in_a_game() {
    let (mut bench, _folder) = list(&[LEAGUE]);
    for (typed, expected) in [
        ("sicilian", &[1, 3, 4][..]),
        ("NAJDORF harbour", &[1]),
        ("french defence", &[5]),
        ("vale okoro", &[2, 5]),
        ("b3", &[4]),
        ("1-0 2025.01", &[5, 6]),
        ("#2", &[2]),
        ("zzz", &[]),
    ] {
        assert_eq!(numbers(bench.write(typed)), expected, "{typed}");
        bench.press("Esc");
    }
}

#[test]
fn games_that_lack_what_is_sorted_by_come_last() {
    let (mut bench, _folder) = list(&[LEAGUE]);
    assert_eq!(numbers(bench.write("\t")), [4, 5, 3, 1, 6, 2]);
    assert_eq!(numbers(bench.write("\t\t").shows("Ratings↓")), [4, 6, 1, 5, 2, 3]);
    assert_eq!(numbers(bench.press("Ctrl-O")), [2, 5, 1, 6, 4, 3]);
    assert_eq!(
        numbers(bench.press(&["Shift-Tab"; 5].join(" ")).shows("Opening↑")),
        [4, 1, 3, 5, 6, 2]
    );
    assert_eq!(numbers(bench.click(1, 2).click(1, 2)), [6, 5, 4, 3, 2, 1]);
}

#[test]
fn what_is_shown_is_saved_as_it_was_and_over_nothing() {
    let (mut bench, folder) = list(&[LEAGUE, "[White \"Okoro\"]\r\n1.a3 *"]);
    let typed = |name: &str| format!("{}\n", folder.path().join(name).display());
    bench.resize(180, 24).write("okoro").press("Ctrl-O").press("Ctrl-S");
    bench.shows("Save 3 games in").write(&typed("0.pgn")).shows("exists");
    bench.press("Esc").press("Ctrl-S").write(&typed("okoro")).shows("Saved 3 games");
    let games: Vec<&str> = LEAGUE.split("[Event ").collect();
    assert_eq!(
        fs::read_to_string(folder.path().join("okoro.pgn")).unwrap(),
        format!("[White \"Okoro\"]\r\n1.a3 *\r\n\r\n[Event {}[Event {}", games[5], games[2])
    );
    assert_eq!(fs::read_to_string(folder.path().join("0.pgn")).unwrap(), LEAGUE);
}

#[test]
fn a_file_that_changes_is_listed_anew() {
    let (mut bench, folder) = list(&[LEAGUE]);
    let path = folder.path().join("0.pgn");
    fs::write(&path, LEAGUE.replace("Reed, Ida", "Reed-Marsh, Ida")).unwrap();
    bench.press("Down").write("\n").shows("listed anew").shows("Reed-Marsh");
    bench.write("\n").shows("Nbd7").press("Esc");
    fs::remove_file(&path).unwrap();
    bench.resize(180, 24).write("\n").shows("changed or removed");
}

#[test]
fn the_games_after_the_first_thousands_join_the_list() {
    let many = "[White \"Odile\"]\n1. d4 *\n\n".repeat(2_500);
    let (mut bench, _folder) = list(&[&many, "Not a game.", LEAGUE]);
    bench.shows("2,506 games").write("najdorf harbour");
    assert_eq!(numbers(&bench), [2501]);
}

#[test]
fn a_faulty_game_opens_as_far_as_it_can() {
    let (mut bench, _folder) = list(&[FAULTY]);
    bench.resize(160, 24).write("CRAZY\n").shows("game 3 is Crazyhouse").press("Esc");
    bench.write("pike 2031\n").press("End").shows("2. Ke3");
}

/// The list of a library into which Okoro's two games of the league have been imported.
fn library_list() -> (Bench, Library) {
    let mut bench = Bench::at(Destination::Home);
    let library = Library::new(Some(bench.data_folder()));
    let games = Reader::new(LEAGUE.as_bytes()).filter_map(|game| {
        let tree = game.unwrap().parse().0;
        let is_okoro =
            |side: &Color| tree.tags.get(side.pick("White", "Black")).unwrap().contains("Okoro");
        let side = Color::ALL.into_iter().find(is_okoro)?;
        Some(NewGame::new(tree, side).unwrap())
    });
    library.importer().add(games.collect()).unwrap();
    bench.write("s").write("zzz\n").press("Esc");
    (bench, library)
}

#[test]
fn a_saved_game_that_is_unfinished_goes_on() {
    let mut bench = Bench::at(Destination::Home);
    bench.write("s").shows("chess-cli import FILE --player NAME");
    bench.press("Tab Ctrl-O Down Ctrl-R Del Ctrl-S").shows("There is no game to save.");
    bench.press("Esc").write("nAda\tBen\ne4\nmenu\n").write("s").shows("1 game").shows("Ongoing");
    bench
        .click_on("Ada - Ben")
        .shows("Black to move")
        .write("e5\nresign white\nmenu\n")
        .shows("0-1");
}

#[test]
fn the_library_is_listed_from_the_users_side() {
    let (mut bench, _) = library_list();
    assert_snapshot!("library", bench.resize(80, 18).text());
    bench.write("black LOST").shows("1 of 2 games").shows("2024.03.09");
    bench.shows_at_every_size("My games");
}

#[test]
fn a_game_opens_with_the_users_pieces_at_the_bottom() {
    let (mut bench, _) = library_list();
    let text = bench.press("Down Enter").shows("Nbd7").text();
    let files = |row: &str| row.split_whitespace().take(8).collect::<String>();
    assert!(text.lines().any(|row| files(row) == "hgfedcba"), "{text}");
}

#[test]
fn a_review_from_the_list_is_kept_and_gives_the_game_its_accuracy() {
    let (mut bench, library) = library_list();
    bench.press("Ctrl-R").wait_for("saved with the game").press("Esc").shows("My games");
    let games = library.games().value;
    assert!(games[0].tags.get("Review").is_some() && games[1].tags.get("Review").is_none());
    bench.shows(&format!("{}%", games[0].tags.get("WhiteAccuracy").unwrap()));
}

#[test]
fn a_game_is_removed_only_after_a_yes() {
    let (mut bench, library) = library_list();
    bench.press("Down Del").shows("Remove it for good").press("Enter").shows("2 games");
    bench.press("Del").write("n").shows("2 games");
    let newest = library.games().value[0].handle.clone();
    bench.press("Del").write("y").shows("1 game");
    assert_eq!(library.scan(|game, _| Some(game.handle.clone())).value, [newest]);
    bench.press("Del").write("y").shows("There are no games yet.");
    bench.press("Enter").shows("Import your games").press("Esc").shows("There are no games yet.");
}

#[test]
fn a_damaged_file_of_the_library_is_named() {
    let (mut bench, library) = library_list();
    fs::write(library.files()[0].with_file_name("1999-01.pgn"), [0; 40]).unwrap();
    bench
        .press("Esc")
        .write("s")
        .resize(200, 24)
        .shows("1999-01.pgn")
        .press("Esc")
        .shows("2 games");
}

#[test]
fn the_help_lists_the_keys_and_none_is_bound_twice() {
    let (mut bench, folder) = list(&[LEAGUE]);
    bench.write("?").shows("Reverse the order.").press("Esc").shows("6 games");
    let context = testing::context(Interface::Screen, folder.path());
    let games = Collection::of_library(&context.app.library(), None).into();
    let list = GameList::new(String::new(), Kind::Library, games, &context);
    assert_eq!(keymap(&list).clashes(), [""; 0]);
}
