//! Finding room on the screen, and saying when there is none.

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::Text;

use crate::text;

/// The part of `area` of at most `size` that lies in its middle.
pub fn centered(area: Rect, size: Size) -> Rect {
    let width = size.width.min(area.width);
    let height = size.height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Whether something of the `needed` size can be shown in `available`.
pub fn fits(needed: Size, available: Size) -> bool {
    needed.width <= available.width && needed.height <= available.height
}

/// Says, in place of a screen, that the window is smaller than `needed`.
pub fn too_small(frame: &mut Frame, needed: Size) {
    let area = frame.area();
    let need = format!("Needs {}x{}", needed.width, needed.height);
    let have = format!("Now {}x{}", area.width, area.height);
    let notice: Text = ["Window too small", &need, &have]
        .into_iter()
        .flat_map(|sentence| text::wrap(sentence, area.width.into()))
        .collect();
    let place = centered(area, Size::new(area.width, notice.height() as u16));
    frame.render_widget(notice.centered(), place);
}
