//! One game under edit, and where its edits are kept.

use std::path::Path;

use chess_core::tree::{GameTree, NodeId};
use chess_study::analysis::{Editor, Revision};
use chess_study::openings;

use super::{Event, Refusal};
use crate::session::collection::ListedGame;
use chess_files::input::games::Reading;
use chess_files::storage::drafts::{DraftError, DraftFile, Drafts, Origin};
use chess_files::storage::source_file::{SaveError, SourceFile};

/// `check` lists the rest.
const MOST_WARNINGS: usize = 2;

/// A game, its file if it has one, and its draft while it has edits that no file holds.
pub struct Document {
    pub(super) editor: Editor,
    /// What stopped the reading of its main line.
    fault: Option<String>,
    /// Its text in its file may include other games, which writing it back would ruin.
    may_hold_other_games: bool,
    /// What else the reader had to say about it.
    notices: Vec<String>,
    /// The game that it was read or last saved as.
    origin: Option<Origin>,
    /// Where `save` writes it, and the revision that is there.
    file: Option<(SourceFile, Option<Revision>)>,
    /// Writing to that file has failed, so the next new file takes its place.
    is_file_refused: bool,
    /// The other files that it has been saved to, and may be saved to again.
    copies: Vec<SourceFile>,
    /// A revision that needs no draft: it is in some file, was never typed, or is not wanted.
    safe: Option<Revision>,
    draft: Option<(DraftFile, Revision)>,
    draft_failure: Option<DraftError>,
    /// Where the main line ended when the tags were read, which they may describe.
    tagged_end: NodeId,
}

impl Document {
    /// A game that has no file, and nothing to lose until it is edited.
    pub(super) fn new(tree: GameTree) -> Self {
        Self {
            tagged_end: tree.end_of_line(NodeId::ROOT),
            editor: Editor::new(tree),
            fault: None,
            may_hold_other_games: false,
            notices: Vec::new(),
            origin: None,
            file: None,
            is_file_refused: false,
            copies: Vec::new(),
            safe: Some(Revision::default()),
            draft: None,
            draft_failure: None,
        }
    }

    /// A game of some open files, as its own has it now.
    pub(super) fn read(listed: &ListedGame) -> anyhow::Result<Self> {
        let (text, (path, encoding)) = (listed.text()?, listed.source());
        let (mut reading, file) =
            (Reading::new(&text, &listed.file_name())?, SourceFile::of(&path, &text, encoding));
        listed.place_cursor(&mut reading.record);
        let guess = encoding.guess_notice(&text, &listed.file_name());
        Ok(Self {
            fault: reading.fault,
            may_hold_other_games: reading.may_hold_other_games,
            notices: reading.warnings.into_iter().take(MOST_WARNINGS).chain(guess).collect(),
            origin: Some(
                file.as_ref().map_or_else(|| Origin::of_stream(&text), SourceFile::origin),
            ),
            file: file.map(|file| (file, Some(Revision::default()))),
            ..Self::new(reading.record)
        })
    }

    /// A game that is nowhere else, such as one that was pasted.
    pub(super) fn unsaved(tree: GameTree) -> Self {
        Self { safe: None, ..Self::new(tree) }
    }

    /// A draft, which takes over the file of the game `opened` if it was made from that very game.
    pub(super) fn restored(
        tree: GameTree,
        draft: DraftFile,
        origin: Option<Origin>,
        opened: &Self,
    ) -> Self {
        let is_same =
            origin.as_ref().zip(opened.origin()).is_some_and(|(own, it)| own.is_text_of(it));
        let source = Some(opened).filter(|_| is_same);
        Self {
            fault: source.and_then(|source| source.fault.clone()),
            may_hold_other_games: source.is_some_and(|source| source.may_hold_other_games),
            file: source.and_then(Self::file).map(|file| (file.clone(), None)),
            origin: source.map_or(origin, |source| source.origin.clone()),
            draft: Some((draft, Revision::default())),
            ..Self::unsaved(tree)
        }
    }

    pub fn tree(&self) -> &GameTree {
        self.editor.tree()
    }

    /// What stopped the reading of the main line, and where in its file.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// The first warnings about its text, and any guess at its encoding.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Where `save` writes the game.
    pub fn file(&self) -> Option<&SourceFile> {
        self.file.as_ref().map(|(file, _)| file)
    }

    /// Whether the game has edits that are in no file but a draft.
    pub fn has_edits(&self) -> bool {
        self.safe != Some(self.editor.revision()) && !self.is_as_in_file()
    }

    /// Why the draft does not hold the latest edits, if it does not.
    pub fn draft_failure(&self) -> Option<&DraftError> {
        self.draft_failure.as_ref()
    }

    pub(super) fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// Whether both have the same place in the same file.
    pub(super) fn is_same_game(&self, other: &Self) -> bool {
        let place = |origin: &Origin| (origin.file.clone(), origin.game);
        self.origin().map(place) == other.origin().map(place)
    }

    pub(super) fn draft_path(&self) -> Option<&Path> {
        self.draft.as_ref().map(|(draft, _)| draft.path())
    }

    /// Writes the draft if it is behind, and removes it if it is no longer needed.
    pub(super) fn keep_draft(&mut self, drafts: &Drafts) {
        self.draft_failure = self.update_draft(drafts).err();
    }

    /// A script that is run again and again leaves one draft, and not one a run.
    pub(super) fn drop_repeated_draft(&mut self, drafts: &Drafts) {
        if let Some((draft, _)) = &self.draft {
            let earlier = drafts.latest_for(self.origin());
            earlier.filter(|earlier| draft.repeats(earlier)).map(|earlier| earlier.remove());
        }
    }

    pub(super) fn abandon_edits(&mut self) {
        self.safe = Some(self.editor.revision());
    }

    /// Writes the game back to its file or, given the `path` of another, to that.
    pub(super) fn save(&mut self, path: Option<&Path>) -> Result<Event, Refusal> {
        let Some(path) = path.filter(|path| !self.file().is_some_and(|file| file.is_at(path)))
        else {
            return self.write_back();
        };
        let written = match self.copies.iter().find(|copy| copy.is_at(path)) {
            Some(copy) => copy.replace(&self.text()),
            None => SourceFile::create(path, &self.text()),
        };
        self.adopt(path, written)
    }

    pub(super) fn append_to(&mut self, path: &Path) -> Result<Event, Refusal> {
        let encoding = self.file().map(SourceFile::encoding).unwrap_or_default();
        self.adopt(path, SourceFile::append(path, &self.text(), encoding))
    }

    fn is_as_in_file(&self) -> bool {
        self.file.as_ref().is_some_and(|(_, saved)| *saved == Some(self.editor.revision()))
    }

    fn update_draft(&mut self, drafts: &Drafts) -> Result<(), DraftError> {
        let (tree, revision) = (self.editor.tree(), self.editor.revision());
        let has_edits = self.has_edits();
        match &mut self.draft {
            _ if !has_edits => {
                self.draft.take().map_or(Ok(()), |(draft, _)| draft.remove()).or(Ok(()))
            }
            Some((_, written)) if *written == revision => Ok(()),
            Some((draft, written)) => {
                draft.write(tree, self.origin.as_ref()).map(|()| *written = revision)
            }
            None => {
                self.draft = Some((drafts.create(tree, self.origin.as_ref())?, revision));
                Ok(())
            }
        }
    }

    fn write_back(&mut self) -> Result<Event, Refusal> {
        let file = self.file().ok_or(Refusal::NoFile)?;
        let path = file.path().to_owned();
        if self.is_as_in_file() && file.is_untouched() {
            return Ok(Event::Unchanged(path));
        } else if self.fault.is_some() {
            return Err(Refusal::WouldCut);
        } else if self.may_hold_other_games {
            return Err(Refusal::WouldMerge);
        }
        let written = file.replace(&self.text());
        self.is_file_refused = true;
        self.adopt(&path, written)
    }

    /// Takes note of an attempt to write to `path`. That becomes the game's file unless it has one
    /// that it can still be written back to.
    fn adopt(
        &mut self,
        path: &Path,
        written: Result<SourceFile, SaveError>,
    ) -> Result<Event, Refusal> {
        let file = written.map_err(|cause| Refusal::Save { path: path.to_owned(), cause })?;
        let (revision, number) = (Some(self.editor.revision()), file.number());
        self.safe = revision;
        let is_own = self.file().is_none_or(|own| own.is_at(path));
        if is_own || self.is_file_refused || self.fault.is_some() || self.may_hold_other_games {
            self.may_hold_other_games = false;
            (self.origin, self.fault, self.is_file_refused) = (Some(file.origin()), None, false);
            self.file = Some((file, revision));
        } else {
            self.copies.retain(|copy| !copy.is_at(path));
            self.copies.push(file);
        }
        Ok(Event::Saved { path: path.to_owned(), number })
    }

    /// The game as PGN. Tags that describe the main line stay as they were while that does.
    fn text(&self) -> String {
        let mut tree = self.tree().clone();
        if tree.end_of_line(NodeId::ROOT) != self.tagged_end {
            tree.update_derived_tags();
        }
        if let Some(opening) = openings::of_main_line(&tree) {
            let tag = |name| tree.tags.get(name).filter(|value| !matches!(value.trim(), "" | "?"));
            let is_unnamed =
                tag("Opening").is_none() && tag("ECO").is_none_or(|eco| eco == opening.eco);
            if is_unnamed
                || openings::of_line(&tree, self.tagged_end).is_some_and(|old| old != opening)
            {
                opening.write_to(&mut tree.tags);
            }
        }
        tree.to_string()
    }
}
