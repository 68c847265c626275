//! `review --new`: the user's games that have no review, a line each.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_app::review::new_games::words::{self, COLUMNS, WORD_COLUMNS};
use chess_app::review::new_games::{Job, News, Reviewed, Tally};
use chess_files::found::Found;
use chess_files::mistakes;
use cli_support::Progress;
use cli_support::text::printable;
use tui_kit::text::pad;

use super::arguments::Arguments;
use super::game::ReviewedGame;
use super::json;
use super::lapses::LapseFinder;

/// The steps of the progress bar for one game.
const STEPS: f64 = 1000.0;

pub(super) fn run(arguments: &Arguments, interrupted: &AtomicBool) -> Result<ExitCode> {
    let profile = &arguments.profile;
    let job = Job {
        library: profile.library()?,
        data_folder: profile.data_folder()?,
        engine: arguments.engine.choice(),
        time: arguments.time,
        threads: arguments.scan.threads,
    };
    let mut report = Report::new(arguments)?;
    let mut printed = Ok(());
    let cannot_print = AtomicBool::new(false);
    let should_stop =
        || interrupted.load(Ordering::Relaxed) || cannot_print.load(Ordering::Relaxed);
    let outcome = job.run(&should_stop, &mut |news| {
        if let Err(error) = report.take(news) {
            printed = Err(error);
            cannot_print.store(true, Ordering::Relaxed);
        }
    });
    let Report { tally, bar, .. } = report;
    drop(bar);
    printed?;

    let Found { value: due, damage } = mistakes::count_due(&job.data_folder);
    warn(&damage);
    if tally.new > 0 {
        warn(&[words::summary(&tally, due)]);
    }
    outcome?;
    if interrupted.load(Ordering::Relaxed) {
        warn(&[format!("Interrupted. `{}` goes on from here.", profile.command("review --new"))]);
        return Ok(ExitCode::from(130));
    }
    if tally.new == 0 {
        warn(&[words::nothing_to_do(&tally)]);
    }
    warn(&advice(&tally, due, profile));
    Ok(ExitCode::from(u8::from(tally.skipped > 0)))
}

/// What to do next.
fn advice(tally: &Tally, mistakes_due: usize, profile: &Profile) -> Vec<String> {
    let steps = [
        (tally.own == 0, "Bring in your games", "import --lichess USER"),
        (tally.own == 0, "Or take them from a file", "import FILE --player NAME"),
        (tally.own > 0 && tally.new == 0, "Fetch your latest games", "import"),
        (mistakes_due > 0, "Solve your mistakes", "puzzles"),
        (tally.own > 0, "See what costs you most", "stats"),
    ];
    let steps = steps.into_iter().filter(|&(applies, ..)| applies);
    steps.map(|(_, purpose, command)| format!("{purpose}: {}", profile.command(command))).collect()
}

/// Prints the job's news.
struct Report<'a> {
    arguments: &'a Arguments,
    lapses: Option<LapseFinder>,
    tally: Tally,
    bar: Progress,
    steps_shown: u64,
}

impl<'a> Report<'a> {
    fn new(arguments: &'a Arguments) -> Result<Self> {
        Ok(Self {
            arguments,
            lapses: LapseFinder::load(arguments)?,
            tally: Tally::default(),
            bar: Progress::never(),
            steps_shown: 0,
        })
    }

    /// A game's JSON, or its row with any lapse from the repertoire under it.
    fn describe(&self, game: Reviewed) -> String {
        let row = row(words::cells(&game));
        let Reviewed { handle, tree, side, review, puzzles } = game;
        let file = printable(&handle.path().to_string_lossy()).into_owned();
        let number = handle.number();
        let sides = vec![side];
        let lapse = self.lapses.as_ref().and_then(|it| it.find(&tree, &sides, self.arguments));
        let game = ReviewedGame { file, number, tree, review, sides, lapse, puzzles };
        if self.arguments.json {
            return json::line(&game);
        }
        match game.lapse_in_words() {
            Some(lapse) => format!("{row}\n  {lapse}."),
            None => row,
        }
    }

    fn take(&mut self, news: News<Box<Reviewed>>) -> Result<()> {
        self.tally.add(&news);
        match news {
            News::Waiting => warn(&[words::WAITING.to_owned()]),
            News::Listed { new: 0, .. } | News::Kept(_) => {}
            News::Listed { new, .. } => {
                self.bar = Progress::of_steps((new as f64 * STEPS) as u64);
                if !self.arguments.json {
                    writeln!(io::stdout(), "{}", row(COLUMNS.map(|(title, _)| title.to_owned())))?;
                }
            }
            News::Advanced(_) => {
                let steps = ((self.tally.done * STEPS) as u64).max(self.steps_shown);
                self.bar.advance(steps - self.steps_shown);
                self.steps_shown = steps;
            }
            News::Reviewed(game) => {
                let line = self.describe(*game);
                self.bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
            }
            News::Skipped(why) | News::Damage(why) => self.bar.suspend(|| warn(&[why])),
        }
        Ok(())
    }
}

fn row(cells: [String; COLUMNS.len()]) -> String {
    let aligned = |(index, cell): (usize, String)| {
        let width = usize::from(COLUMNS[index].1);
        if index < WORD_COLUMNS { pad(&cell, width) } else { format!("{cell:>width$}") }
    };
    cells.into_iter().enumerate().map(aligned).collect::<Vec<_>>().join("  ")
}
