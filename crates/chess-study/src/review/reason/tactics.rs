//! Mate or material, allowed or missed, and what in the move played made it possible.

use chess_core::{Bitboard, Move, PlacedPiece, Position, Role, Score, attacks};

use super::case::{Case, Prospect};
use super::claim::{Claim, Outcome};
use super::{Cause, Reason, features};
use crate::motifs::{Fact, Gain, LONGEST_LINE, Tactic, board, placed};

/// The most plies that a missed tactic may take and be told beside an allowed one.
const BRIEF: usize = 4;

/// The most letters that leave a sentence room for that.
const LONGEST_FAULT: usize = 64;

/// The largest fall, in centipawns, that a pawn explains.
const PAWN_FALL: i32 = 300;

/// A way to read a line for what it wins.
type Reader = fn(&Position, Option<(&Position, Move)>, &[Move]) -> Option<Tactic>;

const READERS: [Reader; 2] = [Tactic::of_line, Tactic::of_first_gain];

/// The gain to look for: so many pawns or more, in the whole line or in just its first captures.
#[derive(Clone, Copy)]
struct Sought {
    least: i32,
    read: Reader,
}

/// A mate, or more than a pawn: what the move allows, what it misses, or both.
pub(super) fn decisive(case: &Case) -> Option<Reason> {
    let sought = Sought { least: 2, read: Tactic::of_line };
    let allowed = allowed_mate(case).or_else(|| allowed_material(case, sought));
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

/// What the move misses by way of mate, and then each way in which it costs `least` pawns or more.
pub(super) fn each(case: &Case, least: i32) -> Vec<Reason> {
    let ways = READERS.map(|read| Sought { least, read });
    let allowed = ways.into_iter().filter_map(|sought| allowed_material(case, sought));
    let missed = ways.into_iter().filter_map(|sought| missed_material(case, sought));
    missed_mate(case).into_iter().chain(allowed).chain(missed).collect()
}

pub(super) fn pawn_explains(case: &Case) -> bool {
    matches!((case.before, case.after), (Score::Centipawns(before), Score::Centipawns(after))
        if before - after <= PAWN_FALL)
}

pub(super) fn missed_mate(case: &Case) -> Option<Reason> {
    let (tactic, claim) = mate(case.missed(), case.before)?;
    let reason = Reason::of_contrast(Cause::MissedMate, format!("misses {}", tactic.as_object()));
    Some(Reason { missed: Some(tactic), ..reason.claiming(claim) })
}

fn allowed_mate(case: &Case) -> Option<Reason> {
    let (tactic, claim) = mate(case.allowed(), -case.after)?;
    let reason = Reason::of_fault(Cause::AllowedMate, format!("allows {}", tactic.as_object()));
    Some(Reason { allowed: Some(tactic), ..reason.claiming(claim) })
}

fn mate(prospect: Prospect, score: Score) -> Option<(Tactic, Claim)> {
    let Score::Mate(moves @ 1..) = score else { return None };
    let first = prospect.plies(1).next()?;
    let line = &prospect.line.moves()[first..];
    let tactic = Tactic::of_mate(prospect.line.before(first), line, moves.unsigned_abs());
    Some((tactic, prospect.leads_to(Outcome::Mate(prospect.side))))
}

/// The material that the side wins, if the other line spares most of it. What `previous` took counts
/// against the gain, which starts at the ply `since`.
fn material(
    case: &Case,
    prospect: Prospect,
    previous: Option<(&Position, Move)>,
    since: usize,
    sought: Sought,
) -> Option<(Tactic, Claim)> {
    let line = prospect.line.moves().get(prospect.first..)?;
    let start = prospect.line.before(prospect.first);
    let mut tactic = (sought.read)(start, previous, line)?;
    if matches!(tactic.facts().next(), Some(Fact::Takes(_))) {
        // What else the line picks up is no part of a plain capture.
        let capture = Tactic::of_first_gain(start, previous, line).filter(|it| it.plies() <= 2);
        tactic = capture.unwrap_or(tactic);
    }
    let Gain::Material(material) = tactic.gain() else { return None };
    let points = material.points();
    // A pawn that falls only after several quiet moves is one possibility among many.
    let plies = prospect.first..prospect.first + tactic.plies().min(line.len());
    let quiet_moves = plies.filter(|&ply| !prospect.line.is_forcing(ply)).count();
    let is_remote = points == 1 && (quiet_moves > 2 || tactic.plies() > LONGEST_LINE + 1);
    if points < sought.least
        || is_remote
        || is_given_freely(prospect)
        || 2 * case.material_cost() < points.min(5)
    {
        return None;
    }
    // A sentence about a fork or a pin promises a gain, but not its size.
    let promised = if tactic.names_gain() { points } else { points.min(2) };
    let claim =
        prospect.leads_to(Outcome::Material { side: prospect.side, points: promised, since });
    Some((tactic, claim))
}

/// Whether the defender's first move is a sacrifice that no threat called for. What that gives is
/// not won: the engine has seen something in return.
fn is_given_freely(prospect: Prospect) -> bool {
    let Prospect { line, first, .. } = prospect;
    let position = line.after(first);
    line.taken(first + 1).is_some()
        && board::exchange_gain(position, line.move_at(first + 1)) < 0
        && !line.is_forcing(first)
        && features::threatened_by(position, line.move_at(first).landing()).is_none()
        && !features::threatens_mate(position)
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
    let (tactic, claim) = material(case, prospect, owed, since, sought)?;
    let best = case.best_san();
    let (kind, words) = match tactic.facts().next() {
        Some(Fact::Takes(_)) if is_taken_anyway => return None,
        Some(Fact::Takes(piece)) if case.takes_back(case.best) => {
            (Cause::MissedCapture, format!("misses {best}, which takes back on {}", piece.square))
        }
        Some(Fact::Takes(_)) => (Cause::MissedCapture, format!("misses {}", tactic.as_object())),
        _ if is_missed_in_between(case) => (
            Cause::MissedInBetweenMove,
            format!("takes too soon: first comes {}", tactic.as_object()),
        ),
        _ => match lured_defender(prospect, &tactic) {
            Some((_, words)) => (Cause::MissedTactic, format!("misses {words}")),
            None => (Cause::MissedTactic, format!("misses {}", tactic.as_object())),
        },
    };
    Some(Reason { missed: Some(tactic), ..Reason::of_contrast(kind, words).claiming(claim) })
}

/// Whether the better line makes the very capture that was played, but one move later.
pub(super) fn is_missed_in_between(case: &Case) -> bool {
    let taken = case.worse.taken(0);
    taken.is_some() && case.better.taken(2) == taken && case.better.is_forcing(0)
}

fn allowed_material(case: &Case, sought: Sought) -> Option<Reason> {
    let reply = case.reply()?;
    let is_lost_anyway = case.better.moves().get(1) == Some(&reply)
        && case.better.taken(1).is_some_and(|taken| Some(taken) == case.worse.taken(1))
        && case.better.capture_of(reply.to(), 1) != Some(2);
    if is_lost_anyway {
        return None;
    }
    // Taking back only restores the balance, and so does not pay for what is lost next.
    let is_square = case.takes_back(case.played) && reply.to() != case.played.to();
    let previous = if is_square { None } else { Some((case.position, case.played)) };
    let since = usize::from(is_square);
    let (tactic, claim) = material(case, case.allowed(), previous, since, sought)?;
    let reason = blame(case, reply, &tactic).claiming(claim);
    Some(Reason { allowed: Some(tactic), ..reason })
}

/// What in the move played lets `reply` win material.
fn blame(case: &Case, reply: Move, tactic: &Tactic) -> Reason {
    let object = tactic.as_object();
    let victim = match tactic.facts().next() {
        Some(&Fact::Takes(piece)) => Some(piece),
        _ => None,
    };
    if let Some(victim) = victim.filter(|victim| victim.square == case.played.to()) {
        return hanging(case, victim, tactic);
    }
    if let Some(reason) = ignored_threat(case, reply, victim, &object) {
        return reason;
    }
    if let Some((kind, words)) = lured_defender(case.allowed(), tactic) {
        return Reason::of_fault(kind, format!("allows {words}"));
    }
    let role = case.played.role();
    let target = case.worse.taken(1).map_or_else(|| reply.to().to_string(), placed);
    let is_elsewhere = reply.to() != case.played.to();
    if attacks::between(reply.from(), reply.to()).contains(case.played.from()) && is_elsewhere {
        let opener = reply.role();
        let words = match victim {
            Some(_) => format!(
                "opens the {opener}'s line to {target}, which is lost to {}",
                case.worse.san(1)
            ),
            None => format!("opens a line for the {opener}, and allows {object}"),
        };
        return Reason::of_fault(Cause::OpenedLine, words);
    }
    let guards = |position: &Position| {
        let occupied = position.occupied() & !Bitboard::of(reply.from());
        position.attackers(reply.to(), case.mover, occupied)
    };
    let guards_now = guards(case.worse.after(0));
    let lost_guards = guards(case.position) & !guards_now;
    let falls = match victim {
        Some(_) => format!("{target}, which is lost to {}", case.worse.san(1)),
        None => format!("{target}, and allows {object}"),
    };
    if is_elsewhere && !guards_now.contains(case.played.landing()) {
        if lost_guards.contains(case.played.from()) {
            let words = format!("takes the {role} away from guarding {falls}");
            return Reason::of_fault(Cause::DefenderMoved, words);
        }
        if let Some(guard) = board::pieces_on(case.worse.after(0), lost_guards).next() {
            let words = format!("cuts {} off from {falls}", placed(guard));
            return Reason::of_fault(Cause::DefenderBlocked, words);
        }
    }
    if is_allowed_in_between(case) {
        let words = format!("expects the recapture, but first comes {object}");
        return Reason::of_fault(Cause::AllowedInBetweenMove, words);
    }
    match victim {
        Some(victim) => {
            let words = format!("leaves {} to be taken", placed(victim));
            Reason::of_fault(hanging_cause(victim), words)
        }
        None => Reason::of_fault(Cause::AllowedTactic, format!("allows {object}")),
    }
}

/// Whether the move is a trade that the opponent completes only after a forcing move of their own.
pub(super) fn is_allowed_in_between(case: &Case) -> bool {
    let square = case.played.to();
    case.worse.taken(0).is_some()
        && case.worse.is_forcing(1)
        && board::best_capture(case.worse.after(0), square).is_some()
        && case.worse.taken(3).is_some_and(|taken| taken.square == square)
        && case.worse.capture_of(square, 0) == Some(3)
}

fn hanging(case: &Case, victim: PlacedPiece, tactic: &Tactic) -> Reason {
    match (case.worse.taken(0), tactic.gain()) {
        (Some(_), Gain::Material(material)) => {
            let words = format!("gives up {material} after {}", case.worse.san(1));
            Reason::of_fault(Cause::LosingCapture, words)
        }
        _ => Reason::of_fault(
            hanging_cause(victim),
            format!("leaves {} to be taken", placed(victim)),
        ),
    }
}

fn hanging_cause(victim: PlacedPiece) -> Cause {
    if victim.piece.role == Role::Pawn { Cause::HangingPawn } else { Cause::HangingPiece }
}

fn ignored_threat(
    case: &Case,
    reply: Move,
    victim: Option<PlacedPiece>,
    object: &str,
) -> Option<Reason> {
    // A move that stops a mate has met the threat, whatever else it allows.
    if case.threat.as_ref().is_some_and(|threat| matches!(threat.score, Score::Mate(..0))) {
        return None;
    }
    let pass = case.position.pass()?;
    let passed = case.position.after(pass);
    let wins_outright =
        victim.is_some() && passed.is_legal(reply) && board::exchange_gain(&passed, reply) > 0;
    let wins_in_line = case.reply_was_threatened()
        && case.threat.as_ref().is_some_and(|threat| {
            READERS.iter().any(|read| read(&passed, None, &threat.line).is_some())
        });
    if !wins_outright && !wins_in_line {
        return None;
    }
    let words = match victim {
        Some(victim) => format!("ignores the threat to {}", placed(victim)),
        None => format!("ignores the threat of {object}"),
    };
    let outcome = Outcome::Material { side: !case.mover, points: 1, since: 0 };
    let reason = Reason::of_fault(Cause::IgnoredThreat, words).with_remedy(remedy(case, reply));
    Some(reason.claiming(Claim { line: vec![pass, reply], outcome }))
}

/// What the best move does about `reply`, where the board shows it.
pub(super) fn remedy(case: &Case, reply: Move) -> Option<String> {
    let best = case.best_san();
    let after = case.better.after(0);
    let target = board::piece_on(case.position, reply.to());
    let guards = after.attackers(reply.to(), case.mover, after.occupied());
    let guarded = case.position.attackers(reply.to(), case.mover, case.position.occupied());
    let deed = if case.best.to() == reply.from() {
        format!("takes the {} first", reply.role())
    } else if case.better.moves().get(1) == Some(&reply) || after.is_check() {
        return None;
    } else if let Some(target) = target.filter(|target| target.square == case.best.from()) {
        format!("moves the {} away", target.piece.role)
    } else if attacks::between(reply.from(), reply.to()).contains(case.best.landing()) {
        format!("blocks the {}'s way", reply.role())
    } else if guards.len() > guarded.len() {
        format!("guards {}", reply.to())
    } else {
        return None;
    };
    Some(format!("{best} {deed}"))
}

/// A tactic in which the answer to the first move takes a defender off what the second wins.
fn lured_defender(prospect: Prospect, tactic: &Tactic) -> Option<(Cause, String)> {
    let line = prospect.line;
    let first = prospect.first;
    let (prize, Gain::Material(material)) = (line.taken(first + 2)?, tactic.gain()) else {
        return None;
    };
    let answer = line.move_at(first + 1);
    let capture = line.move_at(first + 2);
    let defender = board::piece_on(line.before(first), answer.from())?;
    let guards = |ply| board::defenders(line.before(ply), prize, capture.from());
    let is_lured = line.is_forcing(first + 1)
        && board::piece_on(line.before(first), prize.square) == Some(prize)
        && guards(first).contains(answer.from())
        && !guards(first + 2).contains(answer.to())
        && board::exchange_gain(line.before(first + 2), capture) > 0;
    if !is_lured || tactic.facts().next().is_some() || tactic.plies() > 5 {
        return None;
    }
    let opening = line.san(first);
    let defender = placed(defender);
    let sequel = format!("after {}, {} wins {material}", line.san(first + 1), line.san(first + 2));
    Some(if line.taken(first).is_some() && answer.to() == line.move_at(first).to() {
        (Cause::DefenderOverloaded, format!("{opening}, as {defender} is overloaded: {sequel}"))
    } else {
        (Cause::DefenderDeflected, format!("{opening}, which draws {defender} away: {sequel}"))
    })
}
