//! Making an [`Analysis`] of an engine's `info` lines.

use std::cmp::Reverse;
use std::str::FromStr;

use chess_core::{CastlingNotation, Move, Position, Score};

use crate::{Analysis, Line};

/// Scores are brought within this, so that no sum of them overflows.
const LARGEST_SCORE: i32 = 30_000;
/// No more of a line is kept.
const LONGEST_LINE: usize = 255;

/// Gathers the `info` lines of one search. Whatever they hold, its analysis is legal.
#[derive(Debug)]
pub struct InfoReader<'a> {
    position: &'a Position,
    /// The legal moves that a line may start with.
    root_moves: Vec<Move>,
    wanted: usize,
    /// The lines so far of the depth that is being reported.
    depth: u8,
    pending: Vec<Line>,
    finished: Option<Analysis>,
    /// The most nodes that any line has told of.
    nodes: u64,
}

impl<'a> InfoReader<'a> {
    /// For a search of `position` for so many `lines`, kept to `only_moves` if any is legal.
    pub fn new(position: &'a Position, only_moves: &[Move], lines: usize) -> Self {
        let mut root_moves: Vec<Move> = position.legal_moves().into_iter().collect();
        if root_moves.iter().any(|legal| only_moves.contains(legal)) {
            root_moves.retain(|legal| only_moves.contains(legal));
        }
        let wanted = lines.min(root_moves.len()).max(1);
        Self {
            position,
            root_moves,
            wanted,
            depth: 0,
            pending: Vec::new(),
            finished: None,
            nodes: 0,
        }
    }

    /// Takes in one of the engine's lines, and returns the analysis if that has changed.
    pub fn hear(&mut self, text: &str) -> Option<&Analysis> {
        let words = text.split_whitespace().take_while(|&word| word != "string");
        let words: Vec<&str> = words.collect();
        let words = words.strip_prefix(&["info"])?;
        self.nodes = self.nodes.max(number(words, "nodes").unwrap_or(0));
        let line = self.read_line(words).filter(|line| self.is_news(words, line))?;
        let (rank, depth) = (number(words, "multipv").unwrap_or(1), plies(words, "depth"));
        if rank == 1 {
            (self.depth, self.pending) = (depth, Vec::new());
        }
        let is_repeated = self.pending.iter().any(|other| other.first_move() == line.first_move());
        if rank != self.pending.len() + 1 || depth != self.depth || is_repeated {
            return None;
        }
        self.pending.push(line);
        if self.pending.len() != self.wanted {
            return None;
        }
        let mut analysis = self.pending_analysis()?;
        analysis.selective_depth = plies(words, "seldepth");
        analysis.hashfull = number(words, "hashfull").unwrap_or(0);
        Some(self.finished.insert(analysis))
    }

    /// The last depth that had all its lines or, failing that, whatever lines there are.
    pub fn analysis(&self) -> Option<Analysis> {
        let mut analysis = self.finished.clone().or_else(|| self.pending_analysis())?;
        analysis.nodes = self.nodes;
        Some(analysis)
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn depth(&self) -> u8 {
        self.depth
    }

    fn pending_analysis(&self) -> Option<Analysis> {
        let mut lines = self.pending.clone();
        lines.sort_by_key(|line| {
            Reverse(match line.score {
                Score::Mate(moves) => (moves.signum(), -moves),
                Score::Centipawns(lead) => (0, lead),
            })
        });
        let mut analysis = Analysis::new(self.depth, lines)?;
        analysis.nodes = self.nodes;
        Some(analysis)
    }

    /// A score that is only a bound is worth having only if it comes with a new best move.
    fn is_news(&self, words: &[&str], line: &Line) -> bool {
        let is_new_move = |known: &Analysis| known.best_move() != line.first_move();
        let is_bound = words.contains(&"lowerbound") || words.contains(&"upperbound");
        !is_bound || (self.wanted == 1 && self.finished.as_ref().is_none_or(is_new_move))
    }

    /// The line is cut at its first move that is not legal.
    fn read_line(&self, words: &[&str]) -> Option<Line> {
        let within_reason =
            |key| Some(number::<i32>(words, key)?.clamp(-LARGEST_SCORE, LARGEST_SCORE));
        let mate = within_reason("mate").filter(|&moves| moves != 0).map(Score::Mate);
        let score = mate.or_else(|| within_reason("cp").map(Score::Centipawns))?;
        let mut position = self.position.clone();
        let texts = words.iter().skip_while(|&&word| word != "pv").skip(1).take(LONGEST_LINE);
        let mut moves = texts.map_while(|text| {
            read_move(&position, text).inspect(|&legal| position = position.after(legal))
        });
        let first = moves.next().filter(|first| self.root_moves.contains(first))?;
        Some(Line::new(score, first, moves))
    }
}

/// The legal move that `text` names in coordinates, with castling written in either way.
pub(super) fn read_move(position: &Position, text: &str) -> Option<Move> {
    let from = text.get(..2)?.parse().ok()?;
    position.legal_moves().into_iter().filter(|legal| legal.from() == from).find(|legal| {
        [CastlingNotation::Standard, CastlingNotation::Chess960]
            .iter()
            .any(|&castling| legal.coordinates(castling).eq_ignore_ascii_case(text))
    })
}

/// The number after the word `key`.
fn number<T: FromStr>(words: &[&str], key: &str) -> Option<T> {
    words.iter().skip_while(|&&word| word != key).nth(1)?.parse().ok()
}

fn plies(words: &[&str], key: &str) -> u8 {
    number::<u32>(words, key).map_or(0, |plies| plies.try_into().unwrap_or(u8::MAX))
}
