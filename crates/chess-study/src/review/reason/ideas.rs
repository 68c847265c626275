//! What a line achieves short of winning material. Each idea is looked for on both sides: as what
//! the move played allows, and as what it misses. It counts only if the other line lacks it.

use super::case::{Case, Prospect};
use super::claim::ClaimedOutcome;
use super::{Cause, Reason, blame, features};
use crate::motifs::{PlayedLine, board};

/// Something that a side achieves.
pub(super) struct Idea {
    /// The causes if it is allowed, and if it is missed.
    pub(super) causes: [Cause; 2],
    /// The last ply to spell out.
    pub(super) ply: usize,
    /// What those moves do: `chases the queen off d4`.
    pub(super) effect: String,
    /// What the first move leads to, where that is more than the moves spelled out.
    pub(super) outcome: Option<ClaimedOutcome>,
}

pub(super) type Finder = fn(Prospect) -> Option<Idea>;

/// The reasons that `finders` give, on the side that is likelier to matter first.
pub(super) fn find(case: &Case, finders: &[Finder]) -> Vec<Reason> {
    // After a gift, the point is the chance passed up, unless the move does harm of its own.
    let mut prospects = vec![case.allowed(), case.missed()];
    if case.follows_gift && !case.is_worse_than_pass() {
        prospects.reverse();
    }
    prospects.retain(|prospect| prospect.line.len() > prospect.first + 1);
    let of_prospect = |prospect: Prospect| -> Vec<Reason> {
        let found = |&finder: &Finder| {
            finder(prospect)
                .filter(|idea| idea.outcome.is_some() || differs(prospect, finder, idea))
        };
        let mut ideas: Vec<Idea> = finders.iter().filter_map(found).collect();
        // What the first move does is surer than what comes of it later.
        ideas.sort_by_key(|idea| idea.outcome.is_none() && idea.ply > prospect.first + 1);
        ideas.iter().map(|idea| reason(case, prospect, idea)).collect()
    };
    prospects.into_iter().flat_map(of_prospect).collect()
}

/// Whether the other line lacks `idea`. It has it if it makes the same move soon, does the like
/// with another, or leaves the same reply just as possible.
fn differs(prospect: Prospect, finder: Finder, idea: &Idea) -> bool {
    let Prospect { side, line, other, first } = prospect;
    let has_idea = |prospect: Prospect| {
        prospect.line.len() > first + 1
            && finder(prospect).is_some_and(|it| it.causes == idea.causes && it.ply <= idea.ply)
    };
    let key = line.move_at(first);
    // An idea that lies in the answer is a real one if the other line's answer is not to be had.
    let is_answered_alike = |ply: usize| {
        let answer = other.moves().get(ply + 1);
        idea.ply == first || answer.is_none_or(|&answer| line.after(first).is_legal(answer))
    };
    let is_played_anyway = features::plies_of(other, side, 3)
        .any(|ply| other.move_at(ply) == key && is_answered_alike(ply));
    if is_played_anyway || has_idea(prospect.reversed()) {
        return false;
    }
    // Past the first move, the defence that the other line has may be a different one.
    if !prospect.is_allowed() || idea.ply > first {
        return true;
    }
    let same_reply =
        PlayedLine::new(line.before(0), &[&other.moves()[..1], &line.moves()[1..]].concat());
    let is_possible = same_reply.len() > 1 && board::exchange_gain(same_reply.before(1), key) >= 0;
    let same_effect = |it: Idea| it.effect == idea.effect;
    !(is_possible && finder(Prospect { line: &same_reply, ..prospect }).is_some_and(same_effect))
}

fn reason(case: &Case, prospect: Prospect, idea: &Idea) -> Reason {
    let object = format!("{}, which {}", prospect.text(idea.ply), idea.effect);
    let mut reason = if prospect.is_allowed() {
        let loosens = idea.causes[0] == Cause::AllowedAttack
            && features::shelter(case.position, case.mover).contains(case.played.from());
        let verb = if loosens { "weakens the king and allows" } else { "allows" };
        let remedy = case.reply().and_then(|reply| blame::remedy(case, reply));
        Reason::of_fault(idea.causes[0], format!("{verb} {object}")).with_remedy(
            remedy.filter(|_| idea.ply == prospect.first && case.reply_was_threatened()),
        )
    } else {
        Reason::of_contrast(idea.causes[1], format!("misses {object}"))
    };
    reason.claims.push(prospect.claim(idea.ply, ClaimedOutcome::BestPlay));
    reason.claims.extend(idea.outcome.map(|outcome| prospect.leads_to(outcome)));
    reason
}
