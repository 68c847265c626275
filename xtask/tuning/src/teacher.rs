//! Stockfish, whose static evaluation is what ours is fitted to.
//!
//! Its searches would make worse labels: shallow ones are noisy, and deep ones are slow and full of
//! tactics that no evaluation could learn.

use anyhow::{Context, Result};
use chess_core::Position;
use chess_engine::uci::{EngineCommand, UciEngine};

pub(crate) struct Teacher(UciEngine);

impl Teacher {
    pub(crate) fn start(command: EngineCommand) -> Result<Self> {
        Ok(Self(UciEngine::start(command, &[])?))
    }

    /// White's lead in centipawns. The `position` must not be a check.
    pub(crate) fn judge(&mut self, position: &Position) -> Result<i32> {
        // The counters are left out, because the search allows for the fifty-move rule itself.
        let fen = position.to_string();
        let fields: Vec<&str> = fen.split(' ').take(4).collect();
        let (commands, mut lead) = (format!("position fen {} 0 1\neval", fields.join(" ")), None);
        self.0.tell(&commands, |line| lead = lead_in(line).or(lead))?;
        lead.context("the teacher did not answer `eval`")
    }
}

fn lead_in(line: &str) -> Option<i32> {
    let pawns = line.strip_prefix("Final evaluation")?.split_whitespace().next()?;
    Some((100.0 * pawns.parse::<f32>().ok()?).round() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_final_evaluation_is_read() {
        assert_eq!(lead_in("Final evaluation       -0.41 (white side)"), Some(-41));
        assert_eq!(lead_in("Final evaluation: none (in check)"), None);
        assert_eq!(lead_in("NNUE evaluation        +0.25 (white side)"), None);
    }
}
