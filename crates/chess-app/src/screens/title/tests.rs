//! The title screen and its forms. Whatever reads or writes the data folder is tested elsewhere.

use insta::assert_snapshot;
use tui_kit::KeyCode::{Down, Enter, Right};

use super::Title;
use crate::screens::testing::Bench;

fn title() -> Bench {
    Bench::new(Title { is_stale: false, ..Title::new() })
}

#[test]
fn the_screens_look_like_this() {
    assert_snapshot!("title", title().text());
    assert_snapshot!("form", title().write("c").press(&[Right]).text());
}

#[test]
fn they_draw_at_every_size() {
    title().shows_at_every_size("Saved games");
    title().write("o").shows_at_every_size("Done");
    title().write("c").shows_at_every_size("Start");
}

#[test]
fn a_game_starts_only_with_a_sound_clock() {
    title().write("nAda\tBen\t3+2\n").shows("Casual game, 3+2").shows("▸ Ada").shows("Ben");
    title().write("n").press(&[Down, Down, Right, Right, Enter]).shows("3:00");
    title().write("n\t\tsoon\n").shows("a clock is minutes");
}
