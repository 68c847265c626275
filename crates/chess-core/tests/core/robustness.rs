//! No bytes make a parser panic. Inputs are good text, damaged, since pure noise gets nowhere.

use chess_core::Position;
use chess_core::pgn::Reader;
use chess_core::query::{Line, QueryBoard, QueryReader};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{assert_main_line_agrees, position, seeded};

fn damaged(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(text.as_bytes())];
    prop::collection::vec((any::<Index>(), byte, 0..3), 0..8).prop_map(move |edits| {
        let mut bytes = text.as_bytes().to_vec();
        for (at, byte, kind) in edits {
            let at = at.index(bytes.len() + 1);
            let removed = at..(at + usize::from(kind > 0)).min(bytes.len());
            bytes.splice(removed, (kind < 2).then_some(byte));
        }
        bytes
    })
}

const GAMES: &str = "[Event \"é \\\"]\n[Result \"1-0\"]\n\n1. e4!? {[%clk 0:01:00.5]} e5 (1... -- $1 2. ♘f3) \
                     2. Ng1-f3 ; x\n% y\nNc6 ± ½-½ [FEN \"4k3/P7/8/8/8/8/8/R3K2R w KQ -\"] 1. O-O Kd7 2. a8=Q *";

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn whatever_pgn_is_read_can_be_written_and_read_again(bytes in damaged(GAMES)) {
        for text in Reader::new(&bytes[..]).flatten() {
            let (record, report) = text.parse();
            assert_main_line_agrees(&text, &report);
            if report.position.is_some() {
                let written = record.to_string();
                let reread: Vec<_> = Reader::new(written.as_bytes()).flatten().map(|text| text.check()).collect();
                prop_assert_eq!(reread.len(), 1);
                prop_assert_eq!((&reread[0].fault, &reread[0].position), (&None, &report.position));
            }
        }
    }

    #[test]
    fn whatever_fen_is_read_can_be_played_from(bytes in damaged("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1")) {
        if let Ok(before) = String::from_utf8_lossy(&bytes).parse::<Position>() {
            for legal in before.legal_moves() {
                let after = before.after(legal);
                prop_assert_eq!(position(&after.to_string()), after);
            }
        }
    }

    #[test]
    fn whatever_move_is_read_is_legal(bytes in damaged("b7xa8=Q+")) {
        let position = position("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1");
        if let Ok(chosen) = position.read_typed_move(&String::from_utf8_lossy(&bytes)) {
            prop_assert!(position.is_legal_or_pass(chosen));
        }
    }

    #[test]
    fn the_fast_path_and_the_parser_read_a_query_alike(line in damaged("8 2: q 4 3 R 8 8 b 1 1")) {
        let mut fast = QueryBoard::new();
        let read = QueryReader::new(&line).read_line(&mut fast);
        if matches!(read, Some(Line::Query(_))) {
            // The fast path takes no line that starts with a blank.
            let indented = [b" ", &line[..]].concat();
            let mut parsed = QueryBoard::new();
            prop_assert_eq!(read, QueryReader::new(&indented).read_line(&mut parsed));
            prop_assert_eq!(fast.pieces(), parsed.pieces());
        }
    }

    #[test]
    fn one_walk_answers_as_the_three_procedures_do(
        line in "[1-5] [1-5]:( [kqrbnpKQRBNP] [1-5] [1-5]){0,8}",
    ) {
        let mut board = QueryBoard::new();
        QueryReader::new(line.as_bytes()).read_line(&mut board);
        for square in chess_core::Square::all() {
            prop_assert_eq!(board.answer_in_one_walk(square), board.answer(square));
        }
    }
}
