//! Stockfish, whose static evaluation is what ours is fitted to.
//!
//! Its searches would make worse labels: shallow ones are noisy, and deep ones are slow and full of
//! tactics that no evaluation could learn.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail};
use chess_core::Position;

pub(crate) struct Teacher {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Teacher {
    pub(crate) fn start(program: &Path) -> Result<Self> {
        let mut child = (Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()))
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let output = BufReader::new(child.stdout.take().context("no pipe from the teacher")?);
        Ok(Self { child, output })
    }

    /// White's lead in centipawns. The `position` must not be a check.
    pub(crate) fn judge(&mut self, position: &Position) -> Result<i32> {
        // The counters are left out, because the search allows for the fifty-move rule itself.
        let fen = position.to_string();
        let fields: Vec<&str> = fen.split(' ').take(4).collect();
        // `readyok` ends the answer even of an engine that has no `eval` command.
        let commands = format!("position fen {} 0 1\neval\nisready\n", fields.join(" "));
        let input = self.child.stdin.as_mut().context("no pipe to the teacher")?;
        input.write_all(commands.as_bytes()).context("the teacher is not listening")?;
        let mut lead = None;
        for line in (&mut self.output).lines() {
            match line?.as_str() {
                "readyok" => return lead.context("the teacher did not answer `eval`"),
                line => lead = lead_in(line).or(lead),
            }
        }
        bail!("the teacher ended")
    }
}

impl Drop for Teacher {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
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
