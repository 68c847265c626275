//! What a position or a line shows besides material won: passed and weak pawns, attacks on a king,
//! and the freedom of a piece.

use std::cmp::Reverse;

use chess_core::{Bitboard, Color, Move, PlacedPiece, Position, Role, Setup, Square, attacks};

use crate::motifs::board::Pin;
use crate::motifs::{PlayedLine, board};

/// How many plies of a line count towards an attack, and towards a pawn's run.
const ATTACK_HORIZON: usize = 10;
pub(super) const RUN_HORIZON: usize = 14;

/// How many pawns' worth `side` is ahead.
pub(super) fn material(position: &Position, side: Color) -> i32 {
    side.pick(1, -1) * position.material_balance()
}

/// The squares of `side`'s pieces other than the king and pawns.
pub(super) fn major_and_minor_pieces(position: &Position, side: Color) -> Bitboard {
    position.by_color(side) & !position.by_role(Role::Pawn) & !position.by_role(Role::King)
}

/// The rank of `square` as `side` counts it, from 1 to 8.
pub(super) fn rank_for(side: Color, square: Square) -> u8 {
    side.rank_ahead(square.rank()) + 1
}

/// The pawns of the other side that are ahead of `square`, on its file or beside it.
pub(super) fn pawns_ahead(position: &Position, side: Color, square: Square) -> Bitboard {
    let is_ahead = |&pawn: &Square| {
        pawn.file().abs_diff(square.file()) <= 1 && rank_for(side, pawn) > rank_for(side, square)
    };
    position.pieces(!side, Role::Pawn).into_iter().filter(is_ahead).collect()
}

/// The ply, among the first `horizon`, at which a passed pawn of `side` gets furthest, if that is the
/// sixth rank or beyond and the line does not lose the pawn there.
pub(super) fn runner(play: &PlayedLine, side: Color, horizon: usize) -> Option<usize> {
    let runs = |&ply: &usize| {
        let step = play.move_at(ply);
        let is_lost = play.capture_of(step.to(), ply).is_some_and(|capture| {
            let settled = play.reached_in(capture + 2);
            capture <= ply + 3 && material(settled, side) <= material(play.before(ply), side)
        });
        step.role() == Role::Pawn
            && rank_for(side, step.to()) >= 6
            && pawns_ahead(play.after(ply), side, step.to()).is_empty()
            && !is_lost
    };
    let plies = plies_of(play, side, horizon).filter(runs);
    plies.min_by_key(|&ply| 8 - rank_for(side, play.move_at(ply).to()))
}

/// The plies at which `side` checks, threatens mate, or takes a pawn that shelters the king.
pub(super) fn attacking_plies(play: &PlayedLine, side: Color) -> impl Iterator<Item = usize> {
    plies_of(play, side, ATTACK_HORIZON).filter(|&ply| {
        play.after(ply).is_check()
            || takes_shelter(play, ply)
            || board::threatens_mate(play.after(ply))
    })
}

pub(super) fn takes_shelter(line: &PlayedLine, ply: usize) -> bool {
    line.taken(ply)
        .is_some_and(|taken| shelter(line.before(ply), taken.piece.color).contains(taken.square))
}

/// The pawns just in front of `side`'s king, if that is on its first two ranks.
pub(super) fn shelter(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    if rank_for(side, king) > 2 {
        return Bitboard(0);
    }
    let around = attacks::king(king);
    let is_on_wing = !(3..=4).contains(&king.file());
    let cover = if is_on_wing { around | around.forward(side) } else { around };
    cover & position.pieces(side, Role::Pawn)
}

/// The pieces of `side`, pawns and king aside, that bear on the squares around the other king.
pub(super) fn king_attackers(position: &Position, side: Color) -> Bitboard {
    let around = attacks::king(position.king(!side)).into_iter();
    let attackers = around.flat_map(|square| position.attackers(square, side, position.occupied()));
    attackers.collect::<Bitboard>() & major_and_minor_pieces(position, side)
}

/// Whether `side` has enough pieces for its checks to be an attack, and not just a nuisance.
pub(super) fn has_attacking_force(position: &Position, side: Color) -> bool {
    position.pieces(side, Role::Queen).any() || major_and_minor_pieces(position, side).len() > 2
}

/// Whether `side` has several pawns on `file`.
pub(super) fn is_doubled(position: &Position, side: Color, file: u8) -> bool {
    (position.pieces(side, Role::Pawn) & Bitboard::file(file)).several()
}

/// The pawns of `side` that have none of their own on a file beside them.
pub(super) fn isolated_pawns(position: &Position, side: Color) -> Bitboard {
    let pawns = position.pieces(side, Role::Pawn);
    let is_isolated = |pawn: &Square| {
        let file = Bitboard::file(pawn.file());
        (pawns & (file.west() | file.east())).is_empty()
    };
    pawns.into_iter().filter(is_isolated).collect()
}

/// How many squares `piece` can go to without being won there.
pub(super) fn safe_squares(position: &Position, piece: PlacedPiece) -> Option<usize> {
    let is_its_turn = position.turn() == piece.piece.color;
    let position = if is_its_turn { position.clone() } else { board::after_pass(position)? };
    if position.is_check() || position.piece_at(piece.square) != Some(piece.piece) {
        return None;
    }
    let moves = position.legal_moves_from(piece.square).into_iter();
    Some(moves.filter(|&step| board::exchange_gain(&position, step) >= 0).count())
}

/// The men of `owner` that the other side would win if it were to move, the greatest first.
pub(super) fn en_prise(position: &Position, owner: Color) -> Vec<PlacedPiece> {
    let to_take =
        if position.turn() == owner { board::after_pass(position) } else { Some(position.clone()) };
    let to_take = to_take.filter(|position| !position.is_check());
    let is_won = |&man: &PlacedPiece| {
        if let Some(position) = &to_take {
            return board::best_capture(position, man.square).is_some_and(|(_, gain)| gain > 0);
        }
        // While a king is in check, there is no exchange to play out.
        let attackers = position.attackers(man.square, !owner, position.occupied());
        let is_free = |by| {
            Pin::on(position, by)
                .is_none_or(|pin| pin.behind.piece.role != Role::King || pin.allows(man.square))
        };
        board::pieces_on(position, attackers)
            .any(|by| is_free(by) && board::threatens(position, by, man))
    };
    let men = position.by_color(owner) & !position.by_role(Role::King);
    let mut won: Vec<PlacedPiece> = board::pieces_on(position, men).filter(is_won).collect();
    won.sort_by_key(|man| Reverse(man.piece.role));
    won
}

/// The men that the move at `ply` puts [`en_prise`], the greatest first.
pub(super) fn new_threats(line: &PlayedLine, ply: usize) -> Vec<PlacedPiece> {
    let owner = line.after(ply).turn();
    let earlier = en_prise(line.before(ply), owner);
    let mut threatened = en_prise(line.after(ply), owner);
    threatened.retain(|man| !earlier.contains(man));
    threatened
}

pub(super) fn may_castle(position: &Position, side: Color) -> bool {
    let rooks = Setup::from(position).castling_rooks;
    (rooks & position.by_color(side)).any()
}

/// The plies among the first `horizon` at which `side` moves.
pub(super) fn plies_of(
    play: &PlayedLine,
    side: Color,
    horizon: usize,
) -> impl Iterator<Item = usize> {
    (0..play.len().min(horizon)).filter(move |&ply| play.before(ply).turn() == side)
}

/// Whether `step` brings a piece off `side`'s first rank.
pub(super) fn develops(step: Move, side: Color) -> bool {
    !matches!(step.role(), Role::Pawn | Role::King)
        && rank_for(side, step.from()) == 1
        && rank_for(side, step.to()) > 1
}
