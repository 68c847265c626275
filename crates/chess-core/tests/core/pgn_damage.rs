//! What has one meaning is read; what is damaged is read as far as it can be, and named; one
//! game's trouble never touches the next.

use std::io::{self, Read};

use chess_core::pgn::{
    Fault, GameText, MAX_NOTES, MAX_TAGS, MAX_TEXT_BYTES, Nag, ReadError, Reader,
};
use chess_core::tree::GameTree;
use chess_core::{Color, GameResult};

use crate::support::{findings, games, movetext, only_game, western};

const NEXT: &str = "\n\n[Event \"Next\"]\n\n1. d4 { fine } *\n";

/// Checks that `game` has these findings and is written with these moves, before another game too.
#[track_caller]
fn check(game: &str, found: &str, written: &str) {
    assert_eq!(findings(format!("{game}{NEXT}")), [found, "ok"], "{game}");
    assert_eq!(findings(game), [found], "{game}");
    assert_eq!(movetext(&games(game)[0].parse().0), written, "{game}");
}

#[test]
fn results_are_read_as_people_spell_them() {
    let white = GameResult::Win(Color::White);
    let black = GameResult::Win(Color::Black);
    for (spellings, result) in [
        (&["1 - 0", "1:0", "1–0", "1 – 0", "1−0", "1-0.", "1 -\r\n0"][..], white),
        (&["0 - 1", "0:1", "0 -1"], black),
        (&["1/2 - 1/2", "½ - ½", "½:½", "0.5-0.5", "0,5 : 0,5", "1/2–1/2"], GameResult::Draw),
    ] {
        for spelling in spellings {
            check(&format!("1. e4 e5 {spelling}"), "ok", &format!("1. e4 e5 {result}"));
            assert_eq!(
                findings(format!("1. e4 e5 {spelling} 1. d4 *")),
                ["ok", "ok"],
                "{spelling}"
            );
        }
    }
    assert_eq!(findings(b"1. e4 \xBD-\xBD 1. d4 1\x960 1.\xA0c4\xB1 *"), ["ok"; 3]);
    for (tag, result) in
        [("+/-", white), ("-:+", black), ("1-0 ff", white), ("½-½", GameResult::Draw)]
    {
        assert_eq!(only_game(format!("[Result \"{tag}\"] *")).0.tags.result(), result);
    }
}

#[test]
fn a_result_may_be_joined_to_the_last_move() {
    let mate = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7";
    for joined in ["1-0", "#1-0", "!!1-0"] {
        assert_eq!(findings(format!("{mate}{joined} 1. d4 *")), ["ok", "ok"]);
        assert_eq!(only_game(format!("{mate}{joined}")).0.tags.get("Result"), Some("1-0"));
    }
    check("1. e4 e51/2-1/2", "ok", "1. e4 e5 1/2-1/2");
    check("1. Nf3 e5 2. Ng10-1", "ok", "1. Nf3 e5 2. Ng1 0-1");
    check(
        "1. e4 e5 2. Nf3 a6 3. Be2 a5 4. O-O0-1",
        "ok",
        "1. e4 e5 2. Nf3 a6 3. Be2 a5 4. O-O 0-1",
    );
}

#[test]
fn a_last_double_zero_is_a_forfeit_where_the_tag_says_so() {
    let opening = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for (tag, moves, plies) in [
        ("0-0", format!("{opening} 0-0"), 6),
        ("0-0", format!("{opening} 0-0 {{ both left }}"), 6),
        ("0-0", format!("{opening} 4. 0-0 0-0"), 7),
        ("0-0", format!("{opening} 4. 0-0 *"), 7),
        ("0-0", "0-0".to_owned(), 0),
        ("*", format!("{opening} 0-0 *"), 7),
    ] {
        let game = format!("[Result \"{tag}\"]\n\n{moves}");
        assert_eq!(findings(format!("{game}{NEXT}")), ["ok", "ok"], "{game}");
        let (record, report) = only_game(&game);
        let (again, reread) = only_game(record.to_string());
        assert_eq!((report.plies, reread.plies, reread.warnings), (plies, plies, vec![]), "{game}");
        assert_eq!(again.tags.get("Result"), Some(tag));
    }
    assert_eq!(only_game("[White \"Ada\"] 0-0").0.tags.result(), GameResult::DoubleForfeit);
}

#[test]
fn punctuation_and_signs_from_books_are_read_as_meant() {
    check("1. e4 e5 (1... f5. {sharp}) *", "ok", "1. e4 e5 (1... f5 { sharp }) *");
    check("1. e4 $5. e5, 2. Nf3!, Nc6... *", "ok", "1. e4 $5 e5 2. Nf3 $1 Nc6 *");
    check("1. e4 f5 2. Qh5 + g6 *", "ok", "1. e4 f5 2. Qh5+ g6 *");
    for novelty in ["Nf3 N", "Nf3N", "Nf3 TN"] {
        check(&format!("1. e4 e5 2. {novelty} Nc6 *"), "ok", "1. e4 e5 2. Nf3 $146 Nc6 *");
    }
    check("1. e4 ⌓ e5 =∞ *", "ok", "1. e4 $142 e5 $44 *");
}

#[test]
fn a_knight_parted_from_its_square_never_becomes_a_pawn_move() {
    let unknown = Fault::UnknownToken;
    check("1. e4 e5 2. N d4 *", &format!("1:13 move 2. N: {unknown}"), "1. e4 e5 *");
    check("1. e4 N f6 *", &format!("1:7 move 1... N: {unknown}"), "1. e4 *");
    check("1. e4 N d6 *", "ok", "1. e4 $146 d6 *");
}

#[test]
fn numbering_may_start_from_zero_after_a_fen() {
    let fen = "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 0\"]";
    check(&format!("{fen} 0. e4 e5 1. Nf3 *"), "ok", "0. e4 e5 1. Nf3 *");
    check("01. e4 e5 02. Nf3 *", "ok", "1. e4 e5 2. Nf3 *");
}

#[test]
fn leftovers_make_no_game() {
    for leftover in
        [&b"\xFF"[..], b"\n\xFF\xFF", b"\0\0\0", b"\n-----\n", b"\r\n\x1A", b"\n\xEF\xBB\xBF"]
    {
        for game in ["[Event \"Café\"] 1. e4 *", "[Event \"Café\"] 1. e4 *\n"] {
            let file = [game.as_bytes(), leftover, game.as_bytes(), leftover].concat();
            assert_eq!(findings(&file), ["ok", "ok"], "{}", file.escape_ascii());
            assert!(games(&file).iter().all(|text| text.text().trim() == game.trim()));
        }
    }
    assert_eq!(findings(b"1. e4 e5\n\xFF"), ["ok"]);
    check("1. e4 } e5 *", "1:7 warning this `}` closes no comment", "1. e4 e5 *");
    check("1. e4 *\n}", "2:1 warning this `}` closes no comment", "1. e4 *");
}

#[test]
fn stray_text_after_a_result_is_that_games_fault() {
    let stray = |place, text: &str| format!("{place} {}", Fault::StrayText(text.into()));
    check(
        "1. e4 1-0 Black resigns",
        &stray("1:11", "Black resigns"),
        "1. e4 { Black resigns } 1-0",
    );
    check("1. e4 1-0 (time)", &stray("1:11", "(time)"), "1. e4 { (time) } 1-0");
    assert_eq!(findings("1. e4 1-0\n\nThe end\nof it\n"), [stray("3:1", "The end")]);
}

#[test]
fn a_damaged_tag_is_read_as_far_as_it_can_be() {
    for damaged in [
        "[Annotator \"Vale, T]",
        "[Annotator Vale, T\"]",
        "[Annotator Vale, T]",
        "[Annotator \"Vale, T\"",
        "[Annotator “Vale, T”]",
        "[Annotator 'Vale, T']",
        "[Annotator \"Vale,\r\n T\"]",
        "Annotator \"Vale, T\"]",
    ] {
        for before in ["", "[Event \"A\"]\n"] {
            let file = format!("{before}{damaged}\n[White \"Ada\"]\n\n1. e4 *{NEXT}");
            let found = findings(&file);
            assert!(found[0].contains(":1 warning `") && found[1..] == ["ok"], "{found:?}");
            let (record, report) = games(&file)[0].parse();
            let tags = ["Annotator", "White"].map(|name| record.tags.get(name));
            assert_eq!((tags, report.plies), ([Some("Vale, T"), Some("Ada")], 1), "{file}");
        }
    }
    assert_eq!(movetext(&only_game("[Event \"A\"]\n[???]\n1. e4 *").0), "{ [???] } 1. e4 *");
}

#[test]
fn stale_castling_rights_are_dropped_with_a_warning() {
    let game = "[FEN \"8/1k3KP1/8/8/8/8/8/8 w KQ - 1 1\"] 1. g8=Q *";
    let warning = "1:1 warning in the FEN tag, castling `KQ` is dropped, since the king or the rook is not in place";
    check(game, warning, "1. g8=Q *");
}

#[test]
fn a_typo_in_a_side_line_leaves_the_main_line_whole() {
    for (side_line, written) in [
        ("1... c5 2. Nf6", "(1... c5 { 2. Nf6 })"),
        ("1... Sf6 2. e5", "{ 1... Sf6 2. e5 }"),
        ("1... c5 2. Nf6 {a ) b} (2. c3) d6", "(1... c5 { 2. Nf6 (a ) b) (2. c3) d6 })"),
        ("1... c5 (1... Ke7) 2. c3", "(1... c5 { 1... Ke7 } 2. c3)"),
    ] {
        let game = format!("1. e4 e5 ({side_line}) 2. Nf3 Nc6 1-0");
        let (record, report) = games(&game)[0].parse();
        assert_eq!((report.plies, report.side_faults.len(), report.fault), (4, 1, None), "{game}");
        assert_eq!(movetext(&record), format!("1. e4 e5 {written} 2. Nf3 Nc6 1-0"));
        assert_eq!(findings(record.to_string()), ["ok"]);
    }
}

#[test]
fn no_cut_passes_in_silence() {
    let game = "[Event \"B\"]\n[Result \"1-0\"]\n\n1. e4 { a } e5 (1... c5) 2. Nf3 $1 Nc6 1-0";
    let first = "[Event \"A\"]\n\n1. d4 *\n\n";
    for len in 1..game.len() {
        let found = findings(format!("{first}{}", &game[..len]));
        assert!(found[0] == "ok" && found[1].contains("may be cut off"), "{len}: {found:?}");
    }
    let warning = "2:16 warning the file ends before the game's result, so it may be cut off";
    assert_eq!(findings("[Result \"1-0\"]\n1. e4 e5 2. Nf3\n"), [warning]);
    assert_eq!(findings("[White \"Ada\"]\n1. e4 e5"), ["ok"]);
}

#[test]
fn games_swallowed_by_a_comment_are_named() {
    let file = "[Event \"A\"]\n1. e4 { open\n\n[Event \"B\"]\n1. d4 *\n\n[Event \"C\"]\n1. c4 } *";
    let warning = "2:7 warning this comment holds the tags on line 4, and maybe whole games; is its `}` missing?";
    assert_eq!(findings(file), [warning]);
}

#[test]
fn a_tag_that_repeats_after_a_blank_line_starts_the_next_game() {
    for (file, whites) in [
        ("[White \"Ada\"]\n\n[White \"Ben\"]\n\n1. e4 *", &["Ada", "Ben"][..]),
        ("[White \"Ada\"]\r\n\r\n[Site \"X\"]\r\n[White \"Ben\"]\r\n1. e4 *", &["Ada", "Ben"]),
        ("[White \"Ada\"]\n[White \"Ben\"]\n\n1. e4 *", &["Ben"]),
        ("[White \"Ada\"]\n\n[Black \"Ben\"]\n\n1. e4 *", &["Ada"]),
    ] {
        let tags: Vec<_> = games(file).iter().map(GameText::tags).collect();
        assert_eq!(tags.iter().filter_map(|tags| tags.get("White")).collect::<Vec<_>>(), whites);
        assert_eq!(tags[0].get("Site"), None);
    }
}

#[test]
fn every_standard_nag_has_a_sign_or_words() {
    for number in (0..=146).chain(238..=255) {
        assert!(!Nag(number).to_string().contains('$'), "{number}");
    }
    for (number, words) in [
        (22, "White is in zugzwang"),
        (133, "Black has counterplay"),
        (139, "Black is in severe time trouble"),
    ] {
        assert_eq!(Nag(number).to_string(), words);
    }
}

#[test]
fn a_game_knows_its_bytes_and_where_they_are() {
    let file = b"\xEF\xBB\xBF[White \"Z\xC3\xB6e\"] *\r\n\r\nTitle\n[White \"Z\xF6e\"] 1. e4 *\n";
    let found = games(file);
    assert_eq!(found.iter().map(GameText::range).collect::<Vec<_>>(), [3..23, 29..51]);
    for game in found {
        assert_eq!(game.bytes(), &file[game.range().start as usize..game.range().end as usize]);
        let again =
            GameText::from_bytes(game.bytes().to_vec(), game.location().clone(), &western());
        assert_eq!(again.tags().get("White"), Some("Zöe"));
    }
}

#[test]
fn games_are_cut_apart_before_they_are_decoded() {
    let file = b"[White \"A\"]\xA0\n\xA0[Black \"B\"]\n1. e4 \xBD\x96\xBD\xA0{agreed}\n\n1. d4 0\x961 1. c4 *";
    assert_eq!(findings(file), ["ok"; 3]);
    assert_eq!(games(file)[0].tags().get("Black"), Some("B"));
    assert_eq!(games(file).iter().map(GameText::is_utf8).collect::<Vec<_>>(), [false, false, true]);
    assert!(findings(b"\xC8\xE3\xF0\xFB\n1. e4 *")[0].contains("`Èãðû` is outside any game"));
}

#[test]
fn lines_are_gathered_to_where_the_reader_ends_the_game() {
    for lines in [
        &["[White \"A {\"]", "", "1. e4 e5 1-0 {resigned}"][..],
        &["[Result \"1-0\"] 1. e4 e5 1 - 0 Black resigns"],
        &["1. e4 (1. d4", "1-0", ") {or 0-1", "*", "} e5 ; 1-0", "% 1-0", "0.5-0.5"],
        &["1. e4 e5 ½-½ {agreed", "at once}"],
    ] {
        let mut game = chess_core::pgn::GameLines::default();
        let ends: Vec<bool> = lines.iter().map(|line| game.push(line)).collect();
        assert_eq!(ends.iter().position(|&ends| ends), Some(lines.len() - 1), "{lines:?}");
        assert_eq!(games(game.into_text() + "1. d4 *").len(), 2, "{lines:?}");
    }
}

#[test]
fn a_failing_source_gives_the_whole_games_before_its_error() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::UnexpectedEof.into())
        }
    }
    for (text, whole) in [("", 0), ("[Eve", 0), ("1. e4 *", 1), ("1. e4 * [Event \"B\"] 1. d4", 1)]
    {
        let read: Vec<_> = Reader::new(text.as_bytes().chain(Failing)).collect();
        assert!(matches!(read[whole..], [Err(ReadError::Io(_))]), "{text}: {read:?}");
    }
}

#[test]
fn a_game_opens_up_to_each_limit_and_is_refused_beyond_it() {
    let moves = |count| "Nf3 Nf6 Ng1 Ng8 ".repeat(GameTree::MAX_MOVES / 4) + &"e4".repeat(count);
    let notes = |extra: usize| format!("e4 {}", "$1".repeat(MAX_NOTES + extra));
    let text = |extra: usize| format!("e4 {{{}}}", "a".repeat(MAX_TEXT_BYTES + extra));
    let tags = |extra: usize| {
        (0..MAX_TAGS + extra)
            .fold(String::new(), |tags, number| tags + &format!("[T{number} \"\"]"))
    };
    for (game, fault) in [
        (&moves as &dyn Fn(usize) -> String, Fault::TooManyMoves),
        (&notes, Fault::TooManyNotes),
        (&text, Fault::TooMuchText),
        (&tags, Fault::TooManyTags),
    ] {
        assert_eq!(games(game(0))[0].parse().1.fault, None);
        let (_, refused) = games(game(1))[0].parse();
        assert_eq!((refused.fault.map(|fault| fault.cause), refused.position), (Some(fault), None));
    }
}
