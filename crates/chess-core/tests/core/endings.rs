//! Games: endings, claims, captures and undo.

use chess_core::{Color, DrawClaim, Ending, Game, GameResult, Refusal, Role};
use proptest::prelude::*;

use crate::support::{START, game, position, random_game, seeded};

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

#[test]
fn the_choice_of_promotion_decides_the_game() {
    let fen = "8/1P6/k7/8/K7/8/8/8 w - - 0 1";
    assert_eq!(game(fen, "b8=Q").ending(), Some(Ending::Stalemate));
    assert_eq!(game(fen, "b8=R").ending(), None);
    assert_eq!(game(fen, "b8=N").ending(), Some(Ending::InsufficientMaterial));
}

#[test]
fn fifty_moves_is_a_claim_seventy_five_is_automatic_and_mate_beats_both() {
    for (clock, claim, ending) in [
        (49, None, None),
        (98, None, None),
        (99, Some(DrawClaim::FiftyMoves), None),
        (148, Some(DrawClaim::FiftyMoves), None),
        (149, None, Some(Ending::SeventyFiveMoves)),
    ] {
        let fen = format!("7k/8/6K1/8/8/8/8/R7 w - - {clock} 90");
        let quiet = game(&fen, "Ra2");
        assert_eq!((quiet.available_claim(), quiet.ending()), (claim, ending), "{clock}");
        assert_eq!(game(&fen, "Ra8#").ending(), Some(Ending::Checkmate { winner: Color::White }));
    }
}

#[test]
fn threefold_is_a_claim_and_fivefold_is_automatic() {
    assert_eq!(game(START, SHUFFLE).ending_or_claim(), None);
    let third = game(START, &SHUFFLE.repeat(2));
    assert_eq!(third.ending(), None);
    assert_eq!(third.ending_or_claim(), Some(Ending::Claimed(DrawClaim::ThreefoldRepetition)));
    assert_eq!(game(START, &SHUFFLE.repeat(3)).ending(), None);
    assert_eq!(game(START, &SHUFFLE.repeat(4)).ending(), Some(Ending::FivefoldRepetition));
}

#[test]
fn positions_repeat_only_with_the_same_possible_moves() {
    let claim = |moves: String| game(START, &moves).available_claim();
    // A double step that no pawn can answer changes nothing; one that can does.
    assert!(claim(format!("e4 e5 {}", SHUFFLE.repeat(2))).is_some());
    assert!(claim(format!("e4 a6 e5 d5 {}", SHUFFLE.repeat(2))).is_none());
    assert!(claim(format!("e4 e5 {}", "Ke2 Ke7 Ke1 Ke8 ".repeat(2))).is_none());
}

#[test]
fn automatic_endings_bind_live_play_only() {
    let mut over = game(START, &SHUFFLE.repeat(4));
    let next = over.position().read_move("e4").unwrap();
    assert_eq!(over.play(next), Err(Refusal::GameOver(Ending::FivefoldRepetition)));
    assert_eq!(over.replay(next), Ok(()));
    assert_eq!(over.replay(next), Err(Refusal::ForeignMove));
    assert_eq!(over.play(over.position().pass().unwrap()), Err(Refusal::PassInPlay));
}

#[test]
fn insufficient_material() {
    for (back_rank, is_insufficient) in [
        ("K6k", true),
        ("KB5k", true),
        ("KN5k", true),
        ("KB1B1b1k", true),
        ("KBb4k", false),
        ("KN4nk", false),
        ("KNN4k", false),
        ("KN4bk", false),
    ] {
        assert_eq!(
            position(&format!("8/8/8/8/8/8/8/{back_rank} w - -")).is_insufficient_material(),
            is_insufficient,
            "{back_rank}"
        );
    }
}

#[test]
fn a_fallen_flag_loses_only_if_a_mate_is_possible() {
    let win = GameResult::Win(Color::White);
    for (fen, result) in [
        ("7k/7p/8/8/8/8/8/KN6 b - - 0 1", win),
        ("7k/7p/8/8/8/8/8/K7 b - - 0 1", GameResult::Draw),
        ("7k/7q/8/8/8/8/8/KN6 b - - 0 1", GameResult::Draw),
        ("7k/7r/8/8/8/8/8/KN6 b - - 0 1", win),
        ("7k/7r/8/8/8/8/8/KB6 b - - 0 1", GameResult::Draw),
        ("7k/7n/8/8/8/8/8/KB6 b - - 0 1", win),
    ] {
        assert_eq!(Ending::on_time(Color::Black, &position(fen)).result(), result, "{fen}");
    }
}

#[test]
fn castling_captures_nothing_and_en_passant_a_pawn() {
    assert!(game("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O").captured_by(Color::White).is_empty());
    let game = game(START, "e4 a6 e5 d5 exd6 Qxd6 Bxa6");
    assert!(game.captured_by(Color::White).iter().eq(&[Role::Pawn.of(Color::Black); 2]));
    assert!(game.captured_by(Color::Black).iter().eq(&[Role::Pawn.of(Color::White)]));
    assert_eq!(game.position().material_balance(), 1);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn undo_retraces_the_game_and_its_captures(plies in random_game()) {
        let mut game = Game::new(plies[0].0.clone());
        for &(_, chosen) in &plies {
            game.replay(chosen).unwrap();
        }
        for (before, chosen) in plies.iter().rev() {
            prop_assert_eq!(game.undo(), Some(*chosen));
            prop_assert_eq!(game.position(), before);
            for color in Color::ALL {
                let left = before.by_color(!color).len() as usize;
                prop_assert_eq!(game.captured_by(color).len(), 16 - left);
            }
        }
        prop_assert_eq!(game.undo(), None);
    }
}
