//! Our marks and accuracies beside lichess's, and the scale that brings them together.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use chess_core::tree::{GameTree, NodeId};
use chess_core::{Color, Score};
use chess_study::review::{Mark, Review, Scale};
use cli_support::Progress;

use super::rate::Rate;
use super::reviewer::{ReviewOptions, Reviewer, main_line, read_games};

const AGREEMENT_TARGET: f64 = 93.0;
const ACCURACY_TARGET: f64 = 3.5;

/// A short search sees only part of a swing, so the fitted scale is tried at these percentages.
/// More finds a few more blunders, but makes accuracies too low.
const STRETCHES: [i32; 5] = [100, 105, 110, 115, 120];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Games with lichess's [%eval] on every move
    file: PathBuf,
    /// Review at most this many
    #[arg(long, default_value_t = 40)]
    games: usize,
    /// Multiply lichess's scores by this; 0.77 brings those of 2021 to its scale of 2025
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    rescale: f64,
    /// Print each of our errors with its reason, and each blunder on which we differ
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    options: ReviewOptions,
}

/// One game as we see it, and as lichess does.
struct Pair {
    ours: Review,
    theirs: Review,
}

pub(super) fn compare(arguments: &Arguments) -> Result<bool> {
    report(&review_half(arguments, 1)?)
}

/// Gives each knot the score that has the same rank among lichess's as the knot has among ours.
/// Least squares would pull every score towards level, and so shrink the swings that marks rest on.
pub(super) fn fit(arguments: &Arguments) -> Result<()> {
    let mut pairs = review_half(arguments, 0)?;
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for pair in &pairs {
        let unscaled = pair.ours.clone().with_scale(Scale::IDENTITY);
        for ply in 1..=unscaled.plies() {
            if let (Some(Score::Centipawns(our)), Some(Score::Centipawns(their))) =
                (unscaled.score(ply), pair.theirs.score(ply))
            {
                ours.push(our.abs());
                theirs.push(their.abs());
            }
        }
    }
    ensure!(!ours.is_empty(), "the games have no evaluations");
    ours.sort_unstable();
    theirs.sort_unstable();
    let rank = |knot| ours.partition_point(|&score| score < knot).min(ours.len() - 1);
    writeln!(stdout(), "In use, {:?}:", Scale::FITTED)?;
    report(&pairs)?;
    for stretch in STRETCHES {
        let scale = Scale(Scale::KNOTS.map(|knot| theirs[rank(knot)] * stretch / 100));
        let positions = ours.len();
        writeln!(stdout(), "\nFitted on {positions} positions, at {stretch}%, {scale:?}:")?;
        for pair in &mut pairs {
            pair.ours = pair.ours.clone().with_scale(scale);
        }
        report(&pairs)?;
    }
    Ok(())
}

fn review_half(arguments: &Arguments, first: usize) -> Result<Vec<Pair>> {
    let games = read_games(&arguments.file)?;
    let games: Vec<&GameTree> = games.iter().skip(first).step_by(2).take(arguments.games).collect();
    let mut reviewer = Reviewer::new(&arguments.options)?;
    let progress = Progress::of_steps(games.len() as u64);
    let rescale = |score| match score {
        Score::Centipawns(lead) => Score::Centipawns((f64::from(lead) * arguments.rescale) as i32),
        Score::Mate(_) => score,
    };
    let review = |tree: &GameTree| {
        let nodes = tree.line_after(NodeId::ROOT);
        let scores = nodes.map(|node| tree.notes(node).evaluation().map(rescale));
        let ours = reviewer.review(Review::new(main_line(tree)), |_| {})?;
        progress.advance(1);
        let pair = Pair { ours, theirs: Review::from_scores(main_line(tree), scores) };
        if arguments.list {
            progress.suspend(|| list(&pair))?;
        }
        Ok(pair)
    };
    games.into_iter().map(review).collect()
}

/// Prints our errors, and lichess's blunders.
fn list(pair: &Pair) -> Result<()> {
    for (our, their) in pair.ours.judgements().zip(pair.theirs.judgements()) {
        let marks = [our.mark(), Mark::between(their.before, their.after)];
        if marks[0].is_none() && marks[1] != Some(Mark::Blunder) {
            continue;
        }
        let marks = marks.map(|mark| mark.map_or("none", |it| it.noun(1))).join(" / ");
        let swings = [our, their].map(|it| format!("{} to {}", it.before, it.after)).join(" / ");
        let reason = our.reason().map(|reason| reason.to_string()).unwrap_or_default();
        writeln!(stdout(), "{} | {marks} | {swings} | {} {reason}", our.position(), our.san())?;
    }
    Ok(())
}

fn report(pairs: &[Pair]) -> Result<bool> {
    let mut found = Rate::default();
    let mut confirmed = Rate::default();
    let mut gaps = Vec::new();
    for Pair { ours, theirs } in pairs {
        for (our, their) in ours.judgements().zip(theirs.judgements()) {
            let marks = [our.mark(), Mark::between(their.before, their.after)];
            let agree = marks.iter().all(|&mark| mark >= Some(Mark::Mistake));
            for (mark, rate) in marks.into_iter().zip([&mut confirmed, &mut found]) {
                if mark == Some(Mark::Blunder) {
                    rate.add(agree);
                }
            }
        }
        let accuracy = |review: &Review, side| Some(review.performance(side)?.accuracy);
        let gap = |side| Some(accuracy(ours, side)? - accuracy(theirs, side)?);
        gaps.extend(Color::ALL.into_iter().filter_map(gap));
    }
    let mean = |sum: f64| sum / gaps.len().max(1) as f64;
    let gap = mean(gaps.iter().map(|gap| gap.abs()).sum());
    let bias = mean(gaps.iter().sum());
    writeln!(
        stdout(),
        "{} games\n\
         lichess's blunders that we mark ? or ??: {found}, target {AGREEMENT_TARGET}%\n\
         our blunders that it marks ? or ??:      {confirmed}, target {AGREEMENT_TARGET}%\n\
         mean difference in accuracy:             {gap:.2} ({bias:+.2} with signs), target {ACCURACY_TARGET}",
        pairs.len()
    )?;
    Ok(found.percent().min(confirmed.percent()) >= AGREEMENT_TARGET && gap <= ACCURACY_TARGET)
}
