//! The columns of the list, each known by what it sorts by.

use chess_core::Color::{self, Black, White};
use chess_files::collection::SortKey::{
    Accuracy, Date, Event, Length, Number, Opening, Opponent, OpponentRating, Outcome, Played,
    Player, Rating, Side,
};
use chess_files::collection::{Entry, Listing, Row, Sort, SortKey};
use tui_kit::Charset;
use tui_kit::widgets::Column;

/// The columns of one kind of list.
#[derive(Debug)]
pub(super) struct Columns {
    /// From left to right. A list starts out sorted by the first.
    pub(super) keys: &'static [SortKey],
    /// Those that may be left out, the most wanted first.
    priorities: &'static [SortKey],
}

pub(super) const FILES: Columns = Columns {
    keys: &[
        Number,
        Player(White),
        Player(Black),
        Rating,
        SortKey::Result,
        Date,
        Length,
        Opening,
        Event,
    ],
    priorities: &[Number, SortKey::Result, Date, Event, Opening, Rating, Length],
};

pub(super) const LIBRARY: Columns = Columns {
    keys: &[Played, Side, Opponent, OpponentRating, Outcome, Accuracy, Length, Opening],
    priorities: &[Outcome, Played, Side, Accuracy, Opening, OpponentRating, Length],
};

/// A rare longer name is cut rather than given room.
const WIDEST_NAME: usize = 24;
const WIDEST_EVENT: usize = 36;
const WIDEST_OPENING: usize = 60;

impl Columns {
    /// The width that each could use; 0 if no game has anything for it.
    pub(super) fn widths(&self, listing: &Listing) -> Vec<u16> {
        let width = |&key| match listing.all().map(|entry| cell_width(key, &entry)).max() {
            None | Some(0) => 0,
            // The title needs a cell more, for the sign of the order.
            Some(widest) => widest.max(title(key).len() + 1) as u16,
        };
        self.keys.iter().map(width).collect()
    }

    /// The columns for a table that has `room`. The players and the column that the list is sorted
    /// by are always shown.
    pub(super) fn for_table(
        &self,
        widths: &[u16],
        sort: Sort,
        room: u16,
        charset: Charset,
    ) -> Vec<Column> {
        let column = |(&key, &width)| {
            let is_marked = key == sort.key && (key != Number || sort.is_reversed);
            let sign = if is_marked { order_sign(sort, charset) } else { "" };
            let priority = match self.priorities.iter().rev().position(|&other| other == key) {
                Some(rank) if key != sort.key => rank as u8,
                _ => u8::MAX,
            };
            let column = Column::new(format!("{}{sign}", title(key)), width)
                .priority(priority)
                .highlighted(is_marked);
            match key {
                Player(_) | Opponent => column.shrinking_to(if room < 70 { 12 } else { 15 }),
                Event => column.shrinking_to(12),
                Opening => column.shrinking_to(20),
                _ if is_number(key) => column.right_aligned(),
                _ => column,
            }
        };
        self.keys.iter().zip(widths).map(column).collect()
    }
}

pub(super) fn is_number(key: SortKey) -> bool {
    matches!(key, Number | Length | OpponentRating | Accuracy)
}

/// The text of one cell. It is untrusted.
pub(super) fn cell(key: SortKey, &Entry { number, row, outline, .. }: &Entry<'_>) -> String {
    let own_side = row.own.map(|own| own.side);
    match key {
        Number => number.to_string(),
        Player(side) => player(row, side),
        Rating if row.ratings == [None; 2] => String::new(),
        Rating => {
            let text = |rating: Option<u16>| rating.map_or("-".into(), |elo| elo.to_string());
            let [white, black] = row.ratings.map(text);
            format!("{white:>4} {black:>4}")
        }
        SortKey::Result => row.result.to_string(),
        Date | Played => row.date.to_string(),
        Length => outline.map(|moves| moves.plies.div_ceil(2).to_string()).unwrap_or_default(),
        Opening => {
            let opening = outline.and_then(|moves| moves.opening);
            opening.map(|opening| opening.to_string()).unwrap_or_default()
        }
        Event => row.event.text.to_string(),
        Side => own_side.map(|side| side.to_string()).unwrap_or_default(),
        Opponent => own_side.map_or_else(|| players(row), |side| player(row, !side)),
        OpponentRating => row.opponent_rating().map(|elo| elo.to_string()).unwrap_or_default(),
        Outcome => row.outcome().to_owned(),
        Accuracy => row.accuracy().map(|percent| format!("{percent}%")).unwrap_or_default(),
    }
}

/// `Ada - Ben`.
pub(super) fn players(row: &Row) -> String {
    format!("{} - {}", player(row, White), player(row, Black))
}

fn player(row: &Row, side: Color) -> String {
    match &*row.players[side.index()].text {
        "" => side.to_string(),
        name => name.to_owned(),
    }
}

/// The room that a cell is worth. It makes no text, since it is asked of millions of games.
fn cell_width(key: SortKey, &Entry { number, row, .. }: &Entry<'_>) -> usize {
    let width = |text: &str| if text.is_ascii() { text.len() } else { tui_kit::text::width(text) };
    let name = |side: Color| match &*row.players[side.index()].text {
        "" => "White".len(),
        name => width(name),
    };
    match key {
        Number => number.ilog10() as usize + 1,
        Player(side) => name(side).min(WIDEST_NAME),
        Rating if row.ratings == [None; 2] => 0,
        Rating => "1500 1500".len(),
        SortKey::Result => "1/2-1/2".len(),
        Date if !row.date.is_known() => 0,
        Date | Played => "2000.01.01".len(),
        Length | Accuracy => "100".len(),
        Opening => WIDEST_OPENING,
        Event => width(&row.event.text).min(WIDEST_EVENT),
        Side => row.own.map_or(0, |_| "White".len()),
        Opponent => {
            let both = || name(White) + " - ".len() + name(Black);
            row.own.map_or_else(both, |own| name(!own.side)).min(WIDEST_NAME)
        }
        OpponentRating => row.opponent_rating().map_or(0, |_| "1500".len()),
        Outcome => row.outcome().len(),
    }
}

pub(super) fn title(key: SortKey) -> &'static str {
    match key {
        Number => "#",
        Player(side) => side.pick("White", "Black"),
        Rating => "Ratings",
        SortKey::Result | Outcome => "Result",
        Date | Played => "Date",
        Length => "Moves",
        Opening => "Opening",
        Event => "Event",
        Side => "As",
        Opponent => "Opponent",
        OpponentRating => "Elo",
        Accuracy => "Accuracy",
    }
}

fn order_sign(Sort { key, is_reversed }: Sort, charset: Charset) -> &'static str {
    let is_falling =
        matches!(key, Rating | Date | Played | OpponentRating | Accuracy) != is_reversed;
    if is_falling { charset.pick("↓", "v") } else { charset.pick("↑", "^") }
}
