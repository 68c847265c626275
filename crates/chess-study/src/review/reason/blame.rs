//! What in the move played lets the opponent win material, and what the better move does about it.

use chess_core::{Bitboard, Move, PlacedPiece, Position, Role, Score, Square, attacks};

use super::case::{Case, Prospect};
use super::claim::{Claim, ClaimedOutcome};
use super::material_win::{Clarity, MaterialWin, READERS, lured_defender};
use super::{Cause, Reason};
use crate::motifs::{Gain, LONGEST_LINE, board, placed};

/// Why `reply` can simply take `victim`.
pub(super) fn for_capture(case: &Case, reply: Move, victim: PlacedPiece) -> Reason {
    let prey = placed(victim);
    let is_pawn = victim.piece.role == Role::Pawn;
    let hanging_cause = if is_pawn { Cause::HangingPawn } else { Cause::HangingPiece };
    let hanging = Reason::of_fault(hanging_cause, format!("leaves {prey} to be taken"));
    if victim.square == case.played.to() {
        return hanging;
    }
    if wins_after_pass(case, reply) {
        return ignored(case, reply, &format!("to {prey}"), 1);
    }
    let loss = format!("{prey}, which is lost to {}", case.worse.san(1));
    if opens_line(case, reply) {
        let words = format!("opens the {}'s line to {loss}", reply.role());
        return Reason::of_fault(Cause::OpenedLine, words);
    }
    unguarded(case, reply.to(), &loss).unwrap_or(hanging)
}

/// Why `reply` makes this `win`; `None` if the move played has no visible part in that.
pub(super) fn for_win(case: &Case, reply: Move, win: &MaterialWin) -> Option<Reason> {
    let object = &win.object;
    if let Some(victim) = win.victim() {
        if let Gain::Material(material) = win.tactic.gain()
            && victim.square == case.played.to()
            && case.worse.taken(0).is_some()
        {
            let words = format!("gives up {material} after {}", case.worse.san(1));
            return Some(Reason::of_fault(Cause::LosingCapture, words));
        }
        return Some(for_capture(case, reply, victim));
    }
    if let Some(threat) = same_threat(case, win) {
        return Some(ignored(case, reply, &format!("of {}", threat.object), threat.promised));
    }
    if let Some((cause, words)) = lured_defender(case.allowed(), &win.tactic) {
        return Some(Reason::of_fault(cause, format!("allows {words}")));
    }
    if let Some(reason) = unguarded_prize(case, win) {
        return Some(reason);
    }
    if win.clarity != Clarity::Plain {
        return None;
    }
    if opens_line(case, reply) {
        let words = format!("opens a line for the {}, and allows {object}", reply.role());
        return Some(Reason::of_fault(Cause::OpenedLine, words));
    }
    let target = case.worse.taken(1).map_or_else(|| reply.to().to_string(), placed);
    if let Some(reason) = unguarded(case, reply.to(), &format!("{target}, and allows {object}")) {
        return Some(reason);
    }
    let words = format!("expects the recapture, but first comes {object}");
    case.is_allowed_in_between().then(|| Reason::of_fault(Cause::AllowedInBetweenMove, words))
}

/// The man that falls in the end, if the move played took away his guard.
fn unguarded_prize(case: &Case, win: &MaterialWin) -> Option<Reason> {
    let prospect = case.allowed();
    let ply = win.winning_ply(prospect).filter(|&ply| ply <= LONGEST_LINE)?;
    let square = case.worse.taken(ply)?.square;
    let prize = board::piece_on(case.position, square).filter(|it| it.piece.color == case.mover)?;
    let stays =
        case.worse.capture_from(square, 0).and_then(|ply| case.worse.taken(ply)) == Some(prize);
    // A guard is no help against a lesser piece.
    let needs_guard = prize.piece.role.points() <= case.worse.move_at(ply).role().points();
    if !stays || !needs_guard || win.tactic.key_ply().is_some() {
        return None;
    }
    unguarded(case, square, &format!("{}, and allows {}", placed(prize), win.object))
}

/// That the move played takes a guard off `square`, which the better move leaves there. `loss`
/// names what was guarded, and what becomes of it.
pub(super) fn unguarded(case: &Case, square: Square, loss: &str) -> Option<Reason> {
    let attacker = case.reply()?.from();
    let guards = |position: &Position| {
        position.attackers(square, case.mover, position.occupied() & !Bitboard::of(attacker))
    };
    let now = guards(case.worse.after(0));
    let is_spared = guards(case.better.after(0)).len() > now.len()
        || [square, attacker].contains(&case.best.from())
        || case.best.to() == attacker;
    if square == case.played.to() || now.contains(case.played.landing()) || !is_spared {
        return None;
    }
    let withdrawn = guards(case.position) & !now;
    if withdrawn.contains(case.played.from()) {
        let words = format!("takes the {} away from guarding {loss}", case.played.role());
        return Some(Reason::of_fault(Cause::DefenderMoved, words));
    }
    let guard = board::pieces_on(case.worse.after(0), withdrawn).next()?;
    let words = format!("cuts {} off from {loss}", placed(guard));
    Some(Reason::of_fault(Cause::DefenderBlocked, words))
}

fn opens_line(case: &Case, reply: Move) -> bool {
    attacks::between(reply.from(), reply.to()).contains(case.played.from())
        && reply.to() != case.played.to()
}

/// A move that stops a mate has met the threat, whatever else it allows.
fn stops_mate(case: &Case) -> bool {
    case.threat.as_ref().is_some_and(|threat| matches!(threat.score, Score::Mate(..0)))
}

/// Whether `capture` would have won material after a pass as well.
fn wins_after_pass(case: &Case, capture: Move) -> bool {
    let wins =
        |passed: Position| passed.is_legal(capture) && board::exchange_gain(&passed, capture) > 0;
    !stops_mate(case) && board::after_pass(case.position).is_some_and(wins)
}

/// What a pass would have lost, if that is to the same move and by the same means as `win`.
fn same_threat(case: &Case, win: &MaterialWin) -> Option<MaterialWin> {
    if stops_mate(case) || !case.reply_was_threatened() {
        return None;
    }
    let prospect = Prospect { line: &case.threat.as_ref()?.line, ..case.allowed() };
    let is_same = |threat: &MaterialWin| match win.means {
        Some(_) => threat.means == win.means,
        None => threat.object == win.object,
    };
    let mut threats = READERS.into_iter().filter_map(|read| MaterialWin::of(prospect, None, read));
    threats.find(is_same).filter(|threat| threat.clarity == Clarity::Plain)
}

/// That the move ignores a `threat` (`to the rook on a1`) of winning so many `points`.
fn ignored(case: &Case, reply: Move, threat: &str, points: i32) -> Reason {
    let line = case.position.pass().into_iter().chain([reply]).collect();
    let outcome = ClaimedOutcome::Material { side: !case.mover, points, since: 0 };
    let reason = Reason::of_fault(Cause::IgnoredThreat, format!("ignores the threat {threat}"));
    reason.with_remedy(remedy(case, reply)).claiming(Claim { line, outcome })
}

/// What the best move does about `reply`, where the board shows it.
pub(super) fn remedy(case: &Case, reply: Move) -> Option<String> {
    let best = case.best_san();
    let after = case.better.after(0);
    let target = board::piece_on(case.position, reply.to());
    let guards = after.attackers(reply.to(), case.mover, after.occupied());
    let guarded = case.position.attackers(reply.to(), case.mover, case.position.occupied());
    let deed = if case.best.to() == reply.from() {
        format!("takes the {} first", reply.role())
    } else if case.better.moves().get(1) == Some(&reply) || after.is_check() {
        return None;
    } else if let Some(target) = target.filter(|target| target.square == case.best.from()) {
        format!("moves the {} away", target.piece.role)
    } else if attacks::between(reply.from(), reply.to()).contains(case.best.landing()) {
        format!("blocks the {}'s way", reply.role())
    } else if guards.len() > guarded.len() {
        format!("guards {}", reply.to())
    } else {
        return None;
    };
    Some(format!("{best} {deed}"))
}
