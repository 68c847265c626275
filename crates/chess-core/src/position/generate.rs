//! Generating the legal moves.
//!
//! Checks and pins become masks on the destinations, so no illegal move is ever produced. Moves
//! leave in whole sets, which lets one generator both list them and merely count them.

use super::Position;
use crate::{Bitboard, Color, Move, MoveKind, Role, Square, attacks};

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.for_each_legal_move(|legal| moves.push(legal));
        moves
    }

    /// The legal moves of the piece on `square`.
    pub fn legal_moves_from(&self, square: Square) -> Vec<Move> {
        let mut moves = self.legal_moves();
        moves.retain(|legal| legal.from() == square);
        moves
    }

    /// Calls `visit` with every legal move, without allocating.
    #[inline]
    pub fn for_each_legal_move(&self, visit: impl FnMut(Move)) {
        self.generate(self.turn, Selection::All, &mut Lister(visit));
    }

    /// Calls `visit` with every legal capture and promotion, without allocating.
    #[inline]
    pub fn for_each_capture_or_promotion(&self, visit: impl FnMut(Move)) {
        self.generate(self.turn, Selection::CapturesAndPromotions, &mut Lister(visit));
    }

    /// Calls `visit` with the other legal moves, if they end on their role's `targets`. The caller
    /// passes the [`threats`](Self::threats), which a search knows already.
    #[inline]
    pub fn for_each_quiet_move(
        &self,
        targets: [Bitboard; 6],
        threats: Bitboard,
        visit: impl FnMut(Move),
    ) {
        let sink = &mut Lister(visit);
        let occupied = self.occupied();
        let open = !occupied & self.check_mask();
        let [pawn, pieces @ .., _] = targets.map(|targets| targets & open);
        self.pawn_pushes(pawn & !Bitboard::BACK_RANKS, sink);
        self.piece_moves(pieces, sink);
        let king = self.king(self.turn);
        let wanted = targets[Role::King.index()];
        sink.piece(Role::King, king, attacks::king(king) & wanted & !occupied & !threats);
        self.castles(wanted, threats, sink);
    }

    /// The number of legal moves. Much quicker than listing them.
    #[inline]
    pub fn legal_move_count(&self) -> u32 {
        let mut counter = Counter::default();
        // Each arm compiles to its own copy of the generator, with the colour built in.
        match self.turn {
            Color::White => self.generate(Color::White, Selection::All, &mut counter),
            Color::Black => self.generate(Color::Black, Selection::All, &mut counter),
        }
        counter.total()
    }

    /// `us` is the side to move.
    #[inline(always)]
    fn generate(&self, us: Color, selection: Selection, sink: &mut impl MoveSink) {
        let (wanted, wanted_pushes) = match selection {
            Selection::All => (!self.by_color(us), Bitboard::FULL),
            Selection::CapturesAndPromotions => (self.by_color(!us), Bitboard::BACK_RANKS),
        };
        let check_mask = self.check_mask();
        self.pawn_pushes(check_mask & wanted_pushes, sink);
        self.pawn_captures(check_mask, sink);
        self.piece_moves([wanted & check_mask; 4], sink);
        self.king_moves(wanted, selection, sink);
    }

    /// Single and double steps. A step is the change in the square's index: 8 for one rank up.
    #[inline(always)]
    fn pawn_pushes(&self, targets: Bitboard, sink: &mut impl MoveSink) {
        let us = self.turn;
        let empty = !self.occupied();
        let pawns = self.pawns_free_along(Bitboard::file(self.king(us).file()));
        let single = pawns.forward(us) & empty;
        let double = (single & Bitboard::rank(us.rank_ahead(2))).forward(us) & empty;
        sink.pawns([(single & targets, us.pick(8, -8)), (double & targets, us.pick(16, -16))]);
    }

    /// A pinned pawn may capture only along the diagonal that its king stands on.
    #[inline(always)]
    fn pawn_captures(&self, targets: Bitboard, sink: &mut impl MoveSink) {
        let us = self.turn;
        let king = self.king(us);
        let rising = attacks::rising_diagonal(king);
        let falling = attacks::falling_diagonal(king);
        let victims = targets & self.by_color(!us);
        let west = self.pawns_free_along(us.pick(falling, rising)).west().forward(us) & victims;
        let east = self.pawns_free_along(us.pick(rising, falling)).east().forward(us) & victims;
        sink.pawns([(west, us.pick(7, -9)), (east, us.pick(9, -7))]);
        if let Some(square) = self.en_passant {
            self.en_passant_captures(square).for_each(|capture| sink.single(capture));
        }
    }

    /// The pawns that are not pinned, or are pinned on this `line` through the king.
    #[inline]
    fn pawns_free_along(&self, line: Bitboard) -> Bitboard {
        self.pieces(self.turn, Role::Pawn) & (!self.pinned | line)
    }

    /// The `targets` are by role, from knight to queen.
    #[inline(always)]
    fn piece_moves(&self, targets: [Bitboard; 4], sink: &mut impl MoveSink) {
        let [knight, bishop, rook, queen] = targets;
        let occupied = self.occupied();
        let diagonal = |from| attacks::bishop(from, occupied);
        let straight = |from| attacks::rook(from, occupied);
        self.role_moves(Role::Knight, attacks::knight, knight, sink);
        self.role_moves(Role::Bishop, diagonal, bishop, sink);
        self.role_moves(Role::Rook, straight, rook, sink);
        self.role_moves(Role::Queen, |from| diagonal(from) | straight(from), queen, sink);
    }

    #[inline(always)]
    fn role_moves(
        &self,
        role: Role,
        reach: impl Fn(Square) -> Bitboard,
        targets: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        for from in self.pieces(self.turn, role) {
            sink.piece(role, from, reach(from) & targets & self.pin_mask(from));
        }
    }

    #[inline(always)]
    fn king_moves(&self, targets: Bitboard, selection: Selection, sink: &mut impl MoveSink) {
        let king = self.king(self.turn);
        let steps = attacks::king(king) & targets;
        // A king that can castle can also step aside, or else has its rook next to it.
        let beside = attacks::king(king) & self.castling_rooks;
        if (steps | beside).is_empty() {
            return;
        }
        let threats = self.threats();
        sink.piece(Role::King, king, steps & !threats);
        if selection == Selection::All {
            self.castles(Bitboard::FULL, threats, sink);
        }
    }

    /// Castling with those of these `rooks` that have the right.
    #[inline(always)]
    fn castles(&self, rooks: Bitboard, threats: Bitboard, sink: &mut impl MoveSink) {
        for rook in rooks & self.castling_rooks & self.by_color(self.turn) {
            if let Ok(castle) = self.castle_given_threats(rook, threats) {
                sink.single(castle);
            }
        }
    }
}

/// Which of the legal moves to generate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    All,
    CapturesAndPromotions,
}

/// Receives legal moves.
trait MoveSink {
    /// One move: castling, or en passant.
    fn single(&mut self, legal: Move);

    /// The moves of one piece other than a pawn.
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard);

    /// Two sets of targets, each with the step in square index that takes a pawn there.
    fn pawns(&mut self, sets: [(Bitboard, i8); 2]);
}

/// Passes each move to a function.
struct Lister<F>(F);

impl<F: FnMut(Move)> MoveSink for Lister<F> {
    #[inline]
    fn single(&mut self, legal: Move) {
        self.0(legal);
    }

    #[inline]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.0(Move::new(role, from, to, MoveKind::Normal));
        }
    }

    #[inline]
    fn pawns(&mut self, sets: [(Bitboard, i8); 2]) {
        for (targets, step) in sets {
            for to in targets & !Bitboard::BACK_RANKS {
                self.0(Move::new(Role::Pawn, to.stepped(-step), to, MoveKind::Normal));
            }
            for to in targets & Bitboard::BACK_RANKS {
                for role in Role::PROMOTIONS {
                    self.0(Move::new(Role::Pawn, to.stepped(-step), to, MoveKind::Promotion(role)));
                }
            }
        }
    }
}

/// Counts moves per target square, in binary across two bitboards. Portable code has no instruction
/// for counting bits, so adding sets this way and counting once at the end is much cheaper.
#[derive(Default)]
struct Counter {
    /// The low bit of each square's count.
    ones: Bitboard,
    /// The high bit.
    twos: Bitboard,
    /// The moves that are in neither.
    rest: u32,
}

impl Counter {
    #[inline]
    fn add(&mut self, targets: Bitboard) {
        let carry = self.ones & targets;
        let fours = self.twos & carry;
        self.ones ^= targets;
        self.twos ^= carry;
        if fours.any() {
            self.rest += Self::overflow(fours);
        }
    }

    /// Seldom do four moves share a target.
    #[cold]
    #[inline(never)]
    fn overflow(fours: Bitboard) -> u32 {
        4 * fours.len()
    }

    #[inline]
    fn total(&self) -> u32 {
        self.ones.len() + 2 * self.twos.len() + self.rest
    }
}

impl MoveSink for Counter {
    #[inline]
    fn single(&mut self, _: Move) {
        self.rest += 1;
    }

    #[inline]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.add(targets);
    }

    #[inline]
    fn pawns(&mut self, [(first, _), (second, _)]: [(Bitboard, i8); 2]) {
        self.add(first);
        self.add(second);
        // A promotion is four moves, of which one has been counted.
        if ((first | second) & Bitboard::BACK_RANKS).any() {
            self.rest +=
                3 * ((first & Bitboard::BACK_RANKS).len() + (second & Bitboard::BACK_RANKS).len());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Checks `position` and those up to `depth` plies on.
    fn check_split(position: &Position, depth: u8) {
        let all = position.legal_moves();
        let mut parts = Vec::new();
        position.for_each_capture_or_promotion(|legal| parts.push(legal));
        let threats = position.threats();
        position.for_each_quiet_move([Bitboard::FULL; 6], threats, |quiet| parts.push(quiet));
        assert_eq!(parts.len(), all.len(), "{position}");
        assert_eq!(HashSet::<_>::from_iter(&parts), HashSet::from_iter(&all), "{position}");
        if depth > 0 {
            for legal in all {
                check_split(&position.after(legal), depth - 1);
            }
        }
    }

    #[test]
    fn captures_promotions_and_quiet_moves_are_all_the_moves() {
        // Castling, checks, pins, en passant and promotions all come up within three plies.
        for fen in [
            "r3k2r/1P4p1/8/1b3P2/8/2n5/3B2p1/R3K2R b KQkq - 0 1",
            "1rk5/8/8/8/8/8/8/5KR1 w Gb - 0 1",
        ] {
            check_split(&fen.parse().unwrap(), 3);
        }
    }
}
