//! The analysis board without its picture: one game, the commands that change it, and its saving.
//!
//! The full screen and line mode both hand each [`Command`] to [`AnalysisSession::execute`], and
//! tell the user the [`Event`] or [`Refusal`] that comes back.

mod command;
mod event;
mod offer;
mod setup;
#[cfg(test)]
mod tests;

use std::mem;

use chess_core::tree::{GameTree, NodeId};
use chess_core::{Game, Position};
use chess_study::analysis::{Arrival, EditError, EditKind, Editor, Paste, Pasted};

pub use self::command::{Command, Edit};
pub use self::event::{Event, Refusal};
pub use self::setup::SetupBoard;
use chess_files::collection::ListedGame;
use chess_files::drafts::Draft;
use chess_files::open_game::{Closing, OpenGame, Saved};

/// Each game that is put aside holds its tree, and the lock of its draft.
const MOST_PUT_ASIDE: usize = 20;

/// A game being studied. Whatever [`execute`](Self::execute) has acknowledged is on disk, in the
/// game's file or in a draft.
pub struct AnalysisSession {
    document: OpenGame,
    /// The games that loading another has put aside, for `undo`, and those that `undo` has.
    earlier: Vec<OpenGame>,
    later: Vec<OpenGame>,
    offer: Option<Draft>,
}

impl AnalysisSession {
    /// A session that starts with `document`.
    pub fn new(document: OpenGame) -> Self {
        let offer = document.find_draft();
        Self { document, earlier: Vec::new(), later: Vec::new(), offer }
    }

    /// A session with the nearest game in `direction` along the list that can be shown, and how
    /// many that passes over; `None` if there is none.
    pub fn neighbour(&self, direction: isize) -> Option<(Self, usize)> {
        let (game, passed) = self.opened().neighbour(direction)?;
        Some((Self::new(game), passed))
    }

    /// The game that was opened, among the others of its list.
    pub fn listed(&self) -> Option<&ListedGame> {
        self.opened().listed()
    }

    /// Whether the game on the board is the one that was opened, or a draft of it.
    pub fn shows_listed_game(&self) -> bool {
        self.document.listed().is_some()
    }

    pub fn document(&self) -> &OpenGame {
        &self.document
    }

    pub fn tree(&self) -> &GameTree {
        self.document.tree()
    }

    /// The game as it stands at the cursor.
    pub fn game(&self) -> &Game {
        self.document.game()
    }

    /// Whether the cursor is at the true end of the game.
    pub fn is_at_last_move(&self) -> bool {
        let tree = self.tree();
        self.document.fault().is_none() && tree.cursor() == tree.end_of_line(NodeId::ROOT)
    }

    /// Says where the unsaved edits are, those of games put aside included.
    pub fn close(&mut self) -> Vec<Closing> {
        let games = self.earlier.iter_mut().chain(&mut self.later).chain([&mut self.document]);
        games.flat_map(<OpenGame>::close).collect()
    }

    pub fn execute(&mut self, command: Command) -> Result<Event, Refusal> {
        let outcome = self.carry_out(command);
        self.offer.take_if(|_| matches!(outcome, Ok(Event::Saved { .. })));
        outcome
    }

    fn opened(&self) -> &OpenGame {
        self.earlier.first().unwrap_or(&self.document)
    }

    fn carry_out(&mut self, command: Command) -> Result<Event, Refusal> {
        let game = &mut self.document;
        let saved = |saved| match saved {
            Saved::Written { path, number } => Event::Saved { path, number },
            Saved::Unchanged(path) => Event::Unchanged(path),
        };
        Ok(match command {
            Command::Go(step) => game.go(step).map(|()| Event::Moved(Arrival::Known))?,
            Command::Play(line) => Event::Moved(game.edit(|editor| editor.play(&line))?),
            Command::Edit(edit) => game.edit(|editor| Self::edit(editor, edit))?,
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Paste(text) => self.paste(&text)?,
            Command::New(start) => self.start_from(start),
            Command::Save(None) => saved(game.save()?),
            Command::Save(Some(path)) => saved(game.save_as(&path)?),
            Command::Append(path) => saved(game.append_to(&path)?),
            Command::Restore(number) => self.restore(number)?,
            Command::Discard(number) => self.discard(number)?,
            Command::DiscardAll => self.discard_all()?,
        })
    }

    fn edit(editor: &mut Editor, edit: Edit) -> Result<Event, EditError> {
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
        self.document.edit(Editor::undo).map(Event::Undone).or_else(|error| {
            let earlier = self.earlier.pop().ok_or(error)?;
            self.later.push(mem::replace(&mut self.document, earlier));
            Ok(Event::WentBack)
        })
    }

    fn redo(&mut self) -> Result<Event, EditError> {
        self.document.edit(Editor::redo).map(Event::Redone).or_else(|error| {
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
                self.load(OpenGame::unsaved(tree, self.document.library()));
                Event::Loaded { fault }
            }
            Pasted::Moves(moves) => {
                let arrival = self.document.edit(|editor| editor.merge(&moves))?;
                fault.map_or(Event::Moved(arrival), Event::MergedInPart)
            }
        })
    }

    fn start_from(&mut self, start: Position) -> Event {
        self.load(OpenGame::new(GameTree::new(start), self.document.library()));
        Event::Started
    }

    /// A loaded game has no file yet, so that `save` cannot put it in the place of another.
    fn load(&mut self, document: OpenGame) {
        self.earlier.push(mem::replace(&mut self.document, document));
        self.later.retain(|later| later.draft_failure().is_some());
        // The first is the game that was opened. The draft of one that is let go stays on disk.
        if self.earlier.len() > MOST_PUT_ASIDE && self.earlier[1].draft_failure().is_none() {
            self.earlier.remove(1);
        }
    }
}
