//! The `puzzles` command, from a script and from a terminal.

use crate::support::Scratch;

const ROWS: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes
one,r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1,a8a2 e1e8,600,80,90,10,mate mateIn1
two,r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1,f8e8 d5c7 e8d7 c7a8,1250,80,90,10,fork
";

fn endings(stdout: &str) -> Vec<&str> {
    let first_words = stdout.lines().filter_map(|line| line.split([' ', '.']).next());
    first_words.filter(|word| ["Solved", "Missed"].contains(word)).collect()
}

#[test]
fn each_puzzle_ends_with_one_line_and_a_script_changes_no_progress() {
    let scratch = Scratch::new();
    scratch.write("p.csv", ROWS);
    for (moves, expected) in [
        ("Re8\nNc7\nNxa8\n", &["Solved", "Solved"][..]),
        ("Re7\nd5c7\nc7e6\n", &["Missed", "Missed"]),
        ("Rd3\nnonsense\n\nhint\ne1e8\nsolution\n", &["Solved", "Missed"]),
        ("skip\nNc7\n", &[]),
    ] {
        let run = scratch.pipe(&["puzzles", "p.csv"], moves);
        assert_eq!((run.code, endings(&run.stdout)), (0, expected.to_vec()), "{run:?}");
    }
    assert_eq!(endings(&scratch.pipe(&["puzzles"], "solution\nsolution\n").stdout), ["Missed"; 2]);
    assert_eq!(scratch.names(), ["p.csv"]);
}

#[test]
fn a_bad_row_is_named_and_the_next_is_set() {
    let scratch = Scratch::new();
    let run = scratch
        .write("p.csv", ROWS.replace("e1e8", "e1"))
        .pipe(&["puzzles", "p.csv"], "Nc7\nNxa8\n");
    assert_eq!((run.code, endings(&run.stdout)), (1, vec!["Solved"]));
    assert!(run.stderr.starts_with("p.csv:2: skipped: "), "{run:?}");
}

#[test]
fn a_rating_may_be_written_as_a_spreadsheet_leaves_it() {
    let export = |rating| {
        let rows = ROWS.replace(",600,", &format!(",{rating},"));
        Scratch::new().pipe(&["puzzles", "-", "--export", "-"], rows)
    };
    let clean = export("600");
    assert!(clean.code == 0 && clean.stdout.contains("\"600\""), "{clean:?}");
    for rating in ["600.0", "6.00E+02", "\"6,00E+02\"", "6e2"] {
        assert_eq!(export(rating), clean, "{rating}");
    }
    for rating in ["6.005E+02", "-6E+02", "6E+09", "E"] {
        assert!(export(rating).stderr.contains("is not a rating"), "{rating}");
    }
}

#[test]
fn an_export_can_be_solved_and_replaces_nothing_unasked() {
    let scratch = Scratch::new();
    scratch.write("p.csv", ROWS);
    assert_eq!(scratch.run(&["puzzles", "p.csv", "--theme", "fork", "--export", "p.pgn"]).code, 0);
    let exported = scratch.read("p.pgn");
    assert_eq!(endings(&scratch.pipe(&["puzzles", "p.pgn"], "Nc7\nNxa8\n").stdout), ["Solved"]);
    assert_eq!(scratch.run(&["puzzles", "--export", "p.pgn"]).code, 2);
    assert_eq!(scratch.run(&["puzzles", "p.pgn", "--export", "p.pgn", "--force"]).code, 2);
    assert_eq!(scratch.run(&["puzzles", "--own", "--export", "p.pgn", "--force"]).code, 2);
    assert_eq!(scratch.read("p.pgn"), exported);
}

#[cfg(unix)]
#[test]
fn a_person_goes_on_in_a_file_where_they_left_off() {
    let scratch = Scratch::new();
    scratch.write("p.csv", ROWS);
    for (heading, moves) in [("(one)", "Re8\r"), ("(two)", "Nc7\rNxa8\r")] {
        let mut terminal = scratch.terminal(&["puzzles", "p.csv"]).spawn();
        terminal.wait_for(heading);
        terminal.send(moves);
        terminal.wait_for("Solved");
        terminal.send("q");
        assert_eq!(terminal.wait_for_exit(), 0);
    }
    assert!(scratch.run(&["puzzles", "--stats"]).stdout.contains("Streak: 2, at best 2"));
}

#[test]
fn board_commands_work_and_mark_no_mate() {
    let scratch = Scratch::new();
    let run = scratch.write("p.csv", ROWS).pipe(&["puzzles", "p.csv"], "moves\nopening\nlast\n");
    assert!(run.stdout.contains("Re7 Re8 Rf1"), "{run:?}");
    assert!(run.stdout.contains("This opening has no name."), "{run:?}");
    assert!(!run.stdout.contains("Refused"), "{run:?}");
}

#[test]
fn an_export_of_your_own_mistakes_says_that_it_set_a_damaged_file_aside() {
    let scratch = Scratch::new();
    std::fs::create_dir_all(scratch.path("data/linked-games")).unwrap();
    scratch.write("data/linked-games/chess-puzzles.json", "{");
    let run = scratch.run_line("puzzles --own --export -");
    assert!(run.stderr.contains("chess-puzzles.damaged-1.json"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_damaged_settings_file_is_reported_in_line_mode() {
    let scratch = Scratch::new();
    scratch.write("p.csv", ROWS);
    std::fs::create_dir_all(scratch.path("data/linked-games")).unwrap();
    scratch.write("data/linked-games/chess-settings.json", "{ not settings");
    let mut terminal = scratch.terminal(&["puzzles", "p.csv", "--plain"]).spawn();
    terminal.wait_for("settings");
    terminal.wait_for("(one)");
    terminal.send("quit\r");
    assert_eq!(terminal.wait_for_exit(), 0);
}

#[test]
fn a_solver_is_told_when_a_full_list_drops_a_puzzle() {
    let repeat = serde_json::json!({
        "due": "2100-01-01T00:00:00Z", "solved": 1, "fen": "k7/8/1K6/8/8/8/8/7R w - - 0 1",
        "lead_in": null, "solution": "Rh8#", "alternatives": "", "played": null,
        "id": "", "rating": null, "themes": "", "game": "", "remark": null,
    });
    let seen: Vec<String> = (0..50_000).map(|key| format!("{key:x}")).collect();
    let progress = serde_json::json!({
        "version": 1, "rating": 1200, "rated": 0, "streak": 0, "best_streak": 0,
        "total": { "solved": 0, "tried": 0 }, "motifs": {},
        "repeats": vec![repeat; 10_000], "seen": seen,
    });
    let scratch = Scratch::new();
    std::fs::create_dir_all(scratch.path("data/linked-games")).unwrap();
    scratch.write("data/linked-games/chess-puzzles.json", progress.to_string());
    let said = scratch.pipe(&["puzzles"], "solution\nsolution\n").stderr;
    let counts = ["the one you need least will not come back", "Only your latest 50,000 puzzles"]
        .map(|warning| said.matches(warning).count());
    assert_eq!(counts, [2, 1], "{said}");
}

#[test]
fn a_file_is_remembered_until_it_is_forgotten() {
    let scratch = Scratch::new();
    scratch.write("p.csv", ROWS).write("empty.csv", "");
    let first = || scratch.pipe(&["puzzles"], "").stdout;
    assert_eq!(scratch.run(&["puzzles", "p.csv", "--remember"]).code, 0);
    assert_eq!(scratch.run(&["puzzles", "empty.csv", "--remember"]).code, 1);
    assert_eq!(scratch.run(&["puzzles", "-", "--remember"]).code, 2);
    assert!(first().contains("(two)"));
    assert_eq!(scratch.run(&["puzzles", "--forget"]).code, 0);
    assert!(first().contains("rated") && !first().contains("(two)"));
}
