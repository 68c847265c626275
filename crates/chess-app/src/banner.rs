//! The banner over the title screen and its forms.

use chess_core::{Color, Role, Square};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use tui_kit::Footer;
use tui_kit::widgets::{self, Form, FormState};

use crate::board::drawing::draw_portrait;
use crate::board::messages::{Message, Messages};
use crate::context::SMALLEST_WINDOW;
use crate::target::Hotspots;
use crate::theme::Theme;

const PIECES: [Role; 6] =
    [Role::Rook, Role::Knight, Role::Queen, Role::King, Role::Bishop, Role::Pawn];

/// Draws the six pieces over the game's name, and `footer` at the foot. Returns the room between.
pub(crate) fn draw(
    footer: Footer,
    frame: &mut Frame,
    theme: &Theme,
    hotspots: &mut Hotspots,
) -> Rect {
    let page = widgets::centered(frame.area(), SMALLEST_WINDOW);
    let [portraits, _, name, _, body, last_row] =
        Layout::vertical([5, 1, 1, 1, 9, 1].map(Constraint::Length)).areas(page);
    let places: [Rect; 6] = Layout::horizontal([Constraint::Fill(1); 6]).areas(portraits);
    for ((role, place), square) in PIECES.into_iter().zip(places).zip(Square::all()) {
        let side = if square.is_light() { Color::Black } else { Color::White };
        draw_portrait(role.of(side), square, place, theme, frame.buffer_mut());
    }
    frame.render_widget(Line::from("C  H  E  S  S").bold().centered(), name);
    footer.centered().draw(frame, last_row, hotspots);
    body.inner(Margin::new(3, 0))
}

/// Draws `form` under the banner, with the `value` of each choice and an `explanation` below.
pub(crate) fn draw_form<'a, K: Clone + PartialEq>(
    form: &mut FormState<K>,
    value: impl Fn(&K) -> Line<'a>,
    explanation: Message,
    frame: &mut Frame,
    theme: &Theme,
    hotspots: &mut Hotspots,
) {
    let body = draw(form.keymap().footer(theme.styles()), frame, theme, hotspots);
    let [fields, below] =
        Layout::vertical([Constraint::Length(form.height()), Constraint::Fill(1)])
            .spacing(1)
            .areas(body);
    Form::new(value, theme.styles()).draw(frame, fields, form);
    frame.render_widget(Messages(&[explanation], theme), below.inner(Margin::new(1, 0)));
}
