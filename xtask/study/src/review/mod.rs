//! Measures game review against lichess's analysis and puzzles.
//!
//! See `docs/maintainers/review.md`.

mod marks;
mod motifs;
mod rate;
mod reasons;
mod reviewer;
mod speed;

use std::process::ExitCode;

use anyhow::Result;

/// Measure game review; the exit status is 1 if a target is missed
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Compare marks and accuracies with lichess's, on the even-numbered games of a file
    Marks(marks::Arguments),
    /// Fit the scale of scores to lichess's, on the odd-numbered games of a file
    Scale(marks::Arguments),
    /// Compare motifs with the themes of lichess's puzzles
    Motifs(motifs::Arguments),
    /// Count the reasons that name a cause, and have another engine check what they claim
    Reasons(reasons::Arguments),
    /// Time the review of games of about 40 moves
    Speed(speed::Arguments),
}

pub(crate) fn run(command: &Command) -> Result<ExitCode> {
    let meets_targets = match command {
        Command::Marks(arguments) => marks::compare(arguments)?,
        Command::Scale(arguments) => marks::fit(arguments).map(|()| true)?,
        Command::Motifs(arguments) => motifs::compare(arguments)?,
        Command::Reasons(arguments) => reasons::audit(arguments)?,
        Command::Speed(arguments) => speed::measure(arguments)?,
    };
    Ok(ExitCode::from(u8::from(!meets_targets)))
}
