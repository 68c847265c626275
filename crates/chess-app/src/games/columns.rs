//! The columns of the list, each known by what it sorts by.

use chess_core::Color::{Black, White};
use chess_files::collection::SortKey::{Date, Event, Length, Number, Opening, Player, Rating};
use chess_files::collection::{Entry, Listing, SortKey};
use tui_kit::Charset;
use tui_kit::widgets::Column;

/// The columns from left to right.
pub(super) const KEYS: [SortKey; 9] =
    [Number, Player(White), Player(Black), Rating, SortKey::Result, Date, Length, Opening, Event];

/// The columns that get room after the players, the most wanted first.
pub(super) type Priorities = [SortKey; 7];

pub(super) const FOR_FILES: Priorities =
    [Number, SortKey::Result, Date, Event, Opening, Rating, Length];
pub(super) const FOR_SAVED_GAMES: Priorities =
    [Number, SortKey::Result, Date, Length, Opening, Rating, Event];

/// A rare longer name is cut rather than given room.
const WIDEST_NAME: usize = 24;
const WIDEST_EVENT: usize = 36;
const WIDEST_OPENING: usize = 60;

/// The width that each of [`KEYS`] could use; 0 if no game has anything for it.
pub(super) fn widths(listing: &Listing) -> [u16; KEYS.len()] {
    KEYS.map(|key| match listing.all().map(|entry| cell_width(key, &entry)).max() {
        None | Some(0) => 0,
        // The title needs a cell more, for the sign of the order.
        Some(widest) => widest.max(title(key).len() + 1) as u16,
    })
}

/// The columns for a table that has `room`. The players and the column that the list is sorted by
/// are always shown.
pub(super) fn for_table(
    widths: [u16; KEYS.len()],
    priorities: Priorities,
    (sorted_by, is_reversed): (SortKey, bool),
    room: u16,
    charset: Charset,
) -> Vec<Column> {
    let column = |(key, width)| {
        let is_marked = key == sorted_by && (key != Number || is_reversed);
        let sign = if is_marked { order_sign(key, is_reversed, charset) } else { "" };
        let priority = match priorities.iter().rev().position(|&other| other == key) {
            Some(rank) if key != sorted_by => rank as u8,
            _ => u8::MAX,
        };
        let column = Column::new(format!("{}{sign}", title(key)), width)
            .priority(priority)
            .highlighted(is_marked);
        match key {
            Number | Length => column.right_aligned(),
            Player(_) => column.shrinking_to(if room < 70 { 12 } else { 15 }),
            Event => column.shrinking_to(12),
            Opening => column.shrinking_to(20),
            Rating | SortKey::Result | Date => column,
        }
    };
    KEYS.into_iter().zip(widths).map(column).collect()
}

/// The text of one cell. It is untrusted.
pub(super) fn cell(key: SortKey, &Entry { number, row, outline, .. }: &Entry<'_>) -> String {
    match key {
        Number => number.to_string(),
        Player(side) => match &*row.players[side.index()].text {
            "" => side.to_string(),
            name => name.to_owned(),
        },
        Rating if row.ratings == [None; 2] => String::new(),
        Rating => {
            let text = |rating: Option<u16>| rating.map_or("-".into(), |elo| elo.to_string());
            let [white, black] = row.ratings.map(text);
            format!("{white:>4} {black:>4}")
        }
        SortKey::Result => row.result.to_string(),
        Date => row.date.to_string(),
        Length => outline.map(|moves| moves.plies.div_ceil(2).to_string()).unwrap_or_default(),
        Opening => {
            let opening = outline.and_then(|moves| moves.opening);
            opening.map(|opening| opening.to_string()).unwrap_or_default()
        }
        Event => row.event.text.to_string(),
    }
}

/// The room that a cell is worth. It makes no text, since it is asked of millions of games.
fn cell_width(key: SortKey, &Entry { number, row, .. }: &Entry<'_>) -> usize {
    let width = |text: &str| if text.is_ascii() { text.len() } else { tui_kit::text::width(text) };
    match key {
        Number => number.ilog10() as usize + 1,
        Player(side) => width(&row.players[side.index()].text).clamp(1, WIDEST_NAME),
        Rating if row.ratings == [None; 2] => 0,
        Rating => "1500 1500".len(),
        SortKey::Result => "1/2-1/2".len(),
        Date if !row.date.is_known() => 0,
        Date => "2000.01.01".len(),
        Length => "100".len(),
        Opening => WIDEST_OPENING,
        Event => width(&row.event.text).min(WIDEST_EVENT),
    }
}

fn title(key: SortKey) -> &'static str {
    match key {
        Number => "#",
        Player(side) => side.pick("White", "Black"),
        Rating => "Ratings",
        SortKey::Result => "Result",
        Date => "Date",
        Length => "Moves",
        Opening => "Opening",
        Event => "Event",
    }
}

fn order_sign(key: SortKey, is_reversed: bool, charset: Charset) -> &'static str {
    let is_falling = matches!(key, Rating | Date) != is_reversed;
    if is_falling { charset.pick("↓", "v") } else { charset.pick("↑", "^") }
}
