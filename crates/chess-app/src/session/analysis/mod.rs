//! The analysis board without its picture: one game, the commands that change it, and its saving.
//!
//! The full screen and line mode both hand each [`Command`] to [`AnalysisSession::execute`], and
//! tell the user the [`Event`] or [`Refusal`] that comes back.

mod command;
mod document;
mod event;
mod offer;
mod setup;
#[cfg(test)]
mod tests;

use std::iter::successors;
use std::mem;
use std::path::Path;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Game, Position};
use chess_study::analysis::{Arrival, EditError, EditKind, Paste, Pasted};

pub use self::command::{Command, Edit};
pub use self::document::Document;
pub use self::event::{Event, Refusal};
pub use self::setup::SetupBoard;
use super::collection::ListedGame;
use chess_files::storage::drafts::{Draft, Drafts};

/// Each game that is put aside holds its tree, and the lock of its draft.
const MOST_PUT_ASIDE: usize = 20;

/// A game being studied. Whatever [`execute`](Self::execute) has acknowledged is on disk, in the
/// game's file or in a draft.
pub struct AnalysisSession {
    document: Document,
    /// The games that loading another has put aside, for `undo`, and those that `undo` has.
    earlier: Vec<Document>,
    later: Vec<Document>,
    listed: Option<ListedGame>,
    /// The moves that lead to the cursor, for their captures and repetitions.
    game: Game,
    drafts: Drafts,
    offer: Option<Draft>,
}

impl AnalysisSession {
    /// A session with a game that is in no file.
    pub fn new(tree: GameTree, drafts: Drafts) -> Self {
        Self::with(Document::new(tree), None, drafts)
    }

    /// A session with a game of some open files.
    pub fn open(listed: ListedGame, drafts: Drafts) -> anyhow::Result<Self> {
        Ok(Self::with(Document::read(&listed)?, Some(listed), drafts))
    }

    /// A session with the nearest game in `direction` along the list that can be shown, and how
    /// many that passes over; `None` if there is none.
    pub fn neighbour(&self, direction: isize) -> Option<(Self, usize)> {
        let games = successors(self.listed()?.step(direction), |game| game.step(direction));
        let open = |(passed, game)| Some((Self::open(game, self.drafts.clone()).ok()?, passed));
        games.enumerate().find_map(open)
    }

    /// The game that was opened, among the others of its list.
    pub fn listed(&self) -> Option<&ListedGame> {
        self.listed.as_ref()
    }

    /// Whether the game on the board is the one that was opened, or a draft of it.
    pub fn shows_listed_game(&self) -> bool {
        let opened = self.earlier.first().unwrap_or(&self.document);
        self.listed.is_some() && self.document.is_same_game(opened)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn tree(&self) -> &GameTree {
        self.document.tree()
    }

    /// The game as it stands at the cursor.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the cursor is at the true end of the game.
    pub fn is_at_last_move(&self) -> bool {
        let tree = self.tree();
        self.document.fault().is_none() && tree.cursor() == tree.end_of_line(NodeId::ROOT)
    }

    /// The drafts that hold this session's unsaved edits, those of games put aside included.
    pub fn kept_drafts(&self) -> impl Iterator<Item = &Path> {
        self.documents().filter_map(Document::draft_path)
    }

    /// Tries once more to keep every draft, and returns the games whose edits are nowhere on disk.
    pub fn close(&mut self) -> Vec<&Document> {
        for document in self.earlier.iter_mut().chain(&mut self.later).chain([&mut self.document]) {
            document.keep_draft(&self.drafts);
        }
        self.document.drop_repeated_draft(&self.drafts);
        self.documents().filter(|document| document.draft_failure().is_some()).collect()
    }

    pub fn execute(&mut self, command: Command) -> Result<Event, Refusal> {
        let left = matches!(command, Command::Go(_)).then(|| self.tree().cursor());
        let outcome = self.carry_out(command);
        self.document.keep_draft(&self.drafts);
        self.offer.take_if(|_| matches!(outcome, Ok(Event::Saved { .. })));
        self.follow_cursor(left);
        outcome
    }

    /// Brings `game` to the cursor. One step from the node that it has `left` is the usual case, and
    /// costs the same however long the game.
    fn follow_cursor(&mut self, left: Option<NodeId>) {
        let (tree, here) = (self.document.tree(), self.document.tree().cursor());
        let has_followed = left.is_some_and(|left| {
            if tree.parent(here) == Some(left) {
                tree.move_to(here).is_some_and(|played| self.game.replay(played).is_ok())
            } else {
                left == here || tree.parent(left) == Some(here) && self.game.undo().is_some()
            }
        });
        if !has_followed {
            self.game = tree.game();
        }
    }

    fn with(document: Document, listed: Option<ListedGame>, drafts: Drafts) -> Self {
        let (game, offer) = (document.tree().game(), drafts.latest_for(document.origin()));
        Self { document, earlier: Vec::new(), later: Vec::new(), listed, game, drafts, offer }
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        [&self.document].into_iter().chain(&self.earlier).chain(&self.later)
    }

    fn carry_out(&mut self, command: Command) -> Result<Event, Refusal> {
        let editor = &mut self.document.editor;
        Ok(match command {
            Command::Go(step) => editor.go(step).map(|()| Event::Moved(Arrival::Known))?,
            Command::Play(line) => Event::Moved(editor.play(&line)?),
            Command::Edit(edit) => self.edit(edit)?,
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Paste(text) => self.paste(&text)?,
            Command::New(start) => self.start_from(start),
            Command::Save(path) => self.document.save(path.as_deref())?,
            Command::Append(path) => self.document.append_to(&path)?,
            Command::Restore(number) => self.restore(number)?,
            Command::Discard(number) => self.discard(number)?,
            Command::DiscardAll => self.discard_all()?,
        })
    }

    fn edit(&mut self, edit: Edit) -> Result<Event, EditError> {
        let editor = &mut self.document.editor;
        let (note, mark) = (Event::Edited(EditKind::Note), Event::Edited(EditKind::Mark));
        let promotion = Event::Edited(EditKind::Promotion);
        match edit {
            Edit::AddNote(text) => editor.add_note(&text).map(|()| note),
            Edit::SetNote(place, text) => editor.set_note(place, &text).map(|()| note),
            Edit::RemoveNotes => editor.remove_notes().map(|()| note),
            Edit::Mark(marks) => editor.mark(&marks).map(|()| mark),
            Edit::Unmark(marks) => editor.unmark(&marks).map(|()| mark),
            Edit::SetTag(name, value) => editor.set_tag(&name, &value).map(Event::Tagged),
            Edit::Promote => editor.promote().map(|()| promotion),
            Edit::MakeMainLine => editor.make_main_line().map(|()| promotion),
            Edit::Delete => {
                let first = editor.tree().cursor();
                editor.delete().map(|count| Event::Deleted { first, count })
            }
        }
    }

    /// With no edit left to undo, it goes back to the game before the last one loaded.
    fn undo(&mut self) -> Result<Event, EditError> {
        self.document.editor.undo().map(Event::Undone).or_else(|error| {
            let earlier = self.earlier.pop().ok_or(error)?;
            self.later.push(mem::replace(&mut self.document, earlier));
            Ok(Event::WentBack)
        })
    }

    fn redo(&mut self) -> Result<Event, EditError> {
        self.document.editor.redo().map(Event::Redone).or_else(|error| {
            let later = self.later.pop().ok_or(error)?;
            self.earlier.push(mem::replace(&mut self.document, later));
            Ok(Event::Loaded { fault: None })
        })
    }

    fn paste(&mut self, text: &str) -> Result<Event, Refusal> {
        let Paste { content, fault } = Paste::read(text, self.tree())?;
        Ok(match content {
            Pasted::Position(start) => self.start_from(start),
            Pasted::Game(tree) => {
                self.load(Document::unsaved(tree));
                Event::Loaded { fault }
            }
            Pasted::Moves(moves) => {
                let arrival = self.document.editor.merge(&moves)?;
                fault.map_or(Event::Moved(arrival), Event::MergedInPart)
            }
        })
    }

    fn start_from(&mut self, start: Position) -> Event {
        self.load(Document::new(GameTree::new(start)));
        Event::Started
    }

    /// A loaded game has no file yet, so that `save` cannot put it in the place of another.
    fn load(&mut self, document: Document) {
        self.earlier.push(mem::replace(&mut self.document, document));
        self.later.retain(|later| later.draft_failure().is_some());
        // The first is the game that was opened. The draft of one that is let go stays on disk.
        if self.earlier.len() > MOST_PUT_ASIDE && self.earlier[1].draft_failure().is_none() {
            self.earlier.remove(1);
        }
    }
}
