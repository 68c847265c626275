//! The totals that end a review of several games.

use std::collections::BTreeMap;

use chess_study::review::{Cost, Totals};

use super::game::ReviewedGame;
use chess_app::review::words as review;
use chess_app::words;
use chess_app::words::counted;

/// The most rows that a table has.
const MOST_ROWS: usize = 6;

pub(super) const COLUMNS: [&str; 2] = ["errors", "share of loss"];

/// A label, and a figure for each of the [`COLUMNS`].
pub(super) type Row = (String, [String; 2]);

/// Totals by the player's name.
pub(super) struct Players {
    totals: BTreeMap<String, Totals>,
    /// Every side that is reviewed is one player's, however a game spells the name.
    is_one_player: bool,
}

impl Players {
    pub(super) fn new(is_one_player: bool) -> Self {
        Self { totals: BTreeMap::new(), is_one_player }
    }

    pub(super) fn add(&mut self, game: &ReviewedGame) {
        for &side in &game.sides {
            let name = match self.totals.keys().next() {
                Some(first) if self.is_one_player => first.clone(),
                _ => words::player(&game.tree.tags, side),
            };
            self.totals.entry(name).or_default().add(&game.review, side);
        }
    }

    /// Everyone who has made a move.
    pub(super) fn all(&self) -> Vec<(&str, &Totals)> {
        let players = self.totals.iter().map(|(name, totals)| (name.as_str(), totals));
        players.filter(|(_, totals)| totals.games() > 0).collect()
    }

    /// The player whose games these seem to be, or the two of a match; otherwise nobody.
    pub(super) fn most_frequent(&self) -> Vec<(&str, &Totals)> {
        let mut players = self.all();
        let most = players.iter().map(|(_, totals)| totals.games()).max().unwrap_or(0);
        players.retain(|(_, totals)| totals.games() == most);
        if most > 1 && players.len() <= 2 { players } else { Vec::new() }
    }
}

/// `Totals for Ann Vale in 12 games`.
pub(super) fn title(name: &str, totals: &Totals) -> String {
    format!("Totals for {name} in {}", counted(totals.games() as u64, "game"))
}

/// `Accuracy 81%, 31 inaccuracies, 9 mistakes, 14 blunders`.
pub(super) fn summary(totals: &Totals) -> String {
    let counts = review::counts(|mark| totals.count(mark));
    format!(
        "Accuracy {:.0}%, average centipawn loss {:.0}, {counts}",
        totals.accuracy(),
        totals.acpl()
    )
}

/// What cost most, under three headings. The shares are of all the chances that errors gave away.
pub(super) fn tables(totals: &Totals) -> Vec<(&'static str, Vec<Row>)> {
    let whole: f64 = totals.phases().iter().map(|(_, cost)| cost.points).sum();
    let row = |label: String, cost: Cost| {
        (label, [cost.errors.to_string(), format!("{:.0}%", 100.0 * cost.points / whole.max(1.0))])
    };
    let opening = |(family, cost): (&str, Cost)| {
        row(format!("{family} ({})", counted(cost.games as u64, "game")), cost)
    };
    let mut tables: Vec<(_, Vec<Row>)> = vec![
        (
            "By kind of mistake",
            totals.kinds().into_iter().map(|(it, cost)| row(it.to_string(), cost)).collect(),
        ),
        (
            "By phase",
            totals.phases().into_iter().map(|(it, cost)| row(it.to_string(), cost)).collect(),
        ),
        ("By opening", totals.openings().into_iter().map(opening).collect()),
    ];
    tables.retain_mut(|(_, rows)| {
        rows.truncate(MOST_ROWS);
        !rows.is_empty()
    });
    tables
}
