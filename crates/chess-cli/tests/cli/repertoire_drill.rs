//! `repertoire drill` and `overview` without a terminal.

use crate::support::Scratch;

const PGN: &str = "[Event \"Open games\"]\n\n\
    1. e4 {Takes the centre. [%cal Rd2d4]} (1. f3? {Bares the king.}) 1... e5 2. Nf3 *\n\n\
    [Event \"Open Sicilian\"]\n\n1. e4 c5 2. Nf3 *\n";

fn with_repertoire() -> Scratch {
    let scratch = Scratch::new();
    let added = scratch.write("w.pgn", PGN).run(&["repertoire", "add", "w.pgn", "--as", "white"]);
    assert_eq!(added.code, 0, "{added:?}");
    scratch
}

#[test]
fn a_script_is_asked_every_position_once_and_changes_nothing() {
    let scratch = with_repertoire();
    let run = scratch.pipe(&["repertoire", "drill"], "f3\nKe3\nNf3\nNc3\n");
    let starts = ["FEN", "Right", "Missed"];
    let told = run.stdout.lines().filter(|line| starts.iter().any(|it| line.starts_with(it)));
    assert_eq!(
        told.collect::<Vec<_>>(),
        [
            "FEN: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            "Missed. Your move is 1. e4. Takes the centre. Arrows: d2 to d4 (red). \
             Your repertoire warns against 1. f3? Bares the king.",
            "FEN: rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
            "Right: 2. Nf3.",
            "FEN: rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
            "Missed. Your move is 2. Nf3. 2. Nc3 is a sound move, but not yours.",
        ]
    );
    assert!(run.stdout.ends_with("You found 1 of 3 moves at the first try.\n") && run.code == 0);
    assert_eq!(
        scratch.run(&["repertoire", "overview"]).stdout,
        " Learnt     Due     New  Chapter
      0       0       3  As White
      0       0       2    1  Open games
      0       0       2    2  Open Sicilian
Today: 3 new moves.
"
    );
}

#[test]
fn a_chapter_is_named_by_its_number_or_part_of_its_title() {
    let scratch = with_repertoire();
    let drill = |name| scratch.pipe(&["repertoire", "drill", "--chapter", name], "e4\n");
    for name in ["2", "sicilian"] {
        assert!(drill(name).stdout.contains("Played: 1... c5"));
    }
    assert!(drill("open").stderr.contains("1 (Open games), 2 (Open Sicilian)"));
    assert_eq!(drill("French").code, 2);
}

#[test]
fn a_missing_file_is_named_and_a_newcomer_is_advised() {
    let scratch = with_repertoire();
    std::fs::remove_file(scratch.path("w.pgn")).unwrap();
    for command in ["drill", "check", "overview"] {
        let run = scratch.run(&["repertoire", command]);
        assert!(run.code == 1 && run.stdout.is_empty() && run.stderr.contains("w.pgn"), "{run:?}");
        assert!(!run.stderr.contains("no repertoire"), "{run:?}");
        let newcomer = Scratch::new().run(&["repertoire", command]);
        assert!((newcomer.stdout + &newcomer.stderr).contains("repertoire build"));
    }
}
