//! Choosing among the reasons for an error, with a few small searches.

use chess_engine::{Analyser, EngineError, Limits, Monitor};

use super::case::{Case, Threat};
use super::claim::{Claim, ClaimedOutcome, search_after};
use super::material_win::Clarity;
use super::proposals::proposals;
use super::{Reason, draws, standing, tactics};
use crate::motifs::PlayedLine;
use crate::review::Judgement;

/// The most claims that are put to the engine for one error.
const MOST_CHECKS: usize = 5;

/// How many times longer than the others a search for perpetual check is.
const REPETITION_FACTOR: u32 = 6;

impl Reason {
    /// The most telling reason for `error` that `engine` bears out. Each search has these `limits`.
    pub(in crate::review) fn inquire(
        error: &Judgement,
        engine: &mut dyn Analyser,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Option<Self>, EngineError> {
        let Some(mut case) = Case::of(error) else { return Ok(None) };
        let game = error.review.game_before(error.ply);
        if let Some(pass) = case.position.pass() {
            let found = search_after(&game, &[pass], engine, limits, monitor)?;
            let line = PlayedLine::new(case.position, &[&[pass], &found.line[..]].concat());
            case.threat = Some(Threat { line, score: found.score });
        }
        if let [played, reply, next, ..] = *case.worse.moves()
            && draws::is_unexplained(&case)
        {
            // Among equal draws, the engine's line may be the one that avoids the checks.
            let others = case.worse.after(1).legal_moves().into_iter().filter(|&it| it != next);
            let limits = longer(limits).among(others);
            let found = search_after(&game, &[played, reply], engine, &limits, monitor)?;
            let line =
                PlayedLine::new(case.position, &[&[played, reply], &found.line[..]].concat());
            if draws::is_perpetual(&case, &line, found.score) {
                case.worse = line;
            }
        }
        let mut checked: Vec<(Claim, bool)> = Vec::new();
        'reasons: for reason in proposals(&case) {
            for claim in reason.claims.iter().filter(|claim| needs_check(claim)) {
                let holds = match checked.iter().find(|(earlier, _)| earlier == claim) {
                    Some(&(_, holds)) => holds,
                    None if checked.len() == MOST_CHECKS => false,
                    None => {
                        let holds = claim.withstands(&game, engine, limits, monitor)?;
                        checked.push((claim.clone(), holds));
                        holds
                    }
                };
                if !holds {
                    continue 'reasons;
                }
            }
            return Ok(Some(reason));
        }
        Ok(standing::line_only(&case))
    }

    /// Only the draw or tactic that a move allows, for one who is still looking for the best.
    pub(in crate::review) fn allowed_by(error: &Judgement) -> Option<String> {
        let case = Case::of(error)?;
        let mut reasons = draws::find(&case).into_iter().chain(tactics::decisive(&case));
        reasons.next().or_else(|| tactics::gains(&case, 1, Clarity::Long).into_iter().next())?.fault
    }
}

/// Limits for a search that must see a repetition through.
fn longer(limits: &Limits) -> Limits {
    Limits {
        nodes: limits.nodes.map(|nodes| nodes * u64::from(REPETITION_FACTOR)),
        move_time: limits.move_time.map(|time| time * REPETITION_FACTOR),
        ..limits.clone()
    }
}

/// The review's longer searches have settled scores already. What they leave in doubt is the play
/// at the far end of a line, which is one possibility among many.
fn needs_check(claim: &Claim) -> bool {
    matches!(
        claim.outcome,
        ClaimedOutcome::Material { .. } | ClaimedOutcome::Attack(_) | ClaimedOutcome::PassedPawn(_)
    )
}
