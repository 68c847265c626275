//! Which moves catch a person's eye, before any looking ahead.

use chess_core::{Bitboard, CastlingSide, Game, Move, MoveKind, Position, Role, Square, attacks};

use super::{Feature, Features};
use crate::evaluation::Evaluator;
use crate::search::exchange::see_at_least;

/// With no more pieces than this, kings and pawns aside, it is an endgame.
const ENDGAME_PIECES: u32 = 6;
/// A change in the evaluation counts up to this many centipawns.
const MAX_IMPROVEMENT: i32 = 120;

/// Each legal move, with the features that make it more or less likely to be considered.
pub fn appeal(game: &Game) -> Vec<(Move, Features)> {
    let position = game.position();
    let passed = position.pass().map(|pass| position.after(pass));
    let mut evaluator = Evaluator::new();
    let mut glance = Glance {
        game,
        position,
        evaluation: evaluator.evaluate(position),
        evaluator,
        in_danger: passed.as_ref().map_or(Bitboard::EMPTY, winnable),
    };
    position.legal_moves().into_iter().map(|legal| (legal, glance.features(legal))).collect()
}

/// How many ranks `candidate` goes forward; negative if it goes back.
pub(super) fn advance(position: &Position, candidate: Move) -> i32 {
    let ranks = i32::from(candidate.to().rank()) - i32::from(candidate.from().rank());
    position.turn().pick(ranks, -ranks)
}

/// Whether `candidate` takes on the square where the last move captured.
pub(super) fn is_recapture(game: &Game, candidate: Move) -> bool {
    let (Some(&last), Some(before)) = (game.moves().last(), game.earlier_positions().last()) else {
        return false;
    };
    before.captured_by(last).is_some() && candidate.to() == last.to()
}

/// What is seen of the position at once.
struct Glance<'a> {
    game: &'a Game,
    position: &'a Position,
    evaluation: i32,
    evaluator: Evaluator,
    /// The mover's pieces that the opponent threatens to win.
    in_danger: Bitboard,
}

impl Glance<'_> {
    fn features(&mut self, candidate: Move) -> Features {
        let mut features = Features::default();
        let next = self.position.after(candidate);
        features.mark_if(Feature::Checks, next.is_check());
        features.mark_if(Feature::Mates, next.is_checkmate());
        if candidate.kind() == MoveKind::Castle {
            features.mark(Feature::Castles);
        } else {
            self.add_geometry(&mut features, candidate);
            self.add_material(&mut features, candidate);
            self.add_recent_moves(&mut features, candidate);
        }
        if see_at_least(self.position, candidate, 0) {
            self.add_purpose(&mut features, candidate, &next);
        }
        features
    }

    fn add_geometry(&self, features: &mut Features, candidate: Move) {
        let position = self.position;
        let mover = position.turn();
        let role = candidate.role();
        let from = candidate.from();
        let to = candidate.to();
        let rank = |square: Square| mover.rank_ahead(square.rank());
        let from_king = |square: Square| f32::from(square.distance(position.king(!mover)));
        let pieces =
            position.occupied() ^ position.by_role(Role::Pawn) ^ position.by_role(Role::King);
        let can_castle =
            CastlingSide::ALL.into_iter().any(|side| position.castling_rook(mover, side).is_some());
        features.mark(Feature::ToFile(role, to.file()));
        features.mark(Feature::ToRank(role, rank(to)));
        features.mark_if(Feature::Develops(role), rank(from) == 0 && rank(to) > 0);
        features.mark_if(Feature::Retreats(role), advance(position, candidate) < 0);
        features.mark_if(Feature::MovesInEndgame(role), pieces.len() <= ENDGAME_PIECES);
        features.add(Feature::Travels(role), f32::from(from.distance(to) - 1));
        features.add(Feature::NearsKing(role), from_king(from) - from_king(to));
        features.mark_if(Feature::ForfeitsCastling, role == Role::King && can_castle);
    }

    fn add_material(&self, features: &mut Features, candidate: Move) {
        let gains = |centipawns| see_at_least(self.position, candidate, centipawns);
        if let Some(victim) = self.position.captured_by(candidate) {
            features.mark(Feature::Captures(victim.role));
            features.mark_if(Feature::Trades(candidate.role()), gains(0) && !gains(100));
            features.mark_if(Feature::WinsPawn, gains(100));
            features.mark_if(Feature::WinsPiece, gains(200));
        }
        features.mark_if(Feature::LosesPawn, !gains(0));
        features.mark_if(Feature::LosesPiece, !gains(-100));
        if let Some(role) = candidate.promotion() {
            features.mark_if(Feature::Queens, role == Role::Queen);
            features.mark_if(Feature::Underpromotes, role != Role::Queen);
        }
    }

    fn add_recent_moves(&self, features: &mut Features, candidate: Move) {
        let from = candidate.from();
        let to = candidate.to();
        let mut recent = self.game.moves().iter().rev();
        if let Some(theirs) = recent.next() {
            let their_square = theirs.landing();
            features.mark_if(Feature::CapturesLastMoved, to == their_square);
            features.mark_if(Feature::Recaptures, is_recapture(self.game, candidate));
            features.add(Feature::StartsFarFromLastMove, f32::from(from.distance(their_square)));
            features.add(Feature::EndsFarFromLastMove, f32::from(to.distance(their_square)));
        }
        if let Some(ours) = recent.next()
            && ours.landing() == from
        {
            features.mark(Feature::MovesAgain);
            features.mark_if(Feature::Returns, to == ours.from());
        }
    }

    /// What a safe move achieves.
    fn add_purpose(&mut self, features: &mut Features, candidate: Move, next: &Position) {
        let role = candidate.role();
        let to = candidate.landing();
        let them = next.turn();
        features.mark_if(Feature::Rescues(role), self.in_danger.contains(candidate.from()));
        let attacked = attacks::blocked_by(role.of(!them), to, next.occupied());
        for target in attacked & next.by_color(them) & !next.by_role(Role::King) {
            let victim = next.role_at(target).unwrap_or(Role::Pawn);
            let is_loose = next.attackers(target, them, next.occupied()).is_empty();
            features
                .mark_if(Feature::Threatens(victim), is_loose || victim.points() > role.points());
            let has_just_moved =
                self.game.moves().last().is_some_and(|last| last.landing() == target);
            features.mark_if(Feature::AttacksLastMoved, has_just_moved);
        }
        if self.position.captured_by(candidate).is_none() {
            let is_ignored = self.in_danger.any() && (self.in_danger & winnable(next)).any();
            features.mark_if(Feature::IgnoresThreat, is_ignored);
            let gain = -self.evaluator.evaluate(next) - self.evaluation;
            let gain = gain.clamp(-MAX_IMPROVEMENT, MAX_IMPROVEMENT);
            features.add(Feature::Improves, gain as f32 / 100.0);
        }
    }
}

/// The squares on which the side to move wins material by a capture.
fn winnable(position: &Position) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    position.for_each_capture_or_promotion(|capture| {
        if see_at_least(position, capture, 100) {
            squares |= Bitboard::of(capture.to());
        }
    });
    squares
}
