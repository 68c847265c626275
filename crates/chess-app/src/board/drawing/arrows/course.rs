//! The way that an arrow takes over the board.

use chess_core::Square;
use ratatui::layout::Rect;

use crate::board::drawing::board::Board;
use crate::board::drawing::geometry::Geometry;
use crate::theme::Tint;

/// An arrow, by the cells of its squares. It is straight if a piece could move so, and otherwise
/// turns one corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    pub(super) tail: Rect,
    pub(super) corner: Option<Rect>,
    pub(super) tip: Rect,
    /// A piece stands on its last square.
    pub(super) meets_piece: bool,
    /// It comes up or down to that piece from another, with no room for a head between them.
    pub(super) is_cramped: bool,
    /// It passes behind a piece, which might seem to be at its tail.
    pub(super) is_obstructed: bool,
    pub(super) tint: Tint,
}

impl Course {
    /// `None` if it leads nowhere.
    pub(super) fn new(
        from: Square,
        to: Square,
        tint: Tint,
        board: &Board,
        geometry: Geometry,
    ) -> Option<Self> {
        if from == to {
            return None;
        }
        let is_taken = |square| board.piece_at(square).is_some();
        let corner = corner(from, to, is_taken);
        let last_leg = corner.unwrap_or(from);
        let square_before = to.offset(0, last_leg.rank().cmp(&to.rank()) as i8)?;
        let is_upright = last_leg.file() == to.file();
        Some(Self {
            tail: geometry.cells(from),
            corner: corner.map(|square| geometry.cells(square)),
            tip: geometry.cells(to),
            meets_piece: is_taken(to),
            is_cramped: is_upright && is_taken(to) && is_taken(square_before),
            is_obstructed: [(from, last_leg), (last_leg, to)]
                .into_iter()
                .any(|(start, end)| squares_between(start, end).any(is_taken)),
            tint,
        })
    }

    /// The way that its head points: -1, 0 or 1 to the right, and the same downwards.
    pub(super) fn heading(&self) -> (i8, i8) {
        let start = self.corner.unwrap_or(self.tail);
        (self.tip.x.cmp(&start.x) as i8, self.tip.y.cmp(&start.y) as i8)
    }
}

/// The squares whose middles lie on the line from `start` to `end`, without those two.
fn squares_between(start: Square, end: Square) -> impl Iterator<Item = Square> {
    let files = end.file() as i8 - start.file() as i8;
    let ranks = end.rank() as i8 - start.rank() as i8;
    let steps = files.abs().max(ranks.abs());
    let is_whole = move |step: &i8| files * step % steps == 0 && ranks * step % steps == 0;
    let square = move |step| start.offset(files * step / steps, ranks * step / steps);
    (1..steps).filter(is_whole).filter_map(square)
}

/// Where an arrow turns: after its longer leg, unless a piece would hide the turn only there.
fn corner(from: Square, to: Square, is_taken: impl Fn(Square) -> bool) -> Option<Square> {
    let files = from.file().abs_diff(to.file());
    let ranks = from.rank().abs_diff(to.rank());
    if files == 0 || ranks == 0 || files == ranks || files * ranks == 2 {
        return None;
    }
    let mut corners = [Square::new(to.file(), from.rank())?, Square::new(from.file(), to.rank())?];
    if ranks > files {
        corners.reverse();
    }
    corners.into_iter().min_by_key(|&square| is_taken(square))
}
