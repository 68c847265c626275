//! How a game stands in an annotator's words, and the reason that says no more than that.

use chess_core::Score;

use super::Reason;
use super::case::{Case, Prospect};
use super::claim::ClaimedOutcome;
use crate::review::winning_chances;

/// How many plies of a line are told when there is no cause in it.
const LINE_PLIES: usize = 3;

/// How the mover stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Losing,
    Worse,
    Level,
    Better,
    Winning,
}

impl Standing {
    pub(super) fn of(score: Score) -> Self {
        match winning_chances(score) {
            78.0.. => Self::Winning,
            58.0.. => Self::Better,
            42.0.. => Self::Level,
            22.0.. => Self::Worse,
            _ => Self::Losing,
        }
    }
}

/// With no cause to name: how the game stands now, and the line that shows it.
pub(super) fn line_only(case: &Case) -> Option<Reason> {
    let before = Standing::of(case.before);
    let after = Standing::of(case.after);
    let keeps_lead = before > Standing::Level && after >= Standing::Level;
    let prospect: Prospect = if keeps_lead { case.missed() } else { case.allowed() };
    let last = (prospect.first..prospect.line.len()).take(LINE_PLIES).next_back()?;
    let line = prospect.text(last);
    let reason = Reason::default().claiming(prospect.claim(last, ClaimedOutcome::BestPlay));
    if keeps_lead {
        let words = match (before, after) {
            (Standing::Winning, Standing::Level) => {
                format!("lets the win slip, which {line} keeps")
            }
            (_, Standing::Level) => format!("lets the advantage slip, which {line} keeps"),
            _ => format!("misses the stronger {line}"),
        };
        return Some(Reason { contrast: Some(words), ..reason });
    }
    let opponent = prospect.side;
    let words = match after {
        Standing::Losing if before > after => format!("gives {opponent} a winning position"),
        Standing::Worse if before > after => format!("hands {opponent} the advantage"),
        Standing::Losing | Standing::Worse => format!("adds to {opponent}'s advantage"),
        _ => format!("gives {opponent} an easier game"),
    };
    Some(Reason { fault: Some(format!("{words} after {line}")), ..reason })
}
