//! Fits the engine's evaluation weights to its own games; see `docs/engine.md`.

mod fit;
mod sample;
mod self_play;
mod source;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use fit::Example;
use sample::Sample;

/// Fit the engine's evaluation weights to its own games
#[derive(Parser)]
enum Command {
    /// Play games, and print their quiet positions with the scores and results
    Play {
        /// The number of games
        games: u64,
        /// The seed of the first game; each further game takes the next
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// Positions searched for each move
        #[arg(long, default_value_t = 1_500)]
        nodes: u64,
    },
    /// Fit the weights to the positions that `play` printed
    Fit {
        /// The files of positions
        #[arg(required = true)]
        samples: Vec<PathBuf>,
        /// The Rust file to write
        #[arg(long, default_value = "crates/chess-core/src/engine/evaluation/weights.rs")]
        output: PathBuf,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Play { games, seed, nodes } => {
            let mut output = BufWriter::new(io::stdout().lock());
            for sample in
                (0..games).flat_map(|game| self_play::play(seed.wrapping_add(game), nodes))
            {
                writeln!(output, "{sample}")?;
            }
            Ok(output.flush()?)
        }
        Command::Fit { samples, output } => fit_files(&samples, &output),
    }
}

fn fit_files(paths: &[PathBuf], output: &Path) -> Result<()> {
    let mut examples = Vec::new();
    for path in paths {
        read_examples(path, &mut examples).with_context(|| format!("in {}", path.display()))?;
    }
    ensure!(examples.len() >= 1_000, "{} positions are too few to fit to", examples.len());
    // The last games are held out, to show whether the fit carries over to games it has not seen.
    let held_out = examples.split_off(examples.len() * 19 / 20);
    let weights = fit::fit(&mut examples);
    eprintln!(
        "Loss on {} held-out positions: {:.5} as compiled, {:.5} after fitting to {} others",
        held_out.len(),
        fit::loss(&fit::compiled_weights(), &held_out),
        fit::loss(&weights, &held_out),
        examples.len(),
    );
    fs::write(output, source::weights_file(&weights))
        .with_context(|| format!("cannot write {}", output.display()))
}

fn read_examples(path: &Path, examples: &mut Vec<Example>) -> Result<()> {
    let lines = BufReader::new(File::open(path)?).lines().zip(1..);
    let samples: Vec<Sample> = lines
        .map(|(line, number)| line?.parse().with_context(|| format!("line {number}")))
        .collect::<Result<_>>()?;
    let games = samples.chunk_by(|earlier, later| earlier.ply() < later.ply());
    examples.extend(games.flat_map(Example::from_game));
    Ok(())
}
