//! The command line.

use std::env;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum, value_parser};
use cli_support::manuals::ManualsOption;
use cli_support::text::printable;
use snake_core::{BadValue, Density, Difficulty, Pace, Rival, Scoreboard, TableId, campaign};

use crate::session::MAX_NAME_CHARS;
use crate::storage::{Choice, Shade, SizeChoice};

pub(crate) const PROGRAM: &str = "snake-tui";

const EXAMPLES: &str = "\
Examples:
  snake-tui                               Play; m opens the menu, ? lists the keys
  snake-tui campaign                      Clear mazes, and earn stars for few steps
  snake-tui duel --rival normal           Play against the computer
  snake-tui --mode arcade                 Bonus food, a multiplier and a dash
  snake-tui --difficulty hard --wrap      Faster, with more bricks and no walls
  snake-tui --daily                       Play the board that everyone gets today
  snake-tui scores                        Print the high scores
  snake-tui autopilot                     Watch a board being filled";

const SCORES_EXAMPLES: &str = "\
Examples:
  snake-tui scores arcade-normal
  snake-tui scores daily
  snake-tui scores --json
  snake-tui scores export normal 1 best.replay
  snake-tui scores remove 30x30-o10-t120-wrap 15";

const DUEL_EXAMPLES: &str = "\
Examples:
  snake-tui duel                          Two people: WASD against the arrows
  snake-tui duel --rival hard --size 24x16";

const LEVELS_EXAMPLES: &str = "\
Examples:
  snake-tui levels export 8 > maze.txt
  snake-tui levels check maze.txt
  snake-tui --level maze.txt";

const REPLAY_EXAMPLES: &str = "\
Examples:
  snake-tui replay best.replay
  snake-tui replay best.replay --verify";

const AUTOPILOT_EXAMPLES: &str = "\
Examples:
  snake-tui autopilot --size fit --obstacles 15
  snake-tui autopilot --size 30x30 --obstacles 0 --games 20 --seed 1";

/// Snake, on boards that can always be won
#[derive(Debug, Parser)]
#[command(name = PROGRAM, version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    #[command(flatten)]
    pub(crate) manuals: ManualsOption,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play the designed levels
    Campaign(CampaignArgs),
    /// Play against a friend at this keyboard, or against the computer
    #[command(after_help = DUEL_EXAMPLES)]
    Duel(DuelArgs),
    /// Play the board of today's UTC date, or print your result to share
    Daily(DailyArgs),
    /// Check a level that you have drawn, or start one from the campaign's
    #[command(subcommand, after_help = LEVELS_EXAMPLES)]
    Levels(LevelsAction),
    /// Print the high scores, remove one, or export its replay
    #[command(args_conflicts_with_subcommands = true, after_help = SCORES_EXAMPLES)]
    Scores(ScoresArgs),
    /// Watch a replay file, or check its score
    #[command(after_help = REPLAY_EXAMPLES)]
    Replay(ReplayArgs),
    /// Let the computer fill the board
    #[command(after_help = AUTOPILOT_EXAMPLES)]
    Autopilot(AutopilotArgs),
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("game").args(["mode", "daily", "level", "ghost", "resume"]))]
pub(crate) struct PlayArgs {
    /// The rules to play by [default: classic]
    #[arg(long, ignore_case = true)]
    pub(crate) mode: Option<SoloRules>,
    /// Play the board of today's UTC date, whatever the other settings say
    #[arg(long)]
    pub(crate) daily: bool,
    /// Play a maze drawn in a text file: # is wall, . is floor and S is the start
    #[arg(long, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,
    /// Race a replay file on its own board
    #[arg(long, value_name = "FILE")]
    pub(crate) ghost: Option<PathBuf>,
    /// Continue the run that was last put aside
    #[arg(long)]
    pub(crate) resume: bool,
    #[command(flatten)]
    pub(crate) board: BoardArgs,
    #[command(flatten)]
    pub(crate) player: PlayerArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum SoloRules {
    Classic,
    Arcade,
}

#[derive(Debug, Args)]
pub(crate) struct CampaignArgs {
    /// Start on the level with this number, and not on the list
    #[arg(value_parser = level_number)]
    pub(crate) number: Option<usize>,
    #[command(flatten)]
    pub(crate) player: PlayerArgs,
}

#[derive(Debug, Args)]
pub(crate) struct DuelArgs {
    /// Play against the computer
    #[arg(long, ignore_case = true, value_parser = rival())]
    pub(crate) rival: Option<Rival>,
    #[command(flatten)]
    pub(crate) board: BoardArgs,
    #[command(flatten)]
    pub(crate) player: PlayerArgs,
}

#[derive(Debug, Args)]
pub(crate) struct DailyArgs {
    /// Show no screen; print a line with today's score and your streak
    #[arg(long)]
    pub(crate) share: bool,
    #[command(flatten)]
    pub(crate) player: PlayerArgs,
}

#[derive(Debug, Subcommand)]
pub(crate) enum LevelsAction {
    /// Exit with 0 if each file is a sound level, or with 1 and the fault's place
    Check {
        /// Level files; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a level of the campaign
    Export {
        /// Its number
        #[arg(value_parser = level_number)]
        number: usize,
    },
}

#[derive(Debug, Args)]
pub(crate) struct PlayerArgs {
    /// Record scores under this name [default: the last one used]
    #[arg(long, value_parser = name)]
    pub(crate) name: Option<String>,
    #[command(flatten)]
    pub(crate) display: DisplayArgs,
}

#[derive(Debug, Args)]
pub(crate) struct BoardArgs {
    /// Pace and obstacles together [default: normal]
    #[arg(long, ignore_case = true, value_parser = difficulty())]
    difficulty: Option<Difficulty>,
    /// Even sides from 8 to 200, or "fit" to fill the window [default: 38x20]
    #[arg(long, value_name = "WxH")]
    size: Option<SizeChoice>,
    /// How much of the board is brickwork, from 0 to 30
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    obstacles: Option<Density>,
    /// Milliseconds between steps at the start, from 10 to 2000
    #[arg(long, value_name = "MS", allow_negative_numbers = true)]
    tick: Option<Pace>,
    /// Leave by one edge and come in at the other
    #[arg(long, overrides_with = "no_wrap")]
    wrap: bool,
    /// Play with walls, even if the settings say to wrap
    #[arg(long)]
    no_wrap: bool,
    /// The same number gives the same obstacles and apples [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    pub(crate) seed: Option<u64>,
}

impl BoardArgs {
    /// The difficulty comes first, so that `--obstacles` and `--tick` can override half of it.
    pub(crate) fn choices(&self) -> impl Iterator<Item = Choice> + use<> {
        [
            self.difficulty.map(Choice::Difficulty),
            self.size.map(Choice::Size),
            self.obstacles.map(Choice::Obstacles),
            self.tick.map(Choice::Tick),
            (self.wrap || self.no_wrap).then_some(Choice::Wrap(self.wrap)),
        ]
        .into_iter()
        .flatten()
    }
}

#[derive(Debug, Args)]
pub(crate) struct DisplayArgs {
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// The colour of the board [default: dark]
    #[arg(long, ignore_case = true)]
    theme: Option<Shade>,
}

impl DisplayArgs {
    pub(crate) fn choices(&self) -> impl Iterator<Item = Choice> + use<> {
        self.ascii.then_some(Choice::Ascii(true)).into_iter().chain(self.theme.map(Choice::Theme))
    }
}

#[derive(Debug, Args)]
pub(crate) struct ScoresArgs {
    #[command(subcommand)]
    pub(crate) action: Option<ScoresAction>,
    /// Print only this table, such as normal, arcade-hard or campaign-7; daily is the daily history
    #[arg(value_name = "TABLE")]
    pub(crate) listing: Option<Listing>,
    /// List each table lowest first, or the days newest first
    #[arg(long)]
    pub(crate) reverse: bool,
    /// Print one JSON array of entries
    #[arg(long)]
    pub(crate) json: bool,
}

/// What `scores` prints in the place of every table.
#[derive(Clone, Debug)]
pub(crate) enum Listing {
    Table(TableId),
    DailyHistory,
}

impl FromStr for Listing {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        if text.eq_ignore_ascii_case("daily") {
            return Ok(Self::DailyHistory);
        }
        text.parse().map(Self::Table)
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum ScoresAction {
    /// Remove one entry
    Remove(EntryArgs),
    /// Write the replay of one entry to a file
    Export {
        #[command(flatten)]
        entry: EntryArgs,
        /// Where to write it; - is standard output
        file: PathBuf,
    },
}

#[derive(Debug, Args)]
pub(crate) struct EntryArgs {
    /// The table's name, as `scores` prints it
    pub(crate) table: TableId,
    /// The entry's rank; 1 is the best
    #[arg(value_parser = value_parser!(u8).range(1..=Scoreboard::CAPACITY as i64))]
    pub(crate) rank: u8,
}

#[derive(Debug, Args)]
pub(crate) struct ReplayArgs {
    /// A file from `scores export`; - is standard input
    pub(crate) file: PathBuf,
    /// Show no screen; exit with 0 only if the game gives the score that it claims
    #[arg(long)]
    pub(crate) verify: bool,
    #[command(flatten)]
    pub(crate) display: DisplayArgs,
}

#[derive(Debug, Args)]
pub(crate) struct AutopilotArgs {
    #[command(flatten)]
    pub(crate) board: BoardArgs,
    /// Play this many games with no screen, on seeds counting up from --seed, and print a summary
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(crate) games: Option<u32>,
    /// Print the summary as one JSON object
    #[arg(long, requires = "games")]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) display: DisplayArgs,
}

/// The arguments of this process. It exits after `--help` or a mistake.
pub(crate) fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // clap quotes a bad argument as it is, control codes and all.
        let harmless = env::args_os().map(|arg| printable(&arg.to_string_lossy()).into_owned());
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name)).try_map(|name| name.parse())
}

fn rival() -> impl TypedValueParser<Value = Rival> {
    PossibleValuesParser::new(Rival::ALL.map(Rival::name)).try_map(|name| name.parse())
}

fn level_number(text: &str) -> Result<usize, String> {
    (text.parse().ok().filter(|&number| campaign::level(number).is_some()))
        .ok_or_else(|| format!("expected a level from 1 to {}", campaign::levels().len()))
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

fn name(text: &str) -> Result<String, String> {
    let name = text.trim();
    if (1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        Ok(name.to_owned())
    } else {
        Err(format!("expected from 1 to {MAX_NAME_CHARS} characters"))
    }
}
