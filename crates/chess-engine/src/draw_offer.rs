//! Answering an offer of a draw.

use chess_core::{Color, Game};

use crate::{Engine, Limits, Score, Unwatched};

/// A side that is this many centipawns behind is glad of a draw.
const CLEARLY_WORSE: i32 = -150;
/// A lead up to this is not worth playing on for, once the game has run its course.
const NO_REAL_LEAD: i32 = 30;
/// A game has run its course from this move on, or with this few pieces left.
const LATE_MOVE: u32 = 30;
const FEW_PIECES: u32 = 12;

/// Whether the computer, playing `side`, takes a draw offered now, whoever is to move.
///
/// It accepts when it is clearly worse, or when the game is level and has run its course. Every
/// level judges alike, by a search of a few hundredths of a second.
pub fn accepts_draw(game: &Game, side: Color) -> bool {
    let position = game.position();
    let Some(found) = Engine::with_hash(0, 1).analyse(game, &Limits::nodes(20_000), &mut Unwatched)
    else {
        // The game is over, and only a side that has given mate would refuse.
        return !position.is_check() || position.turn() == side;
    };
    let has_run_its_course = position.move_number().number >= LATE_MOVE
        || position.occupied().len() <= FEW_PIECES
        || game.available_claim().is_some();
    let score = if position.turn() == side { found.score() } else { -found.score() };
    match score {
        Score::Mate(moves) => moves < 0,
        Score::Centipawns(lead) if has_run_its_course => lead <= NO_REAL_LEAD,
        Score::Centipawns(lead) => lead <= CLEARLY_WORSE,
    }
}
