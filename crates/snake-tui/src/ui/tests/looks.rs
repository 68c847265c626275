//! What each screen shows.

use std::time::Instant;

use insta::assert_snapshot;
use ratatui::layout::Size;
use ratatui::style::Modifier;
use tempfile::TempDir;

use super::{Player, SEED, SMALL, WINDOW, flags, folder_with_scores, launch};
use crate::preferences::{Choice, Preferences};
use crate::setup::{Boards, Setup};
use crate::ui::shell::Program;
use crate::ui::{App, Watch};

const NORMAL: &str = "38x20-o5-t120";

/// Goes through every screen and dialog of the game, and hands each to `look`.
fn tour(looks: Choice, mut look: impl FnMut(&str, &mut Player<App>)) {
    let folder = folder_with_scores();
    let player = &mut launch(&folder, [looks]);
    look("ready", player);
    look("help", player.keys("?"));
    look("settings", player.keys(" o"));
    look("paused", player.keys("\x1b").score(NORMAL, 130).keys("p"));
    look("confirming", player.keys("q"));
    look("naming", player.keys("np").wait(60_000));
    look("over", player.keys("Ines\n"));
    look("scores", player.keys("t"));
    look("removing", player.keys("rx"));
    look("replay", player.keys("n\n").wait(3_000));
}

fn autopilot(looks: Choice) -> Player<Watch> {
    let preferences = Preferences::default().with(flags("20x12-o10-t100-wrap")).with([looks]);
    let setup = Setup { preferences, boards: Boards::Seeded(SEED) };
    let mut player = Player::new(Watch::autopilot(setup, WINDOW, Instant::now()));
    player.keys("v").keys(&".".repeat(700));
    player
}

#[test]
fn each_screen_matches_its_snapshot() {
    tour(Choice::Ascii(false), |name, player| assert_snapshot!(name, player.text()));
    assert_snapshot!("autopilot", autopilot(Choice::Ascii(false)).text());

    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL).into_iter().chain([Choice::Ascii(true)]));
    assert_snapshot!("ascii", player.score(SMALL, 50).resize(40, 14).text());
    assert_snapshot!(
        "won",
        player.resize(80, 24).keys("ry").score(SMALL, u32::MAX).wait(999).text()
    );
}

#[test]
fn ascii_screens_hold_nothing_else_but_names() {
    let check = |name: &str, text: String| {
        assert!(text.replace("蛇使い", "").replace('\u{308}', "").is_ascii(), "{name}:\n{text}");
    };
    tour(Choice::Ascii(true), |name, player| check(name, player.text()));
    check("autopilot", autopilot(Choice::Ascii(true)).text());
}

fn draw_at_every_size<P: Program>(player: &mut Player<P>) {
    let needed = super::super::page::window_for(player.shell.program.body_size());
    for width in [0, 1, 5, 16, needed.width - 1, needed.width, 131] {
        for height in [0, 1, 3, needed.height - 1, needed.height, 41] {
            // No event is sent, so that the screen is drawn in the state that it is in.
            player.shell.window = Size::new(width, height);
            let text = player.text();
            if width >= 16 && height >= 3 {
                let is_small = width < needed.width || height < needed.height;
                let need = format!("Needs {}x{}", needed.width, needed.height);
                assert_eq!(text.contains(&need), is_small, "at {width}x{height}:\n{text}");
            }
        }
    }
    player.shell.window = WINDOW;
}

#[test]
fn every_screen_draws_at_every_size() {
    tour(Choice::Ascii(false), |_, player| draw_at_every_size(player));
    draw_at_every_size(&mut autopilot(Choice::Ascii(false)));
}

#[test]
fn the_smallest_window_has_room_for_every_dialog() {
    let (folder, smallest) = (TempDir::new().unwrap(), "8x8-o0-t100");
    let mut player = launch(&folder, flags(smallest));
    player.resize(40, 12).keys("?").sees("steer; so do WASD, hjkl").sees("quit").keys(" ");
    player.score(smallest, 10).keys("q").sees("This run ends; its score counts.");
    player.keys("np").wait(9_000).sees("Your name:").keys("Ines\n").sees("1  Ines");
    player.keys("o").sees("Drawing").keys("\x1bv").sees("Score 0");
}

#[test]
fn the_new_entry_alone_is_highlighted_even_without_colour() {
    tour(Choice::Ascii(false), |name, player| {
        if ["over", "scores"].contains(&name) {
            let buffer = player.buffer();
            let cells =
                buffer.content.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
            let highlighted: String = cells.map(ratatui::buffer::Cell::symbol).collect();
            assert!(highlighted.trim_start().starts_with("2  Ines"), "{name}: {highlighted}");
            assert!(highlighted.len() < 80);
        }
    });
}
