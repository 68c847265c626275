//! The `play` command.
//!
//! A [`Table`] holds the game and obeys the players. [`GameScreen`] shows it on the full screen,
//! [`lines`] in plain text, and a [`Keeper`] saves it.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use chess_core::live::{LiveGame, TimeControl};
use chess_core::{Color, Position};
use chess_engine::Level;
use rand::TryRng;
use rand::rngs::SysRng;
use terminal_session::ColorDepth;

use crate::input::games;
use crate::lines::play as lines;
use crate::screens::play::GameScreen;
use crate::screens::title::Title;
use crate::screens::{self, Screen, ThemeArguments};
use crate::session::play::setup;
use crate::session::play::setup::LONGEST_NAME;
pub(crate) use crate::session::play::setup::{Computer, Players, Setup};
use crate::session::play::table::{Table, Temperament};
use crate::storage::autosave::{Audience, Keeper};
use crate::storage::library;

const EXAMPLES: &str = "\
Games are saved as you play. In a game, `help` lists the commands and keys.

Examples:
  chess-cli play                                       Start at the title screen
  chess-cli play --white Ada --black Ben --clock 5+3   Two people, with clocks
  chess-cli play --computer black --level 2            Play White against the computer
  chess-cli play --resume                              Go on with the latest unfinished game
  printf 'e4\\ne5\\nfen\\n' | chess-cli play              Play from a script";

/// Play chess against a friend or the computer
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::option_option, reason = "it is how clap spells an option with an optional value")]
pub(crate) struct Arguments {
    /// White's name
    #[arg(long, value_name = "NAME", value_parser = name)]
    white: Option<String>,
    /// Black's name
    #[arg(long, value_name = "NAME", value_parser = name)]
    black: Option<String>,
    /// Let the computer play this side
    #[arg(long, value_enum, value_name = "SIDE", ignore_case = true)]
    computer: Option<Side>,
    /// How well the computer plays, from 1 to 8 [default: 3]
    #[arg(long)]
    level: Option<Level>,
    /// Minutes each + seconds a move, such as 5+3 or 0.5+0 [default: untimed]
    #[arg(long, value_name = "M+S")]
    clock: Option<TimeControl>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Start from Chess960 position N, from 0 to 959 [default: any]
    #[arg(long, value_name = "N", conflicts_with = "fen", value_parser = clap::value_parser!(u16).range(0..960))]
    chess960: Option<Option<u16>>,
    /// Save the game to this new file [default: one in the data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with the game in FILE [default: the latest unfinished game]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clock", "fen", "chess960"])]
    resume: Option<Option<PathBuf>>,
    /// Which of the file's games to resume, from 1
    #[arg(long, value_name = "N", requires = "resume", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Fix the computer's choices, and a Chess960 position that is left to chance
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Read a command a line and answer in plain text
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    theme: ThemeArguments,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Side {
    White,
    Black,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    games::blame_input(play(arguments))
}

/// The screen of a new game that is saved in the data folder.
pub(crate) fn new_game(setup: Setup) -> Box<dyn Screen> {
    let keeper = Keeper::by_default(Audience::Person);
    on_screen(setup.into_game(), keeper, random_seed(), Instant::now())
}

/// The screen that goes on with the saved game at `path`.
pub(crate) fn resumed_game(path: &Path, now: Instant) -> Result<Box<dyn Screen>> {
    let (record, keeper) = Keeper::resume(path, None, None, Audience::Person)?;
    Ok(on_screen(LiveGame::from_record(record)?, keeper, random_seed(), now))
}

fn play(arguments: &Arguments) -> Result<ExitCode> {
    let audience = if io::stdin().is_terminal() { Audience::Person } else { Audience::Script };
    let seed = arguments.seed.unwrap_or_else(random_seed);
    if arguments.plain || audience == Audience::Script || !screens::is_available() {
        let (live, keeper) = arguments.open(audience, seed)?;
        let table = Table::new(live, keeper, Temperament { seed, pace: Duration::ZERO });
        return lines::run(table, &arguments.theme.theme(ColorDepth::None), audience);
    }
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::new())];
    if arguments.describe_a_game() {
        let (live, keeper) = arguments.open(audience, seed)?;
        screens.push(on_screen(live, keeper, seed, Instant::now()));
    }
    screens::run(screens, arguments.theme)
}

/// A resumed game waits for its players only if waiting would otherwise cost them time.
fn on_screen(mut live: LiveGame, keeper: Keeper, seed: u64, now: Instant) -> Box<dyn Screen> {
    if live.clock().is_none() {
        live.set_paused(false, now);
    }
    Box::new(GameScreen::new(Table::new(live, keeper, Temperament::watched(seed))))
}

impl Arguments {
    fn describe_a_game(&self) -> bool {
        let Self {
            white, black, computer, level, clock, fen, chess960, save, resume, seed, ..
        } = self;
        [white, black, fen].iter().any(|text| text.is_some())
            || computer.is_some() | level.is_some() | clock.is_some() | chess960.is_some()
            || save.is_some() | resume.is_some() | seed.is_some()
    }

    fn open(&self, audience: Audience, seed: u64) -> Result<(LiveGame, Keeper)> {
        let Some(resume) = &self.resume else {
            return Ok((
                self.setup(seed)?.into_game(),
                Keeper::new(self.save.as_deref(), audience)?,
            ));
        };
        let latest = || library::latest_unfinished().map(|game| game.path);
        let path =
            resume.clone().or_else(latest).context("there is no unfinished game to resume")?;
        let (mut record, keeper) =
            Keeper::resume(&path, self.game, self.save.as_deref(), audience)?;
        self.players(Players::of(&record.tags)).write(&mut record.tags);
        Ok((LiveGame::from_record(record)?, keeper))
    }

    fn setup(&self, seed: u64) -> Result<Setup> {
        let start = match (&self.fen, self.chess960) {
            (Some(fen), _) => fen.parse().context("bad --fen")?,
            (None, Some(number)) => setup::chess960(number.map_or(seed, u64::from)),
            (None, None) => Position::start(),
        };
        let players = self.players(Players::default());
        Ok(Setup { players, control: self.clock, start, is_chess960: self.chess960.is_some() })
    }

    /// `known`, with whatever the options change. A level alone asks for a computer with Black.
    fn players(&self, known: Players) -> Players {
        let side = self.computer.map(|side| match side {
            Side::White => Color::White,
            Side::Black => Color::Black,
        });
        let side = side.or(known.computer.map(|computer| computer.side));
        let level = self.level.or(known.computer.map(|computer| computer.level));
        let Players { names: [white, black], computer } = match (side, level) {
            (None, None) => known,
            _ => known.with_computer(Computer {
                side: side.unwrap_or(Color::Black),
                level: level.unwrap_or_default(),
            }),
        };
        Players { names: [self.white.clone().or(white), self.black.clone().or(black)], computer }
    }
}

fn name(text: &str) -> Result<String> {
    ensure!(text.chars().count() <= LONGEST_NAME, "a name has at most {LONGEST_NAME} characters");
    Ok(text.trim().to_owned())
}

/// A system with no randomness to give still gets a game, though always the same one.
pub(crate) fn random_seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_default()
}
