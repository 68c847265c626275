//! The right capture made in the wrong way: with the wrong piece, or at the wrong moment.

use chess_core::{Bitboard, PlacedPiece, Role};

use super::case::Case;
use super::claim::ClaimedOutcome;
use super::{Cause, Reason, features};
use crate::motifs::board::Pin;
use crate::motifs::placed;

/// Where both moves take, any other reason is why one way of taking is the wrong one.
pub(super) fn reframe(case: &Case, reason: Reason) -> Reason {
    let is_plain = matches!(
        reason.cause,
        Some(Cause::WrongRecapture | Cause::AllowedMate | Cause::MissedMate | Cause::Stalemate)
    );
    if !case.both_take() || is_plain {
        return reason;
    }
    let prefix = format!("{} the wrong way: it", verb(case));
    let reason = Reason { cause: Some(Cause::WrongRecapture), ..reason };
    match (&reason.fault, &reason.contrast) {
        (Some(fault), _) => Reason { fault: Some(format!("{prefix} {fault}")), ..reason },
        (None, Some(words)) => Reason { contrast: Some(format!("{prefix} {words}")), ..reason },
        (None, None) => reason,
    }
}

/// What the board shows to differ, just after the two captures.
pub(super) fn compare(case: &Case) -> Option<Reason> {
    if !case.both_take() {
        return None;
    }
    let difference = match (drawback(case), merit(case)) {
        (Some(drawback), Some(merit)) => format!("{drawback}, while {merit}"),
        (Some(drawback), None) => format!("{drawback}, which {} avoids", case.best_san()),
        (None, merit) => merit?,
    };
    let words = format!("{} the wrong way: {difference}", verb(case));
    Some(Reason::of_contrast(Cause::WrongRecapture, words))
}

/// A forcing move that either side has before the expected capture.
pub(super) fn in_between_move(case: &Case) -> Option<Reason> {
    let square = case.played.to();
    if case.is_missed_in_between() {
        let best = case.best_san();
        let escapes =
            |target: &PlacedPiece| case.reply().is_some_and(|it| it.from() == target.square);
        let words = match case.better.taken(0).filter(escapes) {
            Some(target) => format!(
                "takes too soon, as {} gets the {} away; {best} takes it first",
                case.worse.san(1),
                target.piece.role
            ),
            None => {
                format!("takes too soon: {best} comes first, and the capture on {square} can wait")
            }
        };
        let claim = case.missed().claim(2, ClaimedOutcome::BestPlay);
        return Some(Reason::of_contrast(Cause::MissedInBetweenMove, words).claiming(claim));
    }
    if !case.is_allowed_in_between() {
        return None;
    }
    let reply = case.worse.san(1);
    let words = format!("allows the in-between move {reply} before the recapture on {square}");
    let claim = case.allowed().claim(3, ClaimedOutcome::BestPlay);
    Some(Reason::of_fault(Cause::AllowedInBetweenMove, words).claiming(claim))
}

fn verb(case: &Case) -> &'static str {
    if case.takes_back(case.played) { "takes back" } else { "takes" }
}

fn drawback(case: &Case) -> Option<String> {
    let mover = case.mover;
    let square = case.played.to();
    let worse = case.worse.after(0);
    let better = case.better.after(0);
    if case.played.role() != Role::Pawn {
        return None;
    }
    let isolated =
        features::isolated_pawns(worse, mover) & !features::isolated_pawns(better, mover);
    let home_file = Bitboard::file(case.played.from().file());
    let bares_king = home_file.contains(worse.king(mover))
        && (home_file & worse.pieces(mover, Role::Pawn)).is_empty();
    if bares_king {
        Some(format!("it opens the {}-file in front of the king", case.played.from().file_letter()))
    } else if features::shelter(case.position, mover).contains(case.played.from()) {
        Some("it takes a pawn from the king's cover".to_owned())
    } else if let Some(pawn) = isolated.first() {
        Some(format!("it leaves the pawn on {pawn} isolated"))
    } else if features::is_doubled(worse, mover, square.file())
        && !features::is_doubled(better, mover, square.file())
    {
        Some(format!("it doubles the {}-pawns", square.file_letter()))
    } else {
        None
    }
}

fn merit(case: &Case) -> Option<String> {
    let mover = case.mover;
    let best = case.best;
    let better = case.better.after(0);
    let anyway = features::new_threats(&case.worse, 0);
    let threatened =
        features::new_threats(&case.better, 0).into_iter().find(|it| !anyway.contains(it));
    let home_file = Bitboard::file(best.from().file());
    let deed = if let Some(target) = threatened {
        let pin = Pin::on(better, target).map(|_| ", which is pinned");
        format!("attacks {}{}", placed(target), pin.unwrap_or_default())
    } else if best.role() == Role::Pawn {
        let is_opened = (home_file & better.pieces(mover, Role::Pawn)).is_empty();
        let is_passed = features::pawns_ahead(better, mover, best.to()).is_empty();
        if is_passed && case.played.role() != Role::Pawn {
            "makes a passed pawn".to_owned()
        } else if is_opened && (home_file & better.pieces(mover, Role::Rook)).any() {
            format!("opens the {}-file for the rook", best.from().file_letter())
        } else {
            return None;
        }
    } else if features::develops(best, mover) && !features::develops(case.played, mover) {
        format!("brings the {} into play", best.role())
    } else {
        return None;
    };
    Some(format!("{} {deed}", case.best_san()))
}
