//! Drawing a board's squares and pieces. Nothing is said by colour alone.

use std::collections::HashSet;

use chess_core::{Piece, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use tui_kit::{Charset, ColorDepth};

use super::arrows;
use super::board::Board;
use super::geometry::{Geometry, Seams};
use crate::theme::{Art, Palette, Theme, Tint};

impl Board {
    /// Draws the board with its coordinates where `geometry` says.
    pub(crate) fn draw(&self, geometry: Geometry, theme: &Theme, buffer: &mut Buffer) {
        let mut board = self.clone();
        board.highlights.splice(..0, arrows::faint_ends(self, geometry, theme));
        let painter = Painter { board: &board, geometry, theme };
        painter.draw(buffer);
        if !self.arrows.is_empty() || self.suggested.is_some() {
            arrows::draw(self, geometry, &painter.piece_cells(), theme, buffer);
        }
    }
}

/// A board in its place.
struct Painter<'a> {
    board: &'a Board,
    geometry: Geometry,
    theme: &'a Theme,
}

impl Painter<'_> {
    fn draw(&self, buffer: &mut Buffer) {
        match self.geometry.scale.seams {
            Seams::None => {}
            Seams::Shared => self.draw_shared_rows(buffer),
            Seams::Ruled => self.draw_rules(buffer),
        }
        self.draw_coordinates(buffer);
        for square in Square::all() {
            self.draw_square(square, self.board.destinations.contains(&square), buffer);
        }
    }

    /// The cells within the outlines of the pieces.
    fn piece_cells(&self) -> HashSet<Position> {
        let rows = Square::all().flat_map(|square| self.piece_rows(square));
        rows.flat_map(Rect::positions).collect()
    }

    fn piece_rows(&self, square: Square) -> Vec<Rect> {
        let Some(piece) = self.board.piece_at(square) else { return Vec::new() };
        let cells = self.geometry.cells(square);
        let Some(art) = self.geometry.scale.art else {
            let has_wide_tile = self.theme.tile(piece.color).is_some() && cells.width > 3;
            let width = if has_wide_tile { 3 } else { 1 };
            let left = cells.x + (cells.width - width) / 2;
            return vec![Rect::new(left, cells.y + cells.height / 2, width, 1)];
        };
        let has_tile = picture_tile(piece, self.theme).is_some();
        let outline = |(start, row): (Position, String)| {
            let inked = if has_tile { &row } else { row.trim() };
            let indent = if has_tile { 0 } else { row.len() - row.trim_start().len() };
            Rect::new(start.x + indent as u16, start.y, inked.chars().count() as u16, 1)
        };
        placed(art.picture(piece.role, " "), cells).map(outline).collect()
    }

    fn palette(&self) -> &Palette {
        self.theme.palette(self.geometry.scale.art)
    }

    fn draw_square(&self, square: Square, is_destination: bool, buffer: &mut Buffer) {
        let theme = self.theme;
        let cells = self.geometry.cells(square);
        let tint = self.board.tint(square);
        let palette = self.palette();
        let piece = self.board.piece_at(square);
        let has_color = theme.depth != ColorDepth::None;
        buffer.set_style(cells, Style::new().bg(palette.paper(square, tint)).fg(palette.pencil));
        let middle = (cells.x + cells.width / 2, cells.y + cells.height / 2);
        match (piece, self.geometry.scale.art) {
            (Some(piece), Some(art)) => draw_picture(art, piece, cells, theme, buffer),
            (Some(piece), None) => {
                let style = theme.weight(piece.color).fg(palette.ink(piece.color));
                buffer[middle].set_symbol(&theme.symbol(piece)).set_style(style);
                if let Some(tile) = theme.tile(piece.color) {
                    self.draw_tile(tile, middle, buffer);
                }
            }
            (None, _) if is_destination => self.draw_dot(cells, buffer),
            (None, _) if !has_color && !square.is_light() => {
                buffer[middle].set_symbol(theme.charset.pick("·", "."));
            }
            (None, _) => {}
        }

        let is_roomy = cells.height >= 3 && theme.charset == Charset::Unicode;
        let is_cursor = self.board.cursor == Some(square);
        let is_capture = is_destination && piece.is_some();
        match tint {
            _ if is_cursor && is_roomy => draw_corners([["┏", "┓"], ["┗", "┛"]], cells, buffer),
            _ if is_cursor => draw_brackets(["[", "]"], cells, buffer),
            _ if is_capture && is_roomy => draw_corners([["▛", "▜"], ["▙", "▟"]], cells, buffer),
            _ if is_capture => draw_brackets(["(", ")"], cells, buffer),
            // In colour, the dots and the words beside the board say as much as these shapes.
            _ if has_color => {}
            Tint::Check => draw_brackets(["!", "!"], cells, buffer),
            Tint::Chosen => draw_brackets([">", "<"], cells, buffer),
            Tint::Suggested => draw_brackets(["?", "?"], cells, buffer),
            Tint::LastMove => draw_brackets(["'", "'"], cells, buffer),
            Tint::Brushed(_) => match theme.hatching(tint) {
                Some(hatching) => {
                    let sign = hatching.sign.to_string();
                    draw_brackets([&sign, &sign], cells, buffer);
                }
                None => draw_brackets(["{", "}"], cells, buffer),
            },
            Tint::Plain | Tint::Cursor => {}
        }
    }

    fn draw_tile(&self, tile: Style, (x, y): (u16, u16), buffer: &mut Buffer) {
        buffer[(x, y)].set_style(tile);
        for (x, half) in [(x - 1, '▐'), (x + 1, '▌')] {
            if self.theme.charset == Charset::Unicode {
                buffer[(x, y)].set_char(half).set_fg(tile.bg.unwrap_or_default());
            } else if self.geometry.scale.pitch.width > 3 {
                buffer[(x, y)].set_style(tile);
            }
        }
    }

    /// A square with no middle cell gets its dot from the cells around the middle.
    fn draw_dot(&self, cells: Rect, buffer: &mut Buffer) {
        let x = cells.x + cells.width / 2;
        let y = cells.y + cells.height / 2;
        if self.geometry.scale.art == Some(Art::TWO_ROWS) {
            buffer.set_string(x, y - 1, "▂", Style::new());
            buffer.set_string(x, y, "▆", Style::new().reversed());
            return;
        }
        let mut write = |x, y, text| buffer.set_string(x, y, text, Style::new());
        match (cells.width % 2, cells.height % 2) {
            (0, 0) => {
                write(x - 1, y - 1, "▄▄");
                write(x - 1, y, "▀▀");
            }
            (0, _) => write(x - 1, y, "██"),
            _ => write(x, y, self.theme.charset.pick("●", "*")),
        }
    }

    fn draw_shared_rows(&self, buffer: &mut Buffer) {
        let Geometry { area, scale, .. } = self.geometry;
        let paper = |column, row| {
            let square = self.geometry.square(column, row)?;
            Some(self.palette().paper(square, self.board.tint(square)))
        };
        for row in 0..=8_u16 {
            for x in area.left()..area.right() {
                let column = (x - area.x) / scale.pitch.width;
                let cell = &mut buffer[(x, area.y + row * scale.pitch.height)];
                match (row.checked_sub(1).and_then(|row| paper(column, row)), paper(column, row)) {
                    (Some(upper), Some(lower)) => cell.set_char('▄').set_fg(lower).set_bg(upper),
                    (Some(upper), None) => cell.set_char('▀').set_fg(upper),
                    (None, lower) => cell.set_char('▄').set_fg(lower.unwrap_or_default()),
                };
            }
        }
    }

    fn draw_rules(&self, buffer: &mut Buffer) {
        let Geometry { area, scale, .. } = self.geometry;
        let place =
            |offset: u16, length: u16| usize::from(offset > 0) + usize::from(offset + 1 == length);
        for cell in area.positions() {
            let x = cell.x - area.x;
            let y = cell.y - area.y;
            let crossings = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
            let (unicode, ascii) = match (x % scale.pitch.width, y % scale.pitch.height) {
                (0, 0) => (crossings[place(y, area.height)][place(x, area.width)], '+'),
                (0, _) => ('│', '|'),
                (_, 0) => ('─', '-'),
                _ => continue,
            };
            buffer[cell].set_char(self.theme.charset.pick(unicode, ascii));
        }
    }

    fn draw_coordinates(&self, buffer: &mut Buffer) {
        let area = self.geometry.area;
        for square in (0..8).filter_map(|index| Square::new(index, index)) {
            let cells = self.geometry.cells(square);
            let rank = &mut buffer[(area.x - 2, cells.y + cells.height / 2)];
            rank.set_char(square.rank_digit()).set_style(self.theme.quiet);
            let file = &mut buffer[(cells.x + cells.width / 2, area.bottom())];
            file.set_char(square.file_letter()).set_style(self.theme.quiet);
        }
    }
}

/// Draws `piece` on a lone square of 10×5 cells, coloured like `square`.
pub(crate) fn draw_portrait(
    piece: Piece,
    square: Square,
    cells: Rect,
    theme: &Theme,
    buffer: &mut Buffer,
) {
    let art = if theme.has_silhouettes() { Art::MEDIUM } else { Art::Lines };
    buffer.set_style(cells, Style::new().bg(theme.palette(Some(art)).paper(square, Tint::Plain)));
    draw_picture(art, piece, cells, theme, buffer);
}

fn draw_picture(art: Art, piece: Piece, cells: Rect, theme: &Theme, buffer: &mut Buffer) {
    let tile = picture_tile(piece, theme);
    let picture = art.picture(piece.role, tile.map_or(theme.filling(piece.color), |_| " "));
    let ink = theme.palette(Some(art)).ink(piece.color);
    for (Position { x: left, y }, row) in placed(picture, cells) {
        if let Some(tile) = tile {
            buffer.set_string(left, y, row, tile);
            continue;
        }
        for (x, symbol) in (left..).zip(row.chars()).filter(|&(_, symbol)| symbol != ' ') {
            let cell = buffer[(x, y)].set_char(symbol).set_style(Style::new().fg(ink));
            // Many fonts leave a gap around a full block, and none around a background.
            if symbol == '█' {
                cell.set_bg(ink);
            }
        }
    }
}

fn picture_tile(piece: Piece, theme: &Theme) -> Option<Style> {
    theme.tile(piece.color).filter(|_| theme.depth == ColorDepth::Ansi16)
}

/// Each row of `picture`, and where it starts when the picture is in the middle of `cells`.
fn placed(picture: Vec<String>, cells: Rect) -> impl Iterator<Item = (Position, String)> {
    let top = cells.y + (cells.height - picture.len() as u16).div_ceil(2);
    (top..).zip(picture).map(move |(y, row)| {
        let left = cells.x + (cells.width - row.chars().count() as u16) / 2;
        (Position::new(left, y), row)
    })
}

fn draw_corners([upper, lower]: [[&str; 2]; 2], cells: Rect, buffer: &mut Buffer) {
    draw_brackets(upper, Rect { height: 1, ..cells }, buffer);
    draw_brackets(lower, Rect { y: cells.bottom() - 1, height: 1, ..cells }, buffer);
}

fn draw_brackets([left, right]: [&str; 2], cells: Rect, buffer: &mut Buffer) {
    let y = cells.y + cells.height / 2;
    buffer.set_string(cells.x, y, left, Style::new().bold());
    buffer.set_string(cells.right() - 1, y, right, Style::new().bold());
}
