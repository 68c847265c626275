//! What the pieces on the board are worth, and whether they can still mate.

use super::Position;
use crate::{Bitboard, Color, Role};

impl Position {
    /// White's material less Black's, in pawns.
    pub fn material_balance(&self) -> i32 {
        let count = |color, role| self.pieces(color, role).len() as i32;
        let lead = |role: Role| count(Color::White, role) - count(Color::Black, role);
        Role::ALL.into_iter().map(|role| role.points() * lead(role)).sum()
    }

    /// Whether, given both sides' material, `color` could mate with the opponent's help.
    pub fn could_mate(&self, color: Color) -> bool {
        let [pawns, knights, bishops, rooks, queens, kings] = self.by_role;
        let ours = self.by_color(color) & !kings;
        if ours.is_empty() {
            false
        } else if (ours & (pawns | rooks | queens)).any() {
            true
        } else if (ours & knights).any() {
            // A lone knight needs the king hemmed in by its own piece, and a queen there could
            // always take the knight.
            ours.several() || (self.by_color(!color) & !kings & !queens).any()
        } else {
            // Bishops of one colour need the other colour's squares blocked, by a piece that cannot
            // step into the check as a rook or queen would.
            let on_both_colors =
                (bishops & Bitboard::LIGHT).any() && (bishops & !Bitboard::LIGHT).any();
            on_both_colors || (pawns | knights).any()
        }
    }

    /// Whether neither side has the material to mate.
    pub fn is_insufficient_material(&self) -> bool {
        !self.could_mate(Color::White) && !self.could_mate(Color::Black)
    }
}
