//! What each screen shows.

use std::collections::HashSet;

use insta::assert_snapshot;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Modifier};
use snake_core::Rival;
use snake_core::campaign::Chapter;
use tempfile::TempDir;
use tui_kit::ColorDepth;

use super::{
    FIRST_LEVEL, NORMAL, Play, Player, SMALL, flags, folder_with_campaign, folder_with_scores,
    launch, launch_at,
};
use crate::screens::Destination;
use crate::session::Mode;
use crate::storage::{Choice, Shade};

/// Goes through every screen and popup of the game, and hands each to `look`.
fn tour(drawing: Choice, mut look: impl FnMut(&str, &mut Player)) {
    let folder = folder_with_scores();
    let player = &mut launch(&folder, [drawing]);
    look("ready", player);
    look("help", player.write("?"));
    look("menu", player.write(" m"));
    look("settings", player.write("o"));
    look("paused", player.write("\x1b\x1b").score(NORMAL, 130).write("p"));
    look("confirming", player.write("q"));
    look("renaming", player.write("np").run_for(60_000).write("n"));
    look("over", player.write("Ines\n"));
    look("scores", player.write("t"));
    look("removing", player.write("rx"));
    look("replay", player.write("n\n").run_for(3_000));
    look("ghost", player.write("qg").steps("dddwwwww"));
    look("calendar", player.write("ptc[hhhhhhh"));
    look("campaign", player.write("ms\nw"));
    look("cleared", player.write("s\n").steps(FIRST_LEVEL).run_for(999));

    let mode = |mode| launch_at(Destination::Play(mode), &folder, [drawing]);
    look("arcade", mode(Mode::Arcade).score(NORMAL, 40));
    look("duel", mode(Mode::Duel(Some(Rival::Normal))).write("s").run_for(2_600));
    let complete = folder_with_campaign(1..=28);
    look("finale", launch_at(Destination::Finale, &complete, [drawing]).run_for(2_000));
    let flags = flags("20x12-o10-t100-wrap").into_iter().chain([drawing]);
    let mut player = launch_at(Destination::Autopilot, &folder, flags);
    look("autopilot", player.write("v").unseen(|player| _ = player.write(&".".repeat(700))));
}

#[test]
fn each_screen_matches_its_snapshot() {
    tour(Choice::Ascii(false), |name, player| assert_snapshot!(name, player.text()));

    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL).into_iter().chain([Choice::Ascii(true)]));
    assert_snapshot!("ascii", player.score(SMALL, 400).resize(40, 12).text());
    assert_snapshot!(
        "won",
        player.resize(80, 24).write("ry").score(SMALL, u32::MAX).run_for(999).text()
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
    tour(Choice::Ascii(false), |_, player| {
        let text = player.text();
        let last_of_footer = text.trim_end().rsplit("  ").next().unwrap();
        player.shows_at_every_size(last_of_footer);
        player.resize(78, 22).lacks("Window too small").resize(80, 24);
    });
}

#[test]
fn the_smallest_window_has_room_for_every_popup() {
    let folder = TempDir::new().unwrap();
    let smallest = "8x8-o0-t100";
    let mut player = launch(&folder, flags(smallest));
    player.resize(40, 10).write("?").shows("steer; so do WASD, hjkl");
    player.press("End").shows("quit").write(" ");
    player.score(smallest, 10).write("q").shows("The run is put aside for later.");
    player.write("np").run_for(9_000).write("n").shows("Name:").write("Ines\n").shows("1  Ines");
    player.write("ow").shows("Theme").write("\x1bmw").shows("Quit").write("\x1bv").shows("Score 0");
}

#[test]
fn the_end_box_leaves_a_small_board_and_its_border_in_view() {
    let folder = TempDir::new().unwrap();
    for (width, height) in [(8, 8), (12, 10), (12, 12), (20, 16), (22, 20), (38, 8)] {
        let mut player = launch(&folder, flags(&format!("{width}x{height}-o0-t100-wrap")));
        player.score(&format!("{width}x{height}-o0-t100-wrap"), 40);
        // Whichever way it is heading, it soon turns into itself.
        for key in "wasdwasd".split_inclusive(|_| true) {
            player.write(key).run_for(100);
        }
        let text = player.run_for(999).shows("Game over").text();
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
    let mut player = launch(&folder, []);
    let buffer = player.change(|context| context.app.depth = ColorDepth::Ansi16).buffer();
    let cell = |symbol| buffer.content.iter().find(|cell| cell.symbol() == symbol).unwrap();
    assert_eq!(HashSet::from([cell("●").fg, cell("┬").bg, cell("►").bg, cell("━").bg]).len(), 4);
}

#[test]
fn the_new_entry_alone_is_highlighted_even_without_colour() {
    tour(Choice::Ascii(false), |name, player| {
        if ["over", "scores"].contains(&name) {
            let buffer = player.buffer();
            let cells =
                buffer.content.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
            let highlighted: String = cells.map(ratatui::buffer::Cell::symbol).collect();
            assert!(highlighted.trim_start().starts_with("5  Ines"), "{name}: {highlighted}");
            assert!(highlighted.len() < 80);
        }
    });
}

#[test]
fn no_hint_or_pause_covers_a_wall() {
    let folder = TempDir::new().unwrap();
    let walls = |player: &Player| {
        let text = player.text();
        let lines = text.lines().map(str::trim).filter(|line| line.starts_with(['╭', '╰']));
        lines.filter(|line| line.chars().all(|symbol| "╭╮╰╯─".contains(symbol))).count()
    };
    for rows in [24, 25, 40] {
        let mut player = launch_at(Destination::Play(Mode::Campaign(1)), &folder, []);
        assert_eq!(walls(player.resize(80, rows).shows("First Bite").shows("Eat every apple")), 2);
        assert_eq!(walls(player.steps("d").write("p").shows("Paused").shows("Steps 1")), 2);
    }
}

#[test]
fn a_wall_that_carries_the_header_or_the_footer_is_one_solid_band() {
    let folder = TempDir::new().unwrap();
    let board = Rect::new(1, 0, 78, 22);
    let wall = || board.positions().filter(|&at| !board.inner(Margin::new(1, 1)).contains(at));
    for first in [Destination::Play(Mode::Classic), Destination::Autopilot] {
        let mut player = launch_at(first, &folder, []);
        for depth in [ColorDepth::True, ColorDepth::Ansi16, ColorDepth::None] {
            for rows in [22, 23] {
                player.change(|context| context.app.depth = depth).resize(80, rows);
                let buffer = player.shows("Score 0").shows("? help").buffer();
                let fill = |at| {
                    let cell: &ratatui::buffer::Cell = &buffer[at];
                    (cell.fg, cell.bg, cell.modifier.contains(Modifier::REVERSED))
                };
                let fills: HashSet<_> = wall().map(fill).collect();
                assert_eq!(fills.len(), 1, "{depth:?}, {rows} rows: {fills:?}");
                assert!(
                    fills.iter().all(|&(_, fill, is_reversed)| is_reversed || fill != Color::Reset)
                );
            }
        }
    }
}

#[test]
fn with_sixteen_colours_no_text_is_yellow_on_a_light_ground() {
    tour(Choice::Theme(Shade::Light), |name, player| {
        let buffer = player.change(|context| context.app.depth = ColorDepth::Ansi16).buffer();
        let mut text =
            buffer.content.iter().filter(|cell| cell.symbol().starts_with(char::is_alphanumeric));
        assert!(text.all(|cell| cell.fg != Color::Yellow), "{name}");
    });
}

#[test]
fn each_chapter_has_walls_of_its_own() {
    let folder = TempDir::new().unwrap();
    let looks = Chapter::ALL.map(|chapter| {
        let number = *chapter.numbers().start();
        let player = launch_at(Destination::Play(Mode::Campaign(number)), &folder, []);
        let fills: HashSet<_> = player.buffer().content.iter().map(|cell| cell.bg).collect();
        let mut fills: Vec<_> = fills.iter().map(ToString::to_string).collect();
        fills.sort();
        fills
    });
    assert_eq!(HashSet::from(looks).len(), Chapter::ALL.len());
}

#[test]
fn a_meal_and_a_record_sparkle_briefly() {
    let folder = TempDir::new().unwrap();
    let mut player = launch_at(Destination::Play(Mode::Campaign(1)), &folder, []);
    let head_colour = |player: &Player| {
        let buffer = player.buffer();
        buffer.content.iter().find(|cell| cell.symbol() == "•").unwrap().bg
    };
    let usual = head_colour(player.steps(&FIRST_LEVEL[..8]).lacks("✦"));
    assert_ne!(head_colour(player.steps(&FIRST_LEVEL[8..9])), usual);
    assert_eq!(head_colour(player.steps(&FIRST_LEVEL[9..10]).shows("✦")), usual);
    player.steps(&FIRST_LEVEL[10..11]).lacks("✦").steps(&FIRST_LEVEL[11..]);
    assert!(player.text().matches('✦').count() > 4);
    assert_eq!(player.run_for(999).lacks("✦").sleep(), None);

    // The same again is no news.
    player.write("r").steps(FIRST_LEVEL).shows("cleared").lacks("✦");
}

#[test]
fn a_large_window_lists_every_level_and_enlarges_a_duel() {
    let folder = TempDir::new().unwrap();
    let mut player = launch_at(Destination::Campaign, &folder, []);
    player.resize(100, 34).shows("First Bite").shows("Serpent's Lair").shows("The Glacier");

    let mut player = launch_at(Destination::Play(Mode::Duel(None)), &folder, [Choice::Ascii(true)]);
    player.resize(154, 44).shows("ooo@@@").shows("&&&&~~~");
}
