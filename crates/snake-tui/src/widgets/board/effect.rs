//! Brief marks of good news. Sparks lie on bare floor, under everything that matters to the game.

use ratatui::buffer::Buffer;
use snake_core::{Position, Tile};

use super::canvas::Canvas;
use crate::widgets::palette::{self, Tint};

/// One cell in this many has a piece of confetti.
const CONFETTI_SPACING: u32 = 9;

/// One frame of an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// The head on this cell is eating, and flashes.
    Bite(Position),
    /// Sparks beside the cell where food was eaten.
    Crumbs(Position),
    /// Confetti that has fallen this many rows.
    Confetti { fallen: u16 },
}

impl Canvas<'_> {
    pub(super) fn draw_effect(&self, buffer: &mut Buffer, effect: Effect) {
        for at in self.game.board().positions() {
            match effect {
                // The head is drawn with its snake.
                Effect::Bite(_) => {}
                Effect::Crumbs(cell) => {
                    if self.game.board().distance(at, cell) == 1 {
                        self.draw_spark(buffer, at, palette::SPARKS[0]);
                    }
                }
                Effect::Confetti { fallen } => {
                    let noise = noise(at.x(), at.y().wrapping_sub(fallen));
                    if noise.is_multiple_of(CONFETTI_SPACING) {
                        let tint = palette::SPARKS[noise as usize % palette::SPARKS.len()];
                        self.draw_spark(buffer, at, tint);
                    }
                }
            }
        }
    }

    fn draw_spark(&self, buffer: &mut Buffer, cell: Position, tint: Tint) {
        let symbol = self.theme.charset.pick("✦", "+");
        if self.game.board().tile(cell) == Tile::Floor {
            self.sprite(buffer, cell, symbol, [&format!(" {symbol}"), ""], tint.ink(self.theme));
        }
    }
}

/// A number that looks random, and is always the same for one place.
fn noise(x: u16, y: u16) -> u32 {
    // Multiplying by a large odd number stirs each bit into the higher ones.
    let stir = |number: u32| number.wrapping_mul(0x9e37_79b1).rotate_left(16);
    stir(stir(u32::from(x) + 1) ^ u32::from(y))
}
