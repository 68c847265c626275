//! Finding games in a PGN file.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use chess_core::Decoder;
use chess_core::pgn::{
    Finding, GameLocation, GameText, MAX_GAME_BYTES, ReadError, Reader, Warning,
};
use chess_core::tree::GameTree;
use cli_support::Progress;

use super::encoding::EncodingOption;
use super::source::{Contents, Input, LaterMembers, Showing, cannot_read};

/// An error that is the fault of what a file holds, so the exit code is 1 and not 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FaultyInput(pub String);

/// The games of one file, in order.
pub struct Games {
    /// What to call the file; safe to print.
    pub name: String,
    /// Follows the reading by itself.
    pub progress: Progress,
    /// The size of a plain file.
    pub(super) plain_size: Option<u64>,
    reader: Reader<Box<dyn Read + Send>>,
    later_members: LaterMembers,
}

impl Games {
    /// Opens `path`, where `-` is standard input. An archive is unpacked.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn open(path: &Path, encoding: EncodingOption) -> Result<Self> {
        Self::open_showing(path, encoding, Showing::Bar)
    }

    /// As [`open`](Self::open), but with no progress bar, as under a screen.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn open_quietly(path: &Path, encoding: EncodingOption) -> Result<Self> {
        Self::open_showing(path, encoding, Showing::Nothing)
    }

    pub(crate) fn open_showing(
        path: &Path,
        encoding: EncodingOption,
        showing: Showing,
    ) -> Result<Self> {
        let contents = Contents { extensions: &["pgn"], encoding, showing };
        let Input { text, name, progress, plain_size, later_members, .. } =
            Input::open_packed(path, contents)?;
        let reader = Reader::new(text).with_decoder(encoding.decoder());
        Ok(Self { name, progress, plain_size, reader, later_members })
    }

    /// Whether the games' ranges are offsets in the file: it is no stream or archive, and is not
    /// decoded whole.
    pub fn is_plain(&self) -> bool {
        self.plain_size.is_some()
    }

    fn read_game(&mut self) -> Option<Result<GameText, ReadError>> {
        loop {
            if let Some(game) = self.reader.next() {
                if game.is_err() {
                    // No later member is unpacked while the rest of this one waits to be read.
                    self.reader.continue_with(Box::new(io::empty()));
                }
                return Some(game);
            }
            match self.later_members.next()? {
                Ok(member) => self.reader.continue_with(member),
                Err(error) => return Some(Err(error.into())),
            }
        }
    }

    /// Reads on to game `number`, counted from 1.
    ///
    /// # Errors
    ///
    /// If the file cannot be read that far, or has no such game.
    pub fn find(&mut self, number: u64) -> Result<GameText> {
        let mut count = 0;
        for game in &mut *self {
            let game = game?;
            count = game.number();
            if count == number {
                return Ok(game);
            }
        }
        Err(match count {
            0 => FaultyInput(format!("{} holds no game", self.name)).into(),
            _ => anyhow!("{} has no game {number}: its last is game {count}", self.name),
        })
    }
}

impl fmt::Debug for Games {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Games").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Iterator for Games {
    type Item = Result<GameText>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.read_game()? {
            Ok(game) => Ok(game),
            Err(ReadError::Io(error)) => {
                Err(error).with_context(|| format!("cannot read {}", self.name))
            }
            Err(fault) => Err(FaultyInput(format!("{}: {fault}", self.name)).into()),
        })
    }
}

/// A [plain](Games::is_plain) file, whose games are read again by their locations.
#[derive(Debug)]
pub(crate) struct PlainFile {
    path: PathBuf,
    file: BufReader<File>,
    offset: u64,
    decoder: Decoder,
}

impl PlainFile {
    pub(crate) fn open(path: &Path, encoding: EncodingOption) -> Result<Self> {
        let file = File::open(path).with_context(|| cannot_read(path))?;
        let file = BufReader::with_capacity(32 << 10, file);
        Ok(Self { path: path.to_owned(), file, offset: 0, decoder: encoding.decoder() })
    }

    pub(crate) fn read(&mut self, location: &GameLocation) -> Result<GameText> {
        let bytes = self.read_bytes(location).with_context(|| cannot_read(&self.path))?;
        Ok(GameText::from_bytes(bytes, location.clone(), &self.decoder))
    }

    fn read_bytes(&mut self, location: &GameLocation) -> io::Result<Vec<u8>> {
        let start = location.range.start;
        let len = (location.range.end - start).min(MAX_GAME_BYTES as u64);
        let mut bytes = vec![0; len as usize];
        self.file.seek_relative(start as i64 - self.offset as i64)?;
        self.file.read_exact(&mut bytes)?;
        self.offset = start + len;
        Ok(bytes)
    }
}

/// `file:line:column: game 12, move 23... Nf6: cause`, with `label` before the game.
pub fn describe(
    file: &str,
    game: &GameText,
    finding: &Finding<impl Display>,
    label: &str,
) -> String {
    let separator = if finding.at_move.is_some() { ',' } else { ':' };
    format!("{file}:{}: {label}game {}{separator} {finding}", finding.place, game.number())
}

/// Whether `warning` means that the moves that were read may be only a part of what was written.
pub fn means_lost_moves(warning: &Warning) -> bool {
    matches!(warning, Warning::CutOff | Warning::TagsInComment(_))
}

/// A game, read as far as it can be.
#[derive(Debug)]
pub struct Reading {
    /// Its tags, and its moves up to any fault.
    pub record: GameTree,
    /// What stopped the reading, and where in the file.
    pub fault: Option<String>,
    /// The warnings, and the faults that were read past, each with its place in the file.
    pub warnings: Vec<String>,
    /// One of its comments holds tags, so its text may include other games.
    pub may_hold_other_games: bool,
}

impl Reading {
    /// Reads `game`, of the file `name`.
    ///
    /// # Errors
    ///
    /// If there is not even a start position, or the game is over a limit.
    pub fn new(game: &GameText, name: &str) -> Result<Self, FaultyInput> {
        let (record, report) = game.parse();
        let number = game.number();
        let fault = report.fault.map(|fault| describe(name, game, &fault, ""));
        let read_past =
            report.side_faults.iter().map(|fault| describe(name, game, fault, "warning: "));
        let warnings =
            report.warnings.iter().map(|warning| describe(name, game, warning, "warning: "));
        let warnings = read_past.chain(warnings).collect();
        let may_hold_other_games =
            report.warnings.iter().any(|it| matches!(it.cause, Warning::TagsInComment(_)));
        match (fault, report.skipped_variant) {
            (_, Some(variant)) => Err(FaultyInput(format!(
                "{name}: game {number} is {variant}, and only chess and Chess960 are known"
            ))),
            (Some(fault), _) if report.position.is_none() => Err(FaultyInput(fault)),
            (fault, _) => Ok(Self { record, fault, warnings, may_hold_other_games }),
        }
    }
}

/// Where one game is.
#[derive(Clone, Copy, Debug)]
pub struct GameAddress<'a> {
    /// The file; `-` is standard input.
    pub path: &'a Path,
    /// From 1. Without it, the file must hold no other game.
    pub number: Option<u64>,
    /// What the user said about the file's encoding.
    pub encoding: EncodingOption,
}

/// A game whose main line has no fault.
#[derive(Debug)]
pub struct SoundGame {
    /// Its tags and moves.
    pub record: GameTree,
    /// The file holds no other game.
    pub is_alone: bool,
    /// What was read past or guessed.
    pub warnings: Vec<String>,
}

impl GameAddress<'_> {
    /// Reads the game.
    ///
    /// # Errors
    ///
    /// If it cannot be found, or its main line has a fault.
    pub fn read_sound(self) -> Result<SoundGame> {
        let mut games = Games::open(self.path, self.encoding)?;
        let game = games.find(self.number.unwrap_or(1))?;
        let is_alone = game.number() == 1 && games.next().is_none();
        if self.number.is_none() && !is_alone {
            bail!("{} holds several games: pick one with --game N", games.name);
        }
        let Reading { record, fault, mut warnings, .. } = Reading::new(&game, &games.name)?;
        if let Some(fault) = fault {
            bail!(FaultyInput(format!("{fault} (`replay` can play on from before the fault)")));
        }
        warnings.extend(self.encoding.guess_notice(&game, &games.name));
        Ok(SoundGame { record, is_alone, warnings })
    }
}
