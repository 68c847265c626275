//! Measures game review against lichess's analysis and puzzles; see `docs/review.md`.

mod marks;
mod motifs;
mod speed;

use std::fs::File;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use chess_core::Game;
use chess_core::pgn::Reader;
use chess_core::tree::{GameTree, NodeId};
use chess_engine::{Analyser, Engine, Unwatched};
use chess_study::review::{Effort, Findings, Review};

/// Measure game review; the exit status is 1 if a target is missed
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Compare marks and accuracies with lichess's, on the even-numbered games of a file
    Marks(marks::Arguments),
    /// Fit the scale of scores to lichess's, on the odd-numbered games of a file
    Scale(marks::Arguments),
    /// Compare motifs with the themes of lichess's puzzles
    Motifs(motifs::Arguments),
    /// Time the review of games of about 40 moves
    Speed(speed::Arguments),
}

pub(crate) fn run(command: &Command) -> Result<ExitCode> {
    let meets_targets = match command {
        Command::Marks(arguments) => marks::compare(arguments)?,
        Command::Scale(arguments) => marks::fit(arguments).map(|()| true)?,
        Command::Motifs(arguments) => motifs::compare(arguments)?,
        Command::Speed(arguments) => speed::measure(arguments)?,
    };
    Ok(ExitCode::from(u8::from(!meets_targets)))
}

/// How the reviews are made.
#[derive(clap::Args)]
struct Pace {
    /// As `chess-cli review --time`
    #[arg(long, value_name = "SECONDS", default_value_t = Effort::DEFAULT_TIME.as_secs_f64())]
    time: f64,
    /// How many engines share a game, which changes nothing but the time
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

/// Engines, and the effort that they give a game.
struct Reviewer {
    engines: Vec<Box<dyn Analyser + Send>>,
    effort: Effort,
}

impl Reviewer {
    fn new(pace: &Pace) -> Result<Self> {
        let engines = (0..pace.threads).map(|_| Box::new(Engine::new(0)) as _).collect();
        Ok(Self { engines, effort: Effort::nodes_in(Duration::try_from_secs_f64(pace.time)?) })
    }

    fn review(&mut self, game: Game, hear: impl FnMut(&Findings)) -> Result<Review> {
        let mut review = Review::new(game);
        review.analyse(self.effort, &mut self.engines, || Unwatched, hear)?;
        Ok(review)
    }
}

fn read_games(path: &Path) -> Result<Vec<GameTree>> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Reader::new(file).map(|text| Ok(text?.parse().0)).collect()
}

fn main_line(tree: &GameTree) -> Game {
    tree.game_at(tree.end_of_line(NodeId::ROOT))
}

/// How often something held. It prints as `93.5% (145 of 155)`.
#[derive(Clone, Copy, Default)]
struct Rate {
    hits: usize,
    cases: usize,
}

impl Rate {
    fn add(&mut self, is_hit: bool) {
        self.hits += usize::from(is_hit);
        self.cases += 1;
    }

    fn percent(self) -> f64 {
        100.0 * self.hits as f64 / self.cases.max(1) as f64
    }
}

impl std::fmt::Display for Rate {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:.1}% ({} of {})", self.percent(), self.hits, self.cases)
    }
}
