//! Board queries: answers, tolerated spellings and errors.

use chess_core::query::{Line, MAX_LINE_BYTES, QueryBoard, QueryReader};

fn answer(line: impl AsRef<[u8]>) -> String {
    let mut board = QueryBoard::new();
    match QueryReader::new(line.as_ref()).read_line(&mut board) {
        Some(Line::Query(square)) => {
            assert_eq!(board.answer(square), board.answer_in_one_walk(square));
            board.answer(square).to_string()
        }
        Some(Line::Blank) | None => "no answer".to_owned(),
        Some(Line::Malformed(error)) => format!("{}: {error}", error.column),
    }
}

/// The attack rules as arithmetic, sharing nothing with the tables.
fn attacks(letter: char, columns: i32, rows: i32) -> bool {
    let wide = columns.abs();
    let high = rows.abs();
    match letter {
        'p' => wide == 1 && rows == 1,
        'P' => wide == 1 && rows == -1,
        'n' | 'N' => wide * high == 2,
        'b' | 'B' => wide == high,
        'r' | 'R' => wide * high == 0,
        'q' | 'Q' => wide == high || wide * high == 0,
        _ => wide.max(high) == 1,
    }
}

#[test]
fn every_piece_attacks_by_its_rule_from_every_square() {
    let squares = || (1..=8).flat_map(|column| (1..=8).map(move |row| (column, row)));
    for letter in "kqrbnpKQRBNP".chars() {
        let (enemy, friend) = if letter.is_lowercase() { ('N', 'n') } else { ('n', 'N') };
        for (x, y) in squares() {
            for (to_x, to_y) in squares().filter(|&to| to != (x, y)) {
                let with =
                    |other| answer(format!("{x} {y}: {other} {to_x} {to_y} {letter} {x} {y}"));
                let verdict = if attacks(letter, to_x - x, to_y - y) { 'y' } else { 'n' };
                assert_eq!(with(enemy), format!("{letter} {verdict}"), "{x},{y} to {to_x},{to_y}");
                assert_eq!(with(friend), format!("{letter} n"));
            }
        }
    }
}

#[test]
fn validity_comes_first_and_pieces_pass_through() {
    assert_eq!(answer("1 1: r 1 1 p 1 2 b 1 3 K 1 8"), "r y");
    assert_eq!(answer("5 5: q 1 1 q 1 1"), "Invalid");
    assert_eq!(answer("5 5: k 1 1 k 2 2"), "-");
    assert_eq!(answer("5 5:"), "-");
}

#[test]
fn a_line_over_the_limit_is_refused_however_well_it_is_spelt() {
    let pieces_that_fit = (MAX_LINE_BYTES - "1 1:".len()) / " k 1 1".len();
    let longest = format!("1 1:{}", " k 1 1".repeat(pieces_that_fit));
    assert_eq!(longest.len(), MAX_LINE_BYTES);
    assert_eq!(answer(&longest), "Invalid");
    for more in [" ", " k 1 1"] {
        assert_eq!(answer(longest.clone() + more), "1: the line is longer than 1 MiB, the limit");
    }
}

#[test]
fn blanks_of_every_kind_are_alike() {
    for line in [
        &b"8\t2:\tr\t8\t2\tR\t8\t8\t"[..],
        b"  8  2 :r 8 2   R 8 8 ",
        "\u{FEFF}8\u{A0}2\u{202F}: r 8 2\u{A0}R 8 8".as_bytes(),
    ] {
        assert_eq!(answer(line), "r y", "{}", line.escape_ascii());
    }
    assert_eq!(["", " \t", "# 1 1: k 1 1", "  #title"].map(answer), ["no answer"; 4]);
}

#[test]
fn errors_give_the_column_and_quote_the_text() {
    for (line, expected) in [
        ("1 1: k 1 1 x 2 2", "12: unknown piece `x`"),
        ("1\u{A0}1: à 2 2", "6: unknown piece `à`"),
        ("1 1: k 1 9", "10: coordinate `9` is off the board, which runs from 1 to 8"),
        ("1 1: k 0 1", "8: coordinate `0` is off the board"),
        ("-1 1: k 1 1", "1: coordinate `-1` is off the board"),
        ("1 1: k 11 1", "8: coordinate `11` is off the board"),
        ("1,1: k 1 1", "1: `1,1` is not a coordinate"),
        ("1 1 k 1 1", "5: missing colon after the queried square, before `k`"),
        ("1 1: k 1", "6: incomplete piece `k 1`"),
        ("1 1: k 1 Q 2 2", "6: incomplete piece `k 1`"),
        ("1: k 1 1", "1: the queried square needs a column and a row"),
        ("Homework 2: boards", "1: `Homework 2: boards` is not a board"),
        ("2024 season boards", "1: `2024 season boards` is not a board"),
        ("[Event \"A\"]", "1: `[Event \"A\"]` looks like PGN"),
        ("1 1: k 1 1 # note", "12: `# note`: a comment needs a line of its own"),
        ("4 5", "1: the square `4 5` is alone on its line"),
        ("1\0 \x001\0:\0", "1: this is not plain text"),
    ] {
        assert!(answer(line).starts_with(expected), "{line}: {}", answer(line));
    }
}
