//! The `review` command: where games went wrong, and why.

mod arguments;
mod game;
mod html;
mod json;
mod lapses;
mod new_games;
mod output;
mod text;
mod totals;
mod training;
mod work;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result, bail};
use chess_app::exit::warn;
use chess_app::words::counted;
use chess_files::input::scan::FileErrors;
use chess_study::identity::Identity;
use cli_support::{OutputFile, Progress};

pub(crate) use self::arguments::Arguments;
use self::game::ReviewedGame;
use self::lapses::LapseFinder;
use self::output::Outputs;
use self::totals::Players;
use self::training::Training;
use self::work::{GamePlace, Message, Work};

/// How soon a signal is noticed.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);
/// How many messages may wait for a slow reader of the output.
const MAX_WAITING_MESSAGES: usize = 16;
/// The steps of one game's progress bar.
const STEPS: f64 = 1000.0;

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    if arguments.new {
        return new_games::run(arguments, &*watch_signals()?);
    }
    let trainee =
        if arguments.train { Some(arguments.profile.library()?.identity()) } else { None };
    let mut run = Run {
        outputs: Outputs::open(arguments)?,
        players: Players::new(arguments.player.is_some()),
        has_faults: false,
        training: trainee.clone().map(Training::new),
        bar: None,
    };
    let ending = run.follow_worker(arguments, trainee).unwrap_or_else(Ending::Failed);
    let games = run.outputs.games();
    let has_faults = run.has_faults;
    let finished = run.finish(arguments, &ending);
    let errors = match ending {
        Ending::Done(errors) => errors,
        Ending::Interrupted => {
            warn(&[format!("Interrupted, with {} finished.", counted(games as u64, "game"))]);
            warn_of_failure(finished);
            return Ok(ExitCode::from(130));
        }
        Ending::Failed(error) => {
            warn_of_failure(finished);
            return Err(error);
        }
    };
    finished?;
    if let Some(player) = &arguments.player
        && games == 0
        && !has_faults
        && errors.unreadable == 0
    {
        bail!("no game has a player named `{player}`");
    }
    Ok(errors.exit_code(has_faults))
}

/// Why the reviewing stopped.
enum Ending {
    /// Every file was tried, with these errors.
    Done(FileErrors),
    Interrupted,
    Failed(anyhow::Error),
}

/// What has been done with the worker's messages so far.
struct Run {
    outputs: Outputs,
    players: Players,
    has_faults: bool,
    training: Option<Training>,
    bar: Option<GameBar>,
}

/// The progress bar of the earliest game under way.
struct GameBar {
    progress: Progress,
    game: GamePlace,
    steps_shown: u64,
}

impl Run {
    /// This thread stays free to hear a signal, even while the worker waits for input.
    fn follow_worker(
        &mut self,
        arguments: &Arguments,
        trainee: Option<Identity>,
    ) -> Result<Ending> {
        let interrupted = watch_signals()?;
        let (sender, messages) = mpsc::sync_channel(MAX_WAITING_MESSAGES);
        let lapses = LapseFinder::load(arguments)?;
        let work = Work { arguments: arguments.clone(), trainee, lapses, sender };
        let worker = thread::spawn(move || work.run());
        while !interrupted.load(Ordering::Relaxed) {
            match messages.recv_timeout(SIGNAL_DELAY) {
                Ok(message) => self.handle(message, arguments)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        if interrupted.load(Ordering::Relaxed) {
            return Ok(Ending::Interrupted);
        }
        let errors = worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        Ok(Ending::Done(errors))
    }

    fn handle(&mut self, message: Message, arguments: &Arguments) -> Result<()> {
        if !matches!(message, Message::Progress(..)) {
            self.bar = None;
        }
        match message {
            Message::Progress(game, done) => self.show_progress(game, done),
            Message::Warnings(warnings) => warn(&warnings),
            Message::Fault(fault) => {
                self.has_faults = true;
                warn(&[format!("{fault} (skipped)")]);
            }
            Message::Game(game) => self.add_game(*game, arguments)?,
        }
        Ok(())
    }

    fn add_game(&mut self, game: ReviewedGame, arguments: &Arguments) -> Result<()> {
        self.players.add(&game);
        self.outputs.write(&game)?;
        if let Some(training) = &mut self.training {
            training.add(game, arguments);
        }
        Ok(())
    }

    fn show_progress(&mut self, game: GamePlace, done: f64) {
        self.bar.take_if(|bar| game < bar.game);
        let bar = self.bar.get_or_insert_with(|| GameBar {
            progress: Progress::of_steps(STEPS as u64),
            game,
            steps_shown: 0,
        });
        if bar.game == game {
            let steps = (done * STEPS) as u64;
            bar.progress.advance(steps - bar.steps_shown);
            bar.steps_shown = steps;
        }
    }

    /// Whatever has gone wrong, the games that are finished are kept, unless that would cost an
    /// earlier output.
    fn finish(mut self, arguments: &Arguments, ending: &Ending) -> Result<()> {
        self.bar = None;
        let players = if arguments.player.is_some() {
            self.players.all()
        } else {
            self.players.most_frequent()
        };
        let has_totals = self.outputs.games() > 1 && !matches!(ending, Ending::Failed(_));
        let totals = if has_totals { self.outputs.write_totals(&players) } else { Ok(()) };
        let trained = self.training.map_or(Ok(Vec::new()), |training| training.finish(arguments));
        let trained = trained.map(|lines| warn(&lines));
        let is_whole = matches!(ending, Ending::Done(errors) if *errors == FileErrors::default());
        let commit = if is_whole { OutputFile::commit } else { OutputFile::commit_partial };
        self.outputs.finish(commit).and(totals).and(trained)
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

/// Reports an error that must not hide the reason why the review stopped.
fn warn_of_failure(outcome: Result<()>) {
    if let Err(error) = outcome {
        warn(&[format!("{error:#}")]);
    }
}
