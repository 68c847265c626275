//! The commands that need no terminal.

use std::{fs, thread};

use serde_json::json;

use crate::{Home, SCORES, fixture};

#[test]
fn the_command_line_is_well_formed() {
    snake_tui::command().debug_assert();
}

#[test]
fn a_bad_value_gets_the_allowed_range() {
    let home = Home::new();
    for (args, message) in [
        ("--size 9x8", "even sides from 8 to 200"),
        ("--obstacles 31", "from 0 to 30"),
        ("--obstacles -1", "from 0 to 30"),
        ("--tick 0", "from 10 to 2000"),
        ("--difficulty insane", "easy, normal, hard"),
        ("--seed -1", "from 0 to 18446744073709551615"),
        ("--name=", "from 1 to 32"),
        ("--size \x1b[2J", r"\u{1b}[2J"),
        ("autopilot --games 1 --size fit", "give a size"),
        ("scores remove normal 16", "1..=15"),
        ("scores remove nromal 1", "a table such as normal"),
        ("scores remove easy 1", "table easy has no scores"),
        ("scores nromal", "a table such as normal"),
        ("campaign 99", "a level from 1 to 28"),
        ("campaign 4", "level 4 is locked: the next to clear is 1"),
        ("duel --rival cruel", "easy, normal, hard"),
        ("--daily --mode arcade", "cannot be used with"),
        ("--resume", "no run is put aside"),
        ("--level missing", "cannot read missing"),
        ("daily --share", "no score yet"),
        ("", "needs a terminal"),
        ("autopilot", "needs a terminal"),
    ] {
        home.fails(args, 2, message);
    }
}

#[test]
fn listing_no_scores_creates_nothing() {
    let home = Home::new();
    assert_eq!(home.stdout("scores"), "No scores yet.\n");
    assert_eq!(home.json("scores --json"), json!([]));
    assert!(!home.data("").exists());
}

#[test]
fn tables_line_up_whatever_the_names() {
    let home = Home::with_scores();
    let expected = "\
normal
Rank  Name      Score  Length  Date        Replay
   4  Tobiah       30       6  2026-12-01  yes
   3  Zoe\u{308}         120      15  2026-11-20  none
   2  蛇使い      120      15  2026-11-09  yes
   1  Marisol     240      27  2026-11-02  yes
";
    assert_eq!(
        home.stdout("scores --reverse").split_inclusive('\n').take(6).collect::<String>(),
        expected
    );
    assert_eq!(
        home.json("scores --json")[2],
        json!({"table": "normal", "rank": 3, "name": "Zoe\u{308}", "score": 120, "length": 15,
               "date": "2026-11-20", "has_replay": false, "practice": false})
    );
    home.fails("scores export normal 3 out", 2, "has no replay");
}

#[test]
fn one_table_is_listed_alone_under_its_title() {
    let home = Home::with_scores();
    let listing = home.stdout("scores 8x10-o30-t200-wrap");
    assert!(listing.starts_with("200 ms, 30% obstacles, 8x10, open edges (8x10-o30-t200-wrap)\n"));
    assert_eq!(listing.lines().count(), 3);
    assert_eq!(home.json("scores normal --json").as_array().unwrap().len(), 4);
    assert_eq!(home.stdout("scores hard"), "No scores yet.\n");
}

#[test]
fn a_damaged_replay_costs_nothing_else_and_is_kept() {
    for (old, new) in
        [("1U 4R 9D", "1U ?? 9D"), ("\"ticks\": 500", "\"ticks\": [-500]"), ("\"481516\"", "\"x\"")]
    {
        let home = Home::with_file(SCORES, fixture(SCORES).replacen(old, new, 1));
        let damaged = || home.saved_scores()["tables"][0]["entries"][0]["replay"].clone();
        let before = damaged();
        assert_eq!(home.entries(), Home::with_scores().entries());
        assert!(home.stdout("scores").contains("2026-11-02  damaged"));
        home.fails("scores export normal 1 -", 2, "has a damaged replay");
        home.stdout("scores export normal 2 -");
        home.stdout("scores remove normal 4");
        assert!(before.is_object() && damaged() == before);
    }
}

#[test]
fn a_damaged_text_or_the_replay_of_another_score_is_kept_too() {
    let text = fixture("marisol.replay");
    for (score, replay) in [(240, text.replace("seed", "sead")), (250, text)] {
        let entry = |score: u32| {
            json!({"name": "Odile", "score": score, "length": 4, "date": "2027-01-31",
                   "replay": replay})
        };
        let table = json!({"name": "normal", "entries": [entry(score), entry(10)]});
        let home = Home::with_file(SCORES, json!({"version": 3, "tables": [table]}).to_string());
        home.stdout("scores remove normal 2");
        home.fails("scores export normal 1 -", 2, "has a damaged replay");
        assert_eq!(home.saved_scores()["tables"][0]["entries"], json!([entry(score)]));
    }
}

#[test]
fn a_level_is_checked_however_it_was_saved() {
    let level = fixture("v2/courtyard.txt");
    let check = |bytes: &[u8]| Home::with_file("in", bytes).stdout("levels check linked-games/in");
    let expected = "linked-games/in: OK, 12x7 with 44 cells where the snake can fetch an apple, and a target of 4\n";
    assert_eq!(check(level.as_bytes()), expected);
    assert_eq!(check(format!("\u{feff}{}", level.replace('\n', " \r\n")).as_bytes()), expected);
    assert_eq!(check(&[b"# Caf\xe9\r\n", level.as_bytes()].concat()), expected);
    assert_eq!(
        check(Home::new().stdout("levels export 1").as_bytes()).matches("OK, 16x10").count(),
        1
    );

    let home = Home::with_file("in", format!("stars: 2 3\n{level}"));
    home.fails("levels check linked-games/in", 1, "line 1, column 1: nobody can earn three stars");
    home.fails("--level linked-games/in", 2, "needs a terminal");

    let home = Home::with_file("in", "####\n#S.x\n");
    home.fails("levels check linked-games/in", 1, "in: line 2, column 4: 'x' is not a tile");
    home.fails("--level linked-games/in", 1, "line 2, column 4");
    home.fails("--ghost linked-games/in", 1, "not a Snake replay");
    home.fails("levels check missing linked-games/in", 2, "line 2, column 4");
    Home::with_file("in", vec![b'#'; 2 << 20]).fails(
        "levels check linked-games/in",
        1,
        "at most 1 MiB",
    );
}

#[test]
fn an_export_never_replaces_another_kind_of_file() {
    let home = Home::with_scores();
    home.fails("scores export normal 1 linked-games/snake-scores.json", 2, "is not a replay");
    assert_eq!(fs::read_to_string(home.data(SCORES)).unwrap(), fixture(SCORES));
}

#[test]
fn a_name_stays_text() {
    let name = "\u{1b}]0;\u{7}\u{9b}\u{202e}\"\n";
    let home =
        Home::with_file(SCORES, fixture(SCORES).replace("\"Tobiah\"", &json!(name).to_string()));
    assert_eq!(home.json("scores --json")[3]["name"], name);
    for args in ["scores", "scores --json", "scores remove normal 4"] {
        assert!(!home.stdout(args).contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{args}");
    }
}

#[test]
fn changes_made_at_once_all_count() {
    let home = Home::with_scores();
    thread::scope(|scope| {
        for table in ["normal", "8x10-o30-t200-wrap", "200x200-o30-t50", "daily-2026-12-24"] {
            let home = &home;
            scope.spawn(move || home.stdout(&format!("scores remove {table} 1")));
        }
    });
    assert_eq!(home.entries(), ["蛇使い 120", "Zoe\u{308} 120", "Tobiah 30"]);
}

#[test]
fn each_damaged_file_is_kept_under_its_own_name() {
    let home = Home::with_scores();
    let whole = fixture(SCORES);
    let zero = whole.replace("\"score\": 30", "\"score\": 0");
    let damaged: [&[u8]; 5] =
        [&whole.as_bytes()[..300], b"", b"\xff\x00\x01", b"[]", zero.as_bytes()];
    for (number, bytes) in (1..).zip(damaged) {
        fs::write(home.data(SCORES), bytes).unwrap();
        let kept = format!("snake-scores.damaged-{number}.json");
        home.fails("scores", 1, &kept);
        assert_eq!(fs::read(home.data(&kept)).unwrap(), bytes);
    }
}

#[test]
fn files_may_be_saved_as_windows_saves_them() {
    let resave = |name| -> [Vec<u8>; 2] {
        let text = format!("\u{feff}{}\r\n", fixture(name).replace('\n', "\r\n"));
        [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()]
    };
    for bytes in resave(SCORES) {
        assert_eq!(Home::with_file(SCORES, bytes).entries(), Home::with_scores().entries());
    }
    for bytes in resave("marisol.replay") {
        let verdict = Home::with_file("in", bytes).stdout("replay linked-games/in --verify");
        assert!(verdict.contains("score 240"));
    }
}

#[test]
fn only_a_true_replay_verifies() {
    let text = fixture("marisol.replay");
    for (contents, message) in [
        (text.replace("score 240", "score 250").into_bytes(), "playing it gives score 240"),
        (text.as_bytes()[..150].to_vec(), "truncated"),
        (text.replace("replay 1", "replay 3").into_bytes(), "newer version"),
        (vec![b'\n'; (4 << 20) + 1], "at most 4 MiB"),
        (b"\x89PNG".to_vec(), "not a Snake replay"),
    ] {
        Home::with_file("in", contents).fails("replay linked-games/in --verify", 1, message);
    }
    Home::new().fails("replay missing --verify", 2, "cannot read missing");
}

#[test]
fn the_autopilot_sums_up_its_games_and_records_none() {
    let home = Home::new();
    let summary = |args| home.json(&format!("autopilot --size 10x10 --obstacles 10 --json {args}"));
    let steps = |args| summary(args)["mean_steps"].as_f64().unwrap();
    let both = summary("--games 2 --seed 5");
    assert_eq!((&both["games"], &both["wins"]), (&json!(2), &json!(2)));
    assert_eq!(
        both["mean_steps"],
        f64::midpoint(steps("--games 1 --seed 5"), steps("--games 1 --seed 6"))
    );
    assert!(!home.data("").exists());
}
