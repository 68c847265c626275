//! The page that both playing and replaying show: a board, a panel beside it, and words below.

use std::time::Duration;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, Game};
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use terminal_session::text::{truncate, width, wrap};
use terminal_session::{TextInput, widgets};

use super::board::{Board, Marks};
use super::geometry::{Geometry, Scale};
use super::panel;
use crate::screens::{Hotspots, Theme};
use crate::session::engine::Evaluation;

/// Between the board and the panel. The evaluation bar stands in the middle of it.
const GAP: u16 = 3;
const NARROWEST_PANEL: u16 = 31;
const WIDEST_PANEL: u16 = 40;
const MESSAGE_ROWS: u16 = 3;
const MOST_MESSAGE_ROWS: u16 = 4;
/// The heading, the typing line and the footer.
const FIXED_ROWS: u16 = 3;

/// How a message is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Important,
    Warning,
}

/// A paragraph under the board. Its text may be anyone's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message(pub(crate) Tone, pub(crate) String);

/// Everything on the page.
pub(crate) struct Scene<'a> {
    pub(crate) heading: Message,
    pub(crate) record: &'a GameTree,
    /// The moves in the list, as nodes of the record and as a game.
    pub(crate) nodes: &'a [NodeId],
    pub(crate) line: &'a Game,
    /// As much of the line as the board shows.
    pub(crate) shown: &'a Game,
    /// The side whose back rank is the lowest row.
    pub(crate) bottom: Color,
    pub(crate) marks: Marks,
    /// By side.
    pub(crate) clocks: [Option<Duration>; 2],
    /// The player who is pointed at, and whose clock stands out.
    pub(crate) turn: Option<Color>,
    /// In place of whose turn it is.
    pub(crate) result: Option<String>,
    /// A word or two on what is going on, such as "Paused".
    pub(crate) activity: Option<String>,
    pub(crate) evaluation: Option<&'a Evaluation>,
    pub(crate) messages: Vec<Message>,
    /// A prompt, and what has been typed after it.
    pub(crate) typing: Option<(&'a str, &'a TextInput)>,
    pub(crate) keys: Vec<(&'a str, &'a str)>,
}

impl Scene<'_> {
    /// Draws the page as large as it fits. Each move in the list is an item: its count of plies.
    pub(crate) fn draw(&self, frame: &mut Frame, theme: &Theme) -> Hotspots {
        let window = frame.area();
        let room = Size::new(
            window.width - GAP - NARROWEST_PANEL,
            window.height - FIXED_ROWS - MESSAGE_ROWS,
        );
        let scale = Scale::largest(room, theme);
        let board = scale.size();
        // A small board leaves the panel more rows than its own.
        let middle_rows = board.height.max(room.height.min(18));
        let message_rows = (window.height - FIXED_ROWS - middle_rows).min(MOST_MESSAGE_ROWS);
        let panel_width = (window.width - board.width - GAP).saturating_sub(2);
        let panel_width = panel_width.clamp(NARROWEST_PANEL, WIDEST_PANEL);
        let size =
            Size::new(board.width + GAP + panel_width, FIXED_ROWS + middle_rows + message_rows);
        let page = widgets::centered(window, size);
        let rows = |top, height| Rect { y: page.y + top, height, ..page };

        let geometry = Geometry::new(scale, rows(1, 0).as_position(), self.bottom);
        let (position, last_move) = (self.shown.position(), self.shown.moves().last().copied());
        Board { position, last_move, marks: self.marks, geometry, theme }.draw(frame.buffer_mut());
        let mut hotspots = Hotspots { board: Some(geometry), items: Vec::new() };
        let panel = Rect::new(page.right() - panel_width, page.y + 1, panel_width, middle_rows - 1);
        panel::draw(self, frame, panel, theme, &mut hotspots);
        if let Some(evaluation) = self.evaluation {
            let bar = Rect { x: geometry.area.right() + 1, width: 1, ..geometry.area };
            self.draw_bar(evaluation, frame, bar, theme);
        }

        let Message(tone, heading) = &self.heading;
        let heading = truncate(&printable(heading), page.width.into(), theme.charset).into_owned();
        let style = if *tone == Tone::Plain { theme.quiet } else { tone.style(theme) };
        frame.render_widget(Span::styled(heading, style), rows(0, 1));
        let typing_row = page.height - 2;
        let free_rows = message_rows + u16::from(self.typing.is_none());
        self.draw_messages(frame, rows(1 + middle_rows, free_rows), theme);
        if let Some((prompt, input)) = self.typing {
            let (row, indent) = (rows(typing_row, 1), width(prompt) as u16 + 1);
            frame.render_widget(Span::styled(prompt, theme.accent), row);
            let field = Rect { x: row.x + indent, width: row.width - indent, ..row };
            input.render(frame, field, Style::new());
        }
        let footer = widgets::key_hints(&self.keys, theme.accent, page.width);
        frame.render_widget(footer, rows(typing_row + 1, 1));
        hotspots
    }

    fn draw_messages(&self, frame: &mut Frame, area: Rect, theme: &Theme) {
        let (columns, rows) = (usize::from(area.width), usize::from(area.height));
        let mut lines = Vec::new();
        for Message(tone, text) in &self.messages {
            let text = printable(text);
            let wrapped = wrap(&text, columns).into_iter().take(rows + 1);
            lines.extend(wrapped.map(|line| (line.to_owned(), tone.style(theme))));
        }
        if lines.len() > rows {
            let overlong = [&lines[rows - 1].0, " ", &lines[rows].0, &" ".repeat(columns)].concat();
            lines[rows - 1].0 = truncate(&overlong, columns, theme.charset).into_owned();
        }
        for (row, (text, style)) in area.rows().zip(lines) {
            frame.render_widget(Line::styled(text, style), row);
        }
    }

    /// Each side's share of the bar grows from its own end of the board.
    fn draw_bar(&self, evaluation: &Evaluation, frame: &mut Frame, bar: Rect, theme: &Theme) {
        let white_rows = (evaluation.white_share * f64::from(bar.height)).round() as u16;
        for (from_top, cell) in (0..).zip(bar.positions()) {
            let from_white = self.bottom.pick(bar.height - 1 - from_top, from_top);
            let side = if from_white < white_rows { Color::White } else { Color::Black };
            frame.buffer_mut()[cell]
                .set_symbol(side.pick(theme.charset.pick("█", "#"), theme.charset.pick("░", ":")))
                .set_style(theme.bar(side));
        }
    }
}

impl Tone {
    fn style(self, theme: &Theme) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Important => Style::new().bold(),
            Self::Warning => theme.warning,
        }
    }
}
