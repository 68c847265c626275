//! The banner over the title screen and its forms.

use chess_core::{Color, Role, Square};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use tui_kit::Footer;
use tui_kit::widgets::{self, Form, FormState};

use crate::board::drawing::draw_portrait;
use crate::board::messages::{Message, Messages};
use crate::context::{Chess, SMALLEST_WINDOW};
use crate::target::Hotspots;

const PIECES: [Role; 6] =
    [Role::Rook, Role::Knight, Role::Queen, Role::King, Role::Bishop, Role::Pawn];

/// The page is as tall as this if the window allows, so that the banner stays put between screens.
const PAGE: Size = Size::new(SMALLEST_WINDOW.width, 24);
/// The six pieces, and a blank row under them.
const PORTRAIT_ROWS: u16 = 6;
/// What a form and its explanation need.
const FORM_ROWS: u16 = 9;

/// Draws the six pieces over the game's name, and `footer` at the foot. Returns the room between.
/// The pieces give way if that would be less than `rows`.
pub(crate) fn draw(
    rows: u16,
    footer: Footer,
    frame: &mut Frame,
    chess: &Chess,
    hotspots: &mut Hotspots,
) -> Rect {
    let theme = &chess.theme;
    let page = widgets::centered(frame.area(), PAGE);
    let has_portraits = page.height >= PORTRAIT_ROWS + rows + 2;
    let above = if has_portraits { PORTRAIT_ROWS } else { 0 };
    let [portraits, name, body, last_row] =
        Layout::vertical([Length(above), Length(1), Fill(1), Length(1)]).areas(page);
    let portraits = Rect { height: above.saturating_sub(1), ..portraits };
    let places: [Rect; 6] = Layout::horizontal([Fill(1); 6]).areas(portraits);
    if has_portraits {
        for ((role, place), square) in PIECES.into_iter().zip(places).zip(Square::all()) {
            let side = if square.is_light() { Color::Black } else { Color::White };
            draw_portrait(role.of(side), square, place, theme, frame.buffer_mut());
        }
    }
    let mut title = Line::from("C  H  E  S  S".bold());
    if let Some(profile) = chess.profile.name() {
        let aside = if chess.profile.is_new() { " (a new profile)" } else { "" };
        title.push_span(format!("   for {profile}{aside}"));
    }
    frame.render_widget(title.centered(), name);
    footer.centered().draw(frame, last_row, hotspots);
    body.inner(Margin::new(3, 0))
}

/// Draws `form` under the banner, with the `value` of each choice and an `explanation` below.
pub(crate) fn draw_form<'a, K: Clone + PartialEq>(
    form: &mut FormState<K>,
    value: impl Fn(&K) -> Line<'a>,
    explanation: Message,
    frame: &mut Frame,
    chess: &Chess,
    hotspots: &mut Hotspots,
) {
    let theme = &chess.theme;
    let body = draw(FORM_ROWS + 1, form.keymap().footer(theme.styles()), frame, chess, hotspots);
    let [_, fields, _, below] =
        Layout::vertical([Length(1), Length(form.height()), Length(1), Fill(1)]).areas(body);
    Form::new(value, theme.styles()).draw(frame, fields, form);
    frame.render_widget(Messages(&[explanation], theme), below.inner(Margin::new(1, 0)));
}
