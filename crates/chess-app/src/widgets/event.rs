//! What screens and widgets react to, and what they know of the world.

use std::time::Instant;

use chess_core::Square;
use chess_core::tree::NodeId;
use ratatui::layout::{Position, Rect, Size};
use tui_kit::{KeyEvent, MouseButton, MouseEvent, MouseEventKind};

use crate::board::drawing::Geometry;
use crate::engine::{EngineChoice, Waker};
use crate::preferences::Preferences;
use crate::theme::Theme;

/// What a screen knows of the world.
pub struct Context {
    pub theme: Theme,
    pub preferences: Preferences,
    pub window: Size,
    pub now: Instant,
    /// Brings an [`Input::Tick`].
    pub waker: Waker,
    /// The engine for every screen that thinks.
    pub engine: EngineChoice,
    pub library: chess_files::library::Library,
}

/// Something that a screen may react to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    Paste(String),
    Press(Target),
    Drag(Target),
    Release(Target),
    /// The wheel turned: -1 is up.
    Scroll(isize),
    /// Time has passed, or another thread has news.
    Tick,
    /// The user cannot see the screen: the program is suspended, or the window is too small.
    Hidden,
    /// The screen that this one opened has been left.
    Returned,
    /// Why the screen that this one asked for could not be opened. The text may be anyone's.
    Failure(String),
}

impl Input {
    /// Whether this could be the start of a move or a command.
    pub fn is_typing(&self) -> bool {
        match self {
            Self::Key(key) => key.code.as_char().is_some_and(char::is_alphanumeric),
            _ => matches!(self, Self::Paste(_)),
        }
    }
}

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Square(Square),
    /// A cell that shows half of each of two squares.
    Seam([Square; 2]),
    /// An entry of a list or menu, by its index.
    Item(usize),
    /// The title of a column, by its index.
    Column(usize),
    /// A move in a list or a tree of them.
    Move(NodeId),
}

/// The places of a drawn screen that the mouse can use.
#[derive(Debug, Default)]
pub struct Hotspots {
    pub board: Option<Geometry>,
    items: Vec<(Rect, Target)>,
}

impl Hotspots {
    /// The squares of a board, and nothing else yet.
    pub fn of_board(board: Geometry) -> Self {
        Self { board: Some(board), items: Vec::new() }
    }

    /// Makes `area` the place of `target`, over whatever was there.
    pub fn add(&mut self, area: Rect, target: Target) {
        self.items.push((area, target));
    }

    /// Makes `area` the place of [`Target::Item`] `index`.
    pub fn add_item(&mut self, area: Rect, index: usize) {
        self.add(area, Target::Item(index));
    }

    /// Forgets all but the board, as when a dialog covers the rest.
    pub fn clear_items(&mut self) {
        self.items.clear();
    }

    /// Where the board's squares are.
    pub fn board_area(&self) -> Rect {
        self.board.map(|board| board.area).unwrap_or_default()
    }

    pub fn target(&self, cell: Position) -> Option<Target> {
        let item = self.items.iter().rfind(|(area, _)| area.contains(cell));
        item.map(|&(_, target)| target).or_else(|| self.board?.target(cell))
    }

    /// What `mouse` means on this screen, if anything.
    pub fn input(&self, mouse: MouseEvent) -> Option<Input> {
        let target = self.target(Position::new(mouse.column, mouse.row));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => target.map(Input::Press),
            MouseEventKind::Drag(MouseButton::Left) => target.map(Input::Drag),
            MouseEventKind::Up(MouseButton::Left) => target.map(Input::Release),
            MouseEventKind::ScrollUp => Some(Input::Scroll(-1)),
            MouseEventKind::ScrollDown => Some(Input::Scroll(1)),
            _ => None,
        }
    }
}
