//! What keys and time do.

use std::fs;

use snake_core::{Ending, Replay, Table};
use tempfile::TempDir;
use terminal_session::Event;

use super::{Player, SMALL, flags, folder_with_scores, launch, saved_scores};
use crate::preferences::{Choice, SizeChoice};
use crate::ui::App;
use crate::ui::shell::Program;

fn open_field(folder: &TempDir) -> Player<App> {
    launch(folder, flags("30x20-o0-t100").into_iter().chain([Choice::Ascii(true)]))
}

/// The name and score of each saved entry of the small board.
fn saved(folder: &TempDir) -> Vec<String> {
    let scores = saved_scores(folder);
    let entries = scores.table(SMALL.parse().unwrap()).best_first().into_iter();
    entries.map(|(_, entry)| format!("{} {}", entry.name(), entry.score())).collect()
}

/// Lets a running snake go straight on until it crashes.
fn crash(player: &mut Player<App>) -> &mut Player<App> {
    while !player.text().contains('╳') {
        player.next_deadline();
    }
    player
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
    type Interruption = fn(&mut Player<App>) -> &mut Player<App>;
    let interruptions: [Interruption; 8] = [
        |player| player.keys(" "),
        |player| player.event(Event::FocusLost),
        |player| player.event(Event::Suspend).event(Event::Resume),
        |player| player.resize(30, 10).keys("d").wait(500).resize(80, 24),
        |player| player.keys("?").wait(500).keys("d"),
        |player| player.keys("t").wait(500).keys("t"),
        |player| player.keys("qqwasd").sees("Quit?").keys("n"),
        |player| player.keys("rr").sees("Restart?").keys("\x1b"),
    ];
    let folder = TempDir::new().unwrap();
    for interrupt in interruptions {
        let mut player = open_field(&folder);
        let (x, y) = player.keys("d").wait(200).head();
        interrupt(&mut player).sees("Paused");
        assert_eq!((player.shell.program.deadline(), player.has_left), (None, false));
        assert_eq!(player.keys("p").wait(100).head(), (x + 1, y));
    }
}

#[test]
fn keys_in_flight_at_a_crash_do_nothing() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    crash(player.score(SMALL, 20));
    for _ in 0..10 {
        player.keys("wasdqr\n").wait(300);
    }
    assert_eq!(saved(&folder), ["Marisol 20"], "the score is safe before the question");
    player.wait(1_000).sees("Your name: Marisol ").keys("sam\n");
    assert_eq!((saved(&folder), player.has_left), (vec!["sam 20".to_owned()], false));

    crash(player.keys("r").score(SMALL, 30)).wait(1_000).sees("Your name: sam ").keys("no\x1b");
    assert_eq!(saved(&folder), ["sam 30", "sam 20"]);
}

#[test]
fn a_run_cut_short_counts_once_and_its_replay_holds() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    player.keys("d").wait(100).keys("ry");
    player.score(SMALL, 20).keys("ry").sees("Saved 20 points for Marisol: rank 1");
    assert!(player.score(SMALL, 10).keys("tq").sees("Quit?").keys("y").has_left);
    launch(&folder, flags(SMALL)).score(SMALL, 30).event(Event::Terminate);
    crash(launch(&folder, flags(SMALL)).score(SMALL, 40))
        .wait(999)
        .keys("Jo")
        .event(Event::Terminate);
    assert_eq!(saved(&folder), ["Jo 40", "Marisol 30", "Marisol 20", "Marisol 10"]);

    let scores = saved_scores(&folder);
    let replay: &Replay = scores.table(SMALL.parse().unwrap()).get(2).unwrap().replay().unwrap();
    assert_eq!((replay.verify(), replay.claim().ending()), (Ok(()), Ending::Quit));
}

#[test]
fn the_last_apple_wins_and_is_saved() {
    let folder = folder_with_scores();
    launch(&folder, flags(SMALL)).score(SMALL, u32::MAX).wait(1_000).sees("You win!");
    // 120 cells, less 12 of obstacle and 3 of snake.
    assert_eq!(saved(&folder), ["Marisol 1050"]);
}

#[test]
fn a_failed_save_is_reported_shown_and_made_up_for() {
    let folder = folder_with_scores();
    let (scores, lock) =
        ["json", "lock"].map(|end| folder.path().join(format!("snake-scores.{end}"))).into();
    let before = fs::read(&scores).unwrap();
    fs::create_dir(&lock).unwrap();
    let mut player = launch(&folder, flags(SMALL));
    crash(player.score(SMALL, 20)).keys("w").wait(1_000).sees("Cannot save scores");
    player.keys("Ines\n").sees("1  Ines").keys("t").sees("1  Ines");
    assert_eq!(fs::read(&scores).unwrap(), before);

    fs::remove_dir(&lock).unwrap();
    player.keys("q");
    assert_eq!(saved(&folder), ["Ines 20"]);
}

#[test]
fn the_scores_screen_reverses_replays_and_removes() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, []);
    let order = |player: &Player<App>| player.text().find("Marisol") < player.text().find("Tobiah");
    assert!(order(player.keys("t")) && !order(player.keys("r")));
    player.keys("ww\n").sees("This game has no replay");
    player.keys("w\n").sees("Replay").wait(60_000).sees("Score 30").sees("The player stopped here");

    let normal: Table = "normal".parse().unwrap();
    player.keys("qx\n");
    assert_eq!(saved_scores(&folder).table(normal).len(), 4);
    player.keys("xy");
    assert_eq!(saved_scores(&folder).table(normal).len(), 3);
    assert!(!player.text().contains("Tobiah"));
    player.keys("a").sees("daily-2026-12-24").keys("xy").sees("No scores yet").keys("x\n");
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
    launch(&folder, [Choice::Wrap(true)])
        .keys("od")
        .sees("38x20-o12-t80-wrap")
        .keys("\x1b")
        .sees("-wrap");
    launch(&folder, []).sees("Snake  hard ").keys("osdsasa").sees("Next game: 30x20-o11-t90");
    launch(&folder, []).sees("30x20-o11-t90 ");
}

#[test]
fn a_fitted_board_follows_the_window_until_the_game_starts() {
    let folder = TempDir::new().unwrap();
    let mut player = launch(&folder, [Choice::Size(SizeChoice::Fit)]);
    player.sees("Snake  normal").resize(101, 31).sees("48x26-o5-t120");
    player.keys("d").wait(120).resize(120, 40).sees("48x26-o5-t120").keys("ry").sees("58x36");
}
