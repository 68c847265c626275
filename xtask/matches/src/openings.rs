//! Where the games start.

use chess_core::{Game, Position};
use chess_engine::{Engine, Level, Limits, Unwatched};

/// Fifty well-known openings, one to a line.
const LINES: &str = include_str!("../openings.txt");

/// The opening with this number. Once the list is used up, a middling level adds a move for each
/// side, so that long matches seldom repeat a game.
pub(crate) fn standard(number: u64) -> Game {
    let lines: Vec<&str> = LINES.lines().collect();
    let mut game = Game::new(Position::start());
    for text in lines[(number % lines.len() as u64) as usize].split(' ') {
        let played = game.position().read_move(text).and_then(|chosen| game.play(chosen));
        played.expect("the listed openings are legal");
    }
    if number >= lines.len() as u64 {
        let mut engine = Engine::with_hash(number, 1);
        engine.set_level(Level::new(6).expect("there are eight levels"));
        for _ in 0..2 {
            let found = engine.choose_move(&game, &Limits::default(), &mut Unwatched);
            game.play(found.expect("no opening ends in mate")).expect("it is legal");
        }
    }
    game
}

/// The Chess960 start with this number, in an order that makes neighbours unlike.
pub(crate) fn chess960(number: u64) -> Game {
    // 397 shares no factor with 960, so every start comes up before any repeats.
    Game::new(Position::chess960((number % 960 * 397 % 960) as u16).expect("it is below 960"))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_openings_are_legal_and_all_differ() {
        let positions: HashSet<u64> =
            (0..55).map(|number| standard(number).position().key()).collect();
        assert_eq!(positions.len(), 55);
    }
}
