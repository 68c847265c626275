//! Reading moves, writing them, and the reasons for refusing them.

use chess_core::{CastlingNotation, Move, Position, Refusal};
use proptest::prelude::*;

use crate::support::{START, game, position, random_game, seeded};

const PINNED_KNIGHT: &str = "4r1k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1";
const PAWN_OR_BISHOP: &str = "4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1";
const CASTLING: &str = "4k3/8/b7/8/8/8/8/R3K2R w KQ - 0 1";
const PROMOTING: &str = "8/4P3/8/8/8/k7/8/K7 w - - 0 1";
const EN_PASSANT: &str = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1";
const THREE_QUEENS: &str = "8/7k/8/8/Q7/8/8/Q2Q3K w - - 0 1";

type Read = fn(&Position, &str) -> Result<Move, Refusal>;

/// Checks that each of `spellings`, parted by commas, gives this SAN or this refusal.
#[track_caller]
fn check_with(read: Read, position: &Position, spellings: &str, expected: &str) {
    for text in spellings.split(", ") {
        let outcome = read(position, text)
            .map_or_else(|refusal| refusal.to_string(), |legal| position.san(legal));
        assert_eq!(outcome, expected, "{text} in {position}");
    }
}

#[track_caller]
fn check(fen: &str, spellings: &str, expected: &str) {
    check_with(Position::read_move, &position(fen), spellings, expected);
    check_with(Position::read_typed_move, &position(fen), spellings, expected);
}

#[track_caller]
fn check_typed(fen: &str, spellings: &str, expected: &str) {
    check_with(Position::read_typed_move, &position(fen), spellings, expected);
}

#[test]
fn loose_spellings_with_one_meaning_are_read() {
    check(START, "e4, e2e4, e2-e4, e2–e4, Pe4, e4!?, e4+, e4#, exe4, ♙e4,  e4 ", "e4");
    check(START, "Nf3, Ng1-f3, Ngf3, N1f3, g1f3, Nxf3, ♘f3, ♞\u{FE0E}f3, Nf3+-, Nf3 ±", "Nf3");
    check(CASTLING, "O-O-O, 0-0-0, o-o-o, OOO, O–O–O, e1c1, e1a1, Ke1-c1", "O-O-O");
    check(PROMOTING, "e8=Q, e8Q, e7e8q, e8/Q, e8(Q), e8=♕, e8=Q+", "e8=Q");
    check(PROMOTING, "e8=B, e7e8b", "e8=B");
    check(EN_PASSANT, "exd6, exd6 e.p., exd6e.p., exd6ep, ed6, e5d6, xd6, e:d6", "exd6");
}

#[test]
fn san_disambiguates_by_file_then_rank_then_both() {
    check(THREE_QUEENS, "d1d4", "Qdd4");
    check(THREE_QUEENS, "a4d4", "Q4d4");
    check(THREE_QUEENS, "a1d4", "Qa1d4");
    check(THREE_QUEENS, "Qad4", "ambiguous between Qa1d4 and Q4d4");
}

#[test]
fn a_pinned_twin_needs_no_disambiguation() {
    check(PINNED_KNIGHT, "Nc3, Nbc3", "Nc3");
    assert_eq!(position(PINNED_KNIGHT).read_move("Nc3").unwrap().from().to_string(), "b1");
    check(PINNED_KNIGHT, "Nec3", "the knight on e2 is pinned by the rook on e8");
}

#[test]
fn lenient_case_never_confuses_the_b_pawn_with_a_bishop() {
    check(PAWN_OR_BISHOP, "bxc3, b2c3", "bxc3");
    check(PAWN_OR_BISHOP, "Bxc3, Bc3", "Bxc3");
    check_typed(PAWN_OR_BISHOP, "bc3", "ambiguous between bxc3 and Bxc3");
    check_typed(PAWN_OR_BISHOP, "be3, BE3", "Be3");
    check_typed(PAWN_OR_BISHOP, "b4, B4, B2B4", "b4");
    check_typed("4k3/8/8/8/8/8/1P1B4/4K3 w - - 0 1", "bb4", "Bb4");
    check_typed("4k3/8/8/8/8/2p5/3B4/4K3 w - - 0 1", "bxc3", "Bxc3");
    check("4k3/8/8/8/8/2p5/1P6/4K3 w - - 0 1", "Bxc3", "there is no white bishop");
    check(
        "1r2k3/8/8/8/8/2p5/1P1B4/1K6 w - - 0 1",
        "bxc3",
        "the pawn on b2 is pinned by the rook on b8",
    );
    check_typed(START, "nf3, NF3, G1F3", "Nf3");
    check_typed(START, "nc3, B1C3", "Nc3");
}

#[test]
fn en_passant_may_not_open_the_rank_to_the_king() {
    let game = game("4k3/3p4/8/K1P4q/8/8/8/8 b - - 0 1", "d5");
    check_with(
        Position::read_move,
        game.position(),
        "cxd6",
        "that leaves the king in check from the queen on h5",
    );
}

#[test]
fn refusals_say_why() {
    check(START, "Sf3", "`Sf3` is not a move");
    check(START, "e4e5", "there is no piece on e4");
    check(START, "Ncd4", "there is no white knight on the c-file");
    check(
        START,
        "e5",
        "no white pawn can reach e5; if you mean the black pawn on e7, it is not your turn",
    );
    check(START, "e7e5", "not your turn: White is to move, and the pawn on e7 is Black's");
    check(START, "Bc4, f1c4", "blocked by the pawn on e2");
    check(START, "Nd2", "blocked by your own pawn on d2");
    check(START, "Nd4", "no white knight can reach d4");
    check(START, "Ke3", "the king on e1 cannot reach e3");
    check(
        START,
        "exd3",
        "a pawn moves diagonally only to capture, and there is nothing to take on d3",
    );
    check("4k3/8/8/3p4/3PP3/8/8/4K3 w - - 0 1", "d5", "blocked by the pawn on d5");
    check(
        "4r1k1/8/8/8/8/8/P7/4K3 w - - 0 1",
        "a3, Ke2",
        "that leaves the king in check from the rook on e8",
    );
    check("4r1k1/8/8/8/8/8/P7/4K3 w - - 0 1", "--", "cannot pass while in check");
    check(&EN_PASSANT.replace("d6", "-"), "exd6", &Refusal::EnPassantTooLate.to_string());
    check(PROMOTING, "e8", "say what the pawn becomes on e8: =Q, =R, =B or =N");
    check(PROMOTING, "e8=K, Kb1=Q", &Refusal::PromotionImpossible.to_string());
}

#[test]
fn castling_has_all_its_conditions() {
    check(CASTLING, "O-O, e1g1", "the king castles through an attacked square, f1");
    check("4k1r1/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "the king castles into check on g1");
    check("4r1k1/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "cannot castle out of check");
    check("4k3/8/8/8/8/8/8/RN2K3 w Q - 0 1", "O-O-O", "blocked by the knight on b1");
    check("1r2k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "O-O-O", "O-O-O");
    for (moves, refusal) in [
        ("Kd1 Kd8 Ke1 Ke8", "cannot castle: the king has moved"),
        ("Rb1 Kd8 Ra1 Ke8", "cannot castle: that rook has moved or been taken"),
    ] {
        check_with(Position::read_move, game(CASTLING, moves).position(), "O-O-O, e1c1", refusal);
    }
}

#[test]
fn chess960_castling_may_swap_or_stand_still() {
    for (fen, text, after) in [
        ("4k3/8/8/8/8/8/8/5KR1 w K - 0 1", "f1g1", "4k3/8/8/8/8/8/8/5RK1 b - - 1 1"),
        ("4k3/8/8/8/8/8/8/6KR w K - 0 1", "O-O", "4k3/8/8/8/8/8/8/5RK1 b - - 1 1"),
        ("4k3/8/8/8/8/8/8/RK6 w Q - 0 1", "b1a1", "4k3/8/8/8/8/8/8/2KR4 b - - 1 1"),
        ("4k3/8/8/8/8/8/8/RK6 w Q - 0 1", "b1c1", "4k3/8/8/8/8/8/8/R1K5 b - - 1 1"),
    ] {
        assert_eq!(game(fen, text).position().to_string(), after);
    }
    check("4k3/8/8/8/8/8/8/rRK5 w Q - 0 1", "O-O-O", "the king castles into check on c1");
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn every_legal_move_round_trips(game in random_game()) {
        for (position, _) in game {
            for legal in position.legal_moves() {
                let san = position.san(legal);
                let coordinates = [CastlingNotation::Standard, CastlingNotation::Chess960].map(|style| legal.coordinates(style));
                for text in coordinates.iter().chain([&san]) {
                    prop_assert_eq!(position.read_move(text), Ok(legal), "{} in {}", text, position);
                    prop_assert_eq!(position.read_typed_move(text), Ok(legal), "{} in {}", text, position);
                }
            }
        }
    }
}
