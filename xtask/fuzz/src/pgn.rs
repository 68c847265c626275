//! The PGN reader, the quick walk along a main line, and the writer.

use chess_core::pgn::{GameText, Reader, Report};
use chess_core::tree::GameTree;

/// The games lie where they say, in order, and each can be read in every way.
pub(crate) fn check(bytes: &[u8]) {
    let mut end = 0;
    for text in Reader::new(bytes).flatten() {
        let range = text.range().start as usize..text.range().end as usize;
        assert!(end <= range.start && text.bytes() == &bytes[range.clone()]);
        end = range.end;

        let (record, report) = text.parse();
        assert_eq!(report, text.check());
        check_main_line(&text, &report);
        if report.position.is_some() {
            assert_eq!(reread(&record).check().position, report.position);
        }
    }
}

/// The quick walk gets as far as the replay, which may also stop inside a variation.
fn check_main_line(text: &GameText, report: &Report) {
    let Ok(mut line) = text.main_line() else { return assert_eq!(report.position, None) };
    let fault = std::iter::from_fn(|| line.next_move().transpose()).find_map(Result::err);
    assert!(line.plies() >= report.plies);
    if report.fault.is_none() {
        assert_eq!((fault, Some(line.position())), (None, report.position.as_ref()));
    }
}

/// Writes `tree`, which must then read as one sound game.
pub(crate) fn reread(tree: &GameTree) -> GameText {
    let written = tree.to_string();
    let mut games = Reader::new(written.as_bytes()).flatten();
    let (Some(game), None) = (games.next(), games.next()) else {
        panic!("not one game:\n{written}");
    };
    assert_eq!(game.check().faults().next(), None, "{written}");
    game
}
