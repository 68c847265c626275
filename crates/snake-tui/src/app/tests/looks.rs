//! What each screen shows.

use std::collections::HashSet;

use insta::assert_snapshot;
use ratatui::layout::Size;
use ratatui::style::Modifier;
use snake_core::Rival;
use tempfile::TempDir;
use tui_kit::{Charset, ColorDepth};

use super::{
    EventLoop, FIRST_LEVEL, Player, SMALL, WINDOW, flags, folder_with_scores, launch, launch_at,
};
use crate::screens::Route;
use crate::session::Mode;
use crate::storage::Choice;

const NORMAL: &str = "38x20-o5-t120";

/// Goes through every screen and popup of the game, and hands each to `look`.
fn tour(drawing: Choice, mut look: impl FnMut(&str, &mut Player)) {
    let folder = folder_with_scores();
    let player = &mut launch(&folder, [drawing]);
    look("ready", player);
    look("help", player.keys("?"));
    look("menu", player.keys(" m"));
    look("settings", player.keys("o"));
    look("paused", player.keys("\x1b\x1b").score(NORMAL, 130).keys("p"));
    look("confirming", player.keys("q"));
    look("renaming", player.keys("np").wait(60_000).keys("n"));
    look("over", player.keys("Ines\n"));
    look("scores", player.keys("t"));
    look("removing", player.keys("rx"));
    look("replay", player.keys("n\n").wait(3_000));
    look("ghost", player.keys("qg").steps("dddwwwww"));
    look("campaign", player.keys("ms\nw"));
    look("cleared", player.keys("s\n").steps(FIRST_LEVEL).wait(999));

    let mode = |mode| launch_at(Route::Play(mode), &folder, [drawing]);
    look("arcade", mode(Mode::Arcade).score(NORMAL, 40));
    look("duel", mode(Mode::Duel(Some(Rival::Normal))).keys("s").wait(2_600));
    let flags = flags("20x12-o10-t100-wrap").into_iter().chain([drawing]);
    look("autopilot", launch_at(Route::Autopilot, &folder, flags).keys("v").keys(&".".repeat(700)));
}

#[test]
fn each_screen_matches_its_snapshot() {
    tour(Choice::Ascii(false), |name, player| assert_snapshot!(name, player.text()));

    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL).into_iter().chain([Choice::Ascii(true)]));
    assert_snapshot!("ascii", player.score(SMALL, 400).resize(40, 12).text());
    assert_snapshot!(
        "won",
        player.resize(80, 24).keys("ry").score(SMALL, u32::MAX).wait(999).text()
    );
}

#[test]
fn ascii_screens_hold_nothing_else_but_names() {
    tour(Choice::Ascii(true), |name, player| {
        let text = player.text().replace("蛇使い", "").replace('\u{308}', "");
        assert!(text.is_ascii(), "{name}:\n{text}");
    });
}

#[test]
fn every_screen_draws_at_every_size() {
    tour(Choice::Ascii(false), |name, player| {
        let sizes = [(0, 0), (1, 1), (5, 30), (16, 3), (39, 24), (40, 10), (41, 11), (60, 9)];
        for (width, height) in
            sizes.into_iter().chain([(77, 22), (78, 21), (78, 22), (78, 23), (154, 44)])
        {
            // No event is sent, so that the screen is drawn in the state that it is in.
            player.event_loop.app.context.window = Size::new(width, height);
            let (text, needed) = (player.text(), player.event_loop.needed_window());
            assert!(needed.width <= width.max(78) && needed.height <= height.max(22), "{name}");
            if width >= 16 && height >= 3 {
                let is_small = width < needed.width || height < needed.height;
                let need = format!("Needs {}x{}", needed.width, needed.height);
                assert_eq!(text.contains(&need), is_small, "{name} at {width}x{height}:\n{text}");
            }
        }
        player.event_loop.app.context.window = WINDOW;
    });
}

#[test]
fn the_smallest_window_has_room_for_every_popup() {
    let (folder, smallest) = (TempDir::new().unwrap(), "8x8-o0-t100");
    let mut player = launch(&folder, flags(smallest));
    player.resize(40, 10).keys("?").sees("steer; so do WASD, hjkl").sees("quit").keys(" ");
    player.score(smallest, 10).keys("q").sees("The run is put aside for later.");
    player.keys("np").wait(9_000).keys("n").sees("Name:").keys("Ines\n").sees("1  Ines");
    player.keys("ow").sees("Theme").keys("\x1bmw").sees("Quit").keys("\x1bv").sees("Score 0");
}

#[test]
fn the_end_box_leaves_a_small_board_and_its_border_in_view() {
    let folder = TempDir::new().unwrap();
    for (width, height) in [(8, 8), (12, 10), (12, 12), (20, 16), (22, 20), (38, 8)] {
        let mut player = launch(&folder, flags(&format!("{width}x{height}-o0-t100-wrap")));
        player.score(&format!("{width}x{height}-o0-t100-wrap"), 40);
        // Whichever way it is heading, it soon turns into itself.
        for key in "wasdwasd".split_inclusive(|_| true) {
            player.keys(key).wait(100);
        }
        let text = player.wait(999).sees("Game over").text();
        let scale = text.matches('╎').count() / (2 * height);
        let border = (text.matches('╎').count(), text.matches('╌').count());
        assert_eq!(border, (2 * height * scale, 4 * width * scale), "{width}x{height}:\n{text}");
        let mut insides = text.lines().filter_map(|line| line.split('╎').nth(1));
        assert!(scale > 0 && insides.all(|inside| !inside.contains('│')), "{text}");
    }
}

#[test]
fn with_sixteen_colours_apple_brick_head_and_body_all_differ() {
    let folder = TempDir::new().unwrap();
    let Player { event_loop, now, has_left } = launch(&folder, []);
    let event_loop = EventLoop::new(event_loop.app, ColorDepth::Ansi16, Charset::Unicode);
    let buffer = Player { event_loop, now, has_left }.buffer();
    let fill = |symbol| buffer.content.iter().find(|cell| cell.symbol() == symbol).unwrap().bg;
    assert_eq!(HashSet::from(["●", "┬", "►", "━"].map(fill)).len(), 4);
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
