//! How many mistakes and blunders get a cause, and whether another engine bears the reasons out.

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use chess_core::{Game, Move, Position, Score};
use chess_engine::uci::{EngineCommand, UciEngine};
use chess_engine::{Analyser, Limits, Unwatched};
use chess_study::review::{Cause, Judgement, Mark, Reason, Review, winning_chances};
use cli_support::Progress;

use super::rate::Rate;
use super::reviewer::{ReviewOptions, Reviewer, main_line, read_games};

const CAUSE_TARGET: f64 = 85.0;
const DOUBT_TARGET: f64 = 2.0;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Any games
    file: PathBuf,
    /// Review at most this many
    #[arg(long, default_value_t = 60)]
    games: usize,
    /// The command of the engine that judges
    #[arg(long, value_name = "COMMAND", default_value = "stockfish")]
    judge: EngineCommand,
    /// The nodes of each of its searches
    #[arg(long, default_value_t = 200_000)]
    nodes: u64,
    /// Use lichess's evaluations where a game has them, as a review does; by default all is searched
    #[arg(long)]
    use_evaluations: bool,
    /// Print each reason with its position, its two lines and any doubt
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    options: ReviewOptions,
}

/// An engine that had no part in the review.
struct Judge {
    engine: Box<dyn Analyser>,
    limits: Limits,
}

pub(super) fn audit(arguments: &Arguments) -> Result<bool> {
    let games = read_games(&arguments.file)?;
    let games = &games[..games.len().min(arguments.games)];
    let mut reviewer = Reviewer::new(&arguments.options)?;
    let engine = Box::new(UciEngine::start(arguments.judge.clone(), &[])?);
    let mut judge = Judge { engine, limits: Limits::nodes(arguments.nodes) };
    let progress = Progress::of_steps(games.len() as u64);
    let mut explained = Rate::default();
    let mut doubted = Rate::default();
    let mut doubted_by_cause = BTreeMap::<&str, Rate>::new();
    for tree in games {
        let review = if arguments.use_evaluations {
            Review::of(tree, reviewer.effort)
        } else {
            Review::new(main_line(tree))
        };
        let review = reviewer.review(review, |_| {})?;
        for error in review.errors(None).filter(|error| error.mark() >= Some(Mark::Mistake)) {
            let reason = error.reason().context("an error has no reason")?;
            let doubt = judge.doubt(&review.game_before(error.ply), &error, &reason)?;
            let cause = reason.cause().map_or("none", Cause::name);
            explained.add(reason.cause().is_some());
            doubted.add(doubt.is_some());
            doubted_by_cause.entry(cause).or_default().add(doubt.is_some());
            if arguments.list {
                writeln!(stdout(), "{} | {cause} | {}", row(&error), doubt.unwrap_or_default())?;
            }
        }
        progress.advance(1);
    }
    drop(progress);
    let name = judge.engine.name();
    writeln!(stdout(), "mistakes and blunders with a cause: {explained}, target {CAUSE_TARGET}%")?;
    writeln!(stdout(), "reasons that {name} doubts: {doubted}, target {DOUBT_TARGET}%")?;
    for (cause, rate) in doubted_by_cause {
        writeln!(stdout(), "  {cause:<24}{rate}")?;
    }
    Ok(explained.percent() >= CAUSE_TARGET && doubted.percent() <= DOUBT_TARGET)
}

impl Judge {
    /// The first thing in `reason` that it does not bear out. `game` ends just before the error.
    fn doubt(&mut self, game: &Game, error: &Judgement, reason: &Reason) -> Result<Option<String>> {
        self.engine.new_game()?;
        let best = error.best().context("an error has no better move")?;
        let scores = [self.score_of(game, best)?, self.score_of(game, error.played)?];
        if !is_better(scores) {
            return Ok(Some(format!(
                "the better move scores {}, against {}",
                scores[0], scores[1]
            )));
        }
        for claim in reason.claims() {
            if !claim.holds(game, &mut *self.engine, &self.limits, &mut Unwatched)? {
                let line = line_text(game.position(), &claim.line);
                return Ok(Some(format!("no {:?} after {line}", claim.outcome)));
            }
        }
        Ok(None)
    }

    fn score_of(&mut self, game: &Game, chosen: Move) -> Result<Score> {
        let limits = self.limits.clone().among([chosen]);
        let found = self.engine.analyse(game, &limits, &mut Unwatched)?;
        Ok(found.context("the judge found no move")?.score())
    }
}

/// Whether the first score is the better.
fn is_better([good, poor]: [Score; 2]) -> bool {
    match (good, poor) {
        // Winning chances do not tell a quick mate from a slow one.
        (Score::Mate(quick @ 1..), Score::Mate(slow @ 1..)) => quick < slow,
        _ => winning_chances(good) > winning_chances(poor),
    }
}

/// The position, the scores, both lines and the sentence.
fn row(error: &Judgement) -> String {
    let position = error.position();
    let played = line_text(position, &[&[error.played], error.reply].concat());
    let better = line_text(position, error.best_line());
    let sentence = error.explanation().unwrap_or_default();
    format!("{position} | {played} ({}) | {better} ({}) | {sentence}", error.after, error.before)
}

fn line_text(start: &Position, line: &[Move]) -> String {
    let mut position = start.clone();
    let san = |&next: &Move| {
        let text = position.san(next);
        position = position.after(next);
        text
    };
    line.iter().map(san).collect::<Vec<_>>().join(" ")
}
