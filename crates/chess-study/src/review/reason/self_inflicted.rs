//! Harm that shows on the board as soon as the move is made, and that the better move avoids.

use chess_core::{Bitboard, Move, MoveKind, Role, Square};

use super::case::Case;
use super::features::{self, major_and_minor_pieces, safe_squares};
use super::{Cause, Reason};
use crate::motifs::{board, placed};
use crate::review::Phase;

/// How many plies a harm must last.
const LASTING: usize = 6;

pub(super) fn find(case: &Case) -> Vec<Reason> {
    [castling_given_up(case), castling_put_off(case), piece_shut_in(case), king_misplaced(case)]
        .into_iter()
        .flatten()
        .collect()
}

fn castling_given_up(case: &Case) -> Option<Reason> {
    let is_given_up = case.played.kind() != MoveKind::Castle
        && !features::may_castle(case.worse.after(0), case.mover)
        && features::may_castle(case.position, case.mover)
        && (features::may_castle(case.better.after(0), case.mover)
            || case.best.kind() == MoveKind::Castle)
        && major_and_minor_pieces(case.position, !case.mover).len() > 2;
    is_given_up.then(|| Reason::of_fault(Cause::LostCastling, "gives up the right to castle"))
}

fn castling_put_off(case: &Case) -> Option<Reason> {
    let castles = |ply| case.worse.move_at(ply).kind() == MoveKind::Castle;
    if case.best.kind() != MoveKind::Castle
        || features::plies_of(&case.worse, case.mover, 4).any(castles)
    {
        return None;
    }
    let reason = Reason::of_fault(Cause::DelayedCastling, "leaves the king in the centre");
    Some(reason.with_remedy(Some(format!("this was the moment for {}", case.best_san()))))
}

fn piece_shut_in(case: &Case) -> Option<Reason> {
    let now = case.worse.after(0);
    let later = case.worse.reached_in(LASTING);
    let mut pieces = board::pieces_on(now, major_and_minor_pieces(now, case.mover));
    let piece = pieces.find(|&piece| {
        let mut earlier = piece;
        if piece.square == case.played.to() {
            earlier.square = case.played.from();
        }
        let is_stuck = |position| safe_squares(position, piece).is_some_and(|count| count <= 1);
        safe_squares(case.position, earlier).is_some_and(|count| count >= 4)
            && is_stuck(now)
            && is_stuck(later)
            && !is_stuck(case.better.after(0))
    })?;
    let words = format!("shuts in {}, which is left with almost no safe move", placed(piece));
    Some(Reason::of_fault(Cause::PieceShutIn, words))
}

fn king_misplaced(case: &Case) -> Option<Reason> {
    let position = case.position;
    let mover = case.mover;
    let pieces = major_and_minor_pieces(position, mover) | major_and_minor_pieces(position, !mover);
    if pieces.len() > 4 || position.by_role(Role::Queen).any() {
        return None;
    }
    let best = case.best_san();
    let good = case.better.after(0).king(mover);
    let poor = case.worse.after(0).king(mover);
    let theirs = position.king(!mover);
    let opposes = |king: Square| {
        king.distance(theirs) == 2 && (king.file() == theirs.file() || king.rank() == theirs.rank())
    };
    if pieces.is_empty() && case.best.role() == Role::King && opposes(good) {
        let words = format!("misses {best}, which takes the opposition");
        return Some(Reason::of_contrast(Cause::KingPlacement, words));
    }
    let pawns = position.pieces(!mover, Role::Pawn).into_iter();
    let passed = pawns.filter(|&pawn| features::pawns_ahead(position, !mover, pawn).is_empty());
    let progress = |&pawn: &Square| features::rank_for(!mover, pawn);
    let runner = passed.filter(|pawn| progress(pawn) >= 4).max_by_key(progress);
    let is_nearer = |square| good.distance(square) < poor.distance(square);
    let centre_distance =
        |king: Square| (2 * king.file()).abs_diff(7) + (2 * king.rank()).abs_diff(7);
    let goal = match runner.filter(|&pawn| is_nearer(pawn)) {
        Some(pawn) => format!("the passed pawn on {pawn}"),
        None if centre_distance(good) < centre_distance(poor) => "the centre".to_owned(),
        None => return None,
    };
    if case.best.role() != Role::King {
        let words = format!("takes the king away from {goal}");
        return Some(Reason::of_fault(Cause::KingPlacement, words));
    }
    let words = if case.played.role() == Role::King {
        format!("takes the king the wrong way; {best} puts it nearer {goal}")
    } else {
        format!("leaves the king behind; {best} brings it nearer {goal}")
    };
    Some(Reason::of_contrast(Cause::KingPlacement, words))
}

/// The milder harms, which count only where no threat differs.
pub(super) fn mild(case: &Case) -> Vec<Reason> {
    [king_weakened(case), slow_development(case), knight_on_rim(case), passive_piece(case)]
        .into_iter()
        .flatten()
        .collect()
}

fn king_weakened(case: &Case) -> Option<Reason> {
    let played = case.played;
    let cover = features::shelter(case.position, case.mover);
    // A centre pawn has to move some time, and one step of a rook's pawn only makes air.
    let is_loosening = match played.from().file() {
        3 | 4 => false,
        0 | 7 => played.from().distance(played.to()) > 1,
        _ => true,
    };
    let later = case.worse.reached_in(LASTING);
    let is_weakened = is_loosening
        && cover.contains(played.from())
        && !cover.contains(case.best.from())
        && !case.worse.wins_material(0)
        && later.pieces(!case.mover, Role::Queen).any();
    let words = format!("weakens the king, which needs the pawn on {} for cover", played.from());
    is_weakened.then(|| Reason::of_fault(Cause::WeakenedKing, words))
}

fn slow_development(case: &Case) -> Option<Reason> {
    let position = case.position;
    let mover = case.mover;
    let minors = position.pieces(mover, Role::Knight) | position.pieces(mover, Role::Bishop);
    let at_home = minors & Bitboard::rank(mover.rank_ahead(0));
    if Phase::of(position) != Phase::Opening {
        return None;
    }
    let goes_home =
        |step: Move| minors.contains(step.from()) && features::rank_for(mover, step.to()) == 1;
    if goes_home(case.played) && !goes_home(case.best) && !case.worse.is_forcing(0) {
        let words =
            format!("loses time by taking the {} back to its first rank", case.played.role());
        return Some(Reason::of_fault(Cause::SlowDevelopment, words));
    }
    let is_neglected = at_home.contains(case.best.from())
        && !at_home.contains(case.played.from())
        && case.played.kind() != MoveKind::Castle;
    let reason = Reason::of_fault(Cause::SlowDevelopment, "neglects development");
    let remedy = format!("{} brings out the {}", case.best_san(), case.best.role());
    is_neglected.then(|| reason.with_remedy(Some(remedy)))
}

fn knight_on_rim(case: &Case) -> Option<Reason> {
    let goes_to_rim =
        |step: Move| step.role() == Role::Knight && [0, 7].contains(&step.to().file());
    let square = case.played.to();
    let later = case.worse.reached_in(LASTING);
    let is_stranded = goes_to_rim(case.played)
        && !goes_to_rim(case.best)
        && !case.worse.is_forcing(0)
        && later.pieces(case.mover, Role::Knight).contains(square);
    let words = format!("puts the knight out of play on {square}, at the edge of the board");
    is_stranded.then(|| Reason::of_fault(Cause::PassivePiece, words))
}

fn passive_piece(case: &Case) -> Option<Reason> {
    let played = case.played;
    let mover = case.mover;
    let ranks = [played.to(), played.from()].map(|square| features::rank_for(mover, square));
    if played.role() == Role::King || ranks[0] >= ranks[1] || case.worse.is_forcing(0) {
        return None;
    }
    let scope = |position, square| safe_squares(position, board::piece_on(position, square)?);
    let kept = if case.best.from() == played.from() { case.best.to() } else { played.from() };
    let now = scope(case.worse.after(0), played.to())?;
    let otherwise = scope(case.better.after(0), kept)?;
    let words = format!(
        "retreats the {} to {}, where it has far less scope than on {kept}",
        played.role(),
        played.to()
    );
    let reason = Reason::of_fault(Cause::PassivePiece, words);
    (otherwise >= now + 3 && 2 * otherwise >= 3 * now).then_some(reason)
}
