//! The `review` command: where games went wrong, and why.

mod html;
mod json;
mod output;
mod pgn;
mod text;
mod totals;
mod work;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result, bail};
use chess_core::Color;
use chess_core::tree::GameTree;
use chess_study::puzzles::OwnMistake;
use chess_study::review::{Judgement, Review};
use cli_support::Progress;
use cli_support::text::printable;

use self::output::Outputs;
use self::totals::Players;
use self::work::{News, Work};
use super::engine_option::EngineOption;
use chess_app::narration::review;
use chess_app::words::counted;
use chess_files::input::games;
use chess_files::input::scan::ScanOptions;
use chess_files::storage::mistakes;

const EXAMPLES: &str = "\
Ctrl-C keeps the games that are finished. To review on the board, open a game with `replay`.

Examples:
  chess-cli review game.pgn
  chess-cli review games.pgn --game 3 --html lesson.html
  chess-cli review games.pgn --player Vale -o annotated.pgn --train
  chess-cli review games.pgn --json | jq .white.accuracy

Exit status: 0 done, 1 a faulty game was skipped, 2 could not run, 130 interrupted.";

/// How soon a signal is noticed.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);
/// How much news may wait for a slow reader of the output.
const WAITING_NEWS: usize = 16;
/// The steps of one game's progress bar.
const STEPS: f64 = 1000.0;
const LONGEST_TIME: f64 = 3600.0;

/// Find the mistakes in games, and say why they are mistakes
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The PGN files, which may be .gz, .zst or .zip; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Only the games and mistakes of the player whose name has this in it
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    player: Option<String>,
    /// About how long a game takes on two cores; a short game takes less
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_time)]
    time: Duration,
    /// Write the games as annotated PGN; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write one page, with a graph and diagrams, that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object a game in place of the text
    #[arg(long)]
    json: bool,
    /// Keep that player's mistakes for `chess-cli puzzles`
    #[arg(long, requires = "player")]
    train: bool,
    #[command(flatten)]
    engine: EngineOption,
    #[command(flatten)]
    scan: ScanOptions,
}

/// A game with its finished review.
struct ReviewedGame {
    /// What to call its file; safe to print.
    file: String,
    number: u64,
    tree: GameTree,
    review: Review,
    /// The sides whose errors were asked for.
    sides: Vec<Color>,
    /// Made of those errors, for `--train`.
    puzzles: Vec<OwnMistake>,
}

impl ReviewedGame {
    fn errors(&self) -> impl Iterator<Item = Judgement<'_>> {
        self.review.errors(None).filter(|error| self.sides.contains(&error.mover()))
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut run = Run::new(Outputs::open(arguments)?);
    let (sender, news) = mpsc::sync_channel(WAITING_NEWS);
    let work = Work { arguments: arguments.clone(), engine: arguments.engine.choice()?, sender };
    let interrupted = watch_signals()?;
    // This thread stays free to hear a signal, even while the other waits for input.
    let worker = thread::spawn(move || work.run());
    let outcome = run.follow(&news, &interrupted).and_then(|()| {
        if interrupted.load(Ordering::Relaxed) {
            return Ok(None);
        }
        worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)).map(Some)
    });
    let (games, has_faults) = (run.outputs.games(), run.has_faults);
    run.finish(arguments, outcome.is_ok())?;
    games::blame_input(outcome.and_then(|errors| match (errors, &arguments.player) {
        (None, _) => {
            say(&format!("Interrupted, with {} finished.", counted(games as u64, "game")));
            Ok(ExitCode::from(130))
        }
        (Some(errors), Some(player)) if games == 0 && !has_faults && errors.unreadable == 0 => {
            bail!("no game has a player named `{player}`")
        }
        (Some(errors), _) => Ok(errors.exit_code(has_faults)),
    }))
}

/// What has been done with the news so far.
struct Run {
    outputs: Outputs,
    players: Players,
    has_faults: bool,
    /// How many puzzles were found, and how many of them were new.
    puzzles: (usize, usize),
    /// The bar of the earliest game under way, which game that is, and the steps shown.
    bar: Option<(Progress, (usize, u64), u64)>,
}

impl Run {
    fn new(outputs: Outputs) -> Self {
        let players = Players::default();
        Self { outputs, players, has_faults: false, puzzles: (0, 0), bar: None }
    }

    fn follow(&mut self, news: &Receiver<News>, interrupted: &AtomicBool) -> Result<()> {
        while !interrupted.load(Ordering::Relaxed) {
            match news.recv_timeout(SIGNAL_DELAY) {
                Ok(news) => self.take(news)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(())
    }

    fn take(&mut self, news: News) -> Result<()> {
        self.bar.take_if(|_| !matches!(news, News::Progress(..)));
        match news {
            News::Progress(place, done) => self.show_progress(place, done),
            News::Warnings(warnings) => warnings.iter().for_each(|line| say(line)),
            News::Fault(fault) => {
                self.has_faults = true;
                say(&format!("{fault} (skipped)"));
            }
            News::Game(game) => {
                self.players.add(&game);
                self.outputs.write(&game)?;
                self.puzzles.0 += game.puzzles.len();
                if !game.puzzles.is_empty() {
                    let puzzles = review::from_game(game.puzzles, &game.tree.tags);
                    self.puzzles.1 += mistakes::keep(&cli_support::data_folder()?, puzzles)?;
                }
            }
        }
        Ok(())
    }

    fn show_progress(&mut self, place: (usize, u64), done: f64) {
        self.bar.take_if(|(_, shown, _)| place < *shown);
        let new = || (Progress::of_steps(STEPS as u64), place, 0);
        let (bar, shown, steps) = self.bar.get_or_insert_with(new);
        if *shown == place {
            let before = std::mem::replace(steps, (done * STEPS) as u64);
            bar.advance(*steps - before);
        }
    }

    /// Whatever has gone wrong, the games that are finished are kept.
    fn finish(mut self, arguments: &Arguments, went_well: bool) -> Result<()> {
        self.bar = None;
        let players = if arguments.player.is_some() {
            self.players.all()
        } else {
            self.players.most_frequent()
        };
        let has_totals = went_well && self.outputs.games() > 1;
        let totals = if has_totals { self.outputs.write_totals(&players) } else { Ok(()) };
        if arguments.train && self.outputs.games() > 0 {
            let (found, new) = self.puzzles;
            let advice = if found > 0 { " Solve with `chess-cli puzzles`." } else { "" };
            say(&(review::kept(found, new) + advice));
        }
        self.outputs.finish().and(totals)
    }
}

fn watch_signals() -> Result<Arc<AtomicBool>> {
    let interrupted = Arc::<AtomicBool>::default();
    #[cfg(unix)]
    let signals =
        [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM];
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))
            .context("cannot watch for signals")?;
    }
    Ok(interrupted)
}

fn say(line: &str) {
    writeln!(io::stderr(), "{}", printable(line)).ok();
}

fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_TIME);
    let refusal = || format!("give seconds above 0 and up to {LONGEST_TIME}, such as 5 or 0.5");
    seconds.map(Duration::from_secs_f64).ok_or_else(refusal)
}
