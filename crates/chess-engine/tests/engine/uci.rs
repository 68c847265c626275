//! The `chess-engine` program, as a GUI sees it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{iter, thread};

use chess_engine::uci;

use crate::support::OUR_ENGINE;

const MATE_IN_ONE: &str = "position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1";

/// What the engine says to `commands`, once it has ended cleanly.
#[track_caller]
fn replies(commands: impl AsRef<[u8]>) -> Vec<String> {
    replies_with_seed(commands, 1)
}

fn replies_with_seed(commands: impl AsRef<[u8]>, seed: u64) -> Vec<String> {
    let mut output = Vec::new();
    uci::serve(commands.as_ref(), &mut output, seed).unwrap();
    output.lines().map(Result::unwrap).collect()
}

#[track_caller]
fn best_moves(commands: &str) -> Vec<String> {
    let best = |reply: &String| reply.strip_prefix("bestmove ").map(str::to_owned);
    replies(commands).iter().filter_map(best).collect()
}

/// An engine that is spoken to one command at a time.
struct Conversation {
    child: Child,
    replies: Receiver<String>,
}

impl Conversation {
    fn start() -> Self {
        let mut child =
            Command::new(OUR_ENGINE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = child.stdout.take().unwrap();
        let (sender, replies) = mpsc::channel();
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        Self { child, replies }
    }

    /// Sends `commands`, and expects only `info` before a reply that starts with `awaited`.
    #[track_caller]
    fn exchange(&mut self, commands: &str, awaited: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut replies = iter::from_fn(|| self.replies.recv_timeout(Duration::from_secs(30)).ok());
        let reply = replies.find(|reply| reply.starts_with(awaited) || !reply.starts_with("info"));
        assert!(reply.as_ref().is_some_and(|reply| reply.starts_with(awaited)), "{reply:?}");
    }
}

#[test]
fn the_handshake_lists_the_options_and_skips_unknown_commands() {
    let replies = replies("hello\n\nuci\r\ndebug on\nisready\nquit\nisready\n");
    assert!(replies[0].starts_with("id name chess-engine "));
    let expected = [
        "option name Hash type spin default 16 min 1 max 1024",
        "option name Threads type spin default 1 min 1 max 64",
        "option name MultiPV type spin default 1 min 1 max 256",
        "option name Move Overhead type spin default 10 min 0 max 10000",
        "option name Ponder type check default false",
        "option name Level type spin default 8 min 1 max 8",
        "option name UCI_LimitStrength type check default false",
        "option name UCI_Elo type spin default 1500 min 400 max 2400",
        "option name UCI_Chess960 type check default false",
        "uciok",
        "readyok",
    ];
    assert_eq!(replies[2..], expected);
}

#[test]
fn a_search_reports_each_depth_and_then_its_move() {
    let replies = replies(format!("{MATE_IN_ONE}\ngo depth 2"));
    assert_eq!(replies.len(), 3);
    assert!(replies[1].starts_with("info depth 2 ") && replies[1].ends_with(" pv a1a8"));
    assert!(replies[1].contains(" score mate 1 "));
    assert_eq!(replies[2], "bestmove a1a8");
}

#[test]
fn every_kind_of_limit_is_answered_in_turn() {
    let limits = ["nodes 500", "movetime 60000", "wtime 600000 btime 1 winc 0 binc 0", "depth 3"];
    let searches = limits.map(|limit| format!("go {limit}\n")).concat();
    let commands = format!("setoption name Hash value 1\n{MATE_IN_ONE}\n{searches}");
    assert_eq!(best_moves(&commands), ["a1a8"; 4]);
}

#[test]
fn an_infinite_search_hears_isready_and_waits_for_stop() {
    let mut engine = Conversation::start();
    engine.exchange("go infinite", "info depth 3 ");
    engine.exchange("isready", "readyok");
    engine.exchange("stop", "bestmove ");
    // This search is over at once, but must still hold its answer.
    engine.exchange(&format!("{MATE_IN_ONE} moves a1a8\ngo infinite"), "info depth 0 score mate 0");
    engine.exchange("isready", "readyok");
    engine.exchange("stop", "bestmove 0000");
    engine.exchange("position startpos\ngo depth 99\nquit", "bestmove ");
    assert!(engine.child.wait().unwrap().success());
}

#[test]
fn a_setting_during_a_long_search_leaves_stop_heard() {
    let commands = "go depth 90\nucinewgame\nsetoption name Hash value 2\nstop\ngo depth 1\n";
    assert_eq!(best_moves(commands).len(), 2);
}

#[test]
fn the_end_of_input_stops_an_endless_search() {
    for go in ["go", "go infinite", "go ponder", "go mate 1"] {
        assert_eq!(best_moves(go).len(), 1);
    }
}

#[test]
fn the_chess960_option_changes_how_castling_is_written() {
    let go = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves e1h1\n";
    let commands = format!("{go}setoption name UCI_Chess960 value true\n{go}");
    assert_eq!(best_moves(&commands), ["e1g1", "e1h1"]);
}

#[test]
fn only_a_limited_engine_leaves_anything_to_chance() {
    let different_answers = |option: &str| {
        let commands = format!("setoption name {option}\ngo depth 4\n");
        let answers = (0..10).map(|seed| replies_with_seed(&commands, seed).pop().unwrap());
        answers.collect::<std::collections::HashSet<_>>().len()
    };
    assert_eq!(different_answers("UCI_Elo value 400"), 1);
    assert!(different_answers("UCI_LimitStrength value true") > 1);
    assert!(different_answers("Level value 1") > 1);
}

#[test]
fn several_lines_are_numbered() {
    let replies = replies(format!("setoption name MultiPV value 2\n{MATE_IN_ONE}\ngo depth 1"));
    assert!(replies[0].contains(" multipv 1 score mate 1 "), "{replies:?}");
    assert!(replies[1].contains(" multipv 2 score cp "), "{replies:?}");
    assert_eq!(replies[2..], ["bestmove a1a8"]);
}

#[test]
fn pondering_ignores_the_clock_until_the_expected_move_is_played() {
    let mut engine = Conversation::start();
    engine.exchange(
        "setoption name Ponder value true\ngo ponder wtime 100 btime 100",
        "info depth 11 ",
    );
    engine.exchange("isready", "readyok");
    engine.exchange("ponderhit", "bestmove ");
    // With time in hand it searches on after the hit, and then names the reply to ponder on next.
    let position = "position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1";
    engine.exchange(&format!("{position}\ngo ponder depth 12\nponderhit"), "info depth 12 ");
    engine.exchange("", "bestmove f6");
    let commands =
        format!("setoption name Ponder value true\n{position}\ngo depth 6 searchmoves f6g6");
    assert_eq!(best_moves(&commands), ["f6g6 ponder h8g8"]);
    // A search that ends early holds its answer, and a miss is a `stop`.
    engine.exchange("go ponder depth 1", "info depth 1 ");
    engine.exchange("isready", "readyok");
    engine.exchange("stop", "bestmove ");
}

#[test]
fn a_second_go_leaves_every_command_heard() {
    let mut engine = Conversation::start();
    engine.exchange("setoption name Threads value 2\ngo depth 99\ngo depth 1\nisready", "readyok");
    engine.exchange("stop", "bestmove ");
    engine.exchange("", "bestmove ");
    engine.exchange("go depth 99\ngo depth 99\nquit", "bestmove ");
    engine.exchange("", "bestmove ");
    assert!(engine.child.wait().unwrap().success());
}

#[test]
fn a_go_with_bad_arguments_is_still_answered() {
    let long = format!("go {}", "x ".repeat(600_000));
    for go in ["go wtime 3000.5", "go depth x", "go btime 9", "go fast depth 2 please", &long] {
        assert_eq!(best_moves(&format!("{MATE_IN_ONE}\n{go}\n")), ["a1a8"]);
    }
}

#[test]
fn a_refused_position_is_not_replaced_by_the_last_one() {
    let commands = format!("position startpos moves e2e5\ngo depth 1\n{MATE_IN_ONE}\ngo depth 1\n");
    assert_eq!(best_moves(&commands), ["0000", "a1a8"]);
}

#[test]
fn bad_lines_are_refused_without_control_codes() {
    let long = "isready ".repeat(300_000);
    let replies = replies([long.as_bytes(), b"\nsetoption name \x1b[2J\xff\nisready\n"].concat());
    assert_eq!(replies[0], "info string error: the line is longer than 1 MiB");
    assert!(replies[1].starts_with("info string error: there is no option"));
    assert!(!replies[1].contains('\x1b'));
    assert_eq!(replies[2..], ["readyok"]);
}
