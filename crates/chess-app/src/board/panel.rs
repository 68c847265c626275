//! The box beside a board, and the engine's opinion at its foot.

use chess_core::Position;
use cli_support::text::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Padding;
use tui_kit::text::wrap;

use crate::engine::LiveAnalysis;
use crate::theme::Theme;
use crate::words;

const EVALUATION_ROWS: u16 = 3;

/// Draws a box with `title` on its top edge and a word or two on what is going on, such as
/// "Paused", on its bottom edge. Returns the room inside.
pub(crate) fn draw_box(
    title: Line,
    activity: Option<&str>,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
) -> Rect {
    let mut block = theme.charset.block().border_style(theme.quiet).padding(Padding::horizontal(1));
    block = block.title(title);
    if let Some(activity) = activity {
        block = block.title_bottom(Line::styled(format!(" {activity} "), theme.accent).centered());
    }
    let inside = block.inner(area);
    frame.render_widget(block, area);
    inside
}

/// A title for a box.
pub(crate) fn title(text: &str) -> Line<'static> {
    Line::from(Span::styled(format!(" {text} "), Style::reset().bold()))
}

/// A figure after its `label`, for the row above a box.
pub(crate) fn figure(label: &'static str, value: String, theme: &Theme) -> Line<'static> {
    Line::from(vec![Span::styled(label, theme.quiet), Span::styled(value, Style::new().bold())])
}

/// A [`title`] that says whose turn it is, and warns of check.
pub(crate) fn status(position: &Position, theme: &Theme) -> Line<'static> {
    let turn = position.turn();
    let mut line = title(&format!("{turn} to move"));
    if let Some(swatch) = theme.swatch(turn) {
        line.spans.splice(..0, [" ".into(), swatch]);
    }
    if position.is_check() {
        line.push_span(Span::styled(theme.charset.pick(" ⚠ Check ", " ! Check "), theme.warning));
    }
    line
}

/// Draws what `analysis` has found about `position` at the foot of `area`, and returns the room above.
pub(crate) fn draw_evaluation(
    analysis: &LiveAnalysis,
    position: &Position,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
) -> Rect {
    let (verdict, depth, detail) = match (analysis.failure(), analysis.latest()) {
        (Some(error), _) => (String::new(), String::new(), printable(&error.to_string()).into()),
        (None, Some(found)) => (
            found.score().for_white(position.turn()).to_string(),
            format!("  depth {}", found.depth),
            words::best_line(position, found),
        ),
        _ if position.is_checkmate() => ("Checkmate".to_owned(), String::new(), String::new()),
        _ if position.is_stalemate() => ("Stalemate".to_owned(), String::new(), String::new()),
        _ => Default::default(),
    };
    let mut lines = vec![Line::from(vec![
        Span::styled(verdict, theme.accent),
        Span::styled(depth, theme.quiet),
    ])];
    lines.extend(wrap(&detail, area.width.into()).into_iter().map(Line::from));
    draw_foot(EVALUATION_ROWS, lines, frame, area, theme)
}

/// Draws a rule and `lines` in the last `rows` of `area`, and returns the room above.
pub(crate) fn draw_foot(
    rows: u16,
    lines: Vec<Line>,
    frame: &mut Frame,
    area: Rect,
    theme: &Theme,
) -> Rect {
    let rule = Line::styled(theme.charset.pick("─", "-").repeat(area.width.into()), theme.quiet);
    let above = Rect { height: area.height.saturating_sub(rows + 1), ..area };
    for (row, line) in area.rows().skip(above.height.into()).zip([rule].into_iter().chain(lines)) {
        frame.render_widget(line, row);
    }
    above
}
