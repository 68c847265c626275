//! The `fit-people` command: the weights under which people's moves are most likely.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_engine::human::{self, Drawback, Feature, Features};
use chess_engine::{Engine, Limits, Unwatched};
use cli_support::AtomicFile;
use indicatif::ProgressIterator;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::decisions::{self, Decision, Part};

/// The plies to which every move is searched for its drawback.
const DEPTH: u8 = 4;
const EPOCHS: usize = 30;
const BATCH: usize = 64;
const STEP: f32 = 0.15;
/// How hard each weight is pulled towards 0, so that rare features stay modest.
const SHRINKAGE: f32 = 4.0;
/// Care grows with the rating. The first weight says how fast, which keeps that out of the others.
const RATING: usize = 0;

const HEADER: &str = "\
//! The weights, as `cargo xtask match fit-people` fitted them. That command writes this file.

use chess_core::Role::{Bishop, King, Knight, Pawn, Queen, Rook};

use super::Feature;

#[expect(clippy::match_same_arms, clippy::too_many_lines, reason = \"it is a table\")]
#[allow(clippy::approx_constant, reason = \"a weight may happen to look like one\")]
pub(super) const fn weight(feature: Feature) -> f32 {
    match feature {
";

/// Fit the rated levels' weights to people's moves, using three games in four
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// PGN files whose games have `WhiteElo` and `BlackElo` tags
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The Rust file to write
    #[arg(long, value_name = "FILE", default_value = "crates/chess-engine/src/human/weights.rs")]
    output: PathBuf,
}

/// Features as places in the list of weights, with their amounts.
type Terms = Vec<(usize, f32)>;

/// The place of each feature's weight.
type Places = BTreeMap<Feature, usize>;

/// A decision: every legal move, and the place of the one played.
struct Example {
    moves: Vec<Candidate>,
    played: usize,
}

struct Candidate {
    appeal: Terms,
    drawback: f32,
    visibility: Terms,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let decisions = decisions::read(&arguments.files, Part::Fitting)?;
    let mut engine = Engine::with_hash(0, 1);
    let mut places = Places::new();
    let examples = decisions
        .iter()
        .progress()
        .map(|decision| Example::new(decision, &mut engine, &mut places));
    let mut examples: Vec<Example> = examples.flatten().collect();
    let weights = fit(&mut examples, places.len() + 1);
    let likelihood: f32 =
        examples.iter().map(|example| example.probabilities(&weights)[example.played].ln()).sum();
    writeln!(
        io::stdout(),
        "{} moves, with a mean log-likelihood of {:.3}. Care grows {:.2}-fold in 1000 points",
        examples.len(),
        likelihood / examples.len() as f32,
        weights[RATING].exp()
    )?;
    let mut source = HEADER.to_owned();
    for (feature, &place) in &places {
        writeln!(source, "        Feature::{feature:?} => {:.2},", weights[place])?;
    }
    source.push_str("        _ => 0.0,\n    }\n}\n");
    AtomicFile::replace(&arguments.output, source.as_bytes())
        .with_context(|| format!("cannot write {}", arguments.output.display()))?;
    Ok(ExitCode::SUCCESS)
}

/// Gradient ascent with `AdaGrad`'s steps, which suit rare and common features alike.
fn fit(examples: &mut [Example], count: usize) -> Vec<f32> {
    let mut weights = vec![0.0; count];
    let mut squares = vec![1.0_f32; count];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let shrinkage = SHRINKAGE * BATCH as f32 / examples.len() as f32;
    for _ in 0..EPOCHS {
        examples.shuffle(&mut random);
        for batch in examples.chunks(BATCH) {
            let mut gradient: Vec<f32> = weights.iter().map(|weight| -shrinkage * weight).collect();
            for example in batch {
                example.add_gradient(&weights, &mut gradient);
            }
            for ((weight, square), slope) in weights.iter_mut().zip(&mut squares).zip(gradient) {
                *square += slope * slope;
                *weight += STEP * slope / square.sqrt();
            }
        }
    }
    weights
}

impl Example {
    fn new(decision: &Decision, engine: &mut Engine, places: &mut Places) -> Option<Self> {
        let game = &decision.game;
        let appeal = human::appeal(game);
        let played = appeal.iter().position(|&(legal, _)| legal == decision.played)?;
        let best = engine.analyse(game, &Limits::depth(DEPTH), &mut Unwatched)?;
        let candidate = |(legal, features): &(_, Features)| {
            let found = if *legal == best.best_move() {
                best.clone()
            } else {
                engine.analyse(game, &Limits::depth(DEPTH).among([*legal]), &mut Unwatched)?
            };
            let drawback = Drawback::of(game, found.best(), best.best());
            let mut visibility = terms(&drawback.visibility, places);
            visibility.push((RATING, (f32::from(decision.rating) - 1_500.0) / 1_000.0));
            Some(Candidate { appeal: terms(features, places), drawback: drawback.size, visibility })
        };
        Some(Self { moves: appeal.iter().map(candidate).collect::<Option<_>>()?, played })
    }

    /// How likely each move is: the softmax of appeal less drawback.
    fn probabilities(&self, weights: &[f32]) -> Vec<f32> {
        let merit = |candidate: &Candidate| {
            sum(&candidate.appeal, weights) - candidate.weighted_drawback(weights)
        };
        let merits: Vec<f32> = self.moves.iter().map(merit).collect();
        let greatest = merits.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = merits.iter().map(|merit| (merit - greatest).exp()).sum();
        merits.iter().map(|merit| (merit - greatest).exp() / total).collect()
    }

    /// Adds the gradient of the logarithm of the played move's probability.
    fn add_gradient(&self, weights: &[f32], gradient: &mut [f32]) {
        let probabilities = self.probabilities(weights);
        for (index, (candidate, probability)) in self.moves.iter().zip(probabilities).enumerate() {
            let surprise = f32::from(index == self.played) - probability;
            let drawback = candidate.weighted_drawback(weights);
            for &(place, amount) in &candidate.appeal {
                gradient[place] += surprise * amount;
            }
            for &(place, amount) in &candidate.visibility {
                gradient[place] -= surprise * drawback * amount;
            }
        }
    }
}

impl Candidate {
    fn weighted_drawback(&self, weights: &[f32]) -> f32 {
        self.drawback * sum(&self.visibility, weights).exp()
    }
}

fn terms(features: &Features, places: &mut Places) -> Terms {
    let term = |(feature, amount)| {
        let next = places.len() + 1;
        (*places.entry(feature).or_insert(next), amount)
    };
    features.iter().map(term).collect()
}

fn sum(terms: &Terms, weights: &[f32]) -> f32 {
    terms.iter().map(|&(place, amount)| weights[place] * amount).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_how_often_a_move_is_preferred() {
        // One move has the only feature, and is played three times in four: its weight is ln 3.
        let candidate = |appeal| Candidate { appeal, drawback: 0.0, visibility: vec![] };
        let example = |number| Example {
            moves: vec![candidate(vec![(1, 1.0)]), candidate(vec![])],
            played: usize::from(number % 4 == 0),
        };
        let weights = fit(&mut (0..2_000).map(example).collect::<Vec<_>>(), 2);
        assert!((weights[1] - 3.0_f32.ln()).abs() < 0.05, "{weights:?}");
    }
}
