//! Whether the user left their repertoire in the game under review.

use chess_core::Color;
use chess_core::tree::GameTree;
use chess_files::repertoires::Repertoires;
use chess_study::repertoire::Departure;

use crate::background::Background;
use crate::board::messages::{Message, Tone};
use crate::context::Context;
use crate::words::departure;

/// The game's departure. It is found in the background, since a repertoire can be large.
#[derive(Debug, Default)]
pub(super) struct Lapse {
    search: Option<Background<Option<Departure>>>,
    found: Option<Departure>,
}

impl Lapse {
    /// Starts to look in `game`, if the user had a `side` in it.
    pub(super) fn look_for(game: &GameTree, side: Option<Color>, context: &Context) -> Self {
        let (Some(side), Ok(folder)) = (side, context.app.data_folder()) else {
            return Self::default();
        };
        let folder = folder.to_owned();
        let game = game.clone();
        let find = move || Departure::of_game(Repertoires::load(&folder).of(side), &game);
        Self { search: Some(Background::start(&context.waker, find)), found: None }
    }

    /// Takes the result, if it has come.
    pub(super) fn catch_up(&mut self) {
        if let Some(found) = self.search.as_ref().and_then(Background::take) {
            self.found = found;
        }
    }

    /// What to say after this many moves: the lapse is named at the start, and at its own move.
    pub(super) fn message(&self, ply: usize) -> Option<Message> {
        let found = self.found.as_ref()?;
        if ply != 0 && ply != found.line.len() + 1 {
            return None;
        }
        departure::lapse(found).map(|lapse| Message(Tone::Important, lapse + "."))
    }
}
