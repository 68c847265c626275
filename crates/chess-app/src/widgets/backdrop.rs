//! The banner behind the title screen and its forms.

use chess_core::{Color, Role, Square};
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use tui_kit::widgets;

use crate::board::drawing::draw_portrait;
use crate::theme::Theme;

const PAGE: Size = Size::new(60, 18);

/// Draws the six pieces over the game's name, and returns the places of a body and a footer.
pub fn draw(frame: &mut Frame, theme: &Theme) -> (Rect, Rect) {
    let page = widgets::centered(frame.area(), PAGE);
    let rank = [Role::Rook, Role::Knight, Role::Queen, Role::King, Role::Bishop, Role::Pawn];
    for ((file, role), side) in
        (0..).zip(rank).zip([Color::White, Color::Black].into_iter().cycle())
    {
        let cells = Rect::new(page.x + 10 * u16::from(file), page.y, 10, 5);
        if let Some(square) = Square::new(file, 0) {
            draw_portrait(role.of(side), square, cells, theme, frame.buffer_mut());
        }
    }
    let rows = |top, height| Rect { y: page.y + top, height, ..page };
    frame.render_widget(Line::from("C  H  E  S  S").bold().centered(), rows(6, 1));
    (widgets::centered(rows(8, 9), Size::new(52, 9)), rows(17, 1))
}
