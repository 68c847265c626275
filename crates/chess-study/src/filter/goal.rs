//! What a main line may reach, and how to tell early that it never will.
//!
//! Captures and pawn moves cannot be undone. A game that has fewer pieces or pawns than its goal,
//! or has moved a pawn that the goal has at home, need not be read any further.

use std::str::FromStr;

use chess_core::pgn::{MainLine, Reader};
use chess_core::{Bitboard, Color, Position, Role};

use super::{ConditionError, Unreadable};

/// Something that a game has to reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The same pieces, side to move, and rights to castle and capture en passant.
    Position(Position),
    /// Just these pieces, on any squares.
    Material(Material),
}

impl Goal {
    /// Follows `line` as far as the goal, and says whether it got there.
    pub(crate) fn advance(&self, line: &mut MainLine<'_>) -> Result<bool, Unreadable> {
        let mut may_have_changed = true;
        loop {
            let position = line.position();
            let (is_reached, is_lost) = match self {
                Self::Position(goal) => (
                    position.key() == goal.key() && position.repeats(goal),
                    may_have_changed && !may_lead_to(position, goal),
                ),
                Self::Material(goal) if may_have_changed => {
                    let material = Material::of(position);
                    (material == *goal, !material.may_become(goal))
                }
                Self::Material(_) => (false, false),
            };
            if is_reached || is_lost || line.next_move()?.is_none() {
                return Ok(is_reached);
            }
            may_have_changed = line.position().halfmove_clock() == 0;
        }
    }
}

fn may_lead_to(position: &Position, goal: &Position) -> bool {
    Color::ALL.into_iter().all(|side| {
        let [pawns, goal_pawns] = [position, goal].map(|board| board.pieces(side, Role::Pawn));
        (goal_pawns & Bitboard::rank(side.rank_ahead(1)) & !pawns).is_empty()
            && pawns.len() >= goal_pawns.len()
            && position.by_color(side).len() >= goal.by_color(side).len()
    })
}

/// How many pieces of each role each side has. It parses from `KRPvKR`, White's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material([[u8; 6]; 2]);

impl Material {
    fn of(position: &Position) -> Self {
        Self(Color::ALL.map(|side| Role::ALL.map(|role| position.pieces(side, role).len() as u8)))
    }

    /// Each piece that is lacking has to come from a pawn that is to spare.
    fn may_become(&self, goal: &Self) -> bool {
        self.0.iter().zip(goal.0).all(|(counts, wanted)| {
            let lacking: u8 = (1..6).map(|role| wanted[role].saturating_sub(counts[role])).sum();
            counts[Role::Pawn.index()] >= wanted[Role::Pawn.index()] + lacking
        })
    }
}

impl FromStr for Material {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        let side = |letters: &str| {
            let mut counts = [0_u8; 6];
            for letter in letters.trim().bytes() {
                let count = &mut counts[Role::from_letter(letter)?.index()];
                *count = count.checked_add(1)?;
            }
            let kings = std::mem::replace(&mut counts[Role::King.index()], 1);
            let total: u32 = counts.into_iter().map(u32::from).sum();
            (kings <= 1 && total <= 16 && !letters.trim().is_empty()).then_some(counts)
        };
        let capitals = text.to_ascii_uppercase();
        let sides = capitals.split_once("VS").or_else(|| capitals.split_once('V'));
        let counts = sides.and_then(|(white, black)| Some([side(white)?, side(black)?]));
        counts.map(Self).ok_or_else(|| ConditionError::Material(text.to_owned()))
    }
}

/// The position after `moves`, which are PGN such as `1. e4 c5`.
///
/// # Errors
///
/// If they are not the moves of one game, or one of them cannot be played.
pub fn position_after(moves: &str) -> Result<Position, ConditionError> {
    // With a tag in front, a bad first move is reported as that, and not as a file of another kind.
    let text = format!("[Result \"*\"]\n{moves}");
    let mut games = Reader::new(text.as_bytes());
    let (Some(Ok(game)), None) = (games.next(), games.next()) else {
        return Err(ConditionError::SeveralGames);
    };
    let report = game.check();
    if let Some(fault) = report.faults().next() {
        return Err(ConditionError::Moves(fault.to_string()));
    }
    report.position.ok_or(ConditionError::SeveralGames)
}
