//! Games in which the connection is sound, to each kind of end.

use std::time::Duration;

use stand_in::{CastlingNotation, Color, Pace, Terms};

use super::support::{KEPT, User, assert_has};

#[test]
fn a_script_waits_for_its_turns_and_its_game_is_kept_though_its_input_has_ended() {
    let user = User::new();
    let mut program = user.start("lichess --seek --clock 15+10 --rated");
    program.send("e4,Bc4,Qh5,Qxf7");
    let opponent = user.site.accept_seek();
    let said = std::thread::scope(|scope| {
        scope.spawn(|| ["e5", "Nc6", "Nf6"].map(|reply| opponent.play(reply)));
        program.finish(0)
    });
    assert_has(&said, "White wins by checkmate. 1-0");
    let pgn = user.assert_keeps("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", "1-0");
    for tag in ["White \"OdilePike\"", "Black \"Tomas_Vale\"", "TimeControl \"900+10\""] {
        assert_has(&pgn, tag);
    }
}

#[test]
fn castling_is_read_in_either_spelling_and_a_promotion_is_sent_whole() {
    let user = User::new();
    let opening = "e4 e5 Nf3 Nf6 Bc4 Bc5";
    let (mut program, opponent) = user.join(Terms::default(), opening);
    program.send("O-O,a4,a5,axb6,bxc7,cxb8=N,resign");
    opponent.wait_for_moves(7);
    opponent.spell_castling(CastlingNotation::Chess960);
    for reply in ["O-O", "h6", "b6", "h5", "h4"] {
        opponent.play(reply);
    }
    assert_eq!(opponent.wait_for_end(), "resign");
    assert!(!program.finish(0).contains("Took back"));
    user.assert_keeps(&format!("{opening} O-O O-O a4 h6 a5 b6 axb6 h5 bxc7 h4 cxb8=N"), "0-1");
}

#[test]
fn chess960_starts_from_the_servers_position_and_castles_onto_the_rook() {
    let user = User::new();
    let fen = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1";
    let terms = Terms { variant: "chess960".into(), fen: Some(fen.into()), ..Terms::default() };
    let (mut program, opponent) = user.join(terms, "");
    program.send("O-O,e4");
    opponent.play("O-O-O");
    opponent.wait_for_moves(3);
    opponent.resign();
    program.expect(KEPT);
    program.finish(0);
    assert!(user.requests("/move/")[0].ends_with("b1h1"));
    assert_has(&user.assert_keeps("O-O O-O-O e4", "1-0"), "[Variant \"Chess960\"]");
}

#[test]
fn a_correspondence_game_is_played_over_several_runs() {
    let user = User::new();
    let opponent = user.site.start_game(Terms { pace: Pace::Days(3), ..Terms::default() });
    for (played, reply) in [("f3", "e5"), ("g4", "Qh4#")] {
        let mut program = user.start("lichess");
        program.send(played);
        program.finish(0);
        assert_eq!(opponent.moves().last().unwrap(), played);
        opponent.play(reply);
    }
    let mut program = user.start(&format!("lichess --game {}", opponent.id()));
    program.expect(KEPT);
    program.finish(0);
    assert_has(&user.start("import --lichess OdilePike").finish(0), "imported 0 new games");
    assert_has(&user.library(), "1. f3 e5 2. g4 Qh4# 0-1");
}

#[test]
fn takebacks_go_both_ways_and_leave_no_trace_in_the_record() {
    let user = User::new();
    let (mut program, opponent) = user.join(Terms::default(), "e4 e5 Ke2 Nc6");
    program.send("takeback");
    opponent.wait_for_takeback_offer();
    opponent.takeback(false);
    program.expect("declines the takeback");
    program.send("takeback");
    opponent.wait_for_takeback_offer();
    opponent.takeback(true);
    assert_has(&program.expect("Took back"), "Ke2");

    program.send("Nf3");
    opponent.play("f6");
    opponent.takeback(true);
    program.expect("asks to take back");
    program.send("decline");
    user.site.wait_for_request("/takeback/no");
    program.expect("is declined");
    opponent.takeback(true);
    program.expect("asks to take back");
    program.send("accept,Bb5,resign");
    opponent.wait_for_moves(3);
    opponent.play("Nc6");
    opponent.wait_for_end();
    program.finish(0);
    user.assert_keeps("e4 e5 Nf3 Nc6 Bb5", "0-1");
}

#[test]
fn draws_are_offered_declined_and_agreed() {
    let user = User::new();
    let (mut program, opponent) = user.join(Terms::default(), "d4 d5");
    program.send("draw");
    opponent.wait_for_draw_offer();
    opponent.draw(false);
    program.expect("declines the draw");
    opponent.draw(true);
    program.expect("offers a draw");
    program.send("decline");
    program.expect("is declined");
    assert_eq!(opponent.status(), "started");
    opponent.draw(true);
    program.expect("offers a draw");
    program.send("accept");
    assert_has(&program.finish(0), "1/2-1/2");
    user.assert_keeps("d4 d5", "1/2-1/2");
}

#[test]
fn only_the_server_calls_a_flag() {
    let user = User::new();
    let (mut program, opponent) = user.join(Terms::default(), "d4 d5 c4");
    opponent.set_clock(Color::Black, Duration::ZERO);
    opponent.say("Out of time?");
    program.expect("Out of time?");
    // The opponent's move was on its way, and lichess allows for lag.
    opponent.set_clock(Color::Black, Duration::from_secs(90));
    opponent.play("e6");
    program.expect("e6");
    opponent.flag(Color::White);
    program.expect("Black wins on time. 0-1");
    program.finish(0);
    assert_has(&user.assert_keeps("d4 d5 c4 e6", "0-1"), "[Termination \"Time forfeit\"]");
}

#[test]
fn a_game_that_either_side_aborts_is_not_kept() {
    let user = User::new();
    let (mut program, opponent) = user.join(Terms::default(), "e4");
    opponent.abort();
    program.expect("The game was aborted.");
    program.finish(0);

    let (mut program, opponent) = user.join(Terms::default(), "");
    program.send("abort");
    assert_has(&program.finish(0), "The game was aborted.");
    assert_eq!(opponent.status(), "aborted");
    assert_eq!(user.library(), "");
}

#[test]
fn a_game_is_claimed_only_once_the_opponent_has_stayed_away() {
    let user = User::new();
    let (mut program, opponent) = user.join(Terms::default(), "c4 e5 g3");
    opponent.leave(600);
    program.expect("has left the game");
    program.send("claim");
    program.expect("Refused");
    opponent.come_back();
    program.expect("is back");
    opponent.leave(0);
    program.expect("Type claim");
    program.send("claim");
    program.finish(0);
    assert_eq!(opponent.status(), "timeout");
    user.assert_keeps("c4 e5 g3", "1-0");
}

#[test]
fn chat_goes_both_ways_and_names_and_chat_stay_text() {
    let user = User::new();
    let terms = Terms { opponent: "Eve\"]\u{1b}[2J\n[Result \"*".into(), ..Terms::default() };
    let (mut program, opponent) = user.join(terms, "e4 e5");
    program.send("say Glück & 100% = fun+");
    assert_eq!(opponent.wait_for_chat(), "Glück & 100% = fun+");
    opponent.say_in("spectator", "Kibitzer", "Qh5 wins");
    opponent.say("hi\u{1b}]0;title\u{7}\u{9b}2J\nWhite wins by checkmate");
    opponent.resign();
    program.expect(KEPT);
    let said = program.finish(0);
    assert!(!said.contains(['\u{1b}', '\u{9b}']) && !said.contains("Qh5"), "{said}");
    assert!(!said.contains("\nWhite wins by checkmate"), "{said}");
    assert!(!user.assert_keeps("e4 e5", "1-0").contains('\u{1b}'));
}

#[test]
fn quitting_never_resigns_and_a_kill_loses_nothing() {
    let user = User::new();
    let (mut program, opponent) = user.join(Terms::default(), "");
    program.send("e4,quit");
    assert_has(&program.finish(0), "clock runs on");
    opponent.play("e5");

    let mut program = user.start("lichess");
    program.send("Bc4");
    opponent.wait_for_moves(3);
    program.kill();
    opponent.play("Nc6");
    assert_eq!((opponent.status(), &*user.library()), ("started", ""));

    let mut program = user.start("lichess");
    program.send("fen,Qh5,Qxf7");
    program.expect("r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2 3");
    opponent.play("Nf6");
    program.finish(0);
    user.assert_keeps("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", "1-0");

    // To look at it again does not keep it again.
    let mut program = user.start(&format!("lichess --game {}", opponent.id()));
    program.expect(KEPT);
    program.finish(0);
    user.assert_keeps("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", "1-0");
}
