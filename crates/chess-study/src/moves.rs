//! Reading, playing and writing moves outside a game.

use chess_core::{Move, Position, Refusal};

/// The line of these `words` from `start`. It may have a pass.
pub(crate) fn read_line<'a>(
    start: &Position,
    words: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Move>, Refusal> {
    let mut position = start.clone();
    let mut line = Vec::new();
    for word in words {
        let next = position.read_move(word)?;
        position = position.after(next);
        line.push(next);
    }
    Ok(line)
}

/// The position that a legal `line` leads to.
pub(crate) fn end_of(start: &Position, line: &[Move]) -> Position {
    line.iter().fold(start.clone(), |reached, &next| reached.after(next))
}

/// `12. Nf3` or `12... Nf6`.
pub(crate) fn numbered(before: &Position, played: Move) -> String {
    format!("{} {}", before.move_number(), before.san(played))
}
