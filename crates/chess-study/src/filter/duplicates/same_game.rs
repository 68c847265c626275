//! Telling whether two texts record the same game, whatever each says about it.

use std::collections::HashMap;

use chess_core::Color;
use chess_core::pgn::GameText;

use super::details::{Details, is_known};
use super::hash::{hash_of, hash_of_line};
use super::player::Name;
use crate::filter::{Header, Unreadable};

/// Pages of lichess whose names are as long as a game's.
const LICHESS_PAGES: [&str; 3] = ["analysis", "practice", "training"];

/// Which game a text records. Comments, variations and reviews make no difference to it.
#[derive(Clone, Copy, Debug)]
pub struct GameKey {
    /// A hash of the game's address on lichess or chess.com.
    address: Option<u64>,
    /// A hash of the start and the main line.
    line: u64,
    names: [Name; 2],
    details: Details,
    /// A hash of the time of day at which it began.
    time: Option<u64>,
}

impl GameKey {
    /// The key of `game`.
    ///
    /// # Errors
    ///
    /// If its main line cannot be read to the end.
    pub fn of(game: &GameText) -> Result<Self, Unreadable> {
        let mut main_line = game.main_line()?;
        let line = hash_of_line(&mut main_line)?;
        let header = Header::of(game);
        let time = header.time_text();
        let mut links = game.tag_pairs().filter(|tag| matches!(tag.name, "Site" | "Link"));
        Ok(Self {
            address: links.find_map(|tag| hash_of_address(&tag.value())),
            line,
            names: Color::ALL.map(|side| Name::new(&header.player(side))),
            details: Details::of(&header, main_line.result(), |_| {}),
            time: is_known(&time).then(|| hash_of(time.trim())),
        })
    }

    /// An address decides, where both have one. Otherwise the moves must be the same, and nothing
    /// that both know may differ.
    fn is_same_game(&self, other: &Self) -> bool {
        if let (Some(one), Some(other)) = (self.address, other.address) {
            return one == other;
        }
        let is_same_player =
            |(one, other): (&Name, &Name)| one.player.covers(other) || other.player.covers(one);
        self.line == other.line
            && self.time.zip(other.time).is_none_or(|(one, other)| one == other)
            && self.details.agrees_with(other.details)
            && self.names.iter().zip(&other.names).all(is_same_player)
    }

    fn hashes(&self) -> impl Iterator<Item = u64> {
        self.address.into_iter().chain([self.line])
    }
}

/// Some games, each with a `T` that is found again by any other record of that game.
#[derive(Debug)]
pub struct KnownGames<T> {
    games: Vec<(GameKey, T)>,
    /// The indexes of the games with each address or line.
    indexes: HashMap<u64, Vec<usize>>,
}

impl<T> Default for KnownGames<T> {
    fn default() -> Self {
        Self { games: Vec::new(), indexes: HashMap::new() }
    }
}

impl<T> KnownGames<T> {
    /// Adds a game, whether or not it is known.
    pub fn insert(&mut self, key: GameKey, value: T) {
        for hash in key.hashes() {
            self.indexes.entry(hash).or_default().push(self.games.len());
        }
        self.games.push((key, value));
    }

    /// The value of the first game that is the same as this one.
    pub fn get(&self, key: &GameKey) -> Option<&T> {
        self.all(key).next()
    }

    /// The value of each game that is the same as this one. Some may come twice.
    pub fn all<'a>(&'a self, key: &GameKey) -> impl Iterator<Item = &'a T> {
        let indexes = key.hashes().filter_map(|hash| self.indexes.get(&hash)).flatten();
        let candidates = indexes.map(|&index| &self.games[index]);
        candidates.filter(|(known, _)| known.is_same_game(key)).map(|(_, value)| value)
    }
}

/// The same for each of the addresses that a site has for one game. `None` for any other text.
fn hash_of_address(address: &str) -> Option<u64> {
    let (_, address) = address.trim().split_once("://")?;
    let mut parts = address.trim_start_matches("www.").split(['/', '?', '#']);
    match parts.next()? {
        "lichess.org" => {
            // A player's own address for the game has four more characters.
            let id = parts.next().filter(|id| matches!(id.len(), 8 | 12))?;
            let is_game =
                id.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !LICHESS_PAGES.contains(&id);
            is_game.then(|| hash_of(&id[..8]))
        }
        "chess.com" if address.contains("/game/") => {
            let number: u64 = parts.find_map(|part| part.parse().ok())?;
            // Daily games are numbered apart from live ones.
            Some(hash_of((address.contains("/daily/"), number)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use chess_core::pgn::Reader;

    use super::*;

    /// A game with these `Name=value` tags, separated by `;`.
    fn key(tags: &str, moves: &str) -> GameKey {
        let pairs = tags.split(';').filter_map(|tag| tag.split_once('='));
        let tags: Vec<_> = pairs.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
        let text = format!("{}\n{moves}", tags.concat());
        GameKey::of(&Reader::new(text.as_bytes()).next().unwrap().unwrap()).unwrap()
    }

    fn are_same(one: GameKey, other: GameKey) -> bool {
        let finds = |known, wanted| {
            let mut games = KnownGames::default();
            games.insert(known, ());
            games.get(&wanted).is_some()
        };
        assert_eq!(finds(one, other), finds(other, one));
        finds(one, other)
    }

    #[test]
    fn only_what_both_records_know_can_tell_them_apart() {
        let tags = "White=Vale, Tomas;Date=2025.03.04;Round=2;UTCTime=10:00:00";
        let game = key(tags, "1. e4 e5 1-0");
        for (tags, moves, is_same) in [
            (tags, "1. e4! { best } (1. d4) e5 1-0", true),
            ("White=Vale,T;Black=Reed;Date=2025.??.??", "1. e4 e5 *", true),
            ("Site=https://lichess.org/Ab3dEf7h", "1. e4 e5 1-0", true),
            (tags, "1. e4 e6 1-0", false),
            (tags, "1. e4 e5 0-1", false),
            ("White=Vale, Tess", "1. e4 e5 1-0", false),
            ("Date=2025.03.05", "1. e4 e5 1-0", false),
            ("Round=3", "1. e4 e5 1-0", false),
            ("UTCTime=10:05:00", "1. e4 e5 1-0", false),
        ] {
            assert_eq!(are_same(game, key(tags, moves)), is_same, "{tags} {moves}");
        }
    }

    #[test]
    fn an_address_decides_if_it_is_a_games() {
        let lichess = "Site=https://lichess.org/Ab3dEf7h";
        let live = "Site=Chess.com;Link=https://www.chess.com/game/live/77";
        let board = "Site=https://lichess.org/analysis";
        for (one, other, is_same) in [
            (lichess, "Site=https://lichess.org/Ab3dEf7hXy12/black#3", true),
            (live, "Link=https://www.chess.com/analysis/game/live/77?tab=review", true),
            (live, "Link=https://www.chess.com/game/daily/77", false),
            (board, board, false),
        ] {
            assert_eq!(are_same(key(one, "1. e4 *"), key(other, "1. e4 e5 *")), is_same, "{other}");
        }
        let other = "Site=https://lichess.org/Zz9dEf7h";
        assert!(!are_same(key(lichess, "1. e4 *"), key(other, "1. e4 *")));
    }
}
