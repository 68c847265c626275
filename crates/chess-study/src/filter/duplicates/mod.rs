//! Telling whether a game has been seen before, in 56 bytes for each game that has.
//!
//! A game is a copy of an earlier one that *covers* it: that has the same start and main line, and
//! knows all that it knows. That is no equality (a game with a date covers one without), so games
//! are filed under their moves, and compared one by one with those already there.
//!
//! Thousands of games may share a short line, and comparing each with all would take quadratic
//! time. So a key holds only [`GAMES_A_KEY`] games, and the next go under a narrower key: the moves
//! and surnames, and then everything.

mod annotations;
mod details;
mod hash;
mod hash_table;
mod player;
mod same_game;

use std::ops::ControlFlow;

use chess_core::Color;
use chess_core::pgn::GameText;

use self::annotations::{Annotations, Store, Stored};
use self::details::Details;
use self::hash::{hash_of, hash_of_line};
use self::hash_table::HashTable;
use self::player::{Name, Player};
pub use self::same_game::{GameKey, KnownGames};
use super::{Header, Unreadable};

const GAMES_A_KEY: usize = 64;

const _: () = assert!(HashTable::<Seen>::BYTES_AN_ENTRY <= 56);

/// What [`Duplicates`] needs to know of a game. Making it is the slow part, and may be done on any
/// thread.
#[derive(Clone, Debug)]
pub struct Fingerprint {
    /// A hash of the start and the main line, or of the tags if there is no move.
    line: u64,
    names: [Name; 2],
    details: Details,
    annotations: Annotations,
}

impl Fingerprint {
    /// The fingerprint of `game`.
    ///
    /// # Errors
    ///
    /// If its main line cannot be read to the end.
    pub fn of(game: &GameText) -> Result<Self, Unreadable> {
        let mut main_line = game.main_line()?;
        let mut line = hash_of_line(&mut main_line)?;
        if main_line.plies() == 0 {
            let mut tags: Vec<_> = game.tag_pairs().map(|tag| (tag.name, tag.value())).collect();
            tags.sort_unstable();
            line = hash_of(tags);
        }
        let header = Header::of(game);
        let names = Color::ALL.map(|side| Name::new(&header.player(side)));
        let mut annotations =
            if main_line.is_annotated() { Annotations::of(game) } else { Annotations::default() };
        let details = Details::of(&header, main_line.result(), |text| annotations.add_text(text));
        Ok(Self { line, names, details, annotations })
    }

    /// The keys that the game may be filed under, the widest first.
    fn keys(&self) -> impl Iterator<Item = u64> {
        let players = self.names.map(|it| it.player);
        let surnames = self.names.map(|it| it.surname);
        (0..3).map(move |narrowness| match narrowness {
            0 => self.line,
            1 => hash_of((self.line, surnames)),
            _ => hash_of((self.line, surnames, players, self.details, self.annotations.digest())),
        })
    }
}

/// The games seen so far.
#[derive(Debug, Default)]
pub struct Duplicates {
    games: HashTable<Seen>,
    annotations: Store,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    players: [Player; 2],
    details: Details,
    annotations: Stored,
}

impl Duplicates {
    /// Whether `game` is a copy that adds nothing to an earlier game.
    pub fn contains(&self, game: &Fingerprint) -> bool {
        self.search(game).is_break()
    }

    /// Remembers `game` and returns `true`, unless it is [contained](Self::contains) already.
    pub fn insert(&mut self, game: &Fingerprint) -> bool {
        let key = match self.search(game) {
            ControlFlow::Continue(key) => key,
            ControlFlow::Break(index) => {
                let players = &mut self.games.value_mut(index).players;
                for (player, name) in players.iter_mut().zip(&game.names) {
                    player.learn(name);
                }
                return false;
            }
        };
        let players = game.names.map(|name| name.player);
        let annotations = self.annotations.add(&game.annotations);
        self.games.insert(key, Seen { players, details: game.details, annotations });
        true
    }

    /// Breaks off with the index of a game that covers `game`, or else gives the key to file it under.
    fn search(&self, game: &Fingerprint) -> ControlFlow<usize, u64> {
        let mut key = game.line;
        for narrower in game.keys() {
            key = narrower;
            let mut count = 0;
            for (index, seen) in self.games.get(key) {
                if self.covers(seen, game) {
                    return ControlFlow::Break(index);
                }
                count += 1;
            }
            if count < GAMES_A_KEY {
                break;
            }
        }
        ControlFlow::Continue(key)
    }

    fn covers(&self, earlier: &Seen, later: &Fingerprint) -> bool {
        earlier.players.iter().zip(&later.names).all(|(player, name)| player.covers(name))
            && earlier.details.covers(later.details)
            && self.annotations.covers(earlier.annotations, &later.annotations)
    }
}
