use chess_core::{Color, Position};
use chess_engine::{Engine, Limits, Unwatched};

use super::{Cause, Claim, ClaimedOutcome, Reason};
use crate::review::{Effort, Review};
use crate::testing::{analysed, game};

/// Enough for most positions here, and for the few that need a longer look.
const QUICK: Effort = Effort::Nodes(1_000_000);
const THOROUGH: Effort = Effort::Nodes(5_000_000);

/// The reason for the last of `moves`.
#[track_caller]
fn reason(effort: Effort, fen: &str, moves: &str) -> Reason {
    let review = analysed(Review::new(game(Some(&format!("{fen} - 0 1")), moves)), effort);
    review.judgements().next_back().unwrap().reason().expect("the move is an error")
}

/// Checks the cause, and how the words start.
#[track_caller]
fn assert_says(reason: &Reason, cause: Cause, start: &str) {
    assert_eq!(reason.cause(), Some(cause), "{reason}");
    assert!(reason.to_string().starts_with(start), "{reason}");
}

/// The same for the quick reason for the last of `moves`.
#[track_caller]
fn check(fen: &str, moves: &str, cause: Cause, start: &str) {
    assert_says(&reason(QUICK, fen, moves), cause, start);
}

#[test]
fn a_trade_leads_to_a_lost_pawn_ending() {
    let words = "trades into a lost pawn ending after Rxf4+ Kxf4";
    check("8/8/6pk/8/r5K1/8/8/5R2 w -", "Rf4", Cause::LostEnding, words);
}

#[test]
fn a_queen_that_is_only_traded_is_not_said_to_hang() {
    let words = reason(QUICK, "5rk1/1p4pp/8/8/8/6P1/1Pq4P/R3Q1K1 b -", "Qf2+").to_string();
    assert!(words.contains("wins a rook") && !words.contains("queen"), "{words}");
}

#[test]
fn perpetual_check_is_told_before_the_pawns_that_it_takes() {
    let fen = "4qr1k/4p1bp/Q5p1/3P2N1/8/1R5P/P1r2PP1/1R4K1 w -";
    let words = "allows perpetual check after Rfxf2";
    assert_says(&reason(THOROUGH, fen, "Ne6"), Cause::AllowedPerpetualCheck, words);
}

#[test]
fn where_both_moves_take_back_the_reason_says_what_differs() {
    let fen = "r2qkbnr/pp3ppp/2n5/3p4/3P2P1/4P3/PPP2PP1/RN1QKB1R b KQkq";
    let words = "takes back the wrong way: it opens the e-file in front of the king, while Qxd4";
    check(fen, "Nxd4 exd4", Cause::WrongRecapture, words);
}

#[test]
fn no_gain_is_claimed_that_the_best_defence_avoids() {
    let reason = reason(QUICK, "r1bqkb1r/ppp2ppp/2n5/3np1N1/2B5/3P4/PPP2PPP/RNBQK2R b KQkq", "Bc5");
    assert!(reason.allowed().is_none() && !reason.to_string().contains("win"), "{reason}");
}

#[test]
fn a_threat_is_ignored_only_if_it_was_there_before() {
    let words = "ignores the threat of Nc7+, which forks the king and the rook";
    check("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b -", "h6", Cause::IgnoredThreat, words);
    let words = "allows Nc7+, which forks the king and the rook";
    check("r4k2/pp3ppp/8/1N6/8/8/PP3PPP/6K1 b -", "Ke8", Cause::AllowedTactic, words);
}

#[test]
fn a_move_that_stops_a_mate_has_not_ignored_the_threat() {
    let reason =
        reason(QUICK, "r2qkbnr/1pBbp2p/p4pp1/3Q4/1nBP4/4P3/PPP2PPP/RN2K1NR b KQkq", "Qxc7");
    assert_ne!(reason.cause(), Some(Cause::IgnoredThreat), "{reason}");
}

#[test]
fn a_defender_is_moved_away_or_cut_off() {
    let fen = "3r2k1/1b3pp1/7p/8/3N4/7P/5PP1/3R2K1 w -";
    let words = "takes the rook away from guarding the knight on d4, which is lost to Rxd4";
    check(fen, "Ra1", Cause::DefenderMoved, words);
    let fen = "3r2k1/1bn2pp1/7p/8/3N4/7P/5PP1/3RKB2 w -";
    check(fen, "Bd3", Cause::DefenderBlocked, "cuts the rook on d1 off from the knight on d4");
}

#[test]
fn a_defender_is_overloaded_or_drawn_away() {
    let fen = "4r1k1/p2q1pp1/5n1p/8/8/5Q1P/PB3PP1/4RK2 b -";
    let words = "allows Rxe8+, as the queen on d7 is overloaded: after Qxe8, Qxd5 wins a knight";
    check(fen, "Nd5", Cause::DefenderOverloaded, words);
    let fen = "6k1/pQ4p1/5q2/4r3/8/P7/1P4P1/K6R b -";
    check(fen, "Qf7", Cause::DefenderDeflected, "allows Rh8+, which draws the king on g8 away");
}

#[test]
fn castling_is_lost_and_pawns_are_wrecked() {
    let fen = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R b KQkq";
    check(fen, "Ke7", Cause::LostCastling, "gives up the right to castle");
    let fen = "r1bq1rk1/pppp1ppp/2n2n2/2b1p1B1/2B1P3/2NP1N2/PPP2PPP/R2QK2R b KQ";
    let words = "allows Bxf6 gxf6, which breaks up the pawns in front of Black's king";
    assert_says(&reason(THOROUGH, fen, "Qe8"), Cause::WreckedPawns, words);
}

#[test]
fn a_piece_that_the_opponent_offers_is_not_a_piece_won() {
    let fen = "r1bq1rk1/pppnbppp/4p3/3pP3/3P3P/2NB1N2/PPP2PP1/R2QK2R b KQ";
    let reason = reason(QUICK, fen, "a6");
    assert!(reason.missed().is_none(), "{reason}");
}

#[test]
fn a_capture_that_both_lines_allow_may_win_more_in_one() {
    let reason =
        reason(THOROUGH, "rnbqkb1r/pppp1ppp/5n2/4p3/3PP3/5N2/PPP2PPP/RNBQKB1R b KQkq", "Bd6");
    assert!(reason.allowed().is_some(), "{reason}");
}

#[test]
fn a_shield_steps_out_of_the_way() {
    let fen = "3q2k1/5ppp/5n2/6B1/8/7P/4QPP1/6K1 b -";
    let words = "opens the bishop's line to the queen on d8, which is lost to Bxd8";
    check(fen, "Nd7", Cause::OpenedLine, words);
}

#[test]
fn a_capture_is_named_before_any_finer_point() {
    let fen = "r2q2k1/p2n2pp/5p2/2QPRb2/1Pp5/2N4P/2P2PP1/5RK1 b -";
    let words = "takes only the rook on e5, when Nxc5 takes the queen on c5";
    check(fen, "Nxe5", Cause::MissedCapture, words);
    let fen = "1kBr3r/pp5p/3p2p1/3N4/5P2/3P1n2/PPP4P/2K1R1R1 w -";
    check(fen, "Re7", Cause::IgnoredThreat, "ignores the threat to the rook on g1");
}

#[test]
fn a_piece_given_away_is_told_with_the_mate_that_follows() {
    let fen = "3r2k1/5ppp/8/8/8/8/5PPP/2Q3K1 w -";
    check(fen, "Qd1", Cause::AllowedMate, "gives away the queen, and allows a back-rank mate");
}

#[test]
fn a_claim_fails_where_best_play_does_not_bear_it_out() {
    let holds = |fen: &str, moves: &str, outcome| {
        let claim = Claim { line: game(Some(fen), moves).moves().to_vec(), outcome };
        let mut engine = Engine::with_hash(0, 1);
        let limits = Limits::nodes(10_000);
        claim.holds(&game(Some(fen), ""), &mut engine, &limits, &mut Unwatched).unwrap()
    };
    let side = Color::White;
    let gain = |points| ClaimedOutcome::Material { side, points, since: 0 };
    let fork = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/3R2K1 w - - 0 1";
    assert!(holds(fork, "Nc7+", gain(5)));
    assert!(holds(fork, "Nc7+", ClaimedOutcome::Win(side)));
    assert!(holds(fork, "Nc7+ Ke7 Nxa8", ClaimedOutcome::BestPlay));
    for outcome in
        [gain(9), ClaimedOutcome::Mate(side), ClaimedOutcome::Draw, ClaimedOutcome::Win(!side)]
    {
        assert!(!holds(fork, "Nc7+", outcome), "{outcome:?}");
    }
    assert!(!holds(fork, "Nc7+ Ke7 Rd7+", ClaimedOutcome::BestPlay));
    let start = Position::start().to_string();
    for outcome in [gain(1), ClaimedOutcome::Attack(side), ClaimedOutcome::PassedPawn(side)] {
        assert!(!holds(&start, "Nf3", outcome), "{outcome:?}");
    }
}

#[test]
fn names_parse_back_and_are_all_in_the_manual() {
    let manual = include_str!("../../../../../docs/review.md");
    for cause in Cause::all() {
        assert_eq!(cause.name().parse(), Ok(cause));
        assert!(format!("{cause:?}").eq_ignore_ascii_case(cause.name()));
        assert!(manual.contains(&format!("`{}`", cause.name())), "{}", cause.name());
    }
    assert!("positional".parse::<Cause>().is_err());
}
