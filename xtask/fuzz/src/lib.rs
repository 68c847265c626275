//! What must hold of each parser, whatever bytes it is given. Each target panics if it does not.

mod filter;
mod paste;
mod pgn;
mod puzzles;
mod snake;
mod uci;

use chess_core::query::{Line, QueryBoard, QueryReader};
use chess_core::{Game, Position};

/// Checks one input.
pub type Target = fn(&[u8]);

/// Every target, by name.
pub const TARGETS: [(&str, Target); 12] = [
    ("query", query),
    ("fen", fen),
    ("san", san),
    ("pgn", pgn::check),
    ("puzzles", puzzles::check),
    ("paste", paste::check),
    ("filter", filter::check),
    ("uci", uci::check),
    ("scores", snake::document::<snake_tui::ScoreFile>),
    ("campaign", snake::document::<snake_tui::CampaignProgress>),
    ("replay", snake::replay),
    ("level", snake::level),
];

/// The fast paths agree with the parser and with the three procedures.
fn query(bytes: &[u8]) {
    for line in bytes.split(|&byte| byte == b'\n') {
        let mut fast = QueryBoard::new();
        let Some(Line::Query(square)) = QueryReader::new(line).read_line(&mut fast) else {
            continue;
        };
        // The fast path takes no line that starts with a blank.
        let indented = [b" ", line].concat();
        let mut parsed = QueryBoard::new();
        assert_eq!(QueryReader::new(&indented).read_line(&mut parsed), Some(Line::Query(square)));
        assert_eq!(fast.answer_in_one_walk(square), parsed.answer(square));
        assert_eq!(fast.is_valid(), parsed.shared_squares().is_empty());
    }
}

/// Whatever loads can be played from, and each move and its result survive being written.
fn fen(bytes: &[u8]) {
    let Ok(position) = String::from_utf8_lossy(bytes).parse::<Position>() else { return };
    let moves = position.legal_moves();
    assert_eq!(moves.len(), position.legal_move_count() as usize);
    for legal in moves {
        assert!(position.is_legal(legal));
        assert_eq!(position.read_move(&position.san(legal)), Ok(legal));
        let after = position.after(legal);
        assert_eq!(after.to_string().parse(), Ok(after));
    }
}

/// The first line may be a FEN. Any other line that reads as a move can be played.
fn san(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let start = text.lines().next().and_then(|line| line.parse().ok());
    let mut game = Game::new(start.unwrap_or_else(Position::start));
    for line in text.lines() {
        match game.position().read_typed_move(line) {
            Ok(chosen) => assert_eq!(game.replay(chosen), Ok(())),
            Err(refusal) => assert!(!refusal.to_string().is_empty()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// `seeds` holds the fuzzer's starting points, and every input that once made a target fail.
    #[test]
    fn every_target_holds_for_every_seed() {
        for seed in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/seeds")).unwrap() {
            let bytes = fs::read(seed.unwrap().path()).unwrap();
            for (_, target) in TARGETS {
                target(&bytes);
            }
        }
    }
}
