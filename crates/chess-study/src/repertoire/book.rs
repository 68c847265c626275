//! The positions that sound play reaches, and the moves from each.

use std::collections::HashMap;

use chess_core::pgn::Reader;
use chess_core::tree::{Comment, GameTree, NodeId, Notes};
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
    /// It has the move number that its [line](Repertoire::line_to) gives it.
    pub position: Position,
    /// The player's right moves, or all the opponent's. The end of a line has none.
    pub moves: Vec<BookMove>,
    /// The player's moves that are marked as errors.
    pub warnings: Vec<BookMove>,
    /// The entry and the move by which it is first reached.
    reached_by: Option<(usize, Move)>,
}

/// A way to a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Where a chapter starts.
    pub start: Position,
    /// The moves from there.
    pub moves: Vec<Move>,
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
        self.add_entry(root, None, merged, &mut pending);
        while let Some((parent, number)) = pending.pop() {
            let played = self.entries[parent].moves[number].played;
            let position = self.entries[parent].position.after(played);
            let index = self.index_of(&position).unwrap_or_else(|| {
                self.add_entry(position, Some((parent, played)), merged, &mut pending)
            });
            self.entries[parent].moves[number].leads_to = Some(index);
        }
    }

    fn add_entry(
        &mut self,
        position: Position,
        reached_by: Option<(usize, Move)>,
        merged: &mut Merged,
        pending: &mut Vec<(usize, usize)>,
    ) -> usize {
        let index = self.entries.len();
        let mut moves = merged.take_moves(&position);
        let warnings = moves.extract_if(.., |known| known.is_warning).collect();
        pending.extend((0..moves.len()).rev().map(|number| (index, number)));
        self.indexes.insert(position.key(), index);
        self.entries.push(Entry { position, moves, warnings, reached_by });
        index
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

    /// The indexes of the entries at which the [lines](Self::line_to) start.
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

    /// The first sound line that leads to `position`.
    pub fn line_to(&self, position: &Position) -> Option<Line> {
        let mut entry = self.get(position)?;
        let mut moves = Vec::new();
        while let Some((parent, played)) = entry.reached_by {
            moves.push(played);
            entry = &self.entries[parent];
        }
        moves.reverse();
        Some(Line { start: entry.position.clone(), moves })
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

    /// The words of those notes on one line, which may be empty. Untrusted text.
    pub fn comment(&self, known: &BookMove) -> String {
        let notes = self.notes(known);
        let words = notes.before.iter().chain(&notes.comments).map(Comment::prose);
        words.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
