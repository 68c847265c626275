use std::time::{Duration, Instant};

use chess_core::Position;
use tui_kit::KeyCode::{End, Enter, Esc, Right};

use super::*;
use crate::screens::Destination;
use crate::screens::testing::Bench;

/// White gives a knight away, and Black does not take it.
const GAME: &str = "e4 e5 Nf3 d6 Ng5 Nf6";

fn opened(moves: &str) -> Bench {
    let mut tree = GameTree::new(Position::start());
    for text in moves.split_whitespace() {
        tree.play(tree.position().read_move(text).unwrap()).unwrap();
    }
    let request = ReviewRequest { tree, player: None, time: Duration::from_millis(300) };
    Bench::at(Destination::Review(Box::new(request)))
}

fn reviewed(moves: &str) -> Bench {
    let mut bench = opened(moves);
    wait_while(&mut bench, "Reviewing");
    bench
}

#[track_caller]
fn wait_while<'a>(bench: &'a mut Bench, busy: &str) -> &'a mut Bench {
    let deadline = Instant::now() + Duration::from_secs(60);
    while bench.wait(0).text().contains(busy) {
        assert!(Instant::now() < deadline, "it still shows {busy:?}");
        std::thread::sleep(Duration::from_millis(5));
    }
    bench
}

#[test]
fn the_keys_go_from_mistake_to_mistake() {
    let mut bench = reviewed(GAME);
    bench.shows("Philidor Defense").shows("costliest move was");
    bench.press(&[Right]).shows("1. e4 is a book move.");
    bench.write("n").shows("3. Ng5?? leaves the knight on g5 to be taken.");
    bench.write("n").shows("3... Nf6?? misses Qxg5, which wins the knight on g5.");
    bench.write("n").shows("There is no later mistake.");
    bench.write("p").shows("3. Ng5?? leaves");
    bench.write("sn").shows("There is no later mistake of White's.");
}

#[test]
fn a_key_that_comes_early_waits_for_the_first_mistake() {
    wait_while(opened("e4 e5 Nf3 d6 Ng5").write("n"), "Reviewing").shows("3. Ng5?? leaves");
}

#[test]
fn lines_open_and_close() {
    let mut bench = reviewed(GAME);
    bench.write("b").shows("Step to a move");
    bench.write("nw").shows("After 3. Ng5?? comes 3... Qxg5").press(&[End, Esc]).shows("Blunder");
    bench.write("b").shows("Better than 3. Ng5?? is 3.").write("b").shows("Blunder");
}

#[test]
fn a_retry_hides_the_answer_and_takes_any_good_move() {
    let mut bench = reviewed(GAME);
    bench.write("r").shows("White played 3. Ng5?? here.").lacks("leaves");
    bench.write("Ke3\n").shows("Ke3:");
    wait_while(bench.write("Ba6\n"), "Weighing").shows("No: Ba6 leaves the bishop on a6 to be");
    wait_while(bench.write("Nc3\n"), "Weighing").shows("Yes: Nc3 is");
    bench.press(&[Enter]).shows("Black played 3... Nf6?? here.").lacks("Qxg5");
    bench.write("!").shows("is 3... Qxg5").press(&[Enter]).shows("There is no further mistake.");
}

#[test]
fn it_fits_every_window() {
    reviewed(GAME).write("n").shows_at_every_size("3. Ng5?? leaves");
    reviewed("").write("nprbw").press(&[End]).shows_at_every_size("no moves to review");
}
