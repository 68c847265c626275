//! Drawing the list of games.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use tui_kit::text::{fit, width};
use tui_kit::widgets;

use super::columns::{Column, GAP, KEYS, cell, title};
use super::{GameList, Notice};
use crate::theme::Theme;
use crate::widgets::event::{Hotspots, Target};
use crate::words::{counted, grouped};
use chess_files::collection::SortKey;

const WIDEST_LIST: u16 = 180;
/// The heading, the filter, the columns' titles, a row for notices and the footer.
const FIXED_ROWS: u16 = 5;

/// How many games show at once.
pub(super) fn page_height(window: Size) -> u16 {
    window.height.saturating_sub(FIXED_ROWS)
}

pub(super) fn draw(list: &GameList, frame: &mut Frame, theme: &Theme) -> Hotspots {
    let window = frame.area();
    let size = Size::new(WIDEST_LIST.min(window.width - 2), window.height);
    let heights = [1, 1, 1, page_height(size), 1, 1];
    let [heading, prompt, titles, games, notice, footer] =
        Layout::vertical(heights.map(Constraint::Length)).areas(widgets::centered(window, size));
    let columns = list.contents.arrange(usize::from(size.width) - 1, list.listing.sort().0);

    draw_heading(list, frame, heading, theme);
    draw_prompt(list, frame, prompt, theme);
    let mut table = GameRows { list, columns: &columns, theme, hotspots: Hotspots::default() };
    table.draw_titles(frame, titles);
    table.draw_games(frame, games);
    let (text, style) = match &list.notice {
        Some(Notice::Done(text)) => (text.clone(), theme.accent),
        Some(Notice::Failure(text)) => (text.clone(), theme.warning),
        None => (details(list, &columns), theme.quiet),
    };
    frame.render_widget(Span::styled(fit(&text, size.width.into(), theme.charset), style), notice);
    frame.render_widget(widgets::key_hints(&keys(list, theme), theme.accent, size.width), footer);
    table.hotspots
}

fn draw_heading(list: &GameList, frame: &mut Frame, area: Rect, theme: &Theme) {
    let (shown, all) = (list.listing.shown().len() as u64, list.listing.all().len() as u64);
    let share = if shown == all { String::new() } else { format!("{} of ", grouped(shown)) };
    let reading =
        list.listing.percent_read().map(|percent| format!(" Naming openings: {percent}%,"));
    let count = format!("{} {share}{}", reading.unwrap_or_default(), counted(all, "game"));
    let title = fit(&list.heading, usize::from(area.width) - count.len(), theme.charset);
    frame.render_widget(Line::from(vec![title.bold(), Span::styled(count, theme.quiet)]), area);
}

fn draw_prompt(list: &GameList, frame: &mut Frame, area: Rect, theme: &Theme) {
    let (label, field) = match &list.file_name {
        Some(name) => {
            (format!("Save {} in: ", counted(list.listing.shown().len() as u64, "game")), name)
        }
        None => ("Filter: ".to_owned(), &list.filter),
    };
    let used = label.len() as u16;
    frame.render_widget(Span::styled(label, theme.accent), area);
    field.render(frame, Rect { x: area.x + used, width: area.width - used, ..area }, Style::new());
}

/// The columns' titles and the games, which the mouse can use.
struct GameRows<'a> {
    list: &'a GameList,
    columns: &'a [Column],
    theme: &'a Theme,
    hotspots: Hotspots,
}

impl GameRows<'_> {
    fn draw_titles(&mut self, frame: &mut Frame, area: Rect) {
        let Self { list, columns, theme, .. } = *self;
        let (sorted, is_reversed) = list.listing.sort();
        let mut x = area.x;
        for &(key, width) in columns {
            let is_marked = key == sorted && (key != SortKey::Number || is_reversed);
            let is_falling = matches!(key, SortKey::Rating | SortKey::Date) != is_reversed;
            let signs = theme.charset.pick(["↑", "↓"], ["^", "v"]);
            let sign = if is_marked { signs[usize::from(is_falling)] } else { "" };
            let text = aligned((key, width), &format!("{}{sign}", title(key)), theme);
            let place = Rect { x, width: width as u16, ..area };
            let style = if is_marked { theme.accent } else { theme.quiet };
            frame.render_widget(Span::styled(text, style), place);
            self.hotspots
                .add(place, Target::Column(KEYS.iter().take_while(|&&it| it != key).count()));
            x += (width + GAP) as u16;
        }
    }

    fn draw_games(&mut self, frame: &mut Frame, area: Rect) {
        let Self { list, columns, theme, .. } = *self;
        let (shown, height) = (list.listing.shown(), usize::from(area.height));
        let first =
            list.selected.saturating_sub(height / 2).min(shown.len().saturating_sub(height));
        for ((place, &id), row) in shown.iter().enumerate().skip(first).zip(area.rows()) {
            let entry = list.listing.entry(id);
            let cells =
                columns.iter().map(|&column| aligned(column, &cell(column.0, &entry), theme));
            let text = cells.collect::<Vec<_>>().join(&" ".repeat(GAP));
            let style = if place == list.selected { theme.accent.reversed() } else { Style::new() };
            frame.render_widget(Line::styled(text, style), row);
            self.hotspots.add_item(row, place);
        }
        if shown.is_empty() {
            let notice = match (list.listing.all().len(), list.listing.percent_read()) {
                (0, _) => "There are no games yet.",
                (_, None) => "No game matches.",
                (_, Some(_)) => "Looking among the openings.",
            };
            frame.render_widget(Line::styled(notice, theme.quiet).centered(), area);
        }
    }
}

fn aligned((key, columns): Column, text: &str, theme: &Theme) -> String {
    match key {
        SortKey::Number | SortKey::Length => format!("{text:>columns$}"),
        _ => fit(text, columns, theme.charset),
    }
}

/// What the columns leave out, or cut short, of the selected game.
fn details(list: &GameList, columns: &[Column]) -> String {
    let Some(&id) = list.listing.shown().get(list.selected) else { return String::new() };
    let entry = list.listing.entry(id);
    let unseen = |key| {
        let room = columns.iter().find(|column| column.0 == key).map_or(0, |column| column.1);
        Some(cell(key, &entry)).filter(|text| width(text) > room)
    };
    let ratings = unseen(SortKey::Rating)
        .map(|both| format!("Elo {}", both.split_whitespace().collect::<Vec<_>>().join("/")));
    let file = list.names_files().then(|| entry.file_name.to_owned());
    let parts = [ratings, unseen(SortKey::Opening), unseen(SortKey::Event), file];
    parts.into_iter().flatten().collect::<Vec<_>>().join("   ")
}

fn keys(list: &GameList, theme: &Theme) -> Vec<(&'static str, &'static str)> {
    if list.file_name.is_some() {
        return vec![("Enter", "save"), ("Esc", "cancel")];
    }
    let escape = if list.filter.text().is_empty() { "leave" } else { "clear" };
    let mut keys = vec![
        ("Type", "to filter"),
        ("Enter", "open"),
        ("Tab", "sort"),
        ("Ctrl-S", "save these"),
        ("Ctrl-R", "reverse"),
        (theme.charset.pick("↑↓", "Up/Down"), "choose"),
        ("Esc", escape),
    ];
    // Whoever has begun to sort knows how to filter, and may want to reverse.
    if list.listing.sort().0 != SortKey::Number {
        keys.remove(0);
    }
    keys
}
