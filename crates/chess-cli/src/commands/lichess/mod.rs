//! The `lichess` command: the lobby, a game that starts at once, and the login.

mod login;
mod logout;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use chess_app::context::Interface;
use chess_app::launch;
use chess_app::online::lobby::{DEFAULT_PACE, LobbyScreen, Start};
use chess_core::Color;
use chess_online::UserName;
use chess_online::board::{GameId, NewGame, Opponent, Pace};
use clap::error::{ContextKind, ContextValue};

use super::colour_option::colour;
use super::launch_options::LaunchOptions;

const EXAMPLES: &str = "\
lichess allows other programs to seek rapid or slower games. A challenge may be blitz too.

Examples:
  chess-cli lichess login                              Log in, once
  chess-cli lichess                                    Your games and challenges, and a new game
  chess-cli lichess --seek --clock 15+10 --rated       Play anyone
  chess-cli lichess --challenge Tomas_Vale --days 3    Play a friend by correspondence
  chess-cli lichess --ai 2 --as black                  Play lichess's AI

Exit status: 0 done, 1 a script's challenge or seek was not taken, 2 could not run.";

/// Play people on lichess
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "they are the command's switches")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Play whomever lichess finds
    #[arg(long, group = "opponent")]
    seek: bool,
    /// Challenge this player
    #[arg(long, value_name = "USER", group = "opponent")]
    challenge: Option<UserName>,
    /// Play lichess's AI, at a level from 1 to 8
    #[arg(long, value_name = "LEVEL", group = "opponent")]
    ai: Option<u8>,
    /// Minutes each + seconds a move [default: 10+5]
    #[arg(long, value_name = "M+S", requires = "opponent")]
    clock: Option<Pace>,
    /// Play by correspondence, with 1, 2, 3, 5, 7, 10 or 14 days a move
    #[arg(long, value_name = "N", requires = "opponent", conflicts_with = "clock")]
    days: Option<u32>,
    /// Your side [default: either]
    #[arg(long = "as", value_name = "COLOUR", value_parser = colour(), ignore_case = true)]
    #[arg(requires = "opponent")]
    side: Option<Color>,
    /// Play for rating [default: casual]
    #[arg(long, requires = "opponent")]
    rated: bool,
    /// Play Chess960
    #[arg(long, requires = "opponent")]
    chess960: bool,
    /// Rejoin your game in progress that has this id
    #[arg(long, value_name = "ID", conflicts_with = "opponent")]
    game: Option<GameId>,
    /// Read a command a line and answer in plain text
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    launch: LaunchOptions,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Login(login::Arguments),
    /// Log out, and have lichess revoke the token
    Logout,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let profile = &arguments.launch.profile;
    match &arguments.command {
        Some(Command::Login(arguments)) => login::run(arguments, profile),
        Some(Command::Logout) => logout::run(profile),
        None => enter_lobby(arguments),
    }
}

fn enter_lobby(arguments: &Arguments) -> Result<ExitCode> {
    let start = arguments.start()?;
    let interface = Interface::detect(arguments.plain);
    let chess = arguments.launch.load(interface);
    if interface != Interface::Screen {
        return launch::lobby_lines(chess, start);
    }
    launch::screens(chess, |stack| {
        let lobby = LobbyScreen::of_command(start, &mut stack.context);
        stack.push(lobby);
        Ok(())
    })
}

impl Arguments {
    /// What is asked for at once, unless lichess would forbid it.
    fn start(&self) -> Result<Option<Start>> {
        let Some(opponent) = self.opponent() else {
            return Ok(self.game.clone().map(Start::Rejoin));
        };
        let pace = self.clock.or(self.days.map(Pace::Days));
        let game = NewGame {
            opponent,
            pace: pace.unwrap_or(DEFAULT_PACE),
            side: self.side,
            rated: self.rated,
            chess960: self.chess960,
        };
        game.check()?;
        Ok(Some(Start::New(game)))
    }

    fn opponent(&self) -> Option<Opponent> {
        if self.seek {
            return Some(Opponent::Anyone);
        }
        self.challenge.clone().map(Opponent::User).or(self.ai.map(Opponent::Ai))
    }
}

/// Refuses a word that is neither a command nor an option. It may be a token, which clap's own
/// complaint would repeat.
pub(crate) fn refuse_stray_word(error: &clap::Error) -> Result<()> {
    let word = error.get(ContextKind::InvalidArg).or(error.get(ContextKind::InvalidSubcommand));
    let is_stray = matches!(word, Some(ContextValue::String(word)) if !word.starts_with('-'));
    ensure!(
        !is_stray,
        "`lichess` has the commands `login` and `logout`, and takes no token as an argument, \
         where others could read it; use `lichess login --paste`"
    );
    Ok(())
}
