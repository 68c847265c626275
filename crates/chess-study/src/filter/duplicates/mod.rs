//! Telling whether a game has been seen before, in 48 bytes for each game that has.
//!
//! Two games are copies if they have the same start and main line, and their players and dates do
//! not contradict each other. That is no equality (`Vale,T` may be `Vale, Tomas` or `Vale, Tess`),
//! so games are filed under their moves, and compared one by one with those already there.
//!
//! Thousands of games may share a short line, and comparing each with all would take quadratic
//! time. So a key holds only [`GAMES_A_KEY`] games, and the next go under a narrower key: the moves
//! and surnames, and then everything.

mod annotations;
mod hash;
mod hash_table;
mod player;

use std::ops::ControlFlow;

use chess_core::Color;
use chess_core::pgn::GameText;

use self::annotations::{Annotations, Store, Stored};
use self::hash::hash_of;
use self::hash_table::HashTable;
use self::player::{Name, Player};
use super::{Date, Header, Unreadable};

const GAMES_A_KEY: usize = 64;

const _: () = assert!(HashTable::<Seen>::BYTES_AN_ENTRY <= 48);

/// What [`Duplicates`] needs to know of a game. Making it is the slow part, and may be done on any
/// thread.
#[derive(Clone, Debug)]
pub struct Fingerprint {
    /// A hash of the start and the main line, or of the tags if there is no move.
    line: u64,
    names: [Name; 2],
    date: Date,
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
        let mut line = main_line.position().key();
        let mut has_moves = false;
        while main_line.next_move()?.is_some() {
            // Keys are well mixed already, and this only makes their order count.
            line = line.rotate_left(23).wrapping_mul(5) ^ main_line.position().key();
            has_moves = true;
        }
        if !has_moves {
            let mut tags: Vec<_> = game.tag_pairs().map(|tag| (tag.name, tag.value())).collect();
            tags.sort_unstable();
            line = hash_of(tags);
        }
        let header = Header::of(game);
        Ok(Self {
            line,
            names: Color::ALL.map(|side| Name::new(&header.player(side))),
            date: header.date(),
            annotations: if main_line.is_annotated() {
                Annotations::of(game)
            } else {
                Annotations::default()
            },
        })
    }

    /// The keys that the game may be filed under, the widest first.
    fn keys(&self) -> impl Iterator<Item = u64> {
        let players = self.names.map(|it| it.player);
        let surnames = self.names.map(|it| it.surname);
        (0..3).map(move |narrowness| match narrowness {
            0 => self.line,
            1 => hash_of((self.line, surnames)),
            _ => hash_of((self.line, surnames, players, self.date, self.annotations.digest())),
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
    date: Date,
    annotations: Stored,
}

impl Duplicates {
    /// Whether `game` is a copy that adds nothing to an earlier game.
    pub fn contains(&self, game: &Fingerprint) -> bool {
        self.search(game).is_break()
    }

    /// Remembers `game` and returns `true`, unless it is [contained](Self::contains) already.
    pub fn insert(&mut self, game: &Fingerprint) -> bool {
        let ControlFlow::Continue(key) = self.search(game) else { return false };
        let players = game.names.map(|name| name.player);
        let annotations = self.annotations.add(&game.annotations);
        self.games.insert(key, Seen { players, date: game.date, annotations });
        true
    }

    /// Breaks off at an earlier copy of `game`, or else gives the key to file it under.
    fn search(&self, game: &Fingerprint) -> ControlFlow<(), u64> {
        let mut key = game.line;
        for narrower in game.keys() {
            key = narrower;
            let mut count = 0;
            if self.games.get(key).inspect(|_| count += 1).any(|&seen| self.covers(seen, game)) {
                return ControlFlow::Break(());
            }
            if count < GAMES_A_KEY {
                break;
            }
        }
        ControlFlow::Continue(key)
    }

    fn covers(&self, Seen { players, date, annotations }: Seen, later: &Fingerprint) -> bool {
        players.into_iter().zip(&later.names).all(|(player, name)| player.may_be(name))
            && !date.contradicts(later.date)
            && self.annotations.covers(annotations, &later.annotations)
    }
}
