//! The UCI client, against shell scripts that misbehave.

use std::process::Command;
use std::time::Duration;

use chess_core::Score;
use chess_engine::uci::{EngineCommand, Timeouts, UciEngine};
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

/// An engine that answers each line by the first of `cases` that it fits, or else as any would.
fn scripted(cases: &str) -> EngineCommand {
    let script = format!(
        "while read -r line; do case $line in {cases} \
         uci) echo uciok;; isready) echo readyok;; quit) exit;; esac; done"
    );
    EngineCommand::new("sh", &["-c", &script])
}

/// The score and the moves of the best line that such an engine gives.
fn best_line(cases: &str, fen: &str, limits: &Limits) -> Result<(Score, String), Fault> {
    let mut engine = UciEngine::start(scripted(cases), &[]).unwrap();
    let mut game = game(fen, "");
    let found =
        engine.analyse(&game, limits, &mut Unwatched).map_err(|error| error.fault)?.unwrap();
    let mut moves = Vec::new();
    for &next in found.best().moves() {
        moves.push(game.position().san(next));
        game.play(next).unwrap();
    }
    Ok((found.score(), moves.join(" ")))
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
    let timeouts = Timeouts { loading: Duration::from_millis(20), ..Timeouts::default() };
    let silent = UciEngine::with_timeouts(program("cat"), &[], timeouts);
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
        let timeouts = Timeouts { answer: Duration::from_millis(300), ..Timeouts::default() };
        let mut engine = UciEngine::with_timeouts(mock(on_go, ":"), &[], timeouts).unwrap();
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
fn an_engine_that_never_gives_a_score_gives_no_analysis() {
    let shuffles = "*g1f3) move=g8f6;; *g8f6) move=f3g1;; *f3g1) move=f6g8;; position*) move=g1f3;; \
                    go*) echo bestmove $move;;";
    assert_eq!(best_line(shuffles, START, &Limits::depth(1)), Err(Fault::NoAnalysis));
}

#[test]
fn a_move_without_a_score_is_scored_by_what_follows() {
    let silent = "*a1a8) move=d7d8;; *d7d8) move=a8d8;; position*) move=a1a8;; \
                  go*) echo bestmove $move;;";
    for (fen, moves, line) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 1, "Ra8#"),
        ("6k1/3r1ppp/8/8/8/8/8/R3K3 w - - 0 1", 2, "Ra8+ Rd8 Rxd8#"),
    ] {
        assert_eq!(
            best_line(silent, fen, &Limits::depth(3)),
            Ok((Score::Mate(moves), line.into()))
        );
    }
}

#[test]
fn a_score_without_a_line_belongs_to_the_best_move() {
    let terse = "go*) echo info depth 1 score cp 5; echo info depth 2 score cp 31; \
                 echo info nodes 90; echo bestmove d2d4;;";
    assert_eq!(
        best_line(terse, START, &Limits::depth(2)),
        Ok((Score::Centipawns(31), "d4".into()))
    );
}

#[test]
fn an_engine_that_ignores_searchmoves_is_asked_about_each_move() {
    let cases = "go*) echo info score cp $score pv $move; echo bestmove $move;; \
                 *a2a3) score=20 move=e7e5;; *h2h3) score=10 move=d7d5;; \
                 position*) score=30 move=e2e4;;";
    let only = ["a3", "h3"].map(|text| game(START, "").position().read_move(text).unwrap());
    let found = best_line(cases, START, &Limits::depth(2).among(only));
    assert_eq!(found, Ok((Score::Centipawns(-10), "h3 d5".into())));
}

#[test]
fn loading_has_a_limit_of_its_own() {
    let slow = "uci) sleep 0.1; echo uciok;; ucinewgame) sleep 0.1;;";
    let timeouts = Timeouts { answer: Duration::from_millis(10), ..Timeouts::default() };
    assert!(UciEngine::with_timeouts(scripted(slow), &[], timeouts).is_ok());
}

#[test]
fn options_are_read_however_they_are_spaced_and_a_combo_takes_only_its_values() {
    let cases = "uci) printf 'option  name  Play  Style\\ttype combo default Solid var Solid  \
                 var All In\\nuciok\\n';; \
                 'setoption name Play Style value All In') ;; setoption*) exit;;";
    let start = |option: &str| UciEngine::start(scripted(cases), &[option.parse().unwrap()]);
    start("play style=all in").unwrap();
    assert_eq!(
        start("Play Style=All").unwrap_err().fault.to_string(),
        "needs one of `Solid`, `All In` for `Play Style`, not `All`"
    );
}

#[test]
fn castling_is_written_as_the_engine_was_last_told_to_read_it() {
    let cases = "uci) echo option name UCI_Chess960 type check; echo uciok;; \
                 *true) castling=e1h1;; *false) castling=e1g1;; \
                 *\"moves $castling\") move=e8d8;; position*) move=a1a2;; go*) echo bestmove $move;;";
    let castled = game("4k3/8/8/8/8/8/8/R3K2R w K - 0 1", "O-O");
    let options = ["UCI_Chess960=true".parse().unwrap()];
    let mut engine = UciEngine::start(scripted(cases), &options).unwrap();
    let chosen = engine.choose_move(&castled, &Limits::depth(1), &mut Unwatched).unwrap();
    assert_eq!(castled.position().san(chosen.unwrap()), "Kd8");
}

#[test]
fn an_engine_that_dies_has_crashed_and_leaves_no_child() {
    let mut engine =
        UciEngine::start(scripted("fork) sleep 100 & echo $!;; go*) exit;;"), &[]).unwrap();
    let mut child = String::new();
    engine.tell("fork", |line| line.clone_into(&mut child)).unwrap();
    // A process that has ended may stay listed as a zombie, until the system collects it.
    let is_running = || {
        let listed = Command::new("ps").args(["-o", "stat=", "-p", &child]).output().unwrap();
        listed.stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    assert!(is_running());
    assert_eq!(first_move(&mut engine, &Limits::depth(1)).unwrap_err().fault, Fault::Crashed);
    assert!((0..100).any(|_| !is_running()));
}
