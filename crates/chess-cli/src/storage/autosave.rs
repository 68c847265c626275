//! Keeping a game on disk, without ever losing it or anything else.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use chess_core::pgn::MAX_GAME_BYTES;
use chess_core::tree::GameTree;
use cli_support::text::printable;
use cli_support::{Fingerprint, GuardError, GuardedFile};

use super::library;
use crate::input::games::{self, Choice};
use crate::input::is_standard_stream;
use crate::screens::Farewell;

/// The tag that marks a file as ours to play into.
const SIGNATURE: (&str, &str) = ("SavedBy", "chess-cli");

/// Who makes the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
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

/// Saves one game.
#[derive(Debug)]
pub(crate) struct Keeper {
    home: Home,
    audience: Audience,
    file: Option<GuardedFile>,
    /// What `save` has written where. It may write over those files while they still hold that.
    copies: Vec<(PathBuf, String)>,
    /// Why the last save failed, if it did.
    failure: Option<String>,
}

impl Keeper {
    /// A keeper for a new game, which goes to `path` if there is one.
    pub(crate) fn new(path: Option<&Path>, audience: Audience) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::by_default(audience)) };
        let file = claim_vacant(path)?;
        Ok(Self::with_file(file, audience))
    }

    /// A keeper for a new game that was given no file.
    pub(crate) fn by_default(audience: Audience) -> Self {
        let home = if audience == Audience::Person { Home::DataFolder } else { Home::Nowhere };
        Self::at(home, audience)
    }

    /// Reads a game to go on with. Only a file of ours that holds nothing else is played into; any
    /// other game goes to a copy, which is `save_as` if that is given.
    pub(crate) fn resume(
        path: &Path,
        number: Option<u64>,
        save_as: Option<&Path>,
        audience: Audience,
    ) -> Result<(GameTree, Self)> {
        ensure!(!is_standard_stream(path), "cannot resume `-`: the moves come from there");
        let Choice { record, is_alone } = games::choose_sound(path, number)?;
        let is_ours = is_alone && record.tags.get(SIGNATURE.0) == Some(SIGNATURE.1);
        let save_as = save_as.filter(|other| !(is_ours && is_same_file(other, path)));
        if save_as.is_some() {
            return Ok((record, Self::new(save_as, audience)?));
        }
        match (is_ours && path.is_file()).then(|| GuardedFile::lock(path)) {
            // It is read again, now that nobody else can be adding a move.
            Some(Ok(file)) => {
                Ok((games::choose_sound(path, number)?.record, Self::with_file(file, audience)))
            }
            Some(Err(error @ GuardError::InUse)) => {
                bail!("cannot resume {}: {error}", path.display())
            }
            _ => Ok((record, Self::at(Home::DataFolder, audience))),
        }
    }

    /// A keeper for the game after this one, with a new file in the same place.
    pub(crate) fn next(&self) -> Self {
        Self::at(self.home.clone(), self.audience)
    }

    /// The game's file, once there is something in it.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().filter(|file| !file.is_empty()).map(GuardedFile::path)
    }

    /// Why the file does not hold the game as it stands, if it does not.
    pub(crate) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Writes the game to its file.
    pub(crate) fn save(&mut self, record: Option<GameTree>) {
        self.failure = self.write(&text(record)).err().map(|error| format!("{error:#}"));
    }

    /// Writes the game as it stands to `path` as well.
    pub(crate) fn save_copy(&mut self, record: GameTree, path: &Path) -> Result<()> {
        let text = text(Some(record));
        let is_target = |known: &Path| known == path || is_same_file(known, path);
        if let Some(own) = self.file.as_mut().filter(|own| is_target(own.path())) {
            return write(own, &text);
        }
        let earlier = self.copies.iter().find(|(known, _)| is_target(known));
        let unchanged = earlier.and_then(|(_, written)| {
            GuardedFile::lock(path)
                .ok()
                .filter(|copy| copy.fingerprint() == Fingerprint::of(written.as_bytes()))
        });
        write(&mut unchanged.map_or_else(|| claim_vacant(path), Ok)?, &text)?;
        self.copies.retain(|(known, _)| !is_target(known));
        self.copies.push((path.to_owned(), text));
        Ok(())
    }

    /// Saves for the last time. If that fails the game goes to the data folder, or else is printed.
    pub(crate) fn close(&mut self, record: Option<GameTree>) -> Farewell {
        let (text, mut farewell) = (text(record), Farewell::default());
        if let Err(error) = self.write(&text) {
            farewell.lines.push(format!("Not saved: {error:#}"));
            *self = Self::at(Home::DataFolder, self.audience);
            if self.write(&text).is_err() {
                farewell.has_failed = true;
                farewell.lines.extend(
                    ["Here is the game:", ""].into_iter().chain(text.lines()).map(String::from),
                );
            }
        }
        farewell.lines.extend(self.path().map(|path| format!("Saved to {}", path.display())));
        farewell.lines = farewell.lines.iter().map(|line| printable(line).into_owned()).collect();
        *self = Self::at(Home::Nowhere, self.audience);
        farewell
    }

    fn at(home: Home, audience: Audience) -> Self {
        Self { home, audience, file: None, copies: Vec::new(), failure: None }
    }

    fn with_file(file: GuardedFile, audience: Audience) -> Self {
        let home = Home::Near(file.path().to_owned());
        Self { file: Some(file), ..Self::at(home, audience) }
    }

    fn write(&mut self, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if self.file.is_none() {
            let path = match &self.home {
                Home::Nowhere => return Ok(()),
                Home::DataFolder => library::new_path()?,
                Home::Near(path) => path.clone(),
            };
            self.file =
                Some(GuardedFile::lock_first_new(&path).with_context(|| cannot_write(&path))?);
        }
        self.file.as_mut().map_or(Ok(()), |file| write(file, text))?;
        if let Some(path) = self.path().filter(|_| self.audience == Audience::Person) {
            // Without this the game is as safe, and only has to be resumed by name.
            library::remember(path).ok();
        }
        Ok(())
    }
}

fn text(record: Option<GameTree>) -> String {
    record.map_or(String::new(), |mut record| {
        record.tags.set(SIGNATURE.0, SIGNATURE.1);
        record.to_string()
    })
}

fn claim_vacant(path: &Path) -> Result<GuardedFile> {
    ensure!(
        !is_standard_stream(path),
        "cannot save to `-`: a game needs a file to be rewritten in"
    );
    GuardedFile::lock_new(path).with_context(|| cannot_write(path))
}

fn write(file: &mut GuardedFile, text: &str) -> Result<()> {
    let limit = MAX_GAME_BYTES >> 20;
    ensure!(text.len() <= MAX_GAME_BYTES, "a game over {limit} MiB could not be read again");
    file.write(text.as_bytes()).with_context(|| cannot_write(file.path()))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
