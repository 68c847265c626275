//! The engine's best lines, beside the board.

use chess_core::{Game, Position};
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use tui_kit::Waker;
use tui_kit::text::{truncate, wrap};

use crate::analysis::engine::{self, EngineLine, MOST_LINES, USUAL_LINES};
use crate::board::messages::{Message, Messages, Tone};
use crate::engine::{EngineChoice, LiveAnalysis};
use crate::target::{Hotspots, Target};
use crate::theme::Theme;
use crate::words;

/// The widest score, such as `+10.25`.
const SCORE_COLUMNS: usize = 6;

/// An engine that may be following the position in view.
#[derive(Debug)]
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

    /// The lines so far for `position`, which is the one last followed.
    pub(super) fn lines(&self, position: &Position) -> Vec<EngineLine> {
        let latest = self.analysis.as_ref().and_then(LiveAnalysis::latest);
        latest.map(|found| engine::lines_of(found, position)).unwrap_or_default()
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
        frame.render_widget(Messages(self.remark(position).as_slice(), theme), area);
        let rows_a_line = (usize::from(area.height) / self.line_count).max(1);
        let columns = usize::from(area.width).saturating_sub(SCORE_COLUMNS + 1);
        for (index, line) in self.lines(position).into_iter().enumerate() {
            // Without the spaces after their numbers, more moves fit and none is parted from its own.
            let moves = words::line(position, line.moves).replace(". ", ".");
            let parts = match rows_a_line {
                1 => vec![truncate(&moves, columns, theme.charset).into_owned()],
                _ => wrap(&moves, columns).into_iter().map(String::from).collect(),
            };
            let mut score = line.score.to_string();
            let rows = area.rows().skip(index * rows_a_line).take(rows_a_line);
            for (row, part) in rows.zip(parts) {
                let label = Span::styled(format!("{score:>SCORE_COLUMNS$} "), theme.accent);
                frame.render_widget(Line::from(vec![label, part.into()]), row);
                hotspots.add(row, Target::Item(index));
                score.clear();
            }
        }
    }

    /// Why there are no lines, if none are to come.
    fn remark(&self, position: &Position) -> Option<Message> {
        let analysis = self.analysis.as_ref()?;
        if analysis.latest().is_some() {
            None
        } else if let Some(error) = analysis.failure() {
            Some(Message(Tone::Warning, error.to_string()))
        } else if position.is_checkmate() {
            Some(Message(Tone::Important, "Checkmate".into()))
        } else {
            position.is_stalemate().then(|| Message(Tone::Important, "Stalemate".into()))
        }
    }
}
