//! Makes the table of opening names that `src/openings/catalogue.rs` searches.
//!
//! The `esca` crate carries lichess's catalogue as text, and can name a position but cannot list
//! the positions that it knows. Its text is linked into this program, so the lines of moves are
//! read from there. `esca` then names the end of each line, and confirms that none was missed.

#[path = "src/openings/key.rs"]
mod key;

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use esca::openings::{self, Opening};
use esca::{CLASSIC, Colour, Move, Position, Rank, Role, Square, Variant, Wing};

use crate::key::Layout;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let program = fs::read(env::current_exe()?)?;
    let mut reached = HashMap::new();
    let mut catalogue = BTreeMap::new();
    for moves in String::from_utf8_lossy(&program).lines().filter_map(moves_of_row) {
        if let Some(position) = position_after(moves, &mut reached)
            && let Some(opening) = openings::lookup(&position)
        {
            catalogue.insert(layout(&position).key(), opening);
        }
    }
    assert_eq!(catalogue.len(), openings::count(), "every named position must be found");
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    Ok(fs::write(folder.join("catalogue.rs"), source(&catalogue)?)?)
}

/// A row of the catalogue has a code, a name and moves, with tabs between them.
fn moves_of_row(row: &str) -> Option<&str> {
    let (_, moves) = row.rsplit_once('\t')?;
    moves.starts_with("1. ").then_some(moves)
}

/// Lines share their first moves, so each position is kept in `reached` by the moves to it.
fn position_after(moves: &str, reached: &mut HashMap<String, Position>) -> Option<Position> {
    if let Some(known) = reached.get(moves) {
        return Some(known.clone());
    }
    let Some((earlier, word)) = moves.rsplit_once(' ') else {
        return Some(CLASSIC.start_position(0));
    };
    let mut position = position_after(earlier, reached)?;
    let is_move_number = word.ends_with('.');
    if !is_move_number {
        position = position.play(&CLASSIC, position.parse_san(&CLASSIC, word).ok()?);
    }
    reached.insert(moves.to_owned(), position.clone());
    Some(position)
}

fn layout(position: &Position) -> Layout {
    let mut castling_rooks = 0;
    for (colour, rank) in [(Colour::White, Rank::ALL[0]), (Colour::Black, Rank::ALL[7])] {
        for file in Wing::ALL.iter().filter_map(|&wing| position.castling_rights().of(colour, wing))
        {
            castling_rooks |= Square::new(file, rank).to_set().bits();
        }
    }
    let can_capture = || position.legal_moves(&CLASSIC).iter().any(Move::is_en_passant);
    Layout {
        by_role: Role::ALL.map(|role| position.by_role(role).bits()),
        white: position.by_colour(Colour::White).bits(),
        castling_rooks,
        en_passant: match position.en_passant() {
            Some(square) if can_capture() => square.to_set().bits(),
            _ => 0,
        },
        is_white_to_move: position.side_to_move() == Colour::White,
    }
}

/// The table holds offsets where it could hold references, which a program must fix up at its start.
fn source(catalogue: &BTreeMap<u64, Opening>) -> Result<String> {
    let mut keys = String::new();
    let mut offsets = "0,".to_owned();
    let mut text = String::new();
    for (key, opening) in catalogue {
        text.extend([opening.eco, opening.name]);
        write!(keys, "{key},")?;
        write!(offsets, "{},", text.len())?;
    }
    Ok(format!("Catalogue {{ keys: &[{keys}], offsets: &[{offsets}], text: {text:?} }}"))
}
