//! The symbols and colours that the screens draw with.

mod art;
mod glyphs;
pub mod stdout;

use chess_core::tree::Brush;
use chess_core::{Color as Side, Piece, Square};
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use tui_kit::{Charset, ColorDepth, PaletteColor, Styles};

pub use self::art::Art;
pub(crate) use self::art::QUARTERS;
pub use self::glyphs::GlyphArguments;
use crate::preferences::{BoardColors, Glyphs, Preference, Preferences};

/// The options that choose a [`Theme`].
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct ThemeArguments {
    /// The colours of the board [default: wood, or as in the settings]
    #[arg(long, value_enum)]
    theme: Option<BoardColors>,
    #[command(flatten)]
    glyphs: GlyphArguments,
}

/// What colours a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    Plain,
    LastMove,
    Chosen,
    Suggested,
    Check,
    Cursor,
    /// By an arrow or a highlight in the notes.
    Brushed(Brush),
}

/// A pattern in the place of a brush's colour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hatching {
    /// The shaft of a solid arrow.
    pub shade: char,
    /// The shaft of an arrow that is made of characters, and the sides of a square.
    pub sign: char,
}

/// The colours of squares and pieces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    /// By [`Tint`]: a light square and a dark one.
    squares: [[Color; 2]; 10],
    /// By side.
    inks: [Color; 2],
    /// For the marks on squares.
    pub pencil: Color,
    /// For arrows: by brush, and then for a suggested move.
    strokes: [Color; 5],
}

/// Symbols, and colours that this terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// What it was made from.
    pub arguments: ThemeArguments,
    /// The symbols for the pieces.
    pub glyphs: Glyphs,
    /// The characters that can be written.
    pub charset: Charset,
    /// The colours that can be shown.
    pub depth: ColorDepth,
    /// Keys, and whatever is live.
    pub accent: Style,
    /// Refusals, check and low time.
    pub warning: Style,
    /// Borders, labels and asides.
    pub quiet: Style,
    /// For solid pieces: white and black on mid tones.
    solid: Palette,
    /// For a hollow White: all in black on pale squares, as in a book.
    printed: Palette,
    /// By side.
    bars: [Color; 2],
    /// By side.
    tiles: [Color; 2],
}

impl ThemeArguments {
    /// These options, with the user's `preferences` for any that were not given.
    pub fn or(mut self, preferences: &Preferences) -> Self {
        self.theme.get_or_insert(preferences.theme);
        self.glyphs.glyphs.get_or_insert(preferences.glyphs);
        self
    }

    /// Gives way to a `preference` that the user has just chosen.
    pub(crate) fn take_on(&mut self, preference: &Preference) {
        match *preference {
            Preference::Theme(theme) => self.theme = Some(theme),
            Preference::Glyphs(glyphs) => self.glyphs.glyphs = Some(glyphs),
            Preference::Bell(_)
            | Preference::Clock(_)
            | Preference::Name(_)
            | Preference::Level(_)
            | Preference::PuzzleFile(_) => {}
        }
    }

    /// The theme for standard output, which is to show `depth` colours.
    pub fn theme(self, depth: ColorDepth) -> Theme {
        Theme::new(self, self.glyphs.for_stdout(), depth)
    }

    /// The theme for a full screen of this kind, whatever terminal the tests run in.
    #[cfg(test)]
    pub fn theme_for(self, charset: Charset, depth: ColorDepth) -> Theme {
        Theme::new(self, self.glyphs.for_terminal(charset, depth == ColorDepth::None), depth)
    }
}

impl Theme {
    /// Every shade is one of the 256 indexed colours, so most terminals show the same board. Text
    /// is in mid tones, which read on a dark background and on a light one.
    fn new(
        arguments: ThemeArguments,
        (glyphs, charset): (Glyphs, Charset),
        depth: ColorDepth,
    ) -> Self {
        let colors = arguments.theme.unwrap_or_default();
        let color = |rgb, named| depth.color(PaletteColor::new(rgb, named));
        let both = |shades: [u32; 2], named| shades.map(|rgb| color(rgb, named));
        // The Linux console has no bright backgrounds, so no second grey, but its cyan is a soft one.
        let grey = if charset == Charset::Console { Color::Cyan } else { Color::DarkGray };
        // Light and dark squares when printed, the same under solid pieces, and dark among 16 colours.
        let (pale, mid, named) = match colors {
            BoardColors::Wood => ([0xff_d7_af, 0xd7_af_87], [0xd7_af_87, 0xaf_87_5f], grey),
            BoardColors::Green => {
                ([0xff_ff_d7, 0x87_af_87], [0xaf_af_87, 0x5f_87_5f], Color::Green)
            }
            BoardColors::Blue => ([0xd7_d7_ff, 0x87_af_d7], [0x87_af_d7, 0x5f_87_af], Color::Cyan),
            BoardColors::Grey => ([0xe4_e4_e4, 0xb2_b2_b2], [0xb2_b2_b2, 0x80_80_80], grey),
        };
        let plain = |[light, dark]: [u32; 2]| [color(light, Color::Gray), color(dark, named)];
        // The last move must stand out from the theme, so it is not green on green.
        let (trail_shades, trail) = match colors {
            BoardColors::Green => ([0xd7_af_5f, 0xaf_87_5f], Color::Yellow),
            _ => ([0xaf_af_5f, 0x87_87_5f], Color::Green),
        };
        let black = color(0x00_00_00, Color::Black);
        let green_stroke = match colors {
            BoardColors::Green => color(0x00_5f_00, Color::Black),
            _ => color(0x00_87_00, Color::Green),
        };
        let strokes = [
            green_stroke,
            color(0xd7_00_00, Color::Red),
            color(0xd7_5f_00, Color::Yellow),
            color(0x00_5f_d7, Color::Blue),
            color(0x87_00_af, Color::Magenta),
        ];
        let printed = Palette {
            squares: [
                plain(pale),
                both([0xd7_d7_87, 0xaf_af_5f], trail),
                both([0x87_d7_d7, 0x5f_af_af], Color::LightYellow),
                both([0xd7_af_ff, 0xaf_87_d7], Color::LightMagenta),
                both([0xff_87_87; 2], Color::LightRed),
                both([0xff_d7_5f; 2], Color::White),
                both([0x87_d7_87, 0x5f_af_5f], Color::LightGreen),
                both([0xff_af_af, 0xd7_87_87], Color::LightRed),
                both([0xff_ff_87, 0xd7_d7_5f], Color::LightYellow),
                both([0xaf_d7_ff, 0x87_af_ff], Color::LightBlue),
            ],
            inks: [black; 2],
            pencil: color(0x00_5f_87, Color::Blue),
            strokes,
        };
        let solid = Palette {
            squares: [
                plain(mid),
                both(trail_shades, trail),
                both([0x5f_af_af; 2], Color::LightYellow),
                both([0xaf_87_d7, 0x87_5f_af], Color::LightMagenta),
                both([0xd7_5f_5f; 2], Color::LightRed),
                both([0xd7_af_00; 2], Color::White),
                both([0x5f_af_5f; 2], Color::LightGreen),
                both([0xd7_87_87; 2], Color::LightRed),
                both([0xaf_af_00; 2], Color::LightYellow),
                both([0x5f_87_d7; 2], Color::LightBlue),
            ],
            // The 16 named colours have no mid tones for white to show on.
            inks: [color(0xff_ff_ff, Color::Black), black],
            pencil: color(0x00_00_87, Color::Blue),
            strokes,
        };
        Self {
            arguments,
            glyphs,
            charset,
            depth,
            accent: Style::new().fg(color(0x00_87_d7, Color::LightBlue)).bold(),
            warning: Style::new().fg(color(0xd7_5f_5f, Color::Red)).bold(),
            quiet: Style::new().fg(color(0x80_80_80, Color::Reset)),
            solid,
            printed,
            tiles: [color(0xff_ff_ff, Color::White), black],
            bars: both([0xd0_d0_d0, 0x44_44_44], Color::Reset),
        }
    }
}

impl Palette {
    /// The background of `square`.
    pub(crate) fn paper(&self, square: Square, tint: Tint) -> Color {
        let index = match tint {
            Tint::Plain => 0,
            Tint::LastMove => 1,
            Tint::Chosen => 2,
            Tint::Suggested => 3,
            Tint::Check => 4,
            Tint::Cursor => 5,
            Tint::Brushed(brush) => 6 + brush as usize,
        };
        self.squares[index][usize::from(!square.is_light())]
    }

    /// The colour of an arrow where it lies on `paper`.
    pub(crate) fn stroke(&self, tint: Tint, paper: Color) -> Color {
        let index = if let Tint::Brushed(brush) = tint { brush as usize } else { 4 };
        match (self.strokes[index], paper) {
            // Among 16 colours, the last move or a coloured square may be of the arrow's own colour.
            (Color::Green, Color::Green | Color::LightGreen)
            | (Color::Yellow, Color::Yellow | Color::LightYellow) => Color::Black,
            (ink, _) => ink,
        }
    }

    /// The style of an arrow that is made of characters, whose thin strokes need a ground.
    pub(crate) fn ribbon(&self, tint: Tint, paper: Color) -> Style {
        match self.stroke(tint, paper) {
            Color::Reset => Style::new().reversed().bold(),
            ground @ (Color::Green | Color::Yellow) => Style::new().fg(Color::Black).bg(ground),
            ground => Style::new().fg(Color::White).bg(ground).bold(),
        }
    }

    /// The colour of `side`'s pieces.
    pub(crate) fn ink(&self, side: Side) -> Color {
        self.inks[side.index()]
    }
}

impl Theme {
    /// The look of menus, forms, popups and footers.
    pub fn styles(&self) -> Styles {
        let Self { charset, accent, quiet, warning, .. } = *self;
        Styles { charset, accent, quiet, warning, selected: accent.reversed() }
    }

    /// The pattern that stands for a brush's colour where there are no colours. Green is plain.
    pub(crate) fn hatching(&self, tint: Tint) -> Option<Hatching> {
        if self.depth != ColorDepth::None {
            return None;
        }
        match tint {
            Tint::Brushed(Brush::Red) => Some(Hatching { shade: '▒', sign: '%' }),
            Tint::Brushed(Brush::Yellow) => Some(Hatching { shade: '░', sign: ':' }),
            Tint::Brushed(Brush::Blue) => Some(Hatching { shade: '▓', sign: '=' }),
            _ => None,
        }
    }

    /// `piece` in one column: its figurine, or its letter in FEN.
    pub fn symbol(&self, piece: Piece) -> String {
        let is_told_by_ink = self.glyphs == Glyphs::Solid && self.depth > ColorDepth::Ansi16;
        let shape = match self.tile(piece.color) {
            // A hollow figurine takes the colour of its tile.
            Some(_) => piece.role.of(Side::White),
            None if is_told_by_ink => piece.role.of(Side::Black),
            None => piece,
        };
        self.glyphs.figurine(shape).unwrap_or_else(|| piece.fen_letter().to_string())
    }

    /// The style of a [`symbol`](Self::symbol) off the board. It brings a light square or a tile with
    /// it, since the terminal's own background would hide one side's pieces.
    pub fn off_board(&self, side: Side) -> Style {
        let palette = self.palette(None);
        self.tile(side).unwrap_or(Style::new().fg(palette.ink(side)).bg(palette.squares[0][0]))
    }

    /// The style of a symbol that stands on a tile of its side's colour: a letter, whose thin strokes
    /// would be lost on a square, or a figurine among 16 colours, whose shades we cannot know.
    pub fn tile(&self, side: Side) -> Option<Style> {
        let has_tiles = match self.glyphs {
            Glyphs::Letters => self.depth != ColorDepth::None,
            Glyphs::Auto => self.depth == ColorDepth::Ansi16,
            Glyphs::Standard | Glyphs::Swapped | Glyphs::Solid => false,
        };
        has_tiles.then(|| Style::new().bg(self.tiles[side.index()]).fg(self.tiles[(!side).index()]))
    }

    /// How a piece's symbol stands out. Among 16 colours, bold black is often shown as grey.
    pub fn weight(&self, side: Side) -> Style {
        match (self.depth, side) {
            (ColorDepth::Ansi16, _) | (ColorDepth::None, Side::Black) => Style::new(),
            _ => Style::new().bold(),
        }
    }

    /// Two columns in the colour of `side`, if the terminal has shades that show on any background.
    pub fn swatch(&self, side: Side) -> Option<Span<'static>> {
        (self.depth > ColorDepth::Ansi16).then(|| Span::styled("  ", self.bar(side)))
    }

    /// `side`'s part of the evaluation bar.
    pub fn bar(&self, side: Side) -> Style {
        Style::new().fg(self.bars[side.index()]).bg(self.bars[side.index()])
    }

    /// The palette that suits `art`, or symbols if there is none.
    pub(crate) fn palette(&self, art: Option<Art>) -> &Palette {
        let is_white_hollow = match art {
            Some(Art::Silhouettes(_) | Art::Miniatures(_)) => false,
            Some(Art::Lines) => self.is_hollow(Side::White),
            None => matches!(self.glyphs, Glyphs::Auto | Glyphs::Standard),
        };
        if is_white_hollow { &self.printed } else { &self.solid }
    }

    /// Whether large pieces can be solid shapes, which need block characters and two inks.
    pub fn has_silhouettes(&self) -> bool {
        self.depth > ColorDepth::Ansi16 && self.glyphs != Glyphs::Letters
    }

    /// Whether small pieces are solid shapes too, and not one symbol each.
    pub fn has_miniatures(&self) -> bool {
        self.has_silhouettes() && self.glyphs == Glyphs::Auto
    }

    /// What fills the line drawings of `side`'s pieces. In the terminal's own ink either filling might
    /// look white, so there it is the side's initial.
    pub fn filling(&self, side: Side) -> &'static str {
        if self.depth == ColorDepth::None && self.glyphs == Glyphs::Letters {
            side.pick("W", "b")
        } else if self.is_hollow(side) {
            " "
        } else {
            "#"
        }
    }

    fn is_hollow(&self, side: Side) -> bool {
        (side == Side::White) != (self.glyphs == Glyphs::Swapped)
    }
}
