//! Reading puzzles from files, and writing them.

use chess_core::Decoder;
use chess_study::puzzles::{Exercise, PuzzleFilter, Reader, built_in};

const HEADER: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl";
const MATE: &str = "one,r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1,a8a2 e1e8,600,80,90,10,mate mateIn1,";
const FORK: &str =
    "two,r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1,f8e8 d5c7 e8d7 c7a8,1250,80,90,10,fork short,";

/// Each row as its id and solution, or its line and what is wrong with it.
fn rows(file: impl AsRef<[u8]>, filter: PuzzleFilter) -> Vec<String> {
    let describe = |exercise: Exercise| {
        let puzzle = exercise.puzzle;
        let first = puzzle.position().san(puzzle.solution()[0]);
        format!("{} {first} {}", puzzle.id, puzzle.solution().len()).trim().to_owned()
    };
    let rows = Reader::new(file.as_ref(), filter, Decoder::default()).unwrap().map(Result::unwrap);
    rows.map(|row| row.exercise.map_or_else(|why| format!("{}: {why}", row.line), describe))
        .collect()
}

fn all(file: impl AsRef<[u8]>) -> Vec<String> {
    rows(file, PuzzleFilter::default())
}

fn exercises(file: &str) -> Vec<Exercise> {
    let reader = Reader::new(file.as_bytes(), PuzzleFilter::default(), Decoder::default()).unwrap();
    reader.map(|row| row.unwrap().exercise.unwrap()).collect()
}

#[test]
fn csv_is_read_however_it_was_saved() {
    let file = format!("{HEADER}\n{MATE}\n{FORK}\n");
    let quoted = file.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\"")));
    for variant in [
        file.clone(),
        format!("{MATE}\n{FORK}"),
        format!("\u{FEFF}My puzzles\n\n{}", file.replace('\n', "\r\n")),
        format!("{HEADER}\r{MATE}\r,,,\r{HEADER}\r{FORK}"),
        file.replace(',', ";").replace("1250", "1.250"),
        file.replace(',', "\t").replace("600", "600.0"),
        quoted.collect(),
    ] {
        assert_eq!(all(&variant), ["one Re8# 1", "two Nc7+ 3"], "{variant}");
        assert_eq!(exercises(&variant)[1].puzzle.rating, Some(1250));
    }
    assert_eq!(all("moves, fen\na8a2 e1e8, r5k1/5ppp/8/8/8/8/8/4R1K1 b - -"), ["Re8# 1"]);
}

#[test]
fn a_bad_row_is_named_and_spoils_no_other() {
    for (bad, why) in [
        (MATE.replace("e1e8", "e1d3"), "rook"),
        (MATE.replace(" e1e8", ""), "there is no solution"),
        (MATE.replace("r5k1", "r6k1"), "does not have 8 squares"),
        (MATE.replace("600", "easy"), "`easy` is not a rating"),
        (MATE.replace("one", "\"one"), "the row has no FEN"),
        (FORK[..FORK.find(" e8d7").unwrap()].to_owned(), "the row has no rating"),
        ("x".repeat(70_000), "longer than 64 KiB"),
    ] {
        let found = all(format!("{HEADER}\n{bad}\n{FORK}\n"));
        assert!(found[0].starts_with("2: ") && found[0].contains(why), "{found:?}");
        assert_eq!(found[1..], ["two Nc7+ 3"]);
    }
}

#[test]
fn a_filter_picks_by_rating_and_every_theme() {
    let pick = |rating: &str, themes: &[&str]| {
        let themes = themes.iter().map(|&theme| theme.to_owned()).collect();
        rows(format!("{MATE}\n{FORK}"), PuzzleFilter { rating: rating.parse().ok(), themes })
    };
    assert_eq!(pick("1000..", &[]), ["two Nc7+ 3"]);
    assert_eq!(pick("..600", &["Mate in 1"]), ["one Re8# 1"]);
    assert_eq!(pick("0..", &["mate", "fork"]), [""; 0]);
}

#[test]
fn epd_gives_best_moves_or_a_mating_line() {
    let file = "# tests\n\
        k7/8/1K6/8/8/8/8/6RR w - - bm Rg8# Rh8#; id \"two ways\";\n\
        k7/8/2K5/8/8/8/8/7R w - - pv Kb6 Kb8 Rh8#;\n\
        k7/8/2K5/8/8/8/8/7R w - - am Rh7;\n";
    let no_solution = "4: there is no `bm` or `pv` to give the solution";
    assert_eq!(all(file), ["two ways Rg8# 1", "Kb6 3", no_solution]);
}

#[test]
fn pgn_exercises_start_from_a_fen_with_either_side_to_move() {
    let file = "[White \"Ada\"] [Black \"Ben\"] [Site \"Oslo\"] [Date \"1990.??.??\"]\n\
        [FEN \"k7/8/2K5/8/8/8/8/7R w - - 1 0\"] 1. Kb6 {Opposition.} (1. Kc7!) (1. Rh8+?) Kb8 2. Rh8# *\n\
        [FEN \"r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1\"] 1... Ra2 2. Re8# *\n\
        [Event \"Whole\"] 1. e4 *\n\
        [FEN \"k7/8/2K5/8/8/8/8/7R w - - 0 1\"] *\n\
        [FEN \"k7/8/2K5/8/8/8/8/7R w - - 0 1\"] 1. Kb6 Kb8";
    let found = all(file);
    assert_eq!(found[..2], ["Kb6 3", "Re8# 1"]);
    assert_eq!(
        found[2..4],
        ["4: the game has no FEN tag, so it is no exercise", "5: there is no solution"]
    );
    assert!(found[4].contains("cut off"));
    let first = &exercises(file.split_once("*\n").unwrap().0)[0];
    assert_eq!(
        (&*first.game, first.remark.as_deref()),
        ("Ada - Ben, Oslo 1990", Some("Opposition."))
    );
    assert_eq!(first.alternatives, [first.puzzle.position().read_move("Kc7").unwrap()]);
}

#[test]
fn other_files_get_one_message() {
    assert!(
        Reader::new(&b"name,age\nAda,3\n"[..], PuzzleFilter::default(), Decoder::default())
            .is_err()
    );
}

#[test]
fn what_is_exported_reads_back() {
    let mut written = exercises("k7/8/2K5/8/8/8/8/7R w - - bm Kb6 Kc7; id \"a\\b\"; c0 \"Why.\";");
    written.extend(exercises(&format!("{MATE}\n{FORK}")));
    written.extend(built_in().step_by(20).map(Exercise::from));
    let pgn: String = written.iter().map(|exercise| exercise.to_game().to_string()).collect();
    let facts = |Exercise { puzzle, alternatives, remark, .. }: Exercise| {
        let moves = (puzzle.position().clone(), puzzle.solution().to_vec(), alternatives);
        (moves, puzzle.id, puzzle.rating, remark)
    };
    assert!(exercises(&pgn).into_iter().map(facts).eq(written.into_iter().map(facts)));
}

#[test]
#[ignore = "needs CHESS_TEST_DATA"]
fn public_data_holds_the_listed_puzzles() {
    let folder = std::env::var("CHESS_TEST_DATA").unwrap();
    for (file, count) in
        [("puzzles/lichess-sample.csv", 5_000), ("pgn/mate_in_2.pgn", 166), ("epd/wacnew.epd", 300)]
    {
        let file = std::fs::File::open(format!("{folder}/{file}")).unwrap();
        let reader = Reader::new(file, PuzzleFilter::default(), Decoder::default()).unwrap();
        assert_eq!(reader.flatten().filter(|row| row.exercise.is_ok()).count(), count);
    }
}
