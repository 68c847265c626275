//! Lines that are more than one move and no command: a result, a move's number, a FEN or PGN.

use chess_core::{Position, Refusal, Square};
use chess_study::analysis::Paste;

use super::command::{Command, Edit, move_number};

/// What `line` means in `position`; `None` if it is one move, or a slip.
pub(super) fn parse(line: &str, position: &Position) -> Option<Command> {
    let line = line.trim();
    if matches!(line, "1-0" | "0-1" | "1/2-1/2" | "½-½") {
        return Some(Edit::SetTag("Result".into(), line.into()).into());
    }
    if let Some(step) = move_number(line) {
        return Some(Command::Go(step));
    }
    (Paste::is_fen(line) || is_pgn(line, position)).then(|| Command::Paste(line.into()))
}

/// One move is entered as in a game. More than that, or a number or mark with it, is PGN.
fn is_pgn(line: &str, position: &Position) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_own = |square| position.by_color(position.turn()).contains(square);
    let is_move = |word| !matches!(position.read_typed_move(word), Err(Refusal::Unreadable(_)));
    let starts_pgn = |letter: char| letter.is_ascii_digit() || "[{".contains(letter);
    match words[..] {
        [] => false,
        [from, to] if from.parse().is_ok_and(is_own) && to.parse::<Square>().is_ok() => false,
        [only] if is_move(only) => only.ends_with(['!', '?']),
        [first, ..] => is_move(first) || first.starts_with(starts_pgn),
    }
}
