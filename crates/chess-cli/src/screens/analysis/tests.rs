//! The viewer and the list, driven by keys.

use std::time::Duration;

use chess_core::pgn::Reader;
use insta::assert_snapshot;
use terminal_session::KeyCode::{Down, End, Enter, Home, Left, Right, Up};

use super::Viewer;
use crate::input::games::Reading;
use crate::screens::testing::Bench;

const ANNOTATED: &str = include_str!("../../../../../fixtures/replay/annotated-input.pgn");

fn viewer(pgn: &str) -> Bench {
    let game = Reader::new(pgn.as_bytes()).next().unwrap().unwrap();
    Bench::new(Viewer::new(Reading::new(&game, "games.pgn").unwrap()))
}

#[test]
fn the_screens_look_like_this() {
    assert_snapshot!("comment", viewer(ANNOTATED).write("3b\n").text());
    assert_snapshot!("end", viewer(ANNOTATED).press(&[End]).text());
}

#[test]
fn they_draw_at_every_size() {
    viewer(ANNOTATED).press(&[End]).shows_at_every_size("Qxf7#");
}

#[test]
fn variations_are_entered_in_turn_and_left() {
    let mut bench = viewer(ANNOTATED);
    bench.write("3\n").shows("for 3... g6, 3... Qe7").lacks("Variation");
    bench.press(&[Down]).shows(" Variation ").shows("4. Qf3").lacks("Qxf7#");
    bench.press(&[Right, Down]).shows("Variation, 2 deep").shows("4. Qd1");
    bench.press(&[Up]).shows("4. Qf3").press(&[Left, Down]).shows("Qe7").lacks("g6");
    bench.press(&[Up]).lacks("Variation").shows("Qxf7#");
    bench.press(&[Down, Home]).shows("Qxf7#");
}

#[test]
fn autoplay_steps_on_time_and_stops_at_the_end() {
    let mut bench = viewer("1. e4 {one} e5 {two} 2. f4 {three} *");
    bench.write(" ").shows("one").wait(999).shows("one").write("+").wait(1).shows("two");
    assert_eq!(bench.sleep(), Some(Duration::from_millis(500)));
    assert_eq!(bench.wait(500).shows("three").sleep(), None);
}

#[test]
fn a_move_is_found_by_its_number() {
    let mut bench =
        viewer("[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 40\"] 40... Kd7 {a1} 41. e4 {b2} Kd6 {c3} *");
    bench.write("41...\n").shows("c3").write("41\n").shows("b2").write("40\n").shows("a1");
    bench.write("7\n").shows("This line has no move 7");
}

#[test]
fn a_long_comment_can_be_read_in_full() {
    let mut bench = viewer(&format!("{{ {} finally }} 1. e4 *", "word ".repeat(400)));
    bench.shows("…").lacks("finally").press(&[Enter]).press(&[Down; 20]).shows("finally");
}

#[test]
fn a_finished_position_cannot_be_played_on() {
    viewer(ANNOTATED).press(&[End]).write("p").shows("step back to play on");
}
