//! What a player can practise from their own positions.

use std::fmt;

use crate::filter::fold;
use crate::puzzles::Exercise;
use crate::review::{Kind, Phase};

/// Some of a player's errors. It prints as what they did: `allowing a fork`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Those of one kind.
    Kind(Kind),
    /// Those made in the opening, in this [family](crate::openings::Opening::family) of openings.
    Opening(String),
}

impl Exercise {
    /// Whether it is one of the solver's own mistakes and, if there is a `topic`, one of that.
    pub fn is_own_in(&self, topic: Option<&Topic>) -> bool {
        match (topic, &self.origin) {
            (None, _) => self.is_own(),
            (Some(_), None) => false,
            (Some(Topic::Kind(kind)), Some(origin)) => origin.kind == *kind,
            (Some(Topic::Opening(family)), Some(origin)) => {
                origin.phase == Phase::Opening
                    && origin.opening.as_deref().is_some_and(|it| fold(it) == fold(family))
            }
        }
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(kind) => kind.fmt(formatter),
            Self::Opening(family) => write!(formatter, "early errors in the {family}"),
        }
    }
}
