//! `chess-cli uci`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout};

use crate::support::Scratch;

const MATE_IN_ONE: &str = "position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1";

/// What the engine says to `commands`, once it has ended cleanly.
#[track_caller]
fn replies(commands: impl AsRef<[u8]>) -> Vec<String> {
    let run = Scratch::new().pipe(&["uci", "--seed", "1"], commands);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    run.stdout.lines().map(str::to_owned).collect()
}

#[track_caller]
fn best_moves(commands: &str) -> Vec<String> {
    let best = |reply: &String| reply.strip_prefix("bestmove ").map(str::to_owned);
    replies(commands).iter().filter_map(best).collect()
}

/// An engine that is spoken to one command at a time.
struct Conversation {
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Conversation {
    fn start(scratch: &Scratch) -> Self {
        let mut child = scratch.command(&["uci"]).spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Sends `commands`, and expects only `info` before a reply that starts with `awaited`.
    #[track_caller]
    fn exchange(&mut self, commands: &str, awaited: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut replies = self.replies.by_ref().map(Result::unwrap);
        let reply = replies.find(|reply| reply.starts_with(awaited) || !reply.starts_with("info"));
        assert!(reply.as_ref().is_some_and(|reply| reply.starts_with(awaited)), "{reply:?}");
    }
}

#[test]
fn the_handshake_lists_the_options_and_skips_unknown_commands() {
    let replies = replies("hello\n\nuci\r\ndebug on\nisready\nquit\nisready\n");
    assert!(replies[0].starts_with("id name chess-cli "));
    let expected = [
        "option name Hash type spin default 16 min 1 max 1024",
        "option name Level type spin default 8 min 1 max 8",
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
    let scratch = Scratch::new();
    let mut engine = Conversation::start(&scratch);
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
fn the_level_option_holds_the_search_back() {
    let replies = replies("setoption name Level value 1\ngo depth 5\n");
    assert!(replies.len() == 2 && replies[0].starts_with("info depth 1 "), "{replies:?}");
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
