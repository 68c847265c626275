//! The colours of the board.
//!
//! Every shade is one of the 256 indexed colours, even where the terminal has more: their codes are
//! half as long, which is what keeps a tick of two snakes under 300 bytes.

use ratatui::style::Color::{
    self, Black, Blue, Cyan, Gray, Green, Magenta, Red, Reset, White, Yellow,
};
use ratatui::style::Style;
use tui_kit::ColorDepth;

use super::theme::Theme;
use crate::storage::Shade;

/// A colour's index on a dark ground and on a light one, and its stand-in among the 16 named ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tint(u8, u8, Color);

/// A marking, and the colour of the tile that it is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    pub(super) marking: Tint,
    pub(super) fill: Tint,
}

const fn paint(marking: Tint, fill: Tint) -> Paint {
    Paint { marking, fill }
}

const BLACK: Tint = Tint(16, 16, Black);
/// A faint chequer, which helps the eye to follow a row across the board.
pub(super) const GROUND: [Tint; 2] = [Tint(234, 255, Reset), Tint(235, 254, Reset)];
// With 16 colours each kind of thing has a hue to itself.
pub(super) const BODIES: [Paint; 2] = [
    paint(Tint(22, 22, Black), Tint(71, 71, Green)),
    paint(Tint(18, 18, White), Tint(69, 75, Blue)),
];
pub(super) const HEADS: [Paint; 2] = [
    paint(Tint(22, 231, Black), Tint(155, 28, Yellow)),
    paint(Tint(18, 231, Black), Tint(123, 26, Cyan)),
];
/// A head, on the tick in which it eats.
pub(super) const BITE: Paint = paint(Tint(231, 231, White), Tint(208, 202, Red));
pub(super) const APPLE: Paint = paint(Tint(224, 224, White), Tint(196, 160, Red));
/// An apple's leaf, and the part of a large apple that is under it.
pub(super) const LEAF: Paint = paint(Tint(77, 28, Green), APPLE.fill);
pub(super) const SOLID_WALL: Paint = paint(Tint(255, 234, Black), Tint(240, 249, Gray));
pub(super) const BRICK: Paint = paint(Tint(180, 223, Black), Tint(95, 137, Gray));
pub(super) const WATER: Paint = paint(Tint(74, 195, Black), Tint(24, 74, Gray));
pub(super) const HOUSE: Paint = paint(Tint(187, 230, Black), Tint(240, 245, Gray));
pub(super) const TREE: Paint = paint(Tint(64, 107, Black), Tint(22, 22, Gray));
pub(super) const SAND: Paint = paint(Tint(94, 137, Black), Tint(137, 186, Gray));
pub(super) const ICE: Paint = paint(Tint(195, 231, Black), Tint(109, 110, Gray));
pub(super) const CRYSTAL: Paint = paint(Tint(133, 183, Black), Tint(53, 96, Gray));
pub(super) const CRASH: Paint = paint(Tint(124, 124, White), Tint(220, 220, Magenta));
/// By worth, from 1: it fades towards the ground.
pub(super) const BONUS: [Paint; 5] = [
    paint(BLACK, Tint(101, 230, Cyan)),
    paint(BLACK, Tint(136, 229, Cyan)),
    paint(BLACK, Tint(178, 228, Cyan)),
    paint(BLACK, Tint(220, 227, Cyan)),
    paint(BLACK, Tint(226, 220, Cyan)),
];
/// By digit, going round.
pub(super) const PORTALS: [Paint; 6] = [
    paint(BLACK, Tint(177, 177, Magenta)),
    paint(BLACK, Tint(45, 45, Cyan)),
    paint(BLACK, Tint(214, 214, Magenta)),
    paint(BLACK, Tint(211, 211, Cyan)),
    paint(BLACK, Tint(105, 105, Magenta)),
    paint(BLACK, Tint(251, 248, Cyan)),
];
pub(super) const ONE_WAY: Tint = Tint(221, 130, Cyan);
/// Crumbs have the first, and confetti all.
pub(super) const SPARKS: [Tint; 4] =
    [Tint(220, 172, Yellow), Tint(213, 163, Magenta), Tint(81, 32, Cyan), Tint(120, 34, Green)];
pub(super) const GHOST: Tint = Tint(146, 61, Cyan);
pub(super) const ROUTE: Tint = Tint(74, 32, Blue);

impl Tint {
    pub(super) fn color(self, theme: Theme) -> Color {
        let Self(on_dark, on_light, named) = self;
        match theme.depth {
            ColorDepth::None => Reset,
            ColorDepth::Ansi16 => named,
            _ => Color::Indexed(if theme.shade == Shade::Dark { on_dark } else { on_light }),
        }
    }

    /// Characters in this colour, on whatever ground is there.
    pub(super) fn ink(self, theme: Theme) -> Style {
        Style::new().fg(self.color(theme))
    }
}

impl Paint {
    pub(super) fn tile(self, theme: Theme) -> Style {
        self.marking.ink(theme).bg(self.fill.color(theme))
    }

    /// A tile that stays a filled block where there is no colour.
    pub(super) fn solid(self, theme: Theme) -> Style {
        if theme.depth == ColorDepth::None { Style::new().reversed() } else { self.tile(theme) }
    }
}
