//! `--profile`, and the program with no arguments.

use crate::support::Scratch;

const PUZZLE: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#;\n";

#[test]
fn a_profile_keeps_its_data_apart_whatever_its_case_and_place() {
    let scratch = Scratch::new();
    scratch.write("one.epd", PUZZLE);
    assert_eq!(scratch.run(&["--profile", "Ada", "puzzles", "one.epd", "--remember"]).code, 0);
    assert!(scratch.path("data/linked-games/profiles/ada/chess-settings.json").exists());
    assert!(!scratch.path("data/linked-games/chess-settings.json").exists());

    let is_set =
        |arguments: &[&str]| scratch.run(arguments).stdout.contains("6k1/5ppp/8/8/8/8/8/R5K1");
    assert!(is_set(&["puzzles", "--profile", "ADA"]));
    assert!(is_set(&["--profile=ada", "puzzles"]));
    assert!(!is_set(&["puzzles"]));
    assert!(!is_set(&["puzzles", "--profile", "Ben"]));
}

#[test]
fn a_new_profile_says_so_and_names_the_one_that_may_be_meant() {
    let scratch = Scratch::new();
    scratch.write("one.epd", PUZZLE).run(&["puzzles", "one.epd", "--remember", "--profile", "Ada"]);
    let said = |name| scratch.run(&["repertoire", "overview", "--profile", name]).stderr;
    assert_eq!(said("Adda"), "The profile `Adda` is new, and starts empty. Did you mean `ada`?\n");
    assert_eq!(said("Tomas"), "The profile `Tomas` is new, and starts empty.\n");
    assert_eq!(said("ADA"), "");
}

#[test]
fn a_profile_holds_wherever_it_stands_among_the_commands() {
    let scratch = Scratch::new();
    scratch.write("white.pgn", "1. e4 e5 2. Nf3 *\n");
    scratch.run(&["repertoire", "add", "white.pgn", "--as", "white", "--profile", "Ada"]);
    let own = scratch.run(&["repertoire", "overview"]).stdout;
    let after = scratch.run(&["repertoire", "overview", "--profile", "Ada"]).stdout;
    assert!(!after.contains("repertoire add") && own.contains("repertoire add"), "{after}");
    assert_eq!(scratch.run(&["repertoire", "--profile", "Ada", "overview"]).stdout, after);
    assert_eq!(scratch.run(&["--profile", "Ada", "repertoire", "overview"]).stdout, after);
}

#[test]
fn advice_names_the_profile() {
    let scratch = Scratch::new();
    let run = scratch.run(&["puzzles", "--own", "--profile", "Ada"]);
    assert!(run.stderr.contains("`chess-cli review --new --profile Ada`"), "{run:?}");

    scratch.write("one.epd", PUZZLE).run(&["puzzles", "one.epd", "--remember", "--profile", "Ada"]);
    let run = scratch.write("one.epd", "").run(&["puzzles", "--profile", "Ada"]);
    let said = format!("{}{}", run.stdout, run.stderr);
    assert!(said.contains("`chess-cli puzzles --forget --profile Ada`"), "{run:?}");
    for option in ["--forget", "--stats"] {
        assert_eq!(scratch.run(&["puzzles", option, "--profile", "Ada"]).code, 0);
        assert_eq!(scratch.run(&["puzzles", option, "--own"]).code, 2);
    }
}

#[test]
fn commands_that_keep_nothing_take_a_profile_too() {
    let scratch = Scratch::new();
    scratch.write("in.txt", "8 2: q 4 3 k 4 4 r 8 2 R 8 8\n");
    assert_eq!(scratch.run(&["perft", "1", "--profile", "Ada"]).code, 0);
    assert_eq!(scratch.run(&["--profile", "Ada", "in.txt", "-"]).stdout, "r y\n");
}

#[test]
fn a_profile_cannot_leave_the_data_folder() {
    let scratch = Scratch::new();
    for name in ["..", "../ada", "/tmp", "a/b", "a\\b", "", "a\u{1b}[2J"] {
        let run = scratch.run(&["puzzles", "--forget", "--profile", name]);
        assert_eq!(run.code, 2, "{name:?}");
        assert!(run.stderr.contains("a profile's name"), "{}", run.stderr);
    }
    assert_eq!(scratch.names(), [""; 0]);
}

#[test]
fn with_no_arguments_a_script_gets_the_help() {
    let run = Scratch::new().run(&[]);
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("Usage:"), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn with_no_arguments_a_terminal_gets_the_title_screen() {
    for arguments in [&[][..], &["--profile", "Ada"]] {
        let scratch = Scratch::new();
        let mut terminal = scratch.terminal(arguments).spawn();
        terminal.wait_for("Play the computer");
    }
}
