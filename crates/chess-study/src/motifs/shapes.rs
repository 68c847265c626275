//! The shapes by which a line wins material. Each counts only if the line collects from it.

use std::cmp::Reverse;

use chess_core::{Bitboard, MoveKind, PlacedPiece, Position, Role, attacks};

use super::board::{self, Pin, pieces_on, targets, threatens, worth};
use super::words::LONGEST_LINE;
use super::{Fact, PlayedLine};

/// How many plies after a shape appears its piece must fall. One move may come between.
const COLLECTED_WITHIN: usize = 4;

/// The facts of a line that wins `points`, the most telling first.
pub(super) fn find(play: &PlayedLine, points: i32) -> Vec<(usize, Fact)> {
    let steps: Vec<Step> =
        (0..play.len()).step_by(2).filter_map(|ply| Step::new(play, ply, points)).collect();
    let facts_of = |shapes: &[fn(&Step) -> Option<Fact>]| -> Vec<(usize, Fact)> {
        let of_step = |step: &Step| -> Vec<_> {
            shapes.iter().filter_map(|shape| Some((step.ply, shape(step)?))).collect()
        };
        steps.iter().flat_map(of_step).collect()
    };
    let mut facts = facts_of(&[
        |step| step.capture_past_pin(),
        |step| step.capture(),
        |step| step.fork(),
        |step| step.skewer(),
        |step| step.discovery(),
        |step| step.pin(),
        |step| step.trap(),
        |step| step.promotion(),
    ]);
    facts.retain(|(ply, fact)| *ply < LONGEST_LINE || matches!(fact, Fact::Promotes(_)));
    if facts.is_empty() {
        facts = facts_of(&[|step| step.removed_defender(), |step| step.mate_threat()]);
    }
    facts
}

/// One of the attacker's moves.
struct Step<'a> {
    play: &'a PlayedLine,
    ply: usize,
    /// What the whole line wins.
    points: i32,
    /// The position after the move, and the piece that made it.
    position: &'a Position,
    mover: PlacedPiece,
}

impl<'a> Step<'a> {
    fn new(line: &'a PlayedLine, ply: usize, points: i32) -> Option<Self> {
        let position = line.after(ply);
        let mover = board::piece_on(position, line.move_at(ply).landing())?;
        Some(Self { play: line, ply, points, position, mover })
    }

    fn capture(&self) -> Option<Fact> {
        if self.ply != 0 {
            return None;
        }
        let taken = self.play.taken(self.ply)?;
        let gain = board::exchange_gain(self.play.before(0), self.play.move_at(0));
        // A capture that is only a small part of the gain is left for a later shape to explain.
        let is_won = gain >= worth(taken).min(2) && 2 * gain > self.points;
        (is_won && self.matters(taken)).then_some(Fact::Takes(taken))
    }

    fn capture_past_pin(&self) -> Option<Fact> {
        let taken = self.play.taken(self.ply).filter(|&taken| self.matters(taken))?;
        let square = self.mover.square;
        let guards = self.position.attackers(square, taken.piece.color, self.position.occupied());
        if guards.several() {
            return None;
        }
        let pinned = pieces_on(self.position, guards).next()?;
        let pin = Pin::on(self.position, pinned).filter(|pin| !pin.allows(square))?;
        let is_kept = !self.play.is_taken_back(self.ply);
        let needs_pin = worth(taken) <= worth(self.mover) && worth(pin.behind) > worth(self.mover);
        (is_kept && needs_pin && self.gain_from(self.ply) > 0).then_some(Fact::TakesPastPin {
            taken,
            pinned,
            behind: pin.behind,
        })
    }

    fn fork(&self) -> Option<Fact> {
        let is_target = |&target: &PlacedPiece| {
            let strikes_back = targets(self.position, target).contains(self.mover.square);
            target.piece.role != Role::Pawn
                && threatens(self.position, self.mover, target)
                && (worth(target) > worth(self.mover) || !strikes_back)
        };
        let mut forked: Vec<_> = self.attacked().filter(is_target).collect();
        forked.sort_by_key(|target| Reverse(target.piece.role));
        // The defender may prefer to take the forking piece at a loss.
        let is_bought_off = self.play.is_taken_back(self.ply) && self.gain_from(self.ply + 1) > 0;
        let is_collected =
            is_bought_off || forked.iter().any(|&target| self.collects_with(self.mover, target));
        if forked.len() < 2 || !is_collected || !self.is_safe() || !self.is_the_point() {
            return None;
        }
        Some(match self.pinned_guard() {
            Some(pinned) => Fact::AttacksPastPin { targets: forked, pinned },
            None => Fact::Forks(forked),
        })
    }

    fn skewer(&self) -> Option<Fact> {
        self.attacked().find_map(|front| {
            let behind = board::behind(self.position, self.mover, front)?;
            let capture = self.play.move_at(self.collects(behind)?);
            let is_through = (capture.from(), capture.to()) == (self.mover.square, behind.square);
            let must_move = front.piece.role != Role::Pawn && worth(front) >= worth(behind);
            (is_through && must_move).then_some(Fact::Skewers { front, behind })
        })
    }

    fn discovery(&self) -> Option<Fact> {
        let played = self.play.move_at(self.ply);
        if played.kind() == MoveKind::Castle {
            return None;
        }
        let others =
            self.position.by_color(self.mover.piece.color) ^ Bitboard::of(self.mover.square);
        let uncovered = pieces_on(self.position, others).flat_map(|by| {
            pieces_on(self.position, targets(self.position, by)).map(move |target| (by, target))
        });
        let gains_time = |by, target: PlacedPiece| {
            target.piece.role != Role::Pawn
                && threatens(self.position, by, target)
                && self.profits()
        };
        let (by, target) = uncovered
            .filter(|(by, target)| {
                attacks::between(by.square, target.square).contains(played.from())
            })
            // A guarded piece is only traded, unless the move itself has taken something.
            .filter(|&(by, target)| {
                threatens(self.position, by, target) || self.play.wins_material(self.ply)
            })
            .filter(|&(by, target)| {
                self.trades_to_collect(by, target)
                    || self.collects_with(by, target)
                    || gains_time(by, target)
            })
            .max_by_key(|&(_, target)| worth(target))?;
        Some(Fact::Discovers { by: by.piece.role, target })
    }

    fn pin(&self) -> Option<Fact> {
        self.attacked().find_map(|pinned| {
            let pin = Pin::on(self.position, pinned)?;
            let falls =
                self.collects(pinned).is_some_and(|ply| pin.allows(self.play.move_at(ply).to()));
            let behind = pin.behind;
            (falls || self.collects_with(pin.by, behind)).then_some(if pin.by == self.mover {
                Fact::Pins { pinned, behind }
            } else {
                Fact::AttacksPinned { pinned, behind }
            })
        })
    }

    fn trap(&self) -> Option<Fact> {
        let attacker_again = board::after_pass(self.position)?;
        let is_trapped = |piece: PlacedPiece| {
            let is_lost = |escape| board::exchange_gain(self.position, escape) < 0;
            board::best_capture(&attacker_again, piece.square).is_some_and(|(_, gain)| gain > 0)
                && Pin::on(self.position, piece).is_none()
                && self.position.legal_moves_from(piece.square).into_iter().all(is_lost)
        };
        let non_pawns =
            self.position.by_color(self.position.turn()) & !self.position.by_role(Role::Pawn);
        pieces_on(self.position, non_pawns)
            .find(|&piece| self.collects(piece).is_some() && is_trapped(piece))
            .map(Fact::Traps)
    }

    fn promotion(&self) -> Option<Fact> {
        let role = self.play.move_at(self.ply).promotion()?;
        let is_lost = self.play.is_taken_back(self.ply);
        (!is_lost || self.gain_from(self.ply) > 1).then_some(Fact::Promotes(role))
    }

    fn removed_defender(&self) -> Option<Fact> {
        let defender = self.play.taken(self.ply)?;
        let next = self.ply + 2;
        let before = self.play.before(self.ply);
        let guarded = self.play.taken(next)?;
        let guards = board::defenders(before, guarded, self.play.move_at(next).from());
        (board::piece_on(before, guarded.square) == Some(guarded)
            && guards.contains(defender.square)
            && self.play.move_at(next).from() != self.mover.square
            && self.matters(guarded))
        .then_some(Fact::RemovesDefenderOf(guarded))
    }

    fn mate_threat(&self) -> Option<Fact> {
        let pays = self.gain_from(self.ply + 1) > 0;
        (pays && board::threatens_mate(self.position)).then_some(Fact::ThreatensMate)
    }

    /// Whether the move comes first, or straight after a sacrifice or trade that prepared it.
    /// Elsewhere a fork is mostly how a line that is won already happens to go on.
    fn is_the_point(&self) -> bool {
        self.ply == 0
            || self.ply == 2 && self.play.wins_material(1) && self.play.gain_between(0, 2) <= 0
    }

    /// A piece that would win the mover, were it not pinned.
    fn pinned_guard(&self) -> Option<PlacedPiece> {
        let square = self.mover.square;
        let occupied = self.position.occupied();
        let guards = self.position.attackers(square, self.position.turn(), occupied);
        pieces_on(self.position, guards).find(|&guard| {
            threatens(self.position, guard, self.mover)
                && Pin::on(self.position, guard).is_some_and(|pin| !pin.allows(square))
        })
    }

    fn attacked(&self) -> impl Iterator<Item = PlacedPiece> {
        pieces_on(self.position, targets(self.position, self.mover))
    }

    /// Whether the mover cannot be won where it stands.
    fn is_safe(&self) -> bool {
        board::best_capture(self.position, self.mover.square).is_none_or(|(_, gain)| gain == 0)
    }

    /// Whether the mover itself takes something, now or with its next move, and gets away with it.
    fn profits(&self) -> bool {
        [self.ply, self.ply + 2].into_iter().any(|ply| {
            self.play.taken(ply).is_some_and(|taken| self.matters(taken))
                && (ply == self.ply || self.play.move_at(ply).from() == self.mover.square)
                && !self.play.is_taken_back(self.ply)
                && self.gain_from(ply) > 0
        })
    }

    /// The ply that wins `piece`, if that comes soon and is a real part of the gain.
    fn collects(&self, piece: PlacedPiece) -> Option<usize> {
        let ply = self.play.capture_of(piece.square, self.ply)?;
        let pays = self.matters(piece) && self.gain_from(self.ply + 1) > 0;
        (pays && ply <= self.ply + COLLECTED_WITHIN).then_some(ply)
    }

    fn collects_with(&self, by: PlacedPiece, piece: PlacedPiece) -> bool {
        let capture = self.collects(piece).map(|ply| self.play.move_at(ply));
        capture.is_some_and(|capture| (capture.from(), capture.to()) == (by.square, piece.square))
    }

    /// Whether `by` takes `piece` next, and that pays once what the move itself took is counted.
    fn trades_to_collect(&self, by: PlacedPiece, piece: PlacedPiece) -> bool {
        let next = self.ply + 2;
        self.play.taken(next) == Some(piece)
            && self.play.move_at(next).from() == by.square
            && self.matters(piece)
            && self.gain_from(self.ply) > 0
    }

    /// A pawn does not explain a line that wins more than one.
    fn matters(&self, piece: PlacedPiece) -> bool {
        piece.piece.role != Role::Pawn || self.points == 1
    }

    fn gain_from(&self, ply: usize) -> i32 {
        self.play.gain_between(ply, self.play.len())
    }
}
