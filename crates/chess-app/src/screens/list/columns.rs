//! Which columns a list has room for, and what goes in them.

use chess_core::Color::{Black, White};
use tui_kit::text::width;

use super::Kind;
use chess_files::collection::{Entry, Listing, SortKey};

/// The columns from left to right, each known by what it sorts by.
pub(super) const KEYS: [SortKey; 9] = [
    SortKey::Number,
    SortKey::Player(White),
    SortKey::Player(Black),
    SortKey::Rating,
    SortKey::Result,
    SortKey::Date,
    SortKey::Length,
    SortKey::Opening,
    SortKey::Event,
];

pub(super) const GAP: usize = 2;

/// A rare longer name is cut rather than given room.
const WIDEST_NAME: usize = 24;
const WIDEST_EVENT: usize = 36;
const WIDEST_OPENING: usize = 60;

/// A column, with its width.
pub(super) type Column = (SortKey, usize);

/// The columns that the games have anything for, the most wanted first, each as wide as it could use.
pub(super) struct Contents(Vec<Column>);

impl Contents {
    pub(super) fn of(listing: &Listing, kind: Kind) -> Self {
        let widest = |key, limit: usize, text: fn(&Entry<'_>) -> usize| {
            let widest = listing.all().map(|entry| text(&entry)).max().unwrap_or(0);
            // The title needs a column more, for the sign of the order.
            (key, if widest == 0 { 0 } else { widest.min(limit).max(title(key).len() + 1) })
        };
        let mut columns = vec![
            widest(SortKey::Number, 10, |it| it.number.ilog10() as usize + 1),
            widest(SortKey::Player(White), WIDEST_NAME, |it| {
                text_width(&it.row.players[0].text).max(1)
            }),
            widest(SortKey::Player(Black), WIDEST_NAME, |it| {
                text_width(&it.row.players[1].text).max(1)
            }),
            (SortKey::Result, "1/2-1/2".len()),
            widest(SortKey::Date, 10, |it| if it.row.date.is_known() { 10 } else { 0 }),
        ];
        let event = widest(SortKey::Event, WIDEST_EVENT, |it| text_width(&it.row.event.text));
        let rating =
            widest(SortKey::Rating, 9, |it| if it.row.ratings == [None; 2] { 0 } else { 9 });
        let (opening, length) = ((SortKey::Opening, WIDEST_OPENING), (SortKey::Length, 6));
        columns.extend(match kind {
            Kind::Files(_) => [event, opening, rating, length],
            Kind::SavedGames => [length, opening, rating, event],
        });
        columns.retain(|&(_, width)| width > 0);
        Self(columns)
    }

    /// The column `distance` to the right of `key`, going round.
    pub(super) fn key_after(&self, key: SortKey, distance: isize) -> SortKey {
        let keys: Vec<SortKey> =
            KEYS.into_iter().filter(|key| self.0.iter().any(|(it, _)| it == key)).collect();
        let place = keys.iter().position(|&it| it == key).unwrap_or(0) as isize;
        keys[(place + distance).rem_euclid(keys.len() as isize) as usize]
    }

    /// The columns that fit in `room`, from left to right. The players and the column that the list
    /// is `sorted` by are always among them.
    pub(super) fn arrange(&self, room: usize, sorted: SortKey) -> Vec<Column> {
        let mut wanted = self.0.clone();
        wanted.sort_by_key(|&(key, _)| !matches!(key, SortKey::Player(_)) && key != sorted);
        let (mut left, mut columns) = (room + GAP, Vec::new());
        for (key, widest) in wanted {
            let narrowest = widest.min(match key {
                SortKey::Player(_) if room < 70 => 12,
                SortKey::Player(_) => 15,
                SortKey::Event => 12,
                SortKey::Opening => 20,
                _ => widest,
            });
            let Some(rest) = left.checked_sub(narrowest + GAP) else { break };
            left = rest;
            columns.push((key, narrowest, widest));
        }
        // What is left over goes round to those that can use it.
        while left > 0 && columns.iter().any(|(_, width, widest)| width < widest) {
            for (_, width, _) in columns.iter_mut().filter(|(_, now, most)| now < most).take(left) {
                (*width, left) = (*width + 1, left - 1);
            }
        }
        let column = |key| columns.iter().find(|it| it.0 == key).map(|it| (key, it.1));
        KEYS.into_iter().filter_map(column).collect()
    }
}

fn text_width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { width(text) }
}

pub(super) fn title(key: SortKey) -> &'static str {
    match key {
        SortKey::Number => "#",
        SortKey::Player(side) => side.pick("White", "Black"),
        SortKey::Rating => "Ratings",
        SortKey::Result => "Result",
        SortKey::Date => "Date",
        SortKey::Length => "Moves",
        SortKey::Opening => "Opening",
        SortKey::Event => "Event",
    }
}

/// The text of one cell, which may be anyone's.
pub(super) fn cell(key: SortKey, &Entry { number, row, outline, .. }: &Entry<'_>) -> String {
    match key {
        SortKey::Number => number.to_string(),
        SortKey::Player(side) => match &*row.players[side.index()].text {
            "" => side.to_string(),
            name => name.to_owned(),
        },
        SortKey::Rating if row.ratings == [None; 2] => String::new(),
        SortKey::Rating => {
            let [white, black] = row.ratings.map(|it| it.map_or("-".into(), |it| it.to_string()));
            format!("{white:>4} {black:>4}")
        }
        SortKey::Result => row.result.to_string(),
        SortKey::Date => row.date.to_string(),
        SortKey::Length => outline.map(|it| it.plies.div_ceil(2).to_string()).unwrap_or_default(),
        SortKey::Opening => {
            outline.and_then(|it| it.opening).map(|it| it.to_string()).unwrap_or_default()
        }
        SortKey::Event => row.event.text.to_string(),
    }
}
