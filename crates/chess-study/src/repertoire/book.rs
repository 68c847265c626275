//! The positions that sound play reaches, and the moves from each.

use std::collections::HashMap;

use chess_core::pgn::Reader;
use chess_core::tree::{GameTree, NodeId, Notes};
use chess_core::{Color, Move, Position};

use super::chapter::{Chapter, Contents};
use super::merge::{BookMove, Merged};

/// One colour's chapters, merged by position.
///
/// It has the positions that can be reached from a chapter's start without playing a *warning*: a
/// move of the player's that any chapter marks as an error. Lines may repeat positions, so whoever
/// follows the moves must note where they have been.
#[derive(Clone, Debug)]
pub struct Repertoire {
    side: Color,
    chapters: Vec<Chapter>,
    entries: Vec<Entry>,
    roots: Vec<usize>,
    /// The index of each entry, by its position's key.
    indexes: HashMap<u64, usize>,
}

/// A position of a repertoire.
#[derive(Clone, Debug)]
pub struct Entry {
    /// It has the move number of the first line that leads to it.
    pub position: Position,
    /// The player's right moves, or all the opponent's. The end of a line has none.
    pub moves: Vec<BookMove>,
    /// The player's moves that are marked as errors.
    pub warnings: Vec<BookMove>,
}

impl Entry {
    /// `played`, if it is one of the [`moves`](Self::moves).
    pub fn find(&self, played: Move) -> Option<&BookMove> {
        self.moves.iter().find(|known| known.played == played)
    }

    /// `played`, if it is one of the [`warnings`](Self::warnings).
    pub fn warning(&self, played: Move) -> Option<&BookMove> {
        self.warnings.iter().find(|known| known.played == played)
    }
}

impl Repertoire {
    /// Merges `chapters` for the player of `side`.
    pub fn new(side: Color, chapters: Vec<Chapter>) -> Self {
        let mut merged = Merged::of(side, &chapters);
        let usual_start = Position::start().key();
        let mut starts: Vec<Position> =
            chapters.iter().map(|chapter| chapter.tree.start().clone()).collect();
        starts.retain(|start| start.key() == usual_start || !merged.follows_warning(start));
        // A chapter from a FEN then joins any line that leads to it from the first move.
        starts.sort_by_key(|start| start.key() != usual_start);

        let mut book = Self {
            side,
            chapters,
            entries: Vec::new(),
            roots: Vec::new(),
            indexes: HashMap::new(),
        };
        for start in starts {
            if book.index_of(&start).is_none() {
                book.roots.push(book.entries.len());
                book.add_lines_from(start, &mut merged);
            }
        }
        book
    }

    /// The repertoire in `pgn`, as far as that can be read.
    pub fn from_pgn(side: Color, pgn: &str) -> Self {
        let games = Reader::new(pgn.as_bytes()).map_while(Result::ok);
        Self::new(side, Contents::of(games.map(|game| game.parse().0).collect()).chapters)
    }

    /// Adds the new position `root` and all that sound play reaches from it, depth first.
    fn add_lines_from(&mut self, root: Position, merged: &mut Merged) {
        // Each is an entry's index, and that of one of its moves.
        let mut pending = Vec::new();
        self.add_entry(root, merged, &mut pending);
        while let Some((parent, number)) = pending.pop() {
            let played = self.entries[parent].moves[number].played;
            let position = self.entries[parent].position.after(played);
            if self.get(&position).is_none() {
                self.add_entry(position, merged, &mut pending);
            }
        }
    }

    fn add_entry(
        &mut self,
        position: Position,
        merged: &mut Merged,
        pending: &mut Vec<(usize, usize)>,
    ) {
        let index = self.entries.len();
        let mut moves = merged.take_moves(&position);
        let warnings = moves.extract_if(.., |known| known.is_warning).collect();
        pending.extend((0..moves.len()).rev().map(|number| (index, number)));
        self.indexes.insert(position.key(), index);
        self.entries.push(Entry { position, moves, warnings });
    }

    /// The player's colour.
    pub fn side(&self) -> Color {
        self.side
    }

    /// Whether it has no chapter.
    pub fn is_empty(&self) -> bool {
        self.chapters.is_empty()
    }

    /// The chapters, in the order of their files.
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// Every position once: main lines first, and each after the one that first leads to it.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The indexes of the entries from which all the others are reached.
    pub fn roots(&self) -> &[usize] {
        &self.roots
    }

    /// Where `position` is among the [entries](Self::entries), by whatever moves it came about.
    pub fn index_of(&self, position: &Position) -> Option<usize> {
        self.indexes.get(&position.key()).copied()
    }

    /// The entry for `position`, if sound play reaches it.
    pub fn get(&self, position: &Position) -> Option<&Entry> {
        self.index_of(position).map(|index| &self.entries[index])
    }

    /// The positions in which the player has a move to learn.
    pub fn questions(&self) -> impl Iterator<Item = &Entry> {
        let is_question =
            |entry: &&Entry| entry.position.turn() == self.side && !entry.moves.is_empty();
        self.entries.iter().filter(is_question)
    }

    /// Those for which the chapter of this index has a right move.
    pub fn questions_in(&self, chapter: usize) -> impl Iterator<Item = &Entry> {
        self.questions()
            .filter(move |entry| entry.moves.iter().any(|known| known.chapters.contains(&chapter)))
    }

    /// Whether `game` says nothing more than it does: no other move or note, and no tag.
    pub fn has_all_of(&self, game: &GameTree) -> bool {
        let has_node = |node| {
            let notes = game.notes(node);
            let is_bare = *notes == Notes::default();
            let Some((before, played)) = game.step_to(node) else { return is_bare };
            let known = self.get(before).and_then(|entry| entry.find(played));
            known.is_some_and(|known| is_bare || self.notes(known) == notes)
        };
        game.tags == GameTree::new(game.start().clone()).tags && game.nodes().all(has_node)
    }

    /// The marks, comments and arrows of one of its moves, from the first chapter that has some.
    pub fn notes(&self, known: &BookMove) -> &Notes {
        known.notes(&self.chapters)
    }

    /// The chapter and the node that those notes are from.
    pub fn place(&self, known: &BookMove) -> (&GameTree, NodeId) {
        let (chapter, node) = known.annotated_at;
        (&self.chapters[chapter].tree, node)
    }
}
