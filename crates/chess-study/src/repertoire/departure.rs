//! Where a game left a repertoire.

use chess_core::pgn::{Fault, Finding, MainLine};
use chess_core::tree::GameTree;
use chess_core::{Move, Position};

use super::book::Repertoire;

/// Whose move took a game out of a repertoire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftBy {
    /// The repertoire's owner, which is a *lapse*.
    You,
    /// Their opponent, with a move for which it has nothing.
    Opponent,
    /// The preparation ended, or the game did.
    Nobody,
}

/// The last position of a game that a repertoire has, and what happened there. A game that
/// transposes back is in the repertoire again, so an earlier departure does not count.
///
/// ```
/// use chess_core::{Color, pgn::Reader};
/// use chess_study::repertoire::{Departure, LeftBy, Repertoire};
///
/// let repertoire = Repertoire::from_pgn(Color::White, "1. e4 e5 2. Nf3 *");
/// let game = Reader::new("1. e4 e5 2. f4 d5 *".as_bytes()).next().expect("a game")?;
/// let departure = Departure::of_game(&repertoire, &game.parse().0).expect("one start");
/// assert_eq!((departure.left_by, departure.line.len()), (LeftBy::You, 2));
/// assert_eq!(departure.position.san(departure.expected[0]), "Nf3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departure {
    /// Who left.
    pub left_by: LeftBy,
    /// Where the game started.
    pub start: Position,
    /// The game's moves from there to `position`.
    pub line: Vec<Move>,
    /// The last position that the repertoire has.
    pub position: Position,
    /// The move that left; `None` if nobody did.
    pub played: Option<Move>,
    /// What the repertoire has in its place. It may have only warned against the move.
    pub expected: Vec<Move>,
}

impl Departure {
    /// Where the game of these `moves` from `start` left `repertoire`; `None` if it never was in it.
    pub fn find(repertoire: &Repertoire, start: &Position, moves: &[Move]) -> Option<Self> {
        let mut position = start.clone();
        let mut last = repertoire.get(start).map(|entry| (0, position.clone(), entry));
        for (ply, &played) in moves.iter().enumerate() {
            position = position.after(played);
            if let Some(entry) = repertoire.get(&position) {
                last = Some((ply + 1, position.clone(), entry));
            }
        }
        let (ply, position, entry) = last?;
        let is_departure = |&played: &Move| {
            let is_prepared = !entry.moves.is_empty() || entry.warning(played).is_some();
            is_prepared && entry.find(played).is_none()
        };
        let played = moves.get(ply).copied().filter(is_departure);
        let left_by = match played {
            None => LeftBy::Nobody,
            Some(_) if position.turn() == repertoire.side() => LeftBy::You,
            Some(_) => LeftBy::Opponent,
        };
        let expected = match played {
            None => Vec::new(),
            Some(_) => entry.moves.iter().map(|prepared| prepared.played).collect(),
        };
        let line = moves[..ply].to_vec();
        Some(Self { left_by, start: start.clone(), line, position, played, expected })
    }

    /// As [`find`](Self::find), for the main line of `game`.
    pub fn of_game(repertoire: &Repertoire, game: &GameTree) -> Option<Self> {
        let moves: Vec<Move> = game.main_moves().collect();
        Self::find(repertoire, game.start(), &moves)
    }

    /// As [`find`](Self::find), for a `line` that has not been read yet.
    ///
    /// # Errors
    ///
    /// If one of its moves cannot be read or played.
    pub fn of_line(
        repertoire: &Repertoire,
        mut line: MainLine<'_>,
    ) -> Result<Option<Self>, Box<Finding<Fault>>> {
        let start = line.position().clone();
        let mut moves = Vec::new();
        while let Some(played) = line.next_move()? {
            moves.push(played);
        }
        Ok(Self::find(repertoire, &start, &moves))
    }

    /// Whether the repertoire's owner left it.
    pub fn is_lapse(&self) -> bool {
        self.left_by == LeftBy::You
    }
}
