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
}

impl SortKey {
    pub(super) fn compare<'a>(
        self,
        one: Entry<'a>,
        other: Entry<'a>,
        is_reversed: bool,
    ) -> Ordering {
        let pair = Pair { one, other, is_reversed };
        match self {
            Self::Number => pair.by(|game| Some(game.number)),
            Self::Player(side) => pair.by(|game| known(&game.row.players[side.index()])),
            Self::Rating => pair.by(|game| game.row.mean_rating().map(Reverse)),
            Self::Result => pair.by(|game| game.row.result_rank()),
            Self::Date => {
                pair.by(|game| game.row.date.is_known().then_some(Reverse(game.row.date)))
            }
            Self::Length => pair.by(|game| Some(game.outline?.plies)),
            Self::Opening => pair.by(|game| game.outline?.opening),
            Self::Event => pair.by(|game| known(&game.row.event)),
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
