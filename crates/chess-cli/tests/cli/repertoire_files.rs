//! Remembering repertoires, fetching studies, and adding lines from the analysis board.

use std::fs;

use chess_files::repertoires::SourceList;
use cli_support::Document;
use stand_in::{Fault, StandIn};

use crate::support::{Run, Scratch};

const OPEN_GAMES: &str = "[Event \"Open\"]\n\n1. e4 e5 (1... c5 2. c3) 2. Nf3 *\n\n\
                          [Event \"Model\"]\n\n1. d4 d5 1-0\n";
const CHAPTER: &str = "[StudyName \"Gambits\"]\n[Result \"*\"]\n\n1. e4 e5 2. f4 *\n\n";
const LATER_CHAPTER: &str = "[StudyName \"Gambits\"]\n[Result \"*\"]\n\n1. e4 c5 2. b4 *\n\n";

fn run_online(scratch: &Scratch, site: &StandIn, line: &str) -> Run {
    let mut command = scratch.command(&line.split(' ').collect::<Vec<_>>());
    command.env("LICHESS_URL", site.address()).output().unwrap().into()
}

#[track_caller]
fn assert_says(run: &Run, code: i32, words: &str) {
    assert!(
        run.code == code && [&run.stdout, &run.stderr].iter().any(|it| it.contains(words)),
        "{run:?}"
    );
}

#[track_caller]
fn assert_board_says(scratch: &Scratch, lines: &str, words: &str) {
    let run = scratch.pipe(&["analyse"], lines);
    assert!([&run.stdout, &run.stderr].iter().any(|it| it.contains(words)), "{run:?}");
}

#[test]
fn the_first_version_of_the_list_opens_whole() {
    let json = include_str!("../../../../fixtures/chess-repertoires/version-1.json");
    let list = SourceList::from_json(json).unwrap();
    let entries: Vec<_> =
        list.repertoires.iter().map(|it| format!("{} {}", it.side, it.origin)).collect();
    assert_eq!(
        entries,
        [
            "Black /home/odile/chess/caro-kann.pgn",
            "White Odile's gambits (lichess.org/study/AbCd1234)"
        ]
    );
    assert_eq!(list.to_json(), json);
}

#[test]
fn a_file_is_remembered_once_read_where_it_lies_and_named_when_missing() {
    let scratch = Scratch::new();
    scratch.write("open.pgn", OPEN_GAMES);
    assert_says(&scratch.run_line("repertoire"), 0, "no repertoire yet");
    assert_says(&scratch.run_line("repertoire add open.pgn --as black"), 0, "1 move to learn");
    assert_says(
        &scratch.run_line("repertoire add ./open.pgn --as White"),
        0,
        "no longer for Black",
    );
    let again = scratch.run_line("repertoire add open.pgn --as white");
    assert_says(&again, 0, "already");
    assert_says(&again, 0, "1 chapter, 3 moves to learn; 1 model game left out");
    assert_says(&scratch.run_line("repertoire list --profile ida"), 0, "no repertoire yet");

    scratch.write("open.pgn", "1. d4 *");
    let mut elsewhere = scratch.command(&["repertoire", "list"]);
    let list = elsewhere.current_dir(scratch.path("data")).output().unwrap().stdout;
    let list = String::from_utf8(list).unwrap();
    assert!(list.ends_with("open.pgn\n    1 chapter, 1 move to learn\n"), "{list}");
    assert_eq!(list.lines().count(), 2);

    fs::remove_file(scratch.path("open.pgn")).unwrap();
    assert_says(&scratch.run_line("repertoire list"), 1, "open.pgn is missing");
    assert_says(&scratch.run_line("repertoire remove ./open.pgn"), 0, "Removed");
}

#[test]
fn a_mark_that_cuts_off_a_line_of_another_file_is_named() {
    let scratch = Scratch::new();
    scratch
        .write("open.pgn", OPEN_GAMES)
        .write("quiet.pgn", "[Event \"Quiet\"]\n\n1. d4 (1. e4?!) *");
    assert_eq!(scratch.run_line("repertoire add open.pgn --as white").stderr, "");
    let dispute = "1. e4 is marked as an error in \"Quiet\", so it is wrong in \"Open\" too";
    assert_says(&scratch.run_line("repertoire add quiet.pgn --as white"), 0, dispute);
    assert_says(&scratch.run_line("repertoire list"), 0, dispute);
}

#[test]
fn removing_takes_a_number_or_a_name_and_leaves_the_file() {
    let scratch = Scratch::new();
    scratch.write("open.pgn", OPEN_GAMES);
    for name in ["1", "open", "open.pgn"] {
        scratch.run_line("repertoire add open.pgn --as white");
        assert_says(&scratch.run_line("repertoire remove 2"), 2, "none of your repertoires");
        assert_says(&scratch.run_line(&format!("repertoire remove {name}")), 0, "Removed");
        assert_says(&scratch.run_line("repertoire list"), 0, "no repertoire yet");
    }
    assert_eq!(scratch.read("open.pgn"), OPEN_GAMES);
}

#[test]
fn a_faulty_game_costs_only_itself_and_a_file_with_nothing_to_learn_is_refused() {
    let scratch = Scratch::new();
    scratch.write("none.pgn", "{ Words. } *").write("short.pgn", "1. e4 *");
    for file in ["none.pgn", "short.pgn"] {
        let refusal = scratch.run_line(&format!("repertoire add {file} --as black"));
        assert_says(&refusal, 1, "has no move for Black");
    }
    assert_says(&scratch.run_line("repertoire add . --as black"), 2, "is not a file");
    assert_says(&scratch.run_line("repertoire list"), 0, "no repertoire yet");

    scratch.write("faulty.pgn", format!("[Event \"A\"]\n\n1. e4 e6 2. Ke3 *\n\n{OPEN_GAMES}"));
    let added = scratch.run_line("repertoire add faulty.pgn --as white");
    assert_says(&added, 1, "game 1, move 2. Ke3");
    assert_says(&added, 1, "2 chapters, 3 moves to learn");
}

#[test]
fn a_study_is_fetched_only_when_asked_and_a_failure_keeps_its_copy() {
    let scratch = Scratch::new();
    let site = StandIn::start();
    let online = |line| run_online(&scratch, &site, line);
    site.set_study("AbCd1234", &[CHAPTER]);
    let added = online("repertoire add lichess.org/study/AbCd1234/EfGh5678 --as white");
    assert_says(&added, 0, "Added Gambits");
    site.take_requests();

    site.set_study("AbCd1234", &[CHAPTER, LATER_CHAPTER]);
    assert_says(&online("repertoire list"), 0, "1 chapter, 2 moves");
    assert!(site.take_requests().is_empty());
    let half = Fault::Body("[Result \"*\"]\n\n1. e4 e5".to_owned());
    let page = Fault::Body("<html>Sign in</html>".to_owned());
    for fault in [Fault::CutAfter(1), Fault::Status(503), Fault::Status(403), half, page] {
        site.fail("study", fault);
        assert_says(&online("import"), 2, "Your copy stays as it was");
        assert_eq!(scratch.read("data/linked-games/repertoires/lichess/AbCd1234.pgn"), CHAPTER);
    }
    assert_says(&online("import"), 0, "2 chapters, 3 moves");

    assert_board_says(&scratch, "d4\nrepertoire white Gambits\n", "add the line on lichess");
    assert_board_says(&scratch, "d4\nrepertoire white\n", "white.pgn");
    assert_says(&online("repertoire remove https://lichess.org/study/AbCd1234"), 0, "Gambits");
}

#[test]
fn a_private_study_a_wrong_address_and_a_pause_are_explained() {
    let scratch = Scratch::new();
    let site = StandIn::start();
    let add =
        |address| run_online(&scratch, &site, &format!("repertoire add {address} --as white"));
    assert_says(&add("https://lichess.org/study/AbCd1234"), 2, "private");
    site.take_requests();
    assert_says(&add("https://lichess.org/study/by/Odile"), 2, "address looks like");
    site.fail("study", Fault::Status(429));
    for _ in 0..2 {
        assert_says(&add("lichess.org/study/AbCd1234"), 2, "too many requests");
    }
    assert_eq!(site.take_requests().len(), 1);
}

#[test]
fn the_board_starts_a_repertoire_and_gathers_its_lines_in_one_chapter() {
    let scratch = Scratch::new();
    assert_board_says(&scratch, "e4\nc6\nrepertoire\n", "which colour?");
    assert_board_says(&scratch, "e4\nrepertoire black\n", "no move by Black");
    assert_board_says(&scratch, "e4\nf6\nmark ?\nrepertoire black\n", "1... f6 is marked");
    assert_board_says(&scratch, "e4\nc6\nrepertoire black\n", "Added 1. e4 c6 to your repertoire");
    assert_board_says(&scratch, "e4\nc6\nrepertoire black\n", "has this line already");
    assert_board_says(&scratch, "e4\nc6\nd4\nd5\nnote solid\nrepertoire b\n", "Added 2. d4 d5 to");
    assert_says(&scratch.run_line("repertoire list"), 0, "1 chapter, 2 moves to learn");
    let file = scratch.read("data/linked-games/repertoires/black.pgn");
    assert!(file.ends_with("\n1. e4 c6 2. d4 d5 { solid } *\n\n"), "{file}");
}

#[test]
fn the_board_keeps_a_draft_only_of_what_the_repertoire_did_not_take() {
    let leaves_draft = |lines| {
        let run = Scratch::new().pipe(&["analyse"], lines);
        assert!(run.stdout.contains("Added"), "{run:?}");
        run.stderr.contains("Unsaved edits are kept")
    };
    assert!(!leaves_draft("e4\nnote central\nc5\nc3\nrepertoire white\n"));
    assert!(leaves_draft("e4\nc5\nback\nrepertoire white\n"));
    assert!(leaves_draft("e4\nrepertoire white\nc5\n"));
    assert!(leaves_draft("e4\ntag Event Club night\nrepertoire white\n"));
    assert!(leaves_draft("e4\nrepertoire white\nnote central\nc5\nc3\nrepertoire white\n"));
}

#[test]
fn a_line_goes_to_the_file_that_it_continues_and_leaves_its_bytes_alone() {
    let scratch = Scratch::new();
    let queens = b"[Event \"D\xE9but pr\xE9f\xE9r\xE9\"]\r\n\r\n1.d4   d5 2.c4 (2.g4? Bxg4) *\r\n";
    scratch.write("open.pgn", OPEN_GAMES).write("queens.pgn", queens);
    scratch.write("won.pgn", "1. b3 e5 1-0\n");
    for file in ["open.pgn", "queens.pgn", "won.pgn"] {
        scratch.run_line(&format!("repertoire add {file} --as white"));
    }
    assert_board_says(&scratch, "b3\nd5\nBb2\nrepertoire white\n", "open.pgn or queens.pgn");
    assert_board_says(&scratch, "b3\nd5\nBb2\nrepertoire white won\n", "model games");
    assert_board_says(&scratch, "d4\nd5\ng4\nrepertoire white\n", "marks 2. g4 as an error");
    assert_board_says(&scratch, "d4\nd5\nrepertoire black queens\n", "is for White");
    assert_board_says(&scratch, "d4\nf5\ng3\nrepertoire white\n", "queens.pgn");
    assert_board_says(&scratch, "d4\ne6\nc4\nrepertoire white\n", "queens.pgn");

    let bytes = fs::read(scratch.path("queens.pgn")).unwrap();
    let added = String::from_utf8(bytes.strip_prefix(queens).unwrap().to_vec()).unwrap();
    assert!(added.ends_with("\r\n1. d4 f5 (1... e6 2. c4) 2. g3 *\r\n\r\n"), "{added:?}");
    assert_eq!(scratch.read("open.pgn"), OPEN_GAMES);
}
