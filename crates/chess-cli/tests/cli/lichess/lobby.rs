//! The ways into a game on lichess, from a script.

use std::io::Write;
use std::process::Child;

use stand_in::games::OPPONENT;
use stand_in::{Fault, Pace, StandIn, Terms};

use crate::support::{Run, Scratch};

/// The program with a token, running while the test plays the site.
struct Script {
    child: Child,
    _scratch: Scratch,
}

impl Script {
    fn start(site: &StandIn, options: &str, input: &str) -> Self {
        Self::with_token(&site.address(), &site.token(&["board:play"]), options, input)
    }

    fn with_token(address: &str, token: &str, options: &str, input: &str) -> Self {
        let scratch = Scratch::new();
        let mut command = scratch.command(&["lichess"]);
        command.args(options.split_whitespace());
        let mut child = command.env("LICHESS_URL", address).env("LICHESS_TOKEN", token).spawn();
        let stdin = child.as_mut().unwrap().stdin.take();
        stdin.unwrap().write_all(input.as_bytes()).ok();
        Self { child: child.unwrap(), _scratch: scratch }
    }

    fn end(self) -> Run {
        self.child.wait_with_output().unwrap().into()
    }
}

#[track_caller]
fn assert_fails(run: &Run, code: i32, reason: &str) {
    assert!(run.code == code && run.stderr.contains(reason), "{run:?}");
}

fn slow_game(opponent: &str) -> Terms {
    Terms { opponent: opponent.to_owned(), pace: Pace::Days(3), ..Terms::default() }
}

#[test]
fn what_lichess_forbids_is_refused_before_any_request() {
    let site = StandIn::start();
    for (options, reason) in [
        ("--seek --clock 5+3", "only rapid or slower"),
        ("--ai 1 --clock 1+0", "bullet"),
        ("--challenge Ida --clock 2+1", "bullet"),
        ("--ai 9", "levels 1 to 8"),
        ("--ai 1 --rated", "cannot be rated"),
        ("--seek --days 4", "1, 2, 3, 5, 7, 10 or 14"),
        ("--seek --days 3 --as white", "cannot choose a side"),
        ("--seek --ai 1", "cannot be used with"),
        ("--clock 10+0", "--seek"),
    ] {
        assert_fails(&Script::start(&site, options, "").end(), 2, reason);
    }
    assert!(site.take_requests().is_empty());
}

#[test]
fn no_login_a_refused_token_and_no_site_each_say_so() {
    let site = StandIn::start();
    assert_fails(&Scratch::new().run(&["lichess"]), 2, "chess-cli lichess login");
    for options in ["", "--seek", "--game AbCd1234"] {
        let run = Script::with_token(&site.address(), "lip_unknown", options, "e4\n").end();
        assert_fails(&run, 2, "chess-cli lichess login");
    }
    let run = Script::with_token(stand_in::DEAD_ADDRESS, "lip_any", "--ai 1", "e4\n").end();
    assert_fails(&run, 2, "cannot be reached");
}

#[test]
fn a_script_stops_if_its_challenge_is_declined_or_the_user_unknown() {
    let site = StandIn::start();
    let script = Script::start(&site, &format!("--challenge {OPPONENT}"), "e4\n");
    site.decline_challenge();
    assert_fails(&script.end(), 1, "was declined");
    site.fail("/challenge/", Fault::Status(404));
    let run = Script::start(&site, "--challenge Nobody_Here", "e4\n").end();
    assert_fails(&run, 2, "no user named Nobody_Here");
}

#[test]
fn a_seek_is_casual_and_leads_to_its_own_game() {
    let site = StandIn::start();
    let earlier = site.start_game(slow_game("Slow_Ida"));
    let script = Script::start(&site, "--seek --as white", "e4\n");
    let game = site.accept_seek();
    let run = script.end();
    assert_eq!(run.code, 0, "{run:?}");
    assert_eq!((game.moves(), earlier.moves().len()), (vec!["e4".to_owned()], 0));
    let seek = site.wait_for_request("/seek");
    let sent = ["time", "increment", "rated"].map(|name| seek.field(name).unwrap());
    assert_eq!(sent, ["10", "5", "false"]);
    assert_eq!(run.stderr.matches("clock runs on").count(), 1, "{run:?}");
}

#[test]
fn the_one_game_in_progress_is_rejoined_and_several_are_listed() {
    let site = StandIn::start();
    let first = site.start_game(slow_game("Slow_Ida"));
    Script::start(&site, "", "e4\n").end();
    assert_eq!(first.moves(), ["e4"]);

    let second = site.start_game(slow_game("Calm_Otto"));
    let run = Script::start(&site, "", "join\njion\njoin calm_otto\nd4\n").end();
    assert_eq!(second.moves(), ["d4"]);
    for wanted in ["Your move.", "Their move.", "more than one game", "did you mean `join`"] {
        assert!(run.stdout.contains(wanted), "{wanted}: {run:?}");
    }

    second.play("d5");
    Script::start(&site, &format!("--game {}", second.id()), "c4\n").end();
    assert_eq!(second.moves(), ["d4", "d5", "c4"]);
}

#[test]
fn a_scripts_answer_waits_for_the_challenge() {
    let site = StandIn::start();
    site.challenge(slow_game("Slow_Ida"));
    let script = Script::start(&site, "", "decline\naccept\ne4\n");
    site.wait_for_request("/decline");
    site.challenge(Terms::default());
    let run = script.end();
    assert!(run.stdout.contains("You declined the challenge from Slow_Ida"), "{run:?}");
    assert_eq!(site.next_game().moves(), ["e4"]);
}

#[test]
fn a_game_can_be_asked_for_in_words() {
    let site = StandIn::start();
    let run = Script::start(&site, "", "seek 3+2\nai 2 soon\nai 2 5+3 white\ne4\n").end();
    assert_eq!(run.stdout.matches("Refused: ").count(), 2, "{run:?}");
    assert_eq!(site.next_game().moves(), ["e4"]);
    assert_eq!(site.wait_for_request("/challenge/ai").field("clock.limit").unwrap(), "300");

    let run = Script::start(&site, "--seek --days 3", "").end();
    assert!(run.code == 0 && run.stdout.contains("stays on lichess"), "{run:?}");
}
