//! The title screen and its forms.

use insta::assert_snapshot;

use crate::preferences::{self, BoardColors};
use crate::route::Destination;
use crate::testing::Bench;

fn title() -> Bench {
    Bench::at(Destination::Home)
}

#[test]
fn the_screens_look_like_this() {
    assert_snapshot!("title", title().text());
    assert_snapshot!("form", title().write("c").press("Right").text());
}

#[test]
fn they_draw_at_every_size() {
    for (key, wanted) in [("", "My games"), ("o", "Done"), ("c", "Start")] {
        let mut bench = title();
        bench.write(key);
        bench.shows_in_every_window(wanted);
    }
}

#[test]
fn settings_are_saved_at_once_and_fill_in_the_next_game() {
    let mut bench = title();
    bench.write("o").press("Right Down Down").write("Ada\t5");
    let (saved, _) = preferences::load(bench.data_folder());
    assert_eq!((saved.theme, saved.name.as_str()), (BoardColors::Green, "Ada"));
    bench.press("Esc c").shows("Ada").shows("level 5");
}

#[test]
fn a_game_that_was_left_can_be_resumed() {
    let mut bench = title();
    bench.write("nAda\tBen\ne4\nmenu\n").shows("Ada - Ben");
    bench.click_on("Resume").shows("1. e4").shows("Black to move");
}

#[test]
fn a_game_starts_only_with_a_sound_clock() {
    title().write("nAda\tBen\t3+2\n").shows("Casual game, 3+2").shows("▸ Ada").shows("Ben");
    title().write("n").press("Down Down Right Right Enter").shows("3:00");
    title().write("n\t\tsoon\n").shows("a clock is minutes");
}

#[test]
fn the_name_level_and_clock_of_a_game_are_offered_for_the_next() {
    let mut bench = title();
    bench.write("c5\t\tAda\t10+5\n").shows("10:00");
    let (saved, _) = preferences::load(bench.data_folder());
    assert_eq!((saved.name.as_str(), saved.level.number()), ("Ada", Some(5)));
    bench.write("menu\nc").shows("Ada").shows("level 5").shows("10+5");
    bench.press("Esc").write("nCleo\tBen\t3+2\n").shows("Casual game, 3+2");
    let (saved, _) = preferences::load(bench.data_folder());
    assert_eq!((saved.name.as_str(), saved.clock.as_str()), ("Ada", "3+2"));
}

#[test]
fn a_file_is_found_by_parts_of_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let club = folder.path().join("club");
    std::fs::create_dir(&club).unwrap();
    let game = |white| format!("[White \"{white}\"]\n\n1. e4 *\n\n");
    std::fs::write(club.join("Spring.PGN"), game("Ada") + &game("Ben")).unwrap();
    std::fs::write(club.join("empty.pgn"), "").unwrap();
    std::fs::write(club.join("one.txt"), game("Cleo")).unwrap();

    let mut bench = title();
    bench.write(&format!("f{}/cl\n", folder.path().display()));
    bench.shows("Spring.PGN").lacks("one.txt");
    bench.shows_in_every_window("empty.pgn");
    bench.write("emp\n").wait_for("holds no game");
    bench.press("Backspace Backspace Backspace").write("spr\n").wait_for("2 games");
    bench.press("Esc Backspace Backspace Backspace").write("one.txt\n").wait_for("Cleo");
    title().write("f/no/such.pgn\n").shows("Cannot open /no/such.pgn");
}

#[test]
fn a_newcomer_starts_with_a_game_against_the_computer() {
    title().lacks("Resume").lacks("Review new").lacks("due").press("Enter").shows("Level");
}

#[test]
fn waiting_work_is_counted_and_comes_first() {
    let mut bench = title();
    bench.write("nAda\tBen\nf3\ne5\ng4\nQh4\nmenu\n").lacks("to review");
    bench.write("o").press("Down Down").write("Ada\n").wait_for("1 game to review");
    let rows = ["Review new games", "Play the computer"].map(|label| bench.find(label).unwrap().y);
    assert!(rows[0] < rows[1]);
}

#[test]
fn a_letter_works_before_its_entry_is_offered() {
    title().write("r").shows("Play a friend").write("v").wait_for("you have no games yet");
}

#[test]
fn a_bare_tilde_leads_to_the_home_folder() {
    title().write("f~").press("Enter").shows("File: ~/").lacks("is not a file");
}
