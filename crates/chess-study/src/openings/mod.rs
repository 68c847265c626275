//! The names and ECO codes of openings, from lichess's catalogue of positions.
//!
//! A game is named by the last catalogued position that it reaches, so transpositions work.
//!
//! ```
//! use chess_core::{Game, Position};
//! use chess_study::openings;
//!
//! let mut game = Game::new(Position::start());
//! for text in ["Nf3", "Nc6", "e4", "e5", "Bb5", "h5"] {
//!     game.play(game.position().read_move(text)?)?;
//! }
//! assert_eq!(openings::of_game(&game).unwrap().to_string(), "C60 Ruy Lopez");
//! # Ok::<(), chess_core::Refusal>(())
//! ```

mod catalogue;
mod key;
mod opening;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Game, Position};

pub use self::catalogue::at;
pub use self::opening::Opening;

/// How far into a game a name can come. The catalogue's longest line has 36 plies.
pub const MAX_PLIES: usize = 40;

/// The most plies that any line of the catalogue takes from one name to the next.
const MAX_GAP: usize = 17;

/// Names a game from its positions, one at a time, for a caller that builds no tree.
#[derive(Clone, Copy, Debug, Default)]
pub struct Namer {
    visited: usize,
    opening: Option<Opening>,
    book_plies: usize,
}

impl Namer {
    /// The namer that has seen `positions`, the start first, as far as they matter.
    pub fn over<'a>(positions: impl IntoIterator<Item = &'a Position>) -> Self {
        let mut namer = Self::default();
        positions.into_iter().all(|position| namer.visit(position));
        namer
    }

    /// Takes the next position, the start first, and says whether a later one could still matter.
    pub fn visit(&mut self, position: &Position) -> bool {
        if self.is_open() {
            if let Some(opening) = at(position) {
                self.opening = Some(opening);
                self.book_plies = self.visited;
            }
            self.visited += 1;
        }
        self.is_open()
    }

    /// The last name so far.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// How many moves, of both sides, led to that name. These are the book moves.
    pub fn book_plies(&self) -> usize {
        self.book_plies
    }

    fn is_open(&self) -> bool {
        self.visited <= MAX_PLIES.min(self.book_plies + MAX_GAP)
    }
}

/// The opening of a game as far as it has been played.
pub fn of_game(game: &Game) -> Option<Opening> {
    Namer::over(game.earlier_positions().iter().chain([game.position()])).opening()
}

/// The opening of the line that leads to `node`.
pub fn of_line(tree: &GameTree, node: NodeId) -> Option<Opening> {
    of_nodes(tree, tree.path_to(node))
}

/// The opening of a tree's main line.
pub fn of_main_line(tree: &GameTree) -> Option<Opening> {
    of_nodes(tree, tree.line_after(NodeId::ROOT))
}

fn of_nodes(tree: &GameTree, line: impl IntoIterator<Item = NodeId>) -> Option<Opening> {
    let nodes = [NodeId::ROOT].into_iter().chain(line);
    Namer::over(nodes.map(|node| tree.position_at(node))).opening()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(moves: &str) -> Game {
        let mut game = Game::new(Position::start());
        for text in moves.split_whitespace() {
            game.play(game.position().read_move(text).unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn the_start_and_a_bare_ending_have_no_name() {
        assert_eq!(of_game(&game("")), None);
        assert_eq!(at(&"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1".parse().unwrap()), None);
    }

    #[test]
    fn a_transposition_has_the_name_of_its_position() {
        let opening = of_game(&game("c4 e6 Nc3 Nf6 d4 Bb4")).unwrap();
        assert_eq!((opening.eco, opening.name), ("E20", "Nimzo-Indian Defense"));
    }

    #[test]
    fn the_turn_and_the_rights_are_part_of_a_position() {
        let name = |fen: &str| at(&fen.parse().unwrap()).map(|opening| opening.name);
        let open_game = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR";
        assert_eq!(name(&format!("{open_game} w KQkq - 4 4")), Some("King's Pawn Game"));
        assert_eq!(name(&format!("{open_game} b KQkq - 4 4")), None);
        assert_eq!(name(&format!("{open_game} w Qkq - 4 4")), None);

        let benoni = "rnbqkbnr/pp1p1ppp/8/2pPp3/8/8/PPP1PPPP/RNBQKBNR w KQkq";
        assert_eq!(name(&format!("{benoni} e6 0 3")), Some("Benoni Defense: Old Benoni"));
        assert_eq!(name(&format!("{benoni} - 0 3")), None);
    }

    #[test]
    fn the_other_turn_does_not_make_up_for_a_piece_of_the_other_colour() {
        let name = |fen: &str| at(&fen.parse().unwrap()).map(|opening| opening.name);
        let fen =
            |rank, turn| format!("rnbqkbnr/pppppppp/8/8/8/{rank}/PPPPPPPP/RNBQKB1R {turn} KQkq -");
        assert_eq!(name(&fen("7N", 'b')), Some("Amar Opening"));
        assert_eq!(name(&fen("7n", 'w')), None);
    }

    #[test]
    fn the_book_ends_at_the_last_name() {
        let game = game("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Ke2 Kd7");
        let namer = Namer::over(game.earlier_positions());
        assert_eq!(namer.book_plies(), 10);
        assert_eq!(namer.opening().unwrap().name, "Sicilian Defense: Najdorf Variation");
        assert_eq!(namer.opening().unwrap().family(), "Sicilian Defense");
    }

    #[test]
    fn a_variation_has_its_own_name() {
        let mut tree = GameTree::new(Position::start());
        for text in ["e4", "e6"] {
            tree.play(tree.position().read_move(text).unwrap()).unwrap();
        }
        tree.back();
        let variation = tree.play(tree.position().read_move("c6").unwrap()).unwrap();
        assert_eq!(of_line(&tree, variation).unwrap().name, "Caro-Kann Defense");
        assert_eq!(of_main_line(&tree).unwrap().name, "French Defense");
    }
}
