//! Test suites in EPD: a position a line, with its best moves as `bm`, a whole line as `pv`, or the
//! moves to avoid as `am`.

use chess_core::{Fen, Game, Move, Position};
use chess_engine::{Engine, Limits, Unwatched};

use super::RowError;
use crate::moves::{end_of, read_line};
use crate::puzzles::{Alternative, Exercise, InvalidPuzzle, Puzzle};

/// The positions visited to choose the move that is shown, where any will do but those of `am`.
const CHOICE_NODES: u64 = 30_000;

/// The puzzle in `line`; `None` if it is blank or a comment.
pub(super) fn read(line: &str) -> Result<Option<Exercise>, RowError> {
    let line = line.trim_start_matches('\u{FEFF}').trim();
    if line.is_empty() || line.starts_with(['#', '%', ';']) {
        return Ok(None);
    }
    let fen: Fen = line.parse().map_err(InvalidPuzzle::Fen)?;
    let mut best = choices(&fen, "bm")?;
    let mut solution = principal_variation(&fen)?;
    let mut remarks = fen.operands("c0").to_vec();
    if best.is_empty() && solution.is_empty() {
        let avoided = choices(&fen, "am")?;
        best = all_but(&fen.position, &avoided).ok_or(RowError::NoBestMove)?;
        let names: Vec<String> = avoided.iter().map(|&it| fen.position.san(it)).collect();
        remarks.insert(0, format!("Any move but {} is right.", names.join(" or ")));
    }
    if !best.is_empty() && !solution.first().is_some_and(|first| best.contains(first)) {
        solution = vec![best[0]];
    }
    best.retain(|&other| other != solution[0]);
    let alternatives = best.into_iter().map(|played| Alternative { ply: 0, played }).collect();
    let mut puzzle = Puzzle::new(fen.position.clone(), solution)?;
    puzzle.id = fen.operands("id").join(" ");
    let remark = remarks.join(" ");
    let remark = (!remark.is_empty()).then_some(remark);
    Ok(Some(Exercise { alternatives, remark, ..puzzle.into() }))
}

/// The moves of an operation as they are written, without any sign that stands apart: `Nc7 +`.
fn written_moves<'a>(fen: &'a Fen, opcode: &'a str) -> impl Iterator<Item = &'a str> {
    let words = fen.operands(opcode).iter().flat_map(|operand| operand.split([' ', ',']));
    words.filter(|word| word.contains(char::is_alphanumeric) && *word != "e.p.")
}

fn choices(fen: &Fen, opcode: &str) -> Result<Vec<Move>, InvalidPuzzle> {
    written_moves(fen, opcode).map(|text| Ok(fen.position.read_move(text)?)).collect()
}

fn principal_variation(fen: &Fen) -> Result<Vec<Move>, InvalidPuzzle> {
    let mut line = read_line(&fen.position, written_moves(fen, "pv"))?;
    // An engine's line has other moves as good as its later ones, unless it ends the game.
    if end_of(&fen.position, &line).legal_move_count() > 0 {
        line.truncate(1);
    }
    Ok(line)
}

/// The moves that are not `avoided`, the engine's choice first. `None` if that is all or none.
fn all_but(position: &Position, avoided: &[Move]) -> Option<Vec<Move>> {
    let mut others = position.legal_moves();
    others.retain(|legal| !avoided.contains(legal));
    if avoided.is_empty() || others.is_empty() {
        return None;
    }
    let limits = Limits::nodes(CHOICE_NODES).among(others.clone());
    let game = Game::new(position.clone());
    let choice = Engine::with_hash(0, 1).analyse(&game, &limits, &mut Unwatched)?.best_move();
    others.sort_by_key(|&other| other != choice);
    Some(others)
}
