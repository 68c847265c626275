//! Trades that a move makes, allows or misses.

use chess_core::{Color, Move, Position, Role, Score};

use super::case::{Case, Prospect};
use super::claim::Outcome;
use super::features::{self, officers};
use super::standing::Standing;
use super::{Cause, Reason};
use crate::motifs::Play;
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
    /// The trade that the first move of `line` makes or offers.
    fn opening(line: &Play) -> Option<Self> {
        (0..2).find_map(|ply| {
            let first = line.taken(ply)?;
            let second = line.taken(ply + 1)?;
            let roles = [first.piece.role, second.piece.role];
            let is_even = roles[0].points() == roles[1].points() && roles[0] != Role::Pawn;
            let is_on_its_square = [first.square, second.square] == [line.move_at(0).to(); 2];
            let gained = roles[ply];
            let given = roles[1 - ply];
            (is_even && is_on_its_square).then_some(Self { ply: ply + 1, given, gained })
        })
    }
}

/// A trade into an ending whose result is not that of the other line.
pub(super) fn into_ending(case: &Case) -> Option<Reason> {
    let before = Standing::of(case.before);
    let after = Standing::of(case.after);
    if let Some((ply, ending)) = ending_reached(case.allowed()) {
        let (kind, result, outcome) = match after {
            Standing::Losing if before > after => {
                (Cause::LostEnding, "lost", Outcome::Win(!case.mover))
            }
            Standing::Level if before > after && is_dead_level(case.after) => {
                (Cause::DrawnEnding, "drawn", Outcome::Draw)
            }
            _ => return None,
        };
        let prospect = case.allowed();
        let words = format!("trades into a {result} {ending} after {}", prospect.text(ply));
        return Some(Reason::of_fault(kind, words).claiming(prospect.claim(ply, outcome)));
    }
    let prospect = case.missed();
    let (ply, ending) = ending_reached(prospect)?;
    let (result, outcome) = match before {
        Standing::Winning if before > after => ("won", Outcome::Win(case.mover)),
        Standing::Level if before > after && is_dead_level(case.before) => ("drawn", Outcome::Draw),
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
    let is_reached_anyway = ending_name(other.before(other.len().min(ply + 2))) == Some(ending);
    (!is_reached_anyway).then_some((ply, ending))
}

fn ending_name(position: &Position) -> Option<&'static str> {
    let [white, black] = Color::ALL.map(|side| officers(position, side));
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
    Some(Reason::of_fault(Cause::BadTrade, words).claiming(prospect.claim(3, Outcome::BestPlay)))
}

/// A trade that only one of the lines makes, where the board shows why it matters.
pub(super) fn of_pieces(case: &Case) -> Option<Reason> {
    match (Trade::opening(&case.worse), Trade::opening(&case.better)) {
        (Some(trade), None) => {
            let words = drawback(case, &trade)?;
            let claim = case.allowed().claim(trade.ply, Outcome::BestPlay);
            Some(Reason::of_fault(Cause::BadTrade, words).claiming(claim))
        }
        (None, Some(trade)) => {
            let words = format!("misses {}, which {}", case.best_san(), merit(case, &trade)?);
            let claim = case.missed().claim(trade.ply, Outcome::BestPlay);
            Some(Reason::of_contrast(Cause::MissedTrade, words).claiming(claim))
        }
        _ => None,
    }
}

fn drawback(case: &Case, trade: &Trade) -> Option<String> {
    let position = case.position;
    let mover = case.mover;
    let pieces = traded(trade);
    let besiegers = features::besiegers(position, mover);
    let has_pair = |position: &Position| position.pieces(mover, Role::Bishop).several();
    let is_attacking = features::blows(&case.better, mover).count() > 1
        && features::has_attacking_force(position, mover)
        && (trade.given == Role::Queen || besiegers.contains(case.played.from()));
    Some(if is_attacking {
        format!("trades {pieces}, which takes the pressure off the king")
    } else if features::material(position, mover) < -1 && !case.takes_back(case.played) {
        format!("trades {pieces} while behind in material")
    } else if has_pair(position) && trade.given == Role::Bishop && trade.gained == Role::Knight {
        "gives up the pair of bishops".to_owned()
    } else if trade.ply == 1 && develops(case.worse.move_at(1), !mover) {
        let recapture = case.worse.move_at(1);
        format!(
            "trades {pieces}, and {} brings {}'s {} into play",
            case.worse.san(1),
            !mover,
            recapture.role()
        )
    } else {
        return None;
    })
}

fn merit(case: &Case, trade: &Trade) -> Option<String> {
    let pieces = traded(trade);
    let besiegers = features::besiegers(case.position, !case.mover);
    let is_attacked = features::blows(&case.worse, !case.mover).count() > 1
        && features::has_attacking_force(case.position, !case.mover);
    let removed = case.better.taken(0);
    if is_attacked && (trade.gained == Role::Queen || besiegers.contains(case.best.to())) {
        Some(format!("trades {pieces} and takes the pressure off the king"))
    } else if features::material(case.position, case.mover) > 1 {
        Some(format!("trades {pieces} while ahead in material"))
    } else {
        let advanced = removed.filter(|it| features::rank_for(!case.mover, it.square) > 4)?;
        Some(format!("trades off the advanced {} on {}", advanced.piece.role, advanced.square))
    }
}

/// `queens`, or `a bishop for a knight`.
fn traded(trade: &Trade) -> String {
    if trade.given == trade.gained {
        format!("{}s", trade.given)
    } else {
        format!("a {} for a {}", trade.given, trade.gained)
    }
}

/// Whether `step` brings a piece off `side`'s first rank.
fn develops(step: Move, side: Color) -> bool {
    !matches!(step.role(), Role::Pawn | Role::King)
        && features::rank_for(side, step.from()) == 1
        && features::rank_for(side, step.to()) > 1
}
