//! The two players beside a board, with their clocks and captures.

use std::time::Duration;

use chess_core::pgn::Tags;
use chess_core::{Color, Game};
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use tui_kit::ColorDepth;
use tui_kit::text::{truncate, width};

use crate::preferences::Glyphs;
use crate::theme::Theme;
use crate::words::{self, LOW_TIME};

/// What is shown about the players.
pub(crate) struct PlayerRows<'a> {
    /// For the names and ratings.
    pub tags: &'a Tags,
    /// As far as the board shows it.
    pub game: &'a Game,
    /// By side.
    pub clocks: [Option<Duration>; 2],
    /// The player who is pointed at, and whose clock stands out.
    pub turn: Option<Color>,
}

impl PlayerRows<'_> {
    /// Draws each player at its own end of `area`, and returns the room between them.
    pub(crate) fn draw(&self, bottom: Color, frame: &mut Frame, area: Rect, theme: &Theme) -> Rect {
        let heights = [1, 1, area.height.saturating_sub(4), 1, 1];
        let [top_name, top_captures, between, bottom_captures, bottom_name] =
            Layout::vertical(heights.map(Constraint::Length)).areas(area);
        for (side, name, captures) in
            [(!bottom, top_name, top_captures), (bottom, bottom_name, bottom_captures)]
        {
            self.draw_name(side, frame, name, theme);
            frame.render_widget(self.captures(side, theme), captures);
        }
        between
    }

    /// Draws the name, rating and clock of `side` in one row.
    pub(crate) fn draw_name(&self, side: Color, frame: &mut Frame, row: Rect, theme: &Theme) {
        let is_to_move = self.turn == Some(side);
        let clock = self.clocks[side.index()].map_or(Span::default(), |remaining| {
            let style = if remaining < LOW_TIME { theme.warning } else { Style::new().bold() };
            let text = format!(" {} ", words::clock(remaining));
            Span::styled(text, if is_to_move { style.reversed() } else { style })
        });
        let name = words::short_name(self.tags, side);
        let rating = self.tags.get(side.pick("WhiteElo", "BlackElo"));
        let rating = rating.and_then(|rating| rating.parse::<u16>().ok());
        let rating = rating.map_or(String::new(), |rating| format!(" {rating}"));
        let room = usize::from(row.width).saturating_sub(clock.width() + width(&rating) + 2);
        let pointer = if is_to_move { theme.charset.pick("▸ ", "> ") } else { "  " };
        let line = Line::from(vec![
            Span::styled(pointer, theme.accent),
            truncate(&printable(name), room, theme.charset).into_owned().bold(),
            Span::styled(rating, theme.quiet),
        ]);
        frame.render_widget(line, row);
        frame.render_widget(Line::from(clock).right_aligned(), row);
    }

    /// What `side` has taken, the most valuable first, and its lead in material.
    pub(crate) fn captures(&self, side: Color, theme: &Theme) -> Line<'static> {
        let mut pieces: Vec<_> = self.game.captured_by(side).iter().copied().collect();
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.role));
        let mut line = Line::from("  ");
        // With no colour, only words can say whose the capitals are.
        let side_name = side.pick("White", "Black");
        let is_unsaid = theme.depth == ColorDepth::None && theme.glyphs == Glyphs::Letters;
        if is_unsaid && words::short_name(self.tags, side) != side_name {
            line.push_span(format!("({side_name}) "));
        }
        for &piece in &pieces {
            line.push_span(Span::styled(theme.symbol(piece), theme.off_board(piece.color)));
        }
        if !pieces.is_empty() {
            line.extend([Span::styled(" ", theme.off_board(!side)), " ".into()]);
        }
        let lead = self.game.position().material_balance() * side.pick(1, -1);
        if lead > 0 {
            line.push_span(format!("+{lead}"));
        }
        line
    }
}
