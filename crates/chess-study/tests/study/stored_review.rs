//! A review that is stored in its game, written as PGN, and read again.

use chess_core::Color;
use chess_core::tree::{Comment, GameTree, NodeId};
use chess_study::filter::{Annotation, Rewrite};
use chess_study::motifs::Motif;
use chess_study::review::{Cause, Effort, Judgement, Kind, Mark, Review, stored};

use crate::games::{game, review_of};

const WILD: &str = "1. e4 e5 2. Qh5 Nf6 3. Bc4 Nc6 4. Qxf7# 1-0";
const ANALYSED_BY_LICHESS: &str = r#"[Site "https://lichess.org/abcdefgh"]

1. e4 { [%eval 0.2] } e5 { [%eval 0.2] } 2. Nf3 { [%eval 0.2] } d6 { [%eval 0.5] }
3. Ng5 $4 { [%eval -4.5] Blunder. d4 was best. } (3. d4 exd4) Qxg5 { [%eval -4.6] } 0-1"#;
const WITH_OWN_NOTES: &str = r#"[WhiteAccuracy "99"]

{ My best game. } 1. e4 e5 2. Qh5 Nf6 $1 { Blunder: or is it? [%eval 9.99] } 3. Bc4 $3
(3. Qxe5+ { was safe }) Nc6 { [%cause lostTime] [%clk 0:01:00] } 4. Qxf7# 1-0"#;
const BLACK_FIRST: &str = r#"[FEN "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 30"]

30... Ra2 31. h3 Ra3 32. Re8# 1-0"#;
const CHESS960: &str = r#"[Variant "Chess960"]
[FEN "nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w GBgb - 0 1"]

1. O-O e5 2. e3 Bg5 3. Bg4 d5 4. a3 Bxg4 5. b3 O-O-O 0-1"#;

fn read(pgn: &str) -> GameTree {
    game(pgn).parse().0
}

fn stored_text(pgn: &str) -> String {
    let mut tree = read(pgn);
    review_of(&tree).store(&mut tree);
    tree.to_string()
}

/// All that a review can be asked.
fn findings(review: &Review) -> Vec<String> {
    let of_move = |it: Judgement| {
        let reason = it.reason().map(|reason| (reason.is_punished(), reason.names_best()));
        let verdict = (it.mark(), it.explanation(), it.cause(), it.kind(), it.motifs(), reason);
        format!("{:?}", (verdict, it.before, it.after, it.best_line(), it.refutation()))
    };
    let of_side = |side| format!("{:?}", review.performance(side));
    review.judgements().map(of_move).chain(Color::ALL.map(of_side)).collect()
}

#[test]
fn a_stored_review_says_all_that_the_review_said() {
    for pgn in [WILD, ANALYSED_BY_LICHESS, WITH_OWN_NOTES, BLACK_FIRST, CHESS960] {
        let mut tree = read(pgn);
        let review = review_of(&tree);
        assert!(review.errors(None).count() > 0, "{pgn}");
        review.store(&mut tree);
        let text = tree.to_string();
        let (tags, moves) = text.split_once("\n\n").unwrap();
        let rewrapped = format!("{tags}\n\n{}", moves.replace("} {", "").replace(' ', "\r\n "));
        for copy in [&text, &rewrapped] {
            let restored = Review::stored(&read(copy)).expect(copy);
            assert_eq!(findings(&restored), findings(&review), "{copy}");
        }
        assert_eq!(stored_text(&text), text);
    }
}

#[test]
fn storing_keeps_the_notes_of_the_game_and_shows_no_command_as_words() {
    let text = stored_text(WITH_OWN_NOTES);
    for kept in ["My best game.", "Nf6 $1", "[%eval 9.99]", "Bc4 $3", "was safe", "[%clk 0:01:00]"]
    {
        assert!(text.contains(kept), "{kept} in {text}");
    }
    let mut annotated = read(WITH_OWN_NOTES);
    review_of(&annotated).annotate(&mut annotated);
    let words = |tree: &GameTree| -> String {
        tree.nodes().flat_map(|node| &tree.notes(node).comments).map(Comment::prose).collect()
    };
    assert_eq!(words(&read(&text)), words(&annotated));
    assert_ne!(read(&text).tags.get("WhiteAccuracy"), Some("99"));
}

#[test]
fn a_review_is_stale_once_the_main_line_is_another() {
    let stored = read(&stored_text("1. e4 e5 2. Qh5 Nf6 *"));
    let end = stored.end_of_line(NodeId::ROOT);
    let add = |tree: &mut GameTree, node, text| {
        let played = tree.position_at(node).read_move(text).unwrap();
        tree.add_move(node, played).unwrap()
    };
    let [mut played_on, mut cut, mut changed, mut with_variation] =
        [(); 4].map(|()| stored.clone());
    add(&mut played_on, end, "Qxe5+");
    cut.delete(end);
    let other = add(&mut changed, stored.parent(end).unwrap(), "a6");
    changed.make_main_line(other);
    for mut tree in [played_on, cut, changed] {
        assert!(Review::stored(&tree).is_none(), "{tree}");
        Review::forget_if_stale(&mut tree);
        assert!(!Review::is_stored(&tree.tags));
        review_of(&tree).store(&mut tree);
        assert!(Review::stored(&tree).is_some());
    }
    add(&mut with_variation, NodeId::ROOT, "d4");
    Review::forget_if_stale(&mut with_variation);
    assert!(Review::stored(&with_variation).is_some());
}

#[test]
fn the_text_of_a_game_shows_whether_its_review_is_still_whole() {
    let is_in = |text: &str| Review::is_in(&game(text), &game(text).tags());
    let text = stored_text("1. e4 e5 2. Qh5 Nf6 *");
    assert!(is_in(&text));
    assert!(!is_in(&text.replacen("[%review", "[%other", 1)));
    assert!(!is_in(&text.replacen("1. e4", "1. e3", 1)));

    let strip = |unwanted| {
        let rewrite = Rewrite { strip: vec![unwanted], adds_opening: false };
        rewrite.apply(&game(&text)).unwrap()
    };
    assert!(!Review::is_stored(&strip(Annotation::Comments).tags));
    assert!(is_in(&strip(Annotation::Variations).to_string()));
}

#[test]
fn a_damaged_review_is_no_review() {
    let text = stored_text(WILD);
    for (whole, damaged) in [
        ("[%review 15", "[%other 15"),
        ("[%review 15", "[%review 15 Qh8"),
        ("[%review 15", "[%review -2147483648"),
        ("[%error blunder", "[%error"),
        ("[Review \"1 ", "[Review \"2 "),
    ] {
        assert!(Review::stored(&read(&text.replacen(whole, damaged, 1))).is_none(), "{damaged}");
    }
}

#[test]
fn more_time_or_another_engine_gives_a_second_opinion() {
    let tree = read(&stored_text(WILD));
    assert!(Review::of(&tree, Effort::nodes_in(Effort::DEFAULT_TIME)).is_restored());
    for effort in [Effort::nodes_in(2 * Effort::DEFAULT_TIME), Effort::Time(Effort::DEFAULT_TIME)] {
        assert_eq!(Review::of(&tree, effort).judgements().count(), 0);
    }
}

#[test]
fn comments_alone_give_the_scores_and_the_errors() {
    let tree = read(&stored_text(ANALYSED_BY_LICHESS));
    let notes = tree.notes(tree.line_after(NodeId::ROOT).nth(4).unwrap());
    let comments = || notes.comments.iter().map(Comment::as_str);
    assert_eq!(comments().find_map(stored::score_in), Some(chess_core::Score::Centipawns(-450)));
    let error = (Mark::Blunder, Kind::Other(Cause::HangingPiece));
    assert_eq!(comments().find_map(stored::error_in), Some(error));
}

#[test]
fn every_kind_is_read_from_its_name() {
    let tactics = Motif::ALL.into_iter().flat_map(|it| [Kind::Allowed(it), Kind::Missed(it)]);
    for kind in tactics.chain(Cause::all().map(Kind::Other)).chain([Kind::Unexplained]) {
        assert_eq!(kind.name().parse(), Ok(kind));
    }
}
