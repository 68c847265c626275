//! The ideas that improve a position: weak pawns, strong squares, pawn breaks and open files.

use chess_core::{Bitboard, Role, attacks};

use super::Cause;
use super::case::Prospect;
use super::features::{self, major_and_minor_pieces, rank_for};
use super::ideas::Idea;

pub(super) fn wrecked_pawns(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, other, .. } = prospect;
    let owner = !side;
    prospect.plies(2).find_map(|capture| {
        let ply = capture + 1;
        let square = line.taken(capture).and(line.taken(ply))?.square;
        let answer = line.move_at(ply);
        let after = line.after(ply);
        let elsewhere = other.reached_in(ply + 3);
        let is_doubled = |position| features::is_doubled(position, owner, square.file());
        let isolated = |position| features::isolated_pawns(position, owner);
        if answer.role() != Role::Pawn || square != line.move_at(capture).to() {
            return None;
        }
        let later = line.reached_in(ply + 3);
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

pub(super) fn invasion(prospect: Prospect) -> Option<Idea> {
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
        let has_targets = (position.pieces(!side, Role::Pawn) & Bitboard::rank(square.rank()))
            .any()
            || rank_for(side, position.king(!side)) == 8;
        let effect = match step.role() {
            Role::Rook if rank == 7 && rank_for(side, step.from()) < 7 && has_targets => {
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
                if (ply == prospect.first
                    || major_and_minor_pieces(position, !side).is_empty())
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

pub(super) fn pawn_break(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, first, .. } = prospect;
    let step = line.move_at(first);
    let position = line.after(first);
    if step.role() != Role::Pawn || line.wins_material(first) {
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
    Some(Idea {
        causes: [Cause::AllowedPawnBreak, Cause::MissedPawnBreak],
        ply: first,
        effect,
        outcome: None,
    })
}

pub(super) fn open_file(prospect: Prospect) -> Option<Idea> {
    let Prospect { side, line, first, .. } = prospect;
    let step = line.move_at(first);
    let position = line.after(first);
    let file = Bitboard::file(step.to().file());
    let is_open = (file & position.by_role(Role::Pawn)).is_empty();
    if step.role() != Role::Rook
        || file.contains(step.from())
        || !is_open
        || line.wins_material(first)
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
    Some(Idea {
        causes: [Cause::ConcededOpenFile, Cause::MissedOpenFile],
        ply: first,
        effect,
        outcome: None,
    })
}
