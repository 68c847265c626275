//! Reading puzzles from files, and writing them.

use chess_core::Decoder;
use chess_study::puzzles::{Alternative, Exercise, PuzzleFilter, Reader, built_in};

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
        k7/8/2K5/8/8/8/8/7R w - - id \"none\";\n\
        r3k3/8/8/3N4/8/8/7P/4K3 w - - bm Nc7 +;\n";
    let no_solution = "4: there is no `bm`, `pv` or `am` to give the solution";
    assert_eq!(all(file), ["two ways Rg8# 1", "Kb6 3", no_solution, "Nc7+ 1"]);
}

#[test]
fn with_only_moves_to_avoid_every_other_is_right() {
    let [exercise] = &exercises("r3k3/8/8/3N4/8/8/7P/4K3 w - - am h4 Nf6+;")[..] else { panic!() };
    let position = exercise.puzzle.position();
    let others = exercise.alternatives.iter().map(|other| position.san(other.played));
    // Eight moves of the knight, five of the king and two of the pawn, less these three.
    assert_eq!(others.filter(|san| !["h4", "Nf6+", "Nc7+"].contains(&&**san)).count(), 12);
    assert_eq!(exercise.alternatives.len(), 12);
    assert_eq!(position.san(exercise.puzzle.solution()[0]), "Nc7+");
}

#[test]
fn a_solution_column_starts_with_the_solver_and_may_have_no_rating() {
    for solution in ["Nc7+ Kd7 Nxa8", "1.Nc7+! Kd7 2. Nxa8 1-0", "\"Nc7+, Kd7, Nxa8\""] {
        let file = format!("FEN,SOLUTION,Rating\nr3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1,{solution},n/a");
        assert_eq!(all(&file), ["Nc7+ 3"]);
        assert_eq!(exercises(&file)[0].puzzle.rating, None);
    }
}

#[test]
fn a_phase_is_that_of_the_labels_or_else_of_the_position() {
    let file = format!(
        "{MATE}\n{}\n\
         three,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,500,,,,mate,",
        FORK.replace("short", "middlegame")
    );
    let pick = |phase: &str| rows(&file, PuzzleFilter { rating: None, themes: vec![phase.into()] });
    assert_eq!(pick("Endgame"), ["one Re8# 1"]);
    assert_eq!(pick("middlegame"), ["two Nc7+ 3"]);
    assert_eq!(pick("opening"), ["three Qh4# 1"]);
}

#[test]
fn the_solver_is_the_side_that_the_game_points_to() {
    for (tags, moves, expected) in [
        ("[Result \"1-0\"]", "1... Ke8 2. Nc7+ Kd7 3. Nxa8 Kc6 1-0", "Nc7+ 3"),
        ("[Orientation \"white\"]", "1... Ke8 2. Nc7+ Kd7 *", "Nc7+ 1"),
        ("[Orientation \"Black\"]", "1... Ke8 2. Nc7+ Kd7 1-0", "Ke8 3"),
        ("", "1... Ke8? (1... Kf7) 2. Nc7+ Kd7 3. Nxa8 Kc6 *", "Nc7+ 3"),
        ("", "1... Ke8?? (1... Kf7) (1... Ra1+! 2. Kf2 Ra2+) 2. Nc7+ *", "Ra1+ 3"),
        ("", "1... Ke8 2. Nc7+ Kd7 *", "Ke8 3"),
        ("", "1... -- 2. Nb6 *", "Nb6 1"),
        ("", "1... Ra1+ 2. -- *", "cannot pass"),
        ("", "1... Ra2 2. -- Rxh2 *", "Ra2 1"),
        ("", "1... Ke8? 2. Nc7+ Kd7 3. h4? *", "Nc7+ 1"),
        ("", "1... Ke8? 2. Nc7+ Kd7 3. h4? (3. Nxa8!) *", "Nc7+ 3"),
        ("", "1... Ke8? *", "there is no solution"),
        ("", "1... Ke8? 2. h4? 0-1", "marked as a mistake"),
    ] {
        let found = all(format!("{tags}[FEN \"r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1\"]\n{moves}"));
        assert!(found.len() == 1 && found[0].contains(expected), "{moves}: {found:?}");
    }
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
        [
            "4: the game has no FEN tag, so it is no exercise; for openings, use `repertoire add`",
            "5: there is no solution"
        ]
    );
    assert!(found[4].contains("cut off"));
    let first = &exercises(file.split_once("*\n").unwrap().0)[0];
    assert_eq!(
        (&*first.game, first.remark.as_deref()),
        ("Ada - Ben, Oslo 1990", Some("Opposition."))
    );
    let played = first.puzzle.position().read_move("Kc7").unwrap();
    assert_eq!(first.alternatives, [Alternative { ply: 0, played }]);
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
    written.extend(exercises(
        "[FEN \"r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1\"] 1. Nc7+ Kd7 2. Nxa8 (2. Nb5!) *\n\
         [FEN \"7k/7p/8/8/8/8/2q5/K5R1 w - - 0 1\"] 1. Rg8+ Kxg8 *",
    ));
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
