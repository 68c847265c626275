//! How pieces are written on a board.

use chess_core::Piece;
use terminal_session::Charset;

/// A set of symbols for the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Glyphs {
    /// Hollow figurines for White and solid ones for Black, as Unicode names them
    #[default]
    Standard,
    /// Solid for White and hollow for Black, which looks right in light ink on a dark ground
    Swapped,
    /// Solid for both sides, in white and black ink, on a full screen with 256 colours or more
    Solid,
    /// Letters
    Letters,
}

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
    /// The symbols for the pieces
    #[arg(long, value_enum, default_value_t, value_name = "SET")]
    glyphs: Glyphs,
    /// Write only ASCII, with letters for the pieces
    #[arg(long)]
    ascii: bool,
}

impl GlyphArguments {
    pub(crate) fn glyphs(self) -> Glyphs {
        if self.ascii { Glyphs::Letters } else { self.glyphs }
    }

    pub(crate) fn charset(self) -> Charset {
        if self.ascii { Charset::Ascii } else { Charset::Unicode }
    }
}
