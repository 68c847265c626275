//! Fits the engine's evaluation weights to Stockfish's opinion of its games; see `docs/engine.md`.

mod adam;
mod fit;
mod games;
mod model;
mod prior;
mod sample;
mod source;
mod teacher;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chess_engine::uci::EngineCommand;
use clap::Parser;

use fit::Example;
use sample::Sample;
use teacher::Teacher;

/// Fit the engine's evaluation weights to Stockfish's opinion of its games
#[derive(Parser)]
enum Command {
    /// Play games, and print their quiet positions with Stockfish's scores
    Play {
        /// The Stockfish program, which scores the positions
        teacher: EngineCommand,
        /// The number of games
        games: u64,
        /// The seed of the first game; each further game takes the next
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// Positions searched for each move
        #[arg(long, default_value_t = 600)]
        nodes: u64,
    },
    /// Fit the weights to the positions that `play` printed
    Fit {
        /// The files of positions
        #[arg(required = true)]
        samples: Vec<PathBuf>,
        /// How many times to go through the positions
        #[arg(long, default_value_t = 16)]
        epochs: usize,
        /// The Rust file to write
        #[arg(long, default_value = "crates/chess-engine/src/evaluation/weights.rs")]
        output: PathBuf,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Play { teacher, games, seed, nodes } => {
            let mut teacher = Teacher::start(teacher)?;
            let mut output = BufWriter::new(io::stdout().lock());
            for game in 0..games {
                for position in games::play(seed.wrapping_add(game), nodes)? {
                    let score = teacher.judge(&position)?;
                    writeln!(output, "{}", Sample { position, score })?;
                }
            }
            Ok(output.flush()?)
        }
        Command::Fit { samples, epochs, output } => fit_files(&samples, epochs, &output),
    }
}

fn fit_files(paths: &[PathBuf], epochs: usize, output: &Path) -> Result<()> {
    let mut examples = Vec::new();
    for path in paths {
        read_examples(path, &mut examples).with_context(|| format!("in {}", path.display()))?;
    }
    ensure!(examples.len() >= 1_000, "{} positions are too few to fit to", examples.len());
    // The first games are held out, to show whether the fit carries over to games it has not seen.
    let held_out = examples.drain(..(examples.len() / 20).min(60_000)).collect::<Vec<_>>();
    let weights = fit::fit(&mut examples, epochs);
    eprintln!(
        "Loss on {} held-out positions: {:.5} as compiled, {:.5} after fitting to {} others",
        held_out.len(),
        fit::loss(&model::compiled_weights(), &held_out),
        fit::loss(&weights, &held_out),
        examples.len(),
    );
    fs::write(output, source::weights_file(&weights))
        .with_context(|| format!("cannot write {}", output.display()))
}

fn read_examples(path: &Path, examples: &mut Vec<Example>) -> Result<()> {
    for (line, number) in BufReader::new(File::open(path)?).lines().zip(1..) {
        let sample: Sample = line?.parse().with_context(|| format!("line {number}"))?;
        examples.extend(Example::new(&sample));
    }
    Ok(())
}
