//! Counting what was played from one position.

use std::cmp::Reverse;

use chess_core::pgn::GameText;
use chess_core::{Color, GameResult, Move, Position};

use crate::filter::{Goal, Header, Unreadable};

/// One game's stay in a position. A game that comes back to it counts only the first time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// What was played there; `None` if the game ended there.
    pub played: Option<Move>,
    /// How the game ended.
    pub result: GameResult,
    /// The rating of the player to move.
    pub rating: Option<u16>,
}

impl Visit {
    /// The visit of `game` to `position`, if its main line gets there.
    ///
    /// # Errors
    ///
    /// If a fault hides whether it does, what was played there, or the result.
    pub fn of(game: &GameText, position: &Position) -> Result<Option<Self>, Unreadable> {
        let mut line = game.main_line()?;
        if !Goal::Position(position.clone()).advance(&mut line)? {
            return Ok(None);
        }
        let played = line.next_move()?;
        let header = Header::of(game);
        Ok(Some(Self { played, result: header.result()?, rating: header.rating(position.turn()) }))
    }
}

/// How some games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// All of them, the unfinished included.
    pub games: u64,
    /// Those that White won.
    pub white: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// Those that Black won.
    pub black: u64,
    rated_games: u64,
    rating_sum: u64,
}

impl Tally {
    /// The mean rating of the player to move, over the games that give one.
    pub fn mean_rating(&self) -> Option<u16> {
        let mean = (self.rating_sum + self.rated_games / 2).checked_div(self.rated_games)?;
        Some(mean as u16)
    }

    /// Divides `whole` among White's wins, the draws and Black's wins, in parts that add up to it:
    /// 100 gives percentages. `None` if no game has a result.
    pub fn shares(&self, whole: u16) -> Option<[u16; 3]> {
        let finished = self.white + self.draws + self.black;
        let scaled = [self.white, self.draws, self.black].map(|count| count * u64::from(whole));
        let mut shares = [0; 3];
        for (share, scaled) in shares.iter_mut().zip(scaled) {
            *share = scaled.checked_div(finished)? as u16;
        }
        let mut by_remainder = [0, 1, 2];
        by_remainder.sort_by_key(|&part| Reverse(scaled[part] % finished));
        let left_over = whole - shares.iter().sum::<u16>();
        by_remainder.into_iter().take(left_over.into()).for_each(|part| shares[part] += 1);
        Some(shares)
    }

    fn add(&mut self, visit: Visit) {
        self.games += 1;
        match visit.result {
            GameResult::Win(Color::White) => self.white += 1,
            GameResult::Draw => self.draws += 1,
            GameResult::Win(Color::Black) => self.black += 1,
            GameResult::Unfinished | GameResult::DoubleForfeit => {}
        }
        if let Some(rating) = visit.rating {
            self.rated_games += 1;
            self.rating_sum += u64::from(rating);
        }
    }
}

/// A move, and the games in which it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Continuation {
    /// The move.
    pub played: Move,
    /// The move in Standard Algebraic Notation.
    pub san: String,
    /// How the games ended.
    pub tally: Tally,
}

/// What was played from one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statistics {
    position: Position,
    total: Tally,
    continuations: Vec<Continuation>,
}

impl Statistics {
    /// Those of no games.
    pub fn new(position: Position) -> Self {
        Self { position, total: Tally::default(), continuations: Vec::new() }
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Every game that reached the position, also those that ended there.
    pub fn total(&self) -> &Tally {
        &self.total
    }

    /// The moves, the commonest first, and those that are equally common in alphabetical order.
    pub fn continuations(&self) -> &[Continuation] {
        &self.continuations
    }

    /// Counts a visit to this position.
    pub fn add(&mut self, visit: Visit) {
        self.total.add(visit);
        let Some(played) = visit.played else { return };
        let moves = &mut self.continuations;
        let mut place =
            moves.iter().position(|known| known.played == played).unwrap_or_else(|| {
                let san = self.position.san(played);
                moves.push(Continuation { played, san, tally: Tally::default() });
                moves.len() - 1
            });
        moves[place].tally.add(visit);
        while place > 0 && rank(&moves[place]) < rank(&moves[place - 1]) {
            moves.swap(place - 1, place);
            place -= 1;
        }
    }
}

fn rank(continuation: &Continuation) -> impl Ord {
    (Reverse(continuation.tally.games), &continuation.san)
}
