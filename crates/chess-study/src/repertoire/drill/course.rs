//! The positions of a repertoire in the order that they are learnt, and the ways between them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use chess_core::{Color, Move, Position};

use crate::repertoire::Repertoire;

/// Moves one after another, each with the stop that it leads to.
pub(super) type Way = Vec<(Move, usize)>;

/// Positions to learn. Those that the player meets most come first, and otherwise the earliest in a
/// game. None comes before those that lead to it.
#[derive(Debug, Default)]
pub struct Course {
    pub(super) stops: Vec<Stop>,
}

/// A position of a course. It names others by their index.
#[derive(Debug)]
pub(super) struct Stop {
    pub(super) position: Position,
    /// The player's colour.
    pub(super) side: Color,
    /// The stop before this one on the commonest way here, and the move from there.
    pub(super) previous: Option<(usize, Move)>,
    /// The moves from here and where each leads: the commonest first, and otherwise the main line.
    pub(super) next: Vec<(Move, usize)>,
    /// How many of the player's games came here. It is never more than at the previous stop.
    games: u32,
    /// How many plies lead here, counted on from the depth of the first stop on the way.
    depth: usize,
}

impl Stop {
    /// Whether the player has a move to know here.
    pub(super) fn is_question(&self) -> bool {
        self.position.turn() == self.side && !self.next.is_empty()
    }
}

impl Course {
    /// Adds one `chapter` of `book`, or all. `games` says how many of the player's games came to a
    /// position.
    pub fn add(
        &mut self,
        book: &Repertoire,
        chapter: Option<usize>,
        games: impl Fn(&Position) -> u32,
    ) {
        let side = book.side();
        let mut indices = HashMap::new();
        for root in roots(book, chapter) {
            if indices.contains_key(&root.key()) {
                continue;
            }
            let first = self.stops.len();
            indices.insert(root.key(), first);
            // Its depth puts a chapter that stands alone after those that were found before it.
            let depth = indices.len() - 1;
            let position = root.clone();
            let next = Vec::new();
            self.stops.push(Stop {
                position,
                side,
                previous: None,
                next,
                games: games(root),
                depth,
            });

            let mut frontier = BinaryHeap::from([(0, Reverse(first))]);
            while let Some((_, Reverse(from))) = frontier.pop() {
                let mut ways = Vec::new();
                for played in moves_in(book, chapter, &self.stops[from].position) {
                    let position = self.stops[from].position.after(played);
                    let to = *indices.entry(position.key()).or_insert(self.stops.len());
                    if to == self.stops.len() {
                        let games = games(&position).min(self.stops[from].games);
                        let depth = self.stops[from].depth + 1;
                        let previous = Some((from, played));
                        let next = Vec::new();
                        self.stops.push(Stop { position, side, previous, next, games, depth });
                        frontier.push((games, Reverse(to)));
                    }
                    ways.push((played, to));
                }
                ways.sort_by_key(|&(_, to)| Reverse(self.stops[to].games));
                self.stops[from].next = ways;
            }
        }
    }

    /// The stops that are questions, in the order of learning.
    pub(super) fn questions(&self) -> Vec<usize> {
        let mut questions: Vec<usize> = (0..self.stops.len()).collect();
        questions.retain(|&index| self.stops[index].is_question());
        questions.sort_by_key(|&index| (Reverse(self.stops[index].games), self.stops[index].depth));
        questions
    }
}

/// The stop at which the way to `end` starts, and that way, from the step before each stop.
pub(super) fn trace_back(
    end: usize,
    previous: impl Fn(usize) -> Option<(usize, Move)>,
) -> (usize, Way) {
    let mut way = Vec::new();
    let mut stop = end;
    while let Some((before, played)) = previous(stop) {
        way.push((played, stop));
        stop = before;
    }
    way.reverse();
    (stop, way)
}

/// The positions from which all of one `chapter` of `book`, or of the whole, can be reached.
fn roots(book: &Repertoire, chapter: Option<usize>) -> Vec<&Position> {
    let Some(chapter) = chapter else {
        return book.roots().iter().map(|&root| &book.entries()[root].position).collect();
    };
    // Another chapter may warn of a move of this one, and yet lead to what follows it.
    let questions = book.questions_in(chapter).map(|entry| &entry.position);
    [book.chapters()[chapter].tree.start()].into_iter().chain(questions).collect()
}

/// The moves that one `chapter` of `book`, or any, has in `position`.
fn moves_in(book: &Repertoire, chapter: Option<usize>, position: &Position) -> Vec<Move> {
    let moves = book.get(position).into_iter().flat_map(|entry| &entry.moves);
    let moves = moves.filter(|it| chapter.is_none_or(|chapter| it.chapters.contains(&chapter)));
    moves.map(|it| it.played).collect()
}
