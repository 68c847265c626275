//! Reading the commands of the Universal Chess Interface, by which GUIs talk to engines.
//!
//! ```
//! use chess_engine::uci::{Command, parse};
//!
//! let Some(Command::Position(game)) = parse("position startpos moves e2e4 c7c5")? else {
//!     panic!("this sets a position");
//! };
//! assert_eq!(game.moves().len(), 2);
//! assert!(parse("make coffee")?.is_none());
//! # Ok::<(), chess_engine::uci::CommandError>(())
//! ```

use std::num::IntErrorKind;
use std::time::Duration;

use super::MAX_LINE_BYTES;
use crate::{Clock, Engine, Level, Limits};
use chess_core::excerpt;
use chess_core::{Color, FenError, Game, Position, Refusal};

/// A command to the engine.
#[derive(Clone, Debug)]
pub enum Command {
    /// `uci`: say who you are.
    Identify,
    /// `isready`.
    IsReady,
    /// `setoption`.
    Set(Setting),
    /// `ucinewgame`.
    NewGame,
    /// `position`, with its moves played.
    Position(Box<Game>),
    /// `go`.
    Go(Go),
    /// `stop`, or `ponderhit`, which is answered alike.
    Stop,
    /// `quit`.
    Quit,
}

/// An option and its new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// `Hash`, in MiB, from 1 to [`Engine::MAX_HASH_MIB`].
    Hash(usize),
    /// `Level`.
    Level(Level),
    /// `UCI_Chess960`: whether castling is written as the king going to its rook.
    Chess960(bool),
}

/// The arguments of `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// The limits that do not depend on the position.
    limits: Limits,
    /// By side.
    remaining: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_left: Option<u32>,
    search_moves: Vec<String>,
    is_infinite: bool,
}

/// A known command that cannot be carried out. Quoted text may hold control codes.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CommandError {
    /// The line is longer than [`MAX_LINE_BYTES`].
    #[error("the line is longer than 1 MiB")]
    TooLong,
    /// `position` names no position.
    #[error("`position` needs `startpos` or `fen`")]
    PositionMissing,
    /// `position fen` has a bad FEN.
    #[error("bad FEN: {0}")]
    Fen(FenError),
    /// `position` has a move that cannot be played.
    #[error("cannot play `{text}`: {refusal}")]
    Move {
        /// The move as it was written.
        text: String,
        /// Why not.
        refusal: Refusal,
    },
    /// `setoption` names no option of this engine.
    #[error("there is no option `{0}`")]
    UnknownOption(String),
    /// An option or an argument of `go` has a bad value.
    #[error("`{name}` needs {expected}, not `{found}`")]
    Value {
        /// The option or argument.
        name: String,
        /// What it takes.
        expected: String,
        /// What it was given.
        found: String,
    },
}

/// The command on a line. Unknown words before it are skipped, as the protocol asks, and a line
/// with nothing to do gives `None`.
///
/// # Errors
///
/// If the line is too long, or a known command has bad arguments.
pub fn parse(line: &str) -> Result<Option<Command>, CommandError> {
    if line.len() > MAX_LINE_BYTES {
        return Err(CommandError::TooLong);
    }
    let words: Vec<&str> = line.trim_start_matches('\u{FEFF}').split_whitespace().collect();
    for (index, &word) in words.iter().enumerate() {
        let arguments = &words[index + 1..];
        return Ok(Some(match word {
            "uci" => Command::Identify,
            "isready" => Command::IsReady,
            "setoption" => Command::Set(parse_setting(arguments)?),
            "ucinewgame" => Command::NewGame,
            "position" => Command::Position(Box::new(parse_position(arguments)?)),
            "go" => Command::Go(parse_go(arguments)?),
            "stop" | "ponderhit" => Command::Stop,
            "quit" => Command::Quit,
            "debug" | "register" => break,
            _ => continue,
        }));
    }
    Ok(None)
}

impl Go {
    /// Whether the answer must wait for `stop`, as after `go infinite` and `go ponder`.
    pub fn is_infinite(&self) -> bool {
        self.is_infinite
    }

    /// The limits for a search of `position`.
    pub fn limits(&self, position: &Position) -> Limits {
        let side = position.turn().index();
        let clock = self.remaining[side].map(|remaining| Clock {
            remaining,
            increment: self.increments[side],
            moves_to_go: self.moves_left,
        });
        let only_moves = self.search_moves.iter().filter_map(|text| position.read_move(text).ok());
        Limits { clock, only_moves: only_moves.collect(), ..self.limits.clone() }
    }
}

impl CommandError {
    /// Whether the command was `position`, so that the one before it must no longer be searched.
    pub fn loses_position(&self) -> bool {
        !matches!(self, Self::UnknownOption(_) | Self::Value { .. })
    }

    fn value(name: &str, expected: impl Into<String>, found: &str) -> Self {
        let (name, found) = (name.to_owned(), excerpt(found.as_bytes()));
        Self::Value { name, expected: expected.into(), found }
    }
}

fn parse_position(words: &[&str]) -> Result<Game, CommandError> {
    let (start, moves) = split_at_word(words, "moves");
    let mut game = Game::new(match start {
        ["startpos"] => Position::start(),
        ["fen", fields @ ..] => fields.join(" ").parse().map_err(CommandError::Fen)?,
        _ => return Err(CommandError::PositionMissing),
    });
    for &text in moves {
        let position = game.position();
        position
            .read_move(if text == "0000" { "--" } else { text })
            .and_then(|chosen| game.replay(chosen))
            .map_err(|refusal| CommandError::Move { text: excerpt(text.as_bytes()), refusal })?;
    }
    Ok(game)
}

fn parse_setting(words: &[&str]) -> Result<Setting, CommandError> {
    let (name, value) = split_at_word(words.strip_prefix(&["name"]).unwrap_or(words), "value");
    let (name, value) = (name.join(" "), value.join(" "));
    let (setting, expected) = match name.to_ascii_lowercase().as_str() {
        "hash" => {
            let size = value.parse().ok().filter(|size| (1..=Engine::MAX_HASH_MIB).contains(size));
            (size.map(Setting::Hash), format!("a number from 1 to {}", Engine::MAX_HASH_MIB))
        }
        "level" => {
            (value.parse().ok().map(Setting::Level), format!("a number from 1 to {}", Level::FULL))
        }
        "uci_chess960" => {
            (value.to_lowercase().parse().ok().map(Setting::Chess960), "true or false".to_owned())
        }
        _ => return Err(CommandError::UnknownOption(excerpt(name.as_bytes()))),
    };
    setting.ok_or_else(|| CommandError::value(&name, expected, &value))
}

fn parse_go(words: &[&str]) -> Result<Go, CommandError> {
    let (white, black) = (Color::White.index(), Color::Black.index());
    let (mut go, mut words) = (Go::default(), words.iter().copied());
    let mut is_listing_moves = false;
    while let Some(word) = words.next() {
        let mut number = || parse_number(word, words.next().unwrap_or_default());
        match word {
            "depth" => go.limits.depth = Some(number()?.try_into().unwrap_or(u8::MAX)),
            "mate" => go.limits.mate = Some(number()?.try_into().unwrap_or(u8::MAX)),
            "nodes" => go.limits.nodes = Some(number()?),
            "movetime" => go.limits.move_time = Some(Duration::from_millis(number()?)),
            "wtime" => go.remaining[white] = Some(Duration::from_millis(number()?)),
            "btime" => go.remaining[black] = Some(Duration::from_millis(number()?)),
            "winc" => go.increments[white] = Duration::from_millis(number()?),
            "binc" => go.increments[black] = Duration::from_millis(number()?),
            "movestogo" => go.moves_left = number()?.try_into().ok().filter(|&moves| moves > 0),
            "infinite" | "ponder" => go.is_infinite = true,
            "searchmoves" => is_listing_moves = true,
            _ if is_listing_moves => go.search_moves.push(word.to_owned()),
            _ => {}
        }
    }
    Ok(go)
}

/// GUIs send a negative time when a flag has fallen, so numbers out of range are brought into it.
fn parse_number(name: &str, text: &str) -> Result<u64, CommandError> {
    match text.parse::<i64>() {
        Ok(number) => Ok(number.try_into().unwrap_or(0)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Ok(0),
        Err(_) => Err(CommandError::value(name, "a whole number", text)),
    }
}

/// The words before the first `separator`, and those after it.
fn split_at_word<'a>(words: &'a [&'a str], separator: &str) -> (&'a [&'a str], &'a [&'a str]) {
    let at = words.iter().position(|&word| word == separator);
    at.map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}
