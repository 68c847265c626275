//! Edits that have not been saved, kept in the data folder.
//!
//! A draft is a PGN file of one game. Its first line is an escape line, which other programs pass
//! over, and says what game it was made from.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chess_core::pgn::{GameText, Reader};
use chess_core::tree::GameTree;
use cli_support::{Fingerprint, GuardError, GuardedFile};
use serde::{Deserialize, Serialize};

use super::readable::{Unreadable, ensure_readable};
use crate::input::encoding::EncodingOption;

const SIGNATURE: &str = "%chess-cli draft ";
const VERSION: u32 = 1;
const LONGEST_HEADER: u64 = 64 << 10;

/// The game that a draft was made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The full path of its file, for comparing and showing; `None` for a pipe or an archive.
    pub file: Option<String>,
    /// Its number there.
    pub game: u64,
    /// Of its text.
    pub text: Fingerprint,
}

impl Origin {
    /// A game that is in no plain file.
    pub fn of_stream(game: &GameText) -> Self {
        Self { file: None, game: game.number(), text: Self::fingerprint(game.bytes()) }
    }

    /// Of a game's bytes, whatever blank lines are around it.
    pub fn fingerprint(game: &[u8]) -> Fingerprint {
        Fingerprint::of(game.trim_ascii())
    }

    /// Whether both are the same text in the same file, even if games before it have come or gone.
    pub fn is_text_of(&self, other: &Self) -> bool {
        self.file == other.file && self.text == other.text
    }

    fn is_place_of(&self, other: &Self) -> bool {
        self.file.is_some() && self.file == other.file && self.game == other.game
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
    #[error("there is no data folder for drafts")]
    NoFolder,
    #[error(transparent)]
    PastLimit(#[from] Unreadable),
    #[error("{} is damaged; `chess-cli check` on it says where", .0.display())]
    Damaged(PathBuf),
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: GuardError },
}

fn at<E: Into<GuardError>>(path: &Path) -> impl FnOnce(E) -> DraftError {
    |cause| DraftError::File { path: path.to_owned(), cause: cause.into() }
}

/// The folder of drafts.
#[derive(Clone, Debug)]
pub struct Drafts {
    folder: Option<PathBuf>,
}

impl Drafts {
    pub fn in_data_folder() -> Self {
        Self { folder: cli_support::data_folder().ok().map(|data| data.join("chess/drafts")) }
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()) }
    }

    /// Starts a draft of `tree`, which is this program's until it is dropped.
    pub fn create(
        &self,
        tree: &GameTree,
        origin: Option<&Origin>,
    ) -> Result<DraftFile, DraftError> {
        let folder = self.folder.as_ref().ok_or(DraftError::NoFolder)?;
        cli_support::create_private_folder(folder).map_err(at(folder))?;
        let name = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S.pgn").to_string();
        let mut draft =
            DraftFile(GuardedFile::lock_first_new(&folder.join(name)).map_err(at(folder))?);
        draft.write(tree, origin).map(|()| draft)
    }

    /// The drafts that no running program is writing, latest first.
    pub fn idle(&self) -> impl Iterator<Item = Draft> {
        self.all().filter(Draft::is_idle)
    }

    /// The latest idle draft of the game `origin`, or of a game that came from nowhere.
    pub fn latest_for(&self, origin: Option<&Origin>) -> Option<Draft> {
        let is_wanted = |draft: &Draft| match (&draft.origin, origin) {
            (Some(own), Some(origin)) => own.is_text_of(origin) || own.is_place_of(origin),
            (own, origin) => own.is_none() && origin.is_none(),
        };
        self.all().filter(is_wanted).find(Draft::is_idle)
    }

    fn all(&self) -> impl Iterator<Item = Draft> {
        let dated = |entry: fs::DirEntry| {
            let modified = entry.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
            (entry.path().extension()? == "pgn").then(|| Reverse((modified, entry.path())))
        };
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<_> = entries.filter_map(dated).collect();
        files.sort();
        files.into_iter().filter_map(|Reverse((modified, path))| Draft::read(path, modified))
    }
}

/// A draft that was left earlier.
#[derive(Clone, Debug)]
pub struct Draft {
    path: PathBuf,
    pub modified: SystemTime,
    pub origin: Option<Origin>,
    cursor: usize,
}

impl Draft {
    /// Its game, with the cursor where the last edit was.
    pub fn game(&self) -> Result<GameTree, DraftError> {
        let file = File::open(&self.path).map_err(at(&self.path))?;
        let text = Reader::new(cli_support::decode::stream(file, None))
            .with_decoder(EncodingOption::default().decoder())
            .next()
            .and_then(Result::ok);
        let read = text.map(|text| text.parse()).filter(|(_, report)| report.fault.is_none());
        let (mut tree, _) = read.ok_or_else(|| DraftError::Damaged(self.path.clone()))?;
        let cursor = tree.reading_order().take(self.cursor).last();
        cursor.inspect(|cursor| tree.go_to(cursor.node));
        Ok(tree)
    }

    /// Its [game](Self::game), and the right to go on writing it.
    pub fn open(&self) -> Result<(GameTree, DraftFile), DraftError> {
        let file = self.lock()?;
        Ok((self.game()?, file))
    }

    pub fn remove(&self) -> Result<(), DraftError> {
        self.lock()?.remove()
    }

    /// `None` for any other file, and for a draft of a later version, which is left alone.
    fn read(path: PathBuf, modified: SystemTime) -> Option<Self> {
        let text = BufReader::new(cli_support::decode::stream(
            File::open(&path).ok()?.take(LONGEST_HEADER),
            None,
        ));
        let line = text.lines().next().and_then(io::Result::ok)?;
        let Header { version, cursor, origin } =
            serde_json::from_str(line.strip_prefix(SIGNATURE)?).ok()?;
        (version == VERSION).then_some(Self { path, modified, origin, cursor })
    }

    fn lock(&self) -> Result<DraftFile, DraftError> {
        GuardedFile::lock(&self.path).map(DraftFile).map_err(at(&self.path))
    }

    fn is_idle(&self) -> bool {
        !matches!(GuardedFile::lock(&self.path), Err(GuardError::InUse))
    }
}

/// A draft that this program is writing. No other offers it meanwhile.
#[derive(Debug)]
pub struct DraftFile(GuardedFile);

impl DraftFile {
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&mut self, tree: &GameTree, origin: Option<&Origin>) -> Result<(), DraftError> {
        let place = tree.reading_order().position(|listed| listed.node == tree.cursor());
        let cursor = place.map_or(0, |index| index + 1);
        let header = Header { version: VERSION, cursor, origin: origin.cloned() };
        let header = serde_json::to_string(&header).expect("a header is plain data");
        let text = format!("{SIGNATURE}{header}\n{tree}");
        ensure_readable(&text)?;
        self.0.write(text.as_bytes()).map_err(at(self.0.path()))
    }

    /// Whether `other` holds just what this does.
    pub fn repeats(&self, other: &Draft) -> bool {
        let contents = |path| fs::read(path).ok();
        contents(self.path()).is_some_and(|own| Some(own) == contents(&other.path))
    }

    pub fn remove(self) -> Result<(), DraftError> {
        fs::remove_file(self.path()).map_err(at(self.path()))
    }
}
