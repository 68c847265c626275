//! Faults, warnings and limits.

use chess_core::pgn::{Fault, MAX_GAME_BYTES, MAX_VARIATION_DEPTH, MAX_WARNINGS, Warning};

use crate::support::{findings, games, only_game};

#[test]
fn each_fault_has_its_place_and_the_next_game_is_read() {
    let unknown = Fault::UnknownToken;
    for (game, expected) in [
        ("1. e4 e5 2. Sf3", format!("1:13 move 2. Sf3: {unknown}")),
        ("1. e4 e5x", format!("1:7 move 1... e5x: {unknown}")),
        ("1. e4 $256", format!("1:7 move 1... $256: {unknown}")),
        ("1. e4 {é}\r\n{é} Ke7 *", "2:5 move 1... Ke7: blocked by your own pawn on e7".into()),
        ("1. e4 (1. d4\rd5 2. d5) *", "2:7 move 2. d5: blocked by the pawn on d5".into()),
        ("1. e4 { oops\ne5 *", "1:7 this `{` is never closed".into()),
        ("1. e4 (1. d4 *", "1:7 this `(` is never closed".into()),
        ("1. e4 ) *", "1:7 this `)` closes no variation".into()),
        (
            "[Site \"?\"] (1. d4) 1. e4 *",
            "1:12 a variation must follow the move that it replaces".into(),
        ),
        (
            "[FEN \"8/8/8/8/8/8/8/K7 w - -\"] *",
            "1:1 bad FEN tag: Black has 0 kings, and needs exactly one".into(),
        ),
        ("1. e4 e5 2. 64 *", format!("1:13 move 2. 64: {unknown}")),
    ] {
        for next in ["1. d4 *", "1. d4 { fine } *"] {
            assert_eq!(findings(format!("{game}\n\n[Event \"Next\"]\n{next}")), [&expected, "ok"]);
        }
    }
}

#[test]
fn stray_text_is_a_fault_of_the_next_game_and_puts_no_number_out() {
    let stray = |place, text: &str| format!("{place} {}", Fault::StrayText(text.into()));
    let file =
        "My games\nof 2026 (1-0)\n\n[Event \"A\"]\n1. e4 1-0\n[Event \"B\"] 1. d4 *\n1. c4 *";
    assert_eq!(findings(file), [stray("1:1", "My games"), "ok".into(), "ok".into()]);
    let first = &games(file)[0];
    assert_eq!(
        (first.place().line, first.tags().get("Event"), first.check().plies),
        (4, Some("A"), 1)
    );
    assert_eq!(findings("Title\n1. e4 e5 *"), [stray("1:1", "Title")]);
}

#[test]
fn a_faulty_game_is_kept_as_far_as_the_fault() {
    let (record, report) = games("1. e4 e5 (1... c5) 2. Ke3 Nc6 *")[0].parse();
    assert_eq!(report.plies, 2);
    assert!(record.to_string().ends_with("1. e4 e5 (1... c5) *\n\n"));
}

#[test]
fn signs_of_a_wrong_transcription_are_warnings() {
    let stalemate = "[FEN \"8/1P6/k7/8/K7/8/8/8 w - - 0 1\"]\n1. b8=Q";
    for (game, expected) in [
        (
            "1. Nxf3 e5# *",
            "1:4 warning move 1. Nxf3: the `x` captures nothing; 1:9 warning move 1... e5#: the `#` is not mate",
        ),
        (
            "[Result \"1-0\"]\n1. e4 0-1",
            "2:7 warning the result is 0-1, but the Result tag says 1-0",
        ),
        ("1. f3 e5 2. g4 Qh4# 1-0", "1:21 warning the result is 1-0, but White is checkmated"),
        (
            &format!("{stalemate} 1-0"),
            "2:9 warning the result is 1-0, but the game ends in stalemate",
        ),
        (
            "1. e4 { a e5 2. d4 { b } e5 *",
            "1:7 warning this comment holds another `{`; is its `}` missing?",
        ),
        ("1. e4 e5 4. d4 d5 5. c4 (5. f4) *", "1:10 warning the move number is 4 where 2 is due"),
        ("1. e4 e5\n\n1. d4 d5", "3:1 warning the move number is 1 where 2 is due"),
        ("1. e4 1-0 $18 0-1", "1:15 warning the result is given as both 1-0 and 0-1"),
        ("[FEN \"k7/8/8/8/8/8/8/KR6 b - - 0 1\"] 40... Ka7 41. Ka2 *", "ok"),
        ("1. f3 e5 2. g4 Qh4 *", "ok"),
        ("1. e4 a6 2. e5 d5 3. exd6 e.p. *", "ok"),
    ] {
        assert_eq!(findings(game), [expected]);
    }
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let (_, report) = only_game("Nxf3 Nxf6 Nxg1 Nxg8 ".repeat(MAX_WARNINGS));
    assert_eq!(report.warnings.len(), MAX_WARNINGS + 1);
    assert_eq!(report.warnings[MAX_WARNINGS].cause, Warning::More);
}

#[test]
fn variations_nest_to_the_limit_and_no_further() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    let (record, _) = only_game(nested(MAX_VARIATION_DEPTH));
    assert_eq!(record.to_string().matches('(').count(), MAX_VARIATION_DEPTH);
    assert_eq!(
        games(nested(MAX_VARIATION_DEPTH + 1))[0].check().fault.unwrap().cause,
        Fault::TooDeep
    );
}

#[test]
fn a_game_may_be_as_long_as_the_limit_and_no_longer() {
    let with_length = |len: usize| {
        let head = "[Event \"Long\"]\n1. e4 {";
        let tail = "} *\n";
        format!(
            "{head}{}{tail}[Event \"Next\"]\n1. Ke2 *",
            "x".repeat(len - head.len() - tail.len())
        )
    };
    let next = "4:4 move 1. Ke2: blocked by your own pawn on e2";
    assert_eq!(findings(with_length(MAX_GAME_BYTES)), ["ok", next]);
    for len in [MAX_GAME_BYTES + 1, MAX_GAME_BYTES + (1 << 20)] {
        assert_eq!(
            findings(with_length(len)),
            [
                "1:1 the game is longer than 16 MiB, the limit; all up to the next tags is skipped",
                next
            ]
        );
    }
}

#[test]
fn an_unclosed_brace_is_reported_even_when_more_than_the_limit_follows() {
    let game = format!("[Event \"{}\"]\n*\n", "x".repeat(1 << 20));
    let found = findings(format!("1. e4 {{\n{}", game.repeat(18)));
    assert_eq!(found[0], "1:7 this `{` is never closed");
    assert_eq!(found[1..], ["ok"; 18]);
}
