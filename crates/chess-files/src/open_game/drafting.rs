//! Keeping a game's unsaved edits in a draft, and taking a draft up again.

use chess_study::analysis::Revision;

use super::outcome::Closing;
use super::state::{Editing, OpenGame, Place};
use crate::drafts::{Draft, DraftError};
use crate::game_file::GameFile;

impl OpenGame<Editing> {
    /// Whether the game has edits that are in no file but a draft.
    pub fn has_edits(&self) -> bool {
        let revision = Some(self.mode.editor.revision());
        revision != self.mode.safe && revision != self.mode.in_file
    }

    /// Removes the draft. The edits so far stay on the board, and are kept again after another.
    pub fn abandon_edits(&mut self) {
        self.mode.safe = Some(self.mode.editor.revision());
        self.keep_draft();
    }

    /// Why the draft does not hold the latest edits, if it does not.
    pub fn draft_failure(&self) -> Option<&DraftError> {
        self.mode.draft_failure.as_ref()
    }

    /// The latest draft of this game that no program is writing. It reads the folder of drafts.
    pub fn find_draft(&self) -> Option<Draft> {
        let encoding = self.storage.file().map(GameFile::encoding).unwrap_or_default();
        self.library().drafts().latest_for(self.tree(), self.mode.origin.as_ref(), encoding)
    }

    /// Opens `draft` as a game of its own. That takes this game's place, in its file and its list,
    /// only if the draft was made from the very text that this game was.
    ///
    /// # Errors
    ///
    /// If the draft is damaged, or another program has taken it.
    pub fn restore(&self, draft: &Draft) -> Result<Self, DraftError> {
        let (tree, draft_file) = draft.open()?;
        let mut restored = Self::new(tree, self.library());
        restored.mode.safe = None;
        restored.mode.draft = Some((draft_file, Revision::default()));
        restored.mode.origin.clone_from(&draft.origin);
        if let (Some(own), Some(drafted)) = (&self.mode.origin, &draft.origin)
            && own.is_text_of(drafted)
        {
            restored.mode.origin = Some(own.clone());
            restored.mode.listed.clone_from(&self.mode.listed);
            restored.mode.fault.clone_from(&self.mode.fault);
            restored.mode.may_hold_other_games = self.mode.may_hold_other_games;
            restored.storage.place = match &self.storage.place {
                Place::Nowhere => Place::Nowhere,
                Place::Pipe => Place::Pipe,
                Place::Archive(path) => Place::Archive(path.clone()),
                Place::File(file) => Place::File(file.unlocked()),
            };
        }
        Ok(restored)
    }

    /// Writes the draft if it is behind, and removes it if it is no longer needed.
    pub(super) fn keep_draft(&mut self) {
        self.mode.draft_failure = self.update_draft().err();
    }

    /// Tries once more to keep the draft, and notes where the unsaved edits are.
    pub(super) fn leave_draft(&mut self) {
        self.keep_draft();
        if let Some(failure) = &self.mode.draft_failure {
            let text = self.tree().to_string();
            let closings = [Closing::Failed(failure.to_string()), Closing::Unsaved(text)];
            self.storage.closings.extend(closings);
        }
        let Some((own, _)) = &self.mode.draft else { return };
        // A script that is run again and again leaves one draft, and not one a run.
        if let Some(earlier) = self.find_draft()
            && own.repeats(&earlier)
        {
            earlier.remove().ok();
        }
        self.storage.closings.push(Closing::Drafted(own.path().to_owned()));
    }

    fn update_draft(&mut self) -> Result<(), DraftError> {
        if !self.has_edits() {
            if let Some((draft, _)) = self.mode.draft.take() {
                // A draft that stays behind loses nothing.
                draft.remove().ok();
            }
            return Ok(());
        }
        let Editing { editor, origin, draft, .. } = &mut *self.mode;
        let revision = editor.revision();
        match draft {
            Some((_, written)) if *written == revision => {}
            Some((file, written)) => {
                file.write(editor.tree(), origin.as_ref())?;
                *written = revision;
            }
            None => {
                let file = self.storage.library.drafts().create(editor.tree(), origin.as_ref())?;
                *draft = Some((file, revision));
            }
        }
        Ok(())
    }
}
