//! Errors where the move played and the best move capture on the same square.

use chess_core::{Bitboard, Role};

use super::case::Case;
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
    let opening = format!("{} the wrong way: it", verb(case));
    let reason = Reason { cause: Some(Cause::WrongRecapture), ..reason };
    match (&reason.fault, &reason.contrast) {
        (Some(fault), _) => Reason { fault: Some(format!("{opening} {fault}")), ..reason },
        (None, Some(words)) => Reason { contrast: Some(format!("{opening} {words}")), ..reason },
        (None, None) => reason,
    }
}

/// What the board shows to differ, just after the two captures.
pub(super) fn compare(case: &Case) -> Option<Reason> {
    if !case.both_take() {
        return None;
    }
    let differences: Vec<String> = [drawback(case), merit(case)].into_iter().flatten().collect();
    if differences.is_empty() {
        return None;
    }
    let mut words = format!("{} the wrong way: {}", verb(case), differences.join(", while "));
    if merit(case).is_none() {
        words = format!("{words}, which {} avoids", case.best_san());
    }
    Some(Reason::of_contrast(Cause::WrongRecapture, words))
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
    let worse = case.worse.after(0);
    let better = case.better.after(0);
    let threatened = features::threatened_by(better, best.to())
        .filter(|&target| features::threatened_by(worse, best.to()) != Some(target));
    let home_file = Bitboard::file(best.from().file());
    let deed = if let Some(target) = threatened {
        let pin = Pin::on(better, target).map(|_| ", which is pinned");
        format!("attacks {}{}", placed(target), pin.unwrap_or_default())
    } else if best.role() == Role::Pawn {
        let is_opened = (home_file & better.pieces(mover, Role::Pawn)).is_empty();
        if features::pawns_ahead(better, mover, best.to()).is_empty() {
            "makes a passed pawn".to_owned()
        } else if is_opened && (home_file & better.pieces(mover, Role::Rook)).any() {
            format!("opens the {}-file for the rook", best.from().file_letter())
        } else {
            return None;
        }
    } else if best.role() != Role::King
        && features::rank_for(mover, best.from()) == 1
        && features::rank_for(mover, best.to()) > 2
    {
        format!("brings the {} into play", best.role())
    } else {
        return None;
    };
    Some(format!("{} {deed}", case.best_san()))
}
