//! Adding games to the library, each once.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::AddAssign;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chess_core::Color;
use chess_core::pgn::{GameText, Reader, ends_with_result};
use chess_core::tree::GameTree;
use chess_study::analysis::combine;
use chess_study::filter::{Date, GameKey, Header, KnownGames};
use chess_study::identity::Identity;
use cli_support::{GuardedFile, create_private_folder};

use super::files::{IMPORTED, Library, UNDATED};
use super::game::read_whole;
use super::lapses::{LapseFinder, Lapses};
use super::scan::FileContents;
use crate::folder::{Stamp, stamp};
use crate::game_file::{GameFile, lock_when_free};
use crate::readable::ensure_readable;

/// A busier month goes on in another file, so that changing one game stays quick.
const GAMES_A_FILE: usize = 250;

/// So does a month whose file has reached this size, since a file is changed in memory.
const BYTES_A_FILE: u64 = 8 << 20;

/// A game that is ready to be added. Making it is the slow part, and may be done on any thread.
#[derive(Clone, Debug)]
pub struct NewGame {
    text: String,
    key: GameKey,
    date: Date,
    /// The user's.
    side: Color,
    /// The user's name in it.
    name: Option<String>,
}

impl NewGame {
    /// The game `tree`, in which the user had this `side`.
    ///
    /// # Errors
    ///
    /// If it could not be read again, as when it is past one of the reader's limits.
    pub fn new(mut tree: GameTree, side: Color) -> Result<Self> {
        Identity::write_side(&mut tree.tags, side);
        let text = format!("{}\n\n", tree.to_string().trim_end());
        ensure_readable(&text)?;
        let game = Reader::new(text.as_bytes()).next().context("the game is empty")??;
        Ok(Self {
            key: GameKey::of(&game).ok().context("only chess and Chess960 are known")?,
            date: Header::of(&game).date(),
            side,
            name: tree.tags.known(side.pick("White", "Black")).map(str::to_owned),
            text,
        })
    }

    /// How many bytes its text takes.
    pub fn size(&self) -> usize {
        self.text.len()
    }
}

/// What became of the games that were given to an [`Importer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Added {
    /// Those that the library did not have.
    pub new: usize,
    /// Those that it had.
    pub known: usize,
    /// Those of the known ones that have gained something, such as notes or their last moves.
    pub enriched: usize,
}

impl AddAssign for Added {
    fn add_assign(&mut self, other: Self) {
        self.new += other.new;
        self.known += other.known;
        self.enriched += other.enriched;
    }
}

/// Adds batches of games. Between two, it reads only the files that have changed.
#[derive(Debug)]
pub struct Importer {
    library: Library,
    files: BTreeMap<PathBuf, KnownFile>,
    /// `None` without a data folder.
    lapses: Option<LapseFinder>,
}

#[derive(Debug)]
struct KnownFile {
    stamp: Option<Stamp>,
    contents: FileContents<GameKey>,
}

impl Library {
    /// The way to add games. One serves a whole import.
    pub fn importer(&self) -> Importer {
        let data_folder = self.folder().and_then(Path::parent);
        let lapses = data_folder.map(|folder| LapseFinder::new(folder.to_owned()));
        Importer { library: self.clone(), files: BTreeMap::new(), lapses }
    }
}

impl Importer {
    /// Adds those of `games` that the library lacks. A game that was imported before gains what only
    /// its new copy says. Where the user left their repertoire in a new game, the move that they forgot
    /// becomes due. Other programs may be doing the same.
    ///
    /// # Errors
    ///
    /// If a file cannot be written. Each game is then in the library whole or not at all.
    pub fn add(&mut self, games: Vec<NewGame>) -> Result<Added> {
        let mut added = Added::default();
        if games.is_empty() {
            return Ok(added);
        }
        let folder = self.library.folder().context("there is no data folder; set XDG_DATA_HOME")?;
        let folder = folder.join(IMPORTED);
        let failure = || format!("cannot add games to {}", folder.display());
        let _lock = lock_folder(&folder).with_context(failure)?;
        let names: BTreeSet<_> = games.iter().filter_map(|game| game.name.as_deref()).collect();
        for name in names {
            self.library.remember_name(name).with_context(failure)?;
        }

        self.refresh();
        let mut known = KnownGames::default();
        for key in self.files.values().flat_map(|file| &file.contents.games) {
            known.insert(*key, ());
        }
        let mut copies = Vec::new();
        let mut months: BTreeMap<String, Vec<NewGame>> = BTreeMap::new();
        for game in games {
            if known.get(&game.key).is_some() {
                copies.push(game);
                continue;
            }
            added.new += 1;
            known.insert(game.key, ());
            months.entry(file_stem(game.date)).or_default().push(game);
        }
        // The lapses go to disk first, since a game that is stored is never looked at again.
        if let Some(lapses) = self.lapses.as_mut().filter(|_| added.new > 0) {
            lapses.add(months.values().flatten().map(|game| (game.text.as_str(), game.side)));
        }
        for (stem, games) in &months {
            let texts: Vec<&str> = games.iter().map(|game| game.text.as_str()).collect();
            self.append(&folder, stem, &texts)?;
        }
        added.known = copies.len();
        added.enriched = self.enrich(&copies)?;
        Ok(added)
    }

    /// Combines imported games with their `copies`, and counts those that this changes.
    fn enrich(&mut self, copies: &[NewGame]) -> Result<usize> {
        if copies.is_empty() {
            return Ok(0);
        }
        self.refresh();
        let mut known = KnownGames::default();
        for copy in copies {
            known.insert(copy.key, copy);
        }
        let mut enriched = 0;
        for (path, KnownFile { contents, .. }) in &self.files {
            let has_copy = contents.games.iter().any(|key| known.get(key).is_some());
            if !has_copy || contents.damage.is_some() || !self.library.is_imported(path) {
                continue;
            }
            let written = GameFile::rewrite_shared(path, |game| {
                let text = combined(game, known.all(&GameKey::of(game).ok()?).copied())?;
                enriched += 1;
                Some(text)
            });
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(enriched)
    }

    /// A sentence for each file of the library that could not be read whole. No game is added to one.
    pub fn damage(&self) -> impl Iterator<Item = &str> {
        self.files.values().filter_map(|file| file.contents.damage.as_deref())
    }

    /// The lapses from the repertoire in the games that were added since the last call.
    pub fn take_lapses(&mut self) -> Lapses {
        self.lapses.as_mut().map(LapseFinder::take).unwrap_or_default()
    }

    /// Reads the files that have come or changed, and forgets those that have gone.
    fn refresh(&mut self) {
        let stamps: BTreeMap<_, _> =
            self.library.files().into_iter().map(|path| (path.clone(), stamp(&path))).collect();
        self.files.retain(|path, file| stamps.get(path) == Some(&file.stamp));
        let is_unread = |path: &&PathBuf| !self.files.contains_key(*path);
        let unread: Vec<_> = stamps.keys().filter(is_unread).cloned().collect();
        let files = self.library.read_files(&unread, &|text, game| {
            // An imported game that has lost its end must not keep a whole copy out.
            let is_cut = self.library.is_imported(game.path()) && !ends_with_result(text.bytes());
            if is_cut { None } else { GameKey::of(text).ok() }
        });
        for (path, contents) in unread.into_iter().zip(files) {
            let stamp = stamps[&path];
            self.files.insert(path, KnownFile { stamp, contents });
        }
    }

    /// Puts the games `texts` in the first of the files `STEM.pgn`, `STEM_2.pgn` and so on that
    /// have room.
    fn append(&self, folder: &Path, stem: &str, mut texts: &[&str]) -> Result<()> {
        let mut path = folder.join(format!("{stem}.pgn"));
        let mut number = 1;
        while !texts.is_empty() {
            let is_large = fs::metadata(&path).is_ok_and(|file| file.len() >= BYTES_A_FILE);
            let room = match self.files.get(&path).map(|file| &file.contents) {
                _ if is_large => 0,
                Some(contents) if contents.damage.is_some() => 0,
                Some(contents) => GAMES_A_FILE.saturating_sub(contents.games.len()),
                None => GAMES_A_FILE,
            };
            let (fitting, rest) = texts.split_at(room.min(texts.len()));
            if !fitting.is_empty() {
                let written = GameFile::append_shared(&path, &fitting.concat());
                written.with_context(|| format!("cannot write {}", path.display()))?;
            }
            texts = rest;
            number += 1;
            path.set_file_name(format!("{stem}_{number}.pgn"));
        }
        Ok(())
    }
}

/// The text of `game` with all that its `copies` say, unless they add nothing that can be kept.
fn combined<'a>(game: &GameText, copies: impl Iterator<Item = &'a NewGame>) -> Option<String> {
    let mut others = copies.filter(|copy| copy.text != game.text()).peekable();
    others.peek()?;
    let mut tree = read_whole(game, "").ok()?;
    let before = tree.to_string();
    for other in others {
        combine(&mut tree, &Reader::new(other.text.as_bytes()).next()?.ok()?.parse().0);
    }
    let after = tree.to_string();
    (after != before && ensure_readable(&after).is_ok()).then_some(after)
}

/// Keeps other imports out, so that two never both find a game missing. The file is never made.
fn lock_folder(folder: &Path) -> Result<GuardedFile> {
    create_private_folder(folder)?;
    Ok(lock_when_free(&folder.join("import"))?)
}

/// `2026-03`, or as much of that as is known.
fn file_stem(date: Date) -> String {
    if !date.is_known() {
        return UNDATED.to_owned();
    }
    let date = date.to_string();
    date.split('.').take(2).collect::<Vec<_>>().join("-")
}
