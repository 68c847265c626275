//! Rating a puzzle as lichess's solvers would, from its [traits].

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use chess_core::Decoder;
use chess_engine::Engine;
use chess_study::puzzles::{Puzzle, PuzzleFilter, Reader};

use super::boosting::{Forest, Sample};
use super::traits;

/// One rated puzzle in this many is held out of the fit.
const HELD_OUT: usize = 5;

pub(super) struct Difficulty(Forest);

impl Difficulty {
    /// Fits to most puzzles of a lichess CSV file, and says how well that rates the rest.
    pub(super) fn fit(path: &Path, engine: &mut Engine) -> Result<Self> {
        let mut rated = Vec::new();
        for row in Reader::new(File::open(path)?, PuzzleFilter::default(), Decoder::default())? {
            let puzzle = row?.exercise?.puzzle;
            if let Some(rating) = puzzle.rating {
                rated.push((traits::of(&puzzle, engine)?, f64::from(rating)));
            }
        }
        ensure!(rated.len() >= 100, "{} rated puzzles are too few", rated.len());
        let mut fitting: Vec<Sample> = Vec::new();
        let mut held_out: Vec<Sample> = Vec::new();
        for ((traits, rating), number) in rated.iter().zip(1_usize..) {
            let part = if number.is_multiple_of(HELD_OUT) { &mut held_out } else { &mut fitting };
            part.push((traits, *rating));
        }
        let forest = Forest::fit(&fitting);
        report(&forest, &held_out);
        Ok(Self(forest))
    }

    /// To the nearest ten, since it is no more than an estimate.
    pub(super) fn rating(&self, puzzle: &Puzzle, engine: &mut Engine) -> Result<u16> {
        let rating = self.0.predict(&traits::of(puzzle, engine)?);
        Ok((rating.clamp(400.0, 2_800.0) / 10.0).round() as u16 * 10)
    }
}

fn report(forest: &Forest, held_out: &[Sample]) {
    let count = held_out.len() as f64;
    let mean = held_out.iter().map(|(_, rating)| rating).sum::<f64>() / count;
    let error = held_out.iter().map(|(traits, rating)| (forest.predict(traits) - rating).abs());
    let spread = held_out.iter().map(|(_, rating)| (mean - rating).abs());
    eprintln!(
        "On {count} held-out puzzles the rating is off by {:.0} on average; one rating for all \
         would be off by {:.0}",
        error.sum::<f64>() / count,
        spread.sum::<f64>() / count
    );
}
