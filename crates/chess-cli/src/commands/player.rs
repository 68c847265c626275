//! Finding the games of `--player` in one pass, since a pipe cannot be read twice.
//!
//! A game with just that name is taken at once. One with a longer name waits for the end of the
//! input, which shows whether that player is meant.

use anyhow::Result;
use chess_core::Color;
use chess_core::pgn::GameText;
use chess_study::filter::Header;
use chess_study::identity::{PlayerName, PlayerSearch};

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
}

impl Waiting {
    pub(super) fn new(typed: PlayerName) -> Self {
        Self { search: PlayerSearch::new(typed), games: Vec::new() }
    }

    pub(super) fn add(&mut self, game: Candidate) {
        for name in names(&game.text) {
            self.search.add(&name);
        }
        if self.search.rests_on_partial_match() {
            self.games.push(game);
        } else {
            self.games.clear();
        }
    }

    /// The games that are still to be taken, each with the player's sides.
    pub(super) fn finish(self) -> Result<Vec<(Candidate, Vec<Color>)>> {
        let Some(player) = self.search.finish()? else { return Ok(Vec::new()) };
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
    Color::ALL.map(|side| match header.player(side).trim() {
        "" | "?" | "-" => side.to_string(),
        name => name.to_owned(),
    })
}

pub(super) fn sides_of(player: &PlayerName, names: &[String; 2]) -> Vec<Color> {
    Color::ALL.into_iter().filter(|side| player.is(&names[side.index()])).collect()
}
