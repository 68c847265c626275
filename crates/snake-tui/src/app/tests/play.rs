//! What keys and time do in a classic game, and on the screens around it.

use tempfile::TempDir;
use tui_kit::Event;

use super::{
    COUNTDOWN, NORMAL, Play, Player, SMALL, flags, folder_with_scores, launch, saved, saved_scores,
};
use crate::storage::{Choice, SizeChoice};

fn open_field(folder: &TempDir) -> Player {
    launch(folder, flags("30x20-o0-t100").into_iter().chain([Choice::Ascii(true)]))
}

#[test]
fn the_board_waits_for_a_direction_and_quick_turns_take_a_tick_each() {
    let folder = TempDir::new().unwrap();
    let mut player = open_field(&folder);
    let (x, y) = player.head();
    assert_eq!(player.write("p\n").run_for(5_000).head(), (x, y));
    assert_eq!(player.write("a").run_for(5_000).shows("cannot set off backwards").head(), (x, y));
    assert_eq!(player.write("da").run_for(100).head(), (x + 1, y), "a lone reversal is ignored");
    assert_eq!(player.write("wa").run_for(100).head(), (x + 1, y - 1));
    assert_eq!(player.run_for(100).head(), (x, y - 1));
    assert_eq!(player.write("J").run_for(100).head(), (x, y), "Caps Lock does not matter");
}

#[test]
fn a_slip_from_l_to_o_changes_no_setting() {
    let folder = TempDir::new().unwrap();
    open_field(&folder).write("l").run_for(100).write("o").shows("Paused").write("l");
    assert!(!folder.path().join("snake-settings.json").exists());
}

#[test]
fn a_held_key_neither_hurries_the_snake_nor_delays_a_turn() {
    let folder = TempDir::new().unwrap();
    let mut player = open_field(&folder);
    let (x, y) = player.head();
    for _ in 0..55 {
        player.write("d").run_for(10);
    }
    assert_eq!(player.write("s").run_for(50).head(), (x + 5, y + 1));
}

#[test]
fn whatever_takes_the_players_attention_pauses() {
    type Interruption = fn(&mut Player) -> &mut Player;
    let interruptions: [Interruption; 9] = [
        |player| player.write(" "),
        |player| player.event(Event::FocusLost),
        |player| player.event(Event::Suspend).event(Event::Resume),
        |player| player.resize(30, 10).write("d").run_for(500).resize(80, 24),
        |player| player.write("?").run_for(500).write("d"),
        |player| player.write("t").run_for(500).write("t"),
        |player| player.write("m").run_for(500).write("m"),
        |player| player.write("qqwasd").shows("Quit?").write("n"),
        |player| player.write("rr").shows("Restart?").write("\x1b"),
    ];
    let folder = TempDir::new().unwrap();
    for interrupt in interruptions {
        let mut player = open_field(&folder);
        let (x, y) = player.write("d").run_for(200).head();
        interrupt(&mut player).shows("Paused");
        assert_eq!((player.sleep(), player.has_ended()), (None, false));
        player.write("p").shows("Get ready: 3").run_for(COUNTDOWN - 1).shows("Get ready: 1");
        assert_eq!(player.run_for(101).head(), (x + 1, y));
    }
}

#[test]
fn the_last_key_of_a_countdown_is_the_first_turn() {
    let folder = TempDir::new().unwrap();
    let mut player = open_field(&folder);
    let (x, y) = player.write("d").run_for(200).head();
    assert_eq!(
        player.write("pw").run_for(500).write("s").run_for(COUNTDOWN - 400).head(),
        (x, y + 1)
    );
}

#[test]
fn keys_in_flight_at_a_crash_do_nothing() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    player.score(SMALL, 20).crash();
    for _ in 0..10 {
        player.write("wasdqn \n").run_for(300);
    }
    assert_eq!(saved(&folder, SMALL), ["Marisol 20?"]);
    player.run_for(1_000).write("n").shows("Name: Marisol ").write("sam\n");
    assert_eq!((saved(&folder, SMALL), player.has_ended()), (vec!["sam 20?".to_owned()], false));

    player.write("r").score(SMALL, 30).crash().run_for(1_000).write("nno\x1b");
    assert_eq!(saved(&folder, SMALL), ["sam 30?", "sam 20?"]);
}

#[test]
fn r_restarts_at_once_after_a_crash_and_space_does_as_enter_does() {
    let folder = TempDir::new().unwrap();
    let mut player = open_field(&folder);
    player.write("w").crash().write("r").shows("to start");
    for key in [" ", "\n"] {
        player.write("w").crash().run_for(999).write(key).shows("to start");
    }
}

#[test]
fn a_pasted_name_is_whole_or_refused() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, []);
    player.write("tn").paste(&"x".repeat(33)).shows("Too long: 32 at most");
    player.paste("Ines Quill\n").write("\n");
    assert_eq!(saved(&folder, "normal")[0], "Ines Quill 240");
}

#[test]
fn the_habit_of_r_or_q_renames_nobody() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, flags(SMALL));
    player.score(SMALL, 10).crash().run_for(1_000).write("r\n").shows("to start");
    assert!(player.score(SMALL, 20).crash().run_for(1_000).write("q").has_ended());
    assert_eq!(saved(&folder, SMALL), ["Marisol 20?", "Marisol 10?"]);
}

#[test]
fn the_last_apple_wins_and_is_saved() {
    let folder = folder_with_scores();
    launch(&folder, flags(SMALL)).score(SMALL, u32::MAX).run_for(1_000).shows("You win!");
    // 120 cells, less 12 of obstacle and 3 of snake.
    assert_eq!(saved(&folder, SMALL), ["Marisol 1050?"]);
}

#[test]
fn the_scores_screen_reverses_replays_renames_and_removes() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, []);
    let order = |player: &Player| player.text().find("Marisol") < player.text().find("Tobiah");
    assert!(order(player.write("t")) && !order(player.write("r")));
    player.write("x").shows("240 points by Marisol").write("n");
    player.write("ww\n").shows("This game has no replay");
    player
        .write("w\n")
        .shows("Replay")
        .run_for(60_000)
        .shows("Score 30")
        .shows("The player stopped here");

    player.write("qx\nnquin\n");
    assert_eq!(saved(&folder, "normal")[3], "quin 30");
    assert_eq!(saved_scores(&folder).last_name(), Some("Marisol"));
    player.write("xy").lacks("quin");
    assert_eq!(saved(&folder, "normal").len(), 3);
    player.write("c[hhhhhhh\n").shows("Daily 2026-12-24").write("xy").shows("No scores yet");
    player.write("x\nng");
    assert_eq!(saved_scores(&folder).tables().count(), 3);
}

#[test]
fn a_replay_pauses_steps_and_changes_speed() {
    let folder = folder_with_scores();
    let mut player = launch(&folder, []);
    player
        .write("t\n")
        .run_for(240)
        .shows("  2/")
        .write("p")
        .run_for(999)
        .write("...")
        .shows("  5/");
    player
        .write(",")
        .shows("  4/")
        .write("r+p")
        .write("p")
        .run_for(240)
        .shows("  4/")
        .shows("Speed 2x");
}

#[test]
fn settings_are_remembered_and_flags_are_not() {
    let folder = TempDir::new().unwrap();
    launch(&folder, [Choice::Wrap(true)]).write("od\x1b").shows("Snake  Hard, open edges");
    launch(&folder, [])
        .shows("Snake  Hard (")
        .write("osdsasa")
        .shows("90 ms, 11% obstacles, 30x20");
    launch(&folder, []).shows("90 ms, 11% obstacles, 30x20");
}

#[test]
fn a_fitted_board_follows_the_window_until_the_game_starts() {
    let folder = TempDir::new().unwrap();
    let mut player = launch(&folder, [Choice::Size(SizeChoice::Fit)]);
    player.shows("Snake  Normal (").resize(101, 31).shows("Normal, 48x26");
    player
        .write("d")
        .run_for(120)
        .resize(120, 40)
        .shows("Normal, 48x26")
        .write("ry")
        .shows("58x36");
}

#[test]
fn the_standard_board_plays_in_22_rows_and_a_smaller_window_is_offered_another() {
    let folder = TempDir::new().unwrap();
    for rows in [23, 22] {
        let mut player = launch(&folder, []);
        player.resize(80, rows).shows("m menu").score(NORMAL, 20).shows("Score 20");
        player.write("p").shows("Paused").shows("p resume");
    }
    let mut player = launch(&folder, []);
    player.resize(60, 18).shows("Needs 78x22").shows("A board of 28x14 fits this window");
    player.write("d").run_for(999).write("\n").shows("Normal, 28x14").shows("to start");
    assert!(!folder.path().join("snake-settings.json").exists());
}
