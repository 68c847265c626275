//! Reading and writing FEN.

use chess_core::Position;
use proptest::prelude::*;

use crate::support::{START, game, position, random_game, seeded};

#[test]
fn other_spellings_are_written_the_standard_way() {
    for (read, written) in [
        ("4k3/8/8/8/8/8/8/4K2R w K -", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
        ("  4k3/8/8/8/8/8/8/4K2R\tb  H - 3 0\r\n", "4k3/8/8/8/8/8/8/4K2R b K - 3 1"),
        ("1r2k1r1/8/8/8/8/8/8/1R2K1RR w GBgb - 0 1", "1r2k1r1/8/8/8/8/8/8/1R2K1RR w GQkq - 0 1"),
        // No pawn can capture; then one that could is pinned along the rank; then one can.
        ("4k3/8/8/3p4/8/8/8/4K3 w - d6 0 1", "4k3/8/8/3p4/8/8/8/4K3 w - - 0 1"),
        ("4k3/8/8/K1Pp3q/8/8/8/8 w - d6 0 1", "4k3/8/8/K1Pp3q/8/8/8/8 w - - 0 1"),
        ("4k3/8/8/K1Pp4/8/8/8/8 w - d6 0 1", "4k3/8/8/K1Pp4/8/8/8/8 w - d6 0 1"),
    ] {
        assert_eq!(position(read).to_string(), written);
    }
    assert_eq!(format!("{:#}", position(START)), START.replace("KQkq", "HAha"));
}

#[test]
fn the_en_passant_square_appears_only_when_the_capture_is_legal() {
    assert_eq!(game(START, "e4").position().en_passant(), None);
    assert_eq!(game(START, "e4 a6 e5 d5").position().en_passant(), "d6".parse().ok());
}

#[test]
fn refusals_name_the_cause() {
    for (fen, cause) in [
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has 0 kings"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "White has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", "the pawn on a8 is on a back rank"),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", "Black is in check, but it is not Black's turn"),
        ("8/8/8/8/8/8/8/Kk6 w - -", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K1RR w HG -", "White has a castling right"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "skipped the en passant square e6"),
        ("4k3/8/8/8/8/8/8/4K3 w", "not 2"),
        ("4k3/8/8/8/8/8/4K3 w - -", "7 ranks"),
        ("4k4/8/8/8/8/8/8/4K3 w - -", "`4k4` does not have 8 squares"),
        ("4k2x/8/8/8/8/8/8/4K3 w - -", "`x` is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3 white - -", "not `white`"),
        ("4k3/8/8/8/8/8/8/4K3 w Z -", "not `Z`"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "not `e9`"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "`-1` is not a move counter"),
    ] {
        let error = fen.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn stale_castling_rights_are_dropped_and_named() {
    for (fen, kept, dropped) in [
        ("4k3/8/8/8/8/8/8/R3K3 w KQ -", " Q ", "`K`"),
        ("r7/4k3/8/8/8/8/8/4K2R w Kq -", " K ", "`q`"),
        ("8/1k3KP1/8/8/8/8/8/8 w KQkq - 1 1", " - - ", "`KQkq`"),
    ] {
        let read: chess_core::Fen = fen.parse().unwrap();
        assert!(read.position.to_string().contains(kept), "{fen}");
        assert!(read.stale_castling.unwrap().to_string().contains(dropped), "{fen}");
    }
}

#[test]
fn a_line_of_epd_is_a_position() {
    let board = "4k3/8/8/8/8/8/8/4K2R w K -";
    for (rest, counters) in [
        (" bm Rh8+; id \"a; b\";", "0 1"),
        (" bm Rh8+", "0 1"),
        (";", "0 1"),
        (" 3 9 ;D1 15 ;D2 66", "3 9"),
        (" acd 4; hmvc 3; fmvn 9;", "3 9"),
    ] {
        assert_eq!(position(&format!("{board}{rest}")).to_string(), format!("{board} {counters}"));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Equality includes the key, so this also checks its incremental updates.
    #[test]
    fn both_spellings_round_trip(game in random_game()) {
        for (before, _) in game {
            prop_assert_eq!(&position(&before.to_string()), &before);
            prop_assert_eq!(&position(&format!("{before:#}")), &before);
        }
    }
}
