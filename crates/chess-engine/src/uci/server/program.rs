//! The command line that `chess-engine` and `chess-cli uci` share.

use std::hash::{BuildHasher, RandomState};
use std::io;

const MORE_HELP: &str = "\
Options for `setoption`: Hash, Threads, MultiPV, Move Overhead, Ponder, Level, UCI_LimitStrength,
UCI_Elo and UCI_Chess960. The command `uci` lists their ranges.

Examples:
  chess-engine                     Give this program to a chess GUI as its engine
  chess-cli uci                    The same, for a GUI that can pass an argument
  printf 'position startpos moves e2e4\\ngo depth 12\\n' | chess-engine";

/// Run the engine for a chess GUI, speaking the Universal Chess Interface
#[derive(Debug, clap::Parser)]
#[command(name = "chess-engine", version, after_help = MORE_HELP)]
pub struct Arguments {
    /// Makes the choices of the levels below full strength repeatable [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

impl Arguments {
    /// [Serves](super::serve) standard input and output.
    ///
    /// # Errors
    ///
    /// If either fails.
    pub fn run(&self) -> io::Result<()> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        super::serve(io::stdin().lock(), &mut io::stdout(), seed)
    }
}
