//! The course of a game: White's chances from the first move to the last, and where the errors are.

use std::ops::Range;

use chess_study::review::{Mark, Review};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;
use tui_kit::{ColorDepth, PaletteColor};

use crate::board::move_list::nag_style;
use crate::theme::Theme;

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const ASCII_EIGHTHS: [&str; 9] = [" ", " ", "_", ".", "-", "=", "=", "#", "#"];

/// White's share rises from the bottom. Under it is a row with a dot for each error.
pub(super) struct Graph<'a> {
    pub(super) review: &'a Review,
    /// The plies of its marked moves, in order.
    pub(super) error_plies: &'a [usize],
    /// The position to point at: the one after this many moves.
    pub(super) ply: usize,
    pub(super) theme: &'a Theme,
}

impl Widget for Graph<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let area = area.intersection(buffer.area);
        if area.height < 2 {
            return;
        }
        let mut previous = None;
        for (index, column) in area.columns().enumerate() {
            let ply = self.ply_of_column(index, area.width);
            // A position that has several columns has its dot and pointer in the first.
            let is_first = previous != Some(ply);
            previous = Some(ply);
            let is_current = is_first && self.plies_in(index, area.width).contains(&self.ply);
            let shown = if is_current { self.ply } else { ply };
            let bar = Rect { height: column.height - 1, ..column };
            draw_bar(self.review.white_chances(shown), is_current, buffer, bar, theme);
            let (symbol, style) = match self.mark_before(ply) {
                _ if is_current => (theme.charset.pick("▲", "^"), theme.accent),
                Some(mark) if is_first => (dot(mark, theme), mark_style(mark, theme)),
                _ => (" ", Style::new()),
            };
            buffer[(column.x, column.bottom() - 1)].set_symbol(symbol).set_style(style);
        }
    }
}

impl Graph<'_> {
    /// The position that a column shows. Of several, it is the one after the worst move.
    pub(super) fn ply_of_column(&self, column: usize, width: u16) -> usize {
        let plies = self.plies_in(column, width);
        let errors_before = |ply| self.error_plies.partition_point(|&error| error + 1 < ply);
        let errors = &self.error_plies[errors_before(plies.start)..errors_before(plies.end)];
        let after_errors = errors.iter().map(|error| error + 1);
        after_errors.max_by_key(|&ply| self.mark_before(ply)).unwrap_or(plies.end - 1)
    }

    fn plies_in(&self, column: usize, width: u16) -> Range<usize> {
        let start = |column| column * (self.review.plies() + 1) / usize::from(width);
        start(column)..start(column + 1).max(start(column) + 1)
    }

    fn mark_before(&self, ply: usize) -> Option<Mark> {
        self.review.judgement(ply.checked_sub(1)?)?.mark()
    }
}

/// The colour of a mark, as in the list of moves.
pub(super) fn mark_style(mark: Mark, theme: &Theme) -> Style {
    nag_style(mark.nag(), theme).unwrap_or_default()
}

/// What stands for a mark under the graph: the worse, the larger.
fn dot(mark: Mark, theme: &Theme) -> &'static str {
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
    let style = if theme.depth <= ColorDepth::Ansi16 {
        Style::new()
    } else if is_current {
        Style::new().fg(color(0x87_d7_d7)).bg(color(0x00_5f_5f))
    } else {
        Style::new().fg(color(0xd0_d0_d0)).bg(color(0x44_44_44))
    };
    for (from_bottom, row) in (0..).zip(bar.rows().rev()) {
        let fill = eighths.saturating_sub(from_bottom * 8).min(8);
        buffer[row.as_position()].set_symbol(symbols[usize::from(fill)]).set_style(style);
    }
}
