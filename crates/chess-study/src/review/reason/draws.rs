//! Draws that a move makes, allows or misses.

use chess_core::{DrawClaim, Role, Score};

use super::case::{Case, Prospect};
use super::claim::ClaimedOutcome;
use super::{Cause, Reason, tactics};
use crate::motifs::PlayedLine;

/// Engines may score a draw this many centipawns off 0.
const DRAW_MARGIN: i32 = 8;

/// How many checks running, in a line that is scored as a draw, show that they never end.
const CHECKS: usize = 3;

pub(super) fn find(case: &Case) -> Option<Reason> {
    if let Some(reason) = on_the_board(case) {
        return Some(match tactics::missed_mate(case) {
            Some(mate) => reason.and(mate),
            None => reason,
        });
    }
    if is_draw(case.after) {
        let prospect = case.allowed();
        if case.worse.end().is_stalemate() {
            let words = format!("allows {}, which leads to stalemate", prospect.text(1));
            let claim = prospect.leads_to(ClaimedOutcome::Draw);
            return Some(Reason::of_fault(Cause::Stalemate, words).claiming(claim));
        }
        let start = perpetual_check(prospect)?;
        let words = format!("allows perpetual check after {}", prospect.text(start));
        let claim = prospect.leads_to(ClaimedOutcome::Draw);
        return Some(Reason::of_fault(Cause::AllowedPerpetualCheck, words).claiming(claim));
    }
    let prospect = case.missed();
    let start = perpetual_check(prospect).filter(|_| is_draw(case.before))?;
    let words = format!("misses a draw by perpetual check with {}", prospect.text(start));
    let claim = prospect.leads_to(ClaimedOutcome::Draw);
    Some(Reason::of_contrast(Cause::MissedPerpetualCheck, words).claiming(claim))
}

/// Whether the engine sees a draw, and its line does not show the checks that may be behind it.
pub(super) fn is_unexplained(case: &Case) -> bool {
    let heavy_pieces =
        [Role::Queen, Role::Rook].map(|role| case.position.pieces(!case.mover, role));
    let can_check = heavy_pieces[0].any() || heavy_pieces[1].several();
    is_draw(case.after) && can_check && perpetual_check(case.allowed()).is_none()
}

/// Whether `line`, which has this `score`, is drawn by the opponent's perpetual check.
pub(super) fn is_perpetual(case: &Case, line: &PlayedLine, score: Score) -> bool {
    is_draw(score) && perpetual_check(Prospect { line, ..case.allowed() }).is_some()
}

fn on_the_board(case: &Case) -> Option<Reason> {
    let position = case.game.position();
    if position.is_stalemate() {
        return Some(Reason::of_fault(Cause::Stalemate, "gives stalemate"));
    }
    if position.is_insufficient_material() {
        return Some(Reason::of_fault(Cause::DrawnEnding, "leaves too little material to mate"));
    }
    let mut game = case.game.clone();
    let repeats = Some(DrawClaim::ThreefoldRepetition);
    if game.available_claim() == repeats {
        return Some(Reason::of_fault(Cause::Repetition, "draws by repetition"));
    }
    game.replay(case.reply()?).ok()?;
    let words = format!("allows {}, which draws by repetition", case.worse.san(1));
    (game.available_claim() == repeats).then(|| Reason::of_fault(Cause::Repetition, words))
}

fn is_draw(score: Score) -> bool {
    matches!(score, Score::Centipawns(lead) if lead.abs() <= DRAW_MARGIN)
}

/// The ply from which every move of the side is a check.
fn perpetual_check(prospect: Prospect) -> Option<usize> {
    prospect.plies(3).find(|&start| only_checks(prospect.line, start))
}

fn only_checks(line: &PlayedLine, start: usize) -> bool {
    let mut plies = (start..line.len()).step_by(2);
    plies.len() >= CHECKS && plies.all(|ply| line.after(ply).is_check())
}
