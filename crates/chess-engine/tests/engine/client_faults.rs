//! The UCI client, against shell scripts that misbehave.

use std::time::Duration;

use chess_engine::uci::{EngineCommand, UciEngine};
use chess_engine::{Analyser, EngineError, Fault, Limits, Unwatched};

use crate::support::{START, game};

/// An engine that runs `on_go` for `go` and `on_stop` for `stop`.
fn mock(on_go: &str, on_stop: &str) -> EngineCommand {
    let script = format!(
        "while read -r word rest; do case $word in \
         uci) printf 'id name Mock\\033\\noption name Hash type spin min 1 max 9\\nuciok\\r\\n';; \
         isready) echo readyok;; go) {on_go};; stop) {on_stop};; quit) exit;; esac; done"
    );
    EngineCommand::new("sh", &["-c", &script])
}

fn first_move(engine: &mut UciEngine, limits: &Limits) -> Result<String, EngineError> {
    let start = game(START, "");
    let chosen = engine.choose_move(&start, limits, &mut Unwatched)?;
    Ok(start.position().san(chosen.unwrap()))
}

#[test]
fn a_program_that_cannot_serve_is_refused_at_the_start() {
    let refusal = |command, option: &str| {
        UciEngine::start(command, &[option.parse().unwrap()]).unwrap_err().to_string()
    };
    let program = |name| EngineCommand::new(name, &[]);
    for (command, option, message) in [
        (program("./no-such-engine"), "Hash=1", "the engine `./no-such-engine` was not found"),
        (program("/"), "Hash=1", "the engine `/` cannot be started: "),
        (program("true"), "Hash=1", "the engine `true` does not speak UCI"),
        (mock(":", ":"), "Elo=9", "the engine `Mock?` has no option `Elo`"),
        (mock(":", ":"), "hash=10", "the engine `Mock?` needs a number from 1 to 9 for `Hash`"),
    ] {
        let found = refusal(command, option);
        assert!(found.starts_with(message), "{found}");
    }
    let silent = UciEngine::with_patience(program("cat"), &[], Duration::from_millis(20));
    assert_eq!(silent.unwrap_err().fault, Fault::NotUci);
}

#[test]
fn a_failure_is_named_and_the_next_call_starts_the_engine_again() {
    for (second_answer, fault) in [
        ("exit 3", Fault::Crashed),
        ("echo bestmove e2e5", Fault::IllegalMove("e2e5".to_owned())),
        ("echo bestmove 0000", Fault::IllegalMove("0000".to_owned())),
    ] {
        let on_go = format!(
            "if [ \"$moved\" ]; then {second_answer}; else moved=1; echo bestmove g1f3 ponder a7a6; fi"
        );
        let mut engine = UciEngine::start(mock(&on_go, ":"), &[]).unwrap();
        let answers = [(); 3].map(|()| first_move(&mut engine, &Limits::depth(1)));
        let answers = answers.map(|answer| answer.map_err(|error| error.fault));
        assert_eq!(answers, [Ok("Nf3".to_owned()), Err(fault), Ok("Nf3".to_owned())]);
    }
}

#[test]
fn an_engine_that_ignores_stop_has_hung_even_if_it_talks() {
    for on_go in [":", "while echo info; do sleep 0.1; done"] {
        let patience = Duration::from_secs(1);
        let mut engine = UciEngine::with_patience(mock(on_go, ":"), &[], patience).unwrap();
        let answer = first_move(&mut engine, &Limits::move_time(Duration::ZERO));
        assert_eq!(answer.unwrap_err().fault, Fault::Hung);
    }
}

#[test]
fn an_engine_that_ignores_a_limit_is_stopped() {
    let command = mock("echo info depth 9 nodes 900 score cp 0 pv e2e4", "echo bestmove e2e4");
    let mut engine = UciEngine::start(command, &[]).unwrap();
    for limits in [Limits::depth(8), Limits::nodes(800), Limits::move_time(Duration::ZERO)] {
        assert_eq!(first_move(&mut engine, &limits).unwrap(), "e4");
    }
}

#[test]
fn a_move_without_a_score_is_no_analysis() {
    let mut engine = UciEngine::start(mock("echo bestmove e2e4", ":"), &[]).unwrap();
    let found = engine.analyse(&game(START, ""), &Limits::depth(1), &mut Unwatched);
    assert_eq!(found.unwrap_err().fault, Fault::NoAnalysis);
}
