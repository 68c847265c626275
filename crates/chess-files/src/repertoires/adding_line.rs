//! Adding a line to one of the player's files.
//!
//! The lines go into a chapter of their own, so that the player's chapters keep their bytes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use chess_core::tree::GameTree;
use chess_core::{Color, GameResult};
use chess_study::repertoire::{NewLine, Repertoire};

use super::reading::RepertoireFile;
use super::source::{Origin, Source};
use super::sources::Sources;
use crate::game_file::GameFile;
use crate::input::encoding::EncodingOption;
use crate::input::games::Games;
use crate::input::is_archive;

/// The `Event` of the chapter that takes the lines.
const CHAPTER_TITLE: &str = "Added lines";

impl Sources {
    /// Writes `line` into the file that is `named`, or else into the one where it belongs. That
    /// file is remembered, and returned.
    ///
    /// # Errors
    ///
    /// If it is unclear which file that is, or it cannot take the line. It is then as it was.
    pub fn add_line(&mut self, line: &NewLine, named: Option<&Path>) -> Result<PathBuf> {
        let path = match named {
            Some(name) => self.named_file(name, line.side())?,
            None => self.usual_file(line)?,
        };
        write(line, &path).with_context(|| format!("cannot add to {}", path.display()))?;
        self.add_file(&path, line.side())?;
        Ok(path)
    }

    /// A repertoire of that name, or else the file at that path, which need not exist.
    fn named_file(&self, name: &Path, side: Color) -> Result<PathBuf> {
        let known = self.find(name)?;
        let path = known.map_or(name.to_owned(), |source| self.path(&source.origin));
        ensure!(
            !self.is_study_copy(&path),
            "that is a lichess study, and `import` would undo a change here: add the line on lichess"
        );
        if let Some(source) = known {
            ensure!(source.side == side, "{} is for {}", source.origin, source.side);
            self.read(source)?;
        }
        if path.exists() {
            ensure!(
                !RepertoireFile::read(&path)?.contents.has_finished_chapters(),
                "the games of {} are all finished, and one more line would make them model games",
                path.display()
            );
        }
        Ok(path)
    }

    /// The player's file that follows `line` furthest or, if they have none, a new one.
    fn usual_file(&self, line: &NewLine) -> Result<PathBuf> {
        let sources = self.list().iter().filter(|source| source.side == line.side());
        let mut files: Vec<_> = sources.filter_map(|it| self.reach_of(it, line)).collect();
        let furthest = files.iter().map(|(reach, _)| *reach).max();
        files.retain(|(reach, _)| Some(*reach) == furthest);
        match &files[..] {
            [] => self.unused_path(line.side()),
            [(_, path)] => Ok(path.clone()),
            _ => {
                let names = files.iter().filter_map(|(_, path)| path.file_name()?.to_str());
                let names = names.collect::<Vec<_>>().join(" or ");
                let side = line.side().adjective();
                bail!("which file? Type `repertoire {side}`, and then {names}")
            }
        }
    }

    /// How far a file has `line`, and its path, if it is one that can take it.
    fn reach_of(&self, source: &Source, line: &NewLine) -> Option<(usize, PathBuf)> {
        let path = self.path(&source.origin);
        let is_own = matches!(source.origin, Origin::File(_)) && !self.is_study_copy(&path);
        if !is_own || is_archive(&path) {
            return None;
        }
        let contents = self.read(source).ok()?.contents;
        if contents.has_finished_chapters() {
            return None;
        }
        Some((line.reach_in(&Repertoire::new(source.side, contents.chapters)), path))
    }
}

fn write(line: &NewLine, path: &Path) -> Result<()> {
    if let Some((mut place, mut chapter)) = find_chapter(line, path)? {
        line.add_to(&mut chapter)?;
        return Ok(place.write(&chapter.to_string())?);
    }
    let mut chapter = GameTree::new(line.start().clone());
    chapter.tags.set("Event", CHAPTER_TITLE);
    line.add_to(&mut chapter)?;
    GameFile::append(path, &chapter.to_string(), EncodingOption::default())?;
    Ok(())
}

/// The chapter of added lines that starts where `line` does. One that has been edited so that it
/// cannot be read whole, or is no longer drilled, is left alone.
fn find_chapter(line: &NewLine, path: &Path) -> Result<Option<(GameFile, GameTree)>> {
    if !path.exists() {
        return Ok(None);
    }
    for game in Games::open_quietly(path, EncodingOption::default())? {
        let game = game?;
        let (tree, report) = game.parse();
        if tree.tags.get("Event") == Some(CHAPTER_TITLE)
            && tree.start() == line.start()
            && tree.tags.result() == GameResult::Unfinished
            && report.faults().next().is_none()
            && report.warnings.is_empty()
        {
            return Ok(Some((GameFile::of(path, &game, EncodingOption::default()), tree)));
        }
    }
    Ok(None)
}
