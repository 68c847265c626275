//! What a line achieves short of winning material. Each idea is looked for on both sides: as what
//! the move played allows, and as what it misses. It counts only if the other line lacks it.

use chess_core::{Bitboard, MoveKind, Role, attacks};

use super::case::{Case, Prospect};
use super::claim::Outcome;
use super::features::{self, officers, rank_for};
use super::{Cause, Reason, tactics};
use crate::motifs::board::{self, Pin};
use crate::motifs::{Play, placed};
use crate::review::Phase;

/// Something that a side achieves.
struct Idea {
    /// The causes if it is allowed, and if it is missed.
    causes: [Cause; 2],
    /// The last ply to spell out.
    ply: usize,
    /// What those moves do: `chases the queen from d4`.
    effect: String,
    /// What the first move leads to, where that is more than the moves spelled out.
    outcome: Option<Outcome>,
}

type Finder = fn(Prospect) -> Option<Idea>;

/// The ideas that decide games.
pub(super) fn forceful(case: &Case) -> Vec<Reason> {
    find(case, &[passed_pawn, attack, castling_stopped])
}

/// The ideas that bring pieces into play.
pub(super) fn activity(case: &Case) -> Vec<Reason> {
    find(case, &[open_file])
}

/// The ideas that improve a position.
pub(super) fn quiet(case: &Case) -> Vec<Reason> {
    let mut reasons: Vec<Reason> = in_between_move(case).into_iter().collect();
    reasons.extend(find(
        case,
        &[wrecked_pawns, mate_threat, pin, chase, invasion, pawn_break, threat],
    ));
    reasons
}

fn find(case: &Case, finders: &[Finder]) -> Vec<Reason> {
    // After a gift, the point is the chance passed up, unless the move does harm of its own.
    let mut prospects = vec![case.allowed(), case.missed()];
    if case.follows_gift && !case.is_worse_than_pass() {
        prospects.reverse();
    }
    let of_prospect = |prospect: Prospect| -> Vec<Reason> {
        let is_open = prospect.line.len() > prospect.first + 1;
        let ideas = finders.iter().filter(|_| is_open).filter_map(|finder| finder(prospect));
        let mut ideas: Vec<Idea> = ideas.collect();
        // What the first move does is surer than what comes of it later.
        ideas.sort_by_key(|idea| idea.outcome.is_none() && idea.ply > prospect.first + 1);
        ideas.iter().map(|idea| reason(case, prospect, idea)).collect()
    };
    prospects.into_iter().flat_map(of_prospect).collect()
}

fn reason(case: &Case, prospect: Prospect, idea: &Idea) -> Reason {
    let object = format!("{}, which {}", prospect.text(idea.ply), idea.effect);
    let mut reason = if prospect.is_allowed() {
        let loosens = idea.causes[0] == Cause::AllowedAttack
            && features::shelter(case.position, case.mover).contains(case.played.from());
        let verb = if loosens { "loosens the king's cover and allows" } else { "allows" };
        let remedy = case.reply().and_then(|reply| tactics::remedy(case, reply));
        Reason::of_fault(idea.causes[0], format!("{verb} {object}")).with_remedy(
            remedy.filter(|_| idea.ply == prospect.first && case.reply_was_threatened()),
        )
    } else {
        Reason::of_contrast(idea.causes[1], format!("misses {object}"))
    };
    reason.claims.push(prospect.claim(idea.ply, Outcome::BestPlay));
    reason.claims.extend(idea.outcome.map(|outcome| prospect.leads_to(outcome)));
    reason
}

fn in_between_move(case: &Case) -> Option<Reason> {
    let square = case.played.to();
    if tactics::is_missed_in_between(case) {
        let words = format!(
            "takes too soon: {} comes first, and the capture on {square} can wait",
            case.best_san()
        );
        let claim = case.missed().claim(2, Outcome::BestPlay);
        return Some(Reason::of_contrast(Cause::MissedInBetweenMove, words).claiming(claim));
    }
    tactics::is_allowed_in_between(case).then(|| {
        let words = format!(
            "allows the in-between move {} before the recapture on {square}",
            case.worse.san(1)
        );
        let claim = case.allowed().claim(3, Outcome::BestPlay);
        Reason::of_fault(Cause::AllowedInBetweenMove, words).claiming(claim)
    })
}

fn passed_pawn(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, other, first } = prospect;
    let reach = |play: &Play, ply| rank_for(side, play.move_at(ply).to());
    let ply = features::runner(line, side)?;
    let goal = line.move_at(ply);
    // In a middlegame, a pawn that runs only later is seldom the point.
    if line.move_at(first).role() != Role::Pawn && Phase::of(line.before(0)) != Phase::Endgame {
        return None;
    }
    if features::runner(other, side)
        .is_some_and(|theirs| reach(other, theirs) >= reach(line, ply).min(7))
    {
        return None;
    }
    let file = goal.from().file_letter();
    let effect = match goal.promotion() {
        Some(_) => format!("gets the passed {file}-pawn through to promote"),
        None if ply == first => format!("takes a passed pawn to {}", goal.to()),
        None => format!("lets a passed pawn run to {}", goal.to()),
    };
    let causes = [Cause::AllowedPassedPawn, Cause::MissedPassedPawn];
    Some(Idea { causes, ply: first, effect, outcome: Some(Outcome::PassedPawn(side)) })
}

fn attack(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, other, first } = prospect;
    let blows: Vec<usize> = features::blows(line, side).collect();
    let (&opening, &last) = (blows.first()?, blows.last()?);
    let besiegers = blows.iter().map(|&ply| (ply, features::besiegers(line.after(ply), side)));
    let (peak, besiegers) = besiegers.max_by_key(|(_, besiegers)| besiegers.len())?;
    let has_force = line.after(blows[blows.len().min(2) - 1]).pieces(side, Role::Queen).any()
        || officers(line.after(last), side).len() > 2;
    let is_attack = blows.len() >= features::blows(other, side).count() + 2
        && opening <= first + 4
        && (besiegers.several() || blows.len() > 2)
        && has_force;
    if !is_attack {
        return None;
    }
    let king = |ply: usize| line.before(line.len().min(ply)).king(!side);
    let effect = if features::takes_shelter(line, opening) {
        "breaks open the king's cover".to_owned()
    } else if rank_for(!side, king(0)) == 1 && rank_for(!side, king(last + 2)) > 2 {
        "drives the king into the open".to_owned()
    } else {
        let mut roles: Vec<Role> =
            board::pieces_on(line.after(peak), besiegers).map(|it| it.piece.role).collect();
        roles.sort_by(|one, other| other.cmp(one));
        let force = match roles[..] {
            [one, two, ..] if one == two => format!("both {one}s"),
            [one, two, ..] => format!("{one} and {two}"),
            _ => format!("the {}", roles.first()?),
        };
        format!("starts an attack on the king with {force}")
    };
    let causes = [Cause::AllowedAttack, Cause::MissedAttack];
    Some(Idea { causes, ply: opening, effect, outcome: Some(Outcome::Attack(side)) })
}

fn castling_stopped(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, other, .. } = prospect;
    let is_forced_out = |play: &Play, ply: usize| {
        ply < play.len()
            && play.move_at(ply).role() == Role::King
            && play.move_at(ply).kind() != MoveKind::Castle
            && play.is_forcing(ply)
            && features::may_castle(play.before(ply), !side)
    };
    let ply = prospect.plies(2).map(|ply| ply + 1).find(|&ply| is_forced_out(line, ply))?;
    let is_lost_anyway = features::plies_of(other, !side, 6).any(|ply| is_forced_out(other, ply));
    if is_lost_anyway
        || !(prospect.first..ply).all(|ply| line.is_forcing(ply))
        || line.after(ply).pieces(side, Role::Queen).is_empty()
    {
        return None;
    }
    let effect = format!("costs {} the right to castle", !side);
    Some(Idea { causes: [Cause::LostCastling, Cause::MissedAttack], ply, effect, outcome: None })
}

fn wrecked_pawns(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, other, .. } = prospect;
    let owner = !side;
    prospect.plies(2).find_map(|capture| {
        let ply = capture + 1;
        let square = line.taken(capture).and(line.taken(ply))?.square;
        let answer = line.move_at(ply);
        let after = line.after(ply);
        let elsewhere = other.before(other.len().min(ply + 3));
        let is_doubled = |position| features::is_doubled(position, owner, square.file());
        let isolated = |position| features::isolated_pawns(position, owner);
        if answer.role() != Role::Pawn || square != line.move_at(capture).to() {
            return None;
        }
        let later = line.before(line.len().min(ply + 3));
        let is_newly_doubled = is_doubled(after)
            && is_doubled(later)
            && !is_doubled(elsewhere)
            && !is_doubled(line.before(0));
        let effect = if is_newly_doubled
            && features::shelter(line.before(ply), owner).contains(answer.from())
        {
            format!("breaks up the pawns in front of {owner}'s king")
        } else if is_newly_doubled && isolated(after).contains(square) {
            format!("leaves {owner} with doubled, isolated {}-pawns", square.file_letter())
        } else if is_newly_doubled {
            format!("doubles {owner}'s {}-pawns", square.file_letter())
        } else if isolated(later).len() > isolated(elsewhere).len() {
            let pawn = (isolated(after) & isolated(later) & !isolated(line.before(0))).first()?;
            format!("leaves {owner} with an isolated pawn on {pawn}")
        } else {
            return None;
        };
        Some(Idea {
            causes: [Cause::WreckedPawns, Cause::MissedPawnDamage],
            ply,
            effect,
            outcome: None,
        })
    })
}

/// Whether the other line has the side's first move too, at once or next.
fn is_played_anyway(prospect: Prospect) -> bool {
    let key = prospect.line.move_at(prospect.first);
    features::plies_of(prospect.other, prospect.side, 3)
        .any(|ply| prospect.other.move_at(ply) == key)
}

/// An idea that lies in the side's first move alone.
fn first_move(prospect: Prospect, causes: [Cause; 2], effect: String) -> Option<Idea> {
    let idea = Idea { causes, ply: prospect.first, effect, outcome: None };
    (!is_played_anyway(prospect)).then_some(idea)
}

fn mate_threat(prospect: Prospect) -> Option<Idea> {
    let again = board::after_pass(prospect.line.after(prospect.first))?;
    let effect = format!("threatens mate with {}", again.san(board::mate_in_one(&again)?));
    first_move(prospect, [Cause::AllowedAttack, Cause::MissedAttack], effect)
}

fn pin(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, first, .. } = prospect;
    let position = line.after(first);
    let mover = board::piece_on(position, line.move_at(first).landing())?;
    let targets = board::targets(position, mover) & officers(position, !side);
    let (pinned, pin) = board::pieces_on(position, targets).find_map(|pinned| {
        let pin = Pin::on(position, pinned).filter(|pin| pin.behind.piece.role >= Role::Queen)?;
        (line.capture_of(mover.square, first) != Some(first + 1)).then_some((pinned, pin))
    })?;
    let behind = pin.behind.piece.role;
    let effect = if pin.by == mover {
        format!("pins {} to the {behind}", placed(pinned))
    } else {
        format!("piles up on {}, pinned to the {behind}", placed(pinned))
    };
    first_move(prospect, [Cause::AllowedPin, Cause::MissedPin], effect)
}

fn chase(prospect: Prospect) -> Option<Idea> {
    let Prospect { line, first, .. } = prospect;
    // An exchange may first draw the piece to where it is chased.
    let is_drawn_out = line.taken(first).is_some() && line.taken(first + 1).is_some();
    let ply = if is_drawn_out { first + 2 } else { first };
    let [step, answer] = *line.moves().get(ply..ply + 2)? else { return None };
    let target = features::threatened_by(line.after(ply), step.landing())?;
    let flees = answer.from() == target.square && line.taken(ply + 1).is_none();
    if [Role::Pawn, step.role()].contains(&target.piece.role) || !flees {
        return None;
    }
    let effect = format!("gains time by chasing the {} from {}", target.piece.role, target.square);
    Some(Idea { ply, ..first_move(prospect, [Cause::LostTime, Cause::MissedTempo], effect)? })
}

fn threat(prospect: Prospect) -> Option<Idea> {
    let Prospect { line, first, .. } = prospect;
    let square = line.move_at(first).landing();
    let target = features::threatened_by(line.after(first), square)?;
    if line.capture_of(square, first) == Some(first + 1)
        || [Role::Pawn, line.move_at(first).role()].contains(&target.piece.role)
    {
        return None;
    }
    let effect = format!("gains time by attacking {}", placed(target));
    first_move(prospect, [Cause::LostTime, Cause::MissedTempo], effect)
}

fn invasion(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, other, .. } = prospect;
    prospect.plies(2).find_map(|ply| {
        let step = line.move_at(ply);
        let position = line.after(ply);
        let square = step.to();
        let rank = rank_for(side, step.to());
        let arrives =
            |ply| other.move_at(ply).to() == square && other.move_at(ply).role() == step.role();
        let is_driven_off = line.capture_of(square, ply).is_some_and(|capture| capture <= ply + 3);
        if is_driven_off
            || line.taken(ply).is_some()
            || features::plies_of(other, side, 6).any(arrives)
        {
            return None;
        }
        let is_supported = (attacks::pawn(!side, square) & position.pieces(side, Role::Pawn)).any();
        let evictors =
            features::pawns_ahead(position, side, square) & !Bitboard::file(square.file());
        let effect = match step.role() {
            Role::Rook if rank == 7 && rank_for(side, step.from()) < 7 => {
                "brings a rook to the seventh rank".to_owned()
            }
            Role::Queen if rank >= 7 && rank_for(side, step.from()) < 6 => {
                format!("brings the queen into {}'s camp", !side)
            }
            Role::Knight if (5..=6).contains(&rank) && is_supported && evictors.is_empty() => {
                format!("plants a knight on {square}, where no pawn can attack it")
            }
            Role::Knight | Role::Bishop
                if rank == 6 && evictors.is_empty() && ply == prospect.first =>
            {
                format!("gets the {} to the hole on {square}", step.role())
            }
            Role::King
                if (ply == prospect.first || officers(position, !side).is_empty())
                    && rank >= 5
                    && rank > rank_for(side, step.from())
                    && !line.before(ply).is_check() =>
            {
                format!("brings the king into {}'s half", !side)
            }
            _ => return None,
        };
        Some(Idea {
            causes: [Cause::AllowedInvasion, Cause::MissedInvasion],
            ply,
            effect,
            outcome: None,
        })
    })
}

fn pawn_break(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, first, .. } = prospect;
    let step = line.move_at(first);
    let position = line.after(first);
    if step.role() != Role::Pawn || line.taken(first).is_some() {
        return None;
    }
    let target = (attacks::pawn(side, step.to()) & position.pieces(!side, Role::Pawn)).first()?;
    let effect = if features::shelter(position, !side).contains(target) {
        format!("strikes at the pawn on {target} to open up the king")
    } else if [step.to(), target].iter().any(|square| (3..=4).contains(&square.file())) {
        format!("breaks in the centre against the pawn on {target}")
    } else {
        format!("strikes at the pawn on {target} to open a file")
    };
    first_move(prospect, [Cause::AllowedPawnBreak, Cause::MissedPawnBreak], effect)
}

fn open_file(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, first, .. } = prospect;
    let step = line.move_at(first);
    let position = line.after(first);
    let file = Bitboard::file(step.to().file());
    let is_open = (file & position.by_role(Role::Pawn)).is_empty();
    if step.role() != Role::Rook
        || file.contains(step.from())
        || !is_open
        || line.taken(first).is_some()
    {
        return None;
    }
    let verb = if (file & position.pieces(side, Role::Rook)).several() {
        "doubles rooks on"
    } else if (file & position.pieces(!side, Role::Rook)).any() {
        "contests"
    } else {
        "takes"
    };
    let effect = format!("{verb} the open {}-file", step.to().file_letter());
    first_move(prospect, [Cause::ConcededOpenFile, Cause::MissedOpenFile], effect)
}
