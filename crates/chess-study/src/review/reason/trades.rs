//! Trades that a move makes, allows or misses.

use chess_core::{Color, PlacedPiece, Position, Role, Score};

use super::case::{Case, Prospect};
use super::claim::ClaimedOutcome;
use super::features::{self, major_and_minor_pieces};
use super::standing::Standing;
use super::{Cause, Reason};
use crate::motifs::board::Pin;
use crate::motifs::placed;
use crate::review::winning_chances;

/// An even trade of pieces near the start of a line.
struct Trade {
    /// The ply that takes back.
    ply: usize,
    /// What the mover gives, and gets.
    given: Role,
    gained: Role,
}

impl Trade {
    /// The trade that the first move of the prospect's line makes or offers, if the other line
    /// keeps one of those pieces on the board.
    fn at_start(prospect: Prospect) -> Option<Self> {
        let line = prospect.line;
        (0..2).find_map(|ply| {
            let first = line.taken(ply)?;
            let second = line.taken(ply + 1)?;
            let roles = [first.piece.role, second.piece.role];
            let is_even = roles[0].points() == roles[1].points() && roles[0] != Role::Pawn;
            let is_on_its_square = [first.square, second.square] == [line.move_at(0).to(); 2];
            let gained = roles[ply];
            let given = roles[1 - ply];
            let is_made_anyway =
                prospect.same_capture(ply).and(prospect.same_capture(ply + 1)).is_some();
            (is_even && is_on_its_square && !is_made_anyway).then_some(Self {
                ply: ply + 1,
                given,
                gained,
            })
        })
    }
}

/// A trade into an ending whose result is not that of the other line.
pub(super) fn into_ending(case: &Case) -> Option<Reason> {
    if Standing::of(case.before) <= Standing::of(case.after) {
        return None;
    }
    allowed_ending(case).or_else(|| missed_ending(case))
}

fn allowed_ending(case: &Case) -> Option<Reason> {
    let prospect = case.allowed();
    let (ply, ending) = ending_reached(prospect)?;
    let (ending_cause, result, outcome) = match Standing::of(case.after) {
        Standing::Losing => (Cause::LostEnding, "lost", ClaimedOutcome::Win(!case.mover)),
        Standing::Level if is_dead_level(case.after) => {
            (Cause::DrawnEnding, "drawn", ClaimedOutcome::Draw)
        }
        _ => return None,
    };
    let words = format!("trades into a {result} {ending} after {}", prospect.text(ply));
    Some(Reason::of_fault(ending_cause, words).claiming(prospect.claim(ply, outcome)))
}

fn missed_ending(case: &Case) -> Option<Reason> {
    let prospect = case.missed();
    let (ply, ending) = ending_reached(prospect)?;
    let (result, outcome) = match Standing::of(case.before) {
        Standing::Winning => ("won", ClaimedOutcome::Win(case.mover)),
        Standing::Level if is_dead_level(case.before) => ("drawn", ClaimedOutcome::Draw),
        _ => return None,
    };
    let words = format!("misses {}, which trades into a {result} {ending}", prospect.text(ply));
    Some(Reason::of_contrast(Cause::MissedTrade, words).claiming(prospect.claim(ply, outcome)))
}

fn is_dead_level(score: Score) -> bool {
    (winning_chances(score) - 50.0).abs() < 4.0
}

/// The ply that completes a trade into an ending which the other line stays out of, and its name.
fn ending_reached(prospect: Prospect) -> Option<(usize, &'static str)> {
    let line = prospect.line;
    let other = prospect.other;
    let ply = (1..line.len().min(4)).find(|&ply| {
        let takes_piece = |ply| line.taken(ply).is_some_and(|it| it.piece.role != Role::Pawn);
        takes_piece(ply - 1) && takes_piece(ply) && line.gain_between(ply - 1, ply + 1).abs() <= 2
    })?;
    let ending = ending_name(line.after(ply))?;
    let is_reached_anyway = ending_name(other.reached_in(ply + 2)) == Some(ending);
    (!is_reached_anyway).then_some((ply, ending))
}

fn ending_name(position: &Position) -> Option<&'static str> {
    let [white, black] = Color::ALL.map(|side| major_and_minor_pieces(position, side));
    if white.several() || black.several() {
        return None;
    }
    let squares = [white.first(), black.first()];
    Some(match squares.map(|square| position.role_at(square?)) {
        [None, None] => "pawn ending",
        [Some(Role::Rook), Some(Role::Rook)] => "rook ending",
        [Some(Role::Queen), Some(Role::Queen)] => "queen ending",
        [Some(Role::Knight), Some(Role::Knight)] => "knight ending",
        [Some(Role::Bishop), Some(Role::Bishop)] => "bishop ending",
        _ => "ending",
    })
}

/// Two minor pieces given for a rook, which the count of pawns takes for a fair trade.
pub(super) fn two_pieces_for_rook(case: &Case) -> Option<Reason> {
    let line = &case.worse;
    let taken = |ply| line.taken(ply).map(|taken| taken.piece.role);
    let is_minor = |ply| matches!(taken(ply), Some(Role::Knight | Role::Bishop));
    if !(taken(0) == Some(Role::Pawn) && is_minor(1) && taken(2) == Some(Role::Rook) && is_minor(3))
    {
        return None;
    }
    let prospect = case.allowed();
    let words = format!("gives two pieces for a rook and a pawn after {}", prospect.text(3));
    Some(
        Reason::of_fault(Cause::BadTrade, words)
            .claiming(prospect.claim(3, ClaimedOutcome::BestPlay)),
    )
}

/// A trade that ends an attack or a pin: the mover's, or in the better line the opponent's.
pub(super) fn relieving(case: &Case) -> Option<Reason> {
    compare(case, eases_defence, ends_attack)
}

/// A trade that goes against a rule of thumb, or a missed one that follows it.
pub(super) fn by_rule(case: &Case) -> Option<Reason> {
    helps_development(case).or_else(|| compare(case, drawback, merit))
}

/// What the board shows about a trade.
type Remark = fn(&Case, &Trade) -> Option<String>;

/// A trade that only one of the lines makes.
fn compare(case: &Case, drawback: Remark, merit: Remark) -> Option<Reason> {
    match (Trade::at_start(case.allowed()), Trade::at_start(case.missed())) {
        (Some(trade), None) => {
            let words = drawback(case, &trade)?;
            let claim = case.allowed().claim(trade.ply, ClaimedOutcome::BestPlay);
            Some(Reason::of_fault(Cause::BadTrade, words).claiming(claim))
        }
        (None, Some(trade)) => {
            let words = format!("misses {}, which {}", case.best_san(), merit(case, &trade)?);
            let claim = case.missed().claim(trade.ply, ClaimedOutcome::BestPlay);
            Some(Reason::of_contrast(Cause::MissedTrade, words).claiming(claim))
        }
        _ => None,
    }
}

fn eases_defence(case: &Case, trade: &Trade) -> Option<String> {
    let position = case.position;
    let is_pinned = |&piece: &PlacedPiece| {
        Pin::on(case.better.after(0), piece).is_some_and(|pin| pin.behind.piece.role >= Role::Queen)
    };
    if let Some(pinned) = case.worse.taken(0).filter(is_pinned) {
        return Some(format!("trades off {} instead of keeping it pinned", placed(pinned)));
    }
    let king_attackers = features::king_attackers(position, case.mover);
    let is_attacking = features::attacking_plies(&case.better, case.mover).count() > 1
        && features::has_attacking_force(position, case.mover)
        && (trade.given == Role::Queen || king_attackers.contains(case.played.from()));
    is_attacking.then(|| format!("trades {}, which takes the pressure off the king", traded(trade)))
}

fn ends_attack(case: &Case, trade: &Trade) -> Option<String> {
    let king_attackers = features::king_attackers(case.position, !case.mover);
    let is_ended = features::attacking_plies(&case.worse, !case.mover).count() > 1
        && features::has_attacking_force(case.position, !case.mover)
        && (trade.gained == Role::Queen || king_attackers.contains(case.best.to()));
    is_ended.then(|| format!("trades {} and takes the pressure off the king", traded(trade)))
}

/// An exchange, of pawns or pieces, in which the opponent takes back with a piece that was at home.
fn helps_development(case: &Case) -> Option<Reason> {
    let reply = case.reply()?;
    let opponent = !case.mover;
    let is_helpful = case.worse.taken(0).is_some()
        && reply.to() == case.played.to()
        && case.worse.gain_between(0, 2) == 0
        && features::develops(reply, opponent)
        && case.allowed().same_capture(0).is_none();
    if !is_helpful {
        return None;
    }
    let answer = case.worse.san(1);
    let words = format!("only helps {opponent}, as {answer} brings the {} into play", reply.role());
    let claim = case.allowed().claim(1, ClaimedOutcome::BestPlay);
    Some(Reason::of_fault(Cause::BadTrade, words).claiming(claim))
}

fn drawback(case: &Case, trade: &Trade) -> Option<String> {
    let has_pair = case.position.pieces(case.mover, Role::Bishop).several();
    if features::material(case.position, case.mover) < -1 && !case.takes_back(case.played) {
        Some(format!("trades {} while behind in material", traded(trade)))
    } else if has_pair && trade.given == Role::Bishop && trade.gained == Role::Knight {
        Some("gives up the pair of bishops".to_owned())
    } else {
        None
    }
}

fn merit(case: &Case, trade: &Trade) -> Option<String> {
    if features::material(case.position, case.mover) > 1 {
        return Some(format!("trades {} while ahead in material", traded(trade)));
    }
    let removed = case.better.taken(0);
    let advanced = removed.filter(|it| features::rank_for(!case.mover, it.square) > 4)?;
    Some(format!("trades off the advanced {} on {}", advanced.piece.role, advanced.square))
}

/// `queens`, or `a bishop for a knight`.
fn traded(trade: &Trade) -> String {
    if trade.given == trade.gained {
        format!("{}s", trade.given)
    } else {
        format!("a {} for a {}", trade.given, trade.gained)
    }
}
