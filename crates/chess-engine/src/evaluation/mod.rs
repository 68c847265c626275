//! Judging a position without looking ahead.
//!
//! A small neural [`network`] does nearly all of it. A few rules cover the book draws, and the endings
//! in which knowing who wins is not enough to make progress.

pub mod network;

mod accumulator;
mod draws;
mod endgame;

use std::sync::LazyLock;

use chess_core::Position;

use self::accumulator::Accumulators;
pub(crate) use self::draws::draw_divisor;
use self::network::Network;

/// No evaluation is further from zero, however many queens there are.
const LIMIT: i32 = 20_000;

/// `cargo xtask train` writes the file.
static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

/// Judges positions. It is quickest when each is like the one before, but its answer never depends
/// on what it saw earlier.
#[derive(Clone, Debug)]
pub struct Evaluator {
    accumulators: Box<Accumulators>,
}

impl Evaluator {
    /// One that has seen nothing yet.
    pub fn new() -> Self {
        Self { accumulators: Box::new(Accumulators::new(&NETWORK)) }
    }

    /// The lead of the side to move, in centipawns.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let lead = endgame::against_lone_king(position).unwrap_or_else(|| {
            let lead = accumulator::lead(&NETWORK, &mut self.accumulators, position);
            endgame::with_material_bonus(position, lead / draw_divisor(position, lead))
        });
        lead.clamp(-LIMIT, LIMIT)
    }
}

impl Default for Evaluator {
    fn default() -> Self {
        Self::new()
    }
}
