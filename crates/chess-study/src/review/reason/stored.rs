//! A reason as a stored review holds it.

use super::Reason;
use crate::motifs::Motif;
use crate::review::{Cause, Kind};

/// Stands for a cause, motifs or a flag where there is none.
const NONE: &str = "-";
const PUNISHED: &str = "punished";

/// What is stored of a reason's tactics.
#[derive(Clone, Debug)]
pub(super) struct Tactics {
    pub(super) motifs: Vec<Motif>,
    is_punished: bool,
}

impl Reason {
    /// Whether the move gives the opponent a tactic.
    pub fn is_punished(&self) -> bool {
        self.allowed.is_some() || self.stored_tactics.as_ref().is_some_and(|it| it.is_punished)
    }

    /// `allowedTactic fork,pin punished | the fault | the contrast`.
    pub(in crate::review) fn to_stored(&self) -> String {
        let cause = self.cause.map_or(NONE, |cause| cause.name());
        let themes: Vec<&str> = self.motifs().into_iter().map(Motif::theme).collect();
        let motifs = if themes.is_empty() { NONE.to_owned() } else { themes.join(",") };
        let flag = if self.is_punished() { PUNISHED } else { NONE };
        let fault = self.fault.as_deref().unwrap_or_default();
        let contrast = self.contrast.as_deref().unwrap_or_default();
        format!("{cause} {motifs} {flag} | {fault} | {contrast}")
    }

    /// Reads that, however its lines have been broken. A cause or a motif that only a later release
    /// knows is left out.
    pub(in crate::review) fn from_stored(text: &str) -> Option<Self> {
        let mut parts = text.split('|');
        let (cause, tactics) = read_fields(parts.next()?)?;
        Some(Self {
            cause,
            fault: words(parts.next()?),
            contrast: words(parts.next()?),
            stored_tactics: Some(tactics),
            ..Self::default()
        })
    }

    /// The kind of error that it names, without the cost of reading its words.
    pub(in crate::review) fn kind_of_stored(text: &str) -> Option<Kind> {
        let (fields, _) = text.split_once('|')?;
        let (cause, tactics) = read_fields(fields)?;
        Some(Kind::new(cause, tactics.motifs.first().copied()))
    }
}

/// What stands before a stored reason's words.
fn read_fields(text: &str) -> Option<(Option<Cause>, Tactics)> {
    let mut fields = text.split_whitespace();
    let cause = fields.next()?.parse().ok();
    let motifs = fields.next()?.split(',').filter_map(|theme| theme.parse().ok()).collect();
    let is_punished = fields.next()? == PUNISHED;
    Some((cause, Tactics { motifs, is_punished }))
}

/// `text` on one line. It is untrusted, and our own words are all ASCII.
fn words(text: &str) -> Option<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let line = words.join(" ").replace(|letter: char| !letter.is_ascii(), "?");
    (!line.is_empty()).then_some(line)
}
