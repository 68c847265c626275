//! Drawing a game's board. A cell is twice as many columns as rows, which makes it about square.

mod snake;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::widgets::Widget;
use snake_core::Direction::{Down, Left, Right, Up};
use snake_core::{Board, Game, Position, Snake, Tile};
use tui_kit::widgets::fits;
use tui_kit::{Charset, ColorDepth};

use super::palette;
use super::theme::Theme;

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

/// The size of a cell on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Two columns by one row.
    Small = 1,
    /// Four columns by two rows.
    Large = 2,
}

impl Scale {
    /// The larger scale, if the board then takes no more than `room`. Two large snakes would take over
    /// 400 bytes a tick, which a slow connection shows as lag, so a duel stays small.
    pub(crate) fn within(game: &Game, room: Size) -> Self {
        if game.duel().is_none() && fits(Self::Large.size(game.board()), room) {
            Self::Large
        } else {
            Self::Small
        }
    }

    /// The room that `board` takes, with its border.
    pub(crate) fn size(self, board: &Board) -> Size {
        Size::new(board.width() * 2 * self as u16 + 2, board.height() * self as u16 + 2)
    }
}

/// The largest board that takes no more than `room`.
pub(crate) fn largest_within(room: Size) -> snake_core::Size {
    snake_core::Size::at_most(room.width.saturating_sub(2) / 2, room.height.saturating_sub(2))
}

/// A game, and the place on the screen where it goes.
pub(crate) struct BoardView<'a> {
    game: &'a Game,
    theme: Theme,
    area: Rect,
    scale: Scale,
    ghost: Option<&'a Snake>,
    route: Vec<Position>,
}

impl<'a> BoardView<'a> {
    /// `area` has the [size](Scale::size) of the game's board at some scale.
    pub(crate) fn new(game: &'a Game, theme: Theme, area: Rect) -> Self {
        let scale = Scale::within(game, area.as_size());
        Self { game, theme, area, scale, ghost: None, route: Vec::new() }
    }

    /// Shows a faint snake under everything else.
    pub(crate) fn with_ghost(self, ghost: Option<&'a Snake>) -> Self {
        Self { ghost, ..self }
    }

    /// Shows the cells that the head will pass.
    pub(crate) fn with_route(self, route: impl IntoIterator<Item = Position>) -> Self {
        Self { route: route.into_iter().collect(), ..self }
    }

    pub(crate) fn draw(&self, buffer: &mut Buffer) {
        let (game, theme) = (self.game, self.theme);
        let mut block = theme.charset.block().border_style(theme.muted());
        if game.board().wraps() {
            block = block.border_set(theme.charset.pick(OPEN_EDGES, OPEN_EDGES_ASCII));
        }
        block.render(self.area, buffer);
        game.board().positions().for_each(|cell| self.draw_tile(buffer, cell));
        for &cell in game.board().obstacles() {
            self.draw_obstacle(buffer, cell);
        }
        self.draw_ghost(buffer);
        self.draw_route(buffer);
        self.draw_food(buffer);
        (0..game.snakes().len()).for_each(|index| self.draw_snake(buffer, index));
        for snake in game.snakes().iter().filter(|snake| snake.crash().is_some()) {
            let site = self.crash_site(snake);
            let marks = theme.charset.pick("╳", "X").repeat(site.width.into());
            for row in site.rows() {
                buffer.set_string(row.x, row.y, &marks, palette::CRASH.solid(theme).bold());
            }
        }
    }

    /// Writes `digit` on each head, where the players will be looking.
    pub(crate) fn draw_countdown(&self, buffer: &mut Buffer, digit: u8) {
        for (snake, paint) in self.game.snakes().iter().zip(palette::HEADS) {
            let text =
                if self.scale == Scale::Small { format!("{digit} ") } else { format!(" {digit} ") };
            self.paint(buffer, snake.head(), &[&text], paint.solid(self.theme).bold());
        }
    }

    /// The first snake's head and the cells around it, which a popup should leave in view.
    pub(crate) fn around_head(&self) -> Rect {
        let head = self.place(self.game.snake().head());
        Rect::new(head.x.saturating_sub(4), head.y - 1, head.width + 8, head.height + 2)
    }

    fn draw_tile(&self, buffer: &mut Buffer, cell: Position) {
        let (theme, tile) = (self.theme, self.game.board().tile(cell));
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

    /// Draws one cell of an obstacle as brickwork.
    fn draw_obstacle(&self, buffer: &mut Buffer, cell: Position) {
        let theme = self.theme;
        if theme.depth == ColorDepth::None {
            return self.fill(buffer, cell, theme.charset.pick("▒", "#"), Style::new());
        }
        // Each course is offset by half a brick.
        let parity = usize::from((cell.x() + cell.y()) % 2);
        let small = theme.charset.pick(["─┬", "─┴"][parity], "##");
        let large = theme.charset.pick(["─┬─┴", "─┴─┬"], ["####"; 2]);
        self.sprite(buffer, cell, small, large, palette::BRICK.tile(theme));
    }

    fn draw_food(&self, buffer: &mut Buffer) {
        let theme = self.theme;
        for apple in self.game.apples() {
            if self.scale == Scale::Large && theme.charset != Charset::Ascii {
                self.paint(buffer, apple, &["▄▄▀▄", "▀██▀"], palette::APPLE.fill.ink(theme));
                let corner = self.place(apple);
                buffer[(corner.x + 2, corner.y)].set_style(palette::STALK.tile(theme));
            } else {
                let small = theme.charset.pick("● ", "()");
                self.sprite(buffer, apple, small, ["(  )", "(__)"], palette::APPLE.tile(theme));
            }
        }
        if let Some(bonus) = self.game.arcade().and_then(snake_core::Arcade::bonus) {
            let (worth, mark) = (bonus.worth(), theme.charset.pick("★", "$"));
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

    /// The cell ahead of the head, or the piece of wall there.
    fn crash_site(&self, snake: &Snake) -> Rect {
        let (board, head) = (self.game.board(), self.place(snake.head()));
        match (board.neighbour(snake.head(), snake.heading()), snake.heading()) {
            (Some(cell), _) => self.place(cell),
            (None, Up) => Rect { y: head.y - 1, height: 1, ..head },
            (None, Down) => Rect { y: head.bottom(), height: 1, ..head },
            (None, Left) => Rect { x: head.x - 1, width: 1, ..head },
            (None, Right) => Rect { x: head.right(), width: 1, ..head },
        }
    }

    /// Covers the cell with one character.
    fn fill(&self, buffer: &mut Buffer, cell: Position, symbol: &str, style: Style) {
        for at in self.place(cell).positions() {
            buffer[at].set_symbol(symbol).set_style(style);
        }
    }

    /// Draws whichever of the two pictures suits the scale.
    fn sprite(
        &self,
        buffer: &mut Buffer,
        cell: Position,
        small: &str,
        large: [&str; 2],
        style: Style,
    ) {
        let small = [small];
        self.paint(buffer, cell, if self.scale == Scale::Small { &small } else { &large }, style);
    }

    fn paint(&self, buffer: &mut Buffer, cell: Position, rows: &[&str], style: Style) {
        for (row, text) in self.place(cell).rows().zip(rows) {
            buffer.set_string(row.x, row.y, text, style);
        }
    }

    fn place(&self, cell: Position) -> Rect {
        let (width, height) = (2 * self.scale as u16, self.scale as u16);
        Rect::new(
            self.area.x + 1 + cell.x() * width,
            self.area.y + 1 + cell.y() * height,
            width,
            height,
        )
    }
}
