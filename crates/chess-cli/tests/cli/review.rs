//! `chess-cli review`.

use serde_json::{Value, json};

use crate::support::{Run, Scratch};

const MATE: &str = "[White \"Ann <b>Vale\"]\n[Black \"Bo Reed\"]\n[Result \"1-0\"]\n\n\
    1. e4 e5 2. Bc4 {aims at <f7>} Nc6 (2... Nf6 $1) 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
const GIFT: &str = "[White \"Cy Ash\"]\n[Black \"Bo Reed\"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 *\n\n";
const FAULTY: &str = "1. e4 e5 2. Ke3 *\n\n";

fn folder(games: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in.pgn", games.concat());
    scratch
}

fn review(scratch: &Scratch, arguments: &[&str]) -> Run {
    scratch.run(&[&["review", "--time", "0.1"], arguments].concat())
}

#[test]
fn text_gives_reasons_and_totals_and_skips_a_faulty_game() {
    let run = review(&folder(&[MATE, FAULTY, GIFT]), &["in.pgn"]);
    assert!(run.code == 1 && run.stderr.contains("game 2, move 2. Ke3"), "{run:?}");
    for wanted in [
        "Nf6 allows mate in one with Qxf7#.",
        "Qh4 leaves the queen on h4 to be taken.",
        "Totals for Bo Reed in 2 games",
        "leaving a piece to be taken",
    ] {
        assert!(run.stdout.contains(wanted), "no {wanted:?} in {}", run.stdout);
    }
}

#[test]
fn json_is_the_same_for_any_number_of_threads() {
    let scratch = folder(&[MATE, GIFT]);
    let run = review(&scratch, &["in.pgn", "--json", "--threads", "1"]);
    assert_eq!(review(&scratch, &["in.pgn", "--json", "--threads", "5"]), run);
    let game: Value = serde_json::from_str(run.stdout.lines().next().unwrap()).unwrap();
    assert_eq!(game["opening"]["name"], "Bishop's Opening");
    assert!(game["white"]["accuracy"].as_f64() > game["black"]["accuracy"].as_f64());
    let (first, error) = (&game["moves"][0], &game["moves"][5]);
    assert_eq!((&first["mark"], &first["reason"]), (&Value::Null, &Value::Null));
    assert_eq!((&error["mark"], &error["motifs"]), (&json!("blunder"), &json!(["mate"])));
}

#[test]
fn games_are_picked_by_number_or_player() {
    let scratch = folder(&[MATE, GIFT]);
    for options in [["--game", "2"], ["--player", "ASH"]] {
        let run = review(&scratch, &[&["in.pgn"], &options[..]].concat());
        assert!(run.stdout.starts_with("Cy Ash - Bo Reed") && !run.stdout.contains("Vale"));
    }
    assert_eq!(review(&scratch, &["in.pgn", "--game", "3"]).code, 2);
    assert!(review(&scratch, &["in.pgn", "--player", "Zed"]).stderr.contains("no game has"));
}

#[test]
fn annotated_pgn_keeps_the_notes_and_a_second_review_adds_nothing() {
    let scratch = folder(&[MATE, GIFT]);
    assert_eq!(review(&scratch, &["in.pgn", "-o", "once.pgn"]).code, 0);
    let once = scratch.read("once.pgn");
    let flat = once.replace('\n', " ");
    for wanted in ["aims at <f7>", "Nf6 $1", "Nf6 $4", "[%eval #1]", "Blunder: allows mate in one"]
    {
        assert!(flat.contains(wanted), "no {wanted:?} in {once}");
    }
    assert_eq!(review(&scratch, &["once.pgn", "-o", "-"]).stdout, once);
}

#[test]
fn only_an_earlier_output_of_the_same_kind_is_replaced() {
    let scratch = folder(&[GIFT]);
    for _ in 0..2 {
        assert_eq!(review(&scratch, &["in.pgn", "-o", "a.pgn", "--html", "a.html"]).code, 0);
    }
    let output = scratch.read("a.pgn");
    scratch.write("edited.pgn", output.replace("1. e4", "1. e4 {mine}"));
    scratch.write("joined.pgn", output + MATE).write("notes.txt", "notes");
    for [input, option, name] in [
        ["in.pgn", "-o", "in.pgn"],
        ["a.pgn", "-o", "./a.pgn"],
        ["in.pgn", "-o", "edited.pgn"],
        ["in.pgn", "-o", "joined.pgn"],
        ["in.pgn", "-o", "notes.txt"],
        ["in.pgn", "-o", "a.html"],
        ["in.pgn", "--html", "a.pgn"],
        ["missing.pgn", "-o", "a.pgn"],
    ] {
        let before = scratch.read(name);
        assert_eq!(review(&scratch, &[input, option, name]).code, 2, "{option} {name}");
        assert_eq!(scratch.read(name), before);
    }
    assert_eq!(review(&scratch, &["in.pgn", "-o", "new", "--html", "./new"]).code, 2);
}

#[test]
fn the_page_needs_no_network_and_text_stays_text() {
    let page = review(&folder(&[MATE]), &["in.pgn", "--html", "-"]).stdout;
    assert!(page.contains("Ann &lt;b&gt;Vale") && page.contains("aims at &lt;f7&gt;"));
    assert!(page.contains("class=\"diagram\"") && page.contains("class=\"arrow\""));
    assert!(!page.contains("http") && !page.contains("<script") && page.ends_with("</html>\n"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_finished_games() {
    use std::io::Read;

    // The output of so many games fills the pipe, so the review cannot end before the signal.
    let scratch = folder(&[&GIFT.repeat(5000)]);
    let arguments = ["review", "in.pgn", "--time", "0.1", "--json", "-o", "out.pgn"];
    let mut child = scratch.command(&arguments).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let id = child.id().to_string();
    std::process::Command::new("kill").args(["-INT", &id]).status().unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(scratch.read("out.pgn").contains("Qh4 $4"));
}

#[test]
fn training_keeps_a_players_mistakes_once() {
    let scratch = folder(&["[White \"Cy Ash\"]\n\n1. e4 e5 2. Nf3 Qh4 3. a3 *\n"]);
    let train = || review(&scratch, &["in.pgn", "--player", "Ash", "--train"]).stderr;
    assert!(train().starts_with("1 mistake is kept as a puzzle."));
    assert!(train().starts_with("These mistakes are among your puzzles already."));
}
