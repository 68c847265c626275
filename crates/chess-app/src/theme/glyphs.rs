//! How pieces are written on a board.

use std::io::{self, IsTerminal};

use chess_core::Piece;
use tui_kit::{Charset, ColorDepth};

use crate::preferences::Glyphs;

impl Glyphs {
    /// The figurine for `piece`, one column wide; `None` if the caller should write its letter.
    pub fn figurine(self, piece: Piece) -> Option<String> {
        self.figurine_chars(piece).map(String::from_iter)
    }

    /// The characters of the [`figurine`](Self::figurine).
    pub(crate) fn figurine_chars(self, piece: Piece) -> Option<impl Iterator<Item = char>> {
        let shown = match self {
            Self::Auto | Self::Standard | Self::Solid => piece.figurine(),
            Self::Swapped => piece.role.of(!piece.color).figurine(),
            Self::Letters => return None,
        };
        // ♟ is also an emoji, two columns wide. The variation selector asks for its text form.
        let selector = (shown == '♟').then_some('\u{FE0E}');
        Some([shown].into_iter().chain(selector))
    }
}

/// The options shared by every command that draws a board.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct GlyphArguments {
    /// The symbols for the pieces [default: auto, or as in the settings]
    #[arg(long, value_enum, value_name = "SET")]
    pub(super) glyphs: Option<Glyphs>,
    /// Write only ASCII, with letters for the pieces
    #[arg(long)]
    ascii: bool,
}

impl GlyphArguments {
    /// What to draw with on standard output.
    pub fn for_stdout(self) -> (Glyphs, Charset) {
        let is_monochrome = io::stdout().is_terminal() && ColorDepth::detect() == ColorDepth::None;
        self.for_terminal(Charset::detect(), is_monochrome)
    }

    /// What to draw with where only `available` can be shown.
    pub fn for_terminal(self, available: Charset, is_monochrome: bool) -> (Glyphs, Charset) {
        let wanted = self.glyphs.unwrap_or_default();
        let charset = if self.ascii { Charset::Ascii } else { available };
        // In the terminal's own ink a solid figurine is white on a dark ground and black on a light
        // one, and we cannot tell which ground it has. A capital is White's on both.
        let is_ambiguous = is_monochrome && wanted == Glyphs::Auto;
        let has_figurines = charset == Charset::Unicode && !is_ambiguous;
        (if has_figurines { wanted } else { Glyphs::Letters }, charset)
    }
}
