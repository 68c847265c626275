//! What is wrong with a move, and how easy that is to see.

use chess_core::{Game, Move, Position, Role, Score, attacks};

use super::appeal::advance;
use super::{Feature, Features};
use crate::Line;
use crate::search::exchange::see_at_least;

/// Up to about this many centipawns, twice the loss puts a person off twice as much. Beyond it
/// the size matters less and less, since a reply that is overlooked is overlooked whatever it wins.
const SMALL_LOSS: f32 = 60.0;
/// The centipawns that stand for mate at once, and those taken off for each move of delay.
const MATE: i32 = 4_000;
const MATE_DELAY: i32 = 100;
/// A lead of this many centipawns has decided the game.
const DECISIVE: f32 = 600.0;

/// How a move falls short of the best.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawback {
    /// How much it loses, on a logarithmic scale; 0 for the best move.
    pub size: f32,
    /// What makes the loss easy or hard to see.
    pub visibility: Features,
}

impl Drawback {
    /// The drawback of the first move of `line`, in a `game` whose best line is `best`.
    pub fn of(game: &Game, line: &Line, best: &Line) -> Self {
        let position = game.position();
        let lead = centipawns(best.score) as f32;
        let loss = (lead - centipawns(line.score) as f32).max(0.0);
        let mut visibility = Features::default();
        visibility.mark(Feature::Drawback);
        visibility.add(Feature::Ahead, (lead / DECISIVE).clamp(0.0, 1.0));
        visibility.add(Feature::Behind, (-lead / DECISIVE).clamp(0.0, 1.0));
        let best_gains = |centipawns| see_at_least(position, best.first_move(), centipawns);
        visibility.mark_if(Feature::MissesCapture, best_gains(100));
        visibility.mark_if(Feature::MissesSacrifice, !best_gains(0));
        if let [candidate, reply, ..] = *line.moves() {
            add_reply(&mut visibility, game, candidate, reply);
        }
        Self { size: (loss / SMALL_LOSS).ln_1p(), visibility }
    }

    /// How much it puts off a person of ordinary care. It is never negative.
    pub(super) fn weight(&self) -> f32 {
        self.size * self.visibility.weighted_sum().exp()
    }
}

/// A score as one number, in which a quicker mate is worth more.
pub(crate) fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(lead) => lead.clamp(-MATE / 2, MATE / 2),
        Score::Mate(moves) => moves.signum() * (MATE - MATE_DELAY * moves.abs().min(15)),
    }
}

/// Adds what makes the opponent's best `reply` to `candidate` easy or hard to see.
fn add_reply(features: &mut Features, game: &Game, candidate: Move, reply: Move) {
    let next = game.position().after(candidate);
    let outcome = next.after(reply);
    features.mark_if(Feature::ReplyChecks, outcome.is_check());
    features.mark_if(Feature::ReplyMates, outcome.is_checkmate());
    if next.captured_by(reply).is_none() {
        return;
    }
    let takes_moved_piece = reply.to() == candidate.landing();
    // Taking back after a fair trade wins nothing.
    let wins_material = if takes_moved_piece {
        !see_at_least(game.position(), candidate, 0)
    } else {
        see_at_least(&next, reply, 100)
    };
    if !wins_material {
        features.mark(Feature::ReplyStartsCombination);
        return;
    }
    let theirs = game.moves().last();
    let path = attacks::between(reply.from(), reply.to());
    let was_blocked = |mover: &Move| path.contains(mover.from());
    features.mark_if(Feature::ReplyWinsMovedPiece, takes_moved_piece);
    features.mark_if(Feature::ReplyWinsOtherPiece, !takes_moved_piece);
    features
        .mark_if(Feature::ReplyByLastMoved, theirs.is_some_and(|last| last.to() == reply.from()));
    features.mark_if(Feature::ReplyByPawn, reply.role() == Role::Pawn);
    features.mark_if(Feature::ReplyIsLong, reply.from().distance(reply.to()) >= 4);
    features.mark_if(Feature::ReplyIsBackward, advance(&next, reply) < 0);
    features.mark_if(
        Feature::ReplyIsDiscovered,
        theirs.into_iter().chain([&candidate]).any(was_blocked),
    );
    features.mark_if(
        Feature::DefenderLeft,
        !takes_moved_piece && defends(game.position(), candidate, reply),
    );
}

/// Whether the piece that `candidate` moves guards the square that `reply` takes on.
fn defends(position: &Position, candidate: Move, reply: Move) -> bool {
    position.attackers(reply.to(), position.turn(), position.occupied()).contains(candidate.from())
}
