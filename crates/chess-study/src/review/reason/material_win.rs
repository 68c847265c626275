//! Material that a line wins, in the words that best show how.

use chess_core::{Move, PlacedPiece, Position, Role};

use super::Cause;
use super::case::Prospect;
use super::point::{Point, PointKind};
use crate::motifs::{Fact, Gain, LONGEST_LINE, Tactic, board, placed};

/// The last ply of a tactic that a reader follows without being told how it works.
const PLAIN_PLY: usize = 2;

/// A way to read a line for what it wins.
pub(super) type TacticReader = fn(&Position, Option<(&Position, Move)>, &[Move]) -> Option<Tactic>;

/// The whole line, or just its first captures.
pub(super) const READERS: [TacticReader; 2] = [Tactic::of_line, Tactic::of_first_gain];

/// What one side's line wins.
pub(super) struct MaterialWin {
    pub(super) tactic: Tactic,
    /// How many pawns' worth the line wins.
    pub(super) points: i32,
    /// As something to allow or miss: `Nc7+, which forks the king and the rook`.
    pub(super) object: String,
    /// How many pawns' worth those words promise.
    pub(super) promised: i32,
    /// What its key move does, if the words say: `forks the king and the rook`.
    pub(super) means: Option<String>,
    pub(super) clarity: Clarity,
}

/// How well a reader can follow a gain, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clarity {
    /// The words say how it works, or the line is short enough to show that.
    Plain,
    /// The gain comes only after several moves.
    Long,
}

impl MaterialWin {
    /// What `previous` took counts against the gain.
    pub(super) fn of(
        prospect: Prospect,
        previous: Option<(&Position, Move)>,
        read: TacticReader,
    ) -> Option<Self> {
        let line = prospect.line.moves().get(prospect.first..)?;
        let start = prospect.line.before(prospect.first);
        let mut tactic = read(start, previous, line)?;
        // What else the line picks up is no part of a plain capture.
        if let Some(capture) =
            Tactic::of_first_gain(start, previous, line).filter(|it| it.plies() <= 2)
        {
            let is_by_the_way = match tactic.facts().next() {
                Some(fact) => matches!(fact, Fact::Takes(_)),
                None => points_of(&tactic)? <= 2 && capture.facts().next().is_some(),
            };
            if is_by_the_way {
                tactic = capture;
            }
        }
        let points = points_of(&tactic)?;
        // A sentence about a fork or a pin promises a gain, but not its size.
        let promised = if tactic.names_gain() { points } else { 1 };
        let object = tactic.as_object();
        let means = tactic.facts().next().map(Fact::to_string);
        let win = Self { tactic, points, object, promised, means, clarity: Clarity::Plain };
        win.with_point(prospect)
    }

    /// The man that the first move simply takes, and does not just trade on the way to a smaller one.
    pub(super) fn victim(&self) -> Option<PlacedPiece> {
        match (self.tactic.facts().next(), self.tactic.gain()) {
            (Some(&Fact::Takes(piece)), Gain::Material(material)) => {
                material.includes(piece.piece.role).then_some(piece)
            }
            _ => None,
        }
    }

    /// The ply of the prospect's line that completes the gain, unless the line stops short of it.
    pub(super) fn winning_ply(&self, prospect: Prospect) -> Option<usize> {
        Some(prospect.first + self.tactic.winning_ply()?).filter(|&ply| ply < prospect.line.len())
    }

    /// Where the tactic has no shape near its start, the first move's threat says more than the
    /// moves do. `None` if there is no threat either, and more moves than a sentence holds.
    fn with_point(self, prospect: Prospect) -> Option<Self> {
        let key_ply = self.tactic.key_ply();
        // A piece that uncovers an attack may make a second itself, and that is why it wins.
        let is_half_told = matches!(self.tactic.facts().next(), Some(Fact::Discovers { target, .. })
            if target.piece.role != Role::King)
            && Point::of(prospect, |kind| kind == PointKind::DoubleAttack).is_some_and(|point| {
                point.ply == prospect.first && !prospect.line.is_forcing(point.ply)
            });
        let is_explained = key_ply.is_some_and(|ply| ply <= PLAIN_PLY) && !is_half_told
            || lured_defender(prospect, &self.tactic).is_some();
        if is_explained {
            return Some(self);
        }
        let winning_ply = self.tactic.winning_ply().unwrap_or_default();
        let is_remote = winning_ply >= LONGEST_LINE;
        if let Some(point) = Point::of(prospect, PointKind::is_sharp) {
            let object = format!("{}, which {}", prospect.text(point.ply), point.effect);
            let clarity = if is_remote { Clarity::Long } else { Clarity::Plain };
            return Some(Self { object, promised: 1, means: Some(point.effect), clarity, ..self });
        }
        if key_ply.is_some() || winning_ply <= PLAIN_PLY {
            return Some(self);
        }
        if is_remote {
            return None;
        }
        Some(Self { clarity: Clarity::Long, ..self })
    }
}

fn points_of(tactic: &Tactic) -> Option<i32> {
    match tactic.gain() {
        Gain::Material(material) => Some(material.points()),
        Gain::Mate(_) => None,
    }
}

/// A tactic in which the answer to the first move takes a defender off what the second wins.
pub(super) fn lured_defender(prospect: Prospect, tactic: &Tactic) -> Option<(Cause, String)> {
    let line = prospect.line;
    let first = prospect.first;
    let (prize, Gain::Material(material)) = (line.taken(first + 2)?, tactic.gain()) else {
        return None;
    };
    let answer = line.move_at(first + 1);
    let capture = line.move_at(first + 2);
    let defender = board::piece_on(line.before(first), answer.from())?;
    let guards = |ply| board::defenders(line.before(ply), prize, capture.from());
    let is_lured = line.is_forcing(first + 1)
        && board::piece_on(line.before(first), prize.square) == Some(prize)
        && guards(first).contains(answer.from())
        && !guards(first + 2).contains(answer.to())
        && board::exchange_gain(line.before(first + 2), capture) > 0;
    if !is_lured || tactic.facts().next().is_some() || tactic.plies() > 5 {
        return None;
    }
    let first_move = line.san(first);
    let defender = placed(defender);
    let sequel = format!("after {}, {} wins {material}", line.san(first + 1), line.san(first + 2));
    Some(if line.taken(first).is_some() && answer.to() == line.move_at(first).to() {
        (Cause::DefenderOverloaded, format!("{first_move}, as {defender} is overloaded: {sequel}"))
    } else {
        (Cause::DefenderDeflected, format!("{first_move}, which draws {defender} away: {sequel}"))
    })
}
