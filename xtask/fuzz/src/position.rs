//! FEN, and moves as they are typed.

use chess_core::{Game, Position};

/// The first line may be a FEN. Any other line that reads as a move can be played.
pub(crate) fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let start = text.lines().next().and_then(|line| line.parse().ok()).inspect(check_moves);
    let mut game = Game::new(start.unwrap_or_else(Position::start));
    for line in text.lines() {
        match game.position().read_typed_move(line) {
            Ok(chosen) => assert_eq!(game.replay(chosen), Ok(())),
            Err(refusal) => assert!(!refusal.to_string().is_empty()),
        }
    }
}

/// Whatever loads can be played from, and each move and its result survive being written.
fn check_moves(position: &Position) {
    let moves = position.legal_moves();
    assert_eq!(moves.len(), position.legal_move_count() as usize);
    for legal in moves {
        assert!(position.is_legal(legal));
        assert_eq!(position.read_move(&position.san(legal)), Ok(legal));
        let after = position.after(legal);
        assert_eq!(after.to_string().parse(), Ok(after));
    }
}
