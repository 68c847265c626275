//! What keys and time do in a classic game, and on the screens around it.

use tempfile::TempDir;
use tui_kit::Event;

use super::{COUNTDOWN, Player, SMALL, flags, folder_with_scores, launch, saved, saved_scores};
use crate::storage::{Choice, SizeChoice};

fn open_field(folder: &TempDir) -> Player {
    launch(folder, flags("30x20-o0-t100").into_iter().chain([Choice::Ascii(true)]))
}

#[test]
fn the_board_waits_for_a_direction_and_quick_turns_take_a_tick_each() {
    let folder = TempDir::new().unwrap();
    let mut player = open_field(&folder);
    let (x, y) = player.head();
    assert_eq!(player.keys("p\n").wait(5_000).head(), (x, y));
    assert_eq!(player.keys("a").wait(100).head(), (x + 1, y), "a lone reversal is ignored");
    assert_eq!(player.keys("wa").wait(100).head(), (x + 1, y - 1));
    assert_eq!(player.wait(100).head(), (x, y - 1));
    assert_eq!(player.keys("J").wait(100).head(), (x, y), "Caps Lock does not matter");
}

#[test]
fn a_slip_from_l_to_o_changes_no_setting() {
    let folder = TempDir::new().unwrap();
    open_field(&folder).keys("l").wait(100).keys("o").sees("Paused").keys("l");
    assert!(!folder.path().join("snake-settings.json").exists());
}

#[test]
fn a_held_key_neither_hurries_the_snake_nor_delays_a_turn() {
    let folder = TempDir::new().unwrap();
    let mut player = open_field(&folder);
    let (x, y) = player.head();
    for _ in 0..55 {
        player.keys("d").wait(10);
    }
    assert_eq!(player.keys("s").wait(50).head(), (x + 5, y + 1));
}

#[test]
fn whatever_takes_the_players_attention_pauses() {
    type Interruption = fn(&mut Player) -> &mut Player;
    let interruptions: [Interruption; 9] = [
        |player| player.keys(" "),
        |player| player.event(Event::FocusLost),
        |player| player.event(Event::Suspend).event(Event::Resume),
        |player| player.resize(30, 10).keys("d").wait(500).resize(80, 24),
        |player| player.keys("?").wait(500).keys("d"),
        |player| player.keys("t").wait(500).keys("t"),
        |player| player.keys("m").wait(500).keys("m"),
        |player| player.keys("qqwasd").sees("Quit?").keys("n"),
        |player| player.keys("rr").sees("Restart?").keys("\x1b"),
    ];
    let folder = TempDir::new().unwrap();
    for interrupt in interruptions {
        let mut player = open_field(&folder);
        let (x, y) = player.keys("d").wait(200).head();
        interrupt(&mut player).sees("Paused");
        assert_eq!((player.event_loop.app.deadline(), player.has_left), (None, false));
        player.keys("p").sees("Get ready: 3").wait(COUNTDOWN - 1).sees("Get ready: 1");
        assert_eq!(player.wait(101).head(), (x + 1, y));
    }
}

#[test]
fn the_last_key_of_a_countdown_is_the_first_turn() {
    let folder = TempDir::new().unwrap();
    let mut player = open_field(&folder);
    let (x, y) = player.keys("d").wait(200).head();
    assert_eq!(player.keys("pw").wait(500).keys("s").wait(COUNTDOWN - 400).head(), (x, y + 1));
}

#[test]
fn keys_in_flight_at_a_crash_do_nothing() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    player.score(SMALL, 20).crash();
    for _ in 0..10 {
        player.keys("wasdqrn\n").wait(300);
    }
    assert_eq!(saved(&folder, SMALL), ["Marisol 20?"]);
    player.wait(1_000).keys("n").sees("Name: Marisol ").keys("sam\n");
    assert_eq!((saved(&folder, SMALL), player.has_left), (vec!["sam 20?".to_owned()], false));

    player.keys("r").score(SMALL, 30).crash().wait(1_000).keys("nno\x1b");
    assert_eq!(saved(&folder, SMALL), ["sam 30?", "sam 20?"]);
}

#[test]
fn the_habit_of_r_or_q_renames_nobody() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    player.score(SMALL, 10).crash().wait(1_000).keys("r\n").sees("to start");
    assert!(player.score(SMALL, 20).crash().wait(1_000).keys("q").has_left);
    assert_eq!(saved(&folder, SMALL), ["Marisol 20?", "Marisol 10?"]);
}

#[test]
fn the_last_apple_wins_and_is_saved() {
    let folder = folder_with_scores();
    launch(&folder, flags(SMALL)).score(SMALL, u32::MAX).wait(1_000).sees("You win!");
    // 120 cells, less 12 of obstacle and 3 of snake.
    assert_eq!(saved(&folder, SMALL), ["Marisol 1050?"]);
}

#[test]
fn the_scores_screen_reverses_replays_renames_and_removes() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, []);
    let order = |player: &Player| player.text().find("Marisol") < player.text().find("Tobiah");
    assert!(order(player.keys("t")) && !order(player.keys("r")));
    player.keys("x").sees("240 points by Marisol").keys("n");
    player.keys("ww\n").sees("This game has no replay");
    player.keys("w\n").sees("Replay").wait(60_000).sees("Score 30").sees("The player stopped here");

    player.keys("qx\nnquin\n");
    assert_eq!(saved(&folder, "normal")[3], "quin 30");
    assert_eq!(saved_scores(&folder).last_name(), Some("Marisol"));
    player.keys("xy").lacks("quin");
    assert_eq!(saved(&folder, "normal").len(), 3);
    player.keys("a").sees("Daily 2026-12-24").keys("xy").sees("No scores yet").keys("x\nng");
    assert_eq!(saved_scores(&folder).tables().count(), 3);
}

#[test]
fn a_replay_pauses_steps_and_changes_speed() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, []);
    player.keys("t\n").wait(240).sees("  2/").keys("p").wait(999).keys("...").sees("  5/");
    player.keys(",").sees("  4/").keys("r+p").keys("p").wait(240).sees("  4/").sees("Speed 2x");
}

#[test]
fn settings_are_remembered_and_flags_are_not() {
    let folder = TempDir::new().unwrap();
    launch(&folder, [Choice::Wrap(true)]).keys("od\x1b").sees("Snake  Hard, open edges");
    launch(&folder, []).sees("Snake  Hard (").keys("osdsasa").sees("90 ms, 11% obstacles, 30x20");
    launch(&folder, []).sees("90 ms, 11% obstacles, 30x20");
}

#[test]
fn a_fitted_board_follows_the_window_until_the_game_starts() {
    let folder = TempDir::new().unwrap();
    let mut player = launch(&folder, [Choice::Size(SizeChoice::Fit)]);
    player.sees("Snake  Normal (").resize(101, 31).sees("Normal, 48x26");
    player.keys("d").wait(120).resize(120, 40).sees("Normal, 48x26").keys("ry").sees("58x36");
}

#[test]
fn the_standard_board_plays_in_22_rows_and_a_smaller_window_is_offered_another() {
    let folder = TempDir::new().unwrap();
    for rows in [23, 22] {
        let mut player = launch(&folder, []);
        player.resize(80, rows).sees("m menu").score("38x20-o5-t120", 20).sees("Score 20");
        player.keys("p").sees("Paused").sees("p resume");
    }
    let mut player = launch(&folder, []);
    player.resize(60, 18).sees("Needs 78x22").sees("A board of 28x14 fits this window");
    player.keys("d").wait(999).keys("\n").sees("Normal, 28x14").sees("to start");
    assert!(!folder.path().join("snake-settings.json").exists());
}
