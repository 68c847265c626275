//! Deciding which player a typed name means, and which side of a game is the user's.
//!
//! A search may find many players, but "my games" are one player's. An exact match wins, so that
//! `PawnStorm` is never `PawnStorm77`. A part of a name will do only if one player alone has it.
//! Databases often have that player both in full and with initials, and those count as one.
//!
//! ```
//! use chess_study::identity::{PlayerName, PlayerSearch};
//!
//! let mut search = PlayerSearch::new(PlayerName::from("vale"));
//! for name in ["Valé, Tomas", "Reed, Ida", "Tomas Vale"] {
//!     search.add(name);
//! }
//! let player = search.finish()?.expect("someone has the name");
//! assert!(player.is("VALE, Tomas") && !player.is("Vale, Tess"));
//! # Ok::<(), chess_study::identity::SeveralPlayers>(())
//! ```

use std::fmt;

use chess_core::Color;
use chess_core::pgn::Tags;

use crate::filter::{Folded, NamePattern, fold};
use crate::players::Players;

/// The tag that holds the user's side in an imported game: `white` or `black`.
const SIDE_TAG: &str = "MySide";

/// How many of several players are named.
const MAX_LISTED: usize = 10;

/// The user, as games know them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    names: Vec<PlayerName>,
}

impl Identity {
    /// The user who plays under these `names`.
    pub fn new(names: &[String]) -> Self {
        Self { names: names.iter().map(|name| name.as_str().into()).collect() }
    }

    /// The user's side in the game with these `tags`: the one [written](Self::write_side) there,
    /// or else the computer's opponent, or else the one player who has a name of theirs.
    pub fn side(&self, tags: &Tags) -> Option<Color> {
        let written = tags.get(SIDE_TAG);
        if let Some(side) = Color::ALL.into_iter().find(|side| written == Some(side.adjective())) {
            return Some(side);
        }
        let players = Players::of(tags);
        if let Some(computer) = players.computer {
            return Some(!computer.side);
        }
        let is_mine = |name: &str| self.names.iter().any(|own| own.is(name));
        match players.names.map(|name| name.as_deref().is_some_and(is_mine)) {
            [true, false] => Some(Color::White),
            [false, true] => Some(Color::Black),
            _ => None,
        }
    }

    /// Says in `tags` that `side` was the user's.
    pub fn write_side(tags: &mut Tags, side: Color) {
        tags.set(SIDE_TAG, side.adjective());
    }
}

/// A player's name, to compare with those in games. It prints as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerName {
    written: String,
    folded: Folded,
    pattern: NamePattern,
    /// The other forms in which a [search](PlayerSearch) has met this player.
    aliases: Vec<Self>,
}

impl From<&str> for PlayerName {
    fn from(written: &str) -> Self {
        Self {
            written: written.to_owned(),
            folded: Folded::new(written),
            pattern: written.into(),
            aliases: Vec::new(),
        }
    }
}

impl PlayerName {
    /// Whether `name` is this one, whatever its case, accents and punctuation. `Tomas Vale` is
    /// `Vale, Tomas`, but `Li, Wang` is not `Wang, Li`.
    pub fn is(&self, name: &str) -> bool {
        if self.aliases.iter().any(|alias| alias.is(name)) {
            return true;
        }
        if !self.is_part_of(name) {
            return false;
        }
        let other = Folded::new(name);
        let turned = |surname: &str, given: &str| Folded::new(&format!("{given} {surname}"));
        self.folded.is(&other)
            || match (self.written.split_once(','), name.split_once(',')) {
                (Some((surname, given)), None) => turned(surname, given).is(&other),
                (None, Some((surname, given))) => turned(surname, given).is(&self.folded),
                _ => false,
            }
    }

    /// Whether this is `name`, or a part of it.
    pub fn is_part_of(&self, name: &str) -> bool {
        self.pattern.matches(name)
    }

    /// Whether the two differ only in that one has initials: `Vale,T` and `Vale, Tomas J`.
    fn differs_by_initials(&self, other: &Self) -> bool {
        let (Some(one), Some(other)) = (self.surname_and_given(), other.surname_and_given()) else {
            return false;
        };
        let is_initial = |short: &str, long: &str| short.len() == 1 && long.starts_with(short);
        let agree = |(one, other)| one == other || is_initial(one, other) || is_initial(other, one);
        let has_only_initials = |given: &str| given.split(' ').all(|word| word.len() == 1);
        let (surname, given) = one;
        let (other_surname, other_given) = other;
        surname.is(&other_surname)
            && (has_only_initials(&given) || has_only_initials(&other_given))
            && given.split(' ').zip(other_given.split(' ')).all(agree)
    }

    /// `None` for a name of one word, such as a user name.
    fn surname_and_given(&self) -> Option<(Folded, String)> {
        let name = self.written.trim();
        if let Some((surname, given)) = name.split_once(',') {
            return Some((Folded::new(surname), fold(given)));
        }
        let (given, surname) = name.rsplit_once(' ')?;
        Some((Folded::new(surname), fold(given)))
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.written)
    }
}

/// Finds the player that a typed name means, among names that come one at a time.
#[derive(Clone, Debug)]
pub struct PlayerSearch {
    typed: PlayerName,
    has_exact_match: bool,
    /// The first players who have it as a part of their name, up to one more than are listed.
    partial_matches: Vec<PlayerName>,
}

impl PlayerSearch {
    /// A search that has met no name yet.
    pub fn new(typed: PlayerName) -> Self {
        Self { typed, has_exact_match: false, partial_matches: Vec::new() }
    }

    /// Takes the name of a player in some game.
    pub fn add(&mut self, name: &str) {
        if self.has_exact_match || !self.typed.is_part_of(name) {
            return;
        }
        if self.typed.is(name) {
            self.has_exact_match = true;
            self.partial_matches.clear();
        } else if self.partial_matches.len() <= MAX_LISTED
            && !self.partial_matches.iter().any(|player| player.is(name))
        {
            self.partial_matches.push(name.into());
        }
    }

    /// Whether the answer so far is a partial match. Once that ends, it is never so again.
    pub fn rests_on_partial_match(&self) -> bool {
        !self.partial_matches.is_empty() && !self.has_several_players()
    }

    /// The player, or `None` if nobody has the name.
    ///
    /// # Errors
    ///
    /// If it is nobody's whole name, and a part of several.
    pub fn finish(mut self) -> Result<Option<PlayerName>, SeveralPlayers> {
        if self.has_exact_match {
            return Ok(Some(self.typed));
        }
        if self.has_several_players() {
            return Err(SeveralPlayers {
                typed: self.typed.written,
                players: self.partial_matches,
            });
        }
        self.partial_matches.sort_by_key(|name| name.written.len());
        let fullest = self.partial_matches.pop();
        Ok(fullest.map(|name| PlayerName { aliases: self.partial_matches, ..name }))
    }

    fn has_several_players(&self) -> bool {
        let names = &self.partial_matches;
        let contradicts_earlier = |(index, name): (usize, &PlayerName)| {
            names[..index].iter().any(|earlier| !earlier.differs_by_initials(name))
        };
        names.len() > MAX_LISTED || names.iter().enumerate().any(contradicts_earlier)
    }
}

/// A typed name could mean several players. It prints as a message that lists them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SeveralPlayers {
    typed: String,
    players: Vec<PlayerName>,
}

impl fmt::Display for SeveralPlayers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = self.players.iter().take(MAX_LISTED);
        let names: Vec<_> = listed.map(|player| format!("`{player}`")).collect();
        let more = if self.players.len() > MAX_LISTED { " and more" } else { "" };
        write!(
            formatter,
            "`{}` could be {}{more}: give the whole name",
            self.typed,
            names.join(" or ")
        )
    }
}
