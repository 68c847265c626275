//! What the pointer can be over.

use chess_core::Square;
use chess_core::tree::NodeId;

/// What is under the pointer, apart from menus, tables and popups, which know their own places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A square of the board.
    Square(Square),
    /// A cell that shows half of each of two squares.
    Seam([Square; 2]),
    /// A move in a list or a tree of them.
    Move(NodeId),
    /// Something of the screen's own, by its index.
    Item(usize),
}

/// Something that a screen may react to.
pub type Input = tui_kit::Input<Target>;

/// The places of a drawn screen that the mouse can use.
pub type Hotspots = tui_kit::Hotspots<Target>;
