//! What a search finds.

use chess_core::{Move, Score};

/// The best lines in a position. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The plies looked ahead; 0 if the search was stopped before it had judged any move.
    pub depth: u8,
    /// The length of the longest line tried.
    pub selective_depth: u8,
    /// The positions visited.
    pub nodes: u64,
    /// How full the transposition table is, in thousandths.
    pub hashfull: u16,
    lines: Vec<Line>,
}

/// A move, the play expected after it, and where that leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// How the side that makes the first move stands.
    pub score: Score,
    /// Never empty.
    moves: Vec<Move>,
}

impl Analysis {
    /// An analysis with these `lines`, best first, or `None` if there are none. Its counts are 0.
    pub fn new(depth: u8, lines: Vec<Line>) -> Option<Self> {
        let analysis = Self { depth, selective_depth: 0, nodes: 0, hashfull: 0, lines };
        (!analysis.lines.is_empty()).then_some(analysis)
    }

    /// The lines, best first, each with a different first move and all searched to one depth.
    /// There are fewer than were asked for if there are fewer moves, or no time to judge more.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The first move of the best line.
    pub fn best_move(&self) -> Move {
        self.best().first_move()
    }

    /// How the side to move stands.
    pub fn score(&self) -> Score {
        self.best().score
    }
}

impl Line {
    /// The line that starts with `first` and goes on with the `rest`.
    pub fn new(score: Score, first: Move, rest: impl IntoIterator<Item = Move>) -> Self {
        Self { score, moves: std::iter::once(first).chain(rest).collect() }
    }

    /// The move that it is about.
    pub fn first_move(&self) -> Move {
        self.moves[0]
    }

    /// The first move and the expected play after it, each move legal after those before.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}
