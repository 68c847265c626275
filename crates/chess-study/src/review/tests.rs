use chess_core::tree::{Comment, GameTree, NodeId};
use chess_core::{Color, Score};
use chess_engine::{Analyser, Engine, Unwatched};

use super::*;
use crate::testing::{analysed, game, tree};

const EFFORT: Effort = Effort::Nodes(600_000);

/// White hangs the queen, Black does not take it, and later allows mate.
const WILD_GAME: &str = "e4 e5 Qh5 Nf6 Bc4 Nc6 Qxf7#";

fn reviewed(fen: Option<&str>, moves: &str) -> Review {
    analysed(Review::new(game(fen, moves)), EFFORT)
}

/// Checks the reason for the last of `moves`.
#[track_caller]
fn check(fen: Option<&str>, moves: &str, expected: &str) {
    let review = reviewed(fen, moves);
    let reason = review.judgements().next_back().unwrap().reason();
    assert_eq!(reason.map(|reason| reason.to_string()).as_deref(), Some(expected));
}

#[test]
fn reasons_say_what_a_move_allows() {
    check(None, "e4 e5 Nf3 d6 Ng5", "leaves the knight on g5 to be taken");
    check(None, "e4 e5 Nf3 d6 Nxe5", "gives up a knight for a pawn after dxe5");
}

#[test]
fn reasons_say_what_a_move_misses() {
    let fen = Some("2r3k1/5ppp/8/8/8/8/4R1PP/4RK2 w - - 0 1");
    check(fen, "h3", "misses a back-rank mate in two with Re8+");
    check(
        Some("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"),
        "Qg6",
        "gives stalemate, and misses mate in one with Qg7#",
    );
    let fen = Some("6k1/5ppp/8/3b4/8/5N1P/5PP1/6K1 b - - 0 1");
    check(fen, "Bxf3 Kh2", "misses gxf3, which takes back on f3");
}

#[test]
fn book_moves_are_not_marked_but_fools_mate_is() {
    let jerome_gambit = reviewed(None, "e4 e5 Nf3 Nc6 Bc4 Bc5 Bxf7+");
    assert!(jerome_gambit.judgement(6).unwrap().fall() > 10.0);
    assert_eq!(jerome_gambit.errors(None).count(), 0);
    let fools_mate = reviewed(None, "f3 e5 g4 Qh4#");
    assert_eq!(fools_mate.errors(None).map(|error| error.ply).collect::<Vec<_>>(), [2]);
}

#[test]
fn a_quicker_mate_in_a_lost_game_has_a_motif_but_no_mark() {
    let review = reviewed(Some("6k1/8/6K1/8/8/8/8/RR6 b - - 0 1"), "Kh8");
    let last = review.judgement(0).unwrap();
    assert_eq!((last.mark(), last.motifs()), (None, vec![crate::motifs::Motif::Mate]));
}

#[test]
fn any_number_of_engines_give_one_review() {
    let moves = "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 Nbd7 Nxd5 Nxd5 Bxd8 Bb4+ Qd2 Bxd2+ Kxd2 Kxd8";
    let one = reviewed(None, moves);
    let mut three = Review::new(game(None, moves));
    let mut engines = [(); 3].map(|()| Box::new(Engine::with_hash(0, 1)) as _);
    assert_eq!(three.analyse(EFFORT, &mut engines, || Unwatched, |_| {}), Ok(true));
    assert_eq!(one.evaluations, three.evaluations);
    assert_eq!(one.scores, three.scores);
}

#[test]
fn a_copy_that_hears_the_findings_agrees() {
    let mut review = Review::new(game(None, WILD_GAME));
    let mut copy = review.clone();
    let mut done = 0.0;
    let mut engines = [Box::new(Engine::with_hash(0, 1)) as Box<dyn Analyser + Send>];
    let on_findings = |findings: &Findings| {
        copy.record(findings);
        done += findings.share;
    };
    review.analyse(EFFORT, &mut engines, || Unwatched, on_findings).unwrap();
    assert_eq!(copy.scores, review.clone().with_scale(Scale::FITTED).scores);
    assert!((done - 1.0_f64).abs() < 1e-9);
}

/// A game from `site` in which a sound third move is said to lose to a mate.
fn analysed_game(site: &str) -> GameTree {
    let mut tree = tree("a3 h6 e4 e5 *");
    tree.tags.set("Site", site);
    let scores = [Score::Centipawns(20), Score::Centipawns(25), Score::Mate(-9), Score::Mate(-8)];
    let nodes: Vec<NodeId> = tree.line_after(NodeId::ROOT).collect();
    for (node, score) in nodes.into_iter().zip(scores) {
        tree.notes_mut(node).set_evaluation(score);
    }
    tree
}

fn review_of(tree: &GameTree, effort: Effort) -> Review {
    analysed(Review::of(tree, effort), EFFORT)
}

#[test]
fn the_scores_of_lichess_stand_but_a_reason_says_only_what_the_engine_sees() {
    let review = review_of(&analysed_game("https://lichess.org/abcdefgh"), EFFORT);
    assert_eq!(review.score(2), Some(Score::Centipawns(25)));
    let errors: Vec<Judgement> = review.errors(None).collect();
    assert_eq!((errors.len(), errors[0].ply, errors[0].mark()), (1, 2, Some(Mark::Blunder)));
    assert!(errors[0].best().is_some_and(|best| best != errors[0].played));
    assert!(!errors[0].explanation().unwrap().contains("mate"));
    assert!(review.judgements().all(|judgement| judgement.best().is_some()));
}

#[test]
fn other_scores_are_not_trusted_nor_any_when_a_second_opinion_is_asked_for() {
    let longer = Effort::nodes_in(2 * Effort::DEFAULT_TIME);
    let another_engine = Effort::Time(Effort::DEFAULT_TIME);
    let lichess = "https://lichess.org/abcdefgh";
    for (site, effort) in [("Larkfield", EFFORT), (lichess, longer), (lichess, another_engine)] {
        let review = review_of(&analysed_game(site), effort);
        assert!(matches!(review.score(3), Some(Score::Centipawns(_))), "{site}, {effort:?}");
    }
}

#[test]
fn our_own_scores_are_not_taken_for_those_of_lichess() {
    let mut theirs = analysed_game("https://lichess.org/abcdefgh");
    let mut bare = tree("a3 h6 e4 e5 *");
    bare.tags = theirs.tags.clone();
    for (tree, is_trusted) in [(&mut theirs, true), (&mut bare, false)] {
        review_of(tree, EFFORT).annotate(tree);
        assert_eq!(Review::of(tree, EFFORT).has_given_scores(), is_trusted);
    }
}

#[test]
fn games_without_moves_or_with_passes_are_reviewed() {
    assert_eq!(reviewed(None, "").performance(Color::White), None);
    let mut passed = game(None, "e4 e5 Qh5 Nf6");
    passed.replay(passed.position().pass().unwrap()).unwrap();
    assert_eq!(analysed(Review::new(passed), EFFORT).judgement(4).unwrap().mark(), None);
}

#[test]
fn annotating_keeps_what_is_there_and_adds_nothing_twice() {
    let review = reviewed(None, WILD_GAME);
    let mut tree = tree(WILD_GAME);
    let last_error = tree.line_after(NodeId::ROOT).nth(5).unwrap();
    tree.notes_mut(last_error).nags.push(chess_core::pgn::Nag(5));
    tree.notes_mut(last_error).comments.push(Comment::new("mine [%eval 9.99]"));
    review.annotate(&mut tree);
    let notes = tree.notes(last_error);
    assert_eq!((notes.nags.len(), notes.evaluation()), (1, Some(Score::Centipawns(999))));
    assert!(notes.comments[1].as_str().starts_with("Nc6 allows mate in one with Qxf7#"));
    let once = tree.to_string();
    assert!(once.contains("(3... Nxh5") && once.contains("Blunder: "), "{once}");
    assert!(once.contains("[%cause allowedMate]"), "{once}");
    review.annotate(&mut tree);
    assert_eq!(tree.to_string(), once);
}

#[test]
fn a_retry_accepts_any_good_move() {
    let review = reviewed(None, "e4 e5 Nf3 d6 Ng5");
    let retry = |text| {
        let tried = review.position(4).read_move(text).unwrap();
        review
            .retry(4, tried, EFFORT, &mut Engine::with_hash(0, 1), &mut Unwatched)
            .unwrap()
            .unwrap()
    };
    for good in ["d4", "Nc3"] {
        assert!(matches!(retry(good), RetryResult::Best | RetryResult::Good), "{good}");
    }
    assert!(matches!(retry("Ng5"), RetryResult::Played));
    let RetryResult::Poor { allows, .. } = retry("Ba6") else { panic!("Ba6 loses a bishop") };
    assert_eq!(allows.unwrap(), "leaves the bishop on a6 to be taken");
}

#[test]
fn a_verdict_that_is_there_gets_our_reason_but_no_second_mark_or_move() {
    let pgn = "[Site \"https://lichess.org/abcdefgh\"]\n\n\
        1. e4 { [%eval 0.2] } e5 { [%eval 0.2] } 2. Nf3 { [%eval 0.2] } d6 { [%eval 0.5] }\n\
        3. Ng5 $2 { [%eval -4.5] Mistake. h3 was best. } *";
    let original = tree(pgn);
    for effort in [EFFORT, Effort::nodes_in(2 * Effort::DEFAULT_TIME)] {
        let mut tree = original.clone();
        review_of(&tree, effort).annotate(&mut tree);
        let notes = tree.notes(tree.end_of_line(NodeId::ROOT));
        let prose: Vec<String> = notes.comments.iter().map(Comment::prose).collect();
        let expected = "Mistake. h3 was best. Ng5 leaves the knight on g5 to be taken.";
        assert_eq!(prose.join(" ").trim(), expected);
        assert_eq!(notes.nags, [Mark::Mistake.nag()]);
        assert_eq!(tree.nodes().count(), original.nodes().count());
        assert!(notes.comments.contains(&Comment::new("[%cause hangingPiece]")));
    }
}

#[test]
fn a_game_lost_by_ten_pawns_gets_no_marks() {
    let review = reviewed(Some("5k2/5p1p/K6P/8/b2qp3/8/8/8 w - - 0 1"), "Kb7");
    assert_eq!(review.judgement(0).unwrap().mark(), None);
    for (lead, mark) in [(999, Some(Mark::Mistake)), (1000, None)] {
        let scores = [Some(Score::Centipawns(lead)), Some(Score::Mate(3))];
        let review = Review::from_scores(game(None, "a3 h6"), scores);
        assert_eq!(review.judgement(1).unwrap().mark(), mark);
    }
}

#[test]
fn play_that_goes_on_past_a_claim_is_judged_as_it_went_on() {
    let shuffle = "Rb1 Kh8 Ra1 Kg8 Rb1 Kh8 Ra1 Kg8 Rb1 Kh8 Ra1 Kg8 h3";
    for (clock, moves) in [(0, shuffle), (96, "Rb1 Kh8 Rc1 Kg8 Rd1 Kh8 Ra1 Kg8 h3")] {
        let fen = format!("6k1/4npp1/7p/8/8/8/5PPP/R4NK1 w - - {clock} 90");
        let review = reviewed(Some(&fen), moves);
        assert_eq!(review.errors(None).count(), 0, "{moves}");
        assert!(review.performance(Color::White).unwrap().accuracy > 90.0, "{moves}");
    }
}

#[test]
fn a_repetition_that_ends_the_game_is_an_error() {
    let fen = Some("6k1/4npp1/7p/8/8/8/5PPP/R4NK1 w - - 0 90");
    let review = reviewed(fen, "Rb1 Kh8 Ra1 Kg8 Rb1 Kh8 Ra1 Kg8");
    assert_eq!(review.judgement(6).unwrap().cause(), Some(Cause::Repetition));
}
