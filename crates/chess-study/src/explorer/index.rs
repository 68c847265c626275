//! Every position of many games, in four bytes each.
//!
//! The index is no more than the low halves of the positions' keys, game after game, which the
//! processor searches at the speed of memory. It needs no moves: the key that comes next says which
//! was played. That also rules out chance, since both halves would have to match by accident.

use std::ops::Range;

use chess_core::pgn::GameText;
use chess_core::{Color, GameResult, Move, Position};

use super::Visit;
use crate::filter::Header;

/// The main lines of some games, which are numbered from 0 in the order that they were added.
#[derive(Clone, Debug, Default)]
pub struct Index {
    /// For each game, the low half of each position's key and then the high half of the last.
    keys: Vec<u32>,
    games: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    keys: Range<usize>,
    result: GameResult,
    ratings: [Option<u16>; 2],
}

impl Index {
    /// Adds `game` as far as it can be read. One with no start position gets only its number.
    pub fn push(&mut self, game: &GameText) {
        let start = self.keys.len();
        if let Ok(mut line) = game.main_line() {
            self.keys.push(line.position().key() as u32);
            while let Ok(Some(_)) = line.next_move() {
                self.keys.push(line.position().key() as u32);
            }
            self.keys.push(high_half(line.position()));
        }
        let header = Header::of(game);
        self.games.push(Entry {
            keys: start..self.keys.len(),
            result: header.result().unwrap_or(GameResult::Unfinished),
            ratings: Color::ALL.map(|side| header.rating(side)),
        });
    }

    /// The number of each game that reaches `position`, with what happened there.
    pub fn visits(&self, position: &Position) -> impl Iterator<Item = (usize, Visit)> {
        let mut sequels: Vec<(u32, Option<Move>)> = (position.legal_moves().into_iter())
            .chain(position.pass())
            .map(|played| (position.after(played).key() as u32, Some(played)))
            .chain([(high_half(position), None)])
            .collect();
        sequels.sort_unstable_by_key(|&(key, _)| key);
        let key = position.key() as u32;
        let turn = position.turn();
        self.games.iter().enumerate().filter_map(move |(number, game)| {
            let keys = &self.keys[game.keys.clone()];
            if !keys.contains(&key) {
                return None;
            }
            let sequel = |next: u32| sequels.binary_search_by_key(&next, |&(key, _)| key).ok();
            let found =
                keys.windows(2).filter(|pair| pair[0] == key).find_map(|it| sequel(it[1]))?;
            let rating = game.ratings[turn.index()];
            Some((number, Visit { played: sequels[found].1, result: game.result, rating }))
        })
    }
}

fn high_half(position: &Position) -> u32 {
    (position.key() >> 32) as u32
}
