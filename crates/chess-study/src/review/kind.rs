//! The kinds of error that a player is told of, and practises.

use std::fmt;
use std::str::FromStr;

use super::{Cause, Judgement, UnknownCause};
use crate::motifs::Motif;

/// A kind of error: its cause or, for a tactic, the motif. It prints as what the player did,
/// `allowing a fork`, and parses from its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// It gave the opponent this motif.
    Allowed(Motif),
    /// It passed over this motif.
    Missed(Motif),
    /// It had another cause.
    Other(Cause),
    /// Only a line explains it.
    Unexplained,
}

impl Kind {
    /// The kind of an error with this `cause`, whose most telling motif is `motif`.
    pub fn new(cause: Option<Cause>, motif: Option<Motif>) -> Self {
        match (cause, motif) {
            (Some(Cause::AllowedTactic), Some(motif)) => Self::Allowed(motif),
            (Some(Cause::MissedTactic), Some(motif)) => Self::Missed(motif),
            (Some(cause), _) => Self::Other(cause),
            (None, _) => Self::Unexplained,
        }
    }

    /// Its name in files: `allowedTactic:fork`, `ignoredThreat` or `none`.
    pub fn name(self) -> String {
        match self {
            Self::Allowed(motif) => format!("{}:{}", Cause::AllowedTactic.name(), motif.theme()),
            Self::Missed(motif) => format!("{}:{}", Cause::MissedTactic.name(), motif.theme()),
            Self::Other(cause) => cause.name().to_owned(),
            Self::Unexplained => "none".to_owned(),
        }
    }
}

impl Judgement<'_> {
    /// The kind of error that its [`reason`](Self::reason) names.
    pub fn kind(&self) -> Kind {
        let Some(reason) = self.reason() else { return Kind::Unexplained };
        Kind::new(reason.cause(), reason.motifs().first().copied())
    }
}

impl FromStr for Kind {
    type Err = UnknownCause;

    fn from_str(name: &str) -> Result<Self, UnknownCause> {
        if name == "none" {
            return Ok(Self::Unexplained);
        }
        if let Some((cause, motif)) = name.split_once(':')
            && let Ok(motif) = motif.parse()
        {
            return Ok(Self::new(Some(cause.parse()?), Some(motif)));
        }
        name.parse().map(Self::Other)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Allowed(Motif::TrappedPiece) => "getting a piece trapped".to_owned(),
            Self::Allowed(Motif::CapturingDefender) => "losing a defender".to_owned(),
            Self::Missed(Motif::CapturingDefender) => "not removing a defender".to_owned(),
            Self::Allowed(motif) => format!("allowing a {motif}"),
            Self::Missed(motif) => format!("missing a {motif}"),
            Self::Other(cause) => cause.to_string(),
            Self::Unexplained => "errors with no cause to name".to_owned(),
        })
    }
}
