//! One player's games, summed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chess_core::Color;
use chess_engine::Level;

use super::clock::{ClockTotals, TimeLeft};
use super::play::{MarkedMove, Play};
use super::record::Record;
use super::sample::{ENOUGH_GAMES, Sample};
use super::tally::{GameOutcome, Tally};
use super::topic::Topic;
use crate::review::{Kind, Mark, Phase};

/// An error that was made in fewer games than this is no habit.
const GAMES_OF_A_HABIT: usize = 3;

/// What some errors cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// How many there were.
    pub errors: usize,
    /// In how many games they were made.
    pub games: usize,
    /// The points of winning chances that they gave away.
    pub points: f64,
    /// In how many lost games one of them was the costliest error.
    pub lost_games: usize,
}

impl Cost {
    /// Adds the errors of one game that are `wanted`. `fatal` is its costliest, if it was lost.
    fn add(
        &mut self,
        play: &Play,
        fatal: Option<&MarkedMove>,
        wanted: impl Fn(&MarkedMove) -> bool,
    ) {
        let before = self.errors;
        for error in play.errors.iter().filter(|error| wanted(error)) {
            self.errors += 1;
            self.points += error.fall;
        }
        self.games += usize::from(self.errors > before);
        self.lost_games += usize::from(fatal.is_some_and(wanted));
    }
}

/// A player's games in one family of openings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OpeningTotals {
    /// How they ended.
    pub results: Tally,
    /// How many have a review.
    pub reviewed: usize,
    /// The errors made in the opening itself.
    pub cost: Cost,
}

/// One player's [records](Record), summed.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// How the finished games ended.
    pub results: Tally,
    /// The same, by the player's side.
    pub sides: [Tally; 2],
    /// The same, against each level of our own engine.
    pub levels: BTreeMap<Level, Tally>,
    /// How many games were lost on time.
    pub lost_on_time: usize,
    /// How the reviewed games ended.
    pub reviewed_results: Tally,
    /// How those of them ended in which the player [stood to win](super::Peak::is_winning).
    pub won_positions: Tally,
    /// The accuracy of each reviewed game.
    pub accuracy: Sample,
    /// The average centipawn loss of each.
    pub acpl: Sample,
    /// What all errors cost.
    pub cost: Cost,
    /// The moves with a known clock, by [`TimeLeft`].
    pub clock: [ClockTotals; 4],
    /// Those with over a quarter of the time left.
    pub unhurried: ClockTotals,
    /// Those with less.
    pub hurried: ClockTotals,
    marks: [usize; 3],
    kinds: BTreeMap<Kind, Cost>,
    phases: BTreeMap<Phase, Cost>,
    openings: [BTreeMap<String, OpeningTotals>; 2],
    /// For both sides together.
    opening_costs: BTreeMap<String, Cost>,
}

impl Totals {
    /// Adds a game.
    pub fn add(&mut self, record: &Record) {
        if let Some(outcome) = record.outcome {
            self.add_outcome(record, outcome);
        }
        if let Some(play) = &record.play {
            self.add_play(play);
            self.add_costs(record, play);
        }
    }

    fn add_outcome(&mut self, record: &Record, outcome: GameOutcome) {
        let side = record.side.index();
        self.results.count(outcome);
        self.sides[side].count(outcome);
        self.lost_on_time += usize::from(outcome == GameOutcome::Loss && record.ended_on_time);
        if let Some(level) = record.level {
            self.levels.entry(level).or_default().count(outcome);
        }
        if let Some(family) = &record.opening {
            self.openings[side].entry(family.clone()).or_default().results.count(outcome);
        }
        if let Some(play) = &record.play {
            self.reviewed_results.count(outcome);
            if play.peak.is_winning() {
                self.won_positions.count(outcome);
            }
        }
    }

    fn add_play(&mut self, play: &Play) {
        self.accuracy.add(play.accuracy, 1);
        self.acpl.add(play.acpl, 1);
        let mut errors = [0; 4];
        for error in &play.errors {
            self.marks[error.mark as usize] += 1;
            if let Some(time_left) = error.time_left {
                errors[time_left as usize] += usize::from(error.mark >= Mark::Mistake);
            }
        }
        let moves = play.moves_by_time_left;
        for (band, totals) in self.clock.iter_mut().enumerate() {
            totals.add(moves[band], errors[band]);
        }
        let split = TimeLeft::Quarter as usize;
        self.unhurried.add(moves[..split].iter().sum(), errors[..split].iter().sum());
        self.hurried.add(moves[split..].iter().sum(), errors[split..].iter().sum());
    }

    fn add_costs(&mut self, record: &Record, play: &Play) {
        let costliest = play.errors.iter().max_by(|one, other| one.fall.total_cmp(&other.fall));
        let fatal = costliest.filter(|_| record.outcome == Some(GameOutcome::Loss));
        self.cost.add(play, fatal, |_| true);
        for kind in distinct(play, |error| error.kind) {
            self.kinds.entry(kind).or_default().add(play, fatal, |error| error.kind == kind);
        }
        for phase in distinct(play, |error| error.phase) {
            self.phases.entry(phase).or_default().add(play, fatal, |error| error.phase == phase);
        }
        if let Some(family) = &record.opening {
            let is_early = |error: &MarkedMove| error.phase == Phase::Opening;
            let opening = self.openings[record.side.index()].entry(family.clone()).or_default();
            opening.reviewed += 1;
            opening.cost.add(play, fatal, is_early);
            self.opening_costs.entry(family.clone()).or_default().add(play, fatal, is_early);
        }
    }

    /// How many games have a review, and a move of the player's.
    pub fn reviewed(&self) -> usize {
        self.accuracy.count()
    }

    /// How many moves have this mark.
    pub fn count(&self, mark: Mark) -> usize {
        self.marks[mark as usize]
    }

    /// The kinds of error, the costliest first.
    pub fn kinds(&self) -> Vec<(Kind, Cost)> {
        ranked(self.kinds.iter().map(|(&kind, &cost)| (kind, cost)))
    }

    /// The phases that have errors, in the order of play.
    pub fn phases(&self) -> Vec<(Phase, Cost)> {
        self.phases.iter().map(|(&phase, &cost)| (phase, cost)).collect()
    }

    /// The [families](crate::openings::Opening::family) of openings by the cost of the errors made
    /// in the opening itself, the costliest first.
    pub fn opening_costs(&self) -> Vec<(&str, Cost)> {
        ranked(self.opening_costs.iter().map(|(family, &cost)| (family.as_str(), cost)))
    }

    /// The families that the player has had with `side`, the most played first.
    pub fn openings(&self, side: Color) -> Vec<(&str, OpeningTotals)> {
        let openings = self.openings[side.index()].iter();
        let mut openings: Vec<_> =
            openings.map(|(family, &totals)| (family.as_str(), totals)).collect();
        openings.sort_by_key(|(_, totals)| Reverse(totals.results.games()));
        openings
    }

    /// The three habits that cost most, the costliest first. A handful of games shows none.
    pub fn weaknesses(&self) -> Vec<(Topic, Cost)> {
        if self.reviewed() < ENOUGH_GAMES {
            return Vec::new();
        }
        let kinds = self.kinds().into_iter().filter(|(kind, _)| *kind != Kind::Unexplained);
        let kinds = kinds.map(|(kind, cost)| (Topic::Kind(kind), cost));
        let openings = self.opening_costs().into_iter();
        let openings = openings.map(|(family, cost)| (Topic::Opening(family.to_owned()), cost));
        let mut topics: Vec<_> = kinds.chain(openings).collect();
        topics.retain(|(_, cost)| cost.games >= GAMES_OF_A_HABIT);
        topics.sort_by(|one, other| other.1.points.total_cmp(&one.1.points));
        topics.truncate(3);
        topics
    }
}

/// Each value that `key` has among the errors of `play`, once.
fn distinct<K: Ord>(play: &Play, key: impl Fn(&MarkedMove) -> K) -> Vec<K> {
    let mut keys: Vec<K> = play.errors.iter().map(key).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

fn ranked<K>(costs: impl Iterator<Item = (K, Cost)>) -> Vec<(K, Cost)> {
    let mut ranked: Vec<_> = costs.filter(|(_, cost)| cost.errors > 0).collect();
    ranked.sort_by(|one, other| other.1.points.total_cmp(&one.1.points));
    ranked
}
