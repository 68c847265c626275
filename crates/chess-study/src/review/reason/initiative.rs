//! The ideas that force the play: threats, attacks on the king, and passed pawns.

use chess_core::{MoveKind, Role};

use super::Cause;
use super::case::Prospect;
use super::claim::ClaimedOutcome;
use super::features::{self, RUN_HORIZON, major_and_minor_pieces, rank_for};
use super::ideas::Idea;
use super::point::{Point, PointKind};
use crate::motifs::{PlayedLine, board, placed};
use crate::review::Phase;

/// A passed pawn is the point only if it gets there within this many moves of its side. A later run
/// is one possibility among many, which another engine's line will not have.
const RUN_MOVES: usize = 3;

/// A threat that is hard to meet.
pub(super) fn sharp_threat(prospect: Prospect) -> Option<Idea> {
    Some(of_point(prospect, Point::of(prospect, PointKind::is_sharp)?))
}

/// A pin, or a threat with which the opponent makes a piece move.
pub(super) fn nuisance(prospect: Prospect) -> Option<Idea> {
    let is_nuisance =
        |kind| kind == PointKind::Pin || kind == PointKind::Chase && prospect.is_allowed();
    Some(of_point(prospect, Point::of(prospect, is_nuisance)?))
}

/// Any threat to a piece.
pub(super) fn threat(prospect: Prospect) -> Option<Idea> {
    Some(of_point(prospect, Point::of(prospect, |kind| kind >= PointKind::Chase)?))
}

fn of_point(prospect: Prospect, point: Point) -> Idea {
    let causes = match point.kind {
        PointKind::DoubleAttack => [Cause::AllowedDoubleAttack, Cause::MissedDoubleAttack],
        PointKind::AttackOnPinned | PointKind::Pin => [Cause::AllowedPin, Cause::MissedPin],
        PointKind::WinningAttack => [Cause::AllowedTactic, Cause::MissedTactic],
        PointKind::MateThreat => [Cause::AllowedAttack, Cause::MissedAttack],
        PointKind::Chase | PointKind::Attack => [Cause::LostTime, Cause::MissedTempo],
    };
    let gain = ClaimedOutcome::Material { side: prospect.side, points: 1, since: prospect.first };
    let outcome = (point.kind == PointKind::WinningAttack).then_some(gain);
    let line = prospect.line;
    let takes_back = point.ply > 0 && line.wins_material(point.ply - 1);
    let effect = match line.taken(point.ply).filter(|_| !takes_back && !point.kind.is_sharp()) {
        Some(taken) => format!("takes {} and {}", placed(taken), point.effect),
        None => point.effect,
    };
    Idea { causes, ply: point.ply, effect, outcome }
}

pub(super) fn passed_pawn(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, other, first } = prospect;
    let reach = |play: &PlayedLine, ply| rank_for(side, play.move_at(ply).to());
    let ply = features::runner(line, side, first + 2 * RUN_MOVES)?;
    let goal = line.move_at(ply);
    // The line may stop before it takes the pawn.
    if board::best_capture(line.after(ply), goal.to()).is_some_and(|(_, gain)| gain > 0) {
        return None;
    }
    // In a middlegame, a pawn that runs only later is seldom the point.
    let first_move = line.move_at(first);
    let starts_run = first_move.role() == Role::Pawn
        && features::pawns_ahead(line.after(first), side, first_move.to()).is_empty();
    if !starts_run && Phase::of(line.before(0)) != Phase::Endgame {
        return None;
    }
    if features::runner(other, side, RUN_HORIZON)
        .is_some_and(|theirs| reach(other, theirs) >= reach(line, ply).min(7))
    {
        return None;
    }
    let file = goal.from().file_letter();
    let effect = match goal.promotion() {
        Some(_) => format!("gets the passed {file}-pawn through to promote"),
        None if ply == first => format!("takes a passed pawn to {}", goal.to()),
        None => format!("lets a passed pawn run to {}", goal.to()),
    };
    let causes = [Cause::AllowedPassedPawn, Cause::MissedPassedPawn];
    Some(Idea { causes, ply: first, effect, outcome: Some(ClaimedOutcome::PassedPawn(side)) })
}

pub(super) fn attack(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, other, first } = prospect;
    let plies: Vec<usize> = features::attacking_plies(line, side).collect();
    let (&earliest, &last) = (plies.first()?, plies.last()?);
    let king_attackers =
        plies.iter().map(|&ply| (ply, features::king_attackers(line.after(ply), side)));
    let (peak, king_attackers) =
        king_attackers.max_by_key(|(_, king_attackers)| king_attackers.len())?;
    let has_force = line.after(plies[plies.len().min(2) - 1]).pieces(side, Role::Queen).any()
        || major_and_minor_pieces(line.after(last), side).len() > 2;
    let is_attack = plies.len() >= features::attacking_plies(other, side).count() + 2
        && earliest <= first + 4
        && (king_attackers.several() || plies.len() > 2)
        && has_force;
    if !is_attack {
        return None;
    }
    let king = |ply: usize| line.reached_in(ply).king(!side);
    let effect = if features::takes_shelter(line, earliest) {
        "breaks open the king's cover".to_owned()
    } else if rank_for(!side, king(0)) == 1 && rank_for(!side, king(last + 2)) > 2 {
        "drives the king into the open".to_owned()
    } else {
        let mut roles: Vec<Role> =
            board::pieces_on(line.after(peak), king_attackers).map(|it| it.piece.role).collect();
        roles.sort_by(|one, other| other.cmp(one));
        let force = match roles[..] {
            [one, two, ..] if one == two => format!("both {one}s"),
            [one, two, ..] => format!("{one} and {two}"),
            _ => format!("the {}", roles.first()?),
        };
        format!("starts an attack on the king with {force}")
    };
    let causes = [Cause::AllowedAttack, Cause::MissedAttack];
    Some(Idea { causes, ply: earliest, effect, outcome: Some(ClaimedOutcome::Attack(side)) })
}

pub(super) fn castling_stopped(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, other, .. } = prospect;
    let is_forced_out = |play: &PlayedLine, ply: usize| {
        ply < play.len()
            && play.move_at(ply).role() == Role::King
            && play.move_at(ply).kind() != MoveKind::Castle
            && play.is_forcing(ply)
            && features::may_castle(play.before(ply), !side)
    };
    let ply = prospect.plies(2).map(|ply| ply + 1).find(|&ply| is_forced_out(line, ply))?;
    let is_lost_anyway = features::plies_of(other, !side, 6).any(|ply| is_forced_out(other, ply));
    if is_lost_anyway
        || !(prospect.first..ply).all(|ply| line.is_forcing(ply))
        || line.after(ply).pieces(side, Role::Queen).is_empty()
    {
        return None;
    }
    let effect = format!("costs {} the right to castle", !side);
    Some(Idea { causes: [Cause::LostCastling, Cause::MissedAttack], ply, effect, outcome: None })
}
