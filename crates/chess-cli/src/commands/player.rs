//! Finding the games of `--player` in one pass, since a pipe cannot be read twice.
//!
//! A game with just that name is taken at once. One with a longer name waits for the end of the
//! input, which shows whether that player is meant.

use anyhow::{Result, ensure};
use chess_core::Color;
use chess_core::pgn::{GameText, Tags};
use chess_study::filter::Header;
use chess_study::identity::{PlayerName, PlayerSearch};

/// How much memory the games that wait may take.
const MAX_WAITING_BYTES: usize = 256 << 20;

/// A game in which a player has the typed name, or a longer one.
pub(super) struct Candidate {
    pub(super) text: GameText,
    pub(super) file: String,
    pub(super) file_index: usize,
}

/// The games that wait. They are never those of more than one player.
pub(super) struct Waiting {
    search: PlayerSearch,
    games: Vec<Candidate>,
    /// How many more bytes may wait; `None` once there have been too many.
    room: Option<usize>,
}

impl Waiting {
    pub(super) fn new(typed: PlayerName) -> Self {
        Self { search: PlayerSearch::new(typed), games: Vec::new(), room: Some(MAX_WAITING_BYTES) }
    }

    pub(super) fn add(&mut self, game: Candidate) {
        for name in names(&game.text) {
            self.search.add(&name);
        }
        let size = size_of::<Candidate>() + game.text.size() + game.file.len();
        self.room = self.room.and_then(|room| room.checked_sub(size));
        if self.search.rests_on_partial_match() && self.room.is_some() {
            self.games.push(game);
        } else {
            self.games.clear();
        }
    }

    /// The games that are still to be taken, each with the player's sides.
    pub(super) fn finish(self) -> Result<Vec<(Candidate, Vec<Color>)>> {
        let lacks_games = self.room.is_none() && self.search.rests_on_partial_match();
        let Some(player) = self.search.finish()? else { return Ok(Vec::new()) };
        ensure!(
            !lacks_games,
            "{player} has over {} MiB of games, too much to find by a part of the name: \
             give --player the whole of it",
            MAX_WAITING_BYTES >> 20
        );
        let with_sides = |game: Candidate| {
            let sides = sides_of(&player, &names(&game.text));
            (game, sides)
        };
        Ok(self.games.into_iter().map(with_sides).collect())
    }
}

/// Reads the value of `--player`.
pub(super) fn parse_name(text: &str) -> Result<PlayerName, &'static str> {
    if text.contains(char::is_alphanumeric) { Ok(text.into()) } else { Err("give a name") }
}

/// The names of the players of `game`, by side. One that is unknown is `White` or `Black`.
pub(super) fn names(game: &GameText) -> [String; 2] {
    let header = Header::of(game);
    Color::ALL.map(|side| match Tags::known_value(&header.player(side)) {
        Some(name) => name.to_owned(),
        None => side.to_string(),
    })
}

pub(super) fn sides_of(player: &PlayerName, names: &[String; 2]) -> Vec<Color> {
    Color::ALL.into_iter().filter(|side| player.is(&names[side.index()])).collect()
}

#[cfg(test)]
mod tests {
    use chess_core::pgn::Reader;

    use super::*;

    /// How many games are left to take, after a game of each of `players` has found no room.
    fn finish_without_room(players: &[&str]) -> Result<usize> {
        let mut waiting = Waiting { room: Some(0), ..Waiting::new("Pike".into()) };
        for player in players {
            let pgn = format!("[White \"{player}\"]\n\n1. e4 *");
            let text = Reader::new(pgn.as_bytes()).next().unwrap().unwrap();
            waiting.add(Candidate { text, file: String::new(), file_index: 0 });
            assert!(waiting.games.is_empty());
        }
        Ok(waiting.finish()?.len())
    }

    #[test]
    fn too_much_to_hold_is_refused_only_if_it_turns_out_to_be_wanted() {
        let refusal = finish_without_room(&["Odile Pike"]).unwrap_err();
        assert!(refusal.to_string().contains("give --player the whole"), "{refusal}");
        assert_eq!(finish_without_room(&["Odile Pike", "Pike"]).unwrap(), 0);
    }
}
