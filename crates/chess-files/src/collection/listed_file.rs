//! One file of a collection: a row for each game, and the way back to its text.

use std::fmt;
use std::ops::Range;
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
use crate::input::Showing;
use crate::input::encoding::EncodingOption;
use crate::input::games::{Games, PlainFile};

/// The files of a collection as they were at one moment.
pub(super) type Files = Vec<Arc<ListedFile>>;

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
    /// These are only its first games, and the others are still being listed.
    pub(super) is_head: bool,
}

#[derive(Clone)]
enum Texts {
    Offsets(Vec<GameLocation>, Option<Stamp>),
    Held(Vec<GameText>),
}

/// A file that is being listed.
pub(super) struct FileReader {
    file: ListedFile,
    games: Games,
    values: TagValues,
}

impl FileReader {
    /// With an `identity`, the rows have the user's side.
    pub(super) fn open(
        path: &Path,
        encoding: EncodingOption,
        identity: Option<Arc<Identity>>,
        showing: Showing,
    ) -> Result<Self> {
        let stamp = stamp(path);
        let games = Games::open_showing(path, encoding, showing)?;
        let texts =
            if games.is_plain() { Texts::Offsets(vec![], stamp) } else { Texts::Held(vec![]) };
        let file = ListedFile {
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
            only: None,
            is_head: false,
        };
        Ok(Self { file, games, values: TagValues::default() })
    }

    /// Lists every game.
    pub(super) fn read_all(mut self, usage: &mut Usage) -> Result<ListedFile> {
        while self.read_game(usage)? {}
        Ok(self.file)
    }

    /// Lists only the game of this `number`.
    pub(super) fn read_only(mut self, number: u64) -> Result<ListedFile> {
        let game = self.games.find(number)?;
        self.add(game, &mut Usage::default())?;
        self.file.only = Some(number);
        Ok(self.file)
    }

    /// Lists the next game, and says whether more may follow.
    pub(super) fn read_game(&mut self, usage: &mut Usage) -> Result<bool> {
        match self.games.next() {
            Some(Ok(game)) => self.add(game, usage)?,
            Some(Err(error)) if self.file.rows.is_empty() => return Err(error),
            Some(Err(error)) => self.file.error = Some(format!("{error:#}")),
            None => return Ok(false),
        }
        Ok(true)
    }

    /// A copy of what has been listed so far.
    pub(super) fn head(&self) -> ListedFile {
        let file = &self.file;
        ListedFile {
            name: file.name.clone(),
            rows: file.rows.clone(),
            times: file.times.clone(),
            identity: file.identity.clone(),
            error: None,
            outlines: Derived::default(),
            index: Derived::default(),
            texts: file.texts.clone(),
            path: file.path.clone(),
            encoding: file.encoding,
            only: None,
            is_head: true,
        }
    }

    pub(super) fn finish(self) -> ListedFile {
        self.file
    }

    fn add(&mut self, game: GameText, usage: &mut Usage) -> Result<()> {
        let file = &mut self.file;
        usage.add(&game, !file.is_plain(), &file.name)?;
        let mut row = Row::new(&game, &mut self.values);
        if let Some(identity) = &file.identity {
            row.own = OwnSide::of(&game, identity);
            file.times.push(start_time(&game, &file.path));
        }
        file.rows.push(row);
        match &mut file.texts {
            Texts::Offsets(locations, _) => locations.push(game.location().clone()),
            Texts::Held(games) => games.push(game),
        }
        Ok(())
    }
}

impl ListedFile {
    pub(super) fn has_changed(&self) -> bool {
        matches!(self.texts, Texts::Offsets(_, listed) if listed != stamp(&self.path))
    }

    pub(super) fn read_again(&self) -> Result<Self> {
        let identity = self.identity.clone();
        let reader = FileReader::open(&self.path, self.encoding, identity, Showing::Nothing)?;
        match self.only {
            Some(number) => reader.read_only(number),
            None => reader.read_all(&mut Usage::default()),
        }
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
                let location = locations.get(index).with_context(gone)?;
                PlainFile::open(&self.path, self.encoding)?.read(location)
            }
        }
    }

    /// Gives `visit` the games at `indices` in turn, which is quicker than asking for each.
    pub(super) fn visit(
        &self,
        indices: Range<usize>,
        visit: &mut dyn FnMut(&GameText),
    ) -> Result<()> {
        match &self.texts {
            Texts::Held(games) => games[indices].iter().for_each(visit),
            Texts::Offsets(locations, _) => {
                let mut file = PlainFile::open(&self.path, self.encoding)?;
                for location in &locations[indices] {
                    visit(&file.read(location)?);
                }
            }
        }
        Ok(())
    }

    /// Fails if the offsets may no longer be those of the games.
    pub(super) fn ensure_unchanged(&self) -> Result<()> {
        ensure!(!self.has_changed(), "{} has been changed or removed", self.name);
        Ok(())
    }
}

pub(super) fn count_games(files: &Files) -> usize {
    files.iter().map(|file| file.rows.len()).sum()
}

/// Whether these are only the first games of a collection.
pub(super) fn is_head(files: &Files) -> bool {
    files.last().is_some_and(|file| file.is_head)
}

/// Whether no file has been listed again between the two moments.
pub(super) fn are_same(one: &Files, other: &Files) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| Arc::ptr_eq(one, other))
}

/// There may be millions of rows.
impl fmt::Debug for ListedFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("ListedFile");
        fields.field("path", &self.path).field("games", &self.rows.len()).finish_non_exhaustive()
    }
}
