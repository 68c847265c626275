//! Shorthands that several test files use.

use chess_core::pgn::{GameText, Reader, Report};
use chess_core::tree::GameTree;
use chess_core::{Decoder, Game, Move, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn position(fen: &str) -> Position {
    fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"))
}

/// The game after `moves`, which are parted by spaces.
pub(crate) fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        let played = game.position().read_move(text).and_then(|chosen| game.play(chosen));
        played.unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
    }
    game
}

pub(crate) fn games(file: impl AsRef<[u8]>) -> Vec<GameText> {
    Reader::new(file.as_ref()).with_decoder(western()).collect::<Result<_, _>>().unwrap()
}

/// As much of Windows-1252 as the tests use: Latin-1, and the en dash.
pub(crate) fn western() -> Decoder {
    let character = |byte: u8| if byte == 0x96 { '–' } else { char::from(byte) };
    Decoder::new(move |bytes| bytes.iter().copied().map(character).collect())
}

/// For each game: its warnings and faults with their places, or `ok`.
pub(crate) fn findings(file: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |text: GameText| {
        let report = text.check();
        assert_main_line_agrees(&text, &report);
        let warnings =
            report.warnings.iter().map(|warning| format!("{} warning {warning}", warning.place));
        let faults = report.faults().map(|fault| format!("{} {fault}", fault.place));
        let all: Vec<_> = warnings.chain(faults).collect();
        if all.is_empty() { "ok".to_owned() } else { all.join("; ") }
    };
    games(file).into_iter().map(describe).collect()
}

/// The quick walk and the full replay must read the same main line.
pub(crate) fn assert_main_line_agrees(text: &GameText, report: &Report) {
    let Ok(mut line) = text.main_line() else { return assert_eq!(report.position, None) };
    let ending = std::iter::from_fn(|| line.next_move().transpose()).find(Result::is_err);
    assert_eq!(ending.is_some(), report.fault.is_some(), "{}", text.text());
    assert_eq!(Some(line.position()), report.position.as_ref(), "{}", text.text());
}

/// The moves and result of `record` as they are written, on one line.
pub(crate) fn movetext(record: &GameTree) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// The one game of `file`, which must have no fault.
pub(crate) fn only_game(file: impl AsRef<[u8]>) -> (GameTree, Report) {
    let [text] = &games(&file)[..] else {
        panic!("not one game: {}", file.as_ref().escape_ascii())
    };
    let (record, report) = text.parse();
    assert_eq!(report.faults().next(), None, "in {}", file.as_ref().escape_ascii());
    assert_eq!(report, text.check());
    (record, report)
}

/// A random game, from the standard start or one of Chess960: each position, and the move made.
pub(crate) fn random_game() -> impl Strategy<Value = Vec<(Position, Move)>> {
    let start = prop_oneof![Just(518), 0..960_u16];
    (start, prop::collection::vec(any::<u16>(), 1..250)).prop_map(|(start, choices)| {
        let mut next = Position::chess960(start).unwrap();
        let play = |choice| {
            let moves = next.legal_moves();
            let chosen = moves[usize::from(choice).checked_rem(moves.len())?];
            let after = next.after(chosen);
            Some((std::mem::replace(&mut next, after), chosen))
        };
        choices.into_iter().map_while(play).collect()
    })
}
