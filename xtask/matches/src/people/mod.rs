//! The `people` command: how the rated levels err, beside people of the same ratings.

mod decisions;
pub(crate) mod fit;
mod judge;

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use chess_core::{Move, Score};
use chess_engine::human::Skill;
use chess_engine::uci::EngineCommand;
use chess_engine::{Engine, Level, Limits, Unwatched};
use indicatif::ProgressIterator;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use decisions::{Decision, Part};
use judge::Judge;

/// People count for a level if their rating is this near to its own.
const RATING_REACH: u16 = 150;
/// A level's mean fall may differ from people's by this share.
const FALL_TOLERANCE: f64 = 0.2;
/// Its gifts may be this many percentage points above theirs.
const GIFT_TOLERANCE: f64 = 0.5;
const HEADINGS: &str = "Player                    Moves  Mean fall  Blunders  Gifts  Same move";

/// Compare the errors of the rated levels with those of people, as Stockfish judges them
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// PGN files whose games have ratings, and an `[%eval]` for each move
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The games to use; calibrate on the fitting part only
    #[arg(long, value_enum, default_value = "held-out")]
    part: Part,
    /// The most positions for each rating. Each level plays those of every rating
    #[arg(long, default_value_t = 700)]
    positions: usize,
    /// Measure this skill in place of the levels; may be repeated
    #[arg(long = "skill", value_name = "DEPTH,CARE,HASTE,NOISE", value_parser = skill)]
    skills: Vec<Skill>,
    /// The command of the engine that judges the moves
    #[arg(long, value_name = "COMMAND", default_value = "stockfish")]
    judge: EngineCommand,
    /// Where its verdicts are kept for the next run
    #[arg(long, value_name = "FILE", default_value = "target/verdicts.tsv")]
    cache: PathBuf,
}

fn skill(text: &str) -> Result<Skill> {
    let [depth, care, haste, noise] = text.split(',').collect::<Vec<_>>()[..] else {
        anyhow::bail!("expected four numbers")
    };
    Ok(Skill {
        depth: depth.parse()?,
        care: care.parse()?,
        haste: haste.parse()?,
        noise: noise.parse()?,
    })
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut decisions = decisions::read(&arguments.files, arguments.part)?;
    decisions.retain(is_undecided_middlegame);
    decisions.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(0));
    let mut judge = Judge::new(arguments.judge.clone(), &arguments.cache)?;
    let mut output = io::stdout();
    let mut people = Vec::new();
    let mut positions = Vec::new();
    writeln!(output, "{HEADINGS}")?;
    // Too few people are rated below the default level.
    for rating in Level::all().filter(|&level| level >= Level::CASUAL).filter_map(Level::rating) {
        let peers =
            decisions.iter().filter(|decision| decision.rating.abs_diff(rating) < RATING_REACH);
        let peers: Vec<_> = peers.take(arguments.positions).collect();
        ensure!(!peers.is_empty(), "nobody is rated about {rating}");
        let errors = Errors::of(&peers, &mut judge, |decision| Some(decision.played))?;
        writeln!(output, "{:24} {errors}", format!("People rated about {rating}"))?;
        people.push((rating, errors));
        positions.extend(peers);
    }

    let mut measure = |name: String, skill| -> Result<Errors> {
        let mut engine = Engine::with_hash(0, 1);
        let errors = Errors::of(&positions, &mut judge, |decision| {
            engine.imitate(skill, &decision.game, &Limits::default(), &mut Unwatched)
        })?;
        writeln!(output, "{name:24} {errors} {:9.1}%", errors.same_moves)?;
        Ok(errors)
    };
    for &skill @ Skill { depth, care, haste, noise } in &arguments.skills {
        measure(format!("Skill {depth},{care},{haste},{noise}"), skill)?;
    }
    if !arguments.skills.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let mut code = ExitCode::SUCCESS;
    for level in Level::all() {
        let Some(rating) = level.rating() else { continue };
        let errors = measure(format!("Level {level}, rated {rating}"), Skill::at(rating))?;
        if people.iter().any(|(theirs, people)| *theirs == rating && !errors.are_like(people)) {
            eprintln!("Level {level} does not err like people rated {rating}");
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}

/// After move 5, with the score within four pawns.
fn is_undecided_middlegame(decision: &Decision) -> bool {
    decision.game.position().move_number().number > 5
        && matches!(decision.score, Some(Score::Centipawns(-400..=400)))
}

/// A row of the table. All but the first two are percentages of the moves.
#[derive(Default)]
struct Errors {
    moves: usize,
    mean_fall: f64,
    blunders: f64,
    gifts: f64,
    same_moves: f64,
}

impl Errors {
    fn of(
        decisions: &[&Decision],
        judge: &mut Judge,
        mut player: impl FnMut(&Decision) -> Option<Move>,
    ) -> Result<Self> {
        let mut errors = Self { moves: decisions.len(), ..Self::default() };
        let percent = |is_counted| 100.0 * f64::from(is_counted) / decisions.len() as f64;
        for decision in decisions.iter().progress() {
            let chosen = player(decision).context("there is no move")?;
            let cost = judge.cost(decision.game.position(), chosen)?;
            errors.mean_fall += cost.fall / decisions.len() as f64;
            errors.blunders += percent(cost.is_blunder);
            errors.gifts += percent(cost.is_gift);
            errors.same_moves += percent(chosen == decision.played);
        }
        Ok(errors)
    }

    fn are_like(&self, people: &Self) -> bool {
        (self.mean_fall / people.mean_fall - 1.0).abs() <= FALL_TOLERANCE
            && self.gifts <= people.gifts + GIFT_TOLERANCE
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, mean_fall, blunders, gifts, .. } = self;
        write!(formatter, "{moves:6} {mean_fall:10.2} {blunders:8.1}% {gifts:5.1}%")
    }
}
