//! What one player's errors cost over many games.

use std::collections::BTreeMap;

use chess_core::Color;

use super::{Kind, Mark, Phase, Review};

/// What some errors cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// How many there were.
    pub errors: usize,
    /// In how many games they could have been made. Counted for openings only.
    pub games: usize,
    /// The points of winning chances that they gave away.
    pub points: f64,
}

/// One player's reviews, summed.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    games: usize,
    accuracy_sum: f64,
    acpl_sum: f64,
    marks: [usize; 3],
    kinds: BTreeMap<Kind, Cost>,
    phases: BTreeMap<Phase, Cost>,
    openings: BTreeMap<&'static str, Cost>,
}

impl Totals {
    /// Adds a game in which the player had `side`, unless they made no move in it.
    pub fn add(&mut self, review: &Review, side: Color) {
        let Some(performance) = review.performance(side) else { return };
        self.games += 1;
        self.accuracy_sum += performance.accuracy;
        self.acpl_sum += performance.acpl;
        for mark in Mark::ALL {
            self.marks[mark as usize] += performance.count(mark);
        }
        let mut opening = review.opening().map(|it| self.openings.entry(it.family()).or_default());
        if let Some(opening) = &mut opening {
            opening.games += 1;
        }
        for error in review.errors(Some(side)) {
            let kind = self.kinds.entry(error.kind()).or_default();
            let phase = self.phases.entry(Phase::of(error.position())).or_default();
            for cost in [kind, phase].into_iter().chain(opening.as_deref_mut()) {
                cost.errors += 1;
                cost.points += error.fall();
            }
        }
    }

    /// How many games there are.
    pub fn games(&self) -> usize {
        self.games
    }

    /// The mean of the games' accuracies.
    pub fn accuracy(&self) -> f64 {
        self.accuracy_sum / self.games.max(1) as f64
    }

    /// The mean of the games' average centipawn losses.
    pub fn acpl(&self) -> f64 {
        self.acpl_sum / self.games.max(1) as f64
    }

    /// How many moves have this mark.
    pub fn count(&self, mark: Mark) -> usize {
        self.marks[mark as usize]
    }

    /// The kinds of error, the costliest first.
    pub fn kinds(&self) -> Vec<(Kind, Cost)> {
        ranked(&self.kinds)
    }

    /// The phases, the costliest first.
    pub fn phases(&self) -> Vec<(Phase, Cost)> {
        ranked(&self.phases)
    }

    /// The [families](crate::openings::Opening::family) of openings, by the cost of all errors in
    /// their games, the costliest first.
    pub fn openings(&self) -> Vec<(&'static str, Cost)> {
        ranked(&self.openings)
    }
}

fn ranked<K: Copy>(costs: &BTreeMap<K, Cost>) -> Vec<(K, Cost)> {
    let mut ranked: Vec<_> = costs.iter().map(|(&key, &cost)| (key, cost)).collect();
    ranked.retain(|(_, cost)| cost.errors > 0);
    ranked.sort_by(|one, other| other.1.points.total_cmp(&one.1.points));
    ranked
}
