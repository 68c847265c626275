//! How pieces are written on a board.

use chess_core::Piece;
use terminal_session::Charset;

use crate::storage::preferences::Glyphs;

impl Glyphs {
    /// The figurine for `piece`, one column wide; `None` if the caller should write its letter.
    pub(crate) fn figurine(self, piece: Piece) -> Option<String> {
        let shown = match self {
            Self::Standard | Self::Solid => piece.figurine(),
            Self::Swapped => piece.role.of(!piece.color).figurine(),
            Self::Letters => return None,
        };
        // ♟ is also an emoji, two columns wide. The variation selector asks for its text form.
        Some(if shown == '♟' { "♟\u{FE0E}".to_owned() } else { shown.to_string() })
    }
}

/// The options shared by every command that draws a board.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct GlyphArguments {
    /// The symbols for the pieces [default: standard, or as in the settings]
    #[arg(long, value_enum, value_name = "SET")]
    pub(super) glyphs: Option<Glyphs>,
    /// Write only ASCII, with letters for the pieces
    #[arg(long)]
    ascii: bool,
}

impl GlyphArguments {
    pub(crate) fn glyphs(self) -> Glyphs {
        if self.ascii { Glyphs::Letters } else { self.glyphs.unwrap_or_default() }
    }

    pub(crate) fn charset(self) -> Charset {
        if self.ascii { Charset::Ascii } else { Charset::Unicode }
    }
}
