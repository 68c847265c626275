//! Cutting a stream of PGN into games, and decoding each.

use std::io::Read;
use std::sync::LazyLock;

use chess_core::Decoder;
use chess_core::pgn::{GameText, Reader};
use cli_support::decode;

/// What the reader takes in its first read.
static BLOCK: LazyLock<usize> = LazyLock::new(|| taken_for_first_game(32));
/// It reads again if it sees less than this beyond a game. A test keeps this true.
const LOOKAHEAD: usize = 4 << 10;

/// The games are the same wherever one read ends and the next begins.
pub(crate) fn check(bytes: &[u8]) {
    let Some(&last) = bytes.last() else { return };
    // With less text than this, the reader would read again before it decided anything.
    let text = bytes.repeat((3 * LOOKAHEAD).div_ceil(bytes.len()));
    let in_first_read = LOOKAHEAD + 16 * usize::from(last) + bytes.len() % 16;
    let whole = games_after_a_game_of(32, &text);
    let cut = games_after_a_game_of(*BLOCK - in_first_read, &text);
    assert_eq!(whole.len(), cut.len());
    for (whole, cut) in whole.iter().zip(&cut) {
        assert_eq!((whole.bytes(), whole.place()), (cut.bytes(), cut.place()));
        assert_eq!(whole.stray_text(), cut.stray_text());
    }
    for game in Reader::new(bytes).with_decoder(decoder()).flatten() {
        let again = GameText::from_bytes(game.bytes().into(), game.location().clone(), &decoder());
        assert_eq!(again.text(), game.text());
        assert_eq!(again.check().position, game.check().position);
    }
}

/// The games of `text`, when it comes after a game of `len` bytes.
fn games_after_a_game_of(len: usize, text: &[u8]) -> Vec<GameText> {
    Reader::new(game_of(len).as_slice().chain(text)).skip(1).map(Result::unwrap).collect()
}

/// How much of a long file the reader takes before it gives a first game of `len` bytes.
fn taken_for_first_game(len: usize) -> usize {
    let file = [game_of(len), game_of(32).repeat(100_000)].concat();
    let mut unread = file.as_slice();
    Reader::new(&mut unread).next();
    assert!(!unread.is_empty(), "the file is too short to show it");
    file.len() - unread.len()
}

fn game_of(len: usize) -> Vec<u8> {
    let (start, end) = (b"1. e4 {", b"}\n1... e5 *\n\n");
    [&start[..], &vec![b'x'; len - start.len() - end.len()], end].concat()
}

fn decoder() -> Decoder {
    Decoder::new(|bytes| decode::text(bytes, None).text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reader_looks_as_far_ahead_as_the_target_supposes() {
        assert_eq!(taken_for_first_game(*BLOCK - LOOKAHEAD - 16), *BLOCK);
        assert!(taken_for_first_game(*BLOCK - LOOKAHEAD + 16) > *BLOCK);
    }
}
