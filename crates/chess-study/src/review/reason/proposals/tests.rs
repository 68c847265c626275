//! The reasons that two given lines support, with no engine.

use chess_core::{Game, Position, Score};

use super::*;
use crate::motifs::PlayedLine;
use crate::moves::read_line;
use crate::review::Cause;

/// A move that turns a clear lead into an even game. Each line starts with its move, and no
/// engine has a say.
fn case<'a>(position: &'a Position, worse: &str, better: &str) -> Case<'a> {
    let [worse, better] = [worse, better]
        .map(|line| PlayedLine::new(position, &read_line(position, line.split(' ')).unwrap()));
    let mut game = Game::new(position.clone());
    game.play(worse.move_at(0)).unwrap();
    Case {
        position,
        mover: position.turn(),
        played: worse.move_at(0),
        best: better.move_at(0),
        previous: None,
        game,
        worse,
        better,
        after: Score::Centipawns(0),
        before: Score::Centipawns(400),
        threat: None,
        follows_gift: false,
    }
}

fn proposed(fen: &str, worse: &str, better: &str) -> Vec<Reason> {
    proposals(&case(&format!("{fen} - 0 1").parse().unwrap(), worse, better))
}

#[track_caller]
fn says(fen: &str, worse: &str, better: &str, cause: Cause, words: &str) {
    let reasons = proposed(fen, worse, better);
    let found: Vec<_> = reasons.iter().map(|it| (it.cause(), it.to_string())).collect();
    assert!(found.contains(&(Some(cause), words.to_owned())), "{found:?}");
}

#[track_caller]
fn check(fen: &str, worse: &str, better: &str, cause: Cause) {
    let causes: Vec<_> = proposed(fen, worse, better).iter().map(Reason::cause).collect();
    assert!(causes.contains(&Some(cause)), "{causes:?}");
}

#[test]
fn a_king_leaves_the_square_of_a_passed_pawn() {
    let fen = "8/8/8/P7/3k4/8/8/7K b -";
    check(fen, "Ke5 a6 Kd6 a7 Kc7 a8=Q", "Kc5 a6 Kb6 a7 Kxa7", Cause::AllowedPassedPawn);
}

#[test]
fn a_passed_pawn_that_runs_late_or_into_a_capture_is_no_reason() {
    let is_blamed = |fen, worse, better| {
        let reasons = proposed(fen, worse, better);
        reasons.iter().any(|reason| reason.cause() == Some(Cause::AllowedPassedPawn))
    };
    let fen = "8/8/8/P7/3k4/8/8/7K b -";
    let better = "Kc5 Kg2 Kb5 Kg3 Kxa5";
    assert!(is_blamed(fen, "Ke4 Kg2 Ke3 Kg3 Ke4 a6 Kd5", better));
    assert!(!is_blamed(fen, "Ke4 Kg2 Ke3 Kg3 Ke4 Kg4 Ke3 a6 Kd4", better));
    assert!(!is_blamed(fen, "Kc4 Kg2 Kb5 a6", better));
}

#[test]
fn an_early_queen_is_chased() {
    let fen = "rnbqkbnr/ppp1pppp/8/8/8/8/PPPP1PPP/RNBQKBNR b KQkq";
    check(fen, "Qd5 Nc3 Qa5 d4", "Nf6 d4 e6 Nf3", Cause::LostTime);
}

#[test]
fn a_knight_shuts_in_the_pieces_behind_it() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq";
    check(fen, "Ne2 Nf6 Nbc3 Nc6 a3 a6", "Nf3 Nc6 Bb5 a6", Cause::PieceShutIn);
}

#[test]
fn the_greek_gift_is_let_in_or_passed_up() {
    let gift = "Bxh7+ Kxh7 Ng5+ Kg8 Qh5 Re8 Qxf7+";
    let fen = "rnbqk2r/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R b KQkq";
    check(fen, &format!("O-O {gift}"), "c5 O-O Nc6", Cause::AllowedAttack);
    let fen = "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ";
    check(fen, "a3 Be7 O-O", gift, Cause::MissedAttack);
}

#[test]
fn a_trade_leaves_the_wrong_bishop() {
    let fen = "1k6/8/r7/6B1/8/P7/1K6/5R2 w -";
    check(fen, "Rf6 Rxf6 Bxf6 Ka8", "Kb3 Kb7 a4 Rg6", Cause::DrawnEnding);
}

#[test]
fn a_check_comes_before_the_recapture() {
    let fen = "r1bqk1nr/pppp1ppp/2n5/2b5/3NP3/8/PPP2PPP/RNBQKB1R w KQkq";
    check(fen, "Nxc6 Bxf2+ Kxf2 dxc6", "Be3 Qf6 c3 Nge7", Cause::AllowedInBetweenMove);
}

#[test]
fn a_capture_can_wait() {
    let fen = "r4r2/pbq1n1k1/1p2pp1p/1N2n1p1/2P1B3/P4N2/1PQ2PPP/R2R2K1 b -";
    let words = "takes too soon, as Bxf3 gets the bishop away; Bxe4 takes it first";
    says(fen, "Nxf3+ Bxf3 Qc8", "Bxe4 Qxe4 Nxf3+ gxf3 Qc8", Cause::MissedInBetweenMove, words);
}

#[test]
fn a_piece_goes_where_it_does_little() {
    let fen = "6k1/1p3ppp/8/8/3B4/8/5PPP/6K1 w -";
    let words = "retreats the bishop to a1, where it has far less scope than on d4";
    says(fen, "Ba1 h6 h3", "h3 h6 Kh2", Cause::PassivePiece, words);
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq";
    let words = "puts the knight out of play on h6, at the edge of the board";
    says(fen, "Nh6 c3 d6 d4 Be7 h3", "Bc5 c3 Nf6", Cause::PassivePiece, words);
}

#[test]
fn a_pawn_is_taken_that_could_have_waited() {
    let fen = "6k1/6p1/2p5/R3p3/1pP1P3/1P1P2r1/P7/5K2 w -";
    let reasons = proposed(fen, "Rxe5 Rxd3 Ke2 Rg3 Re6 c5", "Ke2 Rg2+ Kf3 Rh2 Rxe5 Rxa2");
    assert_eq!(reasons[0].to_string(), "ignores the threat to the pawn on d3; Ke2 guards d3");
}

#[test]
fn a_long_gain_is_told_by_its_first_threat() {
    let fen = "2r2rk1/1R3ppp/4p3/3pn1q1/8/1Q1PP3/1B3PPP/5RK1 w -";
    let words = "misses f4, which attacks the queen on g5 and the knight on e5 at once";
    says(fen, "Bxe5 Qxe5 Rb1", "f4 Qg4 Bxe5 Qe2 Qd1", Cause::MissedTactic, words);
    let fen = "r2qk2r/ppp2p2/2nbpn1p/3p1bp1/2PP4/1QN1PNB1/PP3PPP/R3KB1R b KQkq";
    let words = "allows Qa4, which pins the knight on c6 to the king";
    says(fen, "b6 Qa4 Qd7 Nb5", "Rb8 cxd5 exd5", Cause::AllowedPin, words);
}

#[test]
fn a_pinned_pawn_threatens_nothing() {
    let fen = "6rk/5p1p/3pq3/8/1Q6/8/1P3PPP/5RK1 b -";
    let reasons = proposed(fen, "Qh3 Qd4+ Rg7 Qxg7+ Kxg7 gxh3", "Rg4 Qc3+ Qe5 Qc8+ Rg8");
    assert!(!reasons.is_empty());
    assert!(reasons.iter().all(|it| !it.to_string().contains("threatens the queen")));
}

#[test]
fn a_piece_is_chased_into_a_fork() {
    let fen = "r1bqk2r/pppp1ppp/3b1n2/4n3/2B1P3/5N2/PPP2PPP/RNBQK2R w KQkq";
    let reasons = proposed(fen, "Bb3 O-O O-O", "Nxe5 Bxe5 f4 Bd6 e5 Bb4+ c3 Bc5 exf6");
    let words = "misses Nxe5 Bxe5 f4 Bd6 e5, which attacks the bishop on d6 and the knight on f6";
    assert!(reasons[0].to_string().starts_with(words), "{}", reasons[0]);
}

#[test]
fn a_piece_that_stops_a_mate_is_not_called_trapped() {
    let fen = "r4r1k/p6p/6p1/4b3/7R/1Q1B1q2/1PP2P2/5RK1 b -";
    let words = "misses Rf4, which attacks the rook on h4 while it is needed to stop Rg4#";
    says(fen, "Kg7 Qc4 Rf7", "Rf4 Qe6 Rxh4 Qxe5+ Kg8 Qe6+", Cause::MissedTactic, words);
}

#[test]
fn both_threats_of_a_discovered_attack_are_named() {
    let fen = "r1b1k1nr/1pp2ppp/p1p5/2b5/4Pq2/5N2/PPPP1PPP/RNBQ1RK1 w kq";
    let words = "misses d4, which threatens the queen on f4 and the bishop on c5 at once";
    says(fen, "d3 Qf6 Bg5", "d4 Qd6 dxc5 Qxc5 Qd4 Qxd4 Nxd4", Cause::MissedTactic, words);
}

#[test]
fn a_threat_that_both_moves_make_is_no_difference() {
    let fen = "r2q1rk1/pb2npp1/1pn1p2p/2b5/Q1P1BB2/5N2/PP3PPP/RN3RK1 b -";
    let gains_time = |worse| {
        let reasons = proposed(fen, worse, "f5 Bc2 Ng6");
        reasons.iter().any(|reason| reason.cause() == Some(Cause::MissedTempo))
    };
    assert!(gains_time("a6 Nc3 Rc8"));
    assert!(!gains_time("g5 Bg3 Rc8"));
}

#[test]
fn a_pawn_leaves_the_cover_of_the_king() {
    let fen = "r2qkb1r/1pp3pp/p1n2p2/3p3b/3PP3/P3BN1P/1P3PP1/RN1Q1RK1 w kq";
    check(fen, "g4 Bf7 Nc3 Qd7", "exd5 Qxd5 Nc3 Qf7", Cause::WeakenedKing);
}

#[test]
fn a_won_ending_is_missed_though_the_move_trades_too() {
    let fen = "3r2k1/5ppp/1b6/8/8/1P2B3/P4PPP/3R1K2 w -";
    let position: Position = format!("{fen} - 0 1").parse().unwrap();
    let mut case = case(&position, "Bxb6 Rxd1+ Ke2 Rb1", "Rxd8+ Bxd8 Ke2 Kf8");
    case.after = Score::Centipawns(-150);
    let words = "misses Rxd8+ Bxd8, which trades into a won bishop ending";
    assert_eq!(trades::into_ending(&case).unwrap().to_string(), words);
}

#[test]
fn the_checks_of_a_lone_rook_are_no_pressure_on_the_king() {
    let fen = "1k6/8/r4R2/6B1/8/P7/1K6/8 b -";
    let reasons = proposed(fen, "Rxf6 Bxf6 Ka8", "Ra5 Bf4+ Kb7 Kb3 Rb5+ Kc4 Rc5+");
    assert!(reasons.iter().all(|reason| !reason.to_string().contains("pressure")));
}
