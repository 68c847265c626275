//! Making an [`Analysis`] of an engine's `info` lines.

use std::cmp::Reverse;
use std::str::FromStr;

use chess_core::{CastlingNotation, Move, Position, Score};

use crate::limits::keep_only;
use crate::{Analysis, Line};

/// Scores are brought within this, so that no sum of them overflows.
const MAX_SCORE: i32 = 30_000;
/// No more of a line is kept.
const MAX_PV_PLIES: usize = 255;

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
    /// The depth and score of the last line that scored the best move without naming it.
    bare_score: Option<(u8, Score)>,
    /// The most nodes that any line has told of.
    nodes: u64,
}

impl<'a> InfoReader<'a> {
    /// For a search of `position` for so many `lines`, kept to `only_moves` if any is legal.
    pub fn new(position: &'a Position, only_moves: &[Move], lines: usize) -> Self {
        let root_moves = keep_only(position.legal_moves(), only_moves);
        let wanted = lines.min(root_moves.len()).max(1);
        Self {
            position,
            root_moves,
            wanted,
            depth: 0,
            pending: Vec::new(),
            finished: None,
            bare_score: None,
            nodes: 0,
        }
    }

    /// Takes in one of the engine's lines, and returns the analysis if that has changed.
    pub fn read_line(&mut self, text: &str) -> Option<&Analysis> {
        let words = text.split_whitespace().take_while(|&word| word != "string");
        let words: Vec<&str> = words.collect();
        let words = words.strip_prefix(&["info"])?;
        self.nodes = self.nodes.max(number(words, "nodes").unwrap_or(0));
        let rank = number(words, "multipv").unwrap_or(1);
        let depth = plies(words, "depth");
        if rank == 1 && after(words, "pv").is_none() {
            self.bare_score = Some((depth, read_score(words)?));
        }
        let line = self.read_pv(words)?;
        if !self.is_worth_keeping(words, &line) {
            return None;
        }
        if rank == 1 {
            self.depth = depth;
            self.pending.clear();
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

    /// Takes in the move that ends the search, which is the whole line if the engine gave no `pv`.
    pub(super) fn finish(&mut self, best_move: Move) {
        if let Some((depth, score)) = self.bare_score
            && self.analysis().is_none()
            && self.root_moves.contains(&best_move)
        {
            self.finished = Analysis::new(depth, vec![Line::new(score, best_move, [])]);
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn depth(&self) -> u8 {
        self.bare_score.map_or(0, |(depth, _)| depth).max(self.depth)
    }

    fn pending_analysis(&self) -> Option<Analysis> {
        let mut lines = self.pending.clone();
        sort_best_first(&mut lines);
        let mut analysis = Analysis::new(self.depth, lines)?;
        analysis.nodes = self.nodes;
        Some(analysis)
    }

    /// A score that is only a bound is worth having only if it comes with a new best move.
    fn is_worth_keeping(&self, words: &[&str], line: &Line) -> bool {
        let is_new_move = |known: &Analysis| known.best_move() != line.first_move();
        let is_bound = words.contains(&"lowerbound") || words.contains(&"upperbound");
        !is_bound || (self.wanted == 1 && self.finished.as_ref().is_none_or(is_new_move))
    }

    /// The line is cut at its first move that is not legal.
    fn read_pv(&self, words: &[&str]) -> Option<Line> {
        let score = read_score(words)?;
        let mut position = self.position.clone();
        let texts = words.iter().skip_while(|&&word| word != "pv").skip(1).take(MAX_PV_PLIES);
        let mut moves = texts.map_while(|text| {
            let legal = read_move(&position, text)?;
            position = position.after(legal);
            Some(legal)
        });
        let first = moves.next().filter(|first| self.root_moves.contains(first))?;
        Some(Line::new(score, first, moves))
    }
}

pub(super) fn sort_best_first(lines: &mut [Line]) {
    lines.sort_by_key(|line| {
        Reverse(match line.score {
            Score::Mate(moves) => (moves.signum(), -moves),
            Score::Centipawns(lead) => (0, lead),
        })
    });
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

fn read_score(words: &[&str]) -> Option<Score> {
    let clamped = |key| Some(number::<i32>(words, key)?.clamp(-MAX_SCORE, MAX_SCORE));
    let mate = clamped("mate").filter(|&moves| moves != 0).map(Score::Mate);
    mate.or_else(|| clamped("cp").map(Score::Centipawns))
}

/// The word after the word `key`.
fn after<'a>(words: &[&'a str], key: &str) -> Option<&'a str> {
    words.iter().copied().skip_while(|&word| word != key).nth(1)
}

/// The number after the word `key`.
fn number<T: FromStr>(words: &[&str], key: &str) -> Option<T> {
    after(words, key)?.parse().ok()
}

fn plies(words: &[&str], key: &str) -> u8 {
    number::<u32>(words, key).map_or(0, |plies| plies.try_into().unwrap_or(u8::MAX))
}
