//! `chess-cli explore`.

use serde_json::{Value, json};

use crate::support::{LEAGUE, Scratch};

/// The number of games, and for each move its name, games, wins, draws and losses.
fn explore(options: &[&str]) -> Value {
    let run = Scratch::new().pipe(&[&["explore", "-", "--json"], options].concat(), LEAGUE);
    assert_eq!((run.code, &*run.stderr), (0, ""));
    let object: Value = serde_json::from_str(&run.stdout).unwrap();
    let fields =
        |next: &Value| ["san", "games", "white", "draws", "black"].map(|it| next[it].clone());
    let moves: Vec<_> = object["moves"].as_array().unwrap().iter().map(fields).collect();
    json!([object["games"], moves])
}

#[test]
fn moves_are_counted_over_the_games_that_meet_the_conditions() {
    let d4 = json!(["d4", 1, 1, 0, 0]);
    let nf3 = json!(["Nf3", 1, 0, 1, 0]);
    assert_eq!(explore(&[]), json!([6, [["e4", 4, 2, 0, 2], nf3, d4]]));
    assert_eq!(explore(&["--black", "vale", "--unique"]), json!([3, [["e4", 2, 1, 0, 1], nf3]]));
    assert_eq!(explore(&["--black", "vale", "--invert", "--moves", "d4"])[0], 1);
    assert_eq!(explore(&["--moves", "a3"]), json!([0, []]));
}

#[test]
fn a_transposition_counts() {
    let expected = json!([3, [["d6", 2, 0, 0, 2], ["Nc6", 1, 0, 1, 0]]]);
    assert_eq!(explore(&["--moves", "1. e4 c5 2. Nf3"]), expected);
}

#[test]
fn only_a_fault_that_hides_the_move_is_named() {
    let run = Scratch::new().pipe(
        &["explore", "-", "--moves", "e4"],
        "e4 Ke3 * [Result \"1-0\"] e4 e5 Ke3 1-0 d4 Ke3 *",
    );
    assert_eq!((run.code, run.stderr.lines().count()), (1, 1), "{run:?}");
    assert!(run.stdout.contains("1 of 3 games; 1 game left out"), "{run:?}");
}
