//! The `puzzles` command.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use chess_study::filter::RatingRange;
use chess_study::puzzles::{Exercise, Progress, PuzzleFilter, built_in};
use cli_support::text::printable;
use cli_support::{OutputFile, Overwrite, Store};
use tui_kit::ColorDepth;

use super::engine_option::EngineOption;
use chess_app::exit_message::ExitMessage;
use chess_app::lines::{self, console};
use chess_app::narration::{Reply, puzzle as words};
use chess_app::screens::{self, Destination};
use chess_app::session::puzzle::{PuzzleSession, SavedProgress, Source};
use chess_app::theme::ThemeArguments;
use chess_app::words::counted;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::{self, FaultyInput};
use chess_files::input::is_standard_stream;
use chess_files::input::puzzles::{PuzzleFile, Row};
use chess_files::open_game::Audience;
use chess_files::puzzle_progress::{self, StoredProgress};

const EXAMPLES: &str = "\
Without a terminal, moves are read one a line, and no progress is changed.

Examples:
  chess-cli puzzles                                Your own mistakes, then puzzles near your rating
  chess-cli puzzles --theme fork                   Only forks
  chess-cli puzzles lichess_db_puzzle.csv.zst --rating 1400..1600
  chess-cli puzzles --own --export mistakes.pgn    Write your own mistakes as PGN";

/// Solve puzzles: your own mistakes, the built-in set, or those of a file
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
// Here a theme is what a puzzle is about, as it is on lichess.
#[command(mut_arg("theme", |colours| colours.long("board").value_name("COLOURS")))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Arguments {
    /// lichess's puzzle CSV, PGN exercises or EPD, which may be .gz, .zst or .zip
    file: Option<PathBuf>,
    /// Only puzzles rated from A to B; either end may be left out
    #[arg(long, value_name = "A..B")]
    rating: Option<RatingRange>,
    /// Only puzzles with this theme, such as fork or backRankMate; may be repeated
    #[arg(long = "theme", value_name = "NAME")]
    puzzle_themes: Vec<String>,
    /// Only your own mistakes, due or not
    #[arg(long, conflicts_with = "file")]
    own: bool,
    /// Also set the puzzles of FILE that you have tried before
    #[arg(long, requires = "file")]
    again: bool,
    /// Write the puzzles as PGN instead of setting them; `-` is standard output
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Let --export replace a file
    #[arg(long, requires = "export")]
    force: bool,
    /// Print your rating, streak and results by motif
    #[arg(long, exclusive = true)]
    stats: bool,
    /// Use line mode, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    engine: EngineOption,
    #[command(flatten)]
    display: ThemeArguments,
}

type Rows = Box<dyn Iterator<Item = Result<Row>> + Send>;

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    games::blame_input(match &arguments.export {
        Some(path) => export(arguments, path),
        None if arguments.stats => print_stats(),
        None => solve(arguments),
    })
}

fn solve(arguments: &Arguments) -> Result<ExitCode> {
    let reads_stdin = arguments.file.as_deref().is_some_and(is_standard_stream);
    let has_keyboard = reads_stdin || io::stdin().is_terminal();
    let is_full_screen = has_keyboard && !arguments.plain && screens::is_available();
    ensure!(
        is_full_screen || !reads_stdin,
        "line mode reads moves from standard input, so name a file"
    );
    let audience = if has_keyboard { Audience::Person } else { Audience::Script };
    let saved = match cli_support::data_folder() {
        Ok(folder) => SavedProgress::open(&folder, audience),
        Err(_) if audience == Audience::Script => SavedProgress::default(),
        Err(error) => return Err(error),
    };
    let source = match &arguments.file {
        Some(path) if audience == Audience::Person && !arguments.again => {
            Source::of_rows(untried(arguments.open(path, false)?, saved.progress()))
        }
        Some(path) => Source::of_rows(arguments.open(path, false)?),
        None => {
            arguments.ensure_some_match(saved.progress())?;
            let source = if arguments.own { Source::own_mistakes } else { Source::training };
            source(arguments.filter())
        }
    };
    let session = PuzzleSession::new(source, saved);
    if is_full_screen {
        let destination = Destination::Puzzles(Some(Box::new(session)));
        return screens::run(vec![destination], arguments.display, arguments.engine.choice());
    }
    let preferences = super::audience::preferences(audience);
    lines::puzzles::run(
        session,
        &arguments.display.or(&preferences).theme(ColorDepth::None),
        audience,
    )
}

/// Passes over the puzzles that have been tried, so that a file goes on where it was left.
fn untried(mut rows: Rows, progress: &Progress) -> impl Iterator<Item = Result<Row>> + use<> {
    let seen: HashSet<u64> = progress.seen.iter().copied().collect();
    let (mut has_tried, mut has_new) = (false, false);
    std::iter::from_fn(move || {
        for row in &mut rows {
            match &row {
                Ok(Row::Good(exercise)) if seen.contains(&exercise.key()) => has_tried = true,
                _ => {
                    has_new |= matches!(row, Ok(Row::Good(..)));
                    return Some(row);
                }
            }
        }
        let advice = "You have tried all of these puzzles; --again sets them again.";
        (std::mem::take(&mut has_tried) && !has_new).then(|| Ok(Row::Notice(advice.to_owned())))
    })
}

impl Arguments {
    fn filter(&self) -> PuzzleFilter {
        PuzzleFilter { rating: self.rating.clone(), themes: self.puzzle_themes.clone() }
    }

    fn open(&self, path: &Path, shows_progress: bool) -> Result<Rows> {
        Ok(Box::new(PuzzleFile::open(path, self.filter(), self.encoding, shows_progress)?))
    }

    /// The built-in puzzles or the solver's own, before they are filtered.
    fn stock(&self, progress: &Progress) -> Vec<Exercise> {
        if self.own {
            let repeats = progress.repeats.iter().map(|repeat| &repeat.exercise);
            repeats.filter(|exercise| exercise.is_own()).cloned().collect()
        } else {
            built_in().map(Exercise::from).collect()
        }
    }

    fn ensure_some_match(&self, progress: &Progress) -> Result<()> {
        let (stock, filter) = (self.stock(progress), self.filter());
        ensure!(
            !stock.is_empty(),
            "none of your mistakes is kept yet; `chess-cli review FILE --player NAME --train` finds them"
        );
        let repeats = progress.repeats.iter().map(|repeat| &repeat.exercise).filter(|_| !self.own);
        if !stock.iter().chain(repeats).any(|exercise| filter.accepts(&exercise.puzzle)) {
            let themes: BTreeSet<&str> =
                stock.iter().flat_map(|it| &it.puzzle.themes).map(String::as_str).collect();
            let ratings = || stock.iter().filter_map(|exercise| exercise.puzzle.rating);
            let range = ratings().min().zip(ratings().max());
            let range = range.map_or("none".to_owned(), |(low, high)| format!("{low}..{high}"));
            let themes = Vec::from_iter(themes).join(", ");
            bail!("no puzzle matches; the ratings are {range}, and the themes {themes}");
        }
        Ok(())
    }
}

fn read_progress() -> Result<Store<StoredProgress>> {
    let mut store = Store::in_folder(&cli_support::data_folder()?);
    store.refresh()?;
    Ok(store)
}

fn print_stats() -> Result<ExitCode> {
    let mut store = read_progress()?;
    let stats = words::stats(&store.get().0, puzzle_progress::now());
    console::print_replies([Reply::Listing("Progress", stats)], &mut io::stdout())?;
    Ok(ExitMessage::new(store.take_warnings(), false).print())
}

fn export(arguments: &Arguments, path: &Path) -> Result<ExitCode> {
    let rows: Rows = if let Some(file) = &arguments.file {
        arguments.open(file, true)?
    } else {
        let progress =
            if arguments.own { read_progress()?.get().0.clone() } else { Progress::default() };
        arguments.ensure_some_match(&progress)?;
        let (stock, filter) = (arguments.stock(&progress), arguments.filter());
        let picked = stock.into_iter().filter(move |exercise| filter.accepts(&exercise.puzzle));
        Box::new(picked.map(|exercise| Ok(Row::Good(Box::new(exercise)))))
    };
    cli_support::clean_up_on_interrupt();
    let overwrite = Overwrite::if_forced(arguments.force);
    let mut output = OutputFile::create(path, arguments.file.as_slice(), overwrite)?;
    let (count, exit_code) = write_rows(rows, &mut output)?;
    if is_standard_stream(path) {
        output.commit()?;
        return Ok(exit_code);
    }
    let name = path.display().to_string();
    ensure!(
        count > 0,
        FaultyInput(format!("there is no puzzle to write, so {name} is left alone"))
    );
    output.commit()?;
    writeln!(io::stderr(), "{} in {}", counted(count, "puzzle"), printable(&name)).ok();
    Ok(exit_code)
}

/// Writes each puzzle and names each bad row. Returns how many were written.
fn write_rows(rows: Rows, output: &mut impl Write) -> Result<(u64, ExitCode)> {
    let (mut count, mut exit_code) = (0, ExitCode::SUCCESS);
    for row in rows {
        let warning = match row? {
            Row::Good(exercise) => {
                write!(output, "{}", exercise.to_game())?;
                count += 1;
                None
            }
            Row::Bad(cause) => {
                exit_code = ExitCode::FAILURE;
                Some(cause)
            }
            Row::Notice(text) => Some(text),
        };
        ExitMessage::new(Vec::from_iter(warning), false).print();
    }
    Ok((count, exit_code))
}
