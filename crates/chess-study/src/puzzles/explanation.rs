//! Why a solution works.
//!
//! An author's line may give the opponent a poor defence, so what it wins need not be forced. Each
//! reply is checked by a search, and the explanation starts after the last that is in doubt.

use std::fmt;

use chess_core::{Game, Move, Position, Role, Score};
use chess_engine::{Engine, Limits, Line, Unwatched};

use super::Puzzle;
use super::mate::{self, forced_mate};
use crate::motifs::board::best_capture;
use crate::motifs::{Gain, Tactic};
use crate::moves::{end_of, numbered};
use crate::review::Scale;

/// The positions visited to find the play after a solution.
const SEQUEL_NODES: u64 = 30_000;
/// The positions visited to check a reply, and at most to check all those of a line.
const REPLY_NODES: u64 = 50_000;
const LINE_NODES: u64 = 250_000;
/// A reply is in doubt if another keeps this many centipawns more.
const DOUBT: i32 = 150;
/// The centipawns that a mate counts for, and beyond which no lead counts for more.
const DECIDED: i32 = 1_000;

/// What is certain of a solution. It prints as a sentence or two.
#[derive(Clone, Debug)]
pub enum Explanation {
    /// This works against any defence. A solver who counts the pieces may need the footnote.
    Forced(Box<Tactic>, Option<Footnote>),
    /// This works once the opponent has made the move, which is written with its number.
    Allowed(String, Box<Tactic>),
    /// This last move, which is written with its number, is stalemate.
    Stalemate(String),
}

/// Why a solution wins what it is said to, where the board seems to say otherwise.
#[derive(Clone, Debug)]
pub enum Footnote {
    /// The move before the puzzle took such a piece, and that is counted.
    JustTaken(Role),
    /// The opponent could take back with this move, but it would allow the tactic.
    Recapture(String, Box<Tactic>),
}

impl Footnote {
    fn on(tactic: &Tactic, puzzle: &Puzzle, line: &[Move]) -> Option<Self> {
        let Gain::Material(material) = tactic.gain() else { return None };
        if !tactic.names_gain() {
            return None;
        }
        let taken = puzzle.mistake().and_then(|(before, played)| before.captured_by(played));
        let counted = taken.map(|piece| piece.role).filter(|&role| material.costs(role));
        let recapture =
            tactic.named_capture().and_then(|ply| Self::on_recapture(puzzle.position(), line, ply));
        recapture.or(counted.map(Self::JustTaken))
    }

    /// What is wrong with taking the piece that moves at `ply`, if `line` leaves it alone.
    fn on_recapture(start: &Position, line: &[Move], ply: usize) -> Option<Self> {
        let square = line.get(ply)?.landing();
        if line.get(ply + 1).is_none_or(|reply| reply.to() == square) {
            return None;
        }
        let before = end_of(start, &line[..=ply]);
        let (recapture, _) = best_capture(&before, square).filter(|&(_, gain)| gain > 0)?;
        let after = before.after(recapture);
        let sequel = best_line(&mut Engine::with_hash(0, 2), &after, &Limits::nodes(SEQUEL_NODES))?;
        let punishment = Tactic::of_line(&after, Some((&before, recapture)), sequel.moves())?;
        let shown = &sequel.moves()[..punishment.plies().min(sequel.moves().len())];
        let is_forced = last_doubtful_reply(&after, shown, punishment.gain()).is_none();
        is_forced.then(|| Self::Recapture(before.san(recapture), Box::new(punishment)))
    }
}

impl fmt::Display for Footnote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::JustTaken(role) => write!(formatter, "That counts the {role} just taken."),
            Self::Recapture(recapture, tactic) => {
                write!(formatter, "{recapture} would allow {}.", tactic.as_object())
            }
        }
    }
}

impl Explanation {
    /// What `solution` achieves in the position of `puzzle`, if anything. This takes a short search.
    pub(super) fn of(puzzle: &Puzzle, solution: &[Move]) -> Option<Self> {
        let start = puzzle.position();
        if end_of(start, solution).is_stalemate() {
            let (&last, earlier) = solution.split_last()?;
            return Some(Self::Stalemate(numbered(&end_of(start, earlier), last)));
        }
        let (tactic, line) = tactic(puzzle, solution)?;
        let shown = &line[..tactic.plies().min(line.len())];
        let Some(ply) = last_doubtful_reply(start, shown, tactic.gain()) else {
            let footnote = Footnote::on(&tactic, puzzle, &line);
            return Some(Self::Forced(Box::new(tactic), footnote));
        };
        let before = end_of(start, &line[..ply]);
        let reply = line[ply];
        let rest = Tactic::of_line(&before.after(reply), Some((&before, reply)), &line[ply + 1..])?;
        Some(Self::Allowed(numbered(&before, reply), Box::new(rest)))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forced(tactic, None) => tactic.fmt(formatter),
            Self::Forced(tactic, Some(footnote)) => write!(formatter, "{tactic} {footnote}"),
            Self::Allowed(reply, tactic) => {
                write!(formatter, "{reply} allows {}.", tactic.as_object())
            }
            Self::Stalemate(last) => write!(formatter, "After {last} it is stalemate, and a draw."),
        }
    }
}

/// What `solution` wins, and the line that shows it. The engine plays on, since a solution may stop
/// short of its gain, or of the move that takes the gain away again.
pub(super) fn tactic(puzzle: &Puzzle, solution: &[Move]) -> Option<(Tactic, Vec<Move>)> {
    let of_line = |line: Vec<Move>| {
        Some((Tactic::of_line(puzzle.position(), puzzle.mistake(), &line)?, line))
    };
    let end = end_of(puzzle.position(), solution);
    let sequel = best_line(&mut Engine::with_hash(0, 2), &end, &Limits::nodes(SEQUEL_NODES));
    let played_on = of_line([solution, sequel.as_ref().map_or(&[], Line::moves)].concat())?;
    Some(of_line(solution.to_vec()).unwrap_or(played_on))
}

/// Whether `line` ends in a mate that no defence puts off.
pub(super) fn forces_mate(start: &Position, line: &[Move]) -> bool {
    let mate = Gain::Mate(line.len().div_ceil(2) as u32);
    end_of(start, line).is_checkmate() && last_doubtful_reply(start, line, &mate).is_none()
}

/// The ply of the last reply in `line` that the `gain` may depend on. Going backwards, each search
/// has the help of those before it.
fn last_doubtful_reply(start: &Position, line: &[Move], gain: &Gain) -> Option<usize> {
    let mut engine = Engine::with_hash(0, 2);
    let replies = (1..line.len()).step_by(2);
    let limits = Limits::nodes(REPLY_NODES.min(LINE_NODES / replies.len().max(1) as u64));
    replies.rev().find(|&ply| {
        let defence = end_of(start, &line[..ply]);
        !match gain {
            Gain::Mate(_) => is_mated(&mut engine, &defence, (line.len() - ply) / 2, &limits),
            Gain::Material(_) => is_as_good_as_any(&mut engine, &defence, line[ply], &limits),
        }
    })
}

/// Whether the side to move is mated within `moves` moves.
fn is_mated(engine: &mut Engine, defence: &Position, moves: usize, limits: &Limits) -> bool {
    if moves <= mate::LONGEST {
        return forced_mate(defence, moves).is_some();
    }
    let score = best_line(engine, defence, limits).map(|best| best.score);
    matches!(score, Some(Score::Mate(found @ ..0)) if found.unsigned_abs() as usize <= moves)
}

fn is_as_good_as_any(
    engine: &mut Engine,
    defence: &Position,
    reply: Move,
    limits: &Limits,
) -> bool {
    let best = best_line(engine, defence, limits).filter(|best| best.first_move() != reply);
    let Some(best) = best else { return true };
    let played = best_line(engine, defence, &limits.clone().among([reply]));
    played.is_some_and(|played| centipawns(&best) - centipawns(&played) < DOUBT)
}

fn best_line(engine: &mut Engine, position: &Position, limits: &Limits) -> Option<Line> {
    let found = engine.analyse(&Game::new(position.clone()), limits, &mut Unwatched)?;
    Some(found.best().clone())
}

fn centipawns(line: &Line) -> i32 {
    match Scale::FITTED.apply(line.score) {
        Score::Centipawns(lead) => lead.clamp(-DECIDED, DECIDED),
        Score::Mate(moves) => moves.signum() * DECIDED,
    }
}
