//! Drawing snakes, so that the eye can follow one where its coils touch.
//!
//! A joint keeps its look until the tail reaches it, so a tick redraws only the two ends.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use snake_core::Direction::{Down, Left, Right, Up};
use snake_core::{Direction, Position, Snake};
use tui_kit::{Charset, ColorDepth};

use super::canvas::{Canvas, Scale};
use super::effect::Effect;
use crate::widgets::palette::{self, Paint};

/// The sides of a cell on which the joints before and after it lie.
type Links = [Option<Direction>; 2];

/// The pieces of a line: vertical, horizontal, up and right, down and right, up and left, down and left.
type Pieces = [&'static str; 6];

/// For each snake, so that two differ without colour.
const SPINES: [Pieces; 2] =
    [["┃ ", "━━", "┗━", "┏━", "┛ ", "┓ "], ["║ ", "══", "╚═", "╔═", "╝ ", "╗ "]];
const ASCII_SPINES: [Pieces; 2] =
    [["| ", "==", "+=", "+=", "+ ", "+ "], ["! ", "~~", "*~", "*~", "* ", "* "]];
const ASCII_HEADS: [&str; 2] = ["@@", "&&"];
const ROUTE: Pieces = ["│ ", "──", "└─", "┌─", "┘ ", "┐ "];

impl Canvas<'_> {
    /// Draws every snake, and marks where any has crashed.
    pub(super) fn draw_snakes(&self, buffer: &mut Buffer, effect: Option<Effect>) {
        let Self { game, theme, .. } = *self;
        for (index, snake) in game.snakes().iter().enumerate() {
            let is_biting = effect == Some(Effect::Bite(snake.head()));
            let head_paint = if is_biting { palette::BITE } else { palette::HEADS[index] };
            self.draw_snake(buffer, index, head_paint);
        }
        for snake in game.snakes().iter().filter(|snake| snake.crash().is_some()) {
            let site = self.crash_site(snake);
            let marks = theme.charset.pick("╳", "X").repeat(site.width.into());
            for row in site.rows() {
                buffer.set_string(row.x, row.y, &marks, palette::CRASH.solid(theme).bold());
            }
        }
    }

    pub(super) fn draw_countdown(&self, buffer: &mut Buffer, digit: u8) {
        for (snake, paint) in self.game.snakes().iter().zip(palette::HEADS) {
            let text =
                if self.scale == Scale::Small { format!("{digit} ") } else { format!(" {digit} ") };
            self.paint(buffer, snake.head(), &[&text], paint.solid(self.theme).bold());
        }
    }

    fn draw_snake(&self, buffer: &mut Buffer, index: usize, head_paint: Paint) {
        let snake = &self.game.snakes()[index];
        for (cell, links) in self.links(snake.joints().iter().copied()) {
            let is_head = cell == snake.head();
            let paint = if is_head { head_paint } else { palette::BODIES[index] };
            match (self.scale, is_head) {
                (Scale::Small, false) => self.draw_small_joint(buffer, index, cell, links),
                (Scale::Small, true) => self.draw_small_head(buffer, index, paint),
                (Scale::Large, _) => self.draw_large_joint(buffer, index, cell, links, paint),
            }
        }
    }

    pub(super) fn draw_ghost(&self, buffer: &mut Buffer, ghost: &Snake) {
        // One row of a large cell is enough to see it by, and half the bytes.
        let width = if self.scale == Scale::Small { 2 } else { 3 };
        let symbols = self.theme.charset.pick("░", ":").repeat(width);
        let style = palette::GHOST.ink(self.theme);
        for &joint in ghost.joints() {
            self.paint(buffer, joint, &[&symbols], style);
        }
    }

    pub(super) fn draw_route(&self, buffer: &mut Buffer, route: &[Position]) {
        let route = std::iter::once(self.game.snake().head()).chain(route.iter().copied());
        for (cell, links) in self.links(route).skip(1) {
            let small = self.theme.charset.pick(piece(links, ROUTE), ". ");
            let large = [self.theme.charset.pick(" •", " ."), ""];
            self.sprite(buffer, cell, small, large, palette::ROUTE.ink(self.theme));
        }
    }

    /// The cell ahead of the head, or the piece of wall there.
    fn crash_site(&self, snake: &Snake) -> Rect {
        let board = self.game.board();
        let head = self.place(snake.head());
        match (board.neighbour(snake.head(), snake.heading()), snake.heading()) {
            (Some(cell), _) => self.place(cell),
            (None, Up) => Rect { y: head.y - 1, height: 1, ..head },
            (None, Down) => Rect { y: head.bottom(), height: 1, ..head },
            (None, Left) => Rect { x: head.x - 1, width: 1, ..head },
            (None, Right) => Rect { x: head.right(), width: 1, ..head },
        }
    }

    /// A line runs down the snake's back.
    fn draw_small_joint(&self, buffer: &mut Buffer, index: usize, cell: Position, links: Links) {
        let spine = piece(links, self.theme.charset.pick(SPINES, ASCII_SPINES)[index]);
        self.paint(buffer, cell, &[spine], palette::BODIES[index].tile(self.theme));
    }

    fn draw_small_head(&self, buffer: &mut Buffer, index: usize, paint: Paint) {
        let snake = &self.game.snakes()[index];
        let arrow = match snake.heading() {
            Up => "▲ ",
            Down => "▼ ",
            Left => ["◄━", "◄═"][index],
            Right => ["━►", "═►"][index],
        };
        let head = self.theme.charset.pick(arrow, ASCII_HEADS[index]);
        self.paint(buffer, snake.head(), &[head], paint.solid(self.theme));
    }

    /// A joint fills three quarters of its cell each way, and the rest only towards its neighbours,
    /// which leaves a gap between coils.
    fn draw_large_joint(
        &self,
        buffer: &mut Buffer,
        index: usize,
        cell: Position,
        links: Links,
        paint: Paint,
    ) {
        let theme = self.theme;
        let snake = &self.game.snakes()[index];
        let is_head = cell == snake.head();
        let (full, half, style) = match theme.charset {
            Charset::Ascii if is_head => (["@", "&"][index], "", paint.solid(theme)),
            Charset::Ascii => (["o", "~"][index], "", paint.tile(theme)),
            _ if index > 0 && theme.depth == ColorDepth::None => ("╬", "╩", paint.tile(theme)),
            _ => ("█", "▀", paint.fill.ink(theme)),
        };
        let row = |symbol: &str, onward: &str| {
            symbol.repeat(3) + if links.contains(&Some(Right)) { onward } else { "" }
        };
        let lower = if links.contains(&Some(Down)) { full } else { half };
        self.paint(buffer, cell, &[&row(full, full), &row(lower, half)], style);
        if is_head && theme.charset != Charset::Ascii {
            let eyes = match snake.heading() {
                Up | Down => "• •",
                Left => "•  ",
                Right => "  •",
            };
            self.paint(buffer, cell, &[eyes], paint.solid(theme));
        }
    }

    /// Each cell of a chain, with the directions of the cells before and after it.
    fn links(
        &self,
        chain: impl Iterator<Item = Position>,
    ) -> impl Iterator<Item = (Position, Links)> {
        let mut chain = chain.peekable();
        let mut back = None;
        std::iter::from_fn(move || {
            let cell = chain.next()?;
            let onward = chain.peek().and_then(|&next| self.game.board().direction(cell, next));
            let links = [back, onward];
            back = onward.map(Direction::opposite);
            Some((cell, links))
        })
    }
}

/// The piece of line that joins two sides of a cell.
fn piece(links: Links, pieces: Pieces) -> &'static str {
    let [vertical, horizontal, up_right, down_right, up_left, down_left] = pieces;
    match [Up, Down, Left, Right].map(|side| links.contains(&Some(side))) {
        [true, _, _, true] => up_right,
        [_, true, _, true] => down_right,
        [true, _, true, _] => up_left,
        [_, true, true, _] => down_left,
        [false, false, _, _] => horizontal,
        _ => vertical,
    }
}
