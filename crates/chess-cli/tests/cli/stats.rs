//! `stats` as text, as a page and as JSON.

use serde_json::{Value, json};

use crate::support::Scratch;

const GAMES: &str = r#"[White "Ada"]
[Black "Ben"]
[Date "2026.03.01"]
[Site "<b>Oakby"]
[WhiteElo "1400"]
[TimeControl "300+0"]

1. e4 e5 2. Nf3 d6 3. Ng5 Qxg5 0-1

[White "Cy"]
[Black "Ada"]
[Date "2026.04.01"]
[TimeControl "900+10"]

1. f3 e5 2. g4 Qh4# 0-1

[White "Ada"]
[Black "Dee"]
[Date "2026.05.01"]

1. d4 d5 1/2-1/2

[White "Ada"]
[Black "Eve"]
[Date "2026.05.02"]

1. c4 *
"#;

fn with_games() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in.pgn", GAMES);
    assert_eq!(scratch.run(&["import", "in.pgn", "--player", "Ada"]).code, 0);
    scratch
}

/// The fields that every script can count on.
fn figures(scratch: &Scratch, options: &[&str]) -> Value {
    let run = scratch.run(&[&["stats", "--json"], options].concat());
    let is_quiet = run.stderr.lines().all(|line| line.ends_with("is new, and starts empty."));
    assert!(run.code == 0 && is_quiet, "{run:?}");
    let object: Value = serde_json::from_str(&run.stdout).unwrap();
    let names = ["games", "reviewed", "wins", "draws", "losses", "accuracy"];
    names.iter().map(|name| object.get(name).unwrap().clone()).collect()
}

#[test]
fn json_counts_finished_games_by_date_and_speed() {
    assert_eq!(figures(&Scratch::new(), &[]), json!([0, 0, 0, 0, 0, null]));
    let scratch = with_games();
    assert_eq!(figures(&scratch, &[]), json!([3, 0, 1, 1, 1, null]));
    assert_eq!(figures(&scratch, &["--since", "2026-04"]), json!([2, 0, 1, 1, 0, null]));
    assert_eq!(figures(&scratch, &["--speed", "blitz"]), json!([1, 0, 0, 0, 1, null]));
    assert_eq!(figures(&scratch, &["--profile", "Ben"]), json!([0, 0, 0, 0, 0, null]));
    assert_eq!(scratch.run(&["stats", "--speed", "fast"]).code, 2);
}

#[test]
fn a_bad_date_is_told_of_ranges_only_where_one_would_do() {
    for (line, takes_range) in [
        ("stats --since soon", false),
        ("import --since soon", false),
        ("filter - --date soon", true),
    ] {
        let run = Scratch::new().run_line(line);
        assert!(run.code == 2 && run.stderr.contains("`soon` is not a date"), "{run:?}");
        assert_eq!(run.stderr.contains("range"), takes_range, "{run:?}");
    }
}

#[test]
fn text_says_what_to_do_next() {
    let empty = Scratch::new().run(&["stats", "--profile", "Ben"]).stdout;
    assert!(empty.contains("chess-cli import --lichess USER --profile Ben"), "{empty}");
    let scratch = with_games();
    let text = scratch.run(&["stats", "--ascii"]).stdout;
    for wanted in
        ["No game is reviewed yet", "chess-cli review --new", "1 unfinished game", "1.5/3"]
    {
        assert!(text.is_ascii() && text.contains(wanted), "no {wanted:?} in {text}");
    }
    let none = scratch.run(&["stats", "--speed", "bullet"]).stdout;
    assert!(none.contains("You have 3 finished games, but none"), "{none}");
}

#[test]
fn the_page_keeps_text_as_text_and_replaces_nothing_unasked() {
    let scratch = with_games();
    assert_eq!(scratch.run(&["stats", "--html", "in.pgn"]).code, 2);
    assert_eq!(scratch.read("in.pgn"), GAMES);
    let run = scratch.run(&["stats", "--html", "out.html"]);
    assert_eq!((run.code, &*run.stdout), (0, ""));
    let page = scratch.read("out.html");
    assert!(page.contains("You won 1, drew 1 and lost 1") && page.contains("&lt;b&gt;Oakby blitz"));
}

#[test]
fn practice_of_a_topic_with_no_position_says_so() {
    let run = Scratch::new().run(&["puzzles", "--cause", "allowedTactic:fork"]);
    assert!(run.code == 2 && run.stderr.contains("allowing a fork"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_the_screen() {
    let scratch = with_games();
    let mut terminal = scratch.terminal(&["stats"]).spawn();
    terminal.wait_for("[r] Review 3 new games");
}
