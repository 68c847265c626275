//! Drawing a game's board. A cell is two columns wide, which makes it about square.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::widgets::Widget;
use snake_core::Direction::{Down, Left, Right, Up};
use snake_core::{Direction, Ending, Game, Position};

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

/// The room that `game` takes on the screen, with its border.
pub(super) fn size(game: &Game) -> Size {
    let board = game.settings().size();
    Size::new(board.width() * 2 + 2, board.height() + 2)
}

/// The largest board that takes no more than `room`.
pub(super) fn board_within(room: Size) -> snake_core::Size {
    snake_core::Size::at_most(room.width.saturating_sub(2) / 2, room.height.saturating_sub(2))
}

/// A game, and the place on the screen where it goes.
pub(super) struct Field<'a> {
    pub(super) game: &'a Game,
    pub(super) theme: Theme,
    /// Of the game's [`size`].
    pub(super) area: Rect,
}

impl Field<'_> {
    /// `route` is the way that the head will take, if that is to be shown.
    pub(super) fn draw(&self, buffer: &mut Buffer, route: impl IntoIterator<Item = Position>) {
        let Self { game, theme, .. } = *self;
        self.draw_border(buffer);
        for cell in game.settings().size().positions() {
            buffer.set_style(self.place(cell), theme.ground(cell.x(), cell.y()));
        }
        for &cell in game.board().obstacles() {
            // Each course is offset by half a brick.
            let brick = if (cell.x() + cell.y()) % 2 == 0 { "─┬" } else { "─┴" };
            self.paint(buffer, cell, [brick, "##"], theme.brick());
        }
        let route = std::iter::once(game.snake().head()).chain(route);
        for (cell, ways) in self.links(route).skip(1) {
            let line = link_glyph(ways, ["│ ", "──", "└─", "┌─", "┘ ", "┐ "]);
            self.paint(buffer, cell, [line, ". "], theme.route());
        }
        if let Some(apple) = game.apple() {
            self.paint(buffer, apple, ["● ", "()"], theme.apple());
        }
        self.draw_snake(buffer);
        if game.ending().is_some_and(Ending::is_crash) {
            let site = self.crash_site();
            let mark = theme.charset.pick("╳╳", "XX");
            buffer.set_stringn(site.x, site.y, mark, site.width.into(), theme.crash());
        }
    }

    /// The head and the cells around it, which a dialog should leave in view.
    pub(super) fn around_head(&self) -> Rect {
        let head = self.place(self.game.snake().head());
        Rect::new(head.x.saturating_sub(4), head.y - 1, 10, 3)
    }

    fn draw_border(&self, buffer: &mut Buffer) {
        let mut block = self.theme.charset.block().border_style(self.theme.muted());
        if self.game.settings().wraps() {
            block = block.border_set(self.theme.charset.pick(OPEN_EDGES, OPEN_EDGES_ASCII));
        }
        block.render(self.area, buffer);
    }

    /// A line runs down the snake's back, so that the eye can follow it where coils touch. A joint
    /// keeps its look until the tail reaches it, so a tick redraws only the two ends.
    fn draw_snake(&self, buffer: &mut Buffer) {
        let snake = self.game.snake();
        for (cell, ways) in self.links(snake.joints().iter().copied()) {
            let spine = match ways {
                [None, Some(Up)] => "╹ ",
                [None, Some(Down)] => "╻ ",
                [None, Some(Left)] => "╸ ",
                [None, _] => " ━",
                _ => link_glyph(ways, ["┃ ", "━━", "┗━", "┏━", "┛ ", "┓ "]),
            };
            self.paint(buffer, cell, [spine, "oo"], self.theme.body());
        }
        let head = match snake.heading() {
            Up => "▲ ",
            Down => "▼ ",
            Left => "◄━",
            Right => "━►",
        };
        self.paint(buffer, snake.head(), [head, "@@"], self.theme.head());
    }

    /// Each cell of a chain, with the directions of the cells before and after it.
    fn links(
        &self,
        chain: impl Iterator<Item = Position>,
    ) -> impl Iterator<Item = (Position, [Option<Direction>; 2])> {
        let (mut chain, mut back) = (chain.peekable(), None);
        std::iter::from_fn(move || {
            let cell = chain.next()?;
            let onward = chain.peek().and_then(|&next| self.game.board().direction(cell, next));
            Some((cell, [std::mem::replace(&mut back, onward.map(Direction::opposite)), onward]))
        })
    }

    /// The cell ahead of the head, or the piece of wall there.
    fn crash_site(&self) -> Rect {
        let snake = self.game.snake();
        let head = self.place(snake.head());
        match (self.game.board().neighbour(snake.head(), snake.heading()), snake.heading()) {
            (Some(cell), _) => self.place(cell),
            (None, Up) => Rect { y: head.y - 1, ..head },
            (None, Down) => Rect { y: head.y + 1, ..head },
            (None, Left) => Rect { x: head.x - 1, width: 1, ..head },
            (None, Right) => Rect { x: head.right(), width: 1, ..head },
        }
    }

    fn paint(
        &self,
        buffer: &mut Buffer,
        cell: Position,
        [unicode, ascii]: [&str; 2],
        style: Style,
    ) {
        let place = self.place(cell);
        buffer.set_string(place.x, place.y, self.theme.charset.pick(unicode, ascii), style);
    }

    fn place(&self, cell: Position) -> Rect {
        Rect::new(self.area.x + 1 + cell.x() * 2, self.area.y + 1 + cell.y(), 2, 1)
    }
}

/// The piece of line that joins two sides of a cell.
fn link_glyph(ways: [Option<Direction>; 2], glyphs: [&'static str; 6]) -> &'static str {
    let [vertical, horizontal, up_right, down_right, up_left, down_left] = glyphs;
    match [Up, Down, Left, Right].map(|side| ways.contains(&Some(side))) {
        [true, _, _, true] => up_right,
        [_, true, _, true] => down_right,
        [true, _, true, _] => up_left,
        [_, true, true, _] => down_left,
        [false, false, _, _] => horizontal,
        _ => vertical,
    }
}
