//! Opening a game to view or edit, and moving about in it.

use std::iter::successors;

use chess_core::Game;
use chess_core::tree::{GameTree, NodeId, Step, StepError};
use chess_study::analysis::{Editor, Revision};
use chess_study::review::Review;
use cli_support::is_standard_stream;

use super::outline::Outline;
use super::state::{Editing, OpenGame, Place, Storage};
use crate::collection::{Collection, ListedGame};
use crate::drafts::Origin;
use crate::game_file::GameFile;
use crate::input::games::Reading;
use crate::input::is_archive;
use crate::library::{Handle, Library};

/// `check` lists the rest.
const MAX_WARNINGS: usize = 2;

impl Library {
    /// Opens one of its games, to be saved back to its place.
    ///
    /// # Errors
    ///
    /// If it has been changed or removed since it was listed.
    pub fn open(&self, game: &Handle) -> anyhow::Result<OpenGame> {
        OpenGame::open(Collection::open_quietly_at(game.path(), game.text()?.number())?, self)
    }
}

impl OpenGame<Editing> {
    /// A game that is in no file, and has nothing to lose until it is edited.
    pub fn new(tree: GameTree, library: &Library) -> Self {
        Self::with_editor(Editor::new(tree), library)
    }

    pub(super) fn with_editor(editor: Editor, library: &Library) -> Self {
        let tree = editor.tree();
        let mode = Box::new(Editing {
            game: tree.game(),
            outline: Outline::of(tree),
            tagged_end: tree.end_of_line(NodeId::ROOT),
            editor,
            listed: None,
            fault: None,
            may_hold_other_games: false,
            origin: None,
            in_file: None,
            safe: Some(Revision::default()),
            draft: None,
            draft_failure: None,
            paused: None,
        });
        Self { mode, storage: Storage::new(library) }
    }

    /// A game that is nowhere else, such as one that was pasted. It gets a draft at once.
    pub fn unsaved(tree: GameTree, library: &Library) -> Self {
        let mut game = Self::new(tree, library);
        game.mode.safe = None;
        game.keep_draft();
        game
    }

    /// A game of a collection, as its file has it now.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or the game has not even a start position.
    pub fn open(listed: ListedGame, library: &Library) -> anyhow::Result<Self> {
        let text = listed.text()?;
        let mut reading = Reading::new(&text, &listed.file_name())?;
        listed.place_cursor(&mut reading.record);
        let mut game = Self::new(reading.record, library);

        let (path, encoding) = listed.source();
        game.storage.place = if is_archive(&path) {
            Place::Archive(path)
        } else if is_standard_stream(&path) || !path.is_file() {
            Place::Pipe
        } else {
            Place::File(GameFile::of(&path, &text, encoding).shared_if(library.is_imported(&path)))
        };
        game.storage.notices.extend(reading.warnings.into_iter().take(MAX_WARNINGS));
        game.storage.notices.extend(encoding.guess_notice(&text, &listed.file_name()));

        let origin = game.storage.file().map(GameFile::origin);
        game.mode.origin = Some(origin.unwrap_or_else(|| Origin::of_stream(&text)));
        game.mode.in_file = Some(Revision::default());
        game.mode.fault = reading.fault;
        game.mode.may_hold_other_games = reading.may_hold_other_games;
        game.mode.listed = Some(listed);
        Ok(game)
    }

    /// The game among the others of the list that it was opened from.
    pub fn listed(&self) -> Option<&ListedGame> {
        self.mode.listed.as_ref()
    }

    /// The nearest game in `direction` along that list that can be shown, and how many were passed
    /// over to reach it.
    pub fn neighbour(&self, direction: isize) -> Option<(Self, usize)> {
        let games = successors(self.listed()?.step(direction), |game| game.step(direction));
        games.enumerate().find_map(|(passed, listed)| {
            let game = Self::open(listed, self.library()).ok()?;
            Some((game, passed))
        })
    }

    /// The moves, notes and tags, with the cursor on the position on show.
    pub fn tree(&self) -> &GameTree {
        self.mode.editor.tree()
    }

    /// The game as it stands at the cursor, with its captures and repetitions.
    pub fn game(&self) -> &Game {
        &self.mode.game
    }

    /// The shape of the [tree](Self::tree).
    pub fn outline(&self) -> &Outline {
        &self.mode.outline
    }

    /// What stopped the reading of the main line, and where in its file.
    pub fn fault(&self) -> Option<&str> {
        self.mode.fault.as_deref()
    }

    /// Moves the cursor. That costs as much as the way is long, however large the game.
    ///
    /// # Errors
    ///
    /// If the step leads nowhere.
    pub fn go(&mut self, step: Step) -> Result<(), StepError> {
        let Editing { editor, game, outline, .. } = &mut *self.mode;
        let from = editor.tree().cursor();
        editor.go(step)?;
        follow_cursor(game, from, editor.tree(), outline);
        Ok(())
    }

    /// Lets `change` edit the game, and brings the draft up to date.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let Editing { editor, game, outline, .. } = &mut *self.mode;
        let revision = editor.revision();
        let from = editor.tree().cursor();
        let outcome = change(editor);
        if editor.revision() == revision {
            follow_cursor(game, from, editor.tree(), outline);
        } else {
            *game = editor.tree().game();
            *outline = Outline::of(editor.tree());
        }
        self.keep_draft();
        outcome
    }

    /// Adds the scores, marks, reasons and better lines of `review` as one edit. It must be a
    /// review of the main line as that is now.
    pub fn add_review(&mut self, review: &Review) {
        self.edit(|editor| editor.add_review(review));
    }
}

/// Takes `game` from the node `from` to the cursor of `tree`: back to where their lines part, and on.
fn follow_cursor(game: &mut Game, mut from: NodeId, tree: &GameTree, outline: &Outline) {
    let mut to = tree.cursor();
    let mut ahead = Vec::new();
    while from != to {
        // A move is listed after those that lead to it, so the later of two is past the parting.
        if outline.index_of(from) > outline.index_of(to) {
            game.undo();
            from = tree.parent(from).unwrap_or(NodeId::ROOT);
        } else {
            ahead.push(tree.move_to(to).expect("only the root has no move, and it comes first"));
            to = tree.parent(to).unwrap_or(NodeId::ROOT);
        }
    }
    for played in ahead.into_iter().rev() {
        game.replay(played).expect("a tree holds only moves that can be replayed");
    }
}
