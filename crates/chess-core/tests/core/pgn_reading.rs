//! PGN as people and programs really write it.

use std::time::Duration;

use chess_core::pgn::{Nag, Reader};
use chess_core::tree::NodeId;
use chess_core::{Color, GameResult, MoveKind};

use crate::support::{games, only_game};

fn plies_of_each_game(file: &str) -> Vec<usize> {
    let check = |text: chess_core::pgn::GameText| {
        let report = text.check();
        assert_eq!((report.fault, report.warnings), (None, vec![]), "in {file}");
        report.plies
    };
    games(file).into_iter().map(check).collect()
}

#[test]
fn games_end_at_a_result_or_at_tags_and_never_at_a_blank_line() {
    for (file, plies) in [
        ("", &[][..]),
        ("[Event \"A\"]\n\n[Site \"B\"]\n\n\n1. e4\n\ne5\n\n1-0\n", &[2]),
        (
            "1. e4 e5 1-0 1. d4 0-1 1. c4 1/2-1/2 1.f4* 1. a3 ½-½ 1. h3 1–0 1.b3 1/2 1.g3",
            &[2, 1, 1, 1, 1, 1, 1, 1],
        ),
        ("[Event \"A\"]\n1. e4\n[Event \"B\"]\n1. d4 d5 [Event \"C\"] 1. c4", &[1, 2, 1]),
        ("[Event \"A\"]\n\n[Event \"B\"]\n1. d4 *", &[0, 1]),
        ("{ header }\n[Event \"A\"]\n1. e4 1-0 { resigns } 1-0\n; end", &[1]),
        (
            "1. e4 { 1-0\n\nsee [Event \"B\"]\n1. d4 } e5 ; 0-1 {\n% 1-0 {\n2. Nf3 (2. f4 1-0) Nc6 *",
            &[4],
        ),
        ("[Event \"{ ; 1-0\"]\n1. e4 *\n\u{FEFF}[Event \"B\"]\r1.\u{A0}d4\rd5 *\u{1A}", &[1, 2]),
        ("1 e4 1... e5 2.Nf3 2…Nc6 3. Bc4 3. ... Bc5 4.0-0 *", &[7]),
    ] {
        assert_eq!(plies_of_each_game(file), plies, "{file}");
    }
}

#[test]
fn games_are_found_across_the_readers_blocks() {
    let game = "[Event \"A\"]\r\n\r\n1. e4 { a\r\n[Event \"B\"] } e5 1/2-1/2\r\n\r\n";
    for padding in 0..game.len() {
        let texts = games(format!("{}{}", " ".repeat(padding), game.repeat(6_000)));
        assert_eq!(texts.len(), 6_000);
        assert!(texts.iter().all(|text| text.place().line == 5 * text.number() - 4));
    }
}

#[test]
fn a_rule_between_games_is_passed_over_wherever_a_block_ends() {
    // The rules are most of the file, so blocks end near each byte of their characters.
    let game = format!("[Event \"A\"]\n\n1. e4 *\n\n{}\n\n", "🔶".repeat(200));
    for padding in 0..4 {
        let texts = games(format!("{}{}", " ".repeat(padding), game.repeat(1_000)));
        assert_eq!(texts.len(), 1_000);
        assert!(texts.iter().all(|text| text.stray_text().is_none()));
    }
}

#[test]
fn tag_values_are_unescaped_and_decoded() {
    for (tag, value) in [
        (&br#"[Event "The \"Spring\" Cup \\ 2"]"#[..], r#"The "Spring" Cup \ 2"#),
        (br#"[Event "The "Spring" Cup [2]"]"#, r#"The "Spring" Cup [2]"#),
        (br#"[Event "Ends in \"]"#, r"Ends in \"),
        (br#"[Event "a\"] b"]"#, r#"a"] b"#),
        (br#"[ Event  "C:\games" ] [Site "x"]"#, r"C:\games"),
        (br#"[Site "x"] {why} [Event "Later"]"#, "Later"),
        (b"[Event \"Caf\xE9\"]", "Café"),
        (b"[Event \"M\xFCller \xC5s\"]", "Müller Ås"),
        ("\u{FEFF}[Event \"Café\"]".as_bytes(), "Café"),
        ("[Event \"Шахматы 象棋\"]".as_bytes(), "Шахматы 象棋"),
    ] {
        assert_eq!(only_game(tag).0.tags.get("Event"), Some(value));
    }
}

#[test]
fn each_game_has_its_own_encoding() {
    let texts = games(b"[Event \"Caf\xE9\"] * [Event \"Caf\xC3\xA9\"] *");
    assert_eq!(texts.iter().filter(|text| text.tags().get("Event") == Some("Café")).count(), 2);
}

#[test]
fn variations_may_begin_with_a_pass() {
    let (record, report) = only_game("1. c4 e5 (1... Z0 2. d4) (1... -- 2. g3) 2. Nc3 *");
    let replies = record.children(record.children(NodeId::ROOT)[0]);
    let kinds: Vec<_> = replies.iter().map(|&node| record.move_to(node).unwrap().kind()).collect();
    assert_eq!((report.plies, kinds), (3, vec![MoveKind::Normal, MoveKind::Pass, MoveKind::Pass]));
}

#[test]
fn clock_comments_keep_their_fractions() {
    for (comment, millis) in [
        ("[%clk 0:02:59.4]", 179_400),
        ("[%clk\r\n0:02:59.4]", 179_400),
        ("[%eval 0.2] fine [%clk 1:00:00]", 3_600_000),
        ("[%clk 2:05.0678]", 125_067),
    ] {
        let (record, _) = only_game(format!("1. e4 {{{comment}}} *"));
        let notes = record.notes(record.children(NodeId::ROOT)[0]);
        assert_eq!(notes.clock(), Some(Duration::from_millis(millis)));
        assert_eq!(notes.comments[0].prose(), if comment.contains("fine") { "fine" } else { "" });
    }
}

#[test]
fn signs_read_as_nags() {
    for (signs, nags) in [
        ("!?", &[5][..]),
        ("?? +-", &[4, 18]),
        ("+-", &[18]),
        ("+ =", &[10]),
        ("!±", &[1, 16]),
        (" -/+ $140$3", &[17, 140, 3]),
    ] {
        let (record, _) = only_game(format!("1. e4{signs} e5 *"));
        let expected: Vec<Nag> = nags.iter().copied().map(Nag).collect();
        assert_eq!(record.notes(record.children(NodeId::ROOT)[0]).nags, expected, "{signs}");
    }
}

#[test]
fn records_may_go_on_past_an_automatic_draw() {
    assert_eq!(plies_of_each_game(&format!("{} e4 1-0", "Nf3 Nf6 Ng1 Ng8 ".repeat(50))), [201]);
}

#[test]
fn only_other_variants_are_skipped() {
    let skipped = |name: &str| only_game(format!("[Variant \"{name}\"] 1. e4 *")).1.skipped_variant;
    assert_eq!(
        ["Regular", "Chess960", "Freestyle Chess", "From Position"].map(skipped),
        [None, None, None, None]
    );
    let (_, report) = only_game("[Variant \"Crazyhouse\"] [FEN \"8/[Qq]\"] 1. N@e4 *");
    assert_eq!(report.skipped_variant.as_deref(), Some("Crazyhouse"));
}

#[test]
fn the_result_comes_from_the_moves_or_else_the_tag() {
    let result = |file: &str| only_game(file).0.tags.result();
    assert_eq!(result("1. e4 0-1"), GameResult::Win(Color::Black));
    assert_eq!(result("[Result \"1/2-1/2\"] 1. e4"), GameResult::Draw);
    assert_eq!(result("1. e4"), GameResult::Unfinished);
}

#[test]
fn a_file_that_starts_with_a_huge_tag_is_pgn() {
    let file = format!("[White \"{}\"]\n\n1. e4 *\n", "x".repeat(2 << 20));
    assert!(Reader::new(file.as_bytes()).next().unwrap().is_ok());
}

#[test]
fn other_files_get_one_message() {
    for (file, message) in [
        (&b"Dear diary, * today * I played chess."[..], "this is not PGN:"),
        (b"8 2: q 4 3 k 4 4\n", "this is not PGN:"),
        (b"{\"games\": [\"1. e4\"]}", "this is not PGN:"),
        (b"[package]\nname = \"x\"\n", "this is not PGN:"),
        (b"\x28\xB5\x2F\xFD\x00\x58[Event \"A\"]", "unpack it"),
    ] {
        let outcomes: Vec<_> = Reader::new(file).collect();
        assert!(
            matches!(&outcomes[..], [Err(error)] if error.to_string().contains(message)),
            "{outcomes:?}"
        );
    }
}
