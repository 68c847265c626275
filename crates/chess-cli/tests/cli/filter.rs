//! `chess-cli filter`.

use std::fs::{self, File};

use crate::support::{LEAGUE, Scratch};

/// The games of the league with these numbers, as they stand in its file.
fn games(numbers: &[usize]) -> String {
    let games: Vec<&str> = LEAGUE.split("[Event ").collect();
    numbers.iter().flat_map(|&number| ["[Event ", games[number]]).collect()
}

fn league() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("league.pgn", LEAGUE);
    scratch
}

#[test]
fn each_option_keeps_its_games_as_they_were() {
    let scratch = league();
    let fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    let cases: [(&[&str], &[usize]); 18] = [
        (&[], &[1, 2, 3, 4, 5, 6]),
        (&["--player", "vale"], &[1, 2, 3, 4, 5]),
        (&["--player", "vale", "--player", "okoro"], &[2, 5]),
        (&["--white", "REED"], &[1, 3, 6]),
        (&["--black", "vale", "--opening", "sicilian", "--unique"], &[1, 4]),
        (&["--result", "1/2-1/2"], &[4]),
        (&["--result", "black"], &[1, 3]),
        (&["--date", "2024.03.05.."], &[2, 4, 5, 6]),
        (&["--elo", "1800.."], &[1, 4, 6]),
        (&["--tag", "Event=rapid"], &[4, 5, 6]),
        (&["--eco", "C00..D99"], &[2, 5, 6]),
        (&["--moves", "1. e4 c5 2. Nf3"], &[1, 3, 4]),
        (&["--fen", fen], &[1, 3, 4]),
        (&["--material", "KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPP"], &[6]),
        (&["--player", "vale", "--invert"], &[6]),
        (&["--unique", "--invert"], &[3]),
        (&["--unique", "--black", "vale", "--invert"], &[2, 3, 6]),
        (&["--player", "nobody"], &[]),
    ];
    for (options, numbers) in cases {
        let run = scratch.run(&[&["filter", "league.pgn"], options].concat());
        assert_eq!((run.code, run.stdout), (0, games(numbers)), "{options:?}");
        assert!(run.stderr.starts_with(&format!("Kept {} of 6 games", numbers.len())));
        let run = scratch.run(&[&["filter", "league.pgn", "--count"], options].concat());
        assert_eq!((run.stdout, &*run.stderr), (format!("{}\n", numbers.len()), ""));
    }
}

#[test]
fn encodings_and_line_ends_are_left_alone() {
    let scratch = Scratch::new();
    let latin = b"[White \"Val\xe9, Ren\xe9\"]\r\n\r\n1.e4 *";
    let utf8 = "[White \"Valé\"]\n1.d4 *";
    scratch.write("a.pgn", latin).write("b.pgn", utf8);
    assert_eq!(scratch.run_line("filter a.pgn b.pgn --white vale -o out.pgn").code, 0);
    let expected = [latin, &b"\r\n\r\n"[..], utf8.as_bytes()].concat();
    assert_eq!(fs::read(scratch.path("out.pgn")).unwrap(), expected);
}

#[test]
fn the_output_is_the_same_for_any_number_of_threads() {
    let scratch = Scratch::new();
    let copy = |number| LEAGUE.replace("Reed", &format!("Reed{}", number % 150));
    scratch.write("many.pgn", (0..400).map(copy).collect::<String>());
    let filter =
        |threads| scratch.run_line(&format!("filter many.pgn --unique --threads {threads}"));
    assert_eq!(filter(1), filter(5));
    assert!(filter(2).stderr.starts_with("Kept 453 of 2,400 games; 1,947 duplicates"));
}

#[test]
fn a_game_that_cannot_be_judged_or_rewritten_is_named() {
    let scratch = Scratch::new();
    scratch.write("bad.pgn", "1. e4 Ke3 *\n\n1. e4 e5 *\n\n1. d4 Ke3 *\n");
    let judged = scratch.run_line("filter bad.pgn --moves e4\te5");
    assert_eq!((judged.code, &*judged.stdout), (1, "1. e4 e5 *\n\n"));
    assert!(judged.stderr.starts_with("bad.pgn:1:7: left out game 1, move 1... Ke3: "));
    assert!(judged.stderr.ends_with("\nKept 1 of 3 games; 1 game left out\n"));
    assert_eq!(scratch.run_line("filter bad.pgn --moves e4\te5 --invert").stdout, "1. d4 Ke3 *\n");
    assert!(scratch.run_line("filter bad.pgn --strip nags").stderr.ends_with("2 games left out\n"));
    let copied = scratch.run_line("filter bad.pgn");
    assert_eq!((copied.code, copied.stdout), (0, scratch.read("bad.pgn")));
}

#[test]
fn a_first_copy_that_is_left_out_gives_way_to_the_next() {
    let scratch = Scratch::new();
    scratch.write("two.pgn", "1. e4 (1. Ke3) e5 *\n\n1. e4 e5 *\n");
    let run = scratch.run_line("filter two.pgn --unique --strip nags");
    assert!(run.stdout.ends_with("\n\n1. e4 e5 *\n\n") && run.code == 1, "{run:?}");
}

#[test]
fn text_between_games_is_not_dropped_in_silence() {
    let scratch = Scratch::new();
    scratch.write("notes.pgn", format!("{LEAGUE}\nRound two follows\n\n{LEAGUE}"));
    for line in ["filter notes.pgn", "filter notes.pgn --add-openings"] {
        let run = scratch.run_line(line);
        assert!(run.stderr.contains("`Round two follows`"), "{run:?}");
        assert!(run.stderr.ends_with("Kept 12 of 12 games\n"), "{run:?}");
    }
}

#[test]
fn no_file_is_replaced_by_accident() {
    let scratch = league();
    scratch.write("old.pgn", "precious").write("notes.txt", "Not a game.");
    for (line, reason) in [
        ("filter league.pgn -o old.pgn", "--force"),
        ("filter league.pgn -o ./league.pgn --force", "also an input"),
        ("filter missing.pgn -o old.pgn --force", "cannot read missing.pgn"),
        ("filter league.pgn notes.txt -o old.pgn --force", "left as it was"),
        ("filter league.pgn --split 2 -o parts/", "name of a file"),
        ("filter league.pgn -o new.pgn.gz", "not be compressed"),
        ("filter league.pgn -o new.pgn.bz2", "not be compressed"),
        ("filter league.pgn -o new.pgn.xz --split 2", "not be compressed"),
    ] {
        let run = scratch.run_line(line);
        assert!(run.code == 2 && run.stderr.contains(reason), "{line}: {run:?}");
    }
    let input = || File::options().read(true).append(true).open(scratch.path("league.pgn"));
    let mut appending = scratch.command(&["filter", "league.pgn"]);
    assert_eq!(appending.stdout(input().unwrap()).status().unwrap().code(), Some(2));
    let mut redirected = scratch.command(&["filter", "-", "-o", "league.pgn", "--force"]);
    assert_eq!(redirected.stdin(input().unwrap()).status().unwrap().code(), Some(2));
    assert_eq!((&*scratch.read("old.pgn"), &*scratch.read("league.pgn")), ("precious", LEAGUE));
    assert_eq!(scratch.names(), ["league.pgn", "notes.txt", "old.pgn"]);

    assert_eq!(scratch.run_line("filter league.pgn -o old.pgn --force").code, 0);
    assert_eq!(scratch.read("old.pgn"), LEAGUE);
}

#[test]
fn a_split_of_unreadable_input_replaces_no_part() {
    let scratch = league();
    scratch.write("cut.pgn.gz", "");
    assert_eq!(scratch.run_line("filter league.pgn -o part.pgn --split 2").code, 0);
    let parts = || [1, 2, 3].map(|part| scratch.read(&format!("part-000{part}.pgn")));
    let before = parts();

    let cut = scratch.run_line("filter league.pgn cut.pgn.gz -o part.pgn --split 1 --force");
    assert!(cut.code == 2 && cut.stderr.contains("part-0001.pgn is left as it was"), "{cut:?}");
    assert_eq!(parts(), before);

    assert_eq!(scratch.run_line("filter league.pgn -o part.pgn --split 1 --force").code, 0);
    assert_eq!(parts(), [1, 2, 3].map(|number| games(&[number])));
}

#[test]
fn hundreds_of_older_parts_outlast_an_unreadable_input_too() {
    let scratch = Scratch::new();
    scratch.write("many.pgn", LEAGUE.repeat(40)).write("cut.pgn.gz", "");
    let parts = || (1..=240).map(|part| format!("part-{part:04}.pgn"));
    for name in parts() {
        scratch.write(&name, "older");
    }
    assert_eq!(
        scratch.run_line("filter many.pgn cut.pgn.gz -o part.pgn --split 1 --force").code,
        2
    );
    assert!(parts().all(|name| scratch.read(&name) == "older"));
}

#[test]
fn a_part_that_cannot_be_made_does_not_take_the_full_ones_with_it() {
    let scratch = league();
    std::fs::create_dir(scratch.path("part-0005.pgn")).unwrap();
    assert_eq!(scratch.run_line("filter league.pgn -o part.pgn --split 1").code, 2);
    assert_eq!(scratch.read("part-0004.pgn"), games(&[4]));
}

#[test]
fn a_split_makes_numbered_files() {
    let scratch = league();
    let run_split = |options| scratch.run_line(&format!("filter league.pgn -o part.pgn {options}"));
    let first = run_split("--split 2");
    assert_eq!(first.stderr, "Kept 6 of 6 games in part-0001.pgn to part-0003.pgn\n");
    assert_eq!(scratch.names(), ["league.pgn", "part-0001.pgn", "part-0002.pgn", "part-0003.pgn"]);
    assert_eq!(scratch.read("part-0002.pgn"), games(&[3, 4]));

    assert_eq!(run_split("--split 4").code, 2);
    assert_eq!(run_split("part-0003.pgn --split 4 --force").code, 2);
    assert!(run_split("--split 4 --force").stderr.contains("1 older file"));
    assert_eq!(scratch.read("part-0002.pgn"), games(&[5, 6]));
}

#[cfg(unix)]
#[test]
fn control_codes_do_not_reach_a_terminal() {
    let scratch = Scratch::new();
    scratch.write("odd.pgn", "1. e4 {\u{1b}[2J} *");
    let mut terminal = scratch.terminal(&["filter", "odd.pgn"]).spawn();
    terminal.wait_for(r"{\u{1b}[2J}");
}
