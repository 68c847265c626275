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
        "Leaving a piece to be taken",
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
    let first = &game["moves"][0];
    let error = &game["moves"][5];
    assert_eq!((&first["mark"], &first["reason"]), (&Value::Null, &Value::Null));
    assert_eq!((&error["mark"], &error["motifs"]), (&json!("blunder"), &json!(["mate"])));
    assert_eq!((&first["cause"], &error["cause"]), (&Value::Null, &json!("allowedMate")));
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
fn a_player_is_never_mixed_up_with_one_of_a_longer_name() {
    let game = |name| format!("[White \"{name}\"]\n\n1. e4 e5 *\n\n");
    let games = ["PawnStorm77", "PawnStorm", "Bo Reed"].map(game).concat();
    let run = |name| Scratch::new().pipe(&["review", "-", "--time=0.05", "--player", name], &games);
    let exact = run("pawnstorm");
    assert!(exact.stdout.starts_with("PawnStorm - ") && !exact.stdout.contains("77"), "{exact:?}");
    assert!(run("storm7").stdout.starts_with("PawnStorm77 - "));
    let several = run("pawn");
    assert_eq!((several.code, &*several.stdout), (2, ""));
    assert!(several.stderr.contains("could be `PawnStorm77` or `PawnStorm`"), "{several:?}");
}

#[test]
fn a_player_has_one_total_however_the_name_is_spelt() {
    let game = |name| format!("[White \"{name}\"]\n\n1. e4 e5 *\n\n");
    let games = ["Reed, Ida", "Reed,I", "Ida Reed"].map(game).concat();
    let run = Scratch::new().pipe(&["review", "-", "--time=0.05", "--player=reed"], &games);
    assert!(run.stdout.contains("Totals for Reed, Ida in 3 games"), "{run:?}");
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
fn only_force_and_a_whole_review_replace_an_earlier_output() {
    let scratch = folder(&[GIFT]);
    scratch.write("other.pgn", MATE).write("cut.pgn.gz", "");
    assert_eq!(review(&scratch, &["in.pgn", "-o", "r.pgn", "--html", "r.html"]).code, 0);
    let outputs = || ["in.pgn", "r.pgn", "r.html"].map(|name| scratch.read(name));
    let before = outputs();
    for (line, reason) in [
        ("other.pgn -o r.pgn", "add --force"),
        ("other.pgn --html r.html", "add --force"),
        ("in.pgn -o in.pgn --force", "also an input"),
        ("r.pgn -o ./r.pgn --force", "also an input"),
        ("missing.pgn -o r.pgn --force", "cannot read missing.pgn"),
        ("other.pgn missing.pgn -o r.pgn --html r.html --force", "left as it was"),
        ("other.pgn cut.pgn.gz -o r.pgn --force", "left as it was"),
        ("other.pgn -o new --html ./new", "a file each"),
        ("other.pgn --html r.html.xz", "not be compressed"),
    ] {
        let run = review(&scratch, &line.split(' ').collect::<Vec<_>>());
        assert!(run.code == 2 && run.stderr.contains(reason), "{line}: {run:?}");
        assert_eq!(outputs(), before, "{line}");
    }
    let forced = review(&scratch, &["other.pgn", "-o", "r.pgn", "--html", "r.html", "--force"]);
    assert_eq!(forced.code, 0);
    assert!(scratch.read("r.pgn").contains("Qxf7#") && scratch.read("r.html").contains("Qxf7#"));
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
fn an_interrupt_keeps_the_finished_games_but_replaces_no_earlier_output() {
    use std::io::Read;

    // The output of so many games fills the pipe, so the review cannot end before the signal.
    let scratch = folder(&[&GIFT.repeat(5000)]);
    scratch.write("old.html", "earlier");
    let line = "review in.pgn --time 0.1 --json -o out.pgn --html old.html --force";
    let mut child = scratch.command(&line.split(' ').collect::<Vec<_>>()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let id = child.id().to_string();
    std::process::Command::new("kill").args(["-INT", &id]).status().unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(scratch.read("out.pgn").contains("Qh4 $4"));
    assert_eq!(scratch.read("old.html"), "earlier");
    assert_eq!(scratch.names(), ["in.pgn", "old.html", "out.pgn"]);
}

#[test]
fn training_does_not_wait_for_a_locked_progress_file() {
    let scratch = folder(&["[White \"Cy Ash\"]\n\n1. e4 e5 2. Nf3 Qh4 3. a3 *\n"]);
    std::fs::create_dir_all(scratch.path("data/linked-games")).unwrap();
    let lock = std::fs::File::create(scratch.path("data/linked-games/chess-puzzles.lock")).unwrap();
    lock.lock().unwrap();
    assert_eq!(review(&scratch, &["in.pgn", "--player", "Ash", "--train"]).code, 0);
    assert!(scratch.run(&["puzzles", "--own", "--export", "-"]).stdout.contains("Nxh4"));
}

#[test]
fn training_keeps_a_blunder_that_many_moves_would_have_mended() {
    let scratch = folder(&[GIFT]);
    let run = review(&scratch, &["in.pgn", "--player", "Reed", "--train"]);
    assert!(!run.stderr.contains("made no puzzle"), "{run:?}");
    let puzzles = scratch.run(&["puzzles", "--own", "--export", "-"]).stdout;
    assert!(puzzles.contains("Qh4") && puzzles.contains("also right"), "{puzzles}");
}

#[test]
fn training_keeps_a_players_mistakes_once() {
    let scratch = folder(&["[White \"Cy Ash\"]\n\n1. e4 e5 2. Nf3 Qh4 3. a3 *\n"]);
    let train = || review(&scratch, &["in.pgn", "--player", "Ash", "--train"]).stderr;
    assert!(train().starts_with("1 mistake is kept as a puzzle."));
    assert!(train().starts_with("These mistakes are among your puzzles already."));
}

#[test]
fn training_keeps_only_your_own_mistakes() {
    // The computer does not take the queen, and Ada does not take the knight.
    let game = "[White \"Hal\"]\n[Black \"Ada\"]\n[Computer \"white 3\"]\n\n\
        1. e4 e5 2. Nf3 Qh4 3. Nc3 Qd8 4. Nd4 Nf6 5. Nf3 *\n";
    let scratch = folder(&[game]);
    let kept = || scratch.run(&["puzzles", "--own", "--export", "-"]).stdout;
    let run = review(&scratch, &["in.pgn", "--player", "Hal", "--train"]);
    assert!(run.stderr.contains("`Hal` was your opponent in 1 game"), "{run:?}");
    assert_eq!(kept(), "");
    review(&scratch, &["in.pgn", "--train"]);
    let kept = kept();
    let mut positions = kept.lines().filter(|line| line.starts_with("[FEN")).peekable();
    assert!(positions.peek().is_some() && positions.all(|fen| fen.contains(" b ")), "{kept}");

    let run = review(&folder(&[GIFT]), &["in.pgn", "--train"]);
    assert!(run.stderr.contains("Say who you are with --player"), "{run:?}");
}
