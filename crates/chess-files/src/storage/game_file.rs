//! Keeping a game on disk, without ever losing it or anything else.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use chess_core::live::LiveGame;
use chess_core::tree::GameTree;
use chess_study::openings::{self, Opening};
use cli_support::{Fingerprint, GuardError, GuardedFile};

use super::library;
use super::readable::ensure_readable;
use crate::input::games::{GameAddress, SoundGame};
use crate::input::{is_archive, is_standard_stream};

/// The tag that marks a file as ours to play into.
const SIGNATURE: (&str, &str) = ("SavedBy", "chess-cli");

/// Who is at the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Every game is saved, and `--resume` will find it.
    Person,
    /// Only a game with a file of its own is saved.
    Script,
}

/// Where games go when they have no file yet.
#[derive(Clone, Debug)]
enum Home {
    Nowhere,
    DataFolder,
    /// This file, or a numbered one beside it.
    Near(PathBuf),
}

/// The file of one game. It is created by the first save, and never removed.
#[derive(Debug)]
pub struct GameFile {
    home: Home,
    audience: Audience,
    file: Option<GuardedFile>,
    /// The game as it was opened. Until it differs there is nothing to write.
    untouched: Option<Fingerprint>,
    /// Its opening then. Another program's name for it stays until that changes.
    opening: Option<Opening>,
    /// What `save` has written where. It may write over those files while they still hold that.
    copies: Vec<(PathBuf, Fingerprint)>,
}

/// A game to go on with, and where it will be saved.
pub struct Resumed {
    pub live: LiveGame,
    pub file: GameFile,
    /// About the reading of it.
    pub warnings: Vec<String>,
}

/// What became of a game at the end.
#[derive(Debug, Default)]
pub struct Closed {
    pub path: Option<PathBuf>,
    /// Why it is not in the file that it was meant for.
    pub failure: Option<String>,
    /// Its PGN, if no file would take it.
    pub unsaved: Option<String>,
}

impl GameFile {
    /// The file of a new game, which is `path` if there is one.
    pub fn new(path: Option<&Path>, audience: Audience) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::by_default(audience)) };
        Ok(Self::with_file(lock_new(path)?, audience))
    }

    /// The file of a new game that was given none.
    pub fn by_default(audience: Audience) -> Self {
        let home = if audience == Audience::Person { Home::DataFolder } else { Home::Nowhere };
        Self::at(home, audience)
    }

    /// Reads a game to go on with. Only a file of ours that holds nothing else is played into; any
    /// other game goes to a copy, which is `save_as` if that is given.
    pub fn resume(
        address: GameAddress,
        save_as: Option<&Path>,
        audience: Audience,
        now: Instant,
    ) -> Result<Resumed> {
        let path = address.path;
        ensure!(!is_standard_stream(path), "cannot resume `-`: the moves come from there");
        let SoundGame { mut record, is_alone, warnings } = address.read_sound()?;
        let is_ours = is_alone && record.tags.get(SIGNATURE.0) == Some(SIGNATURE.1);
        let save_as = save_as.filter(|other| !(is_ours && is_same_file(other, path)));
        let lock = (save_as.is_none() && is_ours && path.is_file() && !is_archive(path))
            .then(|| GuardedFile::lock(path));
        let mut file = match lock {
            Some(Ok(file)) => {
                // It is read again, now that nobody else can be adding a move.
                record = address.read_sound()?.record;
                Self::with_file(file, audience)
            }
            Some(Err(error @ GuardError::InUse)) => {
                bail!("cannot resume {}: {error}", path.display())
            }
            None if save_as.is_some() => Self::new(save_as, audience)?,
            _ => Self::at(Home::DataFolder, audience),
        };
        file.opening = openings::of_main_line(&record);
        let live = LiveGame::from_record(record, now);
        if save_as.is_none() {
            file.expect_unchanged(live.to_record(now));
        }
        Ok(Resumed { live, file, warnings })
    }

    /// The file of the game after this one: a new one in the same place.
    pub fn next(&self) -> Self {
        Self::at(self.home.clone(), self.audience)
    }

    pub fn audience(&self) -> Audience {
        self.audience
    }

    /// Where the game is, once something has been written there.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().filter(|file| !file.is_empty()).map(GuardedFile::path)
    }

    /// Writes nothing until the game differs from `record`, so that merely looking changes no file
    /// and makes none.
    pub fn expect_unchanged(&mut self, record: Option<GameTree>) {
        self.untouched = record.map(|record| Fingerprint::of(self.text(record).as_bytes()));
    }

    /// Writes the game, if there is anything of it yet and anywhere for it to go.
    pub fn save(&mut self, record: Option<GameTree>) -> Result<()> {
        match record.filter(|_| !matches!(self.home, Home::Nowhere)) {
            Some(record) => self.write(&self.text(record)),
            None => Ok(()),
        }
    }

    /// Writes the game as it stands to `path` as well.
    pub fn save_copy(&mut self, record: GameTree, path: &Path) -> Result<()> {
        let text = self.text(record);
        let is_target = |known: &Path| known == path || is_same_file(known, path);
        if let Some(own) = self.file.as_mut().filter(|own| is_target(own.path())) {
            return write(own, &text);
        }
        let earlier = self.copies.iter().find(|(known, _)| is_target(known));
        let unchanged = earlier.and_then(|&(_, written)| {
            GuardedFile::lock(path).ok().filter(|copy| copy.fingerprint() == written)
        });
        let mut copy = unchanged.map_or_else(|| lock_new(path), Ok)?;
        write(&mut copy, &text)?;
        self.copies.retain(|(known, _)| !is_target(known));
        self.copies.push((path.to_owned(), copy.fingerprint()));
        Ok(())
    }

    /// Saves for the last time. If that fails the game goes to the data folder.
    pub fn close(mut self, record: Option<GameTree>) -> Closed {
        let mut closed = Closed::default();
        if let (Err(error), Some(record)) = (self.save(record.clone()), record) {
            closed.failure = Some(format!("{error:#}"));
            let text = self.text(record);
            self = Self::at(Home::DataFolder, self.audience);
            closed.unsaved = self.write(&text).is_err().then_some(text);
        }
        Closed { path: self.path().map(Path::to_owned), ..closed }
    }

    fn at(home: Home, audience: Audience) -> Self {
        Self { home, audience, file: None, untouched: None, opening: None, copies: Vec::new() }
    }

    fn with_file(file: GuardedFile, audience: Audience) -> Self {
        let home = Home::Near(file.path().to_owned());
        Self { file: Some(file), ..Self::at(home, audience) }
    }

    fn text(&self, mut record: GameTree) -> String {
        if let Some(opening) = openings::of_main_line(&record)
            && (Some(opening) != self.opening || record.tags.get("ECO").is_none())
        {
            opening.write_to(&mut record.tags);
        }
        record.tags.set(SIGNATURE.0, SIGNATURE.1);
        record.to_string()
    }

    fn write(&mut self, text: &str) -> Result<()> {
        if self.untouched == Some(Fingerprint::of(text.as_bytes())) {
            return Ok(());
        }
        self.untouched = None;
        let file = match (&mut self.file, &self.home) {
            (Some(file), _) => file,
            (file, home) => {
                let path =
                    if let Home::Near(path) = home { path.clone() } else { library::new_path()? };
                file.insert(
                    GuardedFile::lock_first_new(&path).with_context(|| cannot_write(&path))?,
                )
            }
        };
        write(file, text)?;
        if self.audience == Audience::Person {
            // Without this the game is as safe, and only has to be resumed by name.
            library::remember(file.path()).ok();
        }
        Ok(())
    }
}

fn lock_new(path: &Path) -> Result<GuardedFile> {
    ensure!(
        !is_standard_stream(path),
        "cannot save to `-`: a game needs a file to be rewritten in"
    );
    GuardedFile::lock_new(path).with_context(|| cannot_write(path))
}

fn write(file: &mut GuardedFile, text: &str) -> Result<()> {
    ensure_readable(text)?;
    file.write(text.as_bytes()).with_context(|| cannot_write(file.path()))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
