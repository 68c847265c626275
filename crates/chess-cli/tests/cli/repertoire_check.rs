//! `repertoire check` and `build`, and lapses in imports and reviews.

use serde_json::{Value, json};

use crate::support::Scratch;

const WHITE: &str = "1. d4 d5 (1... Nf6 2. c4 e6 3. Nc3 (3. Nf3) (3. g4? Nxg4 4. e4) 3... Bb4 4. e3) \
                     2. c4 e6 3. Nc3 Nf6 4. Bg5 *";

fn with_repertoire() -> Scratch {
    let scratch = Scratch::new();
    let run =
        scratch.write("white.pgn", WHITE).run(&["repertoire", "add", "white.pgn", "--as=white"]);
    assert_eq!(run.code, 0, "{run:?}");
    scratch
}

/// Ada's `games` as White, each on a day of its own.
fn adas(games: &[&str]) -> String {
    let game = |(index, moves)| {
        format!(
            "[White \"Vale, Ada\"]\n[Black \"Ben\"]\n[Date \"2026.03.{}\"]\n{moves}\n\n",
            index + 10
        )
    };
    games.iter().enumerate().map(game).collect()
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_last_departure_of_each_game_counts() {
    let cases = [
        ("1. d4 d5 2. Bf4 1-0", json!(["you", "Bf4", ["c4"], 2])),
        ("1. d4 f5 2. c4 1-0", json!(["opponent", "f5", ["d5", "Nf6"], 1])),
        ("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 1-0", json!(["nobody", null, [], 4])),
        ("1. d4 d5 1-0", json!(["nobody", null, [], 2])),
        ("1. c4 e6 2. Nc3 Nf6 3. d4 Bb4 4. Qc2 1-0", json!(["you", "Qc2", ["e3"], 4])),
        ("1. d4 Nf6 2. c4 e6 3. g4 Nxg4 4. f3 1-0", json!(["you", "g4", ["Nc3", "Nf3"], 3])),
        (
            "[FEN \"rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 9\"]\n9. e3 1-0",
            json!(["you", "e3", ["c4"], 9]),
        ),
        (
            "[Variant \"Chess960\"]\n[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"]\n1. e4 1-0",
            json!(["nobody", null, [], null]),
        ),
    ];
    let games = adas(&cases.each_ref().map(|(moves, _)| *moves));
    let run =
        with_repertoire().pipe(&["repertoire", "check", "-", "--player=vale", "--json"], games);
    assert_eq!((run.code, &*run.stderr), (0, ""));
    let brief =
        |it: &Value| json!([it["left_by"], it["played"], it["expected"], it["move_number"]]);
    let found: Vec<Value> = objects(&run.stdout).iter().map(brief).collect();
    assert_eq!(found, cases.map(|(_, expected)| expected));
}

#[test]
fn the_commonest_comes_first_and_a_colour_without_a_repertoire_is_named() {
    let games = adas(&[
        "1. e4 1-0",
        "1. d4 d5 2. Bf4 1-0",
        "1. d4 d5 2. Bf4 e6 1/2-1/2",
        "1. d4 f5 0-1",
        "1. d4 d5 2. Ke3 1-0",
    ]) + "[Black \"Vale, Ada\"]\n1. e4 e5 0-1";
    let run = with_repertoire().pipe(&["repertoire", "check", "-", "--player=Ada Vale"], games);
    let expected = "\
As White: 4 games
      3  your move is not in today's repertoire
      1  your opponent's move is not in it
      0  the preparation or the game ended first

  Games      Score  Your moves that differ from it
      2      1.5/2  2. Bf4, where the repertoire has 2. c4
                    after 1. d4 d5
      1        1/1  1. e4, where the repertoire has 1. d4

  Games      Score  Moves that you have nothing for
      1        0/1  1... f5  Dutch Defense
                    after 1. d4

As Black: 1 game, and no repertoire
Make one: chess-cli repertoire build black.pgn --as black
";
    assert_eq!((run.code, &*run.stdout), (1, expected));
    assert!(run.stderr.contains("game 5, move 2. Ke3"), "{run:?}");
}

#[test]
fn a_lapse_is_made_due_by_its_first_import_alone_and_named_by_a_review() {
    const LAPSE: &str = "2. Bf4 left your repertoire, which has 2. c4";
    let scratch = with_repertoire();
    scratch.write("games.pgn", adas(&["1. d4 f5 1-0", "1. d4 d5 2. Bf4 1-0"]));
    let import = ["import", "games.pgn", "--player", "Vale"];
    let news = "You left your repertoire in 1 new game, so 1 move is due";
    assert!(scratch.run(&import).stdout.contains(news));
    assert!(!scratch.run(&import).stdout.contains("repertoire"));

    scratch.write("data/linked-games/chess/other.pgn", "[White \"Cy\"]\n\n1. b3 1-0");
    let run = scratch.run(&["repertoire", "check", "--json"]);
    let left_by: Vec<Value> = objects(&run.stdout).iter().map(|it| it["left_by"].clone()).collect();
    assert_eq!(left_by, ["you", "opponent"]);
    assert!(run.stderr.contains("1 game in which neither player"), "{run:?}");

    let review =
        |options: &[&str]| scratch.run(&[&["review", "--time", "0.01"], options].concat()).stdout;
    assert_eq!(review(&["games.pgn", "--html", "page.html"]).matches(LAPSE).count(), 1);
    assert!(scratch.read("page.html").contains(LAPSE));
    let games = objects(&review(&["games.pgn", "--json"]));
    let lapse = json!({ "index": 2, "played": "Bf4", "expected": ["c4"], "text": LAPSE });
    assert_eq!([&games[0]["lapse"], &games[1]["lapse"]], [&Value::Null, &lapse]);
    assert!(!review(&["games.pgn", "--player", "Ben"]).contains("repertoire"));
    assert!(review(&["--new"]).contains(LAPSE));
}

#[test]
fn a_built_repertoire_has_the_usual_moves_and_warns_of_a_repeated_error() {
    let scratch = Scratch::new();
    let build = ["repertoire", "build", "white.pgn", "--as", "white"];
    let run = scratch.run(&build);
    assert!(run.code == 2 && run.stderr.contains("0 games as White, which is too few"), "{run:?}");
    assert!(!scratch.path("white.pgn").exists());

    // The knight hangs on g5.
    let error = "1. e4 e5 2. Nf3 d6 3. Ng5 Qxg5 0-1";
    let games = adas(&[error, error, "1. e4 c5 2. Nf3 1-0", "1. e4 c5 2. Nf3 1-0", "1. b3 1-0"]);
    scratch.pipe(&["import", "-", "--player", "Vale"], games);
    let run = scratch.run(&build);
    assert!(run.stdout.starts_with("Wrote 4 moves in 2 chapters to white.pgn"), "{run:?}");
    let pgn = scratch.read("white.pgn").replace('\n', " ");
    assert!(pgn.contains("[Event \"Sicilian Defense\"]") && !pgn.contains("b3"), "{pgn}");
    assert!(pgn.contains("You played this in 2 games.") && pgn.contains("Qxg5"), "{pgn}");

    let games = objects(&scratch.run(&["repertoire", "check", "--json"]).stdout);
    let played: Vec<_> = games.iter().map(|game| game["played"].as_str()).collect();
    assert_eq!(played, [Some("b3"), None, None, Some("Ng5"), Some("Ng5")]);
    assert_eq!(scratch.run(&build).code, 2, "a file is replaced only with --force");
}
