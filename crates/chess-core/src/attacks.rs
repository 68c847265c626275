//! The squares each piece attacks in real chess, from tables that the compiler fills.
//!
//! Sliding pieces use "kindergarten" bitboards. Only the six inner squares of a line can block
//! it; one multiplication gathers them into a number below 64, which indexes a table of answers.
//! The two tables take 8 KiB, so they stay in the processor's nearest cache.

pub use crate::attack_rules::unblocked;
use crate::{Bitboard, Color, Piece, Role, Square};

/// The squares that a pawn of `color` attacks: the two diagonally ahead.
#[inline]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    unblocked(Role::Pawn.of(color), square)
}

/// The squares that a knight attacks.
#[inline]
pub fn knight(square: Square) -> Bitboard {
    unblocked(Role::Knight.of(Color::White), square)
}

/// The squares that a king attacks.
#[inline]
pub fn king(square: Square) -> Bitboard {
    unblocked(Role::King.of(Color::White), square)
}

/// The squares that a bishop attacks, up to and including the first `occupied` one each way.
#[inline]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    across_files(square, rising_diagonal(square), occupied)
        | across_files(square, falling_diagonal(square), occupied)
}

/// The squares that a rook attacks, up to and including the first `occupied` one each way.
#[inline]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let blockers = gather_a_file(occupied.0 >> square.file());
    across_files(square, Bitboard::rank(square.rank()), occupied)
        | Bitboard(ALONG_A_FILE[square.rank() as usize][blockers] << square.file())
}

/// The squares that `piece` attacks in real chess, where the `occupied` squares block it.
#[inline]
pub fn blocked_by(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    // Cutting a queen's and a knight's moves down to this piece's takes no branch on its role.
    unblocked(piece, square) & (bishop(square, occupied) | rook(square, occupied) | knight(square))
}

/// The squares strictly between two on one rank, file or diagonal; otherwise none.
#[inline]
pub fn between(from: Square, to: Square) -> Bitboard {
    // One bit in each bound makes the range of indices between them, in either order.
    let range = (!0 << from.index()) ^ (!0 << to.index());
    line(from, to) & Bitboard(range & !(1 << from.index() | 1 << to.index()))
}

/// The line through two squares from edge to edge, less `from`; none if they share no line.
#[inline]
pub fn line(from: Square, to: Square) -> Bitboard {
    Bitboard(LINES[from.index()][to.index()])
}

/// The rest of the diagonal through `square` that runs like a1–h8.
#[inline]
pub(crate) fn rising_diagonal(square: Square) -> Bitboard {
    Bitboard(RISING[square.index()])
}

/// The rest of the diagonal through `square` that runs like a8–h1.
#[inline]
pub(crate) fn falling_diagonal(square: Square) -> Bitboard {
    Bitboard(FALLING[square.index()])
}

/// Attacks along a rank or diagonal: any line with one square on each file.
#[inline]
fn across_files(square: Square, line: Bitboard, occupied: Bitboard) -> Bitboard {
    line & Bitboard(ACROSS_FILES[square.file() as usize][gather_files(line.0 & occupied.0)])
}

/// Stacks all ranks on the top one, and returns its files b to g.
const fn gather_files(line: u64) -> usize {
    (line.wrapping_mul(Bitboard::file(1).0) >> 58) as usize
}

/// Turns a2 to a7 onto the top rank, by way of the diagonal c2–h7, and returns them.
const fn gather_a_file(squares: u64) -> usize {
    ((squares & Bitboard::file(0).0).wrapping_mul(0x0080_4020_1008_0400) >> 58) as usize
}

/// One step, in files and ranks.
type Direction = (i8, i8);

const ALONG_RANK: [Direction; 2] = [(1, 0), (-1, 0)];
const ALONG_FILE: [Direction; 2] = [(0, 1), (0, -1)];
const ALONG_RISING: [Direction; 2] = [(1, 1), (-1, -1)];
const ALONG_FALLING: [Direction; 2] = [(1, -1), (-1, 1)];
const ALL_LINES: [[Direction; 2]; 4] = [ALONG_RANK, ALONG_FILE, ALONG_RISING, ALONG_FALLING];

static RISING: [u64; 64] = for_each_square(&ALONG_RISING);
static FALLING: [u64; 64] = for_each_square(&ALONG_FALLING);

/// By file and blockers: the attacks along the first rank, repeated on every rank.
static ACROSS_FILES: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut case = 0;
    while case < 8 * 64 {
        let file = case / 64;
        let blockers = (case as u64 % 64) << 1;
        let attacks = slide(Square::at(file as u8, 0), &ALONG_RANK, blockers);
        table[file][gather_files(blockers)] = attacks * Bitboard::file(0).0;
        case += 1;
    }
    table
};

/// By rank and blockers: the attacks along the a-file.
static ALONG_A_FILE: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut case = 0;
    while case < 8 * 64 {
        // The inverse of gathering: spreads six bits over a2 to a7.
        let spread = (case as u64 % 64) * 0x0000_0008_1020_4081;
        let rank = case / 64;
        let blockers = (spread & 0x0000_0101_0101_0101) << 8;
        table[rank][gather_a_file(blockers)] =
            slide(Square::at(0, rank as u8), &ALONG_FILE, blockers);
        case += 1;
    }
    table
};

/// By two squares: the [`line()`] through them.
static LINES: [[u64; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut case = 0;
    while case < 64 * 4 {
        let line = slide(Square::from_index(case / 4), &ALL_LINES[case % 4], 0);
        let mut others = line;
        while others != 0 {
            table[case / 4][others.trailing_zeros() as usize] = line;
            others &= others - 1;
        }
        case += 1;
    }
    table
};

/// By square: where these `steps` lead on an empty board.
const fn for_each_square(steps: &[Direction]) -> [u64; 64] {
    let mut table = [0; 64];
    let mut index = 0;
    while index < 64 {
        table[index] = slide(Square::from_index(index), steps, 0);
        index += 1;
    }
    table
}

/// The plain rule behind these tables: repeat each step until the edge or an occupied square.
const fn slide(from: Square, mut steps: &[Direction], occupied: u64) -> u64 {
    let mut reached = 0;
    while let [(files, ranks), rest @ ..] = steps {
        let mut square = from;
        while let Some(next) = square.offset(*files, *ranks) {
            reached |= Bitboard::of(next).0;
            if Bitboard(occupied).contains(next) {
                break;
            }
            square = next;
        }
        steps = rest;
    }
    reached
}
