//! What errors cost, by cause, phase and opening.

use chess_study::statistics::{Cost, Totals};

use super::phrases::{capitalised, count, figure, percent};
use crate::progress::report::{Block, Row, Section, Table};
use crate::words::mark_counts;

const COLUMNS: &[&str] = &["errors", "lost games", "share"];
const MOST_ROWS: usize = 12;

/// `Accuracy 81%, average centipawn loss 50, 31 inaccuracies, 9 mistakes, 14 blunders`.
pub(super) fn summary(totals: &Totals) -> String {
    format!(
        "Accuracy {:.0}%, average centipawn loss {:.0}, {}",
        totals.accuracy.mean(),
        totals.acpl.mean(),
        mark_counts(|mark| totals.count(mark))
    )
}

pub(super) fn sections(totals: &Totals) -> Vec<Section> {
    if totals.cost.errors == 0 {
        return Vec::new();
    }
    let kinds = totals.kinds();
    let (listed, others) = kinds.split_at(kinds.len().min(MOST_ROWS));
    let mut causes: Vec<_> = listed.iter().map(|(kind, cost)| (kind.to_string(), *cost)).collect();
    if !others.is_empty() {
        let mut rest = Cost::default();
        for (_, cost) in others {
            rest.errors += cost.errors;
            rest.points += cost.points;
            rest.lost_games += cost.lost_games;
        }
        causes.push((count(others.len(), "other cause"), rest));
    }
    let phases = totals.phases().into_iter().map(|(phase, cost)| (phase.to_string(), cost));
    let phases: Vec<_> = phases.collect();
    let note = "A share is of all the winning chances given away. A lost game counts under its \
                costliest error.";
    let reviewed = count(totals.reviewed(), "reviewed game");
    vec![
        Section::new(
            format!("Losses by cause: {reviewed}"),
            [breakdown(&causes, listed.len(), totals)],
        ),
        Section::new(
            "Losses by phase",
            [breakdown(&phases, phases.len(), totals), Block::Note(note.into())],
        ),
    ]
}

/// A table of `parts` that make up all errors, so that each column adds up to its total. Only
/// the first so many are `compared` by bars, since any after them stand for several.
fn breakdown(parts: &[(String, Cost)], compared: usize, totals: &Totals) -> Block {
    let row = |label: &str, errors: usize, lost_games: usize, share: usize| {
        Row::new(capitalised(label), [figure(errors), figure(lost_games), format!("{share}%")])
    };
    let shares = whole_percents(&parts.iter().map(|(_, cost)| cost.points).collect::<Vec<_>>());
    let part = |((label, cost), &share): (&(String, Cost), &usize)| {
        row(label, cost.errors, cost.lost_games, share)
    };
    let mut rows: Vec<Row> = parts.iter().zip(&shares).map(part).collect();
    let largest = shares[..compared].iter().copied().fold(1, usize::max);
    for (row, &share) in rows.iter_mut().zip(&shares[..compared]) {
        row.bar = Some(share as f64 / largest as f64);
    }
    let losses = totals.reviewed_results.losses;
    if losses > totals.cost.lost_games {
        rows.push(row("lost with no marked error", 0, losses - totals.cost.lost_games, 0));
    }
    let total = row("all", totals.cost.errors, losses, shares.iter().sum());
    Block::Table(Table { columns: COLUMNS, rows, total: Some(total) })
}

/// The share of each of `amounts`, rounded so that they make 100: the largest remainders go up.
fn whole_percents(amounts: &[f64]) -> Vec<usize> {
    let whole: f64 = amounts.iter().sum();
    if whole <= 0.0 {
        return vec![0; amounts.len()];
    }
    let exact: Vec<f64> = amounts.iter().map(|amount| 100.0 * amount / whole).collect();
    let mut percents: Vec<usize> = exact.iter().map(|&share| share as usize).collect();
    let mut by_remainder: Vec<usize> = (0..exact.len()).collect();
    by_remainder.sort_by(|&one, &other| exact[other].fract().total_cmp(&exact[one].fract()));
    let missing = 100_usize.saturating_sub(percents.iter().sum());
    for index in by_remainder.into_iter().take(missing) {
        percents[index] += 1;
    }
    percents
}

/// The openings whose own errors cost most.
pub(super) fn by_opening(totals: &Totals) -> Option<Section> {
    let row = |(family, cost): (&str, Cost)| {
        let share = percent(cost.points / totals.cost.points.max(1.0));
        Row::new(family, [figure(cost.errors), figure(cost.games), share])
    };
    let rows: Vec<Row> = totals.opening_costs().into_iter().take(MOST_ROWS).map(row).collect();
    if rows.is_empty() {
        return None;
    }
    let table = Table { columns: &["errors", "in games", "share"], rows, total: None };
    Some(Section::new("Errors in the opening", [Block::Table(table)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_make_a_hundred() {
        assert_eq!(whole_percents(&[1.0, 1.0, 1.0]), [34, 33, 33]);
        assert_eq!(whole_percents(&[10.6, 10.7, 78.7]), [10, 11, 79]);
        assert_eq!(whole_percents(&[0.0, 0.0]), [0, 0]);
    }
}
