//! The arguments of `review`.

use std::path::PathBuf;
use std::time::Duration;

use chess_app::profile::Profile;
use chess_files::input::scan::ScanOptions;
use chess_study::identity::PlayerName;

use crate::commands::engine_option::EngineOption;
use crate::commands::player::parse_name;

const EXAMPLES: &str = "\
Ctrl-C keeps the games that are finished, but never in the place of an earlier output.
To review on the board, open a game with `replay`.

Examples:
  chess-cli review --new
  chess-cli review game.pgn
  chess-cli review games.pgn --game 3 --html lesson.html
  chess-cli review games.pgn --player Vale -o annotated.pgn --train
  chess-cli review games.pgn --player Vale --html homework.html --worksheet
  chess-cli review games.pgn --json | jq .white.accuracy

Exit status: 0 done, 1 a faulty game was skipped, 2 could not run, 130 interrupted.";

/// The arguments that are about files, which `--new` neither reads nor writes.
const FILE_OPTIONS: [&str; 8] =
    ["files", "game", "player", "output", "html", "worksheet", "force", "named"];

const MAX_SECONDS: f64 = 3600.0;

/// Find the mistakes in games, and say why they are mistakes
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of the command line")]
pub(crate) struct Arguments {
    /// The PGN files, which may be .gz, .zst or .zip; `-` is standard input
    #[arg(required_unless_present = "new", value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Review your games that have no review yet, store the reviews, and keep your mistakes as puzzles
    #[arg(long, conflicts_with_all = FILE_OPTIONS)]
    pub(super) new: bool,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) game: Option<u64>,
    /// Only the games and mistakes of this player; a part of a name will do if nobody else has it
    #[arg(long, value_name = "NAME", value_parser = parse_name)]
    pub(super) player: Option<PlayerName>,
    /// About how long a game takes on two cores; a short game takes less
    #[arg(long, value_name = "SECONDS", default_value = "2.5", value_parser = parse_time)]
    pub(super) time: Duration,
    /// Write the games as annotated PGN; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Write one page, with a graph and diagrams, that needs no network
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Make that page a worksheet: each mistake as an exercise, and the answers at the end
    #[arg(long, requires = "html")]
    pub(super) worksheet: bool,
    /// Let -o and --html replace a file, unless it is an input
    #[arg(long)]
    pub(super) force: bool,
    /// Print one JSON object a game in place of the text
    #[arg(long)]
    pub(super) json: bool,
    /// Keep your mistakes for `chess-cli puzzles`; --player says who you are, if the games do not
    #[arg(long)]
    pub(super) train: bool,
    #[command(flatten)]
    pub(super) engine: EngineOption,
    #[command(flatten)]
    pub(super) scan: ScanOptions,
    #[command(flatten)]
    pub(super) profile: Profile,
}

fn parse_time(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(format!("give seconds above 0 and up to {MAX_SECONDS}, such as 5 or 0.5")),
    }
}
