//! What a line wins, and where in it the winning is over.

use std::fmt;

use chess_core::{Move, Position, Role};

use super::{PlayedLine, board, words};

/// How many plies a line may take to win a pawn, and to win more. Further off, an engine's line is
/// one possibility among many, and no longer the reason.
const PAWN_HORIZON: usize = 6;
const PIECE_HORIZON: usize = 14;

/// For how many more plies a gain must last.
const HOLD: usize = 4;

/// The pieces that change hands in a line, without even trades. It prints as `a rook for a pawn`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Material {
    won: Vec<Role>,
    lost: Vec<Role>,
    /// What promotions add for the attacker, less what they add for the defender.
    promoted: i32,
}

impl Material {
    /// The attacker's gain in pawns.
    pub fn points(&self) -> i32 {
        let sum = |roles: &[Role]| roles.iter().map(|role| role.points()).sum::<i32>();
        sum(&self.won) - sum(&self.lost) + self.promoted
    }

    /// Whether the attacker gives something up for it.
    pub(super) fn has_cost(&self) -> bool {
        !self.lost.is_empty()
    }

    /// Whether the attacker comes away with a piece that is worth at least this `role`.
    pub(crate) fn includes(&self, role: Role) -> bool {
        self.won.iter().any(|won| won.points() >= role.points())
    }

    /// Whether a piece of this `role` is among what the attacker gives up.
    pub(crate) fn costs(&self, role: Role) -> bool {
        self.lost.contains(&role)
    }

    fn of(play: &PlayedLine, previous: Option<(&Position, Move)>) -> Self {
        let mut material = Self::default();
        let steps = (0..play.len()).map(|ply| (play.before(ply), play.move_at(ply)));
        for (position, played) in previous.into_iter().chain(steps) {
            let is_attacker = position.turn() == play.before(0).turn();
            let promoted = played.promotion().map_or(0, |role| role.points() - 1);
            material.promoted += if is_attacker { promoted } else { -promoted };
            let list = if is_attacker { &mut material.won } else { &mut material.lost };
            list.extend(position.captured_by(played).map(|piece| piece.role));
        }
        material.cancel(|won, lost| won == lost);
        material.cancel(|won, lost| won.points() == lost.points());
        material.won.sort_by(|a, b| b.cmp(a));
        material.lost.sort_by(|a, b| b.cmp(a));
        material
    }

    fn cancel(&mut self, is_even: impl Fn(Role, Role) -> bool) {
        self.won.retain(|&won| {
            let even = self.lost.iter().position(|&lost| is_even(won, lost));
            even.map(|index| self.lost.remove(index)).is_none()
        });
    }
}

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.won[..], &self.lost[..]) {
            (won, lost) if self.promoted != 0 || won.len() + lost.len() > 4 => {
                formatter.write_str("material")
            }
            ([Role::Rook], [Role::Knight | Role::Bishop]) => formatter.write_str("the exchange"),
            (won, []) => formatter.write_str(&words::counted(won)),
            (won, lost) => {
                write!(formatter, "{} for {}", words::counted(won), words::counted(lost))
            }
        }
    }
}

/// The start of `play` that wins material, and what it wins.
///
/// That start ends where both sides next play quietly. A pawn picked up on the way to a piece is not
/// the point, so the first stop with more than a pawn is preferred.
pub(super) fn won(
    play: &PlayedLine,
    previous: Option<(&Position, Move)>,
) -> Option<(PlayedLine, Material)> {
    let owed = previous.map_or(0, |(position, played)| board::immediate_gain(position, played));
    let is_stop = |plies: usize| {
        let rest = (plies..play.len()).skip_while(|&ply| play.before(ply).is_check());
        play.wins_material(plies - 1)
            && !play.wins_material(plies)
            && !rest.take(2).any(|ply| play.wins_material(ply))
    };
    let first_stop = |horizon: usize, least: i32| {
        (1..=play.len().min(horizon)).filter(|&plies| is_stop(plies)).find_map(|plies| {
            let start = play.settled(plies);
            let material = Material::of(&start, previous);
            let lasts = play.material_after(plies + HOLD) - owed >= least;
            (material.points() >= least && lasts).then_some((start, material))
        })
    };
    first_stop(PIECE_HORIZON, 2).or_else(|| first_stop(PAWN_HORIZON, 1))
}

/// The shortest start of `play` whose gain lasts, even if more captures follow at once.
pub(super) fn first_won(
    play: &PlayedLine,
    previous: Option<(&Position, Move)>,
) -> Option<(PlayedLine, Material)> {
    let owed = previous.map_or(0, |(position, played)| board::immediate_gain(position, played));
    let captures = (0..play.len().min(PAWN_HORIZON + 1)).step_by(2);
    captures.filter(|&ply| play.wins_material(ply)).find_map(|ply| {
        let plies = ply + 1 + usize::from(play.is_taken_back(ply));
        let start = play.settled(plies);
        let material = Material::of(&start, previous);
        let kept = (plies..=plies + HOLD).map(|later| play.material_after(later) - owed).min()?;
        (material.points() > 0 && kept >= (material.points() - 1).max(1))
            .then_some((start, material))
    })
}
