//! Proving a short mate by trying every move.

use chess_core::{Move, Position};

/// Trying every move takes too long beyond this many of the attacker's.
pub(super) const LONGEST: usize = 2;

/// The longest defence and the mate that follows, if the side to move is mated within `moves` moves.
pub(super) fn forced_mate(defence: &Position, moves: usize) -> Option<Vec<Move>> {
    if defence.is_checkmate() {
        return Some(Vec::new());
    }
    let mut longest: Option<Vec<Move>> = None;
    for reply in defence.legal_moves() {
        let attack = defence.after(reply);
        let line = (0..moves.min(LONGEST)).find_map(|further| {
            attack.legal_moves().into_iter().find_map(|next| {
                let sequel = forced_mate(&attack.after(next), further)?;
                Some([&[reply, next][..], &sequel].concat())
            })
        })?;
        if longest.as_ref().is_none_or(|longest| line.len() > longest.len()) {
            longest = Some(line);
        }
    }
    longest
}
