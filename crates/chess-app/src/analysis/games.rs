//! The game on the board, the games that were put aside for it, and the drafts left earlier.

use std::mem;

use anyhow::{Context, Result, ensure};
use chess_core::Position;
use chess_core::pgn::Tags;
use chess_core::tree::GameTree;
use chess_files::drafts::Draft;
use chess_files::open_game::{Closing, OpenGame, Saved};
use chess_study::analysis::{EditError, EditKind, Editor, Paste, Pasted};

use super::command::Edit;
use super::event::Event;

/// Each game that is put aside holds its tree, and the lock of its draft.
const MOST_PUT_ASIDE: usize = 20;

const NO_OFFER: &str = "no draft is on offer; `drafts` lists those of other games";

/// The games of one analysis board. A change is on disk, in a file or a draft, before its event is
/// returned.
#[derive(Debug)]
pub(super) struct Games {
    /// The one on the board.
    pub(super) current: OpenGame,
    /// Those that loading another has put aside, for `undo`.
    earlier: Vec<OpenGame>,
    /// Those that `undo` has put aside, for `redo`.
    later: Vec<OpenGame>,
    offer: Option<OfferedDraft>,
}

/// A draft that was left of the game on the board.
#[derive(Debug)]
pub(super) struct OfferedDraft {
    pub(super) draft: Draft,
    /// The draft's own, to name it by.
    pub(super) tags: Tags,
}

impl OfferedDraft {
    fn find(game: &OpenGame) -> Option<Self> {
        let draft = game.find_draft()?;
        let tags = draft.game().map(|tree| tree.tags).unwrap_or_default();
        Some(Self { draft, tags })
    }
}

impl Games {
    pub(super) fn new(current: OpenGame) -> Self {
        let offer = OfferedDraft::find(&current);
        Self { current, earlier: Vec::new(), later: Vec::new(), offer }
    }

    /// The game that the board was opened with.
    pub(super) fn opened(&self) -> &OpenGame {
        self.earlier.first().unwrap_or(&self.current)
    }

    /// Takes that game away, and leaves a blank one.
    pub(super) fn take_opened(&mut self) -> OpenGame {
        self.earlier.first_mut().unwrap_or(&mut self.current).take()
    }

    /// Whether the cursor is at the true end of the game.
    pub(super) fn is_at_last_move(&self) -> bool {
        let game = &self.current;
        game.fault().is_none() && game.tree().cursor() == game.outline().end()
    }

    /// How many variations the cursor is inside.
    pub(super) fn depth(&self) -> u32 {
        self.current.outline().depth_of(self.current.tree().cursor())
    }

    /// Says where the unsaved edits are, those of games put aside included.
    pub(super) fn close(&mut self) -> Vec<Closing> {
        let games = self.earlier.iter_mut().chain(&mut self.later).chain([&mut self.current]);
        games.flat_map(<OpenGame>::close).collect()
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<Event, EditError> {
        self.current.edit(|editor| {
            let kind = match edit {
                Edit::AddNote(text) => editor.add_note(&text).and(Ok(EditKind::Note)),
                Edit::SetNote(place, text) => editor.set_note(place, &text).and(Ok(EditKind::Note)),
                Edit::RemoveNotes => editor.remove_notes().and(Ok(EditKind::Note)),
                Edit::Mark(marks) => editor.mark(&marks).and(Ok(EditKind::Mark)),
                Edit::Unmark(marks) => editor.unmark(&marks).and(Ok(EditKind::Mark)),
                Edit::Draw(shapes) => return editor.draw(&shapes).and(Ok(Event::Drawn(shapes))),
                Edit::Erase => editor.erase().and(Ok(EditKind::Drawing)),
                Edit::Promote => editor.promote().and(Ok(EditKind::Promotion)),
                Edit::MakeMainLine => editor.make_main_line().and(Ok(EditKind::Promotion)),
                Edit::SetTag(name, value) => {
                    return editor.set_tag(&name, &value).map(Event::Tagged);
                }
                Edit::Delete => {
                    let first = editor.tree().cursor();
                    return editor.delete().map(|count| Event::Deleted { first, count });
                }
            };
            kind.map(Event::Edited)
        })
    }

    /// With no edit left to undo, it goes back to the game before the last one loaded.
    pub(super) fn undo(&mut self) -> Result<Event, EditError> {
        self.current.edit(Editor::undo).map(Event::Undone).or_else(|error| {
            let earlier = self.earlier.pop().ok_or(error)?;
            self.later.push(mem::replace(&mut self.current, earlier));
            Ok(Event::WentBack)
        })
    }

    pub(super) fn redo(&mut self) -> Result<Event, EditError> {
        self.current.edit(Editor::redo).map(Event::Redone).or_else(|error| {
            let later = self.later.pop().ok_or(error)?;
            self.earlier.push(mem::replace(&mut self.current, later));
            Ok(Event::Loaded(None))
        })
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<Event> {
        let Paste { content, fault } = Paste::read(text, self.current.tree())?;
        Ok(match content {
            Pasted::Position(start) => self.start_from(start),
            Pasted::Game(tree) => {
                self.load(OpenGame::unsaved(tree, self.current.library()));
                Event::Loaded(fault)
            }
            Pasted::Moves(moves) => {
                let arrival = self.current.edit(|editor| editor.merge(&moves))?;
                fault.map_or(Event::Moved(arrival), Event::MergedInPart)
            }
        })
    }

    pub(super) fn start_from(&mut self, start: Position) -> Event {
        self.load(OpenGame::new(GameTree::new(start), self.current.library()));
        Event::Started
    }

    /// The event for a save. A draft on offer was of the text that has just been replaced.
    pub(super) fn note_save(&mut self, saved: Saved) -> Event {
        if matches!(saved, Saved::Written { .. }) {
            self.offer = None;
        }
        Event::Saved(saved)
    }

    /// The latest draft of the game that was opened, until that game is edited or put aside.
    pub(super) fn offer(&self) -> Option<&OfferedDraft> {
        self.offer.as_ref().filter(|_| self.earlier.is_empty() && !self.current.has_edits())
    }

    /// Every draft that no running program is writing, latest first. They are numbered from 1.
    pub(super) fn drafts(&self) -> Vec<Draft> {
        self.current.library().drafts().idle()
    }

    /// A draft goes back to the game's file only if that still holds the game it was made from.
    pub(super) fn restore(&mut self, number: Option<usize>) -> Result<Event> {
        let restored = self.opened().restore(&self.draft(number)?)?;
        self.load(restored);
        self.offer = None;
        Ok(Event::Restored)
    }

    /// With no draft named, the edits so far go before any draft on offer.
    pub(super) fn discard(&mut self, number: Option<usize>) -> Result<Event> {
        if number.is_none() && self.current.has_edits() {
            self.current.abandon_edits();
            return Ok(Event::Abandoned);
        }
        // Only a draft that is named on the board, or by its number, may be deleted.
        ensure!(number.is_some() || self.offer().is_some(), NO_OFFER);
        self.draft(number)?.remove()?;
        self.offer = OfferedDraft::find(self.opened());
        Ok(Event::Discarded(1))
    }

    pub(super) fn discard_all(&mut self) -> Result<Event> {
        let drafts = self.drafts();
        self.offer = None;
        drafts.iter().try_for_each(Draft::remove)?;
        Ok(Event::Discarded(drafts.len()))
    }

    /// The draft of this `number`, or else the one on offer.
    fn draft(&self, number: Option<usize>) -> Result<Draft> {
        let Some(number) = number else {
            return self.offer.as_ref().map(|offer| offer.draft.clone()).context(NO_OFFER);
        };
        let draft = self.drafts().into_iter().nth(number.wrapping_sub(1));
        draft.with_context(|| format!("there is no draft {number}; `drafts` lists them"))
    }

    /// A loaded game has no file yet, so that `save` cannot put it in the place of another.
    fn load(&mut self, game: OpenGame) {
        self.earlier.push(mem::replace(&mut self.current, game));
        self.later.retain(|later| later.draft_failure().is_some());
        // The first is the game that was opened. The draft of one that is let go stays on disk.
        if self.earlier.len() > MOST_PUT_ASIDE && self.earlier[1].draft_failure().is_none() {
            self.earlier.remove(1);
        }
    }
}
