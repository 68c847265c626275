//! Edits that have not been saved, kept in the data folder.
//!
//! A draft is a PGN file of one game. Its first line is an escape line, which other programs pass
//! over, and says what game it was made from.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chess_core::pgn::GameText;
use chess_core::tree::{GameTree, NodeId};
use cli_support::{Fingerprint, GuardError, GuardedFile, decode};
use serde::{Deserialize, Serialize};

use crate::folder::{latest_first, new_path_in, pgn_files_in};
use crate::input::encoding::EncodingOption;
use crate::input::games::Games;
use crate::readable::{Unreadable, ensure_readable};

const SIGNATURE: &str = "%chess-cli draft ";
const VERSION: u32 = 1;
const MAX_HEADER_BYTES: u64 = 64 << 10;

/// The game that a draft was made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The full path of its file, for comparing and showing; `None` for a pipe or an archive.
    pub file: Option<String>,
    /// Its number there.
    pub game: u64,
    /// Of its text.
    pub(crate) text: Fingerprint,
}

impl Origin {
    /// A game that is in no plain file.
    pub(crate) fn of_stream(game: &GameText) -> Self {
        Self { file: None, game: game.number(), text: Self::fingerprint(game.bytes()) }
    }

    /// Of a game's bytes, whatever blank lines are around it.
    pub(crate) fn fingerprint(game: &[u8]) -> Fingerprint {
        Fingerprint::of(game.trim_ascii())
    }

    /// Whether both are the same text in the same file, even if games before it have come or gone.
    pub(crate) fn is_text_of(&self, other: &Self) -> bool {
        self.file == other.file && self.text == other.text
    }

    /// Whether its file still holds its text, as any game.
    fn is_still_in_file(&self, encoding: EncodingOption) -> bool {
        let Some(file) = &self.file else { return false };
        Games::open_quietly(Path::new(file), encoding).is_ok_and(|games| {
            games.map_while(Result::ok).any(|game| Self::fingerprint(game.bytes()) == self.text)
        })
    }
}

/// What follows the [`SIGNATURE`], as JSON.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    /// The move of the last edit, counted from 1 in the order of the text; 0 for the start.
    cursor: usize,
    origin: Option<Origin>,
}

/// Why a draft cannot be kept or read.
#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    /// The user has no data folder.
    #[error("there is no data folder for drafts")]
    NoFolder,
    /// The game is past one of the reader's limits.
    #[error(transparent)]
    PastLimit(#[from] Unreadable),
    /// The draft in this file holds no sound game.
    #[error("{} is damaged; `chess-cli check` on it says where", .0.display())]
    Damaged(PathBuf),
    /// A draft, or their folder, cannot be used.
    #[error("cannot use {}: {cause}", path.display())]
    File {
        /// Which.
        path: PathBuf,
        /// Why not.
        cause: GuardError,
    },
}

impl DraftError {
    /// For `map_err`: adds `path` to the error of using it.
    fn using<E: Into<GuardError>>(path: &Path) -> impl FnOnce(E) -> Self {
        |cause| Self::File { path: path.to_owned(), cause: cause.into() }
    }
}

/// The folder of drafts, which a [`Library`](crate::library::Library) gives.
#[derive(Clone, Debug)]
pub struct Drafts {
    folder: Option<PathBuf>,
}

impl Drafts {
    /// The drafts that no running program is writing, latest first.
    pub fn idle(&self) -> Vec<Draft> {
        self.all().filter(Draft::is_idle).collect()
    }

    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    /// Starts a draft of `tree`, which is this program's until it is dropped.
    pub(crate) fn create(
        &self,
        tree: &GameTree,
        origin: Option<&Origin>,
    ) -> Result<DraftFile, DraftError> {
        let folder = self.folder.as_ref().ok_or(DraftError::NoFolder)?;
        let path = new_path_in(folder).map_err(DraftError::using(folder))?;
        let file = GuardedFile::lock_first_new(&path).map_err(DraftError::using(folder))?;
        let mut draft = DraftFile(file);
        draft.write(tree, origin)?;
        Ok(draft)
    }

    /// The latest idle draft of the game `tree`, which came from `origin` or from nowhere.
    pub(crate) fn latest_for(
        &self,
        tree: &GameTree,
        origin: Option<&Origin>,
        encoding: EncodingOption,
    ) -> Option<Draft> {
        let is_wanted = |draft: &Draft| match (&draft.origin, origin) {
            (Some(drafted), Some(origin)) if drafted.is_text_of(origin) => true,
            // The game may have been changed in its file since.
            (Some(drafted), Some(origin))
                if origin.file.is_some() && drafted.file == origin.file =>
            {
                let is_in_place = drafted.game == origin.game;
                let is_alike = |edited: GameTree| {
                    has_same_heading(&edited, tree)
                        || is_in_place && has_main_line_of(&edited, tree)
                };
                draft.game().is_ok_and(is_alike) && !drafted.is_still_in_file(encoding)
            }
            (None, None) => true,
            _ => false,
        };
        self.all().filter(is_wanted).find(Draft::is_idle)
    }

    fn all(&self) -> impl Iterator<Item = Draft> {
        let paths = self.folder.iter().flat_map(|folder| pgn_files_in(folder));
        latest_first(paths).into_iter().filter_map(|(modified, path)| Draft::read(path, modified))
    }
}

/// Whether both name a player, and agree on who played, where and when.
fn has_same_heading(one: &GameTree, other: &GameTree) -> bool {
    const HEADING: [&str; 6] = ["White", "Black", "Event", "Site", "Date", "Round"];
    let [one, other] = [one, other].map(|tree| {
        HEADING.map(|name| tree.tags.known(name).filter(|&value| value != "????.??.??"))
    });
    one == other && one[..2] != [None, None]
}

/// Whether `game` has moves, and `edited` holds its whole main line.
fn has_main_line_of(edited: &GameTree, game: &GameTree) -> bool {
    let mut moves = game.main_moves();
    let end = moves.try_fold(NodeId::ROOT, |node, played| edited.child(node, played));
    edited.start() == game.start() && end.is_some_and(|end| end != NodeId::ROOT)
}

/// A draft that was left earlier.
#[derive(Clone, Debug)]
pub struct Draft {
    /// When its last edit was made.
    pub modified: SystemTime,
    /// The game that was edited; `None` for one that was typed or pasted.
    pub origin: Option<Origin>,
    path: PathBuf,
    cursor: usize,
}

impl Draft {
    /// Its game, with the cursor where the last edit was.
    ///
    /// # Errors
    ///
    /// If the file has gone, or is damaged.
    pub fn game(&self) -> Result<GameTree, DraftError> {
        fs::metadata(&self.path).map_err(DraftError::using(&self.path))?;
        let damaged = || DraftError::Damaged(self.path.clone());
        let games = Games::open_quietly(&self.path, EncodingOption::default());
        let text = games.and_then(|mut games| games.find(1)).map_err(|_| damaged())?;
        let (mut tree, report) = text.parse();
        if report.fault.is_some() {
            return Err(damaged());
        }
        tree.escape_lines.retain(|line| !line.starts_with(SIGNATURE));
        if let Some(edited) = tree.reading_order().take(self.cursor).last() {
            tree.go_to(edited.node);
        }
        Ok(tree)
    }

    /// Deletes it.
    ///
    /// # Errors
    ///
    /// If another program has taken it up, or the system refuses.
    pub fn remove(&self) -> Result<(), DraftError> {
        self.lock()?.remove()
    }

    /// Its [game](Self::game), and the right to go on writing it.
    pub(crate) fn open(&self) -> Result<(GameTree, DraftFile), DraftError> {
        let file = self.lock()?;
        Ok((self.game()?, file))
    }

    /// `None` for any other file, and for a draft of a later version, which is left alone.
    fn read(path: PathBuf, modified: SystemTime) -> Option<Self> {
        let start = File::open(&path).ok()?.take(MAX_HEADER_BYTES);
        let line = BufReader::new(decode::stream(start, None)).lines().next()?.ok()?;
        let header: Header = serde_json::from_str(line.strip_prefix(SIGNATURE)?).ok()?;
        let Header { version, cursor, origin } = header;
        (version == VERSION).then_some(Self { modified, origin, path, cursor })
    }

    fn lock(&self) -> Result<DraftFile, DraftError> {
        GuardedFile::lock(&self.path).map(DraftFile).map_err(DraftError::using(&self.path))
    }

    fn is_idle(&self) -> bool {
        !matches!(GuardedFile::lock(&self.path), Err(GuardError::InUse))
    }
}

/// A draft that this program is writing. No other offers it meanwhile.
#[derive(Debug)]
pub(crate) struct DraftFile(GuardedFile);

impl DraftFile {
    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(
        &mut self,
        tree: &GameTree,
        origin: Option<&Origin>,
    ) -> Result<(), DraftError> {
        let index = tree.reading_order().position(|listed| listed.node == tree.cursor());
        let cursor = index.map_or(0, |index| index + 1);
        let header = Header { version: VERSION, cursor, origin: origin.cloned() };
        let header = serde_json::to_string(&header).expect("a header is plain data");
        let text = format!("{SIGNATURE}{header}\n{tree}");
        ensure_readable(&text)?;
        self.0.write(text.as_bytes()).map_err(DraftError::using(self.0.path()))
    }

    /// Whether `other` holds just what this does.
    pub(crate) fn repeats(&self, other: &Draft) -> bool {
        match (fs::read(self.path()), fs::read(&other.path)) {
            (Ok(own), Ok(other)) => own == other,
            _ => false,
        }
    }

    pub(crate) fn remove(self) -> Result<(), DraftError> {
        fs::remove_file(self.path()).map_err(DraftError::using(self.path()))
    }
}
