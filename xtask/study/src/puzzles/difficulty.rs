//! Rating a puzzle by how little its moves would catch a person's eye.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chess_core::Game;
use chess_engine::human;
use chess_study::puzzles::Puzzle;

/// A constant, the surprise of the first move and of the others, the logarithm of the number of
/// moves, and whether they mate.
type Traits = [f64; 5];

/// The rating points for each trait.
pub(super) struct Difficulty(Traits);

impl Difficulty {
    /// Fits to every other puzzle of a lichess CSV file, and says how well that rates the rest.
    pub(super) fn fit(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path)?;
        let rated: Vec<(Traits, f64)> = text.lines().filter_map(rated_traits).collect();
        ensure!(rated.len() >= 100, "{} rated puzzles are too few", rated.len());
        let fitted = Self(least_squares(&rated.iter().copied().step_by(2).collect::<Vec<_>>()));
        let held_out = || rated.iter().skip(1).step_by(2);
        let count = held_out().count() as f64;
        let mean = held_out().map(|(_, rating)| rating).sum::<f64>() / count;
        let error = held_out().map(|(traits, rating)| (dot(&fitted.0, traits) - rating).abs());
        let spread = held_out().map(|(_, rating)| (mean - rating).abs());
        eprintln!(
            "On {count} held-out puzzles the rating is off by {:.0} on average; one rating for all \
             would be off by {:.0}",
            error.sum::<f64>() / count,
            spread.sum::<f64>() / count
        );
        Ok(fitted)
    }

    /// To the nearest ten, since it is no more than an estimate.
    pub(super) fn rating(&self, puzzle: &Puzzle) -> Result<u16> {
        let rating = dot(&self.0, &traits(puzzle).context("the puzzle cannot be played")?);
        Ok((rating.clamp(400.0, 2_800.0) / 10.0).round() as u16 * 10)
    }
}

fn rated_traits(row: &str) -> Option<(Traits, f64)> {
    let [_, fen, moves, rating, ..] = row.split(',').collect::<Vec<_>>()[..] else { return None };
    Some((traits(&Puzzle::from_lichess(fen, moves).ok()?)?, rating.parse().ok()?))
}

fn traits(puzzle: &Puzzle) -> Option<Traits> {
    let (before, mistake) = puzzle.mistake()?;
    let (mut game, mut surprises) = (Game::new(before.clone()), Vec::new());
    game.play(mistake).ok()?;
    for (ply, &next) in puzzle.solution().iter().enumerate() {
        if ply % 2 == 0 {
            let appeal = human::appeal(&game);
            let odds = |features: &human::Features| f64::from(features.weighted_sum()).exp();
            let total: f64 = appeal.iter().map(|(_, features)| odds(features)).sum();
            let (_, features) = appeal.iter().find(|(legal, _)| *legal == next)?;
            surprises.push((total / odds(features)).ln());
        }
        game.play(next).ok()?;
    }
    let (later, length) = (surprises[1..].iter().sum(), surprises.len() as f64);
    Some([1.0, surprises[0], later, length.ln(), f64::from(game.position().is_checkmate())])
}

/// Coordinate descent, which for so few traits settles long before the last round.
fn least_squares(samples: &[(Traits, f64)]) -> Traits {
    let mut weights = Traits::default();
    for index in (0..weights.len()).cycle().take(2_000) {
        let pull =
            |(traits, target): &(Traits, f64)| traits[index] * (target - dot(&weights, traits));
        let size: f64 = samples.iter().map(|(traits, _)| traits[index].powi(2)).sum();
        weights[index] += samples.iter().map(pull).sum::<f64>() / size.max(f64::EPSILON);
    }
    weights
}

fn dot(weights: &Traits, traits: &Traits) -> f64 {
    weights.iter().zip(traits).map(|(weight, amount)| weight * amount).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_recovers_a_straight_line() {
        let sample = |x: f64| ([1.0, x, 0.0, 0.0, 0.0], 700.0 + 50.0 * x);
        let weights = least_squares(&[0.0, 1.0, 2.0, 5.0].map(sample));
        assert!((weights[0] - 700.0).abs() + (weights[1] - 50.0).abs() < 0.01, "{weights:?}");
    }
}
