//! Drawing a game's board.

mod canvas;
mod effect;
mod scenery;
mod snake;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use snake_core::campaign::Chapter;
use snake_core::{Game, Position, Snake};

use self::canvas::Canvas;
pub(crate) use self::canvas::{Scale, largest_within};
pub(crate) use self::effect::Effect;
use super::theme::Theme;
use super::wall::Wall;

/// A game as it is drawn, with what else is to be shown on its board.
pub(crate) struct BoardView<'a> {
    canvas: Canvas<'a>,
    chapter: Option<Chapter>,
    solid_wall: Option<Style>,
    effect: Option<Effect>,
    ghost: Option<&'a Snake>,
    route: Vec<Position>,
}

impl<'a> BoardView<'a> {
    /// `area` has the [size](Scale::size) of the game's board at some scale.
    pub(crate) fn new(game: &'a Game, theme: Theme, area: Rect) -> Self {
        let scale = Scale::within(game.board(), area.as_size());
        let canvas = Canvas { game, theme, area, scale };
        Self {
            canvas,
            chapter: None,
            solid_wall: None,
            effect: None,
            ghost: None,
            route: Vec::new(),
        }
    }

    /// Gives the obstacles the look of that chapter.
    pub(crate) fn with_chapter(self, chapter: Option<Chapter>) -> Self {
        Self { chapter, ..self }
    }

    /// Gives the border that style, in place of the usual one.
    pub(crate) fn with_solid_wall(self, solid_wall: Option<Style>) -> Self {
        Self { solid_wall, ..self }
    }

    pub(crate) fn with_effect(self, effect: Option<Effect>) -> Self {
        Self { effect, ..self }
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
        self.canvas.draw_border(buffer, self.solid_wall.unwrap_or(self.canvas.theme.muted()));
        self.canvas.draw_board(buffer, Wall::new(self.chapter, self.canvas.theme));
        if let Some(effect) = self.effect {
            self.canvas.draw_effect(buffer, effect);
        }
        if let Some(ghost) = self.ghost {
            self.canvas.draw_ghost(buffer, ghost);
        }
        self.canvas.draw_route(buffer, &self.route);
        self.canvas.draw_food(buffer);
        self.canvas.draw_snakes(buffer, self.effect);
    }

    /// Writes `digit` on each head, where the players will be looking.
    pub(crate) fn draw_countdown(&self, buffer: &mut Buffer, digit: u8) {
        self.canvas.draw_countdown(buffer, digit);
    }

    /// The first snake's head and the cells around it, which a popup should leave in view.
    pub(crate) fn around_head(&self) -> Rect {
        let head = self.canvas.place(self.canvas.game.snake().head());
        Rect::new(head.x.saturating_sub(4), head.y - 1, head.width + 8, head.height + 2)
    }
}
