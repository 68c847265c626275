//! `import` from files, and `games`.

use crate::support::{LEAGUE, Scratch};

fn with_okoros_games() -> Scratch {
    let scratch = Scratch::new();
    let run =
        scratch.write("league.pgn", LEAGUE).run(&["import", "league.pgn", "--player", "okoro"]);
    let expected = "Imported 2 new games\n2 games to review: chess-cli review --new\n";
    assert_eq!((run.code, &*run.stdout), (0, expected));
    assert_eq!(run.stderr, "Taking `okoro` to mean Okoro, Ben.\n");
    scratch
}

#[test]
fn the_table_is_from_the_players_side_and_newest_first() {
    let run = with_okoros_games().run(&["games", "--plain"]);
    assert_eq!(
        run.stdout.lines().map(|line| line.split(':').next().unwrap()).collect::<Vec<_>>(),
        [
            "Date        As     Opponent      Elo  Result  Accuracy  Moves  Opening",
            "2025.01.11  White  Valé, Tomas  1970  Won                   4  C02 French Defense",
            "2024.03.09  Black  Valé, Tomas  1955  Lost                  5  D51 Queen's Gambit Declined",
        ]
    );
}

#[test]
fn a_pipe_gets_pgn_with_the_notes_and_none_of_it_comes_back_twice() {
    let scratch = with_okoros_games();
    scratch.write("data/linked-games/chess/saved.pgn", "[White \"Okoro, Ben\"]\n\n1. b3 1-0");
    let pgn = scratch.run(&["games"]).stdout;
    assert!(pgn.contains("{ solid }") && pgn.contains("(5. cxd5"), "{pgn}");
    assert_eq!(scratch.pipe(&["filter", "-", "--count"], &pgn).stdout, "3\n");
    let again =
        scratch.pipe(&["import", "-", "--player", "Ben Okoro"], format!("{pgn}\n\n{LEAGUE}"));
    assert!(
        again.stdout.starts_with("Imported 0 new games; 5 already in the library\n"),
        "{again:?}"
    );
    assert_eq!(scratch.run(&["games"]).stdout, pgn);
}

#[test]
fn variants_are_counted_and_a_faulty_or_cut_game_is_left_out_whole() {
    let scratch = Scratch::new();
    let games = ["[Variant \"Atomic\"]\n1. e4 1-0", "1. e4 e5 2. Ke3 1-0", "1. d4 1-0", "1. c4 e5"];
    let file = games.map(|game| format!("[White \"Ada\"]\n[Result \"1-0\"]\n{game}")).join("\n\n");
    let run = scratch.pipe(&["import", "-", "--player", "Ada"], file);
    assert_eq!(run.code, 1);
    let report = "Imported 1 new game; 1 variant game skipped; 2 faulty games left out\n";
    assert!(run.stdout.starts_with(report), "{run:?}");
    assert!(
        run.stderr.contains("game 2, move 2. Ke3") && run.stderr.contains("cut off"),
        "{run:?}"
    );
    assert!(scratch.run(&["games"]).stdout.ends_with("]\n\n1. d4 1-0\n\n"));
}

#[test]
fn a_name_that_is_nobodys_or_several_players_imports_nothing() {
    let scratch = Scratch::new();
    let file = "[White \"Vale, Tomas\"]\n1. e4 *\n\n[White \"Vale, Tess\"]\n1. d4 *";
    for (name, message) in [("vale", "`Vale, Tomas` or `Vale, Tess`"), ("Reed", "named `Reed`")] {
        let run = scratch.pipe(&["import", "-", "--player", name], file);
        assert!(run.code == 2 && run.stderr.contains(message), "{run:?}");
    }
    let run = scratch.run(&["games", "--profile", "ida"]);
    assert_eq!((run.code, &*run.stdout), (0, ""));
    assert!(run.stderr.contains("chess-cli import FILE --player NAME --profile ida"), "{run:?}");
    assert_eq!(scratch.names(), [""; 0]);
}

#[test]
fn a_damaged_file_is_named_and_the_other_games_are_still_written() {
    let scratch = with_okoros_games();
    let whole = scratch.run(&["games"]).stdout;
    scratch.write(
        "data/linked-games/chess/imported/2026-01.pgn",
        "[Date \"2026.01.01\"]\n1. e4 { cut",
    );
    let run = scratch.run(&["games"]);
    assert_eq!((run.code, run.stdout), (1, whole));
    assert!(run.stderr.contains("2026-01.pgn"), "{}", run.stderr);
    assert!(scratch.run(&["games", "--plain"]).stderr.contains("2026-01.pgn"));
}
