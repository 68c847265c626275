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
    for (key, wanted) in [("", "Saved games"), ("o", "Done"), ("c", "Start")] {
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
