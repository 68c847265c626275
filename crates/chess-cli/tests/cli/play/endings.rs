//! Offers, claims and resignation, by FIDE's articles.

use super::assert_has;
use crate::support::Scratch;

#[test]
fn an_offer_survives_the_offerers_own_move_only() {
    let scratch = Scratch::new();
    assert_has(&scratch.play("", "draw,e4,accept").stdout, "Draw by agreement");
    assert_has(&scratch.play("", "draw,e4,e5,accept").stdout, "Refused: no draw is on offer");
    assert_has(&scratch.play("", "e4,draw white,e5,accept").stdout, "no draw is on offer");
}

#[test]
fn a_claim_holds_however_fast_the_computer_answers() {
    // Black's only good answer is a capture, which would end the claim.
    let arguments = ["play", "--fen", "r6k/6pp/8/8/8/8/q7/4R2K w - - 99 90", "--level", "5"];
    let run = Scratch::new().pipe(&arguments, "Re8\ndraw\n");
    assert_has(&run.stdout, "Rxe8");
    assert_has(&run.stdout, "Draw by the fifty-move rule");
}

#[test]
fn resigning_names_a_side_and_may_be_a_draw() {
    let scratch = Scratch::new();
    assert_has(&scratch.play("", "e4,resign white").stdout, "Black wins by resignation");
    assert_has(&scratch.play("", "e4,resign").stdout, "White wins by resignation");
    assert_has(&scratch.play("--level 1", "resign black").stdout, "Refused: only the computer");
    let run =
        scratch.pipe(&["play", "--fen", "7k/8/8/8/8/8/8/KQ6 w - - 0 1"], "Qa2\nresign white\n");
    assert_has(&run.stdout, "White resigned, but Black cannot mate. 1/2-1/2");
}

#[cfg(unix)]
#[test]
fn a_person_is_asked_who_resigns() {
    use test_terminal::key;

    let by_arrows = [key::DOWN, key::ENTER].concat();
    for (mode, answer) in [("--plain", "white\r"), ("--ascii", "w\r"), ("--ascii", &by_arrows)] {
        let scratch = Scratch::new();
        let mut terminal = scratch.terminal(&["play", "--white", "Ada", mode]).spawn();
        terminal.wait_for("White to move");
        terminal.send("f3\rresign\r");
        terminal.wait_for("Who resigns");
        terminal.send(answer);
        terminal.wait_for("Black wins by resignation");
    }
}
