//! A line chart in characters.

use ratatui::text::{Line, Span};

use super::report::Chart;
use crate::theme::Theme;

/// The columns of the scale's figures, and of the gap and the axis after them.
const SCALE_WIDTH: usize = 5;
const MARGIN: usize = SCALE_WIDTH + 2;
/// Three dates need this many columns.
const ROOM_FOR_MIDDLE_DATE: usize = 40;

/// `chart` in `height` rows of `width` columns, and a row of dates under them.
pub(super) fn lines(
    chart: &Chart,
    width: usize,
    height: usize,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let columns = width.saturating_sub(MARGIN).max(2);
    let steps = height - 1;
    let (bottom, top) = chart.scale(steps);
    let step = (top - bottom) / steps as f64;
    let level = |column| {
        let value = value_at(chart, column as f64 / (columns - 1) as f64);
        ((value - bottom) / step).round() as usize
    };
    let levels: Vec<usize> = (0..columns).map(level).collect();
    let row = |row: usize| {
        let figure = chart.unit.write(bottom + step * row as f64);
        let scale = format!("{figure:>SCALE_WIDTH$} {}", theme.charset.pick('┤', '|'));
        let symbol =
            |column: usize| symbol(row, levels[column.saturating_sub(1)], levels[column], theme);
        let line: String = (0..columns).map(symbol).collect();
        Line::from(vec![Span::styled(scale, theme.quiet), Span::styled(line, theme.accent)])
    };
    let dates = Line::styled(dates(chart, columns), theme.quiet);
    (0..height).rev().map(row).chain([dates]).collect()
}

/// The value on the line, this `share` of the way along it.
fn value_at(chart: &Chart, share: f64) -> f64 {
    let place = share * (chart.points.len() - 1) as f64;
    let before = chart.points[place.floor() as usize].value;
    let after = chart.points[place.ceil() as usize].value;
    before + (after - before) * place.fract()
}

/// What `row` shows of a column in which the line goes `from` one row `to` another.
fn symbol(row: usize, from: usize, to: usize, theme: &Theme) -> char {
    let [flat, upright, up_from, up_to, down_from, down_to] =
        theme.charset.pick(['─', '│', '╯', '╭', '╮', '╰'], ['-', '|', '\'', '.', '.', '\'']);
    if row < from.min(to) || row > from.max(to) {
        ' '
    } else if from == to {
        flat
    } else if row == from {
        if to > from { up_from } else { down_from }
    } else if row == to {
        if to > from { up_to } else { down_to }
    } else {
        upright
    }
}

fn dates(chart: &Chart, columns: usize) -> String {
    let date = |index: usize| chart.points[index].date.to_string();
    let count = chart.points.len();
    let first = date(0);
    let last = date(count - 1);
    let has_middle = count > 2 && columns >= ROOM_FOR_MIDDLE_DATE;
    let middle = if has_middle { date(count / 2) } else { String::new() };
    let between = columns.saturating_sub(first.len() + last.len());
    format!("{:MARGIN$}{first}{middle:^between$}{last}", "")
}
