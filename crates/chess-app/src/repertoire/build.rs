//! Writing a first repertoire from the user's games, for the command and the screen alike.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chess_core::Color;
use chess_files::input::pipeline::{self, Threads};
use chess_files::library::Library;
use chess_files::repertoires::Sources;
use chess_study::repertoire::build::{Assessment, Habits, OpeningMoves, Question};
use cli_support::text::printable;
use cli_support::{OutputFile, is_standard_stream};

use crate::engine::{AnyEngine, EngineChoice, Stopwatch, effort};
use crate::words::{counted, damaged_library};

/// Fewer games than this show no habits.
const FEWEST_GAMES: usize = 3;

/// Openings change over the years, so only this many of the latest games count.
const MOST_GAMES: usize = 1000;

/// About how long the engines think in all, on two cores.
const THINKING_TIME: Duration = Duration::from_secs(10);

/// No search gets more of that time than if there were this many.
const FEWEST_SEARCHES: usize = 150;

/// Whose games are to make a repertoire, and what judges them.
#[derive(Clone, Debug)]
pub struct BuildJob {
    /// The games.
    pub library: Library,
    /// Where the new file is remembered.
    pub data_folder: PathBuf,
    /// The colour of the repertoire.
    pub side: Color,
    /// What finds the errors.
    pub engine: EngineChoice,
}

/// What was written. It prints as a sentence.
#[derive(Clone, Debug)]
pub struct Built {
    /// The file; `None` for a stream, which cannot be remembered.
    pub path: Option<PathBuf>,
    /// A sentence for each damaged file of the library.
    pub damage: Vec<String>,
    side: Color,
    games: usize,
    chapters: usize,
    positions: usize,
    warnings: usize,
}

/// Writes the repertoire to `file`, and remembers that. `show` hears how many positions have been
/// judged, and of how many.
///
/// # Errors
///
/// If there are too few games, an engine fails, `stop` is set, or the file cannot be written or
/// remembered. Only in the last case has it been written.
pub fn build(
    job: &BuildJob,
    mut file: OutputFile,
    stop: &AtomicBool,
    show: impl FnMut(usize, usize) + Send,
) -> Result<Built> {
    let side = job.side;
    let found = job.library.scan(|game, text| {
        if game.side == Some(side) { OpeningMoves::of(text, game.result) } else { None }
    });
    let mut games = found.value;
    games.truncate(MOST_GAMES);
    let owned = format!("your library has {} as {side}", counted(games.len() as u64, "game"));
    ensure!(
        games.len() >= FEWEST_GAMES,
        "{owned}, which is too few to show what you usually play; import more games first"
    );
    let habits = Habits::new(side, &games);
    let questions = habits.questions();
    ensure!(!questions.is_empty(), "{owned}, and no two begin alike; import more games first");

    let draft = habits.draft(&judge(&questions, &job.engine, stop, show)?);
    for chapter in &draft.chapters {
        write!(file, "{chapter}")?;
    }
    let path = file.path().to_owned();
    file.commit()?;
    let is_kept = !is_standard_stream(&path) && path.is_file();
    if is_kept {
        remember(&path, job)?;
    }
    Ok(Built {
        path: is_kept.then_some(path),
        damage: found.damage.iter().map(|cause| damaged_library(cause)).collect(),
        side,
        games: games.len(),
        chapters: draft.chapters.len(),
        positions: draft.positions,
        warnings: draft.warnings,
    })
}

fn remember(path: &Path, job: &BuildJob) -> Result<()> {
    let failure = || format!("{} is written, but cannot be remembered", path.display());
    let mut sources = Sources::open(&job.data_folder).with_context(failure)?;
    sources.add_file(path, job.side).with_context(failure)?;
    Ok(())
}

/// One thread's engine, and the question that it is at.
#[derive(Default)]
struct Judge<'a> {
    engine: Option<AnyEngine>,
    question: Option<&'a Question>,
    assessment: Option<Assessment>,
    failure: Option<anyhow::Error>,
}

/// Answers `questions` on every core.
fn judge(
    questions: &[Question],
    choice: &EngineChoice,
    stop: &AtomicBool,
    mut show: impl FnMut(usize, usize) + Send,
) -> Result<Vec<Assessment>> {
    let searches: usize = questions.iter().map(Question::searches).sum();
    let limits = effort(choice, THINKING_TIME).limits(1.0 / searches.max(FEWEST_SEARCHES) as f64);
    let should_stop = || stop.load(Ordering::Relaxed);
    let answer = |judge: &mut Judge| {
        let engine = match &mut judge.engine {
            Some(running) => running,
            none => none.insert(choice.start()?),
        };
        if let Some(question) = judge.question {
            judge.assessment =
                question.ask(&mut **engine, &limits, || Stopwatch::start(&should_stop))?;
        }
        anyhow::Ok(())
    };
    let mut unasked = questions.iter();
    let mut assessments = Vec::new();
    show(0, questions.len());
    pipeline::run(
        Threads::exactly(Threads::default().count().min(questions.len())),
        |judge: &mut Judge| {
            judge.question = unasked.next();
            Ok(judge.question.is_some())
        },
        |judge| judge.failure = answer(judge).err(),
        |judge| {
            ensure!(!should_stop(), "the build was stopped, and nothing was written");
            assessments.extend(judge.assessment.take());
            show(assessments.len(), questions.len());
            judge.failure.take().map_or(Ok(()), Err)
        },
    )?;
    Ok(assessments)
}

impl fmt::Display for Built {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count: usize, noun| counted(count as u64, noun);
        let place = self.path.as_ref().map(|path| format!(" to {}", path.display()));
        write!(
            formatter,
            "Wrote {} in {}{}, from your {} as {}. ",
            count(self.positions, "move"),
            count(self.chapters, "chapter"),
            printable(&place.unwrap_or_default()),
            count(self.games, "game"),
            self.side,
        )?;
        match self.warnings {
            0 => write!(formatter, "The engine found no error among them."),
            1 => write!(formatter, "It warns of 1 error of yours, and has a better move."),
            errors => write!(formatter, "It warns of {errors} errors of yours, with better moves."),
        }
    }
}
