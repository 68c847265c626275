//! `chess-cli show`. Whole diagrams are in the fixtures.

use crate::support::Scratch;

#[test]
fn a_piece_outside_a_small_board_is_an_error() {
    let run = Scratch::new().pipe(&["show", "--size", "4"], "1 1: k 1 5\n2 2: k 2 2\n");
    assert_eq!(run.code, 1);
    assert!(
        run.stderr
            .starts_with("<stdin>:1:10: coordinate `5` is off the board, which runs from 1 to 4")
    );
    assert!(run.stdout.starts_with("Line 2: k n\n"), "{}", run.stdout);
    assert_eq!(Scratch::new().run(&["show", "--size", "9"]).code, 2);
}

#[test]
fn glyphs_follow_unicode_unless_swapped() {
    let queried = |option: &str| {
        let stdout = Scratch::new().pipe(&["show", option], "1 1: k 1 1").stdout;
        stdout.split(['[', ']']).nth(1).unwrap().to_owned()
    };
    assert_eq!(["--glyphs=standard", "--glyphs=swapped", "--ascii"].map(queried), ["♔", "♚", "k"]);
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    let run = Scratch::new().run(&["show", "--fen", "8/8/8/8/8/8/8/K7 w - -"]);
    assert!(run.code == 2 && run.stderr.contains("Black has 0 kings"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn squares_alternate_in_colour_on_a_terminal_unless_that_is_turned_off() {
    let scratch = Scratch::new();
    scratch.write("in.txt", "8 8: k 1 1");
    for (no_color, term, is_coloured) in
        [("", "xterm-256color", true), ("", "xterm", true), ("1", "xterm", false)]
    {
        let mut terminal = scratch
            .terminal(&["show", "in.txt"])
            .env("NO_COLOR", no_color)
            .env("TERM", term)
            .spawn();
        assert_eq!(terminal.wait_for_exit(), 0);
        let paper = |column| terminal.screen().cell(2, column).unwrap().bgcolor();
        assert_eq!((paper(4) != paper(7), paper(4) == paper(10)), (is_coloured, true), "{term}");
    }
}

#[test]
fn the_grid_is_ruled_and_marks_a_shared_square() {
    let run = Scratch::new().pipe(&["show", "--grid", "--size", "2"], "1 1: P 1 2 r 2 1 k 2 1");
    let expected = [
        "Line 1: Invalid",
        "  +--+--+",
        " 2|♟ |  |",
        "  +--+--+",
        " 1|  |♖!|",
        "  +--+--+",
        "   1  2",
        "white rook and white king share 2,1",
        "",
    ];
    assert_eq!(run.stdout.lines().collect::<Vec<_>>(), expected);
}

#[cfg(unix)]
#[test]
fn the_grid_is_black_where_column_and_row_have_an_odd_sum_and_otherwise_red() {
    let scratch = Scratch::new();
    scratch.write("in.txt", "1 1: P 1 2 r 2 1");
    let mut terminal = scratch
        .terminal(&["show", "in.txt", "--grid", "--size", "2"])
        .env("NO_COLOR", "")
        .env("TERM", "xterm")
        .spawn();
    assert_eq!(terminal.wait_for_exit(), 0);
    let backgrounds = |row| {
        [3, 4, 5, 6]
            .map(|column| format!("{:?}", terminal.screen().cell(row, column).unwrap().bgcolor()))
    };
    let [black, red, none] = ["Idx(0)", "Idx(1)", "Default"];
    assert_eq!(backgrounds(2), [black, black, none, red]);
    assert_eq!(backgrounds(4), [red, red, none, black]);
}

#[test]
fn a_position_can_be_flipped_and_drawn_as_a_picture() {
    let show = |options: &[&str]| {
        Scratch::new()
            .run(&[&["show", "--fen", "7k/8/8/8/8/8/8/K7 w - -"], options].concat())
            .stdout
    };
    let flipped = show(&["--ascii", "--flip"]);
    assert!(flipped.find('K') < flipped.find('k'), "{flipped}");
    assert!(show(&["--svg"]).contains(r##"href="#white-king" x="0" y="700""##));
    assert!(show(&["--svg", "--flip"]).contains(r##"href="#white-king" x="700" y="0""##));
}
