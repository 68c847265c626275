//! A game as a list shows it, and the orders that a list can have.

use std::cmp::{Ordering, Reverse};

use chess_core::Color;
use chess_study::filter::Folded;

use super::derived::Outline;
use super::row::{Row, TagValue};

/// All that is known of one listed game.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// Its number in the collection, from 1.
    pub number: usize,
    /// What its tags say.
    pub row: &'a Row,
    /// What its moves say; `None` while those are still being read.
    pub outline: Option<&'a Outline>,
    /// What to call its file; safe to print.
    pub file_name: &'a str,
    /// When it began, in seconds after midnight, if it is listed as a game of the library.
    pub(super) time: Option<u32>,
}

/// What a list can be sorted by. Games that lack it come last, even in reverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortKey {
    /// The order of the files.
    Number,
    /// The name of this side's player.
    Player(Color),
    /// The players' mean rating, highest first.
    Rating,
    /// White's wins, the draws, and then Black's wins.
    Result,
    /// Latest first.
    Date,
    /// Shortest first.
    Length,
    /// By ECO code and name.
    Opening,
    /// The name of the event.
    Event,
    /// Latest first, down to the time of day and the order of a file.
    Played,
    /// The user's games as White, and then those as Black.
    Side,
    /// The name of the user's opponent.
    Opponent,
    /// That player's rating, highest first.
    OpponentRating,
    /// The user's wins, the draws, and then their losses.
    Outcome,
    /// The user's accuracy, highest first.
    Accuracy,
}

/// The order of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    /// What the games are compared by.
    pub key: SortKey,
    /// The order is the opposite of the one that the key describes.
    pub is_reversed: bool,
}

impl Sort {
    /// The order that `key` describes.
    pub fn by(key: SortKey) -> Self {
        Self { key, is_reversed: false }
    }

    /// The opposite order.
    pub fn reversed(self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self }
    }

    pub(super) fn compare<'a>(self, one: Entry<'a>, other: Entry<'a>) -> Ordering {
        let pair = Pair { one, other, is_reversed: self.is_reversed };
        match self.key {
            SortKey::Number => pair.by(|game| Some(game.number)),
            SortKey::Player(side) => pair.by(|game| known(&game.row.players[side.index()])),
            SortKey::Rating => pair.by(|game| game.row.mean_rating().map(Reverse)),
            SortKey::Result => pair.by(|game| game.row.result_rank()),
            SortKey::Date => {
                pair.by(|game| game.row.date.is_known().then_some(Reverse(game.row.date)))
            }
            SortKey::Length => pair.by(|game| Some(game.outline?.plies)),
            SortKey::Opening => pair.by(|game| game.outline?.opening),
            SortKey::Event => pair.by(|game| known(&game.row.event)),
            SortKey::Played => pair.by(|game| {
                let date = game.row.date;
                date.is_known().then_some(Reverse((date, game.time, game.number)))
            }),
            SortKey::Side => pair.by(|game| Some(game.row.own?.side.index())),
            SortKey::Opponent => {
                pair.by(|game| known(&game.row.players[(!game.row.own?.side).index()]))
            }
            SortKey::OpponentRating => pair.by(|game| game.row.opponent_rating().map(Reverse)),
            SortKey::Outcome => pair.by(|game| game.row.outcome_rank()),
            SortKey::Accuracy => pair.by(|game| game.row.accuracy().map(Reverse)),
        }
    }
}

/// Two games to compare.
struct Pair<'a> {
    one: Entry<'a>,
    other: Entry<'a>,
    is_reversed: bool,
}

impl<'a> Pair<'a> {
    fn by<K: Ord>(&self, key: impl Fn(Entry<'a>) -> Option<K>) -> Ordering {
        match (key(self.one), key(self.other)) {
            (Some(one), Some(other)) if self.is_reversed => other.cmp(&one),
            (Some(one), Some(other)) => one.cmp(&other),
            (one, other) => one.is_none().cmp(&other.is_none()),
        }
    }
}

fn known(value: &TagValue) -> Option<&Folded> {
    (!value.folded.is_empty()).then_some(&value.folded)
}
