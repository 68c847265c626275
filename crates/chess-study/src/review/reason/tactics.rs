//! Mate or material that a move allows or misses.

use chess_core::{Move, Position, Score};

use super::case::{Case, Prospect};
use super::claim::{Claim, ClaimedOutcome};
use super::material_win::{Clarity, MaterialWin, READERS, TacticReader, lured_defender};
use super::{Cause, Reason, blame, features};
use crate::motifs::{Fact, Gain, LONGEST_LINE, Tactic, board};

/// The most plies that a missed tactic may take and be told beside an allowed one.
const BRIEF: usize = 4;

/// The most letters that leave a sentence room for that.
const LONGEST_FAULT: usize = 64;

/// A mate in more moves than this teaches less than the material that is lost on the way to it.
const SHORT_MATE: i32 = 5;

/// The gain to look for.
#[derive(Clone, Copy)]
struct Sought {
    /// So many pawns or more.
    least: i32,
    read: TacticReader,
    /// No harder to follow than this.
    clarity: Clarity,
}

/// A mate, or more than a pawn: what the move allows, what it misses, or both.
pub(super) fn decisive(case: &Case) -> Option<Reason> {
    let sought = Sought { least: 2, read: Tactic::of_line, clarity: Clarity::Plain };
    let allowed = match case.after {
        Score::Mate(moves) if moves < -SHORT_MATE => {
            allowed_material(case, sought).or_else(|| allowed_mate(case))
        }
        _ => allowed_mate(case).or_else(|| allowed_material(case, sought)),
    };
    let missed = missed_mate(case).or_else(|| missed_material(case, sought));
    let (Some(given), Some(forgone)) =
        (allowed.as_ref().and_then(Reason::allowed), missed.as_ref().and_then(Reason::missed))
    else {
        return allowed.or(missed);
    };
    let has_room = allowed.as_ref()?.to_string().len() <= LONGEST_FAULT;
    match (given.gain(), forgone.gain()) {
        (_, Gain::Mate(_)) => Some(allowed?.and(missed?)),
        (Gain::Material(_), _) if forgone.plies() <= BRIEF && has_room => {
            Some(allowed?.and(missed?))
        }
        (Gain::Material(less), Gain::Material(more)) if more.points() > less.points() => missed,
        _ => allowed,
    }
}

/// The mate that the move allows, and the one that it misses.
pub(super) fn mates(case: &Case) -> Vec<Reason> {
    allowed_mate(case).into_iter().chain(missed_mate(case)).collect()
}

/// Each way in which the move costs `least` pawns or more, up to this `clarity`.
pub(super) fn gains(case: &Case, least: i32, clarity: Clarity) -> Vec<Reason> {
    let ways = READERS.map(|read| Sought { least, read, clarity });
    let allowed = ways.into_iter().filter_map(|sought| allowed_material(case, sought));
    let missed = ways.into_iter().filter_map(|sought| missed_material(case, sought));
    allowed.chain(missed).collect()
}

pub(super) fn missed_mate(case: &Case) -> Option<Reason> {
    let (tactic, claim) = mate(case.missed(), case.before)?;
    let reason = Reason::of_contrast(Cause::MissedMate, format!("misses {}", tactic.as_object()));
    Some(Reason { missed: Some(tactic), ..reason.claiming(claim) })
}

fn allowed_mate(case: &Case) -> Option<Reason> {
    let (tactic, claim) = mate(case.allowed(), -case.after)?;
    let mut words = format!("allows {}", tactic.as_object());
    if let Some(victim) = case.worse.taken(1)
        && victim.square == case.played.to()
        && case.worse.gain_between(0, 2) < -1
    {
        words = format!("gives away the {}, and {words}", victim.piece.role);
    }
    let reason = Reason::of_fault(Cause::AllowedMate, words);
    Some(Reason { allowed: Some(tactic), ..reason.claiming(claim) })
}

fn mate(prospect: Prospect, score: Score) -> Option<(Tactic, Claim)> {
    let Score::Mate(moves @ 1..) = score else { return None };
    let first = prospect.plies(1).next()?;
    let line = &prospect.line.moves()[first..];
    let tactic = Tactic::of_mate(prospect.line.before(first), line, moves.unsigned_abs());
    Some((tactic, prospect.leads_to(ClaimedOutcome::Mate(prospect.side))))
}

/// The material that the side wins, if the other line spares most of it. What `previous` took counts
/// against the gain, which starts at the ply `since`.
fn material(
    case: &Case,
    prospect: Prospect,
    previous: Option<(&Position, Move)>,
    since: usize,
    sought: Sought,
) -> Option<(MaterialWin, Claim)> {
    let win = MaterialWin::of(prospect, previous, sought.read)?;
    if win.points < sought.least
        || win.points == 1 && is_stray_pawn(prospect, &win)
        || is_given_freely(prospect)
        || 2 * case.material_cost() < win.points.min(5)
    {
        return None;
    }
    let outcome = ClaimedOutcome::Material { side: prospect.side, points: win.promised, since };
    Some((win, prospect.leads_to(outcome)))
}

/// Whether a pawn falls only after a trade or several quiet moves, as one possibility among many,
/// or falls in the other line too.
fn is_stray_pawn(prospect: Prospect, win: &MaterialWin) -> bool {
    let Prospect { line, first, .. } = prospect;
    let plies = win.tactic.plies();
    let quiet_moves = (first..line.len()).take(plies).filter(|&ply| !line.is_forcing(ply)).count();
    let is_shared = |ply| ply > first && win.means.is_none() && prospect.is_won_anyway(ply);
    let follows_trade = matches!(win.tactic.facts().next(), Some(Fact::RemovesDefenderOf(_)));
    follows_trade
        || quiet_moves > 2
        || plies > LONGEST_LINE + 1
        || win.winning_ply(prospect).is_some_and(is_shared)
}

/// Whether the defender's first move is a sacrifice that no threat called for. What that gives is
/// not won: the engine has seen something in return.
fn is_given_freely(prospect: Prospect) -> bool {
    let Prospect { line, first, .. } = prospect;
    let position = line.after(first);
    line.taken(first + 1).is_some()
        && board::exchange_gain(position, line.move_at(first + 1)) < 0
        && !line.is_forcing(first)
        && features::new_threats(line, first).is_empty()
        && !board::threatens_mate(position)
}

fn missed_material(case: &Case, sought: Sought) -> Option<Reason> {
    let prospect = case.missed();
    let target = case.better.taken(0);
    let is_taken_anyway =
        [0, 2].iter().any(|&ply| target.is_some() && case.worse.taken(ply) == target);
    // A capture that both lines make is no part of what is missed.
    let since = usize::from(is_taken_anyway);
    let owed = case.previous.filter(|_| is_taken_anyway && case.takes_back(case.best));
    if is_taken_anyway && owed.is_none() {
        return None;
    }
    let (win, claim) = material(case, prospect, owed, since, sought)?;
    let object = &win.object;
    let (missed_cause, words) = match (win.victim(), lured_defender(prospect, &win.tactic)) {
        (Some(_), _) if is_taken_anyway => return None,
        (Some(piece), _) if case.takes_back(case.best) => {
            let words = format!("misses {}, which takes back on {}", case.best_san(), piece.square);
            (Cause::MissedCapture, words)
        }
        (Some(_), _) => (Cause::MissedCapture, format!("misses {object}")),
        _ if case.is_missed_in_between() => {
            (Cause::MissedInBetweenMove, format!("takes too soon: first comes {object}"))
        }
        (None, Some((_, words))) => (Cause::MissedTactic, format!("misses {words}")),
        (None, None) if win.clarity > sought.clarity => return None,
        (None, None) => (Cause::MissedTactic, format!("misses {object}")),
    };
    let reason = Reason::of_contrast(missed_cause, words).claiming(claim);
    Some(Reason { missed: Some(win.tactic), ..reason })
}

fn allowed_material(case: &Case, sought: Sought) -> Option<Reason> {
    let reply = case.reply()?;
    let is_lost_anyway = case.better.moves().get(1) == Some(&reply)
        && case.better.taken(1).is_some_and(|taken| Some(taken) == case.worse.taken(1))
        && !case.better.is_taken_back(1);
    if is_lost_anyway {
        return None;
    }
    // Taking back only restores the balance, and so does not pay for what is lost next.
    let restores_balance = case.takes_back(case.played) && reply.to() != case.played.to();
    let previous = if restores_balance { None } else { Some((case.position, case.played)) };
    let since = usize::from(restores_balance);
    let (win, claim) = material(case, case.allowed(), previous, since, sought)?;
    let reason = match blame::for_win(case, reply, &win) {
        Some(reason) => reason,
        None if win.clarity > sought.clarity => return None,
        None => Reason::of_fault(Cause::AllowedTactic, format!("allows {}", win.object)),
    };
    Some(Reason { allowed: Some(win.tactic), ..reason.claiming(claim) })
}
