//! Brief marks of good news. They lie on bare floor, under everything that matters to the game.

use ratatui::buffer::Buffer;
use snake_core::{Position, Tile};

use super::canvas::Canvas;
use crate::widgets::palette::{self, Tint};

/// One cell in this many has a piece of confetti.
const CONFETTI_SPACING: u32 = 9;

/// One frame of an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Sparks around the cell where food was eaten, that many ticks ago.
    Crumbs { cell: Position, age: u32 },
    /// Confetti that has fallen this many rows.
    Confetti { fallen: u16 },
}

impl Canvas<'_> {
    pub(super) fn draw_effect(&self, buffer: &mut Buffer, effect: Effect) {
        let [bright, faint] = self.theme.charset.pick(["✦", "·"], ["+", "."]);
        for at in self.game.board().positions() {
            match effect {
                Effect::Crumbs { cell, age } => {
                    if at.x().abs_diff(cell.x()) == 1 && at.y().abs_diff(cell.y()) == 1 {
                        let symbol = if age == 0 { bright } else { faint };
                        self.draw_spark(buffer, at, symbol, palette::SPARKS[0]);
                    }
                }
                Effect::Confetti { fallen } => {
                    let noise = noise(at.x(), at.y().wrapping_sub(fallen));
                    if noise.is_multiple_of(CONFETTI_SPACING) {
                        let tint = palette::SPARKS[noise as usize % palette::SPARKS.len()];
                        self.draw_spark(buffer, at, bright, tint);
                    }
                }
            }
        }
    }

    fn draw_spark(&self, buffer: &mut Buffer, cell: Position, symbol: &str, tint: Tint) {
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
