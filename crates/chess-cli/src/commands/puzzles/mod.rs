//! The `puzzles` command.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use chess_app::board::line_mode::print_replies;
use chess_app::context::{Audience, Chess, Interface};
use chess_app::exit::warn;
use chess_app::launch;
use chess_app::preferences::{self, Preference};
use chess_app::profile::Profile;
use chess_app::puzzles::{self, PuzzleScreen, PuzzleSession, Rows, SavedProgress, Source};
use chess_app::words::counted;
use chess_files::input::Showing;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::FaultyInput;
use chess_files::input::puzzles::{PuzzleFile, Row};
use chess_files::puzzle_progress::StoredProgress;
use chess_study::filter::RatingRange;
use chess_study::puzzles::{Exercise, Progress, PuzzleFilter, built_in};
use chess_study::review::Kind;
use chess_study::statistics::Topic;
use cli_support::{OutputFile, Overwrite, Store, is_standard_stream};

use super::launch_options::LaunchOptions;

/// The options that say which puzzles to take, and what to do with them.
const PUZZLE_OPTIONS: [&str; 10] = [
    "file",
    "rating",
    "puzzle_themes",
    "own",
    "cause",
    "opening",
    "again",
    "remember",
    "export",
    "force",
];

const EXAMPLES: &str = "\
Without a terminal, moves are read one a line, and no progress is changed.

Examples:
  chess-cli puzzles                                Your own mistakes, then puzzles near your rating
  chess-cli puzzles --theme fork                   Only forks
  chess-cli puzzles --cause ignoredThreat          Your own mistakes of one kind
  chess-cli puzzles lichess_db_puzzle.csv.zst --rating 1400..1600
  chess-cli puzzles lichess_db_puzzle.csv.zst --remember
  chess-cli puzzles --own --export mistakes.pgn    Write your own mistakes as PGN";

/// Solve puzzles: your own mistakes, the built-in set, or those of a file
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
// Here a theme is what a puzzle is about, as it is on lichess.
#[command(mut_arg("theme", |colours| colours.long("board").value_name("COLOURS")))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Arguments {
    /// Puzzles in CSV (such as lichess's), PGN or EPD, which may be .gz, .zst or .zip
    file: Option<PathBuf>,
    /// Only puzzles rated from A to B; either end may be left out
    #[arg(long, value_name = "A..B")]
    rating: Option<RatingRange>,
    /// Only puzzles with this theme, such as fork, backRankMate or endgame; may be repeated
    #[arg(long = "theme", value_name = "NAME")]
    puzzle_themes: Vec<String>,
    /// Only your own mistakes, due or not
    #[arg(long, conflicts_with = "file")]
    own: bool,
    /// Only your own mistakes of this kind, such as hangingPiece or allowedTactic:fork
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    cause: Option<Kind>,
    /// Only your own early mistakes in this opening, such as "Italian Game"
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "cause"])]
    opening: Option<String>,
    /// Also set the puzzles of FILE that you have tried before
    #[arg(long, requires = "file")]
    again: bool,
    /// From now on, take puzzles from FILE in place of the built-in set
    #[arg(long, requires = "file")]
    #[arg(conflicts_with_all = ["rating", "puzzle_themes", "again", "export", "named"])]
    remember: bool,
    /// Go back to the built-in set
    #[arg(long, conflicts_with_all = PUZZLE_OPTIONS, conflicts_with = "stats")]
    forget: bool,
    /// Write the puzzles as PGN instead of setting them; `-` is standard output
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Let --export replace a file
    #[arg(long, requires = "export")]
    force: bool,
    /// Print your rating, streak and results by motif
    #[arg(long, conflicts_with_all = PUZZLE_OPTIONS)]
    stats: bool,
    /// Use line mode, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    encoding: EncodingOption,
    #[command(flatten)]
    launch: LaunchOptions,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    match &arguments.export {
        Some(path) => export(arguments, path),
        None if arguments.stats => print_statistics(&arguments.launch.profile),
        None if arguments.remember || arguments.forget => remember(arguments),
        None => solve(arguments),
    }
}

/// Remembers the file as the source of puzzles, or with no file the built-in set.
fn remember(arguments: &Arguments) -> Result<ExitCode> {
    let path = arguments.file.as_deref().map(|path| lasting_path(arguments, path)).transpose()?;
    let source = path.as_deref().unwrap_or("the built-in set");
    let news = format!("Puzzles now come from {source}.");
    preferences::save(&arguments.launch.profile.data_folder()?, Preference::PuzzleFile(path))?;
    warn(&[news]);
    Ok(ExitCode::SUCCESS)
}

/// A name for `path` that holds in any folder, if that is a file with a puzzle.
fn lasting_path(arguments: &Arguments, path: &Path) -> Result<String> {
    let is_stream = is_standard_stream(path) || path.metadata().is_ok_and(|it| !it.is_file());
    ensure!(!is_stream, "only a file can be remembered");
    let first = arguments
        .open(path, Showing::Nothing)?
        .find(|row| matches!(row, Ok(Row::Good(_)) | Err(_)));
    first.ok_or_else(|| FaultyInput(format!("there is no puzzle in {}", path.display())))??;
    let absolute = std::path::absolute(path)?;
    Ok(absolute.to_str().context("a name that is not UTF-8 cannot be remembered")?.to_owned())
}

/// A script has no other settings, but it gets the same puzzles as a person.
fn remembered_file(chess: &Chess) -> Option<String> {
    if chess.audience() == Audience::Person {
        return chess.preferences.puzzle_file.clone();
    }
    let (preferences, warnings) = preferences::load(chess.data_folder().ok()?);
    warn(&warnings);
    preferences.puzzle_file
}

fn solve(arguments: &Arguments) -> Result<ExitCode> {
    let interface = arguments.interface()?;
    let audience = interface.audience();
    let chess = arguments.launch.load(interface);
    let saved = match chess.data_folder() {
        Ok(folder) => SavedProgress::open(folder, audience),
        Err(_) if audience == Audience::Script => SavedProgress::default(),
        Err(error) => return Err(error),
    };
    let session = PuzzleSession::new(arguments.source(saved.progress(), &chess)?, saved);
    if interface != Interface::Screen {
        return launch::lines(chess, session);
    }
    launch::screens(chess, |stack| {
        stack.push(PuzzleScreen::new(session));
        Ok(())
    })
}

/// Passes over the puzzles that have been tried, so that a file goes on where it was left.
fn untried(mut rows: Rows, progress: &Progress) -> Rows {
    let seen: HashSet<u64> = progress.seen.iter().copied().collect();
    let mut has_tried = false;
    let mut has_new = false;
    Box::new(std::iter::from_fn(move || {
        for row in &mut rows {
            match &row {
                Ok(Row::Good(exercise)) if seen.contains(&exercise.key()) => has_tried = true,
                _ => {
                    has_new |= matches!(row, Ok(Row::Good(..)));
                    return Some(row);
                }
            }
        }
        if has_new || !std::mem::take(&mut has_tried) {
            return None;
        }
        let advice = "You have tried all of these puzzles; --again sets them again.";
        Some(Ok(Row::Notice(advice.to_owned())))
    }))
}

impl Arguments {
    fn interface(&self) -> Result<Interface> {
        if !self.file.as_deref().is_some_and(is_standard_stream) {
            return Ok(Interface::detect(self.plain));
        }
        // The full screen reads its keys from the terminal itself.
        ensure!(
            !self.plain && Interface::has_screen(),
            "line mode reads moves from standard input, so name a file"
        );
        Ok(Interface::Screen)
    }

    fn source(&self, progress: &Progress, chess: &Chess) -> Result<Source> {
        if let Some(path) = &self.file {
            let rows = self.open(path, Showing::Nothing)?;
            let sets_all = self.again || chess.audience() == Audience::Script;
            return Ok(Source::of_rows(if sets_all { rows } else { untried(rows, progress) }));
        }
        if !self.wants_own()
            && let Some(path) = remembered_file(chess)
        {
            return Ok(Source::remembered(path.as_ref(), self.filter(), &self.launch.profile));
        }
        self.ensure_some_match(progress)?;
        let filter = self.filter();
        Ok(if self.wants_own() {
            Source::own_mistakes(filter, self.topic())
        } else {
            Source::training(filter)
        })
    }

    fn topic(&self) -> Option<Topic> {
        self.cause.map(Topic::Kind).or_else(|| self.opening.clone().map(Topic::Opening))
    }

    fn wants_own(&self) -> bool {
        self.own || self.topic().is_some()
    }

    fn filter(&self) -> PuzzleFilter {
        PuzzleFilter { rating: self.rating.clone(), themes: self.puzzle_themes.clone() }
    }

    fn open(&self, path: &Path, showing: Showing) -> Result<Rows> {
        Ok(Box::new(PuzzleFile::open(path, self.filter(), self.encoding, showing)?))
    }

    /// The built-in puzzles or the solver's own, before they are filtered.
    fn stock(&self, progress: &Progress) -> Vec<Exercise> {
        if self.wants_own() {
            let repeats = progress.repeats.iter().map(|repeat| &repeat.exercise);
            repeats.filter(|exercise| exercise.is_own_in(self.topic().as_ref())).cloned().collect()
        } else {
            built_in().map(Exercise::from).collect()
        }
    }

    fn ensure_some_match(&self, progress: &Progress) -> Result<()> {
        let stock = self.stock(progress);
        if let Some(topic) = self.topic() {
            ensure!(
                !stock.is_empty(),
                "none of your mistakes that are kept comes under \"{topic}\""
            );
        }
        ensure!(
            !stock.is_empty(),
            "none of your mistakes is kept yet; `{}` finds them, or `{}`",
            self.launch.profile.command("review --new"),
            self.launch.profile.command("review FILE --player NAME --train")
        );
        let filter = self.filter();
        let is_match = |exercise: &Exercise| filter.accepts(&exercise.puzzle);
        let has_repeat = progress.repeats.iter().any(|repeat| is_match(&repeat.exercise));
        if stock.iter().any(is_match) || (has_repeat && !self.wants_own()) {
            return Ok(());
        }
        let puzzles = stock.iter().map(|exercise| &exercise.puzzle);
        let ratings = puzzles.clone().filter_map(|puzzle| puzzle.rating);
        let range = match (ratings.clone().min(), ratings.max()) {
            (Some(low), Some(high)) => format!("{low}..{high}"),
            _ => "none".to_owned(),
        };
        let themes = puzzles.flat_map(|puzzle| &puzzle.themes).map(String::as_str);
        let themes: BTreeSet<&str> = themes.chain(PuzzleFilter::PHASES).collect();
        let themes = Vec::from_iter(themes).join(", ");
        bail!("no puzzle matches; the ratings are {range}, and the themes {themes}")
    }
}

fn read_progress(profile: &Profile) -> Result<Store<StoredProgress>> {
    let mut store = Store::in_folder(&profile.data_folder()?);
    store.refresh()?;
    Ok(store)
}

fn print_statistics(profile: &Profile) -> Result<ExitCode> {
    let mut store = read_progress(profile)?;
    print_replies([puzzles::statistics(&store.get().0)], &mut io::stdout())?;
    warn(&store.take_warnings());
    Ok(ExitCode::SUCCESS)
}

fn export(arguments: &Arguments, path: &Path) -> Result<ExitCode> {
    let rows: Rows = if let Some(file) = &arguments.file {
        arguments.open(file, Showing::Bar)?
    } else {
        let progress = if arguments.wants_own() {
            read_progress(&arguments.launch.profile)?.get().0.clone()
        } else {
            Progress::default()
        };
        arguments.ensure_some_match(&progress)?;
        let stock = arguments.stock(&progress);
        let filter = arguments.filter();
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
    let name = path.display();
    ensure!(
        count > 0,
        FaultyInput(format!("there is no puzzle to write, so {name} is left alone"))
    );
    output.commit()?;
    warn(&[format!("{} in {name}", counted(count, "puzzle"))]);
    Ok(exit_code)
}

/// Writes each puzzle and names each bad row. Returns how many were written.
fn write_rows(rows: Rows, output: &mut impl Write) -> Result<(u64, ExitCode)> {
    let mut count = 0;
    let mut exit_code = ExitCode::SUCCESS;
    for row in rows {
        match row? {
            Row::Good(exercise) => {
                write!(output, "{}", exercise.to_game())?;
                count += 1;
            }
            Row::Bad(cause) => {
                warn(&[cause]);
                exit_code = ExitCode::FAILURE;
            }
            Row::Notice(text) => warn(&[text]),
        }
    }
    Ok((count, exit_code))
}
