//! Our motifs beside the themes of lichess's puzzles, each of which starts with a real error.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use chess_core::{Game, Position};
use chess_study::motifs::Motif;
use chess_study::review::Review;
use cli_support::Progress;

use super::rate::Rate;
use super::reviewer::{ReviewOptions, Reviewer};

/// A row counts if it has just one of these themes.
const COMPARED: [Motif; 5] =
    [Motif::HangingPiece, Motif::Fork, Motif::Skewer, Motif::DiscoveredAttack, Motif::Mate];

const FOUND_TARGET: f64 = 80.0;
const FORK_TARGET: f64 = 85.0;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Puzzles in lichess's CSV
    file: PathBuf,
    /// Pass over this many rows; the rules for motifs were written with the first 3,400 in sight
    #[arg(long, default_value_t = 3_400)]
    skip: usize,
    /// Review the errors of this many rows
    #[arg(long, default_value_t = 350)]
    rows: usize,
    /// Print each row on which we differ
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    options: ReviewOptions,
}

pub(super) fn compare(arguments: &Arguments) -> Result<bool> {
    let path = &arguments.file;
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut reviewer = Reviewer::new(&arguments.options)?;
    let progress = Progress::of_steps(arguments.rows as u64);
    let mut found = Rate::default();
    let mut forks = Rate::default();
    let mut by_theme = BTreeMap::<Motif, Rate>::new();
    for row in text.lines().skip(1 + arguments.skip).take(arguments.rows) {
        let [_, fen, moves, _, _, _, _, themes, ..] = row.split(',').collect::<Vec<_>>()[..] else {
            bail!("`{row}` is not a row of lichess's puzzles");
        };
        let themes: Vec<Motif> = themes.split(' ').filter_map(|theme| theme.parse().ok()).collect();
        let mut game = Game::new(fen.parse::<Position>()?);
        game.play(game.position().read_move(moves.split(' ').next().unwrap_or_default())?)?;
        let review = reviewer.review(Review::new(game), |_| {})?;
        let error = review.judgement(0).context("the move was not judged")?;
        let motifs = error.motifs();

        let mut agrees = true;
        if let [&theme] = themes.iter().filter(|it| COMPARED.contains(it)).collect::<Vec<_>>()[..] {
            agrees = motifs.contains(&theme);
            found.add(agrees);
            by_theme.entry(theme).or_default().add(agrees);
        }
        if motifs.contains(&Motif::Fork) {
            agrees &= themes.contains(&Motif::Fork);
            forks.add(themes.contains(&Motif::Fork));
        }
        if arguments.list && !agrees {
            let reason = error.explanation().unwrap_or_default();
            writeln!(stdout(), "{fen} | {moves} | {themes:?} | {motifs:?} {reason}")?;
        }
        progress.advance(1);
    }
    drop(progress);
    writeln!(stdout(), "a row's one theme is among our motifs: {found}, target {FOUND_TARGET}%")?;
    for (theme, rate) in by_theme {
        writeln!(stdout(), "  {:<18}{rate}", theme.theme())?;
    }
    writeln!(stdout(), "our fork is among its themes: {forks}, target {FORK_TARGET}%")?;
    Ok(found.percent() >= FOUND_TARGET && forks.percent() >= FORK_TARGET)
}
