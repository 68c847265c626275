//! The point of a move: what it threatens, as soon as it is made.

use chess_core::{Bitboard, PlacedPiece, Role};

use super::case::Prospect;
use super::features::{self, major_and_minor_pieces, rank_for};
use crate::motifs::board::{self, Pin};
use crate::motifs::{PlayedLine, placed};

/// How many plies after a threat its target must fall, for the threat to have been the point.
const COLLECTED_WITHIN: usize = 4;

/// What the first move of a line does, or the move after an exchange that prepares it.
pub(super) struct Point {
    pub(super) kind: PointKind,
    pub(super) ply: usize,
    /// `pins the knight on c6 to the king`.
    pub(super) effect: String,
}

/// The kinds of point, the sharpest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PointKind {
    /// Two threats at once, or one behind the other.
    DoubleAttack,
    /// A pinned piece comes under more fire.
    AttackOnPinned,
    /// An attacked piece cannot be saved, or only by leaving what it guards.
    WinningAttack,
    MateThreat,
    /// A pin that threatens nothing yet.
    Pin,
    /// An attacked piece has to move.
    Chase,
    /// A piece is attacked, and the line deals with that in some other way.
    Attack,
}

impl Point {
    /// The sharpest of its points that is of a wanted kind. A piece that is chased into a sharper
    /// threat makes that the point.
    pub(super) fn of(prospect: Prospect, is_wanted: impl Fn(PointKind) -> bool) -> Option<Self> {
        let line = prospect.line;
        let ply = prospect.plies(2).find(|&ply| !line.is_taken_back(ply))?;
        let sequel = || {
            let next = ply + 2;
            if next >= line.len() || line.is_taken_back(next) {
                return None;
            }
            Self::at(line, ply, |kind| kind == PointKind::Chase)?;
            Self::at(line, next, |kind| kind == PointKind::DoubleAttack && is_wanted(kind))
        };
        match Self::at(line, ply, &is_wanted) {
            Some(point) if point.kind.is_sharp() => Some(point),
            milder => sequel().or(milder),
        }
    }

    fn at(line: &PlayedLine, ply: usize, is_wanted: impl Fn(PointKind) -> bool) -> Option<Self> {
        let step = Step { line, ply, threats: features::new_threats(line, ply) };
        let finders = [
            Step::double_attack,
            Step::skewer,
            Step::pin,
            Step::cornering,
            Step::deflection,
            Step::mate_threat,
            Step::attack,
        ];
        let found = finders.into_iter().filter_map(|finder| finder(&step));
        let (kind, effect) =
            found.filter(|&(kind, _)| is_wanted(kind)).min_by_key(|&(kind, _)| kind)?;
        Some(Self { kind, ply, effect })
    }
}

impl PointKind {
    /// Whether it is enough to explain why material is won.
    pub(super) fn is_sharp(self) -> bool {
        self <= Self::MateThreat
    }
}

/// A move of a line, with the men that it newly threatens to win.
struct Step<'a> {
    line: &'a PlayedLine,
    ply: usize,
    threats: Vec<PlacedPiece>,
}

impl Step<'_> {
    fn double_attack(&self) -> Option<(PointKind, String)> {
        let position = self.line.after(self.ply);
        let collected = |men: &[PlacedPiece]| men.iter().copied().find(|&man| self.falls(man));
        let first = *self.threats.first()?;
        let others: Vec<PlacedPiece> = features::en_prise(position, position.turn())
            .into_iter()
            .filter(|&man| man != first && (self.threats.contains(&man) || !is_pawn(man)))
            .collect();
        let effect = if position.is_check() {
            let target = collected(&self.threats)?;
            format!("gives check and {} {}", self.verb(&[target]), placed(target))
        } else if board::threatens_mate(position) {
            format!("threatens both mate and {}", placed(collected(&self.threats)?))
        } else {
            let second = collected(&others).or(others.first().copied())?;
            collected(&[first, second])?;
            if self.threats.contains(&second) {
                let verb = self.verb(&[first, second]);
                format!("{verb} {} and {} at once", placed(first), placed(second))
            } else {
                let verb = self.verb(&[first]);
                format!("{verb} {} while {} hangs too", placed(first), placed(second))
            }
        };
        Some((PointKind::DoubleAttack, effect))
    }

    fn skewer(&self) -> Option<(PointKind, String)> {
        let position = self.line.after(self.ply);
        let mover = board::piece_on(position, self.line.move_at(self.ply).landing())?;
        let front =
            self.target().filter(|it| board::targets(position, mover).contains(it.square))?;
        let behind = board::behind(position, mover, front)?;
        let worth = board::worth(behind);
        let effect = format!("skewers {} and {}", placed(front), placed(behind));
        (board::worth(mover) < worth && worth <= board::worth(front))
            .then_some((PointKind::DoubleAttack, effect))
    }

    fn pin(&self) -> Option<(PointKind, String)> {
        let position = self.line.after(self.ply);
        let mover = board::piece_on(position, self.line.move_at(self.ply).landing())?;
        let targets =
            board::targets(position, mover) & major_and_minor_pieces(position, position.turn());
        let (pinned, pin) = board::pieces_on(position, targets).find_map(|pinned| {
            let pin = Pin::on(position, pinned)?;
            let matters = pin.behind.piece.role >= Role::Queen || self.falls(pinned);
            matters.then_some((pinned, pin))
        })?;
        let behind = pin.behind.piece.role;
        if pin.by != mover {
            let effect = format!("piles up on {}, pinned to the {behind}", placed(pinned));
            return Some((PointKind::AttackOnPinned, effect));
        }
        let kind =
            if self.threats.contains(&pinned) { PointKind::AttackOnPinned } else { PointKind::Pin };
        Some((kind, format!("pins {} to the {behind}", placed(pinned))))
    }

    /// Best play gives up the attacked piece, so every retreat must be worse.
    fn cornering(&self) -> Option<(PointKind, String)> {
        let line = self.line;
        let target = self.target().filter(|&target| self.falls(target))?;
        let capture = line.capture_of(target.square, self.ply)?;
        let material = |position| features::material(position, target.piece.color);
        let settled = line.reached_in(capture + 2);
        let loss = material(line.after(self.ply)) - material(settled);
        let attack = format!("{} {}", self.verb(&[target]), placed(target));
        let effect = match self.mate_after_retreat(target) {
            Some(mate) => format!("{attack} while it is needed to stop {mate}"),
            None => format!("{attack} when it has no good retreat"),
        };
        (loss > 1 && !line.after(self.ply).is_check()).then_some((PointKind::WinningAttack, effect))
    }

    /// The mate that follows if `target` goes to a square where it cannot be won.
    fn mate_after_retreat(&self, target: PlacedPiece) -> Option<String> {
        let position = self.line.after(self.ply);
        let retreats = position.legal_moves().into_iter().filter(|it| it.from() == target.square);
        let mut safe = retreats.filter(|&it| board::exchange_gain(position, it) >= 0);
        safe.find_map(|retreat| {
            let next = position.after(retreat);
            board::mate_in_one(&next).map(|mate| next.san(mate))
        })
    }

    fn deflection(&self) -> Option<(PointKind, String)> {
        let line = self.line;
        let target = self.target().filter(|&target| self.flees(target))?;
        let prize = line.taken(self.ply + 2)?;
        let capture = line.move_at(self.ply + 2);
        let position = line.after(self.ply);
        let is_unguarded = board::piece_on(position, prize.square) == Some(prize)
            && position.piece_at(capture.from()).is_some()
            && board::defenders(position, prize, capture.from()).contains(target.square)
            && board::exchange_gain(line.before(self.ply + 2), capture) > 0;
        let role = target.piece.role;
        let effect = format!("drives the {role} away from guarding {}", placed(prize));
        is_unguarded.then_some((PointKind::WinningAttack, effect))
    }

    fn mate_threat(&self) -> Option<(PointKind, String)> {
        let again = board::after_pass(self.line.after(self.ply))?;
        let mate = again.san(board::mate_in_one(&again)?);
        Some((PointKind::MateThreat, format!("threatens mate with {mate}")))
    }

    fn attack(&self) -> Option<(PointKind, String)> {
        let target = self.target()?;
        if !self.flees(target) {
            return Some((
                PointKind::Attack,
                format!("{} {}", self.verb(&[target]), placed(target)),
            ));
        }
        let role = target.piece.role;
        let refuge = self.line.move_at(self.ply + 1).to();
        let rank = |square| rank_for(target.piece.color, square);
        let effect = if rank(refuge) < rank(target.square) {
            format!("drives the {role} back from {} to {refuge}", target.square)
        } else {
            format!("chases the {role} off {}", target.square)
        };
        Some((PointKind::Chase, effect))
    }

    /// The greatest piece that the move threatens.
    fn target(&self) -> Option<PlacedPiece> {
        self.threats.first().copied().filter(|&man| !is_pawn(man))
    }

    /// A move may threaten a man that it does not touch, by opening a line or taking a guard.
    fn verb(&self, men: &[PlacedPiece]) -> &'static str {
        let position = self.line.after(self.ply);
        let mover = board::piece_on(position, self.line.move_at(self.ply).landing());
        let targets = mover.map_or(Bitboard(0), |mover| board::targets(position, mover));
        if men.iter().all(|man| targets.contains(man.square)) { "attacks" } else { "threatens" }
    }

    fn falls(&self, man: PlacedPiece) -> bool {
        let capture = self.line.capture_of(man.square, self.ply);
        capture.is_some_and(|ply| ply <= self.ply + COLLECTED_WITHIN)
    }

    fn flees(&self, man: PlacedPiece) -> bool {
        let answer = self.ply + 1;
        self.line.moves().get(answer).is_some_and(|step| step.from() == man.square)
            && !self.line.wins_material(answer)
    }
}

fn is_pawn(man: PlacedPiece) -> bool {
    man.piece.role == Role::Pawn
}
