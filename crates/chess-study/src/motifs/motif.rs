//! The kinds of tactic, by the names that lichess gives its puzzle themes.

use std::fmt;
use std::str::FromStr;

use chess_core::excerpt;

/// A kind of tactic. It prints in words, as `hanging piece`, and parses from its [theme](Self::theme).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Motif {
    /// A piece that can simply be taken.
    HangingPiece,
    /// One piece attacks two.
    Fork,
    /// A piece cannot move without exposing a greater one.
    Pin,
    /// A piece must move, and exposes a lesser one.
    Skewer,
    /// A move uncovers another piece's attack.
    DiscoveredAttack,
    /// An attacked piece has no safe square.
    TrappedPiece,
    /// A piece is taken so that what it guarded falls.
    CapturingDefender,
    /// A pawn reaches the last rank.
    Promotion,
    /// Mate along the first rank, behind the king's own men.
    BackRankMate,
    /// A knight mates a king that its own men surround.
    SmotheredMate,
    /// Any forced mate.
    Mate,
}

/// A theme that is no [`Motif`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a known motif")]
pub struct UnknownMotif(String);

impl Motif {
    /// Every motif.
    pub const ALL: [Self; 11] = [
        Self::HangingPiece,
        Self::Fork,
        Self::Pin,
        Self::Skewer,
        Self::DiscoveredAttack,
        Self::TrappedPiece,
        Self::CapturingDefender,
        Self::Promotion,
        Self::BackRankMate,
        Self::SmotheredMate,
        Self::Mate,
    ];

    /// lichess's name for it, such as `hangingPiece`.
    pub const fn theme(self) -> &'static str {
        self.names().0
    }

    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::HangingPiece => ("hangingPiece", "hanging piece"),
            Self::Fork => ("fork", "fork"),
            Self::Pin => ("pin", "pin"),
            Self::Skewer => ("skewer", "skewer"),
            Self::DiscoveredAttack => ("discoveredAttack", "discovered attack"),
            Self::TrappedPiece => ("trappedPiece", "trapped piece"),
            Self::CapturingDefender => ("capturingDefender", "capturing the defender"),
            Self::Promotion => ("promotion", "promotion"),
            Self::BackRankMate => ("backRankMate", "back-rank mate"),
            Self::SmotheredMate => ("smotheredMate", "smothered mate"),
            Self::Mate => ("mate", "mate"),
        }
    }
}

impl fmt::Display for Motif {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.names().1)
    }
}

impl FromStr for Motif {
    type Err = UnknownMotif;

    fn from_str(theme: &str) -> Result<Self, UnknownMotif> {
        let found = Self::ALL.into_iter().find(|motif| motif.theme().eq_ignore_ascii_case(theme));
        found.ok_or_else(|| UnknownMotif(excerpt(theme.as_bytes())))
    }
}
