//! The ways to get a game.

use stand_in::{Color, Fault, Pace, Terms};

use super::support::{EVENT_STREAM, KEPT, User, assert_has};

#[test]
fn a_seek_is_casual_follows_the_event_stream_and_ends_with_the_program() {
    let user = User::new();
    let program = user.start("lichess --seek");
    user.site.wait_for_seeks(1);
    let requests = user.site.take_requests();
    let place = |text| requests.iter().position(|request| request.target.contains(text)).unwrap();
    assert!(place(EVENT_STREAM) < place("/seek"));
    assert_ne!(requests[place("/seek")].field("rated").as_deref(), Some("true"));
    program.kill();
    user.site.wait_for_seeks(0);
}

#[test]
fn a_challenge_has_the_terms_that_were_asked_for_and_a_rematch_swaps_the_sides() {
    let user = User::new();
    let mut program = user.start("lichess --challenge Tomas_Vale --clock 3+2 --as black --rated");
    let opponent = user.site.accept_challenge();
    let pace = Pace::Clock { seconds: 180, increment: 2 };
    let terms = Terms { color: Color::Black, pace, rated: true, ..Terms::default() };
    assert_eq!(opponent.terms(), terms);
    program.send("e5,Qh4,rematch,d4,abort");
    opponent.play("f3");
    opponent.play("g4");

    let rematch = user.site.accept_challenge();
    assert_eq!(rematch.wait_for_end(), "aborted");
    assert_eq!(rematch.moves(), ["d4"]);
    assert_eq!((rematch.terms().color, rematch.terms().pace), (Color::White, pace));
    assert!(rematch.terms().rated);
    program.finish(0);
    user.assert_keeps("f3 e5 g4 Qh4#", "0-1");
}

#[test]
fn the_opponents_rematch_is_accepted() {
    let user = User::new();
    let (mut program, opponent) = user.join(Terms::default(), "e4 e5");
    opponent.resign();
    program.expect(KEPT);
    let id = opponent.rematch();
    program.expect("offers a rematch");
    program.send("rematch");
    assert_eq!(user.site.next_game().id(), id);
    program.expect("You are Black");
    program.finish(0);
}

#[test]
fn a_game_against_the_computer_is_kept_like_any_other() {
    let user = User::new();
    let mut program = user.start("lichess --ai 3 --clock 5+0 --as black");
    program.send("e5,Qh4");
    let computer = user.site.next_game();
    assert_eq!(computer.terms().ai_level, Some(3));
    computer.play("f3");
    computer.play("g4");
    assert_has(&program.finish(0), "lichess AI level 3");
    assert_has(&user.assert_keeps("f3 e5 g4 Qh4#", "0-1"), "lichess AI level 3");
}

#[test]
fn challenges_are_accepted_and_declined_and_other_variants_never_played() {
    let user = User::new();
    let from = |name: &str| Terms { opponent: name.into(), ..Terms::default() };
    let atomic = user.site.challenge(Terms { variant: "atomic".into(), ..from("Ada") });
    let unwanted = user.site.challenge(from("Ben"));
    let mut program = user.start("lichess");
    program.send("decline Ben,accept Cleo,e4");
    user.site.wait_for_request(&format!("{atomic}/decline"));
    user.site.wait_for_request(&format!("{unwanted}/decline"));
    let wanted = user.site.challenge(from("Cleo"));
    let opponent = user.site.next_game();
    assert_eq!(opponent.id(), wanted);
    opponent.wait_for_moves(1);
    program.finish(0);
}

#[test]
fn a_game_of_another_variant_is_not_joined() {
    let user = User::new();
    let opponent = user.site.start_game(Terms { variant: "atomic".into(), ..Terms::default() });
    let mut program = user.start(&format!("lichess --game {}", opponent.id()));
    program.send("e4");
    assert_has(&program.finish(2), "Atomic");
    assert!(opponent.moves().is_empty());
}

#[test]
fn a_challenge_opens_its_own_game_and_tells_of_the_clock_that_already_runs() {
    let user = User::new();
    let earlier = user.site.start_game(Terms { opponent: "Ada".into(), ..Terms::default() });
    let mut program = user.start("lichess --challenge Tomas_Vale --as white");
    let opponent = user.site.accept_challenge();
    program.expect("Your clock also runs in a game against Ada");
    program.send("e4");
    opponent.wait_for_moves(1);
    program.finish(0);
    assert!(earlier.moves().is_empty());
}

#[test]
fn a_script_is_told_why_it_waits_after_too_many_requests() {
    let user = User::new();
    user.site.fail("/api/account", Fault::Status(429));
    let mut program = user.start("lichess --ai 1");
    assert_has(&program.expect("too many requests"), "Reconnecting in");
    program.kill();
}
