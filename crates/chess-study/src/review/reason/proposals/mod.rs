//! The order in which reasons are tried: mate, material, threats, and only then the finer points.

use super::case::Case;
use super::initiative::{attack, castling_stopped, nuisance, passed_pawn, sharp_threat, threat};
use super::material_win::Clarity;
use super::positional::{invasion, open_file, pawn_break, wrecked_pawns};
use super::{Reason, captures, draws, ideas, recapture, self_inflicted, tactics, trades};

/// Every reason that the board supports, the most telling first.
pub(super) fn proposals(case: &Case) -> Vec<Reason> {
    let mut reasons = Vec::new();
    reasons.extend(draws::find(case));
    reasons.extend(tactics::decisive(case));
    reasons.extend(trades::into_ending(case));
    reasons.extend(tactics::mates(case));
    reasons.extend(tactics::gains(case, 2, Clarity::Plain));
    reasons.extend(trades::two_pieces_for_rook(case));
    reasons.extend(captures::pieces(case));
    let pawns = tactics::gains(case, 1, Clarity::Plain).into_iter().chain(captures::pawns(case));
    let forceful = ideas::find(case, &[passed_pawn, attack, sharp_threat, castling_stopped]);
    let slow = trades::relieving(case).into_iter().chain(tactics::gains(case, 2, Clarity::Long));
    // A pawn is too little to explain a great fall, if anything else does.
    if case.is_small() {
        reasons.extend(pawns.chain(forceful).chain(slow));
    } else {
        reasons.extend(forceful.into_iter().chain(slow).chain(pawns));
    }
    reasons.extend(self_inflicted::find(case));
    reasons.extend(recapture::compare(case));
    reasons.extend(recapture::in_between_move(case));
    if case.is_small() {
        reasons.extend(ideas::find(case, &[wrecked_pawns]));
    }
    reasons.extend(self_inflicted::mild(case));
    reasons.extend(ideas::find(case, &[nuisance, invasion]));
    reasons.extend(trades::by_rule(case));
    reasons.extend(tactics::gains(case, 1, Clarity::Long));
    reasons.extend(ideas::find(case, &[pawn_break, threat]));
    if case.is_small() {
        reasons.extend(ideas::find(case, &[open_file]));
    }
    reasons.into_iter().map(|reason| recapture::reframe(case, reason)).collect()
}

#[cfg(test)]
mod tests;
