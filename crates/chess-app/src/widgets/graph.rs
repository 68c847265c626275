//! The course of a game: White's chances from the first move to the last, and where the errors are.

use std::ops::Range;

use chess_study::review::{Mark, Review};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use tui_kit::{ColorDepth, PaletteColor};

use crate::board::move_list::nag_style;
use crate::theme::Theme;

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const ASCII_EIGHTHS: [&str; 9] = [" ", " ", "_", ".", "-", "=", "=", "#", "#"];

/// White's share rises from the bottom. Under it is a row with a dot for each error.
pub struct Graph<'a> {
    pub review: &'a Review,
    /// The position to point at: the one after this many moves.
    pub ply: usize,
}

impl Graph<'_> {
    /// Draws the graph, and returns each column with the position that a click on it means.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, theme: &Theme) -> Vec<(Rect, usize)> {
        let area = area.intersection(buffer.area);
        if area.height < 2 {
            return Vec::new();
        }
        let (mut places, mut drawn) = (Vec::new(), None);
        for (index, column) in area.columns().enumerate() {
            let plies = self.plies_in(index, area.width.into());
            // A column that stands for several positions shows the one after the worst move.
            let ply = plies.clone().max_by_key(|&ply| self.mark_before(ply)).unwrap_or(plies.start);
            // A position that has several columns has its dot and pointer in the first.
            let is_first = drawn.replace(ply) != Some(ply);
            let is_current = is_first && plies.contains(&self.ply);
            let shown = if is_current { self.ply } else { ply };
            let bar = Rect { height: column.height - 1, ..column };
            draw_bar(self.review.white_chances(shown), is_current, buffer, bar, theme);
            let (symbol, style) = match self.mark_before(ply).filter(|_| is_first) {
                _ if is_current => (theme.charset.pick("▲", "^"), theme.accent),
                Some(mark) => (dot(mark, theme), mark_style(mark, theme)),
                None => (" ", Style::new()),
            };
            buffer[(column.x, column.bottom() - 1)].set_symbol(symbol).set_style(style);
            places.push((column, ply));
        }
        places
    }

    fn plies_in(&self, column: usize, columns: usize) -> Range<usize> {
        let start = |column| column * (self.review.plies() + 1) / columns;
        start(column)..start(column + 1).max(start(column) + 1)
    }

    fn mark_before(&self, ply: usize) -> Option<Mark> {
        self.review.judgement(ply.checked_sub(1)?)?.mark()
    }
}

/// The colour of a mark, as in the list of moves.
pub fn mark_style(mark: Mark, theme: &Theme) -> Style {
    nag_style(mark.nag(), theme).unwrap_or_default()
}

/// What stands for a mark under the graph: the worse, the larger.
pub fn dot(mark: Mark, theme: &Theme) -> &'static str {
    theme.charset.pick(["·", "•", "●"], [".", "o", "O"])[mark as usize]
}

fn draw_bar(chances: Option<f64>, is_current: bool, buffer: &mut Buffer, bar: Rect, theme: &Theme) {
    let Some(chances) = chances else {
        let middle = (bar.x, bar.y + bar.height / 2);
        buffer[middle].set_symbol(theme.charset.pick("·", ".")).set_style(theme.quiet);
        return;
    };
    let eighths = (chances / 100.0 * f64::from(bar.height * 8)).round() as u16;
    let symbols = theme.charset.pick(EIGHTHS, ASCII_EIGHTHS);
    let color = |rgb| theme.depth.color(PaletteColor::new(rgb, Color::Reset));
    let style = match is_current {
        _ if theme.depth <= ColorDepth::Ansi16 => Style::new(),
        true => Style::new().fg(color(0x87_d7_d7)).bg(color(0x00_5f_5f)),
        false => Style::new().fg(color(0xd0_d0_d0)).bg(color(0x44_44_44)),
    };
    for (from_bottom, row) in (0..).zip(bar.rows().rev()) {
        let fill = eighths.saturating_sub(from_bottom * 8).min(8);
        buffer[row.as_position()].set_symbol(symbols[usize::from(fill)]).set_style(style);
    }
}
