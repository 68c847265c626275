//! The `play` command.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use chess_app::context::{Chess, Interface};
use chess_app::exit::warn;
use chess_app::launch;
use chess_app::play::setup::{self, Setup};
use chess_app::play::{ComputerOptions, PlayScreen, PlaySession};
use chess_app::preferences::{LONGEST_NAME, Preferences};
use chess_app::route::Destination;
use chess_core::Color;
use chess_core::live::TimeControl;
use chess_engine::Level;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::GameAddress;
use chess_files::open_game::OpenGame;
use chess_study::players::{Computer, Players};

use super::colour_option::colour;
use super::launch_options::LaunchOptions;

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
    #[arg(long, value_name = "SIDE", value_parser = colour(), ignore_case = true)]
    computer: Option<Color>,
    /// How well the computer plays: 1 to 7 are rated 400, 700, 1000, 1300, 1600, 1900 and 2300, and 8
    /// is full strength [default: 3, or as in the settings]
    #[arg(long)]
    level: Option<Level>,
    /// Play the computer at any rating from 400 to 2400
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = rated)]
    elo: Option<Level>,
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
    encoding: EncodingOption,
    #[command(flatten)]
    launch: LaunchOptions,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let interface = Interface::detect(arguments.plain);
    let chess = arguments.launch.load(interface);
    if interface != Interface::Screen {
        let game = arguments.open(&chess)?;
        return launch::lines(chess, game);
    }
    let skips_title = arguments.describe_a_game() || chess.engine.name().is_some();
    let game = skips_title.then(|| arguments.open(&chess)).transpose()?;
    launch::screens(chess, |stack| {
        stack.open(Destination::Home)?;
        if let Some(game) = game {
            stack.push(PlayScreen::new(game));
        }
        Ok(())
    })
}

impl Arguments {
    fn describe_a_game(&self) -> bool {
        self.describe_the_players()
            || self.fen.is_some()
            || self.clock.is_some()
            || self.chess960.is_some()
            || self.save.is_some()
            || self.resume.is_some()
            || self.seed.is_some()
    }

    fn describe_the_players(&self) -> bool {
        self.white.is_some()
            || self.black.is_some()
            || self.computer.is_some()
            || self.level.is_some()
            || self.elo.is_some()
    }

    fn open(&self, chess: &Chess) -> Result<PlaySession> {
        let Chess { engine, preferences, interface, .. } = chess;
        let now = Instant::now();
        let audience = chess.audience();
        let mut options = ComputerOptions::new(chess);
        options.seed = self.seed.unwrap_or(options.seed);
        let asked = self.level.or(self.elo);
        if let Some(level) = asked
            && engine.nearest_level(level) != level
        {
            // A rating that was typed is not replaced. The engine's refusal says what it can do.
            engine.start_opponent(level, 0)?;
        }
        let engine_level = engine.name().map(|_| Level::FULL);
        let library = chess.library();
        let Some(resume) = &self.resume else {
            let is_between_people =
                self.white.is_some() && self.black.is_some() && self.computer.is_none();
            let level = if is_between_people { asked } else { asked.or(engine_level) };
            let setup = Setup {
                players: self.new_players(level, preferences),
                ..self.setup(options.seed)?
            };
            let live = setup.into_game(engine.name());
            let game = OpenGame::start(live, self.save.as_deref(), audience, &library, now)?;
            return Ok(PlaySession::new(game, options, *interface));
        };
        let latest = || library.latest_unfinished().map(|game| game.path);
        let path =
            resume.clone().or_else(latest).context("there is no unfinished game to resume")?;
        let address = GameAddress { path: &path, number: self.game, encoding: self.encoding };
        let mut game = OpenGame::resume(address, self.save.as_deref(), audience, &library, now)?;
        warn(game.notices());
        if self.describe_the_players() {
            let known = Players::of(&game.tree().tags);
            let is_computer_joining = known.computer.is_none() && self.computer.is_some();
            let level = if is_computer_joining { asked.or(engine_level) } else { asked };
            self.players(known, level).write(game.live_mut().tags_mut());
        }
        Ok(PlaySession::new(game, options, *interface))
    }

    fn setup(&self, seed: u64) -> Result<Setup> {
        let start = match self.chess960 {
            Some(number) => setup::chess960(number.map_or(seed, u64::from)),
            None => super::fen_option::position(self.fen.as_deref())?,
        };
        Ok(Setup { control: self.clock, ..Setup::new(start, self.chess960.is_some()) })
    }

    /// The players of a new game. Against the computer, `preferences` fill in what the options leave.
    fn new_players(&self, level: Option<Level>, preferences: &Preferences) -> Players {
        let level = level.or(self.computer.map(|_| preferences.level));
        let mut players = self.players(Players::default(), level);
        if let Some(computer) = players.computer {
            let own = &mut players.names[(!computer.side).index()];
            *own = own.take().or(preferences.name());
        }
        players
    }

    /// `known`, with whatever the options change. A level alone asks for a computer with Black.
    fn players(&self, known: Players, level: Option<Level>) -> Players {
        let side = self.computer.or(known.computer.map(|computer| computer.side));
        let level = level.or(known.computer.map(|computer| computer.level));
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

fn rated(text: &str) -> Result<Level> {
    let lowest = Level::MIN_RATING;
    let highest = Level::MAX_RATING;
    let level = text.trim().parse().ok().and_then(Level::rated);
    level.with_context(|| format!("a rating is from {lowest} to {highest}"))
}
