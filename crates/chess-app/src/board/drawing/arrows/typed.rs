//! Arrows as characters on a ribbon, where there are no blocks or no room for a solid shape.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tui_kit::Charset;

use super::course::Course;
use crate::board::drawing::geometry::Geometry;
use crate::theme::Theme;

pub(super) fn draw(
    courses: &[Course],
    geometry: Geometry,
    is_free: impl Fn(Position) -> bool,
    theme: &Theme,
    buffer: &mut Buffer,
) {
    let mut shafts = Vec::new();
    let mut heads = Vec::new();
    for course in courses {
        let mut strokes = strokes(course);
        strokes.retain(|&(cell, _)| is_free(cell));
        let Some((tip, _)) = strokes.pop() else { continue };
        let hatching = theme.hatching(course.tint);
        for (cell, symbol) in strokes {
            let symbol = hatching.map_or(symbol, |hatching| hatching.sign);
            shafts.push(((cell, symbol), course.tint));
        }
        let has_barbs = geometry.scale.pitch.height > 1 && !course.is_cramped;
        let head = if has_barbs { barbed_head(course) } else { vec![(0, 0, point(course))] };
        for (right, down, symbol) in head {
            let cell =
                Position::new(tip.x.wrapping_add_signed(right), tip.y.wrapping_add_signed(down));
            if is_free(cell) {
                heads.push(((cell, symbol), course.tint));
            }
        }
    }
    // No shaft may cover a head, and a cell that is drawn twice is judged by its square both times.
    let palette = theme.palette(geometry.scale.art);
    let styled = |((cell, symbol), tint)| (cell, symbol, palette.ribbon(tint, buffer[cell].bg));
    let strokes: Vec<(Position, _, _)> = shafts.into_iter().chain(heads).map(styled).collect();
    for (cell, symbol, style) in strokes {
        buffer[cell].set_char(finest(symbol, theme.charset)).set_style(style);
    }
}

/// A head of one character.
fn point(course: &Course) -> char {
    match course.heading() {
        (1, _) => '>',
        (-1, _) => '<',
        (_, 1) => 'v',
        _ => '^',
    }
}

/// The characters of a head, each so far to the right of the tip and below it.
fn barbed_head(course: &Course) -> Vec<(i16, i16, char)> {
    let (right, down) = course.heading();
    let left = -i16::from(right);
    let up = -i16::from(down);
    let [first, second] = if down > 0 { ['\\', '/'] } else { ['/', '\\'] };
    let tip = (0, 0, point(course));
    match (right, down) {
        (_, 0) => vec![tip],
        (0, _) => vec![tip, (-1, 0, first), (1, 0, second)],
        _ => {
            let level = (1..=3).map(|step| (step * left, 0, '-'));
            level.chain([(0, up, '|'), (0, 0, '+')]).collect()
        }
    }
}

/// The best character that `charset` has for an ASCII `symbol`.
fn finest(symbol: char, charset: Charset) -> char {
    match symbol {
        _ if charset == Charset::Ascii => symbol,
        '>' => '►',
        '<' => '◄',
        '^' => '▲',
        'v' => '▼',
        '-' => '─',
        '|' => '│',
        _ => symbol,
    }
}

/// The cells from the tail to the tip, with their characters.
fn strokes(course: &Course) -> Vec<(Position, char)> {
    // Squares of one row have nothing between their pieces, so a cramped arrow runs beside them.
    let sideways = u16::from(course.is_cramped && course.tip.height == 1 && course.tip.width <= 3);
    let middle = |cells: Rect| {
        Position::new(cells.x + cells.width / 2 + sideways, cells.y + cells.height / 2)
    };
    let mut tip = middle(course.tip);
    match course.heading() {
        (1, _) if course.meets_piece => tip.x = course.tip.x,
        (-1, _) if course.meets_piece => tip.x = course.tip.right() - 1,
        _ => {}
    }
    let tail = middle(course.tail);
    match course.corner.map(middle) {
        Some(corner) => {
            let mut strokes = leg(tail, corner);
            strokes.pop();
            strokes.push((corner, '+'));
            strokes.extend(leg(corner, tip).into_iter().skip(1));
            strokes
        }
        None => leg(tail, tip),
    }
}

/// A straight line with both its ends. A slope is a stair: `_/` on the way up, and `\_` down.
fn leg(start: Position, end: Position) -> Vec<(Position, char)> {
    let steps = start.x.abs_diff(end.x).max(start.y.abs_diff(end.y));
    let between = |start: u16, end: u16, step: u16| {
        let distance = (start.abs_diff(end) * step + steps / 2) / steps;
        if start < end { start + distance } else { start - distance }
    };
    let cell = |step| Position::new(between(start.x, end.x, step), between(start.y, end.y, step));
    let cells: Vec<Position> = (0..=steps).map(cell).collect();
    let is_on_line = |x, y| cells.contains(&Position::new(x, y));
    let is_rising = (start.x < end.x) == (start.y > end.y);
    let symbol = |Position { x, y }| {
        if start.x == end.x {
            '|'
        } else if y == end.y {
            '-'
        } else if is_rising && !is_on_line(x + 1, y) {
            '/'
        } else if !is_rising && !is_on_line(x - 1, y) {
            '\\'
        } else {
            '_'
        }
    };
    cells.iter().map(|&cell| (cell, symbol(cell))).collect()
}
