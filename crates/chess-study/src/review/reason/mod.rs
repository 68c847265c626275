//! Why a move was an error: what differs between it and the better move.
//!
//! A [`Case`] holds the engine's line after each of the two. The modules here read it on the board
//! and propose reasons, the most telling first. Each reason lists the [`Claim`]s that only a search
//! can settle, and the first whose claims survive a fresh search is the one given.

mod blame;
mod captures;
mod case;
mod cause;
mod claim;
mod draws;
mod features;
mod ideas;
mod initiative;
mod inquiry;
mod material_win;
mod point;
mod positional;
mod proposals;
mod recapture;
mod self_inflicted;
mod standing;
mod stored;
mod tactics;
#[cfg(test)]
mod tests;
mod trades;

use std::fmt;

use self::case::Case;
pub use self::cause::{Cause, UnknownCause};
pub use self::claim::{Claim, ClaimedOutcome};
use super::Judgement;
use crate::motifs::{Motif, Tactic};

/// Why a move was an error. It prints as the rest of a sentence that starts with the move:
/// `leaves the knight on e5 to be taken`.
#[derive(Clone, Debug, Default)]
pub struct Reason {
    cause: Option<Cause>,
    /// What is wrong with the move, in words that do not give the better one away.
    fault: Option<String>,
    /// The words that name the better move. After a fault, they start with their punctuation.
    contrast: Option<String>,
    allowed: Option<Tactic>,
    missed: Option<Tactic>,
    claims: Vec<Claim>,
    /// All that a reason which was stored still knows of its tactics.
    stored_tactics: Option<stored::Tactics>,
}

impl Judgement<'_> {
    /// Why it is an error, if it is one. Until the review's last round has looked into it, the
    /// reason rests on the engine's two lines alone.
    pub fn reason(&self) -> Option<Reason> {
        self.mark()?;
        let first_sight = || {
            let case = Case::of(self)?;
            tactics::decisive(&case).or_else(|| standing::line_only(&case))
        };
        self.review.reasons[self.ply].clone().or_else(first_sight)
    }

    /// The cause that its [`reason`](Self::reason) names.
    pub fn cause(&self) -> Option<Cause> {
        self.reason()?.cause
    }

    /// The motifs of its [`reason`](Self::reason), or of a [hastened mate](Self::hastened_mate).
    pub fn motifs(&self) -> Vec<Motif> {
        let of_mate = || self.hastened_mate().map(|mate| mate.motifs());
        self.reason().map(|reason| reason.motifs()).or_else(of_mate).unwrap_or_default()
    }

    /// The [`reason`](Self::reason) as a sentence: `Nc3 leaves the queen on d4 to be taken.`
    pub fn explanation(&self) -> Option<String> {
        self.reason().map(|reason| format!("{} {reason}.", self.san()))
    }
}

impl Reason {
    /// Its cause; `None` if it can give only a line.
    pub fn cause(&self) -> Option<Cause> {
        self.cause
    }

    /// The tactic that the move gives the opponent. A reason that was stored has only its motifs.
    pub fn allowed(&self) -> Option<&Tactic> {
        self.allowed.as_ref()
    }

    /// The tactic that the mover had.
    pub fn missed(&self) -> Option<&Tactic> {
        self.missed.as_ref()
    }

    /// The motifs of both, those of what it allows first.
    pub fn motifs(&self) -> Vec<Motif> {
        if let Some(stored) = &self.stored_tactics {
            return stored.motifs.clone();
        }
        let mut motifs = self.allowed().map(Tactic::motifs).unwrap_or_default();
        let missed = self.missed().map(Tactic::motifs).unwrap_or_default();
        let new: Vec<Motif> = missed.into_iter().filter(|motif| !motifs.contains(motif)).collect();
        motifs.extend(new);
        motifs
    }

    /// Whether its words give the best move, so that there is no need to add it.
    pub fn names_best(&self) -> bool {
        self.contrast.is_some()
    }

    /// What it says that the board alone cannot show.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// As much of its words as gives away nothing of the best move.
    pub(super) fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// A reason whose words do not name the best move.
    fn of_fault(cause: Cause, words: impl Into<String>) -> Self {
        Self { cause: Some(cause), fault: Some(words.into()), ..Self::default() }
    }

    /// A reason whose words name the best move.
    fn of_contrast(cause: Cause, words: String) -> Self {
        Self { cause: Some(cause), contrast: Some(words), ..Self::default() }
    }

    /// Adds what the best move does about the fault: `Rb1 guards it`.
    fn with_remedy(self, remedy: Option<String>) -> Self {
        Self { contrast: remedy.map(|words| format!("; {words}")), ..self }
    }

    fn claiming(mut self, claim: Claim) -> Self {
        self.claims.push(claim);
        self
    }

    /// This fault, and then a chance that the move `missed` as well.
    fn and(mut self, missed: Self) -> Self {
        self.contrast = missed.contrast.map(|words| format!(", and {words}"));
        self.missed = missed.missed;
        self.claims.extend(missed.claims);
        self
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault.iter().chain(&self.contrast).try_for_each(|words| formatter.write_str(words))
    }
}
