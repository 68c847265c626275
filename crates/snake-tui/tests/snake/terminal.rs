//! Playing in a pseudo-terminal. No test steers a moving snake, so none depends on timing.

use std::fs;
use std::time::Duration;

use snake_core::{Direction, Game, Settings};
use test_terminal::{Color, Launch, Signal, Terminal, key};

use crate::{Home, PROGRAM, SCORES, fixture};

impl Home {
    pub(crate) fn launch(&self, args: &str) -> Launch {
        Launch::new(PROGRAM).args(args.split_whitespace()).env("XDG_DATA_HOME", self.path())
    }
}

/// Options for a board on which going straight on eats exactly one apple.
fn one_apple_ahead(wrap: &str) -> String {
    let settings: Settings = format!("12x8-o0-t10{wrap}").parse().unwrap();
    let seed = (0..9_999).find(|&seed| {
        let mut game = Game::new(settings, seed);
        (0..99).for_each(|_| game.step(Direction::Right));
        game.score() == 10
    });
    let wrap = if wrap.is_empty() { "" } else { "--wrap" };
    format!("--size 12x8 --obstacles 0 --tick 10 {wrap} --seed {}", seed.unwrap())
}

fn start(launch: Launch) -> Terminal {
    let mut terminal = launch.spawn();
    terminal.wait_for("to start");
    terminal.send(key::RIGHT);
    terminal
}

/// A snake that has scored 10, and goes round and round.
fn endless_run(home: &Home, args: &str) -> Terminal {
    let mut terminal = start(home.launch(&format!("{} {args}", one_apple_ahead("-wrap"))));
    terminal.wait_for("Score 10");
    terminal
}

fn quit(terminal: &mut Terminal) {
    terminal.send("q");
    assert_eq!(terminal.wait_for_exit(), 0);
    terminal.assert_restored();
}

#[test]
fn play_crash_give_a_name_watch_and_quit() {
    let home = Home::new();
    let mut terminal = start(home.launch(&one_apple_ahead("")));
    terminal.wait_for("hit the wall");
    terminal.wait_for("play again");
    terminal.send(&["nInes", key::ENTER].concat());
    terminal.wait_for("1  Ines");
    terminal.send("v");
    terminal.wait_for("Step 10/10");
    terminal.send("q");
    terminal.wait_for("Game over");
    quit(&mut terminal);
    assert_eq!(home.entries(), ["Ines 10"]);
}

#[test]
fn a_run_counts_however_it_is_ended() {
    let home = Home::new();
    let endings: [fn(&mut Terminal); 3] = [
        |terminal| terminal.send("qy"),
        |terminal| terminal.send(key::CTRL_C),
        |terminal| terminal.signal(Signal::SIGTERM),
    ];
    for (end, args) in endings.into_iter().zip(["", "--name Ines", ""]) {
        let mut terminal = endless_run(&home, args);
        end(&mut terminal);
        assert_eq!(terminal.wait_for_exit(), 0);
        terminal.assert_restored();
        terminal.wait_for("Saved 10 points");
    }
    let mut terminal = endless_run(&home, "");
    terminal.hang_up();
    assert_eq!(terminal.wait_for_exit(), 0);
    let login = format!("{} 10", whoami::username().unwrap_or_else(|_| "Player".to_owned()));
    assert_eq!(home.entries(), [&login, "Ines 10", "Ines 10", "Ines 10"]);
}

#[test]
fn a_run_goes_on_after_its_terminal_has_closed() {
    let home = Home::new();
    let mut terminal = endless_run(&home, "--name Ines");
    terminal.hang_up();
    assert_eq!(terminal.wait_for_exit(), 0);
    let mut terminal = home.launch("--resume").spawn();
    terminal.wait_for("Paused");
    terminal.wait_for("Score 10");
    home.fails("--resume", 2, "being played in another window");
    terminal.send("ry");
    terminal.wait_for("Saved 10 points");
    quit(&mut terminal);
    assert_eq!(home.entries(), ["Ines 10"]);
    home.fails("--resume", 2, "no run is put aside");
}

#[test]
fn a_held_lock_stops_neither_play_nor_quitting_and_loses_no_score() {
    let home = Home::with_file("snake-scores.lock", "");
    let lock = fs::File::open(home.data("snake-scores.lock")).unwrap();
    lock.lock().unwrap();
    let mut terminal = start(home.launch(&format!("{} --name Ines", one_apple_ahead(""))));
    terminal.wait_for("play again");
    quit(&mut terminal);
    assert_eq!((home.entries(), home.data(SCORES).exists()), (vec!["Ines 10".to_owned()], false));
}

#[test]
fn a_kill_at_the_end_screen_loses_nothing() {
    let home = Home::with_file(SCORES, r#"{"version": 1, "last_name": "Ines", "tables": []}"#);
    let mut terminal = start(home.launch(&one_apple_ahead("")));
    terminal.wait_for("1  Ines");
    terminal.signal(Signal::SIGKILL);
    terminal.wait_for_exit();
    assert_eq!(home.entries(), ["Ines 10"]);
}

#[test]
fn a_large_file_is_rewritten_only_on_leaving_and_loses_no_score() {
    let large = r#"{"version": 3, "tables": []}"#.to_owned() + &" ".repeat(1 << 20);
    let home = Home::with_file(SCORES, &large);
    let [mut killed, mut hung_up] = ["A", "B"].map(|name| {
        let mut game = start(home.launch(&format!("{} --name {name}", one_apple_ahead(""))));
        game.wait_for("hit the wall");
        game
    });
    killed.signal(Signal::SIGKILL);
    killed.wait_for_exit();
    assert_eq!(fs::read_to_string(home.data(SCORES)).unwrap(), large);
    assert_eq!(home.entries(), ["A 10", "B 10"]);

    hung_up.hang_up();
    assert_eq!(hung_up.wait_for_exit(), 0);
    assert_eq!(fs::read_dir(home.data("")).unwrap().count(), 1);
    assert_eq!(home.entries(), ["A 10", "B 10"]);
}

#[test]
fn games_that_end_together_all_count() {
    let home = Home::new();
    let mut games = ["A", "B", "C", "D"].map(|name| endless_run(&home, &format!("--name {name}")));
    for game in &games {
        game.signal(Signal::SIGTERM);
    }
    for game in &mut games {
        game.wait_for_exit();
    }
    let mut entries = home.entries();
    entries.sort();
    assert_eq!(entries, ["A 10", "B 10", "C 10", "D 10"]);
}

#[test]
fn a_damaged_file_does_not_stop_the_game() {
    let home = Home::with_file(SCORES, "{\"version\": 1, \"tab");
    let mut terminal = home.launch(&format!("{} --name Ines", one_apple_ahead(""))).spawn();
    terminal.wait_for("set aside as snake-scores.damaged-1.json");
    terminal.send(key::RIGHT);
    terminal.wait_for("play again");
    quit(&mut terminal);
    assert_eq!(home.entries(), ["Ines 10"]);
}

#[test]
fn a_newer_file_is_left_untouched() {
    let newer = r#"{"version": 4, "boards": {}}"#;
    let home = Home::with_file(SCORES, newer);
    let mut terminal = start(home.launch(&format!("{} --name Ines", one_apple_ahead(""))));
    terminal.wait_for("1  Ines");
    terminal.wait_for("Cannot save scores: the file is from a newer version");
    terminal.wait_for("play again");
    quit(&mut terminal);
    terminal.wait_for("Not saved: a practice score of 10");
    home.fails("scores remove normal 1", 2, "newer version");
    assert_eq!(fs::read_to_string(home.data(SCORES)).unwrap(), newer);
}

#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    let home = Home::with_scores();
    let script = format!("ulimit -f 1; exec \"$0\" {} --name Ines", one_apple_ahead(""));
    let shell = Launch::new("sh").args(["-c", &script, PROGRAM]);
    let mut terminal = start(shell.env("XDG_DATA_HOME", home.path()));
    terminal.wait_for("1  Ines");
    terminal.wait_for("Cannot save scores");
    terminal.wait_for("play again");
    quit(&mut terminal);
    assert_eq!(fs::read_to_string(home.data(SCORES)).unwrap(), fixture(SCORES));
}

#[test]
fn a_suspended_game_comes_back_paused_and_idle() {
    let home = Home::new();
    let mut terminal = endless_run(&home, "");
    terminal.send(key::CTRL_Z);
    terminal.wait_for("Paused");
    terminal.wait_for("? help");
    terminal.wait_for_silence(Duration::from_millis(200));
}

#[test]
fn a_tick_writes_under_300_bytes_at_the_standard_size() {
    const TICKS: usize = 60;
    for name in ["marisol.replay", "v2/arcade.replay", "v2/duel.replay", "v2/level.replay"] {
        let home = Home::with_file("in", fixture(name));
        let launch = home.launch("replay in").current_dir(&home.data("")).size(80, 24);
        let mut terminal = launch.env("COLORTERM", "truecolor").spawn();
        terminal.wait_for("? help");
        terminal.send("r.");
        terminal.wait_for("Paused");
        terminal.wait_for("  1/");
        let before = terminal.output().len();
        terminal.send(&".".repeat(TICKS));
        terminal.wait_for(&format!(" {}/", TICKS + 1));
        let per_tick = (terminal.output().len() - before) / TICKS;
        assert!((50..300).contains(&per_tick), "{per_tick} bytes a tick for {name}");
    }
}

#[test]
fn colour_follows_the_terminal() {
    let home = Home::new();
    let backgrounds = |name, value| {
        let mut terminal = home.launch("").env(name, value).spawn();
        terminal.wait_for("? help");
        let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        let colors =
            cells.map(|(row, column)| terminal.screen().cell(row, column).unwrap().bgcolor());
        colors.filter(|&color| color != Color::Default).collect::<Vec<_>>()
    };
    assert_eq!(backgrounds("NO_COLOR", "1"), []);
    assert!(matches!(backgrounds("COLORTERM", "truecolor")[0], Color::Idx(16..)));
    assert!(matches!(backgrounds("TERM", "xterm-256color")[0], Color::Idx(16..)));
    assert!(matches!(backgrounds("TERM", "alacritty")[0], Color::Idx(16..)));
    assert!(matches!(backgrounds("TERM", "xterm")[0], Color::Idx(..16)));
}

#[test]
fn the_daily_board_ignores_settings_and_flags() {
    let home = Home::with_file("snake-settings.json", fixture("snake-settings.json"));
    let mut terminal = home.launch("--daily --size 8x8").spawn();
    terminal.wait_for("? help");
    assert!(terminal.text().contains("board options do not apply"));

    // The date is read from the screen, so that midnight cannot fail the test.
    let text = terminal.text();
    let seed = text.split_once("Daily ").unwrap().1[..10].replace('-', "");
    let mut plain = Home::new().launch(&format!("--ascii --seed {seed}")).spawn();
    plain.wait_for("? help");
    assert!(text.lines().skip(1).take(21).eq(plain.text().lines().skip(1).take(21)));
}

#[test]
fn the_autopilot_fills_a_board_and_records_nothing() {
    let home = Home::new();
    let mut terminal = home.launch("autopilot --size 8x8").spawn();
    terminal.wait_for("Autopilot");
    terminal.send("++++++++++");
    terminal.wait_for("The snake fills the board");
    quit(&mut terminal);
    assert!(home.entries().is_empty());
}
