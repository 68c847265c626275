//! The arguments of `puzzles`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use chess_app::puzzles::Rows;
use chess_files::input::Showing;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::puzzles::PuzzleFile;
use chess_study::filter::RatingRange;
use chess_study::puzzles::PuzzleFilter;
use chess_study::review::Kind;
use chess_study::statistics::Topic;

use crate::commands::launch_options::LaunchOptions;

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
    pub(super) file: Option<PathBuf>,
    /// Only puzzles rated from A to B; either end may be left out
    #[arg(long, value_name = "A..B")]
    pub(super) rating: Option<RatingRange>,
    /// Only puzzles with this theme, such as fork, backRankMate or endgame; may be repeated
    #[arg(long = "theme", value_name = "NAME")]
    pub(super) puzzle_themes: Vec<String>,
    /// Only your own mistakes, due or not
    #[arg(long, conflicts_with = "file")]
    pub(super) own: bool,
    /// Only your own mistakes of this kind, such as hangingPiece or allowedTactic:fork
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    pub(super) cause: Option<Kind>,
    /// Only your own early mistakes in this opening, such as "Italian Game"
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "cause"])]
    pub(super) opening: Option<String>,
    /// Also set the puzzles of FILE that you have tried before
    #[arg(long, requires = "file")]
    pub(super) again: bool,
    /// From now on, take puzzles from FILE in place of the built-in set
    #[arg(long, requires = "file")]
    #[arg(conflicts_with_all = ["rating", "puzzle_themes", "again", "export", "named"])]
    pub(super) remember: bool,
    /// Go back to the built-in set
    #[arg(long, conflicts_with_all = PUZZLE_OPTIONS, conflicts_with = "stats")]
    pub(super) forget: bool,
    /// Write the puzzles as PGN instead of setting them; `-` is standard output
    #[arg(long, value_name = "FILE")]
    pub(super) export: Option<PathBuf>,
    /// Let --export replace a file
    #[arg(long, requires = "export")]
    pub(super) force: bool,
    /// Print your rating, streak and results by motif
    #[arg(long, conflicts_with_all = PUZZLE_OPTIONS)]
    pub(super) stats: bool,
    /// Use line mode, even on a terminal
    #[arg(long)]
    pub(super) plain: bool,
    #[command(flatten)]
    pub(super) encoding: EncodingOption,
    #[command(flatten)]
    pub(super) launch: LaunchOptions,
}

impl Arguments {
    pub(super) fn topic(&self) -> Option<Topic> {
        self.cause.map(Topic::Kind).or_else(|| self.opening.clone().map(Topic::Opening))
    }

    pub(super) fn wants_own(&self) -> bool {
        self.own || self.topic().is_some()
    }

    pub(super) fn filter(&self) -> PuzzleFilter {
        PuzzleFilter { rating: self.rating.clone(), themes: self.puzzle_themes.clone() }
    }

    pub(super) fn open(&self, path: &Path, showing: Showing) -> Result<Rows> {
        Ok(Box::new(PuzzleFile::open(path, self.filter(), self.encoding, showing)?))
    }
}
