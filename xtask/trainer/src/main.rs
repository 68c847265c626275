//! Trains the engine's network; see `docs/maintainers/training.md`.

mod adam;
mod folder;
mod games;
mod gradient;
mod labelling;
mod parameters;
mod sample;
mod teacher;
mod training;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use chess_engine::uci::EngineCommand;
use clap::{Parser, value_parser};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::folder::Folder;
use crate::parameters::Parameters;

/// Label positions with Stockfish's network, and train the engine's on them
///
/// Stop it at any time: the same command goes on from where it was. To train afresh on the same
/// positions, delete the file `checkpoint` in the folder.
#[derive(Parser)]
#[command(bin_name = "cargo xtask train")]
struct Arguments {
    /// Stockfish 15.1, which is needed only while positions are missing
    #[arg(long, value_name = "COMMAND", default_value = "stockfish")]
    stockfish: EngineCommand,
    /// How many shards to train on; each has 2.1 million positions in 55 MB
    #[arg(long, default_value_t = 56, value_parser = value_parser!(u64).range(1..10_000))]
    shards: u64,
    /// How many times to go through them; with 0 they are only made
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u64).range(..10_000))]
    epochs: u64,
    /// Start from this network file, and not from random weights. A checkpoint comes before both
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Where the positions and the checkpoint are kept
    #[arg(long, default_value = "target/training")]
    folder: PathBuf,
    /// The network file to write at the end
    #[arg(long, default_value = "crates/chess-engine/src/evaluation/network.bin")]
    output: PathBuf,
}

fn main() -> ExitCode {
    cli_support::exit_code("train", run(Arguments::parse()))
}

fn run(arguments: Arguments) -> Result<ExitCode> {
    let folder = Folder::create(arguments.folder)?;
    let start = match &arguments.from {
        Some(path) => Parameters::of(&folder::read_network(path)?),
        None => Parameters::random(&mut Xoshiro256PlusPlus::seed_from_u64(0)),
    };
    labelling::make_shards(&folder, arguments.shards, arguments.stockfish)?;
    if arguments.epochs > 0 {
        let network = training::train(&folder, start, arguments.shards, arguments.epochs)?;
        folder::replace(&arguments.output, &network.to_bytes())?;
        eprintln!("Wrote {}", arguments.output.display());
    }
    Ok(ExitCode::SUCCESS)
}
