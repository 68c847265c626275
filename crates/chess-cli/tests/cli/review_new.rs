//! `review --new`, over a small library.

use std::io::{BufRead, BufReader};

use crate::support::{Run, Scratch};

const NEW: [&str; 4] = ["review", "--new", "--time", "0.1"];

/// A library of `count` games, one a day. In each, Ada does not take a queen in another position.
fn library(count: usize) -> Scratch {
    let game = |(day, pawn): (usize, &str)| {
        format!(
            "[Date \"2024.03.0{day}\"]\n[White \"Ada\"]\n[Black \"Ben {day}\"]\n[Result \"0-1\"]\n\n\
             1. e4 e5 2. {pawn} Nc6 3. Nf3 Qh4 4. Be2 0-1\n\n"
        )
    };
    let games: String =
        (1..).zip(["a3", "a4", "b3", "c3", "d3", "h3"]).take(count).map(game).collect();
    let scratch = Scratch::new();
    scratch.write("mine.pgn", games);
    assert_eq!(scratch.run(&["import", "mine.pgn", "--player", "Ada"]).code, 0);
    scratch
}

const MONTH: &str = "data/linked-games/chess/imported/2024-03.pgn";

/// The lines of the games, without the heading.
fn rows(output: &str) -> impl Iterator<Item = &str> {
    output.lines().skip(1)
}

/// Checks that each of `count` games has one review and one puzzle, and that nothing is left to do.
#[track_caller]
fn assert_done(scratch: &Scratch, count: usize) {
    let games = scratch.read(MONTH);
    assert_eq!(games.matches("[Review ").count(), count);
    assert_eq!(games.matches("misses Nxh4").count(), 2 * count, "in words, and as a command");
    let puzzles = scratch.run(&["puzzles", "--own", "--export", "-"]).stdout;
    assert_eq!(puzzles.matches("4. Nxh4").count(), count, "{puzzles}");
    let Run { code, stdout, stderr } = scratch.run(&NEW);
    assert_eq!((code, stdout.as_str()), (0, ""));
    assert!(stderr.starts_with("There is nothing new to review."), "{stderr}");
}

#[test]
fn it_reviews_the_newest_first_and_says_what_to_do_next() {
    let scratch = library(3);
    let run = scratch.run(&NEW);
    let starts: Vec<&str> = rows(&run.stdout).map(|line| &line[..32]).collect();
    assert!(run.stdout.starts_with("Date        Result  As     Opponent"), "{run:?}");
    let expected = [3, 2, 1].map(|day| format!("2024.03.0{day}  Lost    White  Ben {day}"));
    assert_eq!(starts, expected);
    assert!(run.stderr.starts_with("Reviewed 3 games, and kept 3 mistakes as puzzles."), "{run:?}");
    assert!(run.stderr.contains("chess-cli puzzles") && run.code == 0);
    assert_done(&scratch, 3);
}

#[test]
fn a_stored_review_is_the_one_that_review_shows() {
    let scratch = library(1);
    let moves = |run: Run| serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap();
    let stored = moves(scratch.run(&[&NEW[..], &["--json"]].concat()));
    // With so little time a new review would have other scores.
    let shown = moves(scratch.run(&["review", MONTH, "--json", "--time", "0.001"]));
    let afresh = moves(scratch.run(&["review", "mine.pgn", "--json", "--time", "0.001"]));
    for field in ["moves", "white", "black"] {
        assert_eq!(shown[field], stored[field]);
    }
    assert_ne!(afresh["moves"], stored["moves"]);
}

#[test]
fn a_review_that_was_stored_earlier_opens_whole() {
    let scratch = Scratch::new();
    scratch.write("old.pgn", include_str!("../../../../fixtures/chess-reviews/version-1.pgn"));
    let text = scratch.run(&["review", "old.pgn", "--time", "0.001"]).stdout;
    for line in [
        "White's chances fall from 51% to 2%\n    Bc4 ignores the threat to the queen on h5.\n",
        "Better: 3. Qxe5+ Be7 4. Qg3 Nc6 5. e5 Nh5\n",
        "Nc6 allows mate in one with Qxf7#.",
        "Odile Pike: accuracy 25%, 0 inaccuracies, 0 mistakes, 1 blunder",
    ] {
        assert!(text.contains(line), "{line} in {text}");
    }
}

#[test]
fn a_game_whose_moves_another_program_has_changed_is_reviewed_again() {
    let scratch = library(2);
    scratch.run(&NEW);
    scratch.write(MONTH, scratch.read(MONTH).replacen("4. Be2", "4. Bd3", 1));
    assert_eq!(rows(&scratch.run(&NEW).stdout).count(), 1);
    assert_eq!(scratch.run(&NEW).stdout, "");
}

#[test]
fn after_a_kill_it_goes_on() {
    let scratch = library(6);
    for _ in 0..2 {
        let mut child = scratch.command(&[&NEW[..], &["--threads", "1"]].concat()).spawn().unwrap();
        let first_row = BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1);
        first_row.unwrap().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(scratch.run(&NEW).code, 0);
    assert_done(&scratch, 6);
}

#[test]
fn a_kill_between_the_puzzles_and_the_review_doubles_nothing() {
    let scratch = library(2);
    let unreviewed = scratch.read(MONTH);
    scratch.run(&NEW);
    scratch.write(MONTH, unreviewed).run(&NEW);
    assert_done(&scratch, 2);
}

#[test]
fn two_at_once_review_each_game_once() {
    let scratch = library(4);
    let children = [(); 2].map(|()| scratch.command(&NEW).spawn().unwrap());
    let outputs = children.map(|child| child.wait_with_output().unwrap());
    assert!(outputs.iter().all(|output| output.status.success()), "{outputs:?}");
    let texts = outputs.map(|output| String::from_utf8(output.stdout).unwrap());
    assert_eq!(texts.iter().flat_map(|text| rows(text)).count(), 4);
    assert_done(&scratch, 4);
}

#[test]
fn a_faulty_game_is_named_and_holds_up_no_other() {
    let scratch = library(2);
    scratch.write(MONTH, scratch.read(MONTH).replacen("4. Be2", "4. Bh8", 1));
    let run = scratch.run(&NEW);
    assert_eq!((run.code, rows(&run.stdout).count()), (1, 1));
    assert!(run.stderr.contains("Bh8") && run.stderr.contains("Reviewed 1 of 2 games"), "{run:?}");
}

#[test]
fn with_no_games_it_says_how_to_get_some_and_makes_no_folder() {
    let scratch = Scratch::new();
    let run = scratch.run(&["review", "--new", "--profile", "Ida"]);
    assert!(run.stderr.contains("no games yet") && run.stderr.contains("USER --profile Ida"));
    assert_eq!((run.code, scratch.names().len()), (0, 0));
}

#[test]
fn options_that_are_about_files_are_refused() {
    for option in ["a.pgn", "--game=1", "--player=A", "-oa.pgn", "--html=a", "--encoding=big5"] {
        let run = Scratch::new().run(&["review", "--new", option]);
        assert!(run.code == 2 && run.stderr.contains("cannot be used with"), "{run:?}");
    }
}
