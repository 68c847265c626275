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
            Self::Played => pair.by(|game| {
                let date = game.row.date;
                date.is_known().then_some(Reverse((date, game.time, game.number)))
            }),
            Self::Side => pair.by(|game| Some(game.row.own?.side.index())),
            Self::Opponent => {
                pair.by(|game| known(&game.row.players[(!game.row.own?.side).index()]))
            }
            Self::OpponentRating => pair.by(|game| game.row.opponent_rating().map(Reverse)),
            Self::Outcome => pair.by(|game| game.row.outcome_rank()),
            Self::Accuracy => pair.by(|game| game.row.accuracy().map(Reverse)),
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
