//! Drawing the list of games.

use chess_files::collection::SortKey;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use tui_kit::text::{fit, width};
use tui_kit::widgets::{self, Popup, Table};

use super::columns::cell;
use super::keys::keymap;
use super::list::{GameList, Kind};
use super::plain::how_to_fill;
use crate::board::messages::{Message, Messages, Tone};
use crate::context::Chess;
use crate::target::Hotspots;
use crate::theme::Theme;
use crate::words::{counted, grouped};

const WIDEST_LIST: u16 = 180;
const FILTER_LABEL: &str = "Filter: ";

pub(super) fn draw(
    list: &mut GameList,
    notice: Option<&Message>,
    popup: Option<&mut Popup>,
    frame: &mut Frame,
    chess: &Chess,
    hotspots: &mut Hotspots,
) {
    let theme = &chess.theme;
    let styles = theme.styles();
    let window = frame.area();
    let size = Size::new(WIDEST_LIST.min(window.width - 2), window.height);
    let [heading_row, filter_row, table, notice_row, footer] =
        Layout::vertical([Length(1), Length(1), Fill(1), Length(1), Length(1)])
            .areas(widgets::centered(window, size));
    let [label, filter] =
        Layout::horizontal([Length(FILTER_LABEL.len() as u16), Fill(1)]).areas(filter_row);

    frame.render_widget(heading(list, size.width, theme), heading_row);
    frame.render_widget(Span::styled(FILTER_LABEL, theme.accent), label);
    if list.kind == Kind::Library && list.listing.all().len() == 0 {
        let advice = Text::from_iter(how_to_fill(&chess.profile));
        let size = Size::new(advice.width() as u16, advice.height() as u16);
        frame.render_widget(advice, widgets::centered(table, size));
    } else {
        draw_table(list, frame, table, theme);
    }
    let notice = notice.cloned().unwrap_or_else(|| Message(Tone::Quiet, details(list)));
    frame.render_widget(Messages(&[notice], theme), notice_row);
    if let Some(popup) = popup {
        frame.render_widget(list.filter.view(styles), filter);
        popup.keymap().footer(styles).draw(frame, footer, hotspots);
        popup.draw(frame, window, styles);
    } else {
        list.filter.draw(frame, filter, styles);
        keymap(list).footer(styles).draw(frame, footer, hotspots);
    }
}

/// What the list is of, and on the right how many games it has.
fn heading(list: &GameList, columns: u16, theme: &Theme) -> Line<'static> {
    let total = list.listing.all().len();
    let mut count = counted(total as u64, "game");
    if list.count() < total {
        count = format!("{} of {count}", grouped(list.count() as u64));
    }
    if let Some(games) = list.listing.games_read() {
        count = format!("Reading: {} so far", counted(games as u64, "game"));
    } else if let Some(percent) = list.listing.percent_read() {
        count = format!("Naming openings: {percent}%, {count}");
    }
    let title = fit(&list.heading, usize::from(columns) - count.len() - 1, theme.charset);
    Line::from(vec![title.bold(), " ".into(), Span::styled(count, theme.quiet)])
}

fn draw_table(list: &mut GameList, frame: &mut Frame, area: Rect, theme: &Theme) {
    let listing = &list.listing;
    let columns = list.columns().for_table(&list.widths, listing.sort(), area.width, theme.charset);
    let keys = list.columns().keys;
    let text = |row: usize, column: usize| {
        Span::from(cell(keys[column], &listing.entry(listing.shown()[row])))
    };
    let table = Table::new(columns, list.count(), text, theme.styles());
    frame.render_stateful_widget(table, area, &mut list.table);
    if list.count() == 0 {
        let reason = match (listing.all().len(), listing.percent_read()) {
            (0, _) => "There are no games yet.",
            (_, None) => "No game matches.",
            _ if listing.games_read().is_some() => "Looking among the other games.",
            (_, Some(_)) => "Looking among the openings.",
        };
        let first_row = Rect { y: area.y + 1, height: 1, ..area };
        frame.render_widget(Line::styled(reason, theme.quiet).centered(), first_row);
    }
}

/// What the columns leave out, or cut short, of the selected game.
fn details(list: &GameList) -> String {
    let Some(entry) = list.selected() else { return String::new() };
    let mut parts = Vec::new();
    for (column, &key) in list.columns().keys.iter().enumerate() {
        let text = cell(key, &entry);
        if width(&text) <= list.table.column_width(column).into() {
            continue;
        }
        match key {
            SortKey::Rating => {
                let ratings: Vec<&str> = text.split_whitespace().collect();
                parts.push(format!("Elo {}", ratings.join("/")));
            }
            SortKey::OpponentRating => parts.push(format!("Elo {text}")),
            SortKey::Opponent | SortKey::Opening | SortKey::Event => parts.push(text),
            _ => {}
        }
    }
    if list.kind != Kind::Library && list.listing.has_several_files() {
        parts.push(entry.file_name.to_owned());
    }
    parts.join("   ")
}
