//! The duels won and lost against each opponent.

use serde::{Deserialize, Serialize};
use snake_core::{Duel, Ending, Game, GameEntry, Rival, Rounds, TableId};

/// Matches against one opponent, on any board. Between two people, it is the left snake's side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matches {
    /// The name of a rival, or `friend`.
    opponent: String,
    pub(crate) won: u32,
    pub(crate) lost: u32,
}

impl Matches {
    /// No matches against `rival`, or against a friend.
    pub(super) fn none(rival: Option<Rival>) -> Self {
        Self { opponent: rival.map_or("friend", Rival::name).to_owned(), won: 0, lost: 0 }
    }

    /// The one match that a game of `table` was, if it was a duel that has been decided.
    pub(crate) fn of(table: &TableId, ending: Ending) -> Option<Self> {
        let &TableId::Duel(rival, _) = table else { return None };
        match ending {
            Ending::Won => Some(Self { won: 1, ..Self::none(rival) }),
            Ending::Lost => Some(Self { lost: 1, ..Self::none(rival) }),
            Ending::Crash(_) | Ending::Quit => None,
        }
    }

    /// The same for the game of `entry`, unless that was practice.
    pub(super) fn of_entry(table: &TableId, entry: &GameEntry) -> Option<Self> {
        // Only a duel's replay is worth reading.
        if entry.is_practice() || !matches!(table, TableId::Duel(..)) {
            return None;
        }
        Self::of(table, entry.replay().ok()?.result().ending)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.won == 0 && self.lost == 0
    }

    pub(super) fn has_opponent_of(&self, other: &Self) -> bool {
        self.opponent == other.opponent
    }

    pub(super) fn add(&mut self, more: &Self) {
        self.won = self.won.saturating_add(more.won);
        self.lost = self.lost.saturating_add(more.lost);
    }
}

/// The rounds to note in `table`, if `game` is a duel that has been decided. Between two people the
/// entry is the winner's.
pub(crate) fn entry_rounds(table: &TableId, game: &Game) -> Option<Rounds> {
    let [left, right] = game.duel()?.wins();
    if left.max(right) < Duel::ROUNDS_TO_WIN {
        return None;
    }
    Some(match table {
        TableId::Duel(None, _) => Rounds { won: left.max(right), lost: left.min(right) },
        _ => Rounds { won: left, lost: right },
    })
}
