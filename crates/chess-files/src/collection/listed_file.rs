//! One file of a collection: a row for each game, and the way back to its text.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use chess_core::pgn::{GameLocation, GameText};
use chess_study::explorer::Index;
use chess_study::identity::Identity;

use super::derived::{Derived, Outline};
use super::row::{OwnSide, Row, TagValues};
use super::usage::Usage;
use crate::folder::{Stamp, stamp, start_time};
use crate::input::encoding::EncodingOption;
use crate::input::games::{Games, read_at};

/// A file as it was when it was read.
pub(super) struct ListedFile {
    /// Safe to print.
    pub(super) name: String,
    pub(super) rows: Vec<Row>,
    /// When each game began, if the file is the library's.
    pub(super) times: Vec<Option<u32>>,
    /// The user, if the file is the library's.
    identity: Option<Arc<Identity>>,
    /// Why there are no more rows, if the file breaks off.
    pub(super) error: Option<String>,
    pub(super) outlines: Derived<Vec<Outline>>,
    pub(super) index: Derived<Index>,
    texts: Texts,
    pub(super) path: PathBuf,
    pub(super) encoding: EncodingOption,
    /// The number of the one game that is listed, if not all are.
    only: Option<u64>,
}

enum Texts {
    Offsets(Vec<GameLocation>, Option<Stamp>),
    Held(Vec<GameText>),
}

/// What reading a file may print.
#[derive(Clone, Copy)]
pub(super) enum Showing {
    Bar,
    /// The full screen is open.
    Nothing,
}

impl ListedFile {
    /// Lists the games of `path`, or `only` the one of that number. With an `identity`, the rows
    /// have the user's side.
    pub(super) fn read(
        path: &Path,
        encoding: EncodingOption,
        only: Option<u64>,
        identity: Option<Arc<Identity>>,
        usage: &mut Usage,
        showing: Showing,
    ) -> Result<Self> {
        let stamp = stamp(path);
        let mut games = match showing {
            Showing::Bar => Games::open(path, encoding)?,
            Showing::Nothing => Games::open_quietly(path, encoding)?,
        };
        let texts =
            if games.is_plain { Texts::Offsets(vec![], stamp) } else { Texts::Held(vec![]) };
        let mut file = Self {
            name: games.name.clone(),
            rows: Vec::new(),
            times: Vec::new(),
            identity,
            error: None,
            outlines: Derived::default(),
            index: Derived::default(),
            texts,
            path: path.to_owned(),
            encoding,
            only,
        };
        let mut values = TagValues::default();
        if let Some(number) = only {
            file.add(games.find(number)?, &mut values, usage)?;
            return Ok(file);
        }
        for game in games {
            match game {
                Ok(game) => file.add(game, &mut values, usage)?,
                Err(error) if file.rows.is_empty() => return Err(error),
                Err(error) => file.error = Some(format!("{error:#}")),
            }
        }
        Ok(file)
    }

    fn add(&mut self, game: GameText, values: &mut TagValues, usage: &mut Usage) -> Result<()> {
        usage.add(&game, !self.is_plain(), &self.name)?;
        let mut row = Row::new(&game, values);
        if let Some(identity) = &self.identity {
            row.own = OwnSide::of(&game, identity);
            self.times.push(start_time(&game, &self.path));
        }
        self.rows.push(row);
        match &mut self.texts {
            Texts::Offsets(locations, _) => locations.push(game.location().clone()),
            Texts::Held(games) => games.push(game),
        }
        Ok(())
    }

    pub(super) fn has_changed(&self) -> bool {
        matches!(self.texts, Texts::Offsets(_, listed) if listed != stamp(&self.path))
    }

    pub(super) fn read_again(&self) -> Result<Self> {
        let identity = self.identity.clone();
        let usage = &mut Usage::default();
        Self::read(&self.path, self.encoding, self.only, identity, usage, Showing::Nothing)
    }

    /// Whether it was listed as a file of this user's library.
    pub(super) fn is_listed_for(&self, identity: &Identity) -> bool {
        self.identity.as_deref() == Some(identity)
    }

    /// Whether its games are read again by their offsets.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.texts, Texts::Offsets(..))
    }

    /// The game at `index`, from the file as it is now.
    pub(super) fn text(&self, index: usize) -> Result<GameText> {
        let gone = || format!("{} no longer has game {}", self.name, index + 1);
        match &self.texts {
            Texts::Held(games) => games.get(index).cloned().with_context(gone),
            Texts::Offsets(locations, _) => {
                read_at(&self.path, locations.get(index).with_context(gone)?, self.encoding)
            }
        }
    }

    /// Fails if the offsets may no longer be those of the games.
    pub(super) fn ensure_unchanged(&self) -> Result<()> {
        ensure!(!self.has_changed(), "{} has been changed or removed", self.name);
        Ok(())
    }
}

/// There may be millions of rows.
impl fmt::Debug for ListedFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("ListedFile");
        fields.field("path", &self.path).field("games", &self.rows.len()).finish_non_exhaustive()
    }
}
