use chess_core::{Move, Position};

use super::*;
use crate::moves::read_line;

fn moves(start: &Position, text: &str) -> Vec<Move> {
    read_line(start, text.split_whitespace()).unwrap()
}

fn tactic(fen: &str, line: &str) -> Option<Tactic> {
    let start: Position = fen.parse().unwrap();
    Tactic::of_line(&start, None, &moves(&start, line))
}

#[track_caller]
fn check(fen: &str, line: &str, themes: &str, sentence: &str) {
    let tactic = tactic(fen, line).expect("the line wins something");
    let found: Vec<&str> = tactic.motifs().into_iter().map(Motif::theme).collect();
    assert_eq!((found.join(" ").as_str(), tactic.to_string().as_str()), (themes, sentence));
}

#[test]
fn a_loose_piece_hangs_and_a_loose_pawn_has_no_motif() {
    let fen = "4k3/8/8/p3n3/8/8/1B6/R3K3 w - - 0 1";
    check(fen, "Bxe5", "hangingPiece", "Bxe5 wins the knight on e5.");
    check(fen, "Rxa5", "", "Rxa5 wins the pawn on a5.");
}

#[test]
fn a_piece_that_is_only_traded_is_not_said_to_be_won() {
    let fen = "5rk1/6pp/8/8/8/6P1/5q1P/5QK1 w - - 0 1";
    check(fen, "Qxf2 Rxf2 Kxf2", "hangingPiece", "After Qxf2 Rxf2, Kxf2 wins a rook.");
}

#[test]
fn an_even_trade_is_no_tactic_even_if_the_line_stops_in_the_middle() {
    assert!(tactic("4k3/8/3p4/4n3/8/8/1B6/4K3 w - - 0 1", "Bxe5").is_none());
    assert!(tactic("4k3/8/3p4/4n3/8/8/1B6/4K3 w - - 0 1", "").is_none());
}

#[test]
fn taking_back_is_no_tactic() {
    let before: Position = "4k3/8/3p4/4n3/8/8/1B6/4K3 w - - 0 1".parse().unwrap();
    let line = moves(&before, "Bxe5 dxe5");
    assert!(
        Tactic::of_line(&before.after(line[0]), Some((&before, line[0])), &line[1..]).is_none()
    );
}

#[test]
fn a_fork_counts_only_if_it_collects() {
    let fen = "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1";
    check(fen, "Nc7+ Kd7 Nxa8", "fork", "Nc7+ forks the king and the rook.");
    assert!(tactic(fen, "Nc7+ Kd7 Nb5").is_none());
}

#[test]
fn a_fork_may_follow_a_sacrifice() {
    let sentence = "After Rh8+ Kxh8, Nxf7+ forks the king and the queen.";
    check("6k1/5pp1/3q4/6N1/8/8/6P1/6KR w - - 0 1", "Rh8+ Kxh8 Nxf7+ Kg8 Nxd6", "fork", sentence);
}

#[test]
fn pins_are_made_and_used() {
    let sentence = "Bb5 pins the queen on d7 to the king.";
    check("4k3/3q4/8/8/P7/8/8/4KB2 w - - 0 1", "Bb5 Qxb5 axb5", "pin", sentence);
    let sentence = "f4 attacks the knight on e5 while it is pinned to the king.";
    check("4k3/8/3p4/4n3/8/8/5P2/4RK2 w - - 0 1", "f4 Kd7 fxe5 dxe5", "pin", sentence);
    let sentence = "Qxg6 takes a knight, as the pawn on f7 is pinned to the king.";
    check("6k1/5pp1/6n1/8/2B5/8/2Q5/4K3 w - - 0 1", "Qxg6", "pin hangingPiece", sentence);
}

#[test]
fn a_fork_that_rests_on_a_pin_is_told_as_the_pin() {
    let sentence = "Ne6+ attacks the king and the queen while the pawn on f7 is pinned.";
    check("5k2/2q2p2/8/6N1/8/8/8/4KR2 w - - 0 1", "Ne6+ Ke7 Nxc7", "pin", sentence);
}

#[test]
fn a_piece_that_is_only_traded_does_not_hang() {
    let fen = "2b1k3/4n3/8/5N2/4P3/8/8/4K3 b - - 0 1";
    check(fen, "Bxf5 exf5 Nxf5", "", "After Bxf5 exf5, Nxf5 wins a pawn.");
}

#[test]
fn a_later_trade_is_not_credited_with_what_was_won_before_it() {
    let fen = "5k2/4q3/2p5/8/8/8/r6P/3Q3K w - - 0 1";
    let sentence = "After Qb1 Qd6, Qxa2 wins a rook.";
    check(fen, "Qb1 Qd6 Qxa2 Qd5+ Qxd5 cxd5", "", sentence);
}

#[test]
fn a_skewer_wins_the_piece_behind() {
    let sentence = "Rh7+ skewers the king and the rook.";
    check("8/r3k3/8/8/8/8/8/4K2R w - - 0 1", "Rh7+ Kd6 Rxa7", "skewer", sentence);
}

#[test]
fn a_discovery_uncovers_an_attack_or_a_check() {
    let sentence = "Bxh7+ uncovers the rook's attack on the queen on d6.";
    let fen = "6k1/5ppp/3q4/8/8/3B4/8/3RK3 w - - 0 1";
    check(fen, "Bxh7+ Kxh7 Rxd6", "discoveredAttack", sentence);
    let sentence = "Nxe5 uncovers the bishop's attack on the bishop on g4.";
    let fen = "4k3/8/3p4/4n3/6b1/5N2/4B3/4K3 w - - 0 1";
    check(fen, "Nxe5 dxe5 Bxg4", "discoveredAttack", sentence);
    let sentence = "Nc5+ uncovers a check from the rook.";
    check("4k3/1r6/8/8/4N3/8/8/4RK2 w - - 0 1", "Nc5+ Kf8 Nxb7", "discoveredAttack", sentence);
}

#[test]
fn a_trapped_piece_has_no_safe_square() {
    let fen = "4k3/8/8/8/8/1P6/b1P5/2K5 w - - 0 1";
    check(fen, "Kb2 Bxb3 cxb3", "trappedPiece", "Kb2 traps the bishop on a2.");
}

#[test]
fn a_defender_is_removed() {
    let sentence = "Bxf6 removes a defender of the bishop on d5.";
    let fen = "6k1/6p1/5n2/3b2B1/8/8/8/3RK3 w - - 0 1";
    check(fen, "Bxf6 gxf6 Rxd5", "capturingDefender", sentence);
}

#[test]
fn a_pawn_promotes() {
    let sentence = "After a7 Kg7, a8=Q makes a new queen.";
    check("7k/8/P7/8/8/8/8/4K3 w - - 0 1", "a7 Kg7 a8=Q", "promotion", sentence);
}

#[test]
fn mates_are_counted_and_named() {
    let fen = "2r3k1/5ppp/8/8/8/8/4R3/4RK2 w - - 0 1";
    check(fen, "Re8+ Rxe8 Rxe8#", "backRankMate mate", "Re8+ forces a back-rank mate in two.");
    let fen = "6rk/6pp/8/6N1/8/8/8/4K3 w - - 0 1";
    check(fen, "Nf7#", "smotheredMate mate", "Nf7# is a smothered mate.");
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
    check(fen, "Ra8#", "mate", "Ra8# is mate.");
    assert_eq!(tactic(fen, "Ra8#").unwrap().as_object(), "mate in one with Ra8#");
}

#[test]
fn themes_parse_back() {
    for motif in Motif::ALL {
        assert_eq!(motif.theme().parse(), Ok(motif));
    }
    assert!("endgame".parse::<Motif>().is_err());
}
