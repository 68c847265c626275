//! Games over a connection that fails. Each must come to the same end as over a sound one.

use stand_in::{Color, Disturbance, Fault, Opponent, StandIn, Terms};

use super::support::{EVENT_STREAM, GAME_STREAM, KEPT, Running, User, assert_has};

const GAME: &str = "f3 e5 g4 Qh4#";

/// Plays [`GAME`] as Black, with `disturb` before each move of either side.
fn play_with(user: &User, disturb: impl Fn(&Opponent)) -> String {
    let (mut program, opponent) = user.join(as_black(), "");
    for (theirs, mine, plies) in [("f3", "e5", 2), ("g4", "Qh4", 4)] {
        disturb(&opponent);
        opponent.play(theirs);
        user.site.wait_for_streams(GAME_STREAM, 1);
        disturb(&opponent);
        program.send(mine);
        opponent.wait_for_moves(plies);
    }
    finish(user, program)
}

fn as_black() -> Terms {
    Terms { color: Color::Black, ..Terms::default() }
}

#[track_caller]
fn finish(user: &User, mut program: Running) -> String {
    program.expect("Black wins by checkmate. 0-1");
    let said = program.finish(0);
    user.assert_keeps(GAME, "0-1");
    said
}

fn play_disturbed(user: &User, disturbance: &Disturbance) -> String {
    play_with(user, |_| user.site.disturb(GAME_STREAM, disturbance.clone()))
}

#[test]
fn a_stream_that_is_cut_in_mid_line_is_shown_and_reconnected() {
    let said = play_disturbed(&User::in_a_hurry(), &Disturbance::CutNextLine);
    assert_has(&said, "Reconnecting");
    assert_has(&said, "Connected again.");
}

#[test]
fn a_stream_that_is_closed_is_reconnected() {
    assert_has(&play_disturbed(&User::in_a_hurry(), &Disturbance::Close), "Reconnecting");
}

#[test]
fn a_stream_that_falls_silent_is_reconnected() {
    let user = User::in_a_hurry();
    let (mut program, opponent) = user.join(as_black(), "f3 e5");
    user.site.disturb(GAME_STREAM, Disturbance::Silence);
    opponent.play("g4");
    program.send("Qh4");
    assert_has(&finish(&user, program), "Reconnecting");
}

#[test]
fn a_repeated_state_changes_nothing() {
    let said = play_disturbed(&User::new(), &Disturbance::RepeatLine);
    assert_eq!(said.matches("g4").count(), 1, "{said}");
    assert!(!said.contains("back"), "{said}");
}

#[test]
fn an_event_of_an_unknown_type_is_passed_over() {
    let line = Disturbance::Line(r#"{"type":"novelty","moves":7}"#.into());
    assert!(!play_disturbed(&User::new(), &line).contains("Reconnecting"));
}

#[test]
fn a_line_that_is_too_long_or_is_no_state_of_the_game_is_not_believed() {
    let illegal = r#"{"type":"gameState","moves":"e2e5","wtime":1,"btime":1,"winc":0,"binc":0,"status":"started"}"#;
    let long = format!(
        r#"{{"type":"chatLine","room":"player","username":"Eve","text":"{}"}}"#,
        "x".repeat(2 << 20)
    );
    for line in [long, "<html>".to_owned(), illegal.to_owned()] {
        let user = User::new();
        let (mut program, opponent) = user.join(as_black(), "f3 e5");
        user.site.disturb(GAME_STREAM, Disturbance::Line(line));
        opponent.play("g4");
        program.send("Qh4");
        assert!(!finish(&user, program).contains("xxx"));
    }
}

#[test]
fn reconnecting_goes_on_through_every_kind_of_failure() {
    let user = User::in_a_hurry();
    let (mut program, opponent) = user.join(as_black(), "f3 e5");
    for fault in [Fault::Status(502), Fault::CutAfter(0), Fault::EndAfter(0), Fault::LoseRequest] {
        user.site.fail(GAME_STREAM, fault);
    }
    user.site.disturb(GAME_STREAM, Disturbance::Close);
    opponent.play("g4");
    program.send("Qh4");
    assert!(!finish(&user, program).contains("<html"));
}

#[test]
fn a_takeback_and_the_end_are_found_though_they_came_while_the_stream_was_down() {
    let user = User::new();
    let (mut program, opponent) = user.join(as_black(), "f3 e6 g3");
    program.send("takeback");
    opponent.wait_for_takeback_offer();
    user.site.disturb(GAME_STREAM, Disturbance::CutNextLine);
    opponent.takeback(true);
    opponent.play_both("e5 g4 Qh4#");
    finish(&user, program);
}

#[test]
fn a_move_whose_answer_is_lost_is_played_once() {
    for fault in [Fault::LoseAnswer, Fault::StatusAfter(502), Fault::CutAfter(0), Fault::Silent] {
        let user = User::new();
        let (mut program, opponent) = user.join(as_black(), "f3");
        user.site.fail("/move/", fault);
        program.send("e5,Qh4");
        opponent.play("g4");
        program.expect(KEPT);
        let said = program.finish(0);
        assert!(!said.contains("taken back"), "{said}");
        assert_eq!(user.requests("/move/").len(), 2);
        user.assert_keeps(GAME, "0-1");
    }
}

#[test]
fn a_move_that_never_arrives_is_taken_back_with_the_reason() {
    let sign_in = Fault::Body("<html>Sign in to use this network</html>".into());
    for (fault, reason) in
        [(Fault::LoseRequest, "lichess"), (Fault::Status(502), "502"), (sign_in, "lichess")]
    {
        let user = User::new();
        let (mut program, opponent) = user.join(as_black(), "f3");
        user.site.fail("/move/", fault);
        program.send("e5");
        assert_has(&program.expect("e5 was taken back"), reason);
        assert_eq!(opponent.moves(), ["f3"]);
        program.send("e5,Qh4");
        opponent.play("g4");
        assert!(!finish(&user, program).contains("<html"));
    }
}

#[test]
fn a_scripts_later_move_is_not_played_in_place_of_one_that_was_lost() {
    let user = User::new();
    let (mut program, opponent) = user.join(Terms::default(), "");
    user.site.fail("/move/", Fault::Status(502));
    program.send("d4,c4");
    assert_has(&program.finish(2), "clock runs on");
    assert!(opponent.moves().is_empty());
}

#[test]
fn a_scripts_later_move_is_not_played_in_place_of_one_that_is_illegal_or_mistyped() {
    for slip in ["Bxb5", "Nf9", "O-O"] {
        let user = User::new();
        let (mut program, opponent) = user.join(Terms::default(), "d4 d5");
        program.send(&format!("{slip},c4"));
        assert_has(&program.finish(2), "later moves are not sent");
        assert_eq!(opponent.moves(), ["d4", "d5"]);
    }
}

#[test]
fn a_move_that_the_server_refuses_is_taken_back() {
    let user = User::in_a_hurry();
    let (mut program, opponent) = user.join(as_black(), "f3 e5 g4");
    // The stream stays down until the refusal has been seen, however slow the machine.
    for _ in 0..200 {
        user.site.fail(GAME_STREAM, Fault::Status(502));
    }
    user.site.disturb(GAME_STREAM, Disturbance::Close);
    opponent.flag(Color::Black);
    program.send("Qh4");
    program.expect("Qh4# was taken back");
    user.site.cancel_faults();
    program.expect(KEPT);
    assert!(!program.finish(0).contains("0-1"));
    user.assert_keeps("f3 e5 g4", "1-0");
}

#[test]
fn after_a_429_nothing_more_is_asked_for_now() {
    let user = User::new();
    let (mut program, opponent) = user.join(as_black(), "f3");
    user.site.fail("/move/", Fault::Status(429));
    for _ in 0..2 {
        program.send("e5");
        assert_has(&program.expect("e5 was taken back"), "too many requests");
    }
    assert_eq!(user.requests("/move/").len(), 1);
    // The stream is still followed.
    opponent.play_both("e5 g4 Qh4#");
    program.expect(KEPT);
}

#[test]
fn a_stream_that_gets_a_429_is_opened_after_the_pause() {
    let user = User::in_a_hurry();
    let (mut program, opponent) = user.join(as_black(), "f3 e5");
    user.site.fail(GAME_STREAM, Fault::Status(429));
    user.site.disturb(GAME_STREAM, Disturbance::Close);
    opponent.play("g4");
    program.send("Qh4");
    finish(&user, program);
}

#[test]
fn a_redirect_is_not_followed() {
    let user = User::new();
    let elsewhere = StandIn::start();
    let redirect = Fault::Redirect(format!("{}/api/account", elsewhere.address()));
    let (mut program, opponent) = user.join(as_black(), "f3");
    user.site.fail("/move/", redirect);
    program.send("e5");
    program.expect("e5 was taken back");
    program.send("e5,Qh4");
    opponent.play("g4");
    finish(&user, program);
    assert!(elsewhere.take_requests().is_empty());
}

#[test]
fn a_game_is_kept_without_its_export_and_the_next_import_adds_the_clocks() {
    let user = User::new();
    user.site.fail("/game/export/", Fault::Status(502));
    let (mut program, _) = user.join(as_black(), "f3 e5 g4");
    program.send("Qh4");
    assert_has(&program.finish(0), KEPT);
    assert_has(&user.library(), "Qh4#");
    user.start("import --lichess OdilePike").finish(0);
    user.assert_keeps(GAME, "0-1");
}

#[test]
fn a_seek_finds_its_game_though_the_event_stream_misses_the_start() {
    let user = User::new();
    let mut program = user.start("lichess --seek --as black");
    program.send("e5,Qh4");
    user.site.wait_for_seeks(1);
    user.site.disturb(EVENT_STREAM, Disturbance::CutNextLine);
    let opponent = user.site.accept_seek();
    opponent.play("f3");
    opponent.play("g4");
    finish(&user, program);
}
