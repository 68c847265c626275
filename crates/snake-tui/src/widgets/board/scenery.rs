//! Drawing all that is on a board besides its snakes.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::widgets::Widget;
use snake_core::Direction::{Down, Left, Right, Up};
use snake_core::{Position, Tile};
use tui_kit::Charset;

use super::canvas::{Canvas, Scale};
use crate::widgets::palette;
use crate::widgets::wall::Wall;

const OPEN_EDGES: border::Set<'static> = border::Set {
    vertical_left: "╎",
    vertical_right: "╎",
    horizontal_top: "╌",
    horizontal_bottom: "╌",
    ..border::ROUNDED
};

const OPEN_EDGES_ASCII: border::Set<'static> = border::Set {
    top_left: ".",
    top_right: ".",
    bottom_left: "'",
    bottom_right: "'",
    vertical_left: ":",
    vertical_right: ":",
    horizontal_top: ".",
    horizontal_bottom: "'",
};

impl Canvas<'_> {
    /// Draws the outer wall, or the dashes of open edges.
    pub(super) fn draw_border(&self, buffer: &mut Buffer, style: Style) {
        let charset = self.theme.charset;
        let mut block = charset.block().border_style(style);
        if self.game.board().wraps() {
            block = block.border_set(charset.pick(OPEN_EDGES, OPEN_EDGES_ASCII));
        }
        block.render(self.area, buffer);
    }

    /// Draws the ground and the obstacles.
    pub(super) fn draw_board(&self, buffer: &mut Buffer, wall: Wall) {
        let game = self.game;
        for cell in game.board().positions() {
            self.draw_tile(buffer, cell);
        }
        for &cell in game.board().obstacles() {
            self.draw_obstacle(buffer, cell, wall);
        }
    }

    fn draw_tile(&self, buffer: &mut Buffer, cell: Position) {
        let theme = self.theme;
        let tile = self.game.board().tile(cell);
        let parity = usize::from((cell.x() + cell.y()) % 2);
        if tile != Tile::Outside {
            buffer
                .set_style(self.place(cell), Style::new().bg(palette::GROUND[parity].color(theme)));
        }
        match tile {
            // Obstacles are drawn from their list.
            Tile::Floor | Tile::Outside | Tile::Obstacle => {}
            Tile::OneWay(way) => {
                let (unicode, ascii) = match way {
                    Up => ("↑", "^"),
                    Down => ("↓", "v"),
                    Left => ("←", "<"),
                    Right => ("→", ">"),
                };
                self.fill(
                    buffer,
                    cell,
                    theme.charset.pick(unicode, ascii),
                    palette::ONE_WAY.ink(theme),
                );
            }
            Tile::Portal { digit, .. } => {
                let paint = palette::PORTALS[usize::from(digit - 1) % palette::PORTALS.len()];
                let small = format!("{}{digit}", theme.charset.pick("○", "O"));
                let [top, bottom] = theme
                    .charset
                    .pick(["╭#─╮", "╰─#╯"], ["/#-\\", "\\-#/"])
                    .map(|row| row.replace('#', &digit.to_string()));
                self.sprite(buffer, cell, &small, [&top, &bottom], paint.tile(theme));
            }
        }
    }

    fn draw_obstacle(&self, buffer: &mut Buffer, cell: Position, wall: Wall) {
        let [even, odd] = wall.pieces;
        let small = if (cell.x() + cell.y()).is_multiple_of(2) { even } else { odd };
        let large = [[even, odd].concat(), [odd, even].concat()];
        self.sprite(buffer, cell, small, [&large[0], &large[1]], wall.style);
    }

    /// A red fruit with a green leaf, where there are characters for that.
    fn draw_apple(&self, buffer: &mut Buffer, cell: Position) {
        let theme = self.theme;
        let red = palette::APPLE.fill.ink(theme);
        let corner = self.place(cell);
        match (self.scale, theme.charset) {
            (Scale::Small, Charset::Unicode) => {
                self.paint(buffer, cell, &["●❜"], red);
                buffer[(corner.x + 1, corner.y)].set_style(palette::LEAF.marking.ink(theme));
            }
            (Scale::Large, Charset::Unicode | Charset::Console) => {
                self.paint(buffer, cell, &["▄▄▀▄", "▀██▀"], red);
                buffer[(corner.x + 2, corner.y)].set_style(palette::LEAF.tile(theme));
            }
            _ => self.sprite(buffer, cell, "()", ["(  )", "(__)"], palette::APPLE.tile(theme)),
        }
    }

    pub(super) fn draw_food(&self, buffer: &mut Buffer) {
        let theme = self.theme;
        for apple in self.game.apples() {
            self.draw_apple(buffer, apple);
        }
        if let Some(bonus) = self.game.arcade().and_then(snake_core::Arcade::bonus) {
            let worth = bonus.worth();
            let mark = theme.charset.pick("★", "$");
            let large = [format!(" {mark}{mark} "), format!(" x{worth} ")];
            let style = palette::BONUS[worth as usize - 1].tile(theme);
            self.sprite(
                buffer,
                bonus.position(),
                &format!("{mark}{worth}"),
                [&large[0], &large[1]],
                style,
            );
        }
    }
}
