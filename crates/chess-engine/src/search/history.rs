//! What the search learns as it goes: which moves tend to be good, and where the evaluation errs.

use chess_core::{Bitboard, Color, Move, MoveKind, Position, Role, Square};

use super::value::Value;

/// The circumstances in which a position's moves are tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The moves that led to it, latest first.
    pub(super) moves: [Option<Move>; 2],
    /// The squares that the waiting side attacks. It is left empty at first, and must be filled in
    /// before quiet moves are listed, since it decides where the king may go.
    pub(super) threats: Bitboard,
}

/// Every score stays within this distance of zero.
const LIMIT: i32 = 16_384;
/// A move is known by its role and target square.
const MOVES: usize = 6 * 64;
/// Each end of a quiet move is known by its square, and whether that is attacked.
const ENDS: usize = 2 * 64;
const CORRECTION_BITS: u32 = 13;
/// The units of a correction score that make a centipawn.
const CORRECTION_GRAIN: i32 = 256;

/// The scores for each side.
pub(super) struct History([SideHistory; 2]);

struct SideHistory {
    /// Butterfly history: quiet moves, by their two squares and whether each is attacked.
    quiets: Vec<HistoryScore>,
    /// Continuation history: quiet moves, by each move of the context.
    continuations: [Vec<[HistoryScore; MOVES]>; 2],
    /// Captures and promotions, by victim.
    captures: Vec<[HistoryScore; MOVES]>,
    /// How far searches differed from the evaluation, by each of the [`patterns`].
    corrections: [Vec<HistoryScore>; 4],
}

#[derive(Clone, Copy)]
struct HistoryScore(i16);

impl HistoryScore {
    /// History gravity: the nearer the limit, the less a further step counts, so old evidence fades.
    fn add(&mut self, bonus: i32) {
        self.0 += (bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }

    fn get(self) -> i32 {
        self.0.into()
    }
}

impl History {
    pub(super) fn new() -> Self {
        Self(Color::ALL.map(|_| SideHistory {
            quiets: vec![HistoryScore(0); ENDS * ENDS],
            continuations: std::array::from_fn(|_| vec![[HistoryScore(0); MOVES]; MOVES]),
            captures: vec![[HistoryScore(0); MOVES]; 6],
            corrections: std::array::from_fn(|_| vec![HistoryScore(0); 1 << CORRECTION_BITS]),
        }))
    }

    /// How well each quiet move has done, in general and after the moves of this `context`.
    #[inline]
    pub(super) fn quiet_scores(&self, side: Color, context: Context) -> impl Fn(Move) -> i32 {
        let scores = &self.0[side.index()];
        let following = |back: usize| {
            let last = context.moves[back];
            last.map_or(&[HistoryScore(0); MOVES], |last| {
                &scores.continuations[back][piece_to(last)]
            })
        };
        let quiets = &scores.quiets[..ENDS * ENDS];
        let replies = following(0);
        let follow_ups = following(1);
        move |quiet| {
            quiets[from_to(quiet, context)].get()
                + replies[piece_to(quiet)].get()
                + follow_ups[piece_to(quiet)].get()
        }
    }

    /// How well a capture or promotion has done.
    #[inline]
    pub(super) fn capture_score(&self, position: &Position, capture: Move) -> i32 {
        self.0[position.turn().index()].captures[victim(position, capture)][piece_to(capture)].get()
    }

    /// Credits a move with a `bonus`, or blames it if that is negative.
    pub(super) fn reward(
        &mut self,
        position: &Position,
        context: Context,
        tried: Move,
        bonus: i32,
    ) {
        if is_quiet(position, tried) {
            self.reward_quiet(position.turn(), context, tried, bonus);
        } else {
            let scores = &mut self.0[position.turn().index()];
            scores.captures[victim(position, tried)][piece_to(tried)].add(bonus);
        }
    }

    /// The same for a move known to be quiet.
    pub(super) fn reward_quiet(&mut self, side: Color, context: Context, tried: Move, bonus: i32) {
        let scores = &mut self.0[side.index()];
        scores.quiets[from_to(tried, context)].add(bonus);
        for (table, last) in scores.continuations.iter_mut().zip(context.moves) {
            if let Some(last) = last {
                table[piece_to(last)][piece_to(tried)].add(bonus);
            }
        }
    }

    /// What to add to the evaluation, going by similar positions.
    #[inline]
    pub(super) fn correction(&self, position: &Position, context: Context) -> Value {
        let tables = self.0[position.turn().index()].corrections.iter();
        let scores =
            tables.zip(patterns(position, context)).map(|(table, pattern)| table[pattern].get());
        scores.sum::<i32>() / CORRECTION_GRAIN
    }

    /// Notes that a search to `depth` came out `error` above the static evaluation.
    pub(super) fn correct(
        &mut self,
        position: &Position,
        context: Context,
        depth: i32,
        error: Value,
    ) {
        let bonus = (error * depth * 3).clamp(-LIMIT / 4, LIMIT / 4);
        let tables = self.0[position.turn().index()].corrections.iter_mut();
        for (table, pattern) in tables.zip(patterns(position, context)) {
            table[pattern].add(bonus);
        }
    }
}

/// Whether a move neither captures nor promotes.
#[inline]
pub(super) fn is_quiet(position: &Position, candidate: Move) -> bool {
    match candidate.kind() {
        MoveKind::Normal => !position.occupied().contains(candidate.to()),
        MoveKind::Castle | MoveKind::Pass => true,
        MoveKind::Promotion(_) | MoveKind::EnPassant => false,
    }
}

/// A move's index by its role and target square.
fn piece_to(played: Move) -> usize {
    played.role().index() * 64 + played.to().index()
}

/// A quiet move's index by its two squares, and whether each is attacked.
fn from_to(quiet: Move, context: Context) -> usize {
    let end = |square: Square| 2 * square.index() + usize::from(context.threats.contains(square));
    end(quiet.from()) * ENDS + end(quiet.to())
}

/// No king is ever captured, so its row serves the promotions that capture nothing.
fn victim(position: &Position, capture: Move) -> usize {
    position.captured_by(capture).map_or(Role::King, |piece| piece.role).index()
}

/// Hashes of the pawn structure, of where each side's other pieces stand, and of the last moves.
#[inline]
fn patterns(position: &Position, context: Context) -> [usize; 4] {
    let hash = |bits: u64| {
        let mixed = (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> (64 - CORRECTION_BITS)) as usize
    };
    let pawns = position.by_role(Role::Pawn);
    let [white, black] = Color::ALL.map(|color| position.by_color(color) & !pawns);
    let moves =
        context.moves.into_iter().fold(0, |key, last| MOVES * key + last.map_or(0, piece_to));
    [pawns.0, white.0, black.0, moves as u64].map(hash)
}
