//! A man that simply falls in one line and not in the other.
//!
//! Counting material from the start of a line misses these where other captures are in the air:
//! the move played may take a rook and leave the queen, or win a pawn that could have waited.

use chess_core::{PlacedPiece, Role};

use super::case::{Case, Prospect};
use super::claim::ClaimedOutcome;
use super::point::Point;
use super::{Cause, Reason, blame, features};
use crate::motifs::{board, placed};

/// For how many plies a pawn must stay won, if it is not to be half of a slow exchange.
const KEPT_FOR: usize = 5;

/// A piece that the move leaves to be taken, or fails to take.
pub(super) fn pieces(case: &Case) -> Vec<Reason> {
    find(case, |role| role != Role::Pawn)
}

/// The same for a pawn.
pub(super) fn pawns(case: &Case) -> Vec<Reason> {
    find(case, |role| role == Role::Pawn)
}

fn find(case: &Case, is_wanted: fn(Role) -> bool) -> Vec<Reason> {
    // Unless the lines end with different material, only a capture on the next move is sure enough.
    let moves = if case.material_cost() > 0 { 2 } else { 1 };
    let mut found = Vec::new();
    for prospect in [case.allowed(), case.missed()] {
        for ply in prospect.plies(moves) {
            let victim = won_at(prospect, ply).filter(|victim| is_wanted(victim.piece.role));
            found.extend(victim.map(|victim| (ply / 2, reason(case, prospect, ply, victim))));
        }
    }
    found.sort_by_key(|&(moves_before, _)| moves_before);
    found.into_iter().map(|(_, reason)| reason).collect()
}

/// The man that `ply` wins, if it does not just take back, and the other line spares him.
fn won_at(prospect: Prospect, ply: usize) -> Option<PlacedPiece> {
    let line = prospect.line;
    let victim = line.taken(ply)?;
    let takes_back =
        ply > 0 && line.wins_material(ply - 1) && line.move_at(ply - 1).to() == victim.square;
    let least = board::worth(victim).min(2);
    let material = |ply: usize| features::material(line.before(ply), prospect.side);
    let is_won = board::exchange_gain(line.before(ply), line.move_at(ply)) >= least;
    let is_plain = if ply == prospect.first {
        let mut later = (ply + 1..=line.len()).take(KEPT_FOR);
        victim.piece.role != Role::Pawn || later.all(|later| material(later) > material(ply))
    } else {
        // A man that has just been offered, or that pays for one just lost, is not simply won.
        line.move_at(ply - 1).to() != victim.square
            && material(ply + 1) - material(ply - 2) >= least
    };
    (is_won && is_plain && !takes_back && !prospect.is_won_anyway(ply)).then_some(victim)
}

fn reason(case: &Case, prospect: Prospect, ply: usize, victim: PlacedPiece) -> Reason {
    if ply > prospect.first {
        return prepared(case, prospect, ply, victim)
            .claiming(prospect.claim(ply, ClaimedOutcome::BestPlay));
    }
    let best = case.best_san();
    let prey = placed(victim);
    let reason = if prospect.is_allowed() {
        blame::for_capture(case, case.worse.move_at(ply), victim)
    } else {
        let words = match case.worse.taken(0) {
            Some(lesser) if board::worth(lesser) < board::worth(victim) => {
                format!("takes only {}, when {best} takes {prey}", placed(lesser))
            }
            Some(other) => {
                format!("takes {}, but {prey} is the one to take, with {best}", placed(other))
            }
            None => format!("misses {best}, which takes {prey}"),
        };
        Reason::of_contrast(Cause::MissedCapture, words)
    };
    reason.claiming(prospect.leads_to(ClaimedOutcome::Material {
        side: prospect.side,
        points: 1,
        since: ply,
    }))
}

/// The reason for a capture at `ply` that the side's first move prepares.
fn prepared(case: &Case, prospect: Prospect, ply: usize, victim: PlacedPiece) -> Reason {
    let prey = placed(victim);
    let moves = prospect.text(ply);
    let key = prospect.text(prospect.first);
    let object = match Point::of(prospect, |_| true).filter(|point| point.ply == prospect.first) {
        Some(point) if point.kind.is_sharp() => format!("{key}, which {}", point.effect),
        Some(point) if !features::new_threats(prospect.line, point.ply).contains(&victim) => {
            format!(
                "{key}, which {}, and then {} takes {prey}",
                point.effect,
                prospect.line.san(ply)
            )
        }
        _ => format!("{moves}, which picks up {prey}"),
    };
    if !prospect.is_allowed() {
        return Reason::of_contrast(Cause::MissedTactic, format!("misses {object}"));
    }
    let stood_there = board::piece_on(case.position, victim.square) == Some(victim);
    let blamed =
        blame::unguarded(case, victim.square, &format!("{prey}, which falls after {moves}"));
    let plain = || Reason::of_fault(Cause::AllowedTactic, format!("allows {object}"));
    blamed.filter(|_| stood_there).unwrap_or_else(plain)
}
