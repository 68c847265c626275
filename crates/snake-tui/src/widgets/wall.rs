//! What walls are made of: brick, or the stuff of a chapter of the campaign.

use ratatui::style::{Color, Style};
use ratatui::text::Span;
use snake_core::campaign::Chapter;
use tui_kit::ColorDepth;

use super::palette;
use super::theme::Theme;

/// How obstacles look on one terminal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    /// Two columns each. They alternate like the squares of a chessboard.
    pub(super) pieces: [&'static str; 2],
    pub(super) style: Style,
}

impl Wall {
    pub(crate) fn new(chapter: Option<Chapter>, theme: Theme) -> Self {
        if theme.depth == ColorDepth::None {
            return Self { pieces: [theme.charset.pick("▒▒", "##"); 2], style: Style::new() };
        }
        let (pieces, paint) = match chapter {
            None | Some(Chapter::Yard) => (["─┬", "─┴"], palette::BRICK),
            Some(Chapter::Marsh) => (["≈ ", " ~"], palette::WATER),
            Some(Chapter::Town) => (["▪ ", "▫ "], palette::HOUSE),
            Some(Chapter::Woods) => (["♣♠", "♠♣"], palette::TREE),
            Some(Chapter::Shore) => (["∴ ", " ·"], palette::SAND),
            Some(Chapter::Glacier) => (["╱ ", "╱╱"], palette::ICE),
            Some(Chapter::Lair) => (["◆ ", "◇ "], palette::CRYSTAL),
        };
        Self { pieces: theme.charset.pick(pieces, ["##"; 2]), style: paint.tile(theme) }
    }

    /// A strip of it, `width` columns long.
    pub(crate) fn sample(self, width: usize) -> Span<'static> {
        let pattern = self.pieces.into_iter().flat_map(str::chars).cycle();
        Span::styled(pattern.take(width).collect::<String>(), self.style)
    }
}

/// The wall around a board as a filled band, on which text can be read.
pub(super) fn solid(theme: Theme) -> Style {
    match theme.depth {
        ColorDepth::None | ColorDepth::Ansi16 => Style::new().fg(Color::Reset).reversed(),
        _ => palette::SOLID_WALL.tile(theme),
    }
}
