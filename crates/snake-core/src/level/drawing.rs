//! The rows of characters that draw a level.

use linkedlist::LinkedList;

use super::error::{LevelError, LevelFault};
use super::limits::MAX_SIDE;
use super::options::is_option;
use crate::grid::Grid;
use crate::{Direction, Position, Tile};

/// A drawing whose characters all make sense. Whether it can be played is not known yet.
pub(super) struct Drawing {
    /// The floor, one-way tiles and portals.
    pub(super) ground: Grid<Tile>,
    /// The cells marked `#`, row by row.
    pub(super) obstacles: LinkedList<Position>,
    /// The cell marked `S`.
    pub(super) start: Position,
    /// The cells marked `*`, row by row.
    pub(super) marks: Vec<Position>,
    /// Whole rows, with `.` for floor.
    pub(super) rows: String,
    first_line: usize,
}

impl Drawing {
    /// Reads numbered lines with no space at their ends. A short row is filled out with floor, so it
    /// does not matter if an editor has trimmed it.
    pub(super) fn read<'a>(
        lines: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<Self, LevelError> {
        let mut lines = lines.peekable();
        let first_line = lines.peek().map_or(1, |&(number, _)| number);
        let symbols = symbols(lines, first_line)?;
        let mut drawing = Self {
            obstacles: LinkedList::new(),
            ground: Grid::new(symbols.width(), symbols.height(), Tile::Floor),
            start: Position::new(0, 0),
            marks: Vec::new(),
            rows: String::new(),
            first_line,
        };
        let mut start = None;
        let mut portals = [const { Vec::new() }; 10];
        for cell in symbols.positions() {
            match symbols[cell] {
                '.' => {}
                '#' => drawing.obstacles.push_back(cell),
                '^' => drawing.ground[cell] = Tile::OneWay(Direction::Up),
                'v' => drawing.ground[cell] = Tile::OneWay(Direction::Down),
                '<' => drawing.ground[cell] = Tile::OneWay(Direction::Left),
                '>' => drawing.ground[cell] = Tile::OneWay(Direction::Right),
                '*' => drawing.marks.push(cell),
                'S' if start.is_none() => start = Some(cell),
                'S' => return Err(drawing.error_at(cell, LevelFault::SecondStart)),
                digit @ '1'..='9' => portals[usize::from(digit as u8 - b'0')].push(cell),
                '\t' => return Err(drawing.error_at(cell, LevelFault::Tab)),
                other => return Err(drawing.error_at(cell, LevelFault::UnknownTile(other))),
            }
            drawing.rows.push(symbols[cell]);
            if cell.x() + 1 == symbols.width() {
                drawing.rows.push('\n');
            }
        }
        drawing.start = start.ok_or(LevelError::new(first_line, 1, LevelFault::NoStart))?;
        for (digit, cells) in (0..).zip(portals) {
            match cells[..] {
                [] => {}
                [one, other] => {
                    drawing.ground[one] = Tile::Portal { digit, twin: other };
                    drawing.ground[other] = Tile::Portal { digit, twin: one };
                }
                [odd] | [_, _, odd, ..] => {
                    return Err(drawing.error_at(odd, LevelFault::UnpairedPortal(digit)));
                }
            }
        }
        Ok(drawing)
    }

    pub(super) fn error_at(&self, cell: Position, fault: LevelFault) -> LevelError {
        LevelError::new(self.first_line + usize::from(cell.y()), usize::from(cell.x()) + 1, fault)
    }
}

/// The characters as a rectangle, with `.` for each space.
fn symbols<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    first_line: usize,
) -> Result<Grid<char>, LevelError> {
    let mut rows = Vec::new();
    let mut width = 0;
    let mut height = 0;
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        width = width.max(line.chars().count());
        height = number - first_line + 1;
        if is_option(line) {
            return Err(LevelError::new(number, 1, LevelFault::LateOption));
        }
        if width.max(height) > MAX_SIDE {
            let column = if width > MAX_SIDE { MAX_SIDE + 1 } else { 1 };
            return Err(LevelError::new(number, column, LevelFault::TooWide));
        }
        rows.push((height as u16 - 1, line));
    }
    let mut symbols = Grid::new(width as u16, height as u16, '.');
    for (y, line) in rows {
        for (x, symbol) in (0..).zip(line.chars()) {
            // A drawing copied from a web page has spaces that do not break.
            if !matches!(symbol, ' ' | '\u{a0}') {
                symbols[Position::new(x, y)] = symbol;
            }
        }
    }
    Ok(symbols)
}
