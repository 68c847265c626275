//! Agreement with `cozy-chess`, and between our own two ways to judge a move.

use std::collections::BTreeSet;

use chess_core::{CastlingNotation, Position, perft};
use cozy_chess::Board;
use proptest::prelude::*;

use crate::support::{START, position, random_game, seeded};

fn their_moves(board: &Board) -> BTreeSet<String> {
    let mut moves = BTreeSet::new();
    board.generate_moves(|set| {
        moves.extend(set.into_iter().map(|legal| legal.to_string()));
        false
    });
    moves
}

fn board_turn_and_rights(fen: &str) -> Vec<&str> {
    fen.split(' ').take(3).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_games_agree_move_for_move(game in random_game()) {
        let mut theirs = Board::from_fen(&format!("{:#}", game[0].0), true).unwrap();
        for (ours, chosen) in game {
            let moves = ours.legal_moves();
            let spelled = moves.iter().map(|legal| legal.coordinates(CastlingNotation::Chess960));
            prop_assert_eq!(spelled.collect::<BTreeSet<_>>(), their_moves(&theirs), "{}", ours);
            prop_assert_eq!(ours.legal_move_count() as usize, moves.len());
            prop_assert_eq!(ours.checkers().0, theirs.checkers().0);
            prop_assert_eq!(ours.halfmove_clock().min(100), u32::from(theirs.halfmove_clock()));
            let our_fen = format!("{ours:#}");
            let their_fen = format!("{theirs:#}");
            prop_assert_eq!(board_turn_and_rights(&our_fen), board_turn_and_rights(&their_fen));
            theirs.play(chosen.coordinates(CastlingNotation::Chess960).parse().unwrap());
        }
    }

    #[test]
    fn judging_one_move_agrees_with_generating_all(game in random_game()) {
        // The same side's moves of two plies ago are plausible, but often no longer legal.
        for plies in game.windows(3) {
            let earlier = &plies[0].0;
            let now = &plies[2].0;
            let legal = now.legal_moves();
            for candidate in earlier.legal_moves().into_iter().chain(legal.clone()) {
                prop_assert_eq!(now.is_legal(candidate), legal.contains(&candidate), "{}", now);
            }
            let mut noisy = Vec::new();
            now.for_each_capture_or_promotion(|chosen| noisy.push(chosen));
            let expected = legal.into_iter().filter(|&chosen| {
                now.captured_by(chosen).is_some() || chosen.promotion().is_some()
            });
            prop_assert_eq!(noisy, expected.collect::<Vec<_>>());
        }
    }
}

#[test]
fn chess960_numbers_name_the_standard_arrays() {
    for number in 0..960 {
        let theirs = Board::chess960_startpos(number.into());
        assert_eq!(format!("{:#}", Position::chess960(number).unwrap()), format!("{theirs:#}"));
    }
    assert_eq!(Position::chess960(960), None);
    assert_eq!(Position::start().to_string(), START);
}

#[test]
fn perft_matches_the_published_counts() {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    assert_eq!(perft(&position(START), 0), 1);
    assert_eq!(perft(&position(START), 5), 4_865_609);
    assert_eq!(perft(&position(kiwipete), 4), 4_085_603);
}
