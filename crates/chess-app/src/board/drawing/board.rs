//! The board that every screen shows: its pieces, and what is pointed out on it.

use chess_core::tree::{Arrow, GameTree, Highlight, NodeId, Notes};
use chess_core::{Color, Move, MoveKind, Piece, Position, Square};

use crate::theme::Tint;

/// More arrows would only cover each other, and each takes time to draw.
const MOST_ARROWS: usize = 100;

/// Pieces and marks, to be drawn at any size.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// By square.
    pieces: [Option<Piece>; 64],
    /// The side whose back rank is the lowest row.
    pub bottom: Color,
    pub last_move: Option<Move>,
    /// A king in check.
    check: Option<Square>,
    /// The piece whose `destinations` are shown.
    pub chosen: Option<Square>,
    pub(super) destinations: Vec<Square>,
    pub cursor: Option<Square>,
    /// A hint or the engine's move, which gets an arrow in a colour of its own.
    pub suggested: Option<Move>,
    pub arrows: Vec<Arrow>,
    pub highlights: Vec<Highlight>,
}

impl Board {
    /// Any pieces at all, as while a position is being set up.
    pub(crate) fn of_pieces(piece_at: impl Fn(Square) -> Option<Piece>, bottom: Color) -> Self {
        let mut pieces = [None; 64];
        Square::all().for_each(|square| pieces[square.index()] = piece_at(square));
        Self {
            pieces,
            bottom,
            last_move: None,
            check: None,
            chosen: None,
            destinations: Vec::new(),
            cursor: None,
            suggested: None,
            arrows: Vec::new(),
            highlights: Vec::new(),
        }
    }

    /// `position`, with any check.
    pub(crate) fn of_position(position: &Position, bottom: Color) -> Self {
        let check = position.is_check().then(|| position.king(position.turn()));
        Self { check, ..Self::of_pieces(|square| position.piece_at(square), bottom) }
    }

    /// The position at `node`, with the move that led there and the arrows and squares of its notes.
    pub(crate) fn at(tree: &GameTree, node: NodeId, bottom: Color) -> Self {
        Self {
            last_move: tree.move_to(node),
            arrows: last_arrows(tree.notes(node)),
            highlights: last_highlights(tree.notes(node)),
            ..Self::of_position(tree.position_at(node), bottom)
        }
    }

    /// Marks the piece on `from`, and where its `moves` go. Castling has two such places:
    /// the rook, and the king's new square unless a plain step goes there too.
    pub(crate) fn choose(&mut self, from: Square, moves: &[Move]) {
        let landings = moves.iter().map(|legal| legal.landing());
        let far_landings = landings.filter(|&landing| from.distance(landing) > 1);
        self.destinations = far_landings.chain(moves.iter().map(|legal| legal.to())).collect();
        self.chosen = Some(from);
    }

    pub(super) fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces[square.index()]
    }

    pub(super) fn tint(&self, square: Square) -> Tint {
        let touches = |candidate: Option<Move>| {
            candidate.is_some_and(|candidate| {
                candidate.kind() != MoveKind::Pass
                    && [candidate.from(), candidate.landing()].contains(&square)
            })
        };
        let highlight = self.highlights.iter().rfind(|highlight| highlight.square == square);
        let brush = highlight.map(|highlight| highlight.brush);
        [
            (self.chosen == Some(square)).then_some(Tint::Chosen),
            (self.cursor == Some(square)).then_some(Tint::Cursor),
            (self.check == Some(square)).then_some(Tint::Check),
            (touches(self.suggested) && self.piece_at(square).is_some()).then_some(Tint::Suggested),
            brush.map(Tint::Brushed),
            touches(self.last_move).then_some(Tint::LastMove),
        ]
        .into_iter()
        .flatten()
        .next()
        .unwrap_or(Tint::Plain)
    }
}

fn last_arrows(notes: &Notes) -> Vec<Arrow> {
    let mut arrows: Vec<Arrow> = notes.arrows().collect();
    arrows.split_off(arrows.len().saturating_sub(MOST_ARROWS))
}

/// The last on each square, which covers any others there.
fn last_highlights(notes: &Notes) -> Vec<Highlight> {
    let mut by_square = [None; 64];
    for highlight in notes.highlights() {
        by_square[highlight.square.index()] = Some(highlight);
    }
    by_square.into_iter().flatten().collect()
}
