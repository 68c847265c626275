//! What a repertoire makes of its chapters.

use chess_core::Color::{Black, White};
use chess_core::pgn::Reader;
use chess_core::tree::GameTree;
use chess_core::{Color, Position};
use chess_study::repertoire::{BookMove, Contents, Entry, Repertoire};

use crate::games::after;

fn names(entry: &Entry, moves: &[BookMove]) -> String {
    moves.iter().map(|known| entry.position.san(known.played)).collect::<Vec<_>>().join("/")
}

/// The right moves of each question, in order.
fn answers(side: Color, pgn: &str) -> String {
    let book = Repertoire::from_pgn(side, pgn);
    book.questions().map(|entry| names(entry, &entry.moves)).collect::<Vec<_>>().join(" ")
}

fn from(moves: &str, movetext: &str) -> String {
    format!("[FEN \"{}\"]\n\n{movetext}\n\n", after(moves))
}

#[test]
fn transpositions_are_learnt_once_and_any_of_several_moves_is_right() {
    // The two orders differ in an en passant square that no pawn can use.
    let pgn =
        "1. d4 Nf6 2. c4 e6 3. Nc3 *\n\n1. d4 e6 2. c4 Nf6 3. Nf3 *\n\n1. c4 e6 2. d4 Nf6 3. g3 *";
    assert_eq!(answers(White, pgn), "d4/c4 c4 Nc3/Nf3/g3 c4 d4");
    let book = Repertoire::from_pgn(White, pgn);
    assert_eq!(book.questions_in(1).count(), 3);
    assert_eq!(book.entries()[0].moves[0].chapters, [0, 1]);
}

#[test]
fn my_errors_are_warnings_and_the_opponents_are_drilled() {
    let pgn = "1. e4 (1. f3? e5 2. e4) (1. g4?? d5 2. h3) (1. a4?! e5 2. a5) (1. b3!?) \
               1... f6? 2. d4! *";
    assert_eq!(answers(White, pgn), "e4/b3 d4");
    assert_eq!(answers(Black, pgn), "e5 d5 e5");
    let book = Repertoire::from_pgn(White, pgn);
    let start = &book.entries()[0];
    assert_eq!(names(start, &start.warnings), "f3/g4/a4");
    assert!(book.get(&after("f3")).is_none());
}

#[test]
fn what_follows_a_warning_is_not_drilled_even_where_it_transposes() {
    assert_eq!(
        answers(White, "1. d4 (1. c4?! e6 2. d4 d5 3. h4) e6 2. c4 d5 3. Nc3 *"),
        "d4 c4 Nc3"
    );
}

#[test]
fn one_mark_makes_a_move_wrong_in_every_chapter() {
    let marked = "1. e4 e5 2. Qh5?! { early } *\n\n";
    let unmarked = "1. e4 e5 2. Qh5 { direct } (2. Nf3) Nc6 3. Bc4 *\n\n";
    for pgn in [[marked, unmarked], [unmarked, marked]].map(|games| games.concat()) {
        assert_eq!(answers(White, &pgn), "e4 Nf3");
        let book = Repertoire::from_pgn(White, &pgn);
        let warning = &book.get(&after("e4 e5")).unwrap().warnings[0];
        assert!(warning.dispute().is_some());
        assert_eq!(book.notes(warning).comments[0].prose(), "early");
    }
}

#[test]
fn passes_end_a_line_and_repetitions_do_not() {
    assert_eq!(answers(White, "1. e4 -- 2. d4 *\n\n1. -- e5 2. Nf3 *"), "e4");
    assert_eq!(answers(White, "1. Nf3 Nf6 2. Ng1 Ng8 3. e4 e5 4. f4 *"), "Nf3/e4 Ng1 f4");
}

#[test]
fn a_chapter_from_a_fen_joins_its_line_or_stands_alone_unless_it_follows_a_warning() {
    let pgn = [
        from("e4 e5", "2. Nf3 *"),
        from("d4 d5", "2. c4 *"),
        from("f3 e5", "2. e4 *"),
        "1. e4 (1. f3? e5) e5 *".to_owned(),
    ]
    .concat();
    assert_eq!(answers(White, &pgn), "e4 Nf3 c4");
    let book = Repertoire::from_pgn(White, &pgn);
    let roots: Vec<_> = book.roots().iter().map(|&root| &book.entries()[root].position).collect();
    assert_eq!(roots, [&Position::start(), &after("d4 d5")]);
}

#[test]
fn finished_games_are_models_only_beside_unfinished_ones_with_moves() {
    let finished = "{ An introduction. } *\n\n1. d4 d5 1-0\n\n";
    let exercise = "[ContentType \"Exercise\"]\n\n1. g4 *\n\n";
    assert_eq!(answers(White, &[finished, exercise].concat()), "d4");

    let pgn = [finished, exercise, "[ChapterName \"Open\"]\n\n1. e4 *\n\n1. e4 c6 *"].concat();
    let games: Vec<GameTree> =
        Reader::new(pgn.as_bytes()).map(|it| it.unwrap().parse().0).collect();
    let contents = Contents::of(games);
    let titles: Vec<_> = contents.chapters.iter().map(|chapter| &chapter.title).collect();
    assert_eq!(titles, ["Open", "Caro-Kann Defense"]);
    assert_eq!((contents.model_games, contents.exercises), (1, 1));
}
