//! Which positions make puzzles.

use chess_core::{Game, Score};
use chess_engine::{Engine, Limits, Unwatched};
use chess_study::puzzles::{Attempt, InvalidPuzzle, OwnMistake, Puzzle, Verdict, finder};

use crate::games;

/// Black's rook and king can be forked from c7.
const FORKABLE: &str = "r3k3/p4ppp/8/3N4/8/8/PPP2PPP/4K3 b - - 0 1";

fn game(fen: &str, moves: &str) -> Game {
    games::played(fen.parse().unwrap(), moves)
}

fn solution(puzzle: &Puzzle) -> Vec<String> {
    let mut position = puzzle.position().clone();
    let written = |&next| {
        let after = position.after(next);
        std::mem::replace(&mut position, after).san(next)
    };
    puzzle.solution().iter().map(written).collect()
}

fn from_last_move(fen: &str, moves: &str) -> Option<Puzzle> {
    let mut engine = Engine::with_hash(0, 1);
    let limits = Limits::nodes(10_000);
    finder::from_last_move(&mut engine, &game(fen, moves), &limits, &mut Unwatched).unwrap()
}

fn from_own_mistake(game: &Game, played: &str, best: &str) -> Option<OwnMistake> {
    let [played, best] = [played, best].map(|text| game.position().read_move(text).unwrap());
    let mut engine = Engine::with_hash(0, 1);
    finder::from_own_mistake(&mut engine, game, played, best, &mut Unwatched).unwrap()
}

#[test]
fn a_move_that_allows_a_fork_makes_a_puzzle() {
    let puzzle = from_last_move(FORKABLE, "h6").unwrap();
    let solution = solution(&puzzle);
    assert_eq!((&*solution[0], &*solution[2], solution.len()), ("Nc7+", "Nxa8", 3));
    assert_eq!(puzzle.themes, ["fork"]);
    assert_eq!(puzzle.mistake().map(|(before, mistake)| before.san(mistake)).unwrap(), "h6");
    assert_eq!(from_last_move(FORKABLE, "Kd7"), None);
}

#[test]
fn a_mate_is_followed_to_its_end() {
    let puzzle = from_last_move("2r3k1/3q1ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1", "Qd3");
    assert_eq!(solution(&puzzle.unwrap()), ["Re8+", "Rxe8", "Rxe8#"]);
}

#[test]
fn there_is_no_puzzle_with_two_answers() {
    let with_one_rook = "3q2k1/5pp1/7p/8/8/7P/R4PP1/2B3K1 b - - 0 1";
    assert_eq!(from_last_move(with_one_rook, "Qd2"), None);
    assert_eq!(solution(&from_last_move(with_one_rook, "Qa5").unwrap()), ["Rxa5"]);
}

#[test]
fn a_solver_who_was_winning_already_has_nothing_to_find() {
    let is_opportunity = |before, after| finder::is_opportunity(Score::Centipawns(before), after);
    assert!(is_opportunity(0, Score::Mate(3)) && is_opportunity(0, Score::Centipawns(600)));
    assert!(!is_opportunity(600, Score::Mate(3)));
    assert!(!is_opportunity(-600, Score::Centipawns(0)));
    assert!(!is_opportunity(0, Score::Mate(-3)));
}

#[test]
fn an_own_mistake_is_kept_only_if_the_search_bears_out_the_review() {
    let forkable = game(FORKABLE, "h6");
    let mistake = from_own_mistake(&forkable, "a3", "Nc7+").unwrap();
    assert_eq!((solution(&mistake.puzzle).len(), mistake.alternatives.len()), (3, 0));
    assert!(from_own_mistake(&forkable, "Nc7+", "a3").is_none());
    assert!(from_own_mistake(&forkable, "a3", "a4").is_none());
}

#[test]
fn any_good_move_mends_a_mistake_that_had_no_one_answer() {
    // The knight is attacked, and has several safe squares.
    let game = game("4k3/pp1b1ppp/2p5/3N4/8/8/PPP2PPP/4K3 w - - 0 1", "");
    let mistake = from_own_mistake(&game, "a3", "Nc3").unwrap();
    assert_eq!(solution(&mistake.puzzle), ["Nc3"]);
    let solves = |text| {
        let tried = game.position().read_move(text).unwrap();
        Attempt::new(mistake.clone().into()).play(tried) == Verdict::Complete
    };
    assert_eq!(["Nc3", "Ne3", "Nf4"].map(solves), [true; 3]);
    assert_eq!(["a3", "h4", "Nb6", "Nf6+", "Ne7"].map(solves), [false; 5]);
}

#[test]
fn a_solution_is_legal_and_ends_with_the_solver() {
    let read = |moves| Puzzle::from_lichess(FORKABLE, moves);
    assert_eq!(solution(&read("h7h6 d5c7 e8d7").unwrap()), ["Nc7+"]);
    assert_eq!(read("h7h6"), Err(InvalidPuzzle::NoSolution));
    assert_eq!(read(""), Err(InvalidPuzzle::NoSolution));
    assert!(matches!(read("h7h6 d5d6"), Err(InvalidPuzzle::Move(_))));
}
