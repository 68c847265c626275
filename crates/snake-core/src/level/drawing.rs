//! The rows of characters that draw a level.

use linkedlist::LinkedList;

use super::error::{LevelError, LevelFault};
use super::limits::MAX_SIDE;
use super::options::split_option;
use super::symbol::{self, FLOOR, WALL};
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
    /// How many tabs each row starts with.
    indent: usize,
}

impl Drawing {
    /// Reads numbered lines, with the empty ones left out. A short or missing row is filled out with
    /// floor, so it does not matter if an editor has trimmed it.
    pub(super) fn read(lines: &[(usize, &str)]) -> Result<Self, LevelError> {
        let first_line = lines.first().map_or(1, |&(number, _)| number);
        let tabs = |line: &str| line.len() - line.trim_start_matches('\t').len();
        let indent = lines.iter().map(|(_, line)| tabs(line)).min().unwrap_or(0);
        let symbols = symbols(lines, first_line, indent)?;
        let mut drawing = Self {
            obstacles: LinkedList::new(),
            ground: Grid::new(symbols.width(), symbols.height(), Tile::Floor),
            start: Position::new(0, 0),
            marks: Vec::new(),
            rows: String::new(),
            first_line,
            indent,
        };
        let mut start = None;
        let mut portals = [const { Vec::new() }; 10];
        for cell in symbols.positions() {
            match symbols[cell] {
                WALL => drawing.obstacles.push_back(cell),
                '^' => drawing.ground[cell] = Tile::OneWay(Direction::Up),
                'v' => drawing.ground[cell] = Tile::OneWay(Direction::Down),
                '<' => drawing.ground[cell] = Tile::OneWay(Direction::Left),
                '>' => drawing.ground[cell] = Tile::OneWay(Direction::Right),
                '*' => drawing.marks.push(cell),
                'S' if start.is_none() => start = Some(cell),
                'S' => return Err(drawing.error_at(cell, LevelFault::SecondStart)),
                digit @ '1'..='9' => portals[usize::from(digit as u8 - b'0')].push(cell),
                _ => {}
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
        let line = self.first_line + usize::from(cell.y());
        LevelError::new(line, self.indent + usize::from(cell.x()) + 1, fault)
    }
}

/// The standard characters of `lines` as a rectangle. Each line starts with `indent` tabs.
fn symbols(
    lines: &[(usize, &str)],
    first_line: usize,
    indent: usize,
) -> Result<Grid<char>, LevelError> {
    let mut cells = Vec::new();
    let mut width = 0;
    let mut height = 0;
    for &(number, line) in lines {
        if split_option(line).is_some() {
            return Err(LevelError::new(number, 1, LevelFault::LateOption));
        }
        let y = number - first_line;
        for (x, typed) in line[indent..].chars().enumerate() {
            let error = |fault| LevelError::new(number, indent + x + 1, fault);
            if x.max(y) >= MAX_SIDE {
                return Err(error(LevelFault::TooWide));
            }
            if typed == '\t' {
                return Err(error(LevelFault::Tab));
            }
            let symbol = symbol::standard(typed).ok_or(error(LevelFault::UnknownTile(typed)))?;
            cells.push((Position::new(x as u16, y as u16), symbol));
            width = width.max(x + 1);
        }
        height = y + 1;
    }
    let mut symbols = Grid::new(width as u16, height as u16, FLOOR);
    for (cell, symbol) in cells {
        symbols[cell] = symbol;
    }
    Ok(symbols)
}
