//! The catalogue itself: a table that the build script makes, and that needs no loading.

use chess_core::{Bitboard, Color, Position, Role};

use super::Opening;
use super::key::Layout;

#[expect(clippy::unreadable_literal, reason = "the build script writes these numbers")]
static CATALOGUE: Catalogue = include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

struct Catalogue {
    /// The key of each named position, in rising order.
    keys: &'static [u64],
    /// Where the opening of each key starts in the text, and then where the last one ends.
    offsets: &'static [u32],
    /// Each opening's code and then its name, with nothing between.
    text: &'static str,
}

/// The opening that has exactly this position, if there is one.
pub fn at(position: &Position) -> Option<Opening> {
    let index = CATALOGUE.keys.binary_search(&layout(position).key()).ok()?;
    let start = CATALOGUE.offsets[index] as usize;
    let end = CATALOGUE.offsets[index + 1] as usize;
    let (eco, name) = CATALOGUE.text[start..end].split_at("A00".len());
    Some(Opening { eco, name })
}

fn layout(position: &Position) -> Layout {
    Layout {
        by_role: Role::ALL.map(|role| position.by_role(role).0),
        white: position.by_color(Color::White).0,
        castling_rooks: position.castling_rooks().0,
        en_passant: position.en_passant().map_or(Bitboard::EMPTY, Bitboard::of).0,
        is_white_to_move: position.turn() == Color::White,
    }
}
