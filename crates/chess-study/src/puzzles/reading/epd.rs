//! Test suites in EPD: a position a line, with its best moves as `bm` or a whole line as `pv`.

use chess_core::{Fen, Move};

use super::RowError;
use crate::puzzles::{Exercise, InvalidPuzzle, Puzzle};

/// The puzzle in `line`; `None` if it is blank or a comment.
pub(super) fn read(line: &str) -> Result<Option<Exercise>, RowError> {
    let line = line.trim_start_matches('\u{FEFF}').trim();
    if line.is_empty() || line.starts_with(['#', '%', ';']) {
        return Ok(None);
    }
    let fen: Fen = line.parse().map_err(InvalidPuzzle::Fen)?;
    let moves = |opcode| {
        let words = fen.operands(opcode).iter().flat_map(|operand| operand.split([' ', ',']));
        words.filter(|word| !word.is_empty())
    };
    let best: Result<Vec<Move>, _> = moves("bm").map(|text| fen.position.read_move(text)).collect();
    let mut best = best.map_err(InvalidPuzzle::Move)?;
    let mut reached = fen.position.clone();
    let mut solution = Vec::new();
    for text in moves("pv") {
        let next = reached.read_move(text).map_err(InvalidPuzzle::Move)?;
        reached = reached.after(next);
        solution.push(next);
    }
    // An engine's line has other moves as good as its later ones, unless it mates.
    if !reached.is_checkmate() {
        solution.truncate(1);
    }
    if !best.is_empty() && !solution.first().is_some_and(|first| best.contains(first)) {
        solution = vec![best[0]];
    }
    let first = *solution.first().ok_or(RowError::NoBestMove)?;
    best.retain(|&other| other != first);
    let mut puzzle = Puzzle::new(fen.position.clone(), solution)?;
    puzzle.id = fen.operands("id").join(" ");
    let remark = fen.operands("c0").join(" ");
    let remark = (!remark.is_empty()).then_some(remark);
    Ok(Some(Exercise { alternatives: best, remark, ..puzzle.into() }))
}
