//! Remembering, finding and forgetting repertoires.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use chess_core::Color;
use chess_core::pgn::Reader;
use cli_support::{AtomicFile, Store, create_private_folder, is_standard_stream};

use super::reading::{RepertoireFile, Summary};
use super::source::{Change, Origin, Source, SourceList};

/// The repertoires that are remembered in a data folder.
#[derive(Debug)]
pub struct Sources {
    store: Store<SourceList>,
    /// Where studies are copied to, and where a repertoire goes for which the player names no file.
    folder: PathBuf,
}

/// A repertoire that has just been remembered.
#[derive(Debug)]
pub struct Added {
    /// The repertoire.
    pub source: Source,
    /// What it holds.
    pub summary: Summary,
    /// The colour for which it was remembered before, if it was.
    pub earlier_side: Option<Color>,
}

impl Sources {
    /// Reads the list, and none of its files.
    ///
    /// # Errors
    ///
    /// If the list cannot be read, or is damaged. It is then left as it is.
    pub fn open(data_folder: &Path) -> Result<Self> {
        Ok(Self { store: Store::peek(data_folder)?, folder: data_folder.join("repertoires") })
    }

    /// The repertoires, in the order in which they were added.
    pub fn list(&self) -> &[Source] {
        &self.store.get().repertoires
    }

    /// A sentence for each waiting change to the list that cannot be read.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.store.take_warnings()
    }

    /// The file that is read for `origin`.
    pub fn path(&self, origin: &Origin) -> PathBuf {
        match origin {
            Origin::File(path) => path.clone(),
            Origin::Study { id, .. } => self.studies_folder().join(format!("{id}.pgn")),
        }
    }

    /// A name in the data folder that no file has, for a new repertoire for `side`.
    ///
    /// # Errors
    ///
    /// If its folder cannot be made.
    pub fn unused_path(&self, side: Color) -> Result<PathBuf> {
        create_private_folder(&self.folder)
            .with_context(|| format!("cannot make {}", self.folder.display()))?;
        let side = side.adjective();
        let mut path = self.folder.join(format!("{side}.pgn"));
        let mut number = 1;
        while path.exists() {
            number += 1;
            path.set_file_name(format!("{side}-{number}.pgn"));
        }
        Ok(path)
    }

    fn studies_folder(&self) -> PathBuf {
        self.folder.join("lichess")
    }

    /// Whether `path` is among the copies that the next fetch replaces.
    pub(super) fn is_study_copy(&self, path: &Path) -> bool {
        full_path(path).starts_with(full_path(&self.studies_folder()))
    }

    /// Reads one repertoire's file.
    ///
    /// # Errors
    ///
    /// If it is missing, cannot be opened, or is too large.
    pub fn read(&self, source: &Source) -> Result<RepertoireFile> {
        let path = self.path(&source.origin);
        if !path.is_file() {
            let remedy = match source.origin {
                Origin::File(_) => "if it has moved, add it again",
                Origin::Study { .. } => "`import` fetches it again",
            };
            bail!("the repertoire {} is missing; {remedy}. Your progress is kept", source.origin);
        }
        RepertoireFile::read(&path)
    }

    /// Remembers the file at `path` for `side`, in the place of any other colour.
    ///
    /// # Errors
    ///
    /// If it is no ordinary file or has nothing to learn, or if the list cannot be saved.
    pub fn add_file(&mut self, path: &Path, side: Color) -> Result<Added> {
        let name = path.display().to_string();
        let is_special = fs::metadata(path).is_ok_and(|file| !file.is_file());
        ensure!(
            !is_special && !is_standard_stream(path),
            "{name} is not a file, and a repertoire is read again each time that it is used"
        );
        let summary = RepertoireFile::read(path)?.summary(side);
        summary.ensure_has_moves(&name, side)?;
        let path = full_path(path);
        ensure!(path.to_str().is_some(), "{name} cannot be remembered: its path is not Unicode");
        self.remember(Source { origin: Origin::File(path), side }, summary)
    }

    /// Keeps `pgn` as the copy of the lichess study `id`, and remembers that for `side`.
    ///
    /// # Errors
    ///
    /// If it is cut short, has nothing to learn or cannot be written. An earlier copy then stays.
    pub fn add_study(&mut self, id: &str, pgn: &[u8], side: Color) -> Result<Added> {
        let address = format!("lichess.org/study/{id}");
        let file = RepertoireFile::of(Reader::new(pgn).map(|game| Ok(game?)), &address)?;
        ensure!(file.cut.is_none(), "{address} came only in part");
        let chapters = &file.contents.chapters;
        let name = chapters.iter().find_map(|chapter| chapter.tree.tags.known("StudyName"));
        let origin =
            Origin::Study { id: id.to_owned(), name: name.unwrap_or("A study").to_owned() };
        let summary = file.summary(side);
        summary.ensure_has_moves(&address, side)?;

        let path = self.path(&origin);
        create_private_folder(&self.studies_folder())
            .and_then(|()| AtomicFile::replace(&path, pgn))
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.remember(Source { origin, side }, summary)
    }

    fn remember(&mut self, source: Source, summary: Summary) -> Result<Added> {
        let earlier = self.list().iter().find(|known| known.origin.is(&source.origin));
        let earlier_side = earlier.map(|known| known.side);
        if earlier != Some(&source) {
            self.store.change([Change::Add(source.clone())])?;
        }
        Ok(Added { source, summary, earlier_side })
    }

    /// The repertoire that `text` names: by its number in the list, its path or its name.
    ///
    /// # Errors
    ///
    /// If several have that name.
    pub fn find(&self, text: &Path) -> Result<Option<&Source>> {
        let name = text.to_string_lossy();
        let by_number = name.parse::<usize>().ok().and_then(|n| self.list().get(n.checked_sub(1)?));
        let file = Origin::File(full_path(text));
        if let Some(source) = by_number.or(self.list().iter().find(|known| known.origin == file)) {
            return Ok(Some(source));
        }
        let mut named = self.list().iter().filter(|known| known.origin.is_called(&name));
        let first = named.next();
        ensure!(named.next().is_none(), "several repertoires are called {name}: give its number");
        Ok(first)
    }

    /// Forgets a repertoire. Its file and the progress stay.
    ///
    /// # Errors
    ///
    /// If the list cannot be saved.
    pub fn remove(&mut self, origin: &Origin) -> Result<()> {
        self.store.change([Change::Remove(origin.clone())])
    }
}

/// `path` from the root and without links, as far as it exists.
fn full_path(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = path.ancestors().find_map(|existing| {
        let mut full = fs::canonicalize(existing).ok()?;
        full.extend(path.strip_prefix(existing).ok()?);
        Some(full)
    });
    resolved.unwrap_or(path)
}
