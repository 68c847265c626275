//! `chess-cli uci`. The protocol itself is tested in `chess-engine`.

use crate::support::Scratch;

#[test]
fn the_engine_is_served_on_standard_input_and_output() {
    let commands = "uci\nposition fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1\ngo depth 2\n";
    let run = Scratch::new().pipe(&["uci", "--seed", "1"], commands);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert!(run.stdout.contains("\nuciok\n") && run.stdout.ends_with("\nbestmove a1a8\n"));
}
