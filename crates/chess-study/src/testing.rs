//! What the unit tests share.

use chess_core::pgn::Reader;
use chess_core::tree::GameTree;
use chess_core::{Game, Position};
use chess_engine::{Engine, Unwatched};

use crate::moves::read_line;
use crate::review::{Effort, Review};

/// The first game of `pgn`.
pub(crate) fn tree(pgn: &str) -> GameTree {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap().parse().0
}

/// The game of these `moves`, from a FEN or from the usual start.
pub(crate) fn game(fen: Option<&str>, moves: &str) -> Game {
    let mut game = Game::new(fen.map_or_else(Position::start, |fen| fen.parse().unwrap()));
    for played in read_line(game.position(), moves.split_whitespace()).unwrap() {
        game.replay(played).unwrap();
    }
    game
}

/// `review`, once one engine has taken it to its end.
pub(crate) fn analysed(mut review: Review, effort: Effort) -> Review {
    let engine = Box::new(Engine::with_hash(0, 1));
    assert_eq!(review.analyse(effort, &mut [engine], || Unwatched, |_| {}), Ok(true));
    review
}
