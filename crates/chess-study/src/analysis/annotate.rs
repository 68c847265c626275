//! Editing what is said about a game: comments, marks and tags.

use std::ops::RangeInclusive;

use chess_core::GameResult;
use chess_core::pgn::{Nag, Tags};
use chess_core::tree::{Comment, Notes};

use super::{EditError, EditKind, Editor};

/// The tags that a scoresheet has room for, in its order.
pub const STANDARD_TAGS: [&str; 10] = [
    "White",
    "Black",
    "Result",
    "Event",
    "Site",
    "Date",
    "Round",
    "WhiteElo",
    "BlackElo",
    "Annotator",
];

/// The tags that say how the moves are to be read.
pub const FIXED_TAGS: [&str; 3] = ["FEN", "SetUp", "Variant"];

/// A move has one mark of each kind at most: how good it is, and how the position stands.
const EXCLUSIVE_MARKS: [RangeInclusive<u8>; 2] = [1..=6, 10..=21];

/// On which side of its move a comment stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotePlace {
    /// In front, as at the start of a variation.
    Before,
    /// After it, as usual.
    After,
}

impl NotePlace {
    /// What the comments in this place say to people, on one line.
    pub fn prose(self, notes: &Notes) -> String {
        self.join(notes, Comment::prose)
    }

    /// The same with its own lines and spacing, to be edited.
    pub fn prose_as_written(self, notes: &Notes) -> String {
        self.join(notes, Comment::prose_as_written)
    }

    fn join(self, notes: &Notes, text_of: fn(&Comment) -> String) -> String {
        let comments = if self == Self::Before { &notes.before } else { &notes.comments };
        let parts = comments.iter().map(text_of).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(" ")
    }

    fn comments_mut(self, notes: &mut Notes) -> &mut Vec<Comment> {
        if self == Self::Before { &mut notes.before } else { &mut notes.comments }
    }

    /// Leaves only the commands, such as clock times and arrows.
    fn remove_prose(self, notes: &mut Notes) {
        let comments = self.comments_mut(notes);
        *comments = comments.iter().filter_map(Comment::commands).collect();
    }

    fn add(self, notes: &mut Notes, text: &str) {
        let note = Comment::from_note(text);
        if !note.as_str().is_empty() {
            self.comments_mut(notes).push(note);
        }
    }
}

#[expect(clippy::missing_errors_doc, reason = "each fails only as its EditError says")]
impl Editor {
    /// Adds `text` to the comments at the cursor. Before the first move they are the game's.
    pub fn add_note(&mut self, text: &str) -> Result<(), EditError> {
        self.edit_notes(EditKind::Note, |notes| NotePlace::After.add(notes, text))
    }

    /// Puts `text` in place of the words of the comments at the cursor. Their commands stay.
    pub fn set_note(&mut self, place: NotePlace, text: &str) -> Result<(), EditError> {
        if place == NotePlace::Before {
            self.move_at_cursor()?;
        }
        self.edit_notes(EditKind::Note, |notes| {
            if place.prose_as_written(notes) != text.trim_ascii() {
                place.remove_prose(notes);
                place.add(notes, text);
            }
        })
    }

    /// Removes the words on both sides of the move at the cursor, which must have some.
    pub fn remove_notes(&mut self) -> Result<(), EditError> {
        const PLACES: [NotePlace; 2] = [NotePlace::Before, NotePlace::After];
        if PLACES.iter().all(|place| place.prose(self.notes()).is_empty()) {
            return Err(EditError::NoNote);
        }
        self.edit_notes(EditKind::Note, |notes| {
            for place in PLACES {
                place.remove_prose(notes);
            }
        })
    }

    /// Gives the move at the cursor these marks, in place of any that contradict them.
    pub fn mark(&mut self, marks: &[Nag]) -> Result<(), EditError> {
        self.move_at_cursor()?;
        self.edit_notes(EditKind::Mark, |notes| {
            for &mark in marks {
                let kind = EXCLUSIVE_MARKS.iter().find(|kind| kind.contains(&mark.0));
                notes
                    .nags
                    .retain(|&old| old != mark && kind.is_none_or(|kind| !kind.contains(&old.0)));
                notes.nags.push(mark);
            }
            // The mark on the move itself is written first.
            notes.nags.sort_by_key(|nag| nag.0);
        })
    }

    /// Takes these marks off the move at the cursor, or all if none is named. It must have one.
    pub fn unmark(&mut self, marks: &[Nag]) -> Result<(), EditError> {
        let is_named = |nag: &Nag| marks.is_empty() || marks.contains(nag);
        if !self.notes().nags.iter().any(is_named) {
            return Err(EditError::NoMark);
        }
        self.edit_notes(EditKind::Mark, |notes| notes.nags.retain(|nag| !is_named(nag)))
    }

    /// Sets a tag, or removes it if `value` is blank, and returns its name as the game spells it.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<String, EditError> {
        let name = self.spelling_of(name);
        let mut value = value.trim().to_owned();
        if !Tags::is_name(&name) {
            return Err(EditError::TagName(name));
        }
        if FIXED_TAGS.contains(&name.as_str()) {
            return Err(EditError::FixedTag(name));
        }
        if value.is_empty() && self.tree().tags.get(&name).is_none() {
            return Err(EditError::NoTag(name));
        }
        if name == "Result" && !matches!(value.as_str(), "" | "*") {
            value = read_result(&value).ok_or(EditError::NoResult(value))?.to_string();
        }
        self.edit(EditKind::Tag, |editor| {
            let tags = editor.tags_mut();
            if value.is_empty() {
                tags.remove(&name);
            } else {
                tags.set(&name, value);
            }
            Ok(())
        })?;
        Ok(name)
    }

    /// PGN tells `white` from `White`, and a person who types it does not.
    fn spelling_of(&self, name: &str) -> String {
        let present = self.tree().tags.iter().map(|(name, _)| name);
        let usual = STANDARD_TAGS.into_iter().chain(FIXED_TAGS).chain(["ECO", "Opening"]);
        let exact = self.tree().tags.get(name).map(|_| name);
        let known = || present.chain(usual).find(|known| known.eq_ignore_ascii_case(name));
        exact.or_else(known).unwrap_or(name).to_owned()
    }

    pub(super) fn notes(&self) -> &Notes {
        self.tree().notes(self.tree().cursor())
    }

    pub(super) fn edit_notes(
        &mut self,
        kind: EditKind,
        change: impl FnOnce(&mut Notes),
    ) -> Result<(), EditError> {
        self.edit(kind, |editor| {
            change(editor.notes_mut(editor.tree().cursor()));
            Ok(())
        })
    }
}

/// The result of a finished game, in any spelling that a Result tag may have.
fn read_result(text: &str) -> Option<GameResult> {
    let mut tags = Tags::default();
    tags.set("Result", text);
    match tags.result() {
        GameResult::Unfinished => None,
        result => Some(result),
    }
}
