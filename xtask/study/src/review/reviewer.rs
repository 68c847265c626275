//! Reading games and reviewing them, as `chess-cli review` would.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use chess_core::Game;
use chess_core::pgn::Reader;
use chess_core::tree::{GameTree, NodeId};
use chess_engine::{Analyser, Engine, Unwatched};
use chess_study::review::{Effort, Findings, Review};

/// How the reviews are made.
#[derive(clap::Args)]
pub(super) struct ReviewOptions {
    /// As `chess-cli review --time`
    #[arg(long, value_name = "SECONDS", default_value_t = Effort::DEFAULT_TIME.as_secs_f64())]
    pub(super) time: f64,
    /// How many engines share a game, which changes nothing but the time
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

/// Engines, and the effort that they give a game.
pub(super) struct Reviewer {
    engines: Vec<Box<dyn Analyser + Send>>,
    pub(super) effort: Effort,
}

impl Reviewer {
    pub(super) fn new(options: &ReviewOptions) -> Result<Self> {
        let engines = (0..options.threads).map(|_| Box::new(Engine::new(0)) as _).collect();
        Ok(Self { engines, effort: Effort::nodes_in(Duration::try_from_secs_f64(options.time)?) })
    }

    pub(super) fn review(
        &mut self,
        mut review: Review,
        on_findings: impl FnMut(&Findings),
    ) -> Result<Review> {
        review.analyse(self.effort, &mut self.engines, || Unwatched, on_findings)?;
        Ok(review)
    }
}

pub(super) fn read_games(path: &Path) -> Result<Vec<GameTree>> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Reader::new(file).map(|text| Ok(text?.parse().0)).collect()
}

pub(super) fn main_line(tree: &GameTree) -> Game {
    tree.game_at(tree.end_of_line(NodeId::ROOT))
}
