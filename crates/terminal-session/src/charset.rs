//! The choice between ASCII and Unicode drawing.

use ratatui::symbols::border;
use ratatui::widgets::Block;

/// The characters that a program may draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    /// Box drawing, arrows and other symbols.
    #[default]
    Unicode,
    /// Printable ASCII alone.
    Ascii,
}

const ASCII_BORDER: border::Set<'static> = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

impl Charset {
    /// Whichever of the two belongs to this character set.
    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        match self {
            Self::Unicode => unicode,
            Self::Ascii => ascii,
        }
    }

    /// A box with a border on every side.
    pub fn block(self) -> Block<'static> {
        Block::bordered().border_set(self.pick(border::ROUNDED, ASCII_BORDER))
    }
}
