//! The `uci` command: the engine, for chess GUIs and match runners.
//!
//! This thread reads commands, and each search runs on another, so that `isready` and `stop` are
//! heard while it thinks.

mod replies;
mod thinker;

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_core::{CastlingNotation, Game, Position};
use chess_engine::Engine;
use chess_engine::uci::{self, Command, Go, MAX_LINE_BYTES, Setting};
use rand::TryRng;
use rand::rngs::SysRng;

use thinker::Thinker;

const EXAMPLES: &str = "\
Options for `setoption`: Hash (MiB, 1 to 1024), Level (1 to 8, default 8) and UCI_Chess960.

Examples:
  chess-cli uci                    Give this command to a chess GUI as its engine
  printf 'position startpos moves e2e4\\ngo depth 12\\n' | chess-cli uci";

/// Run the engine for a chess GUI, speaking the Universal Chess Interface
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Makes the engine's choices repeatable [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

struct Session {
    thinker: Thinker,
    /// `None` after a refused `position`: a move for the one before would be a wrong answer.
    game: Option<Game>,
    castling: CastlingNotation,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let seed =
        arguments.seed.map_or_else(|| SysRng.try_next_u64(), Ok).context("no random seed")?;
    let mut session = Session {
        thinker: Thinker::new(Engine::new(seed)),
        game: Some(Game::new(Position::start())),
        castling: CastlingNotation::Standard,
    };
    let mut input = io::stdin().lock();
    while let Some(line) = read_line(&mut input).context("cannot read a command")? {
        if session.obey(&line)?.is_break() {
            break;
        }
    }
    // Commands piped in from a file end at once, but their last search is still wanted.
    session.thinker.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// The next line. Of one that is too long, only enough is kept for the parser to refuse it.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > MAX_LINE_BYTES && line.pop_if(|last| *last == b'\n').is_none() {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

impl Session {
    fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        match uci::parse(line) {
            Ok(None) => {}
            Ok(Some(Command::Identify)) => replies::identity()?,
            Ok(Some(Command::IsReady)) => replies::ready()?,
            Ok(Some(Command::Set(setting))) => self.set(setting)?,
            Ok(Some(Command::NewGame)) => self.thinker.change(Engine::new_game)?,
            Ok(Some(Command::Position(game))) => self.game = Some(*game),
            Ok(Some(Command::Go(go))) => self.go(&go)?,
            Ok(Some(Command::Stop)) => self.thinker.stop(),
            Ok(Some(Command::Quit)) => {
                self.thinker.stop();
                return Ok(ControlFlow::Break(()));
            }
            Err(error) => {
                self.game.take_if(|_| error.loses_position());
                replies::error(&error)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn set(&mut self, setting: Setting) -> io::Result<()> {
        match setting {
            Setting::Hash(mebibytes) => {
                self.thinker.change(move |engine| engine.set_hash(mebibytes))?;
            }
            Setting::Level(level) => self.thinker.change(move |engine| engine.set_level(level))?,
            Setting::Chess960(true) => self.castling = CastlingNotation::Chess960,
            Setting::Chess960(false) => self.castling = CastlingNotation::Standard,
        }
        Ok(())
    }

    fn go(&mut self, go: &Go) -> io::Result<()> {
        if let Some(game) = &self.game {
            return self.thinker.start(game.clone(), go, self.castling);
        }
        self.thinker.finish()?;
        replies::error(&"there is no position to search, since the last one was refused")?;
        replies::best_move(None, self.castling)
    }
}
