//! The engine's best lines, beside the board.

use chess_core::{Game, Move, Position};
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use tui_kit::text::{truncate, wrap};

use crate::engine::{EngineChoice, LiveAnalysis, Waker};
use crate::narration::analysis::{self as narrate, MOST_LINES, USUAL_LINES};
use crate::theme::Theme;
use crate::widgets::event::Hotspots;

/// The widest score, such as `+10.25`, and a space.
const SCORE_COLUMNS: usize = 7;

/// An engine that may be following the position in view.
pub(super) struct EnginePanel {
    analysis: Option<LiveAnalysis>,
    name: String,
    line_count: usize,
}

impl Default for EnginePanel {
    fn default() -> Self {
        Self { analysis: None, name: String::new(), line_count: USUAL_LINES }
    }
}

impl EnginePanel {
    pub(super) fn is_on(&self) -> bool {
        self.analysis.is_some()
    }

    pub(super) fn turn_on(&mut self, line_count: Option<usize>, engine: &EngineChoice) {
        self.analysis.get_or_insert_with(|| LiveAnalysis::new(engine.clone()));
        self.name = printable(engine.name().unwrap_or("Engine")).into_owned();
        self.line_count = line_count.unwrap_or(self.line_count);
    }

    pub(super) fn turn_off(&mut self) {
        self.analysis = None;
    }

    pub(super) fn change_line_count(&mut self, change: isize) {
        self.line_count = self.line_count.saturating_add_signed(change).clamp(1, MOST_LINES);
    }

    pub(super) fn follow(&mut self, game: &Game, waker: &Waker) {
        if let Some(analysis) = &mut self.analysis {
            analysis.follow(game, self.line_count, waker);
        }
    }

    /// Stops thinking until the next [`follow`](Self::follow), while another screen is on top.
    pub(super) fn rest(&mut self) {
        self.analysis.iter_mut().for_each(LiveAnalysis::stop);
    }

    /// The moves of each line so far, best first.
    pub(super) fn lines(&self) -> Vec<Vec<Move>> {
        self.analysis
            .as_ref()
            .and_then(LiveAnalysis::latest)
            .map(narrate::engine_moves)
            .unwrap_or_default()
    }

    pub(super) fn white_share(&self) -> Option<f64> {
        self.analysis.as_ref().map(LiveAnalysis::white_share)
    }

    /// The rows that it takes if each line has `rows_a_line`.
    pub(super) fn height(&self, rows_a_line: u16) -> u16 {
        if self.is_on() { self.line_count as u16 * rows_a_line } else { 0 }
    }

    /// Its name, and how deep it has looked.
    pub(super) fn title(&self) -> String {
        match self.analysis.as_ref().and_then(LiveAnalysis::latest) {
            Some(found) => format!("{}, depth {}", self.name, found.depth),
            None => self.name.clone(),
        }
    }

    /// Shares `area` among the lines. Each is an item, by its index.
    pub(super) fn draw(
        &self,
        position: &Position,
        frame: &mut Frame,
        area: Rect,
        theme: &Theme,
        hotspots: &mut Hotspots,
    ) {
        let Some(analysis) = &self.analysis else { return };
        let Some(found) = analysis.latest() else {
            let (text, style) = match analysis.failure() {
                Some(error) => (printable(&error.to_string()).into_owned(), theme.warning),
                None if position.is_checkmate() => ("Checkmate".to_owned(), theme.accent),
                None if position.is_stalemate() => ("Stalemate".to_owned(), theme.accent),
                None => return,
            };
            for (row, line) in area.rows().zip(wrap(&text, area.width.into())) {
                frame.render_widget(Line::styled(line, style), row);
            }
            return;
        };
        let rows_a_line = (usize::from(area.height) / self.line_count).max(1);
        let columns = usize::from(area.width).saturating_sub(SCORE_COLUMNS);
        for (index, (score, moves)) in
            narrate::engine_lines(position, found).into_iter().enumerate()
        {
            // Without the spaces after their numbers, more moves fit and none is parted from its own.
            let moves = moves.replace(". ", ".");
            let parts = match rows_a_line {
                1 => vec![truncate(&moves, columns, theme.charset).into_owned()],
                _ => wrap(&moves, columns).into_iter().map(String::from).collect(),
            };
            let rows = area.rows().skip(index * rows_a_line).take(rows_a_line);
            for (row, (part, label)) in rows.zip(parts.into_iter().zip([&score, "", ""])) {
                let label = Span::styled(format!("{label:>0$} ", SCORE_COLUMNS - 1), theme.accent);
                frame.render_widget(Line::from(vec![label, part.into()]), row);
                hotspots.add_item(row, index);
            }
        }
    }
}
