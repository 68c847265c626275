//! Solving puzzles, and what that does to a solver's progress.

use chess_core::Decoder;
use chess_study::motifs::Motif;
use chess_study::puzzles::{
    Attempt, Exercise, Hint, Idea, Intake, Kept, Outcome, OwnMistake, Progress, Puzzle,
    PuzzleFilter, Reader, Repeat, Results, Verdict,
};
use chess_study::scheduler::Schedule;

const DAY: i64 = 86_400;

fn exercise(fen: &str, moves: &str, theme: &str, rating: u16) -> Exercise {
    let mut puzzle = Puzzle::from_lichess(fen, moves).unwrap();
    puzzle.themes = vec![theme.to_owned()];
    puzzle.rating = Some(rating);
    puzzle.into()
}

fn fork() -> Exercise {
    exercise("r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1", "Ke8 Nc7+ Kd7 Nxa8", "fork", 1200)
}

fn mate_in_two() -> Exercise {
    exercise("1k6/8/2K5/8/8/8/8/6RR b - - 0 1", "Ka8 Kb6 Kb8 Rh8#", "mate", 1600)
}

fn own(exercise: Exercise) -> Exercise {
    let puzzle = exercise.puzzle;
    let game = "Ada - Ben".to_owned();
    let played = puzzle.position().legal_moves()[0];
    OwnMistake { game, ..OwnMistake::new(puzzle, played) }.into()
}

fn attempt_at(fen: &str, movetext: &str) -> Attempt {
    let pgn = format!("[FEN \"{fen}\"]\n{movetext} *");
    let mut rows =
        Reader::new(pgn.as_bytes(), PuzzleFilter::default(), Decoder::default()).unwrap();
    Attempt::new(rows.next().unwrap().unwrap().exercise.unwrap())
}

fn play(attempt: &mut Attempt, text: &str) -> Verdict {
    attempt.play(attempt.tree().position().read_move(text).unwrap())
}

#[test]
fn the_replies_are_played_and_the_solution_stays_hidden_until_the_end() {
    let mut attempt = Attempt::new(fork());
    assert!(matches!(play(&mut attempt, "Nc7+"), Verdict::Right(_)));
    assert!(attempt.tree().to_string().ends_with("1... Ke8 2. Nc7+ Kd7 *\n\n"));
    assert!(attempt.solution().is_none() && attempt.outcome().is_none());
    assert_eq!(play(&mut attempt, "Nxa8"), Verdict::Complete);
    assert_eq!(attempt.outcome(), Some(Outcome::Solved));
    assert_eq!(attempt.explanation().unwrap().to_string(), "Nc7+ forks the king and the rook.");
}

#[test]
fn a_solution_that_stops_short_of_its_gain_still_has_its_reason() {
    let mut attempt =
        Attempt::new(exercise("r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1", "Ke8 Nc7+", "short", 900));
    attempt.give_up();
    assert_eq!(attempt.explanation().unwrap().to_string(), "Nc7+ forks the king and the rook.");
}

#[test]
fn only_what_no_defence_prevents_is_called_forced() {
    for (fen, movetext, expected) in [
        // 1... h6 escapes.
        (
            "6k1/5ppp/5b2/8/8/8/5PPP/R2R2K1 w - - 0 1",
            "1. Rd7 Bxa1 2. Rd8#",
            "1... Bxa1 allows a back-rank mate in one with Rd8#.",
        ),
        (
            "2r3k1/5ppp/8/8/8/8/4R3/4RK2 w - - 0 1",
            "1. Re8+ Rxe8 2. Rxe8#",
            "Re8+ forces a back-rank mate in two.",
        ),
        // Philidor's legacy, which is too long to prove by trying every move.
        (
            "r6k/6pp/8/6N1/2Q5/8/5PPP/6K1 w - - 0 1",
            "1. Nf7+ Kg8 2. Nh6+ Kh8 3. Qg8+ Rxg8 4. Nf7#",
            "Nf7+ forces a smothered mate in four.",
        ),
        // The rook could step away.
        (
            "r5k1/5ppp/8/8/8/8/5PPP/5BK1 w - - 0 1",
            "1. Bc4 h6 2. Bd5 h5 3. Bxa8",
            "2... h5 allows Bxa8, which wins the rook on a8.",
        ),
    ] {
        let mut attempt = attempt_at(fen, movetext);
        let hint = attempt.next_hint().unwrap();
        assert_eq!(matches!(hint, Hint::Idea(Idea::Mate(..))), expected.contains("forces"));
        attempt.give_up();
        assert_eq!(attempt.explanation().unwrap().to_string(), expected);
    }
}

#[test]
fn a_gain_that_the_board_seems_to_deny_gets_a_footnote() {
    for (fen, moves, footnote) in [
        // The king that takes back is outside the pawn's square.
        ("8/5RK1/8/r5k1/8/7P/8/8 b - - 0 61", "Rf5 h4+ Kg4 Rxf5", "Kxf5 would allow h5"),
        ("2q3k1/5ppp/8/8/8/8/2B2PPP/3Q2K1 b - - 0 1", "Qxc2 Qxc2", "counts the bishop just taken"),
    ] {
        let mut attempt = Attempt::new(exercise(fen, moves, "crushing", 1500));
        attempt.give_up();
        let explanation = attempt.explanation().unwrap().to_string();
        assert!(explanation.contains(footnote), "{explanation}");
    }
}

#[test]
fn a_solution_that_ends_in_stalemate_is_played_out() {
    let mut attempt = attempt_at("7k/7p/8/8/8/8/2q5/K5R1 w - - 0 1", "1. Rg8+ Kxg8");
    assert_eq!(play(&mut attempt, "Rg8+"), Verdict::Complete);
    assert!(attempt.tree().position().is_stalemate());
    assert_eq!(attempt.outcome(), Some(Outcome::Solved));
    let sentence = "After 1... Kxg8 it is stalemate, and a draw.";
    assert_eq!(attempt.explanation().unwrap().to_string(), sentence);
}

#[test]
fn a_praised_alternative_is_right_at_its_own_move_and_a_marked_mistake_never() {
    for (moves, outcome) in [
        ("Nc7+ Nb5", Outcome::Solved),
        ("Nc7+ Nxa8", Outcome::Solved),
        ("Nc7+ h4", Outcome::Missed),
        ("h3", Outcome::Missed),
    ] {
        let movetext = "1. Nc7+ Kd7 2. h4? (2. Nxa8!) (2. Nb5!) (2. h3!)";
        let mut attempt = attempt_at("r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1", movetext);
        for text in moves.split(' ') {
            play(&mut attempt, text);
        }
        assert_eq!(attempt.outcome(), Some(outcome), "{moves}");
    }
}

#[test]
fn an_own_mistake_keeps_only_the_motifs_that_its_solution_shows() {
    assert_eq!(own(fork()).motifs(), [Motif::Fork]);
    let defence = exercise("4k3/8/8/8/8/8/r7/1R2K3 b - - 0 1", "Ra8 Rb7", "fork", 900);
    assert_eq!(own(defence).motifs(), []);
}

#[test]
fn the_first_wrong_move_settles_it() {
    let mut attempt = Attempt::new(fork());
    assert_eq!(play(&mut attempt, "Nf6+"), Verdict::Wrong);
    play(&mut attempt, "Nc7+");
    assert_eq!(play(&mut attempt, "Nxa8"), Verdict::Complete);
    assert_eq!(attempt.outcome(), Some(Outcome::Missed));
    assert!(attempt.to_game().to_string().contains("2. Nc7+ (2. Nf6+ { tried })"));
}

#[test]
fn any_mate_is_accepted_and_any_move_that_forces_one_as_soon() {
    for (moves, outcome) in [
        (&["Kb6", "Rg8#"][..], Outcome::Solved),
        (&["Rg7", "Rh8#"], Outcome::Solved),
        (&["Rg2"], Outcome::Missed),
        (&["Kb6", "Rg7"], Outcome::Missed),
    ] {
        let mut attempt = Attempt::new(mate_in_two());
        for text in moves {
            play(&mut attempt, text);
        }
        assert_eq!(attempt.outcome(), Some(outcome), "{moves:?}");
    }
    let mut stalemate = Attempt::new(mate_in_two());
    play(&mut stalemate, "Kb6");
    assert_eq!(play(&mut stalemate, "Rc1"), Verdict::Wrong);
}

#[test]
fn hints_go_from_the_motif_to_the_piece_to_the_move() {
    let mut attempt = Attempt::new(fork());
    let square = |name: &str| name.parse().unwrap();
    let hints: Vec<Hint> = (0..4).map(|_| attempt.next_hint().unwrap().clone()).collect();
    let first = Hint::Move(fork().puzzle.solution()[0]);
    assert_eq!(
        hints,
        [Hint::Idea(Idea::Motif(Motif::Fork)), Hint::Piece(square("d5")), first.clone(), first]
    );
    play(&mut attempt, "Nc7+");
    assert_eq!(attempt.next_hint(), Some(&Hint::Piece(square("c7"))));
    play(&mut attempt, "Nxa8");
    assert_eq!(attempt.outcome(), Some(Outcome::Helped));
    assert_eq!(Attempt::new(mate_in_two()).next_hint(), Some(&Hint::Idea(Idea::Mate(2, None))));
}

#[test]
fn only_a_first_unaided_try_moves_the_rating() {
    let after = |outcomes: &[Outcome]| {
        let mut progress = Progress::default();
        for &outcome in outcomes {
            progress.record(&fork(), outcome, 0);
        }
        (progress.rating, progress.streak, progress.best_streak, progress.motifs["fork"])
    };
    // Against an equal puzzle, half of the first step of 200.
    assert_eq!(after(&[Outcome::Solved; 2]), (1300, 2, 2, Results { solved: 2, tried: 2 }));
    assert_eq!(after(&[Outcome::Missed]), (1100, 0, 0, Results { solved: 0, tried: 1 }));
    assert_eq!(after(&[Outcome::Helped]), (1200, 0, 0, Results { solved: 0, tried: 1 }));
    assert_eq!(
        after(&[Outcome::Solved, Outcome::Missed]),
        (1300, 0, 1, Results { solved: 1, tried: 2 })
    );
}

#[test]
fn a_failed_puzzle_comes_back_soon_and_a_solved_one_at_growing_intervals() {
    let mut progress = Progress::default();
    let mistake = own(fork());
    let mut now = 0;
    assert_eq!(progress.keep([mistake.clone(), mistake.clone()], Intake::AtOnce, now).new, 1);
    let mut wait_after = |outcome| {
        progress.record(&mistake, outcome, now);
        let wait = progress.repeats[0].schedule.due - now;
        now += wait;
        wait
    };
    assert_eq!([Outcome::Solved; 5].map(&mut wait_after), [1, 3, 7, 21, 60].map(|days| days * DAY));
    assert_eq!([Outcome::Missed, Outcome::Solved].map(wait_after), [600, DAY]);
}

#[test]
fn own_mistakes_come_first_and_other_puzzles_retire() {
    let mut progress = Progress::default();
    progress.record(&fork(), Outcome::Missed, 0);
    progress.keep([own(mate_in_two())], Intake::AtOnce, DAY);
    assert!(progress.queue()[0].exercise.is_own());
    (1..=4).for_each(|month| progress.record(&fork(), Outcome::Solved, month * 30 * DAY));
    assert_eq!(progress.repeats.len(), 1);
}

#[test]
fn a_new_puzzle_near_the_rating_is_chosen_and_then_the_oldest() {
    let mut progress = Progress::default();
    let set = [mate_in_two(), fork()];
    let order = [(); 3].map(|()| {
        let index = progress.choose(set.iter().map(|it| (it.key(), it.puzzle.rating))).unwrap();
        progress.record(&set[index], Outcome::Solved, 0);
        index
    });
    assert_eq!(order, [1, 0, 1]);
}

#[test]
fn with_no_room_the_puzzle_known_best_goes_and_never_the_new_one() {
    let old = own(exercise("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "Kg8 Ra8#", "mate", 600));
    let waiting = Repeat { exercise: old, schedule: Schedule::due_at(0), is_in_reserve: false };
    let mut progress =
        Progress { repeats: vec![waiting; Progress::MAX_REPEATS], ..Progress::default() };
    progress.repeats[7].schedule.solved = 5;
    progress.repeats[9].schedule.solved = 2;

    assert_eq!(
        progress.keep([own(mate_in_two())], Intake::AtOnce, 0),
        Kept { new: 1, known: 0, dropped: 1 }
    );
    assert!(progress.repeats.iter().all(|repeat| repeat.schedule.solved != 5));
    assert!(!progress.would_drop_repeat(&fork(), Outcome::Solved));
    assert!(progress.would_drop_repeat(&fork(), Outcome::Missed));
    progress.record(&fork(), Outcome::Missed, 0);
    assert!(progress.repeats.iter().all(|repeat| repeat.schedule.solved == 0));

    let latest = progress.repeats[Progress::MAX_REPEATS - 2..].iter();
    assert!(latest.map(|repeat| repeat.exercise.key()).eq([mate_in_two().key(), fork().key()]));
}
